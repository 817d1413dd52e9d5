package jsonfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
)

// Write writes v indented, but with each list of numbers or strings on one line, and each long list packed.
func Write(w io.Writer, v any) error {
	out := &writer{Writer: bufio.NewWriterSize(w, 64<<10)}
	out.encoder = json.NewEncoder(&out.encoded)
	out.encoder.SetEscapeHTML(false)
	out.value(reflect.ValueOf(v), false)
	out.text("\n")
	return cmp.Or(out.err, out.Flush())
}

// A writer lays out objects and lists of lists, and leaves the values in them to encoding/json.
type writer struct {
	*bufio.Writer // It keeps the first error of the file, for Flush.
	depth         int

	encoder *json.Encoder
	encoded bytes.Buffer
	err     error // the first of the encoder
}

func (w *writer) text(s string) { _, _ = w.WriteString(s) }

func (w *writer) value(v reflect.Value, inLongTable bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			w.text("null")
		} else if s, ok := v.Interface().(shortener); ok {
			w.value(reflect.ValueOf(s.Shortened()), false)
		} else {
			w.value(v.Elem(), false)
		}
	case reflect.Struct:
		w.object(v)
	case reflect.Func:
		w.base64(v.Interface().(blob))
	case reflect.Map:
		w.mapping(v)
	case reflect.Slice, reflect.Array:
		w.list(v, inLongTable)
	default:
		w.flat(v.Interface())
	}
}

func (w *writer) object(v reflect.Value) {
	w.open("{")
	n := 0
	for field, value := range fieldsOf(v) {
		if !field.omits(value) {
			w.next(n)
			w.text(`"` + field.name + `": `)
			w.value(value, false)
			n++
		}
	}
	w.close("}")
}

func (w *writer) mapping(v reflect.Value) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	w.open("{")
	for n, key := range keys {
		w.next(n)
		w.flat(key.String())
		w.text(": ")
		w.value(v.MapIndex(key), false)
	}
	w.close("}")
}

func (w *writer) list(v reflect.Value, inLongTable bool) {
	if packed := pack(v.Interface(), inLongTable); packed != nil {
		w.object(reflect.ValueOf(*packed))
		return
	}
	item := v.Type().Elem().Kind()
	if v.Len() == 0 || item <= reflect.Float64 || item == reflect.String {
		w.flat(v.Interface())
		return
	}
	isLongTable := item == reflect.Slice && v.Len()*v.Index(0).Len() >= longTable
	w.open("[")
	for n := range v.Len() {
		w.next(n)
		w.value(v.Index(n), isLongTable)
	}
	w.close("]")
}

func (w *writer) open(bracket string) {
	w.text(bracket)
	w.depth++
}

// next starts the line of a member or an item that has n before it.
func (w *writer) next(n int) {
	if n > 0 {
		w.text(",")
	}
	w.text("\n")
	w.text(strings.Repeat(" ", 2*w.depth))
}

func (w *writer) close(bracket string) {
	w.depth--
	w.next(0)
	w.text(bracket)
}

// flat writes a number, a string or a list of them on one line, with a space after each comma.
func (w *writer) flat(v any) {
	w.encoded.Reset()
	w.err = cmp.Or(w.err, w.encoder.Encode(v))
	data, from := bytes.TrimSpace(w.encoded.Bytes()), 0
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			at = stringEnd(data, at)
		case ',':
			_, _ = w.Write(data[from : at+1])
			w.text(" ")
			from = at + 1
		}
	}
	_, _ = w.Write(data[from:])
}

func (w *writer) base64(parts blob) {
	w.text(`"`)
	for part := range parts {
		if w.Available() < 2*partSize {
			_ = w.Flush()
		}
		_, _ = w.Write(base64.StdEncoding.AppendEncode(w.AvailableBuffer(), part))
	}
	w.text(`"`)
}
