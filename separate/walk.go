package separate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A walk seeks a plane with few errors by annealing. Each group has a random level between 1 and 2, and counts as
// right if a·w reaches it. The walk moves between the vertices, where as many groups as w has entries just do.
type walk struct {
	*packing
	tableau // how each group's margin grows with that of each group of the vertex; then the margins, a·w - level
	random  *rand.Rand
	order   []uint64
}

// walkAbout spends about that much work on walks, and offers the best plane that they find.
func (p *packing) walkAbout(work int64) error {
	stepCost := len(p.groups) * (len(p.vectors)/2 + crossingCost)
	for work > 0 {
		// Later walks are longer, and so cool more slowly. They run in batches of a fixed size, whatever the threads.
		const batch = 4
		steps := len(p.vectors) * int(min(20*math.Pow(1.5, float64(p.walks/batch)), 300))
		steps = min(steps, max(len(p.vectors), longestWalk/stepCost))
		if err := p.spend(batch*steps, stepCost); err != nil {
			return err
		}
		found := make([][]int, batch)
		_ = kernel.Parallel(p.opt.Threads, batch, func(k int) error {
			w := &walk{packing: p, random: rand.New(rand.NewPCG(p.opt.Seed, uint64(p.walks+k)))}
			found[k] = w.run(steps)
			return nil
		})
		p.walks, work = p.walks+batch, work-int64(batch*steps)*int64(stepCost)
		if err := p.offer(slices.MinFunc(found, func(a, b []int) int { return p.errorsOf(a) - p.errorsOf(b) })); err != nil {
			return err
		}
	}
	return nil
}

const (
	crossingCost = 12      // the work of a step for each group, but for the pivot
	longestWalk  = 1 << 30 // in units of work
)

// run returns the groups that are wrong at the best vertex that it meets.
func (w *walk) run(steps int) (best []int) {
	margins := make([]float64, len(w.groups))
	for g := range margins {
		margins[g] = -1 - w.random.Float64()
	}
	for _, equation := range w.vectors {
		w.tableau = append(w.tableau, slices.Clone(equation))
	}
	w.tableau = append(w.tableau, margins)

	const coolest = 0.15
	best = count(len(w.groups))
	fewest := w.errorsOf(best)
	for step := 0; step < steps && w.ctx.Err() == nil; step++ {
		k := step // The first steps reach a vertex.
		if k >= len(w.vectors) {
			k = w.random.IntN(len(w.vectors))
		}
		hottest := float64(0.07*math.Sqrt(float64(min(fewest, w.AtMost)))) + 0.3
		g, errors := w.choose(k, hottest*math.Pow(coolest/hottest, float64(step)/float64(steps)), fewest)
		if g < 0 {
			continue
		}
		if w.pivot(k, g); errors < fewest {
			fewest, best = errors, best[:0]
			for g, margin := range margins {
				if margin < 0 {
					best = append(best, g)
				}
			}
		}
	}
	return best
}

// choose frees the k-th group of the vertex, which leaves a line. Of the groups that the line crosses it picks one,
// the likelier the fewer errors there are at the crossing, and returns it with those errors.
func (w *walk) choose(k int, temperature float64, errorsNear int) (chosen, errorsThere int) {
	slopes, margins := w.tableau[k], w.tableau[len(w.vectors)]
	reach := w.reach(slopes, margins, errorsNear)
	errors := w.forced // as far back on the line as that
	w.order = w.order[:0]
	for g, slope := range slopes {
		crosses := math.Abs(slope) > leastPivot && math.Abs(margins[g]) <= reach*math.Abs(slope)
		if crosses {
			w.order = append(w.order, sortKey(-margins[g]/slope)&^groupBits|uint64(g))
		}
		if crosses && slope > 0 || !crosses && margins[g] < 0 {
			errors += w.groups[g].weight
		}
	}
	slices.Sort(w.order)
	chosen, least := -1, math.Inf(1)
	for _, key := range w.order {
		g := int(key & groupBits)
		if slopes[g] > 0 {
			errors -= w.groups[g].weight
		}
		if score := float64(errors) + float64(temperature*math.Log(w.random.ExpFloat64())); score < least {
			chosen, errorsThere, least = g, errors, score
		}
		if slopes[g] < 0 {
			errors += w.groups[g].weight
		}
	}
	return chosen, errorsThere
}

// reach returns how far a step need look. Past a few crossings for each error, it could only add to the errors.
func (w *walk) reach(slopes, margins []float64, errors int) float64 {
	const stride = 16
	w.order = w.order[:0]
	for g := w.random.IntN(stride); g < len(slopes); g += stride {
		w.order = append(w.order, math.Float64bits(math.Abs(margins[g]/slopes[g])))
	}
	slices.Sort(w.order)
	if last := 2 + (errors+len(w.vectors))/stride; last < len(w.order) {
		return math.Float64frombits(w.order[last])
	}
	return math.Inf(1)
}

// groupBits are the bits of a sort key that give way to the number of a group.
const groupBits = maxFewestCells/cellWidth - 1

// sortKey returns a whole number that sorts as v does.
func sortKey(v float64) uint64 {
	bits := math.Float64bits(v)
	return bits ^ (uint64(int64(bits)>>63) | 1<<63)
}
