// Package explain says what a model's inputs do for its answers, over all rows or for one.
//
// An effect is always a weight times how far its input moves: by its spread over all rows, and from its mean in one.
// It groups the inputs into parts, as a user thinks of them. A column of numbers or categories is one part, together
// with its rank and gap inputs. A word, or an input of a sparse file, is a part of its own.
package explain

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
)

// An Explainer explains one model. Goroutines may share it.
type Explainer struct {
	layer.Layer
	*feature.Encoder

	mean  []float64 // of each input in the training rows, or nil if that is not known
	plain int       // the number of plain inputs
	ends  []int     // of each column's plain inputs
}

// New returns the explainer of the model with those weights, inputs and means.
func New(l layer.Layer, encoder *feature.Encoder, mean []float64) *Explainer {
	e, end := &Explainer{Layer: l, Encoder: encoder, mean: mean, plain: encoder.PlainWidth()}, 0
	for _, c := range e.Columns {
		end += c.Width()
		e.ends = append(e.ends, end)
	}
	return e
}

// noColumn is the column of an input that has none.
const noColumn = -1

// Base returns the plain input of a rank or a gap input. Any other input is its own.
func (e *Explainer) Base(input int) int {
	switch added := input - e.plain; {
	case added < 0:
	case added < len(e.Gaps):
		return e.Gaps[added]
	case added < len(e.Gaps)+len(e.Ranks):
		return e.Ranks[added-len(e.Gaps)].Input
	}
	return input
}

// source returns the column that an input is made from. An indexed input has none, nor has a product.
func (e *Explainer) source(input int) int {
	input = e.Base(input)
	if input >= e.plain || e.Indexed != nil {
		return noColumn
	}
	column, _ := slices.BinarySearch(e.ends, input+1)
	return column
}

// Part returns the column whose part an input is in, or -1.
func (e *Explainer) Part(input int) int {
	column := e.source(input)
	if column == noColumn || e.Columns[column].Kind == feature.Text {
		return noColumn
	}
	return column
}

// span returns the range of a column's plain inputs.
func (e *Explainer) span(column int) (first, end int) {
	return e.ends[column] - e.Columns[column].Width(), e.ends[column]
}

// usual returns the mean of a plain input. If that is not known, a number has the value that fills its gaps,
// the categories have equal shares, and a word or an indexed input is absent.
func (e *Explainer) usual(input int) float64 {
	switch column := e.Part(input); {
	case e.mean != nil:
		return e.mean[input]
	case column == noColumn:
		return 0
	case e.Columns[column].Numeric():
		return e.Columns[column].Fill
	default:
		return 1 / float64(e.Columns[column].Width())
	}
}

// NeuronName returns the class that a neuron fires for, or its label if there are several.
func NeuronName(labels []feature.Label, neuron int) string {
	label, class := layer.Target(labels, neuron)
	if len(labels) > 1 {
		return labels[label].Name
	}
	return labels[label].Classes[class]
}
