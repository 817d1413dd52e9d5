// Package layer holds the weights of a perceptron, and the one way from a row to its net inputs and its classes.
package layer

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A Layer is the weights of one or more neurons.
type Layer struct {
	Weights [][]float64 `json:"weights"` // a row for each neuron
	Bias    []float64   `json:"bias"`
}

// Clone returns a copy that shares no memory with l.
func (l Layer) Clone() Layer {
	c := Layer{slices.Clone(l.Weights), slices.Clone(l.Bias)}
	for k, w := range c.Weights {
		c.Weights[k] = memory.Floats(len(w))
		copy(c.Weights[k], w)
	}
	return c
}

// Append returns l with one more neuron.
func Append(l Layer, w []float64, b float64) Layer {
	return Layer{append(l.Weights, w), append(l.Bias, b)}
}

// Check returns an error unless l has that shape, and is finite.
func Check(l Layer, neurons, inputs int) error {
	if len(l.Weights) != neurons || len(l.Bias) != neurons {
		return message.New("train:layer_shape", "rows", len(l.Weights), "biases", len(l.Bias), "neurons", neurons)
	}
	for k, w := range l.Weights {
		if len(w) != inputs {
			return message.New("train:layer_width", "weights", len(w), "inputs", inputs)
		}
		if !kernel.Finite(l.Bias[k]) || !kernel.AllFinite(w) {
			return message.New("train:layer_not_finite", "neuron", k+1)
		}
	}
	return nil
}

// Dot returns w·p. It tells a sparse row by its length: one that stores every input is the dense row.
func Dot(w, p []float64, index []int32) float64 {
	if len(p) == len(w) {
		return kernel.Dot(w, p)
	}
	return kernel.SparseDot(w, p, index)
}

// Fires reports whether a neuron with that net input is on. At 0 it is, unless it is strict.
func Fires(n float64, strict bool) bool {
	if strict { // A branch on n itself would be guessed wrongly on every other row.
		return n > 0
	}
	return n >= 0
}

// Winner returns the place of the largest net input, the first on a tie.
func Winner(nets []float64) int {
	best, largest := 0, nets[0]
	for k, n := range nets {
		if n > largest {
			best, largest = k, n
		}
	}
	return best
}

// Rival returns the place of the largest net input but one's own, the first on a tie.
func Rival(nets []float64, own int) int {
	best, largest := 0, math.Inf(-1)
	if own == 0 {
		best = 1
	}
	for k, n := range nets {
		if k != own && n > largest {
			best, largest = k, n
		}
	}
	return best
}

// Decide turns the net inputs of a row into the place of a class for each label. If a label has a neuron
// for each class, the largest wins. If each label has one neuron, it fires for the second class.
func Decide(classes []int, nets []float64, strict bool) {
	if len(nets) > len(classes) {
		classes[0] = Winner(nets)
		return
	}
	for k, n := range nets {
		class := 0
		if Fires(n, strict) {
			class = 1
		}
		classes[k] = class
	}
}

// Round rounds net inputs to that many decimal places, which takes away the error of summing them in float64.
// With 0 places it leaves them. The exports repeat these very operations.
func Round(nets []float64, places int) {
	const allWhole = 1 << 52 // From here up, a float64 has no fraction.
	if places == 0 {
		return
	}
	scale := math.Pow10(places)
	for k, n := range nets {
		if scaled := float64(n * scale); math.Abs(scaled) < allWhole {
			nets[k] = math.Floor(scaled+0.5) / scale
		}
	}
}
