package report

import (
	"math"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/pipeline"
)

// clearance returns the distance from the planes of a yes to the nearest row, which the widest margin
// cannot be below. It returns 0 where that is too little for floating point to tell,
// and +Inf for planes with no weights.
func clearance(f *pipeline.Finding, d *pipeline.Data) float64 {
	var scorer layer.Scorer
	length := 0.0
	for _, plane := range f.Proof.Planes {
		if plane.Exact != nil {
			return 0
		}
		scorer.Layer = layer.Append(scorer.Layer, plane.Weights, plane.Bias)
		for _, w := range plane.Weights {
			if w != 0 {
				length = math.Hypot(length, w)
			}
		}
	}
	// A neuron is an argmax machine whose class 0 scores 0.
	least := math.Inf(1)
	scores := make([]float64, max(2, len(scorer.Bias)))
	y, positive := layer.TargetRows(d.Labels, d.Y, max(f.Neuron, 0))
	for i := range d.X.Rows {
		if d.Weights != nil && d.Weights[i] == 0 {
			continue
		}
		values, index := d.X.Row(i)
		scorer.Row(scores[len(scores)-len(scorer.Bias):], values, index)
		own := int(y[i])
		if f.Neuron != perceptron.AllClasses {
			if own = 0; y[i] == positive {
				own = 1
			}
		}
		for rival, score := range scores {
			if rival != own {
				least = min(least, scores[own]-score)
			}
		}
	}
	if distance := least / length; distance > 0 {
		return distance
	}
	return 0
}
