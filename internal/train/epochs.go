package train

import (
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A run goes through the passes and decides when to stop. Its groups do the learning.
type run struct {
	Job
	ctx    context.Context
	groups []*Group
	orders shuffler

	exact bool    // whether all has been whole numbers within the limit
	reach float64 // at least that of the weights at the start of the pass

	// These look into the groups, where those have them.
	pockets    []*pocket
	alpha      [][]float64
	tieWatches []*tieWatch

	step     Step  // the last that was reported
	reported Layer // the working weights of that step
}

// learn goes through the epochs.
func (j Job) learn(ctx context.Context, start Layer) (*Outcome, error) {
	r := &run{Job: j, ctx: ctx, exact: j.units.exact(), reach: j.units.reach(start)}
	r.orders = shuffler{on: j.Shuffle, seed: j.Seed, ahead: j.Whole != nil && j.Threads > 1}
	r.formGroups(start)
	if j.OnStep != nil {
		r.reported = start
	}
	out, clean := new(Outcome), false
	for number := 1; number <= max(r.Epochs, 1) && !clean && !r.usedUp(); number++ {
		pass, err := r.pass(number)
		if err != nil {
			return nil, err
		}
		out.History = append(out.History, pass)
		if r.OnPass != nil {
			r.OnPass(pass, r.units.convert(unmoved, r.working()))
		}
		if clean, err = r.isClean(pass); err != nil {
			return nil, err
		}
		if !clean {
			out.Epochs = min(number, r.Epochs)
		}
	}
	if err := r.keepWeights(out, clean); err != nil {
		return nil, err
	}
	r.conclude(out)
	return out, nil
}

// isClean reports whether a pass ends the run, with every row right.
func (r *run) isClean(pass Pass) (clean bool, err error) {
	clean = pass.Updates == 0 && r.Epochs > 0
	if clean && r.Alpha > 0 { // A penalty moves the weights even in a pass with no update.
		clean, err = r.allRight(r.working())
	}
	if clean && r.PlainMean {
		clean, err = r.allRight(r.kept())
	}
	return clean, err
}

func (r *run) keepWeights(out *Outcome, clean bool) (err error) {
	out.Last = r.working()
	if r.Kind == Averaged || r.Kind == Pocket && !clean {
		out.Kept = r.kept()
	} else {
		out.Kept = Layer{Weights: slices.Clone(out.Last.Weights), Bias: slices.Clone(out.Last.Bias)}
	}
	if clean && r.Kind != Averaged {
		out.AllRight = true
		return nil
	}
	out.AllRight, err = r.allRight(out.Kept)
	if err == nil && clean && !out.AllRight {
		out.Kept, err = BlendUntilCorrect(out.Kept, out.Last, r.allRight)
		out.AllRight = true
	}
	return err
}

// conclude fills in the rest of an outcome, in the data's own units.
func (r *run) conclude(out *Outcome) {
	u := &r.units
	missed := slices.ContainsFunc(r.pockets, func(p *pocket) bool { return p.missed })
	out.BestOfAll = r.Kind == Pocket && (out.AllRight || !missed)
	out.Updates, out.Alpha, out.Gram = r.updates(), r.alphaSoFar(), r.gram()
	if r.exact && u.recoverable(u.reach(out.Kept)) {
		out.Exact, out.Binary, out.NetPlaces, out.Ties = true, u.binary, u.netPlaces(out.Kept), r.ties()
	}
	out.Kept, out.Last = u.convert(unmoved, out.Kept), u.convert(unmoved, out.Last)
}

var errUpdateLimit = errors.New("update limit")

// pass shows all the rows once.
func (r *run) pass(number int) (Pass, error) {
	firstRow, before := 0, r.updates()
	err := r.Each(number, func(b *Block) error {
		var counted []uint32
		if len(r.groups) > 1 {
			counted = make([]uint32, b.X.Rows/32+1)
		}
		for _, g := range r.groups {
			g.firstRow, g.counted = firstRow, counted
		}
		firstRow += b.X.Rows
		return r.showBlock(b, number)
	})
	if err != nil && !errors.Is(err, errUpdateLimit) {
		return Pass{}, err
	}
	pass := Pass{Number: number}
	for _, g := range r.groups {
		pass.Errors += g.inPass.errors
		pass.Updates += g.inPass.updates
		g.weights.endPass()
		g.inPass = counts{}
	}
	pass.MAE = r.meanError(pass.Errors)
	r.followReach(r.updates() - before)
	if r.Kind == Pocket {
		return pass, r.fillPockets()
	}
	return pass, nil
}

// showBlock shows the rows of b to all the groups. They meet after each row if there is a trace, and else only
// where the updates may be used up.
func (r *run) showBlock(b *Block, pass int) error {
	for order := r.orders.next(b.X.Rows); len(order) > 0; {
		rows, threads, before := len(order), r.Threads, r.updates()
		switch {
		case r.OnStep != nil:
			rows, threads = 1, 1
		case r.MaxUpdates > 0:
			rows, threads = min(rows, r.MaxUpdates-before), 1
		}
		some := order[:rows]
		show := func(k int) error { return r.showRows(r.groups[k], b, some) }
		if err := kernel.Parallel(threads, len(r.groups), show); err != nil {
			return err
		}
		if r.OnStep != nil {
			r.report(b, int(order[0]), pass, r.updates() > before)
		}
		if r.usedUp() {
			return errUpdateLimit
		}
		order = order[rows:]
	}
	return nil
}

// showRows has a group go through some rows, and look at the context every few milliseconds.
func (r *run) showRows(g *Group, b *Block, order []int32) error {
	stretch := max(64, (1<<20)/(1+r.Values/r.Rows*len(g.n)))
	if g.scanners > 1 {
		stretch *= 8 // Threads take a while to start.
	}
	for rows := range slices.Chunk(order, stretch) {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if err := g.show(b, rows); err != nil {
			return err
		}
	}
	return nil
}

// followReach notes whether a run is still exact after that many more updates.
func (r *run) followReach(updates int) {
	if !r.exact {
		return
	}
	r.reach += float64(float64(updates) * r.units.step)
	r.exact = r.reach < wholeLimit
	if r.reach > wholeLimit/1024 { // The bound is loose, as updates mostly cancel.
		r.reach = r.units.reach(r.working())
	}
}

// updates returns the number of rows so far on which some neuron moved.
func (r *run) updates() (count int) {
	for _, g := range r.groups {
		count += g.movingRows
	}
	return count
}

func (r *run) usedUp() bool { return r.MaxUpdates > 0 && r.updates() == r.MaxUpdates }

func (r *run) allRight(l Layer) (bool, error) { return r.AllRight(r.ctx, l) }

func (r *run) working() Layer { return r.gather(weights.working) }

func (r *run) kept() Layer { return r.gather(weights.kept) }

func (r *run) gather(part func(weights) Layer) (all Layer) {
	for _, g := range r.groups {
		l := part(g.weights)
		all.Weights, all.Bias = append(all.Weights, l.Weights...), append(all.Bias, l.Bias...)
	}
	return all
}
