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

func (t *trainingSet) shape() shape {
	s := shape{
		Inputs: t.Encoder.Names(), Plain: t.Plain.Cols, Columns: t.firstInputs(), Neurons: t.neuronNames(),
		Fires: make([][]bool, len(t.setup.Data.Classes)), Winner: layer.Neurons(t.Labels) > len(t.Labels),
	}
	for c, class := range t.setup.Data.Classes {
		if t.setup.Data.Declared || slices.Contains(t.setup.Data.Y, c) {
			s.Fires[c] = t.fires(class.Values)
		}
	}
	return s
}

// fires says which neurons stand for a class, given its value under each label.
func (t *trainingSet) fires(values []string) (fires []bool) {
	for k := range layer.Neurons(t.Labels) {
		label, class := layer.Target(t.Labels, k)
		fires = append(fires, values[label] == t.Labels[label].Classes[class])
	}
	return fires
}

func (t *trainingSet) neuronNames() (names []string) {
	for k := range layer.Neurons(t.Labels) {
		names = append(names, explain.NeuronName(t.Labels, k))
	}
	return names
}

// firstInputs returns [shape.Columns].
func (t *trainingSet) firstInputs() (inputs []int) {
	next := 0
	for k := range t.setup.Inputs {
		if c := at(t.Encoder.Columns, k); c.Kind == feature.Category {
			inputs, next = append(inputs, -1), next+c.Width()
		} else { // A sparse file has no columns, and only numbers.
			inputs, next = append(inputs, next), next+1
		}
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
func (t *trainingSet) fitted(w weights) *perceptron.Layer {
	fit := &perceptron.Layer{Bias: make([]float64, layer.Neurons(t.Labels))}
	inputs := t.Encoder.Names()
	for k, neuron := range t.neuronNames() {
		from, row := placeAmong(w.Neurons, k, neuron), make([]float64, len(inputs))
		for j, input := range inputs {
			row[j] = at(at(w.Weights, from), placeAmong(w.Inputs, j, input))
		}
		if fit.Weights = append(fit.Weights, row); !t.job.Options.NoBias {
			fit.Bias[k] = at(w.Bias, from)
		}
	}
	return fit
}

// placeAmong returns where the name that is now at k was among the old ones, or -1. With no old names it has not moved.
func placeAmong(old []string, k int, name string) int {
	if old == nil || at(old, k) == name {
		return k
	}
	return slices.Index(old, name)
}

// at returns an element, or zero for a place that there is not.
func at[T any](values []T, place int) (value T) {
	if 0 <= place && place < len(values) {
		return values[place]
	}
	return value
}

// model returns a model of the data with the given weights.
func (t *trainingSet) model(l perceptron.Layer) *perceptron.Model {
	return &perceptron.Model{
		Labels: t.Labels, Encoder: t.Encoder, Layer: l, Strict: t.job.Options.Strict, NetDecimals: t.decimals,
	}
}

// row returns the inputs of one point, lifted.
func (t *trainingSet) row(i int) []float64 {
	p := t.X.DenseRow(make([]float64, t.X.Cols), i)
	layer.Round(p, t.decimals) // A product that a lift adds may be off in its last bits.
	return p
}

// encode returns the inputs for a row of the page that was not trained on. It reuses the memory of p.
func (t *trainingSet) encode(p []float64, row []cell) ([]float64, error) {
	plain := make([]float64, 0, t.Plain.Cols)
	for k, j := range t.setup.Inputs {
		if t.setup.Data.Categories[j] == nil {
			plain = append(plain, float64(row[j]))
			continue
		}
		for _, category := range t.Encoder.Columns[k].Categories {
			if plain = append(plain, 0); category == t.setup.Data.category(j, row[j]) {
				plain[len(plain)-1] = 1
			}
		}
	}
	var encoded feature.Row
	if err := t.Encoder.Encode(&encoded, feature.Row{Values: plain}); err != nil {
		return nil, err
	}
	p = append(p[:0], make([]float64, t.X.Cols)...)
	for k, v := range encoded.Values {
		p[encoded.Input(k)] = v
	}
	return p, nil
}
