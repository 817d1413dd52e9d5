package perceptron

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/explain"
)

func (m *Model) explainer() *explain.Explainer {
	return explain.New(m.Layer, m.Encoder, m.Training.Mean)
}

// An Effect says how much an input matters: how far its usual variation moves a net input.
type Effect struct {
	Input  int     // its place in Encoder.Names
	Neuron int     // the one that it moves most
	Spread float64 // its standard deviation in the training rows
	Size   float64 // weight × spread, with the weight's sign
}

// Effects returns up to n inputs that have an effect, the strongest first.
//
// A category's weight is taken less the mean weight of its column, since what all categories share is only a bias.
// The rank and gap inputs of a number count in its effect, and have none of their own: see docs/reference.md.
// Where [Training] has no Spread, the scaling stands in for it, or else 1.
func (m *Model) Effects(n int) []Effect {
	var effects []Effect
	weakest := 0.0 // No effect under this size can be among the n.
	keepStrongest := func() {
		slices.SortFunc(effects, func(a, b Effect) int {
			return cmp.Or(cmp.Compare(math.Abs(b.Size), math.Abs(a.Size)), a.Input-b.Input)
		})
		if len(effects) > max(n, 0) {
			effects, weakest = effects[:max(n, 0)], math.Abs(effects[max(n, 0)].Size)
		}
	}
	m.explainer().Effects(m.spreads, func(input int, spread float64, sizes []float64) {
		e := Effect{Input: input, Spread: spread}
		for k, size := range sizes {
			if math.Abs(size) > math.Abs(e.Size) {
				e.Neuron, e.Size = k, max(-math.MaxFloat64, min(size, math.MaxFloat64))
			}
		}
		if e.Size != 0 && math.Abs(e.Size) >= weakest {
			effects = append(effects, e)
		}
		if len(effects)/2 > n {
			keepStrongest()
		}
	})
	keepStrongest()
	return effects
}

// spreads yields the inputs that have a spread, each with it.
func (m *Model) spreads(yield func(input int, spread float64) bool) {
	t, inputs := &m.Training, m.Encoder.Width()
	if t.SpreadInputs != nil {
		inputs = len(t.SpreadInputs)
	}
	for k := range inputs {
		input, spread := k, 1.0
		switch {
		case t.SpreadInputs != nil:
			input, spread = int(t.SpreadInputs[k]), t.Spread[k]
		case t.Spread != nil:
			spread = t.Spread[k]
		case t.Scaler != nil && t.Scaler.Factor[k] != 0:
			spread = 1 / t.Scaler.Factor[k]
		}
		if !yield(input, spread) {
			return
		}
	}
}

// An Importance is how much one column matters to a model.
type Importance struct {
	Column string  `json:"column"`
	Share  float64 `json:"share"` // of how far the net inputs move when one column of a row is drawn anew
}

// Importances ranks the columns that matter to a model, under any lift, the weightiest first.
func (m *Model) Importances() (ranked []Importance) {
	m.explainer().Shares(m.spreads, func(column string, share float64) {
		ranked = append(ranked, Importance{column, share})
	})
	slices.SortStableFunc(ranked, func(a, b Importance) int { return cmp.Compare(b.Share, a.Share) })
	return ranked
}
