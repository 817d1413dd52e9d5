package chart

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

// An answer is what a model makes of one row.
type answer struct {
	nets []float64
	code []int // the place of the class of each label
}

// answers are those for some rows.
type answers struct {
	model   *perceptron.Model
	classes []int
	nets    []float64
}

// answersTo scores every row of x. It returns a [*perceptron.RowOverflowError] if a net input overflows.
func answersTo(m *perceptron.Model, x *matrix.Matrix) (answers, error) {
	classes, nets, err := m.ClassifyRows(x, 0, true)
	return answers{m, classes, nets}, err
}

func (a answers) at(row int) answer {
	neurons, labels := len(a.model.Bias), len(a.model.Labels)
	return answer{a.nets[row*neurons:][:neurons], a.classes[row*labels:][:labels]}
}

// hasRivals reports whether the neurons are the classes of one label, of which the largest net input wins.
func hasRivals(m *perceptron.Model) bool { return len(m.Bias) > len(m.Labels) }

func learntApart(m *perceptron.Model) bool {
	return hasRivals(m) && m.Training.Settings.Multiclass == perceptron.OneVsRest
}

// isWidest reports whether m has the widest margin, where the nearest rows lead by 1.
func isWidest(m *perceptron.Model) bool {
	return m.Training.Settings.Rule == perceptron.MaxMargin && !learntApart(m) && m.Shift == nil
}

// lead is by how much the row's own code wins: below zero if it loses.
func (a answer) lead(own []int) float64 {
	if len(a.nets) > len(own) {
		return a.nets[own[0]] - a.nets[layer.Rival(a.nets, own[0])]
	}
	least := math.Inf(1)
	for k, net := range a.nets {
		least = min(least, float64(2*own[k]-1)*net)
	}
	return least
}

func (a answer) marks(m *perceptron.Model, own []int) marks {
	switch {
	case !slices.Equal(a.code, own):
		return wrong
	case isWidest(m) && math.Abs(a.lead(own)-1) < 1e-6:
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
