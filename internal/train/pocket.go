package train

import (
	"math"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A pocket keeps the weights with the fewest errors that its group has had (Gallant, 1990).
// To score them after every update takes time in the square of the rows, so it does that only while a budget
// lasts. Then it scores them at the end of a pass, and after a record run of right rows.
type pocket struct {
	weights
	group  *Group
	whole  *Block // nil for a stream, which is scored only at the end of a pass
	best   Layer
	fewest float64

	budget           int  // updates that are still to be scored whatever their run
	missed           bool // whether some weights went unscored
	runStart, record int
}

// PocketBudget returns the number of updates after which a pocket no longer scores them all.
func PocketBudget(rows, values, neurons, maxUpdates int) int {
	if rows <= 200 && values <= 2000 {
		return math.MaxInt
	}
	const costOfRow = 16   // in products
	work := int64(1 << 26) // the products that the pockets of a run may spend
	switch {
	case maxUpdates > 0:
		work *= 64 // The user has asked for a short run.
	case rows > 2000:
		return 0 // The budget would not last for one pass.
	}
	return int(work / ((int64(values) + costOfRow*int64(rows)) * int64(neurons)))
}

func (j *Job) newPocket(g *Group) *pocket {
	p := &pocket{weights: g.weights, group: g, whole: j.Whole, fewest: math.Inf(1), record: -1}
	p.best = p.working().Clone()
	p.missed = j.Alpha > 0 // A penalty moves the weights on every row.
	if j.Whole != nil {
		p.budget = PocketBudget(j.Whole.X.Rows, len(j.Whole.X.Values), len(j.Targets), j.MaxUpdates)
	}
	return p
}

func (p *pocket) add(k int, step, biasStep float64, along *direction) {
	if firstOfRow := p.runStart <= p.group.Shown; firstOfRow {
		p.endRun()
	}
	p.weights.add(k, step, biasStep, along)
}

func (p *pocket) kept() Layer { return p.best }

// endRun looks at the working weights before an update replaces them.
func (p *pocket) endRun() {
	run := p.group.Shown - p.runStart
	if p.whole != nil && (p.budget > 0 || run > p.record) {
		p.offer(p.count(p.whole, 0))
	} else {
		p.missed = true
	}
	p.runStart = p.group.Shown + 1
	p.record = max(p.record, run)
	p.budget = max(p.budget-1, 0)
}

// count adds to errors the weighted errors of the working weights on b. It stops once they cannot win.
func (p *pocket) count(b *Block, errors float64) float64 {
	g := p.group
	if err := eachWrong(b, g.truth.targets, g.Rule.competes(), scoreBy(p.working()), func(t *truth) bool {
		errors += float64(weightOf(b, t.row) * t.classWeight(0))
		return errors < p.fewest
	}); err != nil {
		return math.Inf(1)
	}
	return errors
}

func (p *pocket) offer(errors float64) {
	if errors < p.fewest {
		p.best, p.fewest = p.working().Clone(), errors
	}
}

// fillPockets scores every group's working weights.
func (r *run) fillPockets() error {
	errors := make([]float64, len(r.pockets))
	err := r.Each(0, func(b *Block) error {
		return kernel.Parallel(r.Threads, len(r.pockets), func(k int) error {
			errors[k] = r.pockets[k].count(b, errors[k])
			return r.ctx.Err()
		})
	})
	for k, p := range r.pockets {
		p.offer(errors[k])
	}
	return err
}
