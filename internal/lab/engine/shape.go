package engine

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/layer"
)

// A shape names the parts of the network that the data calls for.
type shape struct {
	Inputs  []string `json:"inputs"`  // the added ones last
	Plain   int      `json:"plain"`   // how many are not added
	Columns []int    `json:"columns"` // the input that each column in use is; -1 if it has one for each category
	Neurons []string `json:"neurons"`
	Fires   [][]bool `json:"fires"`  // for each class on the page, whether each neuron should; nil if it does not count
	Winner  bool     `json:"winner"` // whether the largest net input gives the class
}

func (b *bench) shape() shape {
	s := shape{
		Inputs: b.Encoder.Names(), Plain: b.Plain.Cols, Columns: b.firstInputs(), Neurons: b.neuronNames(),
		Fires: make([][]bool, len(b.setup.Data.Classes)), Winner: layer.Neurons(b.Labels) > len(b.Labels),
	}
	for c, class := range b.setup.Data.Classes {
		if b.setup.Data.Declared || slices.Contains(b.setup.Data.Y, c) {
			s.Fires[c] = b.fires(class.Values)
		}
	}
	return s
}

// fires says which neurons stand for a class, given its value under each label.
func (b *bench) fires(values []string) (fires []bool) {
	m := b.model(perceptron.Layer{})
	for k := range layer.Neurons(b.Labels) {
		_, class := m.Target(k)
		fires = append(fires, class == values[min(k, len(values)-1)])
	}
	return fires
}

func (b *bench) neuronNames() (names []string) {
	for k := range layer.Neurons(b.Labels) {
		names = append(names, explain.NeuronName(b.Labels, k))
	}
	return names
}

// firstInputs returns [shape.Columns].
func (b *bench) firstInputs() (inputs []int) {
	next := 0
	for _, c := range b.Encoder.Columns {
		if c.Numeric() {
			inputs = append(inputs, next)
		} else {
			inputs = append(inputs, -1)
		}
		next += c.Width()
	}
	for ; next < b.Plain.Cols; next++ { // of a sparse file
		inputs = append(inputs, next)
	}
	return inputs
}

// weights are those that the user chose. With names, they stay with their classes and inputs when others come or go.
type weights struct {
	perceptron.Layer
	Neurons []string `json:"neurons,omitempty"`
	Inputs  []string `json:"inputs,omitempty"`
}

// fitted returns w in the shape of the data, which an edit may have changed: a new class or input starts from zero.
func (b *bench) fitted(w *weights) *perceptron.Layer {
	if w == nil {
		return nil
	}
	fit := &perceptron.Layer{Bias: make([]float64, layer.Neurons(b.Labels))}
	inputs := placesAmong(w.Inputs, b.Encoder.Names())
	for k, from := range placesAmong(w.Neurons, b.neuronNames()) {
		row := make([]float64, b.X.Cols)
		for j, place := range inputs {
			row[j] = at(at(w.Weights, from), place)
		}
		if fit.Weights = append(fit.Weights, row); !b.job.Options.NoBias {
			fit.Bias[k] = at(w.Bias, from)
		}
	}
	return fit
}

// placesAmong returns the place of each name among the old ones, or -1. With no old names, each has its own place.
func placesAmong(old, names []string) []int {
	places := make([]int, len(names))
	for k, name := range names {
		if places[k] = k; old != nil && at(old, k) != name {
			places[k] = slices.Index(old, name)
		}
	}
	return places
}

// at returns an element, or zero for a place that there is not.
func at[T any](values []T, place int) (value T) {
	if 0 <= place && place < len(values) {
		return values[place]
	}
	return value
}

// model returns a model of b's data with the given weights.
func (b *bench) model(l perceptron.Layer) *perceptron.Model {
	return &perceptron.Model{
		Labels: b.Labels, Encoder: b.Encoder, Layer: l,
		Strict: b.job.Options.Strict, NetDecimals: b.decimals,
	}
}

// row returns the inputs of one point, lifted.
func (b *bench) row(i int) []float64 {
	p := make([]float64, b.X.Cols)
	b.X.DenseRow(p, i)
	layer.Round(p, b.decimals) // A product that a lift adds may be off in its last bits.
	return p
}

// encode returns the inputs for a row of the page that was not trained on. It reuses the memory of p.
func (b *bench) encode(p []float64, row []cell) ([]float64, error) {
	plain := make([]float64, 0, b.Plain.Cols)
	for k, j := range b.setup.Inputs {
		if b.setup.Data.Categories[j] == nil {
			plain = append(plain, float64(row[j]))
			continue
		}
		for _, category := range b.Encoder.Columns[k].Categories {
			if plain = append(plain, 0); category == b.setup.Data.category(j, row[j]) {
				plain[len(plain)-1] = 1
			}
		}
	}
	var encoded feature.Row
	if err := b.Encoder.Encode(&encoded, feature.Row{Values: plain}); err != nil {
		return nil, err
	}
	p = append(p[:0], make([]float64, b.X.Cols)...)
	for k, v := range encoded.Values {
		p[encoded.Input(k)] = v
	}
	return p, nil
}
