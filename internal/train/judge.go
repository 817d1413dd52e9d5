package train

import (
	"cmp"
	"context"
	"io"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

// A score writes the net inputs of the rows of x from one up to another, row after row.
type score = func(nets []float64, x *matrix.Matrix, from, to int)

func scoreBy(l Layer) score { return (&layer.Scorer{Layer: l}).Block }

// AllRight reports whether l classifies every row that has any weight rightly.
// With a table of ferns it first rounds l, as a model's weights are.
func (j *Job) AllRight(ctx context.Context, l Layer) (bool, error) {
	right, score := true, scoreBy(l)
	if j.table != nil {
		score = j.table.scoreBy(l)
	}
	err := j.Each(0, func(b *Block) error {
		err := eachWrong(b, j.Targets, j.OneWinner, score, func(t *truth) bool {
			right = weightOf(b, t.row) == 0
			return right
		})
		if !right {
			return io.EOF // The rest need not be read.
		}
		return cmp.Or(err, ctx.Err())
	})
	if !right {
		return false, nil
	}
	return err == nil, err
}

// eachWrong visits the rows of b that a score gets wrong, until visit returns false.
// If the neurons are the classes of one label, oneWinner lets the largest net input decide.
func eachWrong(b *Block, targets []Target, oneWinner bool, score score, visit func(*truth) bool) error {
	const rowsAtOnce = 32
	neurons, t := len(targets), &truth{targets: targets, block: b}
	room := make([]float64, rowsAtOnce*neurons)
	for from := 0; from < b.X.Rows; from += rowsAtOnce {
		to := min(from+rowsAtOnce, b.X.Rows)
		nets := room[:(to-from)*neurons]
		score(nets, b.X, from, to)
		finite := kernel.AllFinite(nets)
		for t.row = from; t.row < to; t.row++ {
			n := nets[(t.row-from)*neurons:][:neurons]
			if !finite && !kernel.AllFinite(n) {
				return &OverflowError{t.row}
			}
			if t.missedBy(n, oneWinner) && !visit(t) {
				return nil
			}
		}
	}
	return nil
}

// missedBy reports whether the net inputs give the row another class than its own.
func (t *truth) missedBy(n []float64, oneWinner bool) bool {
	if oneWinner {
		return layer.Winner(n) != t.own()
	}
	for k := range n {
		if t.fires(k, n[k]) != t.on(k) {
			return true
		}
	}
	return false
}
