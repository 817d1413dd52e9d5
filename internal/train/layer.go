package train

import (
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// A Layer is the weights of some neurons. The root package's Layer converts to it.
type Layer struct {
	Weights [][]float64
	Bias    []float64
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

func (l *Layer) add(w []float64, b float64) {
	l.Weights, l.Bias = append(l.Weights, w), append(l.Bias, b)
}

func (l Layer) minus(other Layer) Layer {
	d := l.Clone()
	for k, w := range d.Weights {
		kernel.Axpy(w, -1, other.Weights[k])
		d.Bias[k] -= other.Bias[k]
	}
	return d
}

// Nets writes each neuron's W·p + b to dst. The index is nil for a dense row.
func (l Layer) Nets(dst, p []float64, index []int32) {
	for k, w := range l.Weights {
		dst[k] = dot(w, p, index) + l.Bias[k]
	}
}

// BlockNets writes to dst the net inputs of the rows of x from one up to another, row after row.
func (l Layer) BlockNets(dst []float64, x *matrix.Matrix, from, to int) {
	neurons, together := len(l.Bias), len(l.Bias)
	if neurons == 1 && !x.Sparse() && x.Cols > 0 && from < to { // The rows lie end to end, and meet the weights in one call.
		nets, rows := dst[:to-from], x.Values[from*x.Cols:]
		kernel.Dots(nets, rows, l.Weights[0], &rows[0])
		for i := range nets {
			nets[i] += l.Bias[0]
		}
		return
	}
	// Sparse rows meet one neuron at a time, whose weights then stay in the cache.
	if x.Sparse() {
		together = 1
	}
	for k := 0; k < neurons; k += together {
		some := Layer{l.Weights[k : k+together], l.Bias[k : k+together]}
		for i := from; i < to; i++ {
			p, index := x.Row(i)
			some.Nets(dst[(i-from)*neurons+k:], p, index)
		}
	}
}

// Scorer returns [Layer.BlockNets] for the rows of x, which threads may share.
// With many neurons and rows it works on a copy of the weights, laid out to be read sooner.
func (l Layer) Scorer(x *matrix.Matrix) func(dst []float64, from, to int) {
	neurons := len(l.Bias)
	switch {
	case neurons < 8:
	case x.Sparse() && x.Cols > 32 && len(x.Values) >= 2*x.Cols:
		byInput := kernel.NewColumns(l.Weights)
		return func(dst []float64, from, to int) { l.netsBy(byInput.Share().Dots, dst, x, from, to) }
	case !x.Sparse() && x.Rows >= 32 && neurons*x.Cols <= 1<<18:
		endToEnd := slices.Concat(l.Weights...)
		dots := func(dst, p []float64, _ []int32) { kernel.Dots(dst, endToEnd, p, &p[0]) }
		return func(dst []float64, from, to int) { l.netsBy(dots, dst, x, from, to) }
	}
	return func(dst []float64, from, to int) { l.BlockNets(dst, x, from, to) }
}

// netsBy is [Layer.BlockNets] by a function that gives every neuron's W·p.
func (l Layer) netsBy(dots func(dst, p []float64, index []int32), dst []float64, x *matrix.Matrix, from, to int) {
	for i := from; i < to; i++ {
		nets := dst[(i-from)*len(l.Bias):][:len(l.Bias)]
		p, index := x.Row(i)
		dots(nets, p, index)
		kernel.Axpy(nets, 1, l.Bias)
	}
}

// eachWrong visits the rows of b that l gets wrong, until visit returns false.
// If the neurons are the classes of one label, oneWinner lets the largest net input decide.
func (l Layer) eachWrong(b *Block, targets []Target, oneWinner bool, visit func(row int) bool) error {
	const rowsAtOnce = 32
	neurons := len(targets)
	room := make([]float64, rowsAtOnce*neurons)
	for from := 0; from < b.X.Rows; from += rowsAtOnce {
		to := min(from+rowsAtOnce, b.X.Rows)
		block := room[:(to-from)*neurons]
		l.BlockNets(block, b.X, from, to)
		finite := kernel.AllFinite(block)
		for i := from; i < to; i++ {
			nets := block[(i-from)*neurons:][:neurons]
			if !finite && !kernel.AllFinite(nets) {
				return &OverflowError{i}
			}
			if b.wrong(i, nets, targets, oneWinner) && !visit(i) {
				return nil
			}
		}
	}
	return nil
}

// wrong reports whether the net inputs give row i another class than its own.
func (b *Block) wrong(i int, nets []float64, targets []Target, oneWinner bool) bool {
	if oneWinner {
		return Winner(nets) != int(b.Y[0][i])
	}
	for k, target := range targets {
		if (nets[k] >= 0) != (b.Y[target.Label][i] == target.Class) {
			return true
		}
	}
	return false
}

// dot tells a sparse row by its length: one that stores every column is the dense row.
func dot(w, p []float64, index []int32) float64 {
	if len(p) == len(w) {
		return kernel.Dot(w, p)
	}
	return kernel.SparseDot(w, p, index)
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
