package train

import (
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// show takes the step on the rows of b in the given order. It is the one loop over rows. A kernel may skip those
// that would move nothing, which changes no bit.
func (g *Group) show(b *Block, order []int32) error {
	if g.scanners > 1 {
		all := len(order)
		order = g.dueRows(b, order)
		g.Shown += all - len(order)
	}
	skips := g.scanners == 1
	if skips {
		g.scan = g.newScan(b, order)
	}
	ahead := g.lookAhead(b)
	for at := 0; at < len(order); at++ {
		if !skips {
			prefetchPlace(b, order[min(at+2*ahead+4, len(order)-1)])
		} else if at = g.skip(order, at); at == len(order) {
			break
		}
		later := min(at+ahead, len(order)-1)
		if err := g.step(row{b, int(order[at]), int(order[later])}); err != nil {
			return err
		}
	}
	return nil
}

// newScan returns the kernel that finds the rows on which a lone neuron has y·n ≤ margin.
func (g *Group) newScan(b *Block, order []int32) kernel.Scan {
	target := g.truth.targets[0]
	return kernel.Scan{
		W: g.plain.Weights[0], Bias: g.plain.Bias[0], Margin: g.Margin,
		X: b.X.Values, Index: b.X.Index, Start: b.X.Start,
		Y: b.Y[target.Label], Positive: target.Class, Order: order, Ahead: rowsAhead(b, 1),
	}
}

// skip returns the first place, from the given one on, whose row may need a step. Those before it count as shown.
func (g *Group) skip(order []int32, from int) int {
	for {
		end := from + g.sameMargin(len(order)-from)
		g.scan.Bias, g.scan.Margin = g.plain.Bias[0], g.margin()
		next := g.scan.Next(from, end)
		g.Shown += next - from
		if next < end || end == len(order) {
			return next
		}
		from = end
	}
}

// dueRows returns, in order, the rows that may need a step. The weights must stand still, so that threads can share
// out the search.
func (g *Group) dueRows(b *Block, order []int32) []int32 {
	found := make([][]int32, g.scanners)
	_ = kernel.Parallel(g.scanners, g.scanners, func(k int) error {
		scan := g.newScan(b, order[k*len(order)/g.scanners:(k+1)*len(order)/g.scanners])
		var own []int32
		end := len(scan.Order)
		for at := scan.Next(0, end); at < end; at = scan.Next(at+1, end) {
			own = append(own, scan.Order[at])
		}
		found[k] = own
		return nil
	})
	return slices.Concat(found...)
}

// lookAhead returns how many rows before its step a row is fetched into the cache.
func (g *Group) lookAhead(b *Block) int {
	switch {
	case g.scanners == 1:
		return 0 // The kernel fetches its own.
	case g.plain == nil:
		return 1 // The codes of ferns are long.
	}
	return rowsAhead(b, len(g.n))
}

// rowsAhead returns how many rows take as long to score, by that many neurons, as one takes to come from memory.
func rowsAhead(b *Block, neurons int) int {
	const latency, perRow = 2048, 48 // in the time of one product
	values := len(b.X.Values) / max(1, b.X.Rows)
	return 2 + latency/(neurons*values+perRow)
}

// prefetchPlace fetches the class of a coming row, and where it starts if it is sparse, which must be known
// to fetch the row itself.
func prefetchPlace(b *Block, far int32) {
	kernel.Prefetch(b.Y[0][far:][:1])
	if b.X.Sparse() {
		kernel.Prefetch(b.X.Start[far:][:2])
	}
}
