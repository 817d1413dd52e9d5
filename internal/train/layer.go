package train

import (
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// A Layer is the weights of some neurons.
type Layer = layer.Layer

func minus(l, other Layer) Layer {
	d := l.Clone()
	for k, w := range d.Weights {
		kernel.Axpy(w, -1, other.Weights[k])
		d.Bias[k] -= other.Bias[k]
	}
	return d
}

// eachWrong visits the rows of b that l gets wrong, until visit returns false.
// If the neurons are the classes of one label, oneWinner lets the largest net input decide.
func eachWrong(l Layer, b *Block, targets []Target, oneWinner bool, visit func(row int) bool) error {
	const rowsAtOnce = 32
	neurons, scorer := len(targets), layer.Scorer{Layer: l}
	room := make([]float64, rowsAtOnce*neurons)
	for from := 0; from < b.X.Rows; from += rowsAtOnce {
		to := min(from+rowsAtOnce, b.X.Rows)
		block := room[:(to-from)*neurons]
		scorer.Block(block, b.X, from, to)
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
		return layer.Winner(nets) != int(b.Y[0][i])
	}
	for k, target := range targets {
		if layer.Fires(nets[k]) != (b.Y[target.Label][i] == target.Class) {
			return true
		}
	}
	return false
}
