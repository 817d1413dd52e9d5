package train

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// The averaged rule holds many copies of the weights. On sparse rows that leave most inputs unused, it learns
// on the used ones alone, and the others keep the weight 0. Each input stays in its lane, so no bit changes.

// MostlyUnused reports whether x is wide, and no row has most of its inputs.
func MostlyUnused(x *matrix.Matrix) bool {
	const wide = 1 << 16
	return x.Sparse() && x.Cols > max(wide, 2*len(x.Index))
}

// A Narrowing gives new places to the inputs that some row has.
type Narrowing struct {
	inputs []int32 // for each new place, its input plus 1; 0 if it has none
	width  int     // of the rows as they were
}

// Narrow returns wide with its inputs in their new places, which do not rise along a row.
func Narrow(wide *matrix.Matrix) (*matrix.Matrix, Narrowing) {
	const lanes = 16 // in which package kernel sums a row
	x, places := *wide, memory.Indices(wide.Cols)
	x.Index = memory.Indices(len(x.Index))
	var taken [lanes]int32 // The first place of each lane stays free, so that no row is taken for a dense one.
	for k, j := range wide.Index {
		if places[j] == 0 {
			lane := j % lanes
			taken[lane]++
			places[j] = taken[lane]*lanes + lane
		}
		x.Index[k] = places[j]
	}
	x.Cols = int(slices.Max(taken[:])+1) * lanes
	n := Narrowing{make([]int32, x.Cols), wide.Cols}
	for k, j := range wide.Index {
		n.inputs[x.Index[k]] = j + 1
	}
	return &x, n
}

// widen puts values back in their inputs' places in dst.
func (n Narrowing) widen(dst, values []float64) {
	for place, j := range n.inputs {
		if j > 0 {
			dst[j-1] = values[place]
		}
	}
}

// Layer sets dst, which may be the zero layer, to l on all the inputs.
func (n Narrowing) Layer(dst *Layer, l Layer) Layer {
	for k, w := range l.Weights {
		if k == len(dst.Weights) {
			dst.Weights = append(dst.Weights, memory.Floats(n.width))
		}
		n.widen(dst.Weights[k], w)
	}
	dst.Bias = l.Bias
	return *dst
}

// Scaler returns s, which may be nil, for all the inputs.
func (n Narrowing) Scaler(s *feature.Scaler) *feature.Scaler {
	if s == nil {
		return nil
	}
	factor := memory.Floats(n.width)
	for j := range factor {
		factor[j] = 1
	}
	n.widen(factor, s.Factor)
	return &feature.Scaler{Centre: memory.Floats(n.width), Factor: factor}
}
