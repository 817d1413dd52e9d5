// Package report holds what the commands tell: a [Run], a [Score], a [Model], a [Check] or a [Verified] certificate.
//
// Each is one value. Its tagged fields are the JSON, and its method Text words the same fields for a person.
package report

import (
	"bytes"
	"encoding/json"
	"io"
	"math"

	"github.com/perceptron/perceptron/internal/message"
)

// A Report is the result of a command.
type Report interface{ Text() string }

// A Form says how reports will be written. Its methods make them, and fill in the long lists only for JSON.
type Form struct {
	message.Printer
	JSON bool
}

// Write writes a report that f made.
func (f Form) Write(w io.Writer, r Report) error {
	if f.JSON {
		return encode(w, r)
	}
	_, err := io.WriteString(w, r.Text())
	return err
}

func encode(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// An each has a value for each label or neuron. In JSON a lone value stands by itself, and not in a list.
type each[T any] []T

func (e each[T]) MarshalJSON() ([]byte, error) {
	var v any = []T(e)
	if len(e) == 1 {
		v = e[0]
	}
	var text bytes.Buffer
	err := encode(&text, v)
	return text.Bytes(), err
}

// A measure is NaN where it has no meaning, which JSON writes as null.
type measure float64

func (m measure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(m)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(m))
}
