package message

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Join joins items by a message with the arguments first and second, such as common:comma.
func Join[T any](id string, items []T) *Message {
	if len(items) == 0 {
		return nil
	}
	joined := New("common:cause", "cause", items[0])
	for _, item := range items[1:] {
		joined = New(id, "first", joined, "second", item)
	}
	return joined
}

// List gives "a, b, c", and counts what follows the first dozen.
func List[T any](items []T) *Message {
	const most = 12
	if len(items) > most+1 {
		return New("common:and_more", "first", List(items[:most]), "n", len(items)-most)
	}
	return Join("common:comma", items)
}

// Clauses gives "a; b; c".
func Clauses(clauses ...*Message) *Message { return Join("common:semicolon", clauses) }

// And gives "a, b and c".
func And[T any](items []T) *Message { return enumerate("common:and", items) }

// Or gives "a, b or c".
func Or[T any](items []T) *Message { return enumerate("common:or", items) }

func enumerate[T any](id string, items []T) *Message {
	last := len(items) - 1
	if last < 1 {
		return List(items)
	}
	return New(id, "first", Join("common:comma", items[:last]), "second", items[last])
}

// RowNumbers returns "row 3" or "rows 1, 2 and 4", and cuts a long list short.
func RowNumbers(rows []int) *Message { return FirstRowNumbers(rows, 6) }

// FirstRowNumbers is [RowNumbers] with room for about so many.
func FirstRowNumbers(rows []int, most int) *Message {
	var numbers []any
	for k, row := range rows {
		if k == most && len(rows) > most+1 {
			numbers = append(numbers, New("verdict:more_rows", "n", len(rows)-most))
			break
		}
		numbers = append(numbers, row)
	}
	return New("verdict:rows", "n", len(rows), "numbers", And(numbers))
}

// Quote makes a user's text safe and short enough for a message.
func Quote(s string) string {
	const most = 60
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q…", most, s)
	}
	return strconv.Quote(s)
}
