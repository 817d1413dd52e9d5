package engine

import (
	"context"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/separate"
)

// maxBest is the multiply-adds for the fewest errors. Past it the answer is an interval.
const maxBest = 500_000_000

type bestAnswer struct {
	AtLeast int     `json:"atLeast"` // errors that any line makes, as proved
	Line    surface `json:"line"`    // the best that was found
	Wrong   []int   `json:"wrong"`   // its wrong rows, from 0
}

// best finds the fewest errors of the neuron in focus. It is a call of its own so that the verdict never waits for it.
// It answers with nothing if the limit on work leaves even the verdict open.
func best(ctx context.Context, r *verdictRequest) (any, error) {
	b, err := r.Setup.unscaled(ctx, r.View)
	if err != nil {
		return nil, err
	}
	if r.View.Neuron >= layer.Neurons(b.Labels) {
		return nil, errDamaged
	}
	res, err := b.Separate(ctx, r.View.Neuron, separate.Options{
		FewestErrors: true, MaxMargin: true, NoBias: b.job.Options.NoBias, Threads: 1, Work: maxBest,
	})
	if errors.Is(err, separate.ErrUndecided) {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	found := res.Fewest
	line := perceptron.Layer{Weights: [][]float64{found.Plane.Weights}, Bias: []float64{found.Plane.Bias}}
	return bestAnswer{found.AtLeast, b.surface(line, r.View), append([]int{}, found.Wrong...)}, ctx.Err()
}
