package certificate

import (
	"math"
	"math/big"
	"slices"
)

// mostCellEntries is the longest a for which a tree's leaves are cells.
const mostCellEntries = 4

// A cone is the planes w that a way through the tree leaves: any sum of multiples of its lines, and of
// multiples above 0 of its rays (Motzkin's double description).
type cone struct{ lines, rays []direction }

type direction struct {
	w     []*big.Int
	rough []float64
	on    []*point // the cuts so far with a·w = 0
}

func wholeSpace(width int) (c cone) {
	for j := range width {
		line := direction{w: slices.Repeat([]*big.Int{new(big.Int)}, width), rough: make([]float64, width)}
		line.w[j], line.rough[j] = big.NewInt(1), 1
		c.lines = append(c.lines, line)
	}
	return c
}

// cellsHold checks the tree for a cone, which has those errors already, and can have more among those points.
func (t *tree) cellsHold(c cone, points []*point, errors int) bool {
	var crossing []*point
	for _, p := range points {
		if p.side != 0 || errors >= t.goal {
			continue
		}
		if canBeRight, canBeWrong := c.sides(p); !canBeRight {
			errors += p.weight
		} else if canBeWrong {
			crossing = append(crossing, p)
		}
	}
	row := t.number()
	if row == 0 {
		return errors >= t.goal
	}
	if p := t.point(row); p == nil || !c.crossedBy(p) {
		return false
	}
	return t.bothSides(row, func(p *point, more int) bool { return t.cellsHold(c.cut(p), crossing, errors+more) })
}

// sides reports whether a·w is above 0 for some w of the cone, and whether it is below 0 for some.
func (c cone) sides(p *point) (above, below bool) {
	if slices.ContainsFunc(c.lines, func(line direction) bool { return line.sign(p) != 0 }) {
		return true, true
	}
	for k := 0; k < len(c.rays) && (!above || !below); k++ {
		sign := c.rays[k].sign(p)
		above, below = above || sign > 0, below || sign < 0
	}
	return above, below
}

func (c cone) crossedBy(p *point) bool {
	above, below := c.sides(p)
	return above && below
}

// cut returns the part of the cone on the point's present side.
func (c cone) cut(p *point) (part cone) {
	if k := slices.IndexFunc(c.lines, func(line direction) bool { return line.sign(p) != 0 }); k >= 0 {
		// Half of that line is a new ray. All else slides along it onto the cut.
		line := c.lines[k]
		for _, other := range slices.Concat(c.lines[:k], c.lines[k+1:]) {
			part.lines = append(part.lines, other.slide(line, p, other.on))
		}
		for _, ray := range c.rays {
			part.rays = append(part.rays, ray.slide(line, p, ray.on))
		}
		half := big.NewInt(int64(line.sign(p) * p.side))
		part.rays = append(part.rays, mix(half, line, new(big.Int), line, line.on))
		return part
	}

	part.lines = slices.Clone(c.lines)
	for k, line := range part.lines {
		part.lines[k].on = append(slices.Clip(line.on), p)
	}
	for _, ray := range c.rays {
		sign := ray.sign(p) * p.side
		if sign == 0 {
			ray.on = append(slices.Clip(ray.on), p)
		}
		if sign >= 0 {
			part.rays = append(part.rays, ray)
			continue
		}
		for _, other := range c.rays {
			// The ends of an edge share at least this many cuts, and only edges give rays that are needed.
			shared := slices.DeleteFunc(slices.Clone(ray.on), func(q *point) bool { return !slices.Contains(other.on, q) })
			if len(shared) >= len(p.a)-len(c.lines)-2 && other.sign(p) == p.side {
				part.rays = append(part.rays, ray.slide(other, p, shared))
			}
		}
	}
	return part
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
	sum, divisor := direction{on: on}, new(big.Int)
	for j := range d.w {
		v := new(big.Int).Mul(m, d.w[j])
		sum.w = append(sum.w, v.Add(v, new(big.Int).Mul(n, e.w[j])))
		divisor.GCD(nil, nil, divisor, v)
	}
	for _, v := range sum.w {
		rough, _ := v.Quo(v, divisor).Float64()
		sum.rough = append(sum.rough, rough)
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
func (d direction) sign(p *point) int {
	var net, slack float64
	for j, w := range d.rough {
		net += w * p.rough[j]
		slack += 1e-14 * math.Abs(w*p.rough[j])
	}
	if math.Abs(net) > slack && math.Abs(net) <= math.MaxFloat64 {
		return int(math.Copysign(1, net))
	}
	return d.net(p).Sign()
}
