package spelling

import (
	"regexp"
	"strings"
)

// Books print a sample as a tuple beside its class, as in x1 = (0.5, 1/2)ᵀ, y1 = 1.

const tupleItem = `[-+−]?[\d.]+(?:[eE][-+]?\d+|/[\d.]+)?`

var (
	tuple       = regexp.MustCompile(`[(（\[] *` + tupleItem + `(?:[,，;； ]+` + tupleItem + `)+ *[)）\]]`)
	punctuation = regexp.MustCompile(`[-=]+>|\pL[\w₀-₉]* *=|[)）\]](?:ᵀ|\^T|')?|[(（\[{},，;；:：→]`)
)

// IsTupleRow reports whether a line is such a sample: a tuple of numbers, with at most a name and a class beside it.
func IsTupleRow(line string) bool {
	const mostBeside = 2
	if !strings.ContainsAny(line, "(（[") || strings.Contains(line, `"`) {
		return false
	}
	_, isDebit := Point.Plain(tuple.FindString(line)) // as (1,234)
	rest := tuple.ReplaceAllString(line, " ")
	return rest != line && !isDebit && len(TupleCells(rest)) <= mostBeside
}

// TupleCells returns the numbers and words of such a line.
func TupleCells(line string) []string {
	line = tuple.ReplaceAllStringFunc(line, func(numbers string) string {
		if strings.Contains(numbers, ";") { // as (0,5; 1,5)
			return strings.ReplaceAll(numbers, ",", ".")
		}
		return numbers
	})
	cells := strings.Fields(punctuation.ReplaceAllString(Trim(line), " "))
	for k, cell := range cells {
		above, below, _ := strings.Cut(cell, "/")
		numerator, isNumber := ParseNumber(above)
		if denominator, _ := ParseNumber(below); isNumber && denominator != 0 {
			cells[k] = FormatNumber(numerator / denominator)
		}
	}
	return cells
}
