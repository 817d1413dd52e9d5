package separate

import (
	"math"
	"math/big"
	"slices"
)

// A ray is a plane through cellWidth - 1 independent rows.
type ray struct {
	through []int // those rows first, with unit vectors to make up for a low rank; then other cuts that it lies on
	v       [cellWidth]float64
	doubt   float64 // a product with v that is no larger may have the wrong sign
	turned  bool    // whether v is minus the cross product
	exact   []*big.Int
}

// determinantError bounds the error of a determinant of rows of length 1, whose entries are off by a few roundings.
const determinantError = 1e-13

// orthogonalise sets the rows. It works in whole numbers, so that no determinant changes its sign.
func (c *cellSearch) orthogonalise() error {
	n := len(c.groups)
	c.rows, c.exact = make([][cellWidth]float64, n+cellWidth), make([][cellWidth]*big.Int, n+cellWidth)
	for i := range c.exact {
		c.exact[i] = [cellWidth]*big.Int(slices.Repeat([]*big.Int{new(big.Int)}, cellWidth))
	}
	var done [][]*big.Int
	var squares []*big.Int
	term := new(big.Int)
	for j := range c.width() {
		if err := c.spend(n*(j+1), 4*bigCost); err != nil {
			return err
		}
		column := make([]*big.Int, n)
		for g := range column {
			column[g] = new(big.Int).Set(c.whole[g][j])
		}
		for k, q := range done {
			along := dot(column, q)
			for g, v := range column {
				v.Sub(term.Mul(v, squares[k]), v.Mul(along, q[g]))
			}
		}
		square := dot(column, column)
		if square.Sign() == 0 {
			continue
		}
		for g, v := range column {
			shift := max(0, v.BitLen()-62)
			c.rows[g][c.rank] = math.Ldexp(float64(term.Rsh(v, uint(shift)).Int64()), shift-square.BitLen()/2)
			c.exact[g][c.rank] = c.whole[g][j]
		}
		done, squares, c.rank = append(done, column), append(squares, square), c.rank+1
	}
	for g := range n {
		normalise(&c.rows[g])
	}
	for j := range cellWidth {
		c.rows[n+j][j], c.exact[n+j][j] = 1, big.NewInt(1)
	}
	return nil
}

func dot(a, b []*big.Int) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for j := range a {
		sum.Add(sum, term.Mul(a[j], b[j]))
	}
	return sum
}

// normalise scales v to a length of 1, or less if it is next to nothing, and returns the divisor.
func normalise(v *[cellWidth]float64) float64 {
	length := norm(v[:]) + tiny
	for j := range v {
		v[j] /= length
	}
	return length
}

// rayThrough returns the cross product of three rows.
func (c *cellSearch) rayThrough(rows []int) *ray {
	r := &ray{through: rows}
	a, b, d := &c.rows[rows[0]], &c.rows[rows[1]], &c.rows[rows[2]]
	minor := func(i, j int) float64 { return float64(b[i]*d[j]) - float64(b[j]*d[i]) }
	for place, o := range cofactors {
		i, j, k := o[0], o[1], o[2]
		r.v[place] = float64(a[i]*minor(j, k)) + float64(a[j]*minor(k, i)) + float64(a[k]*minor(i, j))
	}
	r.doubt = determinantError / normalise(&r.v)
	return r
}

// cofactors lists, for each entry of a cross product, the columns whose determinant it is.
var cofactors = [cellWidth][3]int{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}

// net returns a·r for a group, with the right sign.
func (c *cellSearch) net(g int, r *ray) float64 {
	if v := times(&c.rows[g], &r.v); math.Abs(v) > r.doubt {
		return v
	}
	return c.exactNet(g, r)
}

func times(a, v *[cellWidth]float64) float64 {
	return float64(a[0]*v[0]) + float64(a[1]*v[1]) + (float64(a[2]*v[2]) + float64(a[3]*v[3]))
}

// exactNet returns 0, or next to nothing with the sign of a·r.
func (c *cellSearch) exactNet(g int, r *ray) float64 {
	if r.exact == nil {
		c.owed += 36 * bigCost
		a, b, d := &c.exact[r.through[0]], &c.exact[r.through[1]], &c.exact[r.through[2]]
		minor := func(i, j int) *big.Int {
			n := new(big.Int).Mul(b[i], d[j])
			return n.Sub(n, new(big.Int).Mul(b[j], d[i]))
		}
		for _, o := range cofactors {
			i, j, k := o[0], o[1], o[2]
			r.exact = append(r.exact, dot([]*big.Int{a[i], a[j], a[k]}, []*big.Int{minor(j, k), minor(k, i), minor(i, j)}))
		}
	}
	c.owed += cellWidth * bigCost
	sign := dot(c.exact[g][:], r.exact).Sign()
	if r.turned {
		sign = -sign
	}
	return float64(sign) * tiny
}

// turn makes r point to the positive side of a group, or else to the negative.
func (c *cellSearch) turn(r *ray, g int, positive bool) *ray {
	if c.net(g, r) > 0 != positive {
		r.turned = true
		for j := range r.v {
			r.v[j] = -r.v[j]
		}
	}
	return r
}

// split returns the rays of the two parts of a cell, on either side of a group.
func (c *cellSearch) split(rays []*ray, g int) (negative, positive []*ray) {
	var on []*ray
	for _, r := range rays {
		switch v := c.net(g, r); {
		case v < 0:
			negative = append(negative, r)
		case v > 0:
			positive = append(positive, r)
		default:
			touching := *r
			touching.through = append(slices.Clip(r.through), g)
			on = append(on, &touching)
		}
	}
	// Two rays that share all but one of the rows that fix a ray are the ends of an edge, which the cut crosses.
	for _, p := range positive {
		for _, q := range negative {
			shared, other := make([]int, 0, cellWidth), 0
			for _, row := range p.through {
				if slices.Contains(q.through, row) {
					shared = append(shared, row)
				} else {
					other = row
				}
			}
			if len(shared) >= cellWidth-2 {
				r := c.rayThrough(slices.Concat([]int{g}, shared))
				on = append(on, c.turn(r, other, c.net(other, q) > 0))
			}
		}
	}
	return append(negative, on...), append(positive, on...)
}
