package table

import (
	"strconv"

	"github.com/perceptron/perceptron/internal/message"
)

// A Message is a notice or a cause. Its String method gives it in English, and its field ID says which it is.
type Message = message.Message

// An Error is a fault in a data file: where it is, what it is and what to do next.
type Error struct {
	Source string
	Line   int      // 0 if the fault is not on one line
	Column string   // "" if it is not in one column
	Cause  *Message // its hint is the next step
}

// Message returns the error as data.
func (e *Error) Message() *Message {
	m := e.Cause
	if e.Column != "" {
		m = message.At(message.New("common:column", "name", e.Column), m)
	}
	switch {
	case e.Line > 0:
		return message.At(e.Source+":"+strconv.Itoa(e.Line), m)
	case e.Source != "":
		return message.At(e.Source, m)
	}
	return m
}

func (e *Error) Error() string { return e.Message().Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Hint returns the next step for the user.
func (e *Error) Hint() string { return e.Message().Hint() }

// ErrorAt returns an [*Error] placed at a row of t, counted from 0. A negative row names no place.
func (t *Table) ErrorAt(row int, column string, cause *Message) error {
	e := &Error{Source: t.Source, Column: column, Cause: cause}
	switch {
	case row < 0:
	case row < len(t.Lines):
		e.Line = int(t.Lines[row])
	case row < len(t.FileRows):
		e.Cause = message.New("common:in_data_row", "cause", cause, "row", int(t.FileRows[row])+1)
	default:
		e.Cause = message.New("common:in_data_row", "cause", cause, "row", t.Before+row+1)
	}
	return e
}

// ErrUnused is the cause when [Options.Strict] refuses an option.
var ErrUnused error = &message.Message{ID: "table:unused"}
