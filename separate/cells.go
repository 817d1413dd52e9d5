package separate

import (
	"math"
	"math/big"
	"slices"
)

// cellWidth is the most entries in a for which the search is by cells.
const cellWidth = 4

// A cellSearch cuts the space of all planes into cells, by one row at a time. A cell is a cone, kept as its
// extreme rays. A row that is wrong on every ray is wrong in all of the cell, and one that is right on every ray
// is forgotten. A cell needs no more cuts once its wrong rows reach the goal. Every sign is exact.
type cellSearch struct {
	*fewestSearch
	rank  int
	rows  [][cellWidth]float64  // for each group, a in orthogonal columns and of length 1; then the unit vectors
	exact [][cellWidth]*big.Int // the same in the columns as given, but for those that depend on others
	start []int                 // independent groups, whose cuts make the first cells

	goal  int
	tree  []byte
	wrong []int // the groups that are wrong in the present cell
	open  []int // for each cell on the way to the present one, the groups that cross it

	best       []int // the groups that the best plane gets wrong
	bestErrors int
}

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

func (s *fewestSearch) byCells() (prover, error) {
	c := &cellSearch{fewestSearch: s}
	if err := c.orthogonalise(); err != nil {
		return nil, err
	}
	c.chooseStart()
	return func(goal int, _ int64) ([]byte, error) {
		c.goal, c.tree, c.bestErrors = goal, nil, s.AtMost
		c.open = count(len(s.groups))
		if err := c.cutStart(nil); err != nil || c.bestErrors == s.AtMost {
			return c.tree, err
		}
		return c.tree, s.offer(c.best)
	}, nil
}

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

// chooseStart exchanges each unit vector for the row that is farthest from the span of the others.
func (c *cellSearch) chooseStart() {
	for j := range cellWidth {
		c.start = append(c.start, len(c.groups)+j)
	}
	for j := range c.rank {
		r, farthest := c.opposite(j), 0.0
		for g := range c.groups {
			if distance := math.Abs(c.net(g, r)); distance > farthest {
				c.start[j], farthest = g, distance
			}
		}
	}
}

// opposite returns a ray through all of the start but its j-th row.
func (c *cellSearch) opposite(j int) *ray {
	return c.rayThrough(slices.Concat(c.start[:j], c.start[j+1:]))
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
	if v := r.times(&c.rows[g]); math.Abs(v) > r.doubt {
		return v
	}
	return c.exactNet(g, r)
}

func (r *ray) times(a *[cellWidth]float64) float64 {
	return float64(a[0]*r.v[0]) + float64(a[1]*r.v[1]) + float64(a[2]*r.v[2]) + float64(a[3]*r.v[3])
}

// exactNet returns 0, or next to nothing with the sign of a·r.
func (c *cellSearch) exactNet(g int, r *ray) float64 {
	if r.exact == nil {
		c.left -= 36 * bigCost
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
	c.left -= cellWidth * bigCost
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

// cutStart makes the first cells. Each of the rays lies on the chosen side of one row of the start.
func (c *cellSearch) cutStart(rays []*ray) error {
	j := len(rays)
	if j == c.rank {
		return c.visit(rays, c.open, c.forced, -1)
	}
	c.tree = c.appendGroup(c.tree, c.start[j])
	for _, right := range []bool{false, true} {
		if err := c.cutStart(append(rays, c.turn(c.opposite(j), c.start[j], right))); err != nil {
			return err
		}
	}
	return nil
}

// visit proves the goal for a cell, in which the errors so far are paid, and only the open groups can add to them.
// The group that cut it out is among those, but has been dealt with.
func (c *cellSearch) visit(rays []*ray, open []int, paid, cut int) error {
	if len(c.tree) > maxTree {
		return errTooLarge
	}
	if err := c.spend(len(open)+64, 8*len(rays)); err != nil {
		return err
	}
	wrongBefore, openBefore := len(c.wrong), len(c.open)
	defer func() { c.wrong, c.open = c.wrong[:wrongBefore], c.open[:openBefore] }()

	next, deepest := -1, -1.0
	for _, g := range open {
		if paid >= c.goal {
			break
		}
		if g == cut {
			continue
		}
		var above, below int64 // Numbers above 0 sort as their bits do, and to compare those takes no branch.
		a := &c.rows[g]
		for _, r := range rays {
			v := r.times(a)
			if !(math.Abs(v) > r.doubt) {
				v = c.exactNet(g, r)
			}
			above, below = max(above, int64(math.Float64bits(v))), max(below, int64(math.Float64bits(-v)))
		}
		if above == 0 {
			c.wrong, paid = append(c.wrong, g), paid+c.groups[g].weight
		} else if below > 0 {
			c.open = append(c.open, g)
			if depth := math.Float64frombits(uint64(above)) * math.Float64frombits(uint64(below)); depth > deepest {
				next, deepest = g, depth
			}
		}
	}
	open = c.open[openBefore:]
	if paid < c.goal {
		c.tryCentre(rays, open, paid)
	}
	if paid >= c.goal {
		c.tree = append(c.tree, 0)
		return nil
	}

	c.tree = c.appendGroup(c.tree, next)
	negative, positive := c.split(rays, next)
	c.wrong = append(c.wrong, next)
	if err := c.visit(negative, open, paid+c.groups[next].weight, next); err != nil {
		return err
	}
	c.wrong = c.wrong[:len(c.wrong)-1]
	return c.visit(positive, open, paid, next)
}

// tryCentre takes the sum of a cell's rays as the best plane, if it is.
func (c *cellSearch) tryCentre(rays []*ray, open []int, errors int) {
	var centre ray
	for _, r := range rays {
		for j, v := range r.v {
			centre.v[j] += v
		}
		centre.doubt += 2 * r.doubt
	}
	wrong := c.wrong
	for _, g := range open {
		if !(centre.times(&c.rows[g]) > centre.doubt) {
			wrong, errors = append(wrong, g), errors+c.groups[g].weight
		}
	}
	if errors < c.bestErrors {
		c.best, c.bestErrors, c.goal = slices.Clone(wrong), errors, min(c.goal, errors)
	}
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
