package train

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// EvenWeights gives every class of every label the weight 1.
// A learner may know fewer than two classes, and still has a neuron.
func EvenWeights(labels []feature.Label) (weights [][]float64) {
	for _, l := range labels {
		weights = append(weights, slices.Repeat([]float64{1}, max(2, len(l.Classes))))
	}
	return weights
}

// WeighClasses returns the weight of each class of each label: the named one, or if balanced
// rows / (classes × count), or else 1. It says so if a name is that of no class.
func WeighClasses(labels []feature.Label, balanced bool, counts [][]int, named map[string]float64) (
	weights [][]float64, unknown *message.Message,
) {
	weights = EvenWeights(labels)
	for k := 0; balanced && k < len(labels); k++ {
		rows, present := 0, 0
		for _, count := range counts[k] {
			rows, present = rows+count, present+min(count, 1)
		}
		for class, count := range counts[k] {
			weights[k][class] = float64(rows) / float64(present*max(count, 1))
		}
	}
	for name, w := range named {
		known := false
		for k, l := range labels {
			if class := spelling.NewMatcher(l.Classes).Find(name); class >= 0 {
				weights[k][class], known = w, true
			}
		}
		if !known {
			return nil, message.New("train:no_such_class", "class", name, "classes", message.List(labels[0].Classes))
		}
	}
	return weights, nil
}
