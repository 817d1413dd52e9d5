// Package explain says what a model's inputs do for its answers, over all rows or for one.
//
// It groups the inputs into parts, as a user thinks of them. A column of numbers or categories is one part, together
// with its rank and gap inputs. A word, or an input of a sparse file, is a part of its own.
package explain

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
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

// An Addition has the effects of a number's rank and gap inputs on each neuron.
type Addition struct{ rank, gap []float64 }

// Added returns the additions to the plain inputs that have any, given the spread of each input.
func (e *Explainer) Added(spreads iter.Seq2[int, float64]) map[int]*Addition {
	added := map[int]*Addition{}
	for input, spread := range spreads {
		base := e.Base(input)
		if base == input {
			continue
		}
		if added[base] == nil {
			added[base] = &Addition{make([]float64, len(e.Bias)), make([]float64, len(e.Bias))}
		}
		effects := added[base].rank
		if input < e.plain+len(e.Gaps) {
			effects = added[base].gap
		}
		for k, w := range e.Weights {
			effects[k] = w[input] * spread
		}
	}
	return added
}

// Count returns a number's own effect on a neuron with a's counted in it, if a is not nil. A rank rises with its number,
// so their effects add. A gap comes apart from both, so its effect adds as an independent spread does.
func (a *Addition) Count(neuron int, own float64) float64 {
	if a == nil {
		return own
	}
	own += a.rank[neuron]
	return math.Copysign(math.Hypot(own, a.gap[neuron]), cmp.Or(own, a.gap[neuron]))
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

// usual returns the mean of a plain input of a column. If that is not known, a number has the value
// that fills its gaps, and the categories have equal shares.
func (e *Explainer) usual(column, input int) float64 {
	switch c := &e.Columns[column]; {
	case e.mean != nil:
		return e.mean[input]
	case c.Numeric():
		return c.Fill
	default:
		return 1 / float64(c.Width())
	}
}

// Centred returns a function that writes each neuron's weight of an input. That of a category is taken
// less the mean weight of its column, since what all the categories share is only a bias.
func (e *Explainer) Centred() func(dst []float64, input int) {
	shared := make([][]float64, len(e.Columns))
	for column, c := range e.Columns {
		if c.Kind != feature.Category {
			continue
		}
		shared[column] = make([]float64, len(e.Bias))
		first, end := e.span(column)
		for k, w := range e.Weights {
			for j := first; j < end; j++ {
				shared[column][k] += float64(w[j] * e.usual(column, j))
			}
		}
	}
	return func(dst []float64, input int) {
		for k, w := range e.Weights {
			dst[k] = w[input]
		}
		if column := e.source(input); column != noColumn && input < e.plain && shared[column] != nil {
			kernel.Axpy(dst, -1, shared[column])
		}
	}
}

// NeuronName returns the class that a neuron fires for, or its label if there are several.
func NeuronName(labels []feature.Label, neuron int) string {
	switch classes := labels[0].Classes; {
	case len(labels) > 1:
		return labels[neuron].Name
	case len(classes) > 2:
		return classes[neuron]
	default:
		return classes[1]
	}
}
