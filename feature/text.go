package feature

import (
	"slices"

	"github.com/perceptron/perceptron/internal/text"
)

// A Vocabulary is the words, pairs of words and parts of words that the training rows of a text column had.
type Vocabulary = text.Vocabulary

// HasText reports whether a column holds free text.
func (e *Encoder) HasText() bool {
	return slices.ContainsFunc(e.Columns, func(c Column) bool { return c.Kind == Text })
}

// addText stores the inputs of a text, as those from first on.
func (r *Row) addText(v *Vocabulary, cell string, first int) {
	from := len(r.Index)
	r.Index = v.AppendInputs(r.Index, cell, &r.splitter)
	r.Values = v.AppendValues(r.Values, r.Index[from:])
	for k := from; k < len(r.Index); k++ {
		r.Index[k] += int32(first)
	}
}
