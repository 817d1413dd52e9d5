// Package jsonfile reads and writes the project's versioned JSON files.
// It packs every long list of numbers, in whichever field: see [packedList].
package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"strings"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A Header opens every file. Embed it first in the struct that is written.
type Header struct {
	Format  string `json:"format"` // such as perceptron-model
	Version int    `json:"version"`
}

// A shortener is a struct of which a file leaves out what can be worked out again.
type shortener interface{ Shortened() any }

// A restorer is a struct that works out what a file of some version left out. No list or map may hold one.
type restorer interface{ Restore(version int) error }

// restore calls each restorer in v, or in the structs below it.
func restore(v reflect.Value, version int) error {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range fieldsOf(v) {
		if err := restore(field, version); err != nil {
			return err
		}
	}
	if r, ok := v.Addr().Interface().(restorer); ok {
		return r.Restore(version)
	}
	return nil
}

const byteOrderMark = "\uFEFF"

// Read decodes into v a file of the wanted format, of that version or an earlier one, and then calls validate.
func Read(r io.Reader, want Header, v any, validate func() error) error {
	what := message.New("saved:format." + strings.TrimPrefix(want.Format, "perceptron-"))
	foreign := message.New("saved:foreign", "what", what)
	damaged := func(cause error) error { return message.New("saved:damaged", "what", what, "cause", cause) }

	data, err := readObject(r, foreign)
	if err != nil {
		return err
	}
	var u unpacker
	data = u.cutBlobs(data)
	// Plain JSON may take 8 bytes for a number of 2 characters, and encoding/json copies what it reads.
	if err := memory.ReserveSaved(6 * int64(len(data))); err != nil {
		return err
	}
	var found Header
	err = json.Unmarshal(data, &found)
	switch {
	case err != nil:
		return damaged(translate(err))
	case found.Format != want.Format:
		return foreign
	case found.Version > want.Version:
		return message.New("saved:newer", "what", what, "found", found.Version, "most", want.Version)
	case found.Version < 1:
		return damaged(message.New("saved:no_version"))
	case hasNull(data):
		return damaged(message.New("saved:null"))
	}
	if err := u.decode(data, reflect.ValueOf(v).Elem()); err != nil {
		return cmp.Or(u.refusal, damaged(translate(err)))
	}
	if err := restore(reflect.ValueOf(v), found.Version); err != nil {
		return err
	}
	if err := validate(); err != nil {
		return damaged(err)
	}
	return nil
}

// readObject reads all of r if it starts as a JSON object does, and else returns foreign.
// That spares reading a large data file that was named by mistake.
func readObject(r io.Reader, foreign error) ([]byte, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(r, 512)); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimLeft(data.Bytes(), byteOrderMark+" \t\r\n"), []byte("{")) {
		return nil, foreign
	}
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			if err := memory.ReserveSaved(info.Size()); err != nil {
				return nil, err
			}
			data.Grow(int(min(info.Size(), 1<<30)) + bytes.MinRead)
		}
	}
	_, err := data.ReadFrom(r)
	return bytes.TrimPrefix(data.Bytes(), []byte(byteOrderMark)), err
}

// translate turns an error of encoding/json into a message.
func translate(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return message.New("saved:wrong_type", "field", wrong.Field)
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return message.New("saved:not_json")
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok { // This error has no type.
		return message.New("saved:unknown_field", "field", strings.Trim(field, `"`))
	}
	return err
}

// hasNull reports whether valid JSON holds a null, which encoding/json would read as zero.
func hasNull(data []byte) bool {
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			at = stringEnd(data, at)
		case 'n':
			return true
		}
	}
	return false
}

// stringEnd returns the place of the quote that closes the string opened at data[at].
func stringEnd(data []byte, at int) int {
	for at++; data[at] != '"'; at++ {
		if data[at] == '\\' {
			at++
		}
	}
	return at
}
