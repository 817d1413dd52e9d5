package certificate

import (
	"math"
	"math/big"
	"slices"
)

// mostCellEntries is the longest a for which a tree's leaves are cells.
const mostCellEntries = 4

// rounded is the entries of a or of w, in floating point.
type rounded [mostCellEntries]float64

// A cone is the planes w that a way through the tree leaves: any sum of multiples of its lines, and of
// multiples above 0 of its rays (Motzkin's double description).
type cone struct{ lines, rays []direction }

type direction struct {
	w     []*big.Int
	rough rounded  // w over its largest entry
	on    []*point // the cuts so far with a·w = 0
}

func wholeSpace(width int) (c cone) {
	for j := range width {
		line := direction{w: slices.Repeat([]*big.Int{new(big.Int)}, width)}
		line.w[j], line.rough[j] = big.NewInt(1), 1
		c.lines = append(c.lines, line)
	}
	return c
}

// forkedLevels is how deep in a tree the two sides of a branch are checked side by side.
const forkedLevels = 6

// cellsHold checks the tree for a cone, which has those errors already, and can have more among those points.
// It moves those that cross the cone to the front.
func (t *tree) cellsHold(c cone, points []*point, errors, level int) bool {
	crossing := 0
	for k, p := range points {
		if canBeRight, canBeWrong := c.sides(p); !canBeRight {
			errors += p.weight
		} else if canBeWrong {
			points[k], points[crossing] = points[crossing], p
			crossing++
		}
	}
	points = points[:crossing]
	row := t.number()
	if row == 0 {
		return errors >= t.goal
	}
	cut := t.point(row)
	if !slices.Contains(points, cut) || t.ctx.Err() != nil {
		return false
	}
	below, above := c.split(cut)
	if level >= forkedLevels {
		return t.cellsHold(below, points, errors, level) && t.cellsHold(above, points, errors, level)
	}
	first, own, holds := *t, slices.Clone(points), make(chan bool, 1)
	first.rest = new(*t.rest)
	go func() { holds <- first.cellsHold(below, own, errors, level+1) }()
	t.skipCells()
	second := t.cellsHold(above, points, errors, level+1)
	return <-holds && second
}

// skipCells reads past a tree, which has one more leaf than it has branches.
func (t *tree) skipCells() {
	for leaves := 1; leaves > 0; leaves-- {
		for t.number() > 0 {
			leaves++
		}
	}
}

// sides reports whether a·w is above 0 for some w of the cone, and whether it is below 0 for some.
func (c *cone) sides(p *point) (above, below bool) {
	if len(c.lines) > 0 && c.lineAcross(p) >= 0 {
		return true, true
	}
	for k := 0; k < len(c.rays) && (!above || !below); k++ {
		sign := c.rays[k].sign(p)
		above, below = above || sign > 0, below || sign < 0
	}
	return above, below
}

// lineAcross returns a line with a·w ≠ 0, or -1.
func (c cone) lineAcross(p *point) int {
	return slices.IndexFunc(c.lines, func(line direction) bool { return line.sign(p) != 0 })
}

// split returns the parts of the cone with a·w ≤ 0 and with a·w ≥ 0.
func (c cone) split(p *point) (below, above cone) {
	var lines, on, negative, positive []direction
	if k := c.lineAcross(p); k >= 0 {
		// Each half of that line is a new ray. All else slides along it onto the cut.
		line := c.lines[k]
		for _, other := range slices.Concat(c.lines[:k], c.lines[k+1:]) {
			lines = append(lines, other.slide(line, p, other.on))
		}
		for _, ray := range c.rays {
			on = append(on, ray.slide(line, p, ray.on))
		}
		half := func(side int) []direction {
			return []direction{mix(big.NewInt(int64(side*line.sign(p))), line, new(big.Int), line, line.on)}
		}
		return cone{lines, append(half(-1), on...)}, cone{lines, append(half(1), on...)}
	}

	for _, line := range c.lines {
		lines = append(lines, line.touching(p))
	}
	for _, ray := range c.rays {
		switch ray.sign(p) {
		case -1:
			negative = append(negative, ray)
		case 1:
			positive = append(positive, ray)
		default:
			on = append(on, ray.touching(p))
		}
	}
	var shared []*point
	for _, ray := range negative {
		for _, other := range positive {
			// The ends of an edge share at least this many cuts, and only edges give rays that are needed.
			shared = append(shared[:0], ray.on...)
			shared = slices.DeleteFunc(shared, func(q *point) bool { return !slices.Contains(other.on, q) })
			if len(shared) >= len(p.a)-len(lines)-2 {
				on = append(on, ray.slide(other, p, shared))
			}
		}
	}
	return cone{lines, append(negative, on...)}, cone{lines, append(positive, on...)}
}

func (d direction) touching(p *point) direction {
	d.on = append(slices.Clip(d.on), p)
	return d
}

// slide adds to d the multiple of along that brings it onto a cut. The result lies on the given cuts as well.
func (d direction) slide(along direction, p *point, on []*point) direction {
	own, other := along.net(p), d.net(p)
	if own.Sign() > 0 {
		other.Neg(other)
	}
	return mix(own.Abs(own), d, other, along, append(slices.Clip(on), p))
}

// mix returns the direction of m·d + n·e, in lowest terms.
func mix(m *big.Int, d direction, n *big.Int, e direction, on []*point) direction {
	sum, w := direction{on: on, w: make([]*big.Int, len(d.w))}, make([]big.Int, len(d.w))
	var divisor, term big.Int
	for j := range w {
		sum.w[j] = w[j].Add(w[j].Mul(m, d.w[j]), term.Mul(n, e.w[j]))
		divisor.GCD(nil, nil, &divisor, sum.w[j])
	}
	largest := 0.0
	for j, v := range sum.w {
		v.QuoRem(v, &divisor, &term)
		sum.rough[j], _ = v.Float64()
		largest = max(largest, math.Abs(sum.rough[j]))
	}
	for j := range sum.rough {
		sum.rough[j] /= largest
	}
	return sum
}

func (d direction) net(p *point) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for j, w := range d.w {
		sum.Add(sum, term.Mul(w, p.a[j]))
	}
	return sum
}

// sign returns that of a·w. Floating point is off by far less than the slack, and an overflow fails the test.
func (d *direction) sign(p *point) int {
	var net, slack float64
	for j, w := range d.rough {
		net += w * p.rough[j]
		slack += 1e-14 * math.Abs(w*p.rough[j])
	}
	switch {
	case math.Abs(net) > slack && math.Abs(net) <= math.MaxFloat64:
		return int(math.Copysign(1, net))
	case slices.Contains(d.on, p):
		return 0
	}
	return d.net(p).Sign()
}
