package train

import (
	"math"
	"math/bits"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A lazy penalty costs a sparse row no more than its own inputs, and a row with no update only its scoring.
//
// Rows without an update do the same to every weight: one [leap] sums up all those since a base row. The group
// therefore holds each weight, with its sum and what it has paid, as it would have stood at the base row to be what
// it is now. An update brings its weights forward to the present, changes them, and takes them back.
type lazy struct {
	*penalised
	leaps [48]leap // over 2ⁿ rows
	since leap     // over the rows since the base row
	rows  int      // their number
}

// A leap is the effect of some rows on a weight w > 0 that stays above zero:
// it becomes keep·w - pull, and its values on the way sum to keepSum·w - pullSum.
type leap struct{ keep, pull, keepSum, pullSum float64 }

func (l leap) then(next leap) leap {
	return leap{
		next.keep * l.keep, float64(next.keep*l.pull) + next.pull,
		l.keepSum + float64(next.keepSum*l.keep), l.pullSum + next.pullSum + float64(next.keepSum*l.pull),
	}
}

func newLazy(d *penalised) *lazy {
	z := &lazy{penalised: d, since: leap{keep: 1}}
	l := leap{d.keep, d.pull, d.keep, d.pull}
	for n := range z.leaps {
		z.leaps[n], l = l, l.then(l)
	}
	return z
}

// The loops over a row have no branch on a weight's sign, which a CPU could not foresee.

// signed returns the size with the sign of w, or 0 if w is.
func signed(size, w float64) float64 {
	b := math.Float64bits(w)
	nonZero := uint64(int64(b<<1|-(b<<1)) >> 63)
	return math.Float64frombits((math.Float64bits(size) | b&(1<<63)) & nonZero)
}

// dots sets dst to each neuron's W·p, by its present weights.
func (z *lazy) dots(dst, p []float64, index []int32) {
	p = p[:len(index)]
	keep, pull, factors := z.since.keep, z.since.pull, z.group.Scaling.factors()
	for k := range dst {
		w, sum := z.Weights[k], 0.0
		for at, j := range index {
			size := kernel.Positive(float64(keep*math.Abs(w[j])) - float64(pull*factors.of(int(j))))
			sum += float64(math.Copysign(size, w[j]) * p[at])
		}
		dst[k] = sum
	}
}

// addRow does w += step·p for neuron k, between the L2 and the L1 of this row.
func (z *lazy) addRow(k int, step float64, p []float64, index []int32) {
	w, factors, keep := z.Weights[k], z.group.Scaling.factors(), z.keep
	var paids, sums []float64
	if z.paid != nil {
		paids = z.paid[k]
	}
	if z.sums != nil {
		sums = z.sums.Weights[k]
	}
	before, after := z.since, z.since.then(z.leaps[0])
	pulledBefore, pulledAfter := float64(z.rows)*z.pull, float64(z.rows+1)*z.pull
	owed, undo := float64(z.group.Shown+1)*z.pull, 1/after.keep
	for at, j := range index {
		// Forward to the present.
		base, factor := w[j], factors.of(int(j))
		toward := signed(factor, base)
		now := float64(before.keep*base) - float64(before.pull*toward)
		sum, paid := float64(before.keepSum*base)-float64(before.pullSum*toward), -float64(pulledBefore*toward)
		if now*toward < 0 { // It has reached zero on the way.
			now, sum, paid = z.present(base, factor)
		}

		now = float64(keep*now) + float64(step*p[at])
		if paids != nil {
			now, paid = kernel.Truncate(now, float64(owed*factor), paid+paids[j])
		}

		// And back.
		toward = signed(factor, now)
		base = (now + float64(after.pull*toward)) * undo
		w[j] = base
		if paids != nil {
			paids[j] = paid + float64(pulledAfter*toward)
		}
		if sums != nil {
			sums[j] += sum + now - (float64(after.keepSum*base) - float64(after.pullSum*toward))
		}
	}
}

// present returns what the rows since the base row make of a weight, the sum of its values on the way, and its
// change by L1. Any weight that is not zero has paid all it owed, so each row pulls it equally.
func (z *lazy) present(w, factor float64) (now, sum, paid float64) {
	size, sign, lived := math.Abs(w), math.Copysign(1, w), 0
	take := func(l *leap, rows int) {
		if next := float64(l.keep*size) - float64(l.pull*factor); next > 0 && lived+rows <= z.rows {
			sum += float64(l.keepSum*size) - float64(l.pullSum*factor)
			size, lived = next, lived+rows
		}
	}
	take(&z.since, z.rows)
	for n := bits.Len(uint(z.rows)) - 1; n >= 0 && lived < z.rows; n-- { // It reached zero: find the row.
		take(&z.leaps[n], 1<<n)
	}
	paid = float64(float64(lived) * z.pull * factor)
	if lived < z.rows {
		size, paid = 0, paid+float64(z.keep*size)
	}
	return float64(sign*size) + 0, sign * sum, -sign * paid
}

// advance ends a row. The biases have no penalty, and are always up to date.
func (z *lazy) advance() {
	for k, b := range z.centred.Bias {
		z.Bias[k] = b
		if z.sums != nil {
			z.sums.Bias[k] += b
		}
	}
	// Going back divides by the leap, and the sums lose as many digits as that gains.
	least := 1e-100
	if z.sums != nil {
		least = 1e-5
	}
	z.since, z.rows = z.since.then(z.leaps[0]), z.rows+1
	if z.since.keep < least {
		z.rebase()
	}
}

// rebase makes the present row the base row.
func (z *lazy) rebase() {
	factors := z.group.Scaling.factors()
	for k := range z.Weights {
		w := z.Weights[k]
		for j := range w {
			if w[j] == 0 {
				continue
			}
			var sum, paid float64
			w[j], sum, paid = z.present(w[j], factors.of(j))
			if z.sums != nil {
				z.sums.Weights[k][j] += sum
			}
			if z.paid != nil {
				z.paid[k][j] += paid
			}
		}
	}
	z.since, z.rows = leap{keep: 1}, 0
}

// preview returns the present weights of a neuron. Looking must not change the rounding of a run.
func (z *lazy) preview(neuron int) []float64 {
	w := z.Weights[neuron]
	if z.rows > 0 {
		w = slices.Clone(w)
		for j := range w {
			w[j], _, _ = z.present(w[j], z.group.Scaling.factors().of(j))
		}
	}
	return w
}
