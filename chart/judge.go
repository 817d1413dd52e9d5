package chart

import (
	"errors"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// answers are what a model makes of some rows.
type answers struct {
	labels, neurons int
	widest          bool
	classes         []int
	nets            []float64
}

// answersTo scores every row of x. An error names a row by its place in the dataset, which rowOf gives.
func answersTo(m *perceptron.Model, x *matrix.Matrix, rowOf func(int) int) (*answers, error) {
	classes, nets, err := m.ClassifyRows(x, 0, true)
	if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
		err = message.New("chart:row_overflows", "row", rowOf(overflow.Row)+1)
	}
	return &answers{len(m.Labels), len(m.Bias), isWidest(m), classes, nets}, err
}

// at returns the net inputs of a row.
func (a *answers) at(row int) []float64 { return a.nets[row*a.neurons:][:a.neurons] }

// code returns the place of the class that a row is given, for each label.
func (a *answers) code(row int) []int { return a.classes[row*a.labels:][:a.labels] }

// hasRivals reports whether the neurons are the classes of one label, of which the largest net input wins.
func hasRivals(m *perceptron.Model) bool { return len(m.Bias) > len(m.Labels) }

func learntApart(m *perceptron.Model) bool {
	return hasRivals(m) && m.Training.Settings.Multiclass == perceptron.OneVsRest
}

// isWidest reports whether m has the widest margin, where the nearest rows lead by 1.
func isWidest(m *perceptron.Model) bool {
	return m.Training.Settings.Rule == perceptron.MaxMargin && !learntApart(m) && m.Shift == nil
}

// lead is by how much a row's own code wins: below zero if it loses.
func lead(nets []float64, own []int) float64 {
	if len(nets) > len(own) {
		return nets[own[0]] - nets[layer.Rival(nets, own[0])]
	}
	least := math.Inf(1)
	for k, net := range nets {
		least = min(least, float64(2*own[k]-1)*net)
	}
	return least
}

func (a *answers) marks(row int, own []int) marks {
	switch {
	case !slices.Equal(a.code(row), own):
		return wrong
	case a.widest && math.Abs(lead(a.at(row), own)-1) < 1e-6:
		return support
	}
	return 0
}

// neuronNames names each neuron by its class, or by its label if it has one to itself.
func neuronNames(m *perceptron.Model) []string {
	names := make([]string, len(m.Bias))
	for k := range names {
		label, class := m.Target(k)
		if names[k] = label.Name; hasRivals(m) {
			names[k] = class
		}
	}
	return names
}
