// Package lesson holds the worked examples: their data, their runs and their
// narration. The demo command and the lab share it.
package lesson

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// A Lesson is one worked example.
type Lesson struct {
	Name  string
	Setup Setup // its main run

	tell func(*teller, Setup) error
}

// Title says in a few words what the lesson shows.
func (l Lesson) Title() *message.Message { return message.New("lesson:title." + l.Name) }

// All returns the lessons, in the order of a course.
func All() []Lesson {
	type options = perceptron.Options
	const online, hardlims = perceptron.Online, perceptron.Hardlims
	ones := &perceptron.Layer{Weights: [][]float64{{1, 1, 1}, {1, 1, 1}}}
	arbitrary := &perceptron.Layer{Weights: [][]float64{{0.113, 0.771, 0.637, -0.209, 0.421}}, Bias: []float64{0.302}}
	batch := options{Rule: perceptron.Batch, Rate: 0.2, Epochs: 20}
	fromOnes := options{Rule: online, Transfer: hardlims, Rate: 0.2, Start: ones}
	return []Lesson{
		{"points", Setup{File: "points.csv", Options: batch}, points},
		{"inseparable", Setup{File: "points_inseparable.csv", Options: batch}, inseparable},
		{"gates", Setup{File: "or.csv", Options: options{Rule: online, Transfer: hardlims}}, gates},
		{"xor", Setup{File: "xor.csv", Lift: pipeline.AutoLift, Options: options{Rule: online}}, xor},
		{"fruit", Setup{File: "fruit.csv", Labels: []string{"a1", "a0"}, Options: fromOnes}, fruit},
		{"faces", Setup{File: "faces.csv", Options: options{Rule: online, Rate: 0.3, Start: arbitrary}}, faces},
		{"outlier", Setup{File: "outlier.csv", Options: options{Rule: online}}, outlier},
		{"dual", Setup{File: "dual.csv", Options: options{Rule: perceptron.Dual}}, dual},
	}
}

// Find returns the lesson of that name.
func Find(name string) (Lesson, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(l Lesson) bool { return l.Name == name }); i >= 0 {
		return all[i], true
	}
	return Lesson{}, false
}
