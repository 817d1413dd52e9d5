package perceptron

import (
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// StartLayer returns the weights that a run with these options starts from.
// Random ones are drawn for the scaled inputs if o has a Scaler.
func (o Options) StartLayer(neurons, inputs int) (Layer, error) {
	if o.Start != nil {
		start := *o.Start
		if start.Bias == nil {
			start.Bias = make([]float64, neurons)
		}
		if start.Weights == nil {
			start.Weights = slices.Repeat([][]float64{make([]float64, inputs)}, neurons)
		}
		if err := layer.Check(start, neurons, inputs); err != nil {
			return Layer{}, badOption("train:start_misfit", "cause", err, "neurons", neurons, "inputs", inputs)
		}
		return start, nil
	}
	var start Layer
	rng := rand.New(rand.NewPCG(o.Seed, 0x57))
	draw := func() float64 { return float64(2*rng.Float64()) - 1 }
	for range neurons {
		w, b := memory.Floats(inputs), 0.0
		if o.RandomStart {
			for j := range w {
				w[j] = draw()
			}
			if !o.NoBias {
				b = draw()
			}
			if o.Scaler != nil {
				for j := range w {
					w[j] *= o.Scaler.Factor[j]
				}
				b -= kernel.Dot(w, o.Scaler.Centre)
			}
		}
		start = layer.Append(start, w, b)
	}
	return start, nil
}

// evenWeights gives every class the weight 1. A learner may know fewer than two classes, and still has a neuron.
func evenWeights(labels []feature.Label) (weights [][]float64) {
	for _, l := range labels {
		weights = append(weights, slices.Repeat([]float64{1}, max(2, len(l.Classes))))
	}
	return weights
}

// WeighClasses returns the weight of each class of each label, given how many rows each has.
func (o Options) WeighClasses(labels []feature.Label, counts [][]int) ([][]float64, error) {
	weights := evenWeights(labels)
	for k, l := range labels {
		if o.Balanced {
			rows := 0
			for _, count := range counts[k] {
				rows += count
			}
			for class, count := range counts[k] {
				weights[k][class] = float64(rows) / float64(len(l.Classes)*max(count, 1))
			}
		}
	}
	for name, w := range o.ClassWeights {
		known := false
		for k, l := range labels {
			if class := spelling.NewMatcher(l.Classes).Find(name); class >= 0 {
				weights[k][class], known = w, true
			}
		}
		if !known {
			return nil, badOption("train:no_such_class", "class", name, "classes", message.List(labels[0].Classes))
		}
	}
	return weights, nil
}
