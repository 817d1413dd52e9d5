package layer

import "github.com/perceptron/perceptron/feature"

// ManyClasses reports whether there is a neuron for each class, not one for each label.
func ManyClasses(labels []feature.Label) bool { return len(labels[0].Classes) > 2 }

// Neurons returns the number of neurons that some labels need.
func Neurons(labels []feature.Label) int {
	if ManyClasses(labels) {
		return len(labels[0].Classes)
	}
	return len(labels)
}

// Target returns the place of the label that a neuron serves, and that of the class that it fires for.
func Target(labels []feature.Label, neuron int) (label, class int) {
	if ManyClasses(labels) {
		return 0, neuron
	}
	return neuron, 1
}

// TargetRows says which rows a neuron should fire on, given their classes in each label: those where y is positive.
func TargetRows(labels []feature.Label, classes [][]int32, neuron int) (y []int32, positive int32) {
	label, class := Target(labels, neuron)
	return classes[label], int32(class)
}

// All stands, in place of a neuron's number, for the argmax machine of all the neurons.
const All = -1

// Questions returns what must be separable for a run to get every row right:
// [All] where three or more classes learn by argmax, and else each neuron.
func Questions(labels []feature.Label, argmax bool) []int {
	if ManyClasses(labels) && argmax {
		return []int{All}
	}
	neurons := make([]int, Neurons(labels))
	for k := range neurons {
		neurons[k] = k
	}
	return neurons
}
