package perceptron

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// ErrorBounds is what the FewestErrors rule proved of a neuron: every plane gets AtLeast rows wrong, and its own AtMost.
type ErrorBounds struct {
	AtLeast int   `json:"at_least"`
	AtMost  int   `json:"at_most"`
	Wrong   []int `json:"wrong_rows"` // from 1
}

// fewestWork is what the neurons of the FewestErrors rule share: a minute or two of one core.
const fewestWork = 150e9

// solveFewest returns the planes of the FewestErrors rule, and notes their bounds.
func solveFewest(ctx context.Context, d *Dataset, opt Options, notes *Training) (planes Layer, _ error) {
	neurons := layer.Neurons(d.Labels)
	for neuron := range neurons {
		search := separate.Options{
			NoBias: opt.NoBias, MaxMargin: true, FewestErrors: true,
			Seed: opt.Seed, Threads: opt.Threads, Work: fewestWork / int64(neurons),
		}
		if opt.OnBounds != nil {
			search.Progress = func(atLeast, atMost int) { opt.OnBounds(neuron, atLeast, atMost) }
		}
		proof, err := d.Separate(ctx, neuron, search)
		if err != nil {
			return planes, err
		}
		best := proof.Fewest
		switch {
		case ctx.Err() != nil:
			return planes, ctx.Err()
		case errors.Is(best.Stopped, separate.ErrTooLarge) && len(best.Tree) == 0:
			return planes, best.Stopped
		case best.Plane.Exact != nil:
			return planes, message.New("train:thin_margin")
		}
		planes = layer.Append(planes, best.Plane.Weights, best.Plane.Bias)
		bounds := ErrorBounds{AtLeast: best.AtLeast, AtMost: best.AtMost, Wrong: []int{}}
		for _, row := range best.Wrong {
			bounds.Wrong = append(bounds.Wrong, row+1)
		}
		notes.Fewest = append(notes.Fewest, bounds)
		if best.Stopped != nil {
			notes.Stop = WorkLimit
		} else if best.AtMost > 0 && notes.Stop == Converged {
			notes.Stop = Optimal
		}
	}
	if layer.ManyClasses(d.Labels) && !opt.NoBias {
		sinkEmptyClasses(planes, d)
	}
	return planes, nil
}

// sinkEmptyClasses lowers the bias of each class that has no rows, so that it wins none where no neuron fires.
func sinkEmptyClasses(planes Layer, d *Dataset) {
	for class := range planes.Bias {
		if slices.Contains(d.Y[0], int32(class)) {
			continue
		}
		rival := d.Y[0][0]
		for i := range d.X.Rows {
			values, index := d.X.Row(i)
			net := layer.Dot(planes.Weights[rival], values, index) + planes.Bias[rival]
			planes.Bias[class] = min(planes.Bias[class], math.Floor(net)-1)
		}
	}
}
