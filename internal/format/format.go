// Package format reads the rows of data files into tables. It holds the text formats, and the
// reading of rows, columns and sheets on which the packages under it build the other formats.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

// Fault returns an error with the message of that id. Line is 0 if the fault is not on one line.
func Fault(source string, line int, id string, args ...any) *table.Error {
	return &table.Error{Source: source, Line: line, Cause: message.New(id, args...)}
}

// Explain is deferred around the reading of a binary format. It turns a fault in the bytes into a message,
// and also a library's panic, which some damaged files cause.
func Explain(source, format string, err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%v", fault)
	}
	if *err == nil {
		return
	}
	var told *table.Error
	var own *message.Message
	var system *fs.PathError
	if !errors.As(*err, &told) && !errors.As(*err, &own) && !errors.As(*err, &system) {
		*err = Fault(source, 0, "table:damaged", "format", format)
	}
}

// checkUTF8 returns an error for the first line of text that is not UTF-8. The text starts on the given line.
func checkUTF8(source, text string, line int) error {
	if utf8.ValidString(text) {
		return nil
	}
	for l := range strings.Lines(text) {
		if !utf8.ValidString(l) {
			break
		}
		line++
	}
	return Fault(source, line, "table:not_utf8")
}

// predicting reports whether the file is read for a model that exists.
func predicting(opt Options) bool { return opt.KnownWidth > 0 || len(opt.KnownNames) > 0 }

// Quoted lists a file's own texts for a message.
func Quoted(texts []string) *message.Message {
	quoted := make([]string, len(texts))
	for k, text := range texts {
		quoted[k] = message.Quote(text)
	}
	return message.List(quoted)
}

// Stem returns the name of a file without its folder and extensions.
func Stem(path string) string {
	name := filepath.Base(path)
	stem, _, _ := strings.Cut(name, ".")
	return cmp.Or(stem, name)
}

// Wrapped is a reader with notices that come before its own, and with more to close.
type Wrapped struct {
	table.Reader
	Told []*message.Message
	Done func() error
}

// Notices implements [table.Reader].
func (w Wrapped) Notices() []*message.Message { return slices.Concat(w.Told, w.Reader.Notices()) }

// Close implements [table.Reader].
func (w Wrapped) Close() error { return errors.Join(w.Reader.Close(), w.Done()) }
