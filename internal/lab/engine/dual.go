package engine

import (
	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
)

// mostGram is the most rows whose whole Gram matrix the page shows.
const mostGram = 8

// A dual is what the dual rule adds to a frame. Before and After have a list for each neuron, with a value for each row.
type dual struct {
	Before [][]float64 `json:"before"` // α before the step
	After  [][]float64 `json:"after"`

	Products []float64   `json:"products,omitempty"` // of each row with the one in play, if the run has a Gram matrix
	Gram     [][]float64 `json:"gram,omitempty"`
}

func (r *recording) dualAt(at int) *dual {
	if r.job.Options.Rule != perceptron.Dual {
		return nil
	}
	d := &dual{Before: r.alphaAt(at - 1), After: r.alphaAt(at)}
	if row := r.steps[at].row; row >= 0 && r.result.Gram != nil {
		d.Products = r.result.Gram[row]
	}
	if r.X.Rows <= mostGram {
		d.Gram = r.result.Gram
	}
	return d
}

// alphaAt returns each neuron's α after a step.
func (r *recording) alphaAt(at int) (alpha [][]float64) {
	for k := range layer.Neurons(r.Labels) {
		alpha = append(alpha, make([]float64, r.X.Rows))
		// Each row has a step in every pass, so the last two passes hold the latest α of all.
		for s := max(1, at-2*r.X.Rows); s <= at; s++ {
			alpha[k][r.steps[s].row] = r.alphas[(s-1)*layer.Neurons(r.Labels)+k]
		}
	}
	return alpha
}
