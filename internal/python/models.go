package python

import (
	"bytes"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
)

// A held model is one that Python knows by a key.
type held struct {
	learner *perceptron.Learner // nil until partial_fit goes on from the model
	model   *perceptron.Model   // as its file has it; nil until a learner is asked for it

	classes [][]string        // of each label, in Python's order; nil: the model's own
	ordered *perceptron.Model // the model with those classes, once it has been asked for
}

// open reads the file that Python sent.
func (c *call) open() (err error) {
	h, file := &held{classes: c.Classes}, bytes.NewReader(c.Arrays[0])
	if c.IsLearner {
		h.learner, err = perceptron.ReadLearner(file)
	} else {
		h.model, err = perceptron.Read(file)
	}
	c.made = h
	return err
}

// asSaved returns the model with its classes in the order of its file.
func (h *held) asSaved() (_ *perceptron.Model, err error) {
	if h.model == nil {
		h.model, err = h.learner.Model()
	}
	return h.model, err
}

// inOrder returns the model with its classes in Python's order.
func (h *held) inOrder() (*perceptron.Model, error) {
	m, err := h.asSaved()
	if err == nil && h.ordered == nil {
		h.ordered = reordered(m, h.classes)
	}
	return h.ordered, err
}

// reordered returns a model that predicts as m does, with the classes of each label in the given order.
// A model from a file needs it, since the command sorts classes whatever their case and NumPy does not.
func reordered(m *perceptron.Model, classes [][]string) *perceptron.Model {
	for label, order := range classes {
		if label >= len(m.Labels) {
			break
		}
		own := m.Labels[label].Classes
		sameClasses := slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(order)))
		if !sameClasses || slices.Equal(own, order) {
			continue
		}
		from, sign := places(own, order), 1.0
		if len(order) == 2 {
			from, sign = []int{label}, -1
		}
		m = withNeurons(m, from, sign)
		m.Labels[label].Classes = order
	}
	return m
}

func places(among, names []string) (found []int) {
	for _, name := range names {
		found = append(found, slices.Index(among, name))
	}
	return found
}

// withNeurons returns a copy of m in which some neurons take those places, in that order, and that sign.
func withNeurons(m *perceptron.Model, from []int, sign float64) *perceptron.Model {
	to := slices.Sorted(slices.Values(from))
	moved := func(values []float64, sign float64) []float64 {
		result := slices.Clone(values)
		for k := 0; values != nil && k < len(from); k++ {
			result[to[k]] = sign * values[from[k]]
		}
		return result
	}
	other := *m
	other.Labels, other.Weights = slices.Clone(m.Labels), slices.Clone(m.Weights)
	for k, neuron := range from {
		other.Weights[to[k]] = memory.Floats(len(m.Weights[neuron]))
		kernel.Axpy(other.Weights[to[k]], sign, m.Weights[neuron])
	}
	other.Bias, other.Shift = moved(m.Bias, sign), moved(m.Shift, sign)
	if c := m.Calibration; c != nil {
		other.Calibration = &perceptron.Calibration{Slope: moved(c.Slope, 1), Offset: moved(c.Offset, sign)}
	}
	if sign < 0 && len(m.Labels) == 1 { // A row at n = 0 keeps its class.
		other.Strict = !m.Strict
	}
	return &other
}
