package train

import (
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// settleFerns readies a job whose rows lack the inputs of ferns. It learns from their codes if it can, and else
// adds the inputs to the rows.
func (j *Job) settleFerns(ctx context.Context) error {
	if !j.LacksFerns {
		return nil
	}
	fine, err := j.hasFineSteps()
	switch {
	case err != nil:
		return err
	case !fine && j.suitsTable():
		table := newFernTable(j.Encoder.Ferns, len(j.Targets), j.Threads)
		j.table = table
		return j.changeRows(func(b *Block) (*Block, error) { return b, table.code(ctx, b.X) })
	}
	j.Sparse = true
	e, threads := j.Encoder, j.Threads
	return j.changeRows(func(b *Block) (*Block, error) {
		x, err := WithFerns(ctx, e, b.X, threads)
		return &Block{X: x, Y: b.Y, Weights: b.Weights}, err
	})
}

// suitsTable reports whether the run moves only the weights of ferns, by plain steps, and shows none on the way.
func (j *Job) suitsTable() bool {
	plainSteps := j.Kind == Averaged && j.Alpha == 0 && !j.Normalize && !j.PlainMean
	wholePasses := j.OnStep == nil && j.MaxUpdates == 0 && j.Epochs > 0
	if !plainSteps || !wholePasses || j.Scaling == nil || j.Start.Random {
		return false
	}
	usual := fitting.Scaler(j.Encoder, nil, true) // It gives the other inputs the factor 0.
	if !slices.Equal(j.Scaling.Factor, usual.Factor) || !slices.Equal(j.Scaling.Centre, usual.Centre) {
		return false
	}
	others := j.Encoder.Width() - j.Encoder.Ferns.Width()
	usesOthers := func(w []float64) bool { return anyNonZero(w[:others]) }
	return j.Start.Given == nil || !slices.ContainsFunc(j.Start.Given.Weights, usesOthers)
}

// hasFineSteps reports whether the run is small enough to watch, and has steps that a table would soon round,
// such as 0.1 but not 0.5. It must end the same whether it is watched or not.
func (j *Job) hasFineSteps() (fine bool, err error) {
	const watchable = 1 << 18 // stored values
	if j.Values > watchable {
		return false, nil
	}
	tooFine := func(factor float64) bool { return 16*factor != math.Round(16*factor) }
	fine = j.Balanced || tooFine(j.Rate)
	for _, target := range j.Targets {
		fine = fine || slices.ContainsFunc(target.ClassWeights, tooFine)
	}
	err = j.Each(0, func(b *Block) error {
		fine = fine || slices.ContainsFunc(b.Weights, tooFine)
		return nil
	})
	return fine, err
}

// WithFerns returns x with the inputs of e's ferns, as sparse rows.
func WithFerns(ctx context.Context, e *feature.Encoder, x *matrix.Matrix, threads int) (*matrix.Matrix, error) {
	const valueAndIndex = 12 // bytes
	if err := reserveForRows(e.Ferns, x.Rows, valueAndIndex); err != nil {
		return nil, err
	}
	return e.Lift(ctx, nil, x, threads)
}

// reserveForRows checks that there is room for what ferns add to some rows, at that many bytes a fern.
func reserveForRows(f *feature.Ferns, rows int, size int64) error {
	task := message.New("ferns:task", "rows", rows, "n", len(f.Tests))
	return memory.Reserve(memory.Bytes(int64(rows)*int64(len(f.Tests))*size), task, message.New("ferns:use_fewer"))
}

// A fernTable is averaged weights in float32, for rows that are a byte for each fern. With whole steps it has the
// bits of averaged weights on the same inputs as sparse rows. Only the ferns' weights and the biases move.
type fernTable struct {
	group   *Group
	ferns   *feature.Ferns
	threads int

	coder *fern.Coder
	codes []byte // of the block in hand

	cells *fern.Table // the working weights, and after the last pass those being judged
	last  Layer       // the working biases, and a copy of the cells unless it is stale
	stale bool

	// The sum of each step times the rows shown before it; see average.go. Its terms for the block in hand
	// wait in lags, by neuron, so that a row is added once however often it was stepped along.
	lagSum Layer
	lags   [][]lag
}

type lag struct {
	row  int
	size float64
}

func newFernTable(f *feature.Ferns, neurons, threads int) *fernTable {
	return &fernTable{
		ferns: f, threads: threads, coder: fern.NewCoder(f), cells: fern.NewTable(f, neurons),
		lags: make([][]lag, neurons),
	}
}

// newGroup returns the one group of all the neurons, with the start weights in the table.
func (w *fernTable) newGroup(c Config, targets []Target, start Layer) *Group {
	neurons, inputs := len(targets), len(start.Weights[0])
	w.last, w.lagSum, w.stale = zeroSums(neurons, inputs), zeroSums(neurons, inputs), true
	copy(w.last.Bias, start.Bias)
	if slices.ContainsFunc(start.Weights, anyNonZero) {
		w.cells.Set(start.Weights)
	}
	c.Scaling = nil // The table has only the inputs whose factor is 1.
	w.group = newGroup(c, targets)
	w.group.weights = w
	return w.group
}

// code takes the rows of x in hand.
func (w *fernTable) code(ctx context.Context, x *matrix.Matrix) error {
	w.settleLags()
	for i := range x.Rows {
		if p, _ := x.Row(i); !kernel.AllFinite(p) {
			return &OverflowError{i}
		}
	}
	if size := x.Rows * w.coder.Size; size > len(w.codes) {
		if err := reserveForRows(w.ferns, x.Rows, 1); err != nil {
			return err
		}
		w.codes = memory.Make[byte](size)
	}
	return w.coder.Code(ctx, w.codes, x, w.threads)
}

func (w *fernTable) codesOf(i int) []byte { return w.codes[i*w.coder.Size:][:w.coder.Size] }

func (w *fernTable) nets(n []float64, p row) bool {
	kernel.Prefetch(w.codesOf(p.later))
	w.cells.Sum(n, w.codesOf(p.at))
	return addBias(n, w.last.Bias)
}

func (w *fernTable) add(k int, step, biasStep float64, p *direction) {
	w.cells.Add(k, float32(step), w.codesOf(p.row))
	w.last.Bias[k] += biasStep
	w.stale = true

	before := w.group.sinceArrival()
	w.lags[k] = append(w.lags[k], lag{p.row, step * before})
	w.lagSum.Bias[k] += float64(biasStep * before)
}

func (*fernTable) endRow(row)      {}
func (*fernTable) endPass()        {}
func (*fernTable) state(int) State { return nil }

func (w *fernTable) working() Layer {
	if w.stale {
		w.cells.CopyTo(w.last.Weights)
		w.stale = false
	}
	return w.last
}

// kept returns the mean in the memory of w.lagSum, and so ends the learning.
func (w *fernTable) kept() Layer {
	w.settleLags()
	mean, last, terms := w.lagSum, w.working(), w.group.terms()
	for k, sum := range mean.Weights {
		for j, v := range last.Weights[k] {
			sum[j] = v - sum[j]/terms
		}
		mean.Bias[k] = last.Bias[k] - mean.Bias[k]/terms
	}
	return mean
}

// settleLags adds the waiting terms to w.lagSum. The threads share out the ferns.
func (w *fernTable) settleLags() {
	firsts, sizes := fern.Firsts(w.ferns), make([]float64, len(w.codes)/w.coder.Size)
	for k, lags := range w.lags {
		if len(lags) == 0 {
			continue
		}
		clear(sizes)
		for _, l := range lags {
			sizes[l.row] += l.size
		}
		w.lags[k] = lags[:0]
		all := w.lagSum.Weights[k]
		sum := all[len(all)-w.ferns.Width():]
		_ = kernel.Parallel(w.threads, w.threads, func(part int) error {
			from, to := part*len(firsts)/w.threads, (part+1)*len(firsts)/w.threads
			for i, size := range sizes {
				if size != 0 {
					kernel.AddToCells(sum, 1, firsts[from:to], w.codesOf(i)[from:], size)
				}
			}
			return nil
		})
	}
}

// scoreBy rounds l and puts it in the cells, to score the rows in hand. That ends the learning.
func (w *fernTable) scoreBy(l Layer) score {
	fern.Round(w.ferns, l.Weights)
	w.cells.Set(l.Weights)
	return func(nets []float64, _ *matrix.Matrix, from, to int) {
		for i := from; i < to; i++ {
			n := nets[(i-from)*len(l.Bias):][:len(l.Bias)]
			w.cells.Sum(n, w.codesOf(i))
			addBias(n, l.Bias)
		}
	}
}
