package train

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A Job is a whole run.
type Job struct {
	Config
	Targets []Target // one for each neuron
	Start   Layer

	// Each visits the blocks of a pass, counted from 1. Pass 0 only looks.
	Each      func(pass int, visit func(*Block) error) error
	Whole     *Block // the one block, if the data is in memory
	Sparse    bool
	OneWinner bool // whether the neurons are the classes of one label

	Epochs     int  // 0: the rows are scored once, and the start is kept
	MaxUpdates int  // 0: no limit
	PlainMean  bool // under Mean, never move it toward the last weights to get every row right
	Shuffle    bool
	Seed       uint64
	Threads    int

	// PlainEpoch, if set, gives what takes the place of the fast loops for one neuron of the online rule.
	PlainEpoch func(rate, biasRate float64) Epoch

	OnStep  func(Step)
	OnPass  func(Pass, Layer)
	Watched bool // whether OnPass looks at the weights

	units units
}

// An Epoch learns from each row and target in turn, and tells its net input and error.
type Epoch = func(w []float64, b *float64, samples iter.Seq2[[]float64, float64], tell func(n, e float64))

// A Pass counts what happened in one showing of all the rows.
type Pass struct{ Number, Errors, Updates int }

// An Outcome is the end of a run.
type Outcome struct {
	Kept, Last  Layer
	Epochs      int         // passes with an update
	Updates     int         // rows that moved some neuron
	AllRight    bool        // whether Kept gets every row right
	BestOfAll   bool        // under Best, whether every set of weights was scored
	Alpha, Gram [][]float64 // under Dual

	Exact     bool
	Binary    bool // if Exact: whether plain float64 would have been exact too
	NetPlaces int  // if Exact: for [layer.Round]
	Ties      []Tie
}

// A run goes through the passes and decides when to stop. Its groups do the learning.
type run struct {
	Job
	ctx    context.Context
	groups []*Group
	orders shuffler

	exact bool    // whether all has been whole numbers within the limit
	reach float64 // at least that of the weights at the start of the pass

	step     Step
	reported Layer // the working weights of the last step
}

// Run shows the rows until a pass is clean, or the epochs or the updates are used up.
func (j Job) Run(ctx context.Context) (*Outcome, error) {
	r := &run{Job: j, ctx: ctx, groups: j.formGroups(), exact: j.units.largest != nil, reach: j.units.reach(j.Start)}
	r.orders = shuffler{on: j.Shuffle, seed: j.Seed, ahead: j.Whole != nil && j.Threads > 1}
	r.reported, r.Start = j.Start, Layer{}
	if j.OnStep == nil {
		r.reported = Layer{} // The groups have their copies.
	}
	out, clean := new(Outcome), false
	for number := 1; number <= max(r.Epochs, 1) && !clean && !r.usedUp(); number++ {
		pass, err := r.pass(number)
		if err != nil {
			return nil, err
		}
		var working Layer
		if r.Watched {
			working = r.units.convert(unmoved, r.working())
		}
		r.OnPass(pass, working)
		clean = pass.Updates == 0 && r.Epochs > 0
		if clean && r.Alpha > 0 { // A penalty moves the weights even in a pass with no update.
			if clean, err = r.allRight(r.working()); err != nil {
				return nil, err
			}
		}
		if clean && r.PlainMean {
			if clean, err = r.allRight(r.gather((*Group).Kept)); err != nil {
				return nil, err
			}
		}
		if !clean {
			out.Epochs = min(number, r.Epochs)
		}
	}
	return out, r.finish(out, clean)
}

func (r *run) usedUp() bool { return r.MaxUpdates > 0 && r.updates() == r.MaxUpdates }

func (r *run) finish(out *Outcome, clean bool) (err error) {
	out.Last, out.AllRight = r.working(), clean
	switch {
	case !clean:
		out.Kept = r.gather((*Group).Kept)
		out.AllRight, err = r.allRight(out.Kept)
	case r.Keep == Mean:
		out.Kept, err = BlendUntilCorrect(r.gather((*Group).Kept), out.Last, r.allRight)
	default:
		out.Kept = out.Last.Clone()
	}
	if err != nil {
		return err
	}
	u := &r.units
	out.Updates, out.Alpha, out.Gram = r.updates(), r.alpha(), r.gram()
	out.BestOfAll = r.Keep == Best && (out.AllRight || !slices.ContainsFunc(r.groups, func(g *Group) bool { return g.pocket.missed }))
	if r.exact && u.recoverable(u.reach(out.Kept)) {
		out.Exact, out.Binary, out.NetPlaces, out.Ties = true, u.binary, u.netPlaces(out.Kept), r.ties()
	}
	out.Kept, out.Last = u.convert(unmoved, out.Kept), u.convert(unmoved, out.Last)
	return nil
}

// formGroups shares the neurons out. Under Argmax they must learn together; otherwise they are
// independent, and are grouped only so that a dense row is read once a thread.
func (j *Job) formGroups() (groups []*Group) {
	neurons, inputs := len(j.Targets), len(j.Start.Weights[0])
	size := (neurons + j.Threads - 1) / j.Threads
	switch {
	case j.Argmax:
		size = neurons
	case j.Sparse || j.Keep == Best:
		size = 1
	}
	for from := 0; from < neurons; from += size {
		to := min(from+size, neurons)
		g := NewGroup(j.Config, j.Targets[from:to], Layer{Weights: j.Start.Weights[from:to], Bias: j.Start.Bias[from:to]})
		// The copy follows single steps only, and repays them once the neurons are many and the rows long.
		if j.Sparse && to-from >= 8 && inputs > 32 && !j.Batch && g.penalty == nil {
			g.columns = kernel.NewColumns(j.Start.Weights[from:to])
		}
		if j.Keep == Best {
			g.pocket = j.newPocket(g)
		}
		for k := from; j.Dual && k < to; k++ {
			g.alpha = append(g.alpha, make([]float64, j.Whole.X.Rows))
		}
		g.still = j.Epochs == 0
		if j.Batch && neurons == 1 {
			g.scanners = j.Threads
		}
		groups = append(groups, g)
	}
	return groups
}

func (r *run) pass(number int) (Pass, error) {
	rows, updates := 0, r.updates()
	err := r.Each(number, func(b *Block) error {
		order := r.orders.next(b.X.Rows)
		b.first, rows = rows, rows+b.X.Rows
		if len(r.groups) > 1 {
			b.counted = make([]uint32, b.X.Rows/32+1)
		}
		switch {
		case r.OnStep != nil || r.MaxUpdates > 0:
			return r.rowByRow(b, order, number)
		case r.PlainEpoch != nil:
			return r.plainEpoch(b, order)
		}
		return kernel.Parallel(r.Threads, len(r.groups), func(k int) error { return r.groups[k].run(r.ctx, b, order) })
	})
	if err != nil && !errors.Is(err, errUpdateLimit) {
		return Pass{}, err
	}
	pass := Pass{Number: number}
	for _, g := range r.groups {
		pass.Errors += g.errors
		pass.Updates += g.updates
		g.endPass()
	}
	if r.exact {
		r.reach += float64(float64(r.updates()-updates) * r.units.step)
		r.exact = r.reach < wholeLimit
		if r.reach > wholeLimit/1024 { // The bound is loose, as updates mostly cancel.
			r.reach = r.units.reach(r.working())
		}
	}
	if r.Keep == Best {
		return pass, r.fillPockets()
	}
	return pass, nil
}

// plainEpoch hands the rows to r.PlainEpoch, and keeps the counts for it.
func (r *run) plainEpoch(b *Block, order []int32) error {
	g, target, row := r.groups[0], r.Targets[0], 0
	err := r.ctx.Err()
	samples := func(yield func([]float64, float64) bool) {
		for _, i := range order {
			row = int(i)
			p, _ := b.X.Row(row)
			if err != nil || !yield(p, g.output(b.Y[target.Label][row] == target.Class)) {
				return
			}
		}
	}
	n := &g.neurons[0]
	r.PlainEpoch(r.Rate, r.Rate*r.BiasShare)(n.w, &n.bias, samples, func(net, e float64) {
		if !kernel.Finite(net) {
			err = &OverflowError{row}
		}
		if net == 0 {
			g.noteTie(b, row, n)
		}
		if e != 0 {
			g.errors, g.updates, g.movingRows, n.nonZero = g.errors+1, g.updates+1, g.movingRows+1, true
		}
		g.Shown++
	})
	return err
}

// working returns the present weights, in the groups' own memory.
func (r *run) working() Layer { return r.gather((*Group).working) }

func (r *run) gather(part func(*Group) Layer) Layer {
	var all Layer
	for _, g := range r.groups {
		l := part(g)
		all.Weights, all.Bias = append(all.Weights, l.Weights...), append(all.Bias, l.Bias...)
	}
	return all
}

func (r *run) allRight(l Layer) (bool, error) { return r.AllRight(r.ctx, l) }

// AllRight reports whether l classifies every row that has any weight rightly.
func (j *Job) AllRight(ctx context.Context, l Layer) (bool, error) {
	right := true
	err := j.Each(0, func(b *Block) error {
		err := eachWrong(l, b, j.Targets, j.OneWinner, func(i int) bool {
			right = b.weight(i) == 0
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
