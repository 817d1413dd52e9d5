package train

import (
	"math"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A pocket keeps the weights with the fewest errors that its group has had (Gallant, 1990).
// To score them after every update takes time in the square of the rows, so it does that only while a budget
// lasts. Then it scores them at the end of a pass, and after a record run of right rows.
type pocket struct {
	group  *Group
	whole  *Block // nil for a stream, which is scored only at the end of a pass
	best   Layer
	fewest float64

	budget           int  // updates that are still to be scored whatever their run
	missed           bool // whether some weights went unscored
	runStart, record int
}

// PocketWork is the number of products that the pockets of a run may spend on scoring every update. Tests make it small.
var PocketWork int64 = 1 << 26

// PocketBudget returns the number of updates after which a pocket no longer scores them all.
func PocketBudget(rows, values, neurons, maxUpdates int) int {
	if rows <= 200 && values <= 2000 {
		return math.MaxInt
	}
	const costOfRow = 16 // in products
	work := PocketWork
	switch {
	case maxUpdates > 0:
		work *= 64 // The user has asked for a short run.
	case rows > 2000:
		return 0 // The budget would not last for one pass.
	}
	return int(work / ((int64(values) + costOfRow*int64(rows)) * int64(neurons)))
}

func (j *Job) newPocket(g *Group) *pocket {
	p := &pocket{group: g, whole: j.Whole, best: g.working().Clone(), fewest: math.Inf(1), record: -1}
	p.missed = g.penalty != nil // which moves the weights on every row
	if j.Whole != nil {
		p.budget = PocketBudget(j.Whole.X.Rows, len(j.Whole.X.Values), len(j.Targets), j.MaxUpdates)
	}
	return p
}

// endRun is called before an update replaces the working weights.
func (p *pocket) endRun() {
	run := p.group.Shown - p.runStart
	if p.whole != nil && (p.budget > 0 || run > p.record) {
		p.offer(p.count(p.whole, 0))
	} else {
		p.missed = true
	}
	p.runStart, p.record, p.budget = p.group.Shown+1, max(p.record, run), max(p.budget-1, 0)
}

// count adds to errors the weighted errors of the working weights on b. It stops once they cannot win.
func (p *pocket) count(b *Block, errors float64) float64 {
	g, target := p.group, p.group.targets[0]
	if err := eachWrong(g.working(), b, g.targets, g.Argmax, func(i int) bool {
		errors += float64(b.weight(i) * target.ClassWeights[b.Y[target.Label][i]])
		return errors < p.fewest
	}); err != nil {
		return math.Inf(1)
	}
	return errors
}

func (p *pocket) offer(errors float64) {
	if errors < p.fewest {
		p.best, p.fewest = p.group.working().Clone(), errors
	}
}

// fillPockets scores every group's working weights.
func (r *run) fillPockets() error {
	errors := make([]float64, len(r.groups))
	err := r.Each(0, func(b *Block) error {
		return kernel.Parallel(r.Threads, len(r.groups), func(k int) error {
			errors[k] = r.groups[k].pocket.count(b, errors[k])
			return r.ctx.Err()
		})
	})
	for k, g := range r.groups {
		g.pocket.offer(errors[k])
	}
	return err
}
