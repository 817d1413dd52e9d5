package train

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
)

// A fernRun is the averaged rule on rows that are a byte for each fern. With whole steps it has the bits of
// [Job.Run] on the same inputs as sparse rows. Only the ferns' weights and the biases move.
type fernRun struct {
	Job
	ctx   context.Context
	ferns *feature.Ferns
	coder *fern.Coder

	block *Block // the one in hand
	codes []byte // of its rows

	rule  Group       // says which steps a row calls for
	table *fern.Table // the working weights, and after the last pass those being judged
	bias  []float64

	// The sum of each step times the rows shown before it; see average.go. Its terms for the block in hand
	// wait in lags, by neuron, so that a row is added once however often it was stepped along.
	lagSum Layer
	lags   [][]lag
}

type lag struct {
	row  int
	size float64
}

// RunFerns is [Job.Run] for the averaged rule, on blocks that hold only the inputs that the ferns test.
func (j Job) RunFerns(ctx context.Context, ferns *feature.Ferns, zeroStart bool) (*Outcome, error) {
	neurons := len(j.Targets)
	r := &fernRun{
		Job: j, ctx: ctx, ferns: ferns, coder: fern.NewCoder(ferns),
		rule:  Group{Config: j.Config, targets: j.Targets, neurons: make([]neuron, neurons), nets: unshared(neurons), steps: unshared(neurons)},
		table: fern.NewTable(ferns, neurons), bias: slices.Clone(j.Start.Bias),
		lagSum: zeroLayer(neurons, len(j.Start.Weights[0])), lags: make([][]lag, neurons),
	}
	r.rule.Shown = j.Earlier
	if !zeroStart {
		r.table.Set(j.Start.Weights)
	}
	out, clean := &Outcome{Last: zeroLayer(neurons, len(j.Start.Weights[0]))}, false
	out.Last.Bias = r.bias
	orders := shuffler{on: j.Shuffle, seed: j.Seed, ahead: j.Whole != nil && j.Threads > 1}
	for number := 1; number <= j.Epochs && !clean; number++ {
		r.rule.errors, r.rule.updates = 0, 0
		if err := r.each(number, func() error { return r.learn(orders.next(r.block.X.Rows)) }); err != nil {
			return nil, err
		}
		if j.Watched {
			r.table.CopyTo(out.Last.Weights)
		}
		j.OnPass(Pass{number, r.rule.errors, r.rule.updates}, out.Last)
		clean = r.rule.updates == 0
		if !clean {
			out.Epochs = number
		}
	}
	r.table.CopyTo(out.Last.Weights)
	out.Kept, out.Updates = r.mean(out.Last), r.rule.movingRows
	var err error
	out.AllRight, err = r.allRight(out.Kept)
	if clean && !out.AllRight && err == nil {
		out.Kept, err = BlendUntilCorrect(out.Kept, out.Last, r.allRight)
		out.AllRight = true
	}
	return out, err
}

func zeroLayer(neurons, inputs int) Layer {
	return Layer{Weights: slices.Collect(slices.Chunk(memory.Sums[float64](neurons*inputs), inputs)), Bias: make([]float64, neurons)}
}

// each takes the blocks of a pass in hand, one after another. Data in memory is coded only once.
func (r *fernRun) each(pass int, visit func() error) error {
	return r.Each(pass, func(b *Block) error {
		if r.Whole == nil || r.block == nil {
			r.settleLags()
			if size := b.X.Rows * r.coder.Size; size > len(r.codes) {
				r.codes = memory.Make[byte](size)
			}
			for i := range b.X.Rows {
				if p, _ := b.X.Row(i); !kernel.AllFinite(p) {
					return &OverflowError{i}
				}
			}
			r.block = b
			if err := r.coder.Code(r.ctx, r.codes, b.X, r.Threads); err != nil {
				return err
			}
		}
		return visit()
	})
}

func (r *fernRun) row(i int) []byte { return r.codes[i*r.coder.Size:][:r.coder.Size] }

// learn shows the rows in hand in the given order.
func (r *fernRun) learn(order []int32) error {
	g := &r.rule
	for at, i := range order {
		if at%1024 == 0 && r.ctx.Err() != nil {
			return r.ctx.Err()
		}
		kernel.Prefetch(r.row(int(order[min(at+1, len(order)-1)])))
		if r.block.weight(int(i)) != 0 && !r.step(int(i)) {
			return &OverflowError{int(i)}
		}
		g.Shown++
	}
	return nil
}

// step learns from row i, and reports whether its net inputs were finite.
func (r *fernRun) step(i int) bool {
	g := &r.rule
	if !r.score(g.nets, r.bias, i) {
		return false
	}
	if !g.computeUpdates(r.block, i) {
		return true
	}
	g.movingRows++
	for k, step := range g.steps {
		if step != 0 {
			biasStep := float64(step * r.BiasShare)
			r.table.Add(k, float32(step), r.row(i))
			r.bias[k] += biasStep
			r.lags[k] = append(r.lags[k], lag{i, step * float64(g.Shown)})
			r.lagSum.Bias[k] += float64(biasStep * float64(g.Shown))
		}
	}
	return true
}

func (r *fernRun) score(nets []float64, bias []float64, i int) bool {
	r.table.Sum(nets, r.row(i))
	for k, b := range bias {
		nets[k] += b
	}
	return kernel.AllFinite(nets)
}

// settleLags adds the waiting terms to r.lagSum. The threads share out the ferns.
func (r *fernRun) settleLags() {
	if r.block == nil {
		return
	}
	firsts, sizes := fern.Firsts(r.ferns), make([]float64, len(r.codes)/r.coder.Size)
	for k, lags := range r.lags {
		clear(sizes)
		for _, l := range lags {
			sizes[l.row] += l.size
		}
		sum := r.lagSum.Weights[k]
		sum, r.lags[k] = sum[len(sum)-r.ferns.Width():], lags[:0]
		_ = kernel.Parallel(r.Threads, r.Threads, func(part int) error {
			from, to := part*len(firsts)/r.Threads, (part+1)*len(firsts)/r.Threads
			for i, size := range sizes {
				if size != 0 {
					kernel.AddToCells(sum, 1, firsts[from:to], r.row(i)[from:], size)
				}
			}
			return nil
		})
	}
}

// mean returns the mean of the weights after every row, in the memory of r.lagSum.
func (r *fernRun) mean(last Layer) Layer {
	r.settleLags()
	mean, shown := r.lagSum, float64(r.rule.Shown)
	for k, sum := range mean.Weights {
		for j, w := range last.Weights[k] {
			sum[j] = w - sum[j]/shown
		}
		mean.Bias[k] = last.Bias[k] - mean.Bias[k]/shown
	}
	return mean
}

// allRight rounds l as a model's weights are, and reports whether it then gets every row that has any weight right.
func (r *fernRun) allRight(l Layer) (bool, error) {
	fern.Round(r.ferns, l.Weights)
	r.table.Set(l.Weights)
	nets := r.rule.nets
	err := r.each(0, func() error {
		for i := range r.block.X.Rows {
			if r.block.weight(i) != 0 && (!r.score(nets, l.Bias, i) || r.block.wrong(i, nets, r.Targets, r.OneWinner)) {
				return io.EOF // The rest need not be read.
			}
		}
		return r.ctx.Err()
	})
	if errors.Is(err, io.EOF) {
		return false, r.ctx.Err()
	}
	return err == nil, err
}
