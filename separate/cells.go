package separate

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/kernel"
)

// cellWidth is the most entries in a for which the search is by cells.
const cellWidth = 4

// A cellSearch cuts the space of all planes into cells, by one row at a time. A cell is a cone, kept as its
// extreme rays. A row that is wrong on every ray is wrong in all of the cell, and one that is right on every ray
// is forgotten. A cell needs no more cuts once its wrong rows reach the goal. Every sign is exact.
//
// Each of the first cells has a copy of the search, so that they can run side by side and always find the same.
type cellSearch struct {
	*fewestSearch
	rank  int
	rows  [][cellWidth]float64  // for each group, a in orthogonal columns and of length 1; then the unit vectors
	exact [][cellWidth]*big.Int // the same in the columns as given, but for those that depend on others
	start []int                 // independent groups, whose cuts make the first cells

	goal  int
	tree  []byte
	owed  int           // work that is not yet booked
	spent *atomic.Int64 // on this goal, by all copies

	best       []*ray // of the cell whose centre is the best plane
	bestErrors int
}

func (s *fewestSearch) byCells() (prover, error) {
	c := &cellSearch{fewestSearch: s}
	if err := c.orthogonalise(); err != nil {
		return nil, err
	}
	c.chooseStart()
	return c.prove, nil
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

// prove is a [prover]. It visits the first cells, the bits of whose numbers say which rows of the start are right.
func (c *cellSearch) prove(goal int, _ int64) (tree []byte, err error) {
	c.goal, c.bestErrors, c.spent = goal, c.AtMost, new(atomic.Int64)
	cells := make([]*cellSearch, 1<<c.rank)
	err = kernel.Parallel(c.opt.Threads, len(cells), func(k int) error {
		cell := new(*c)
		cells[k] = cell
		rays := make([]*ray, c.rank)
		for j, g := range c.start[:c.rank] {
			rays[j] = cell.turn(cell.opposite(j), g, k>>(c.rank-1-j)&1 == 1)
		}
		return cell.visit(rays, count(len(c.groups)), c.forced, -1)
	})
	if err := cmp.Or(c.spend(1, int(min(c.spent.Load(), math.MaxInt))), err); err != nil {
		return nil, err
	}
	best := c
	for k, cell := range cells {
		opened := min(bits.TrailingZeros(uint(k)), c.rank) // how many of the last cuts have this cell as their first
		for _, g := range c.start[c.rank-opened : c.rank] {
			tree = c.appendGroup(tree, g)
		}
		if tree = append(tree, cell.tree...); len(tree) > maxTree {
			return nil, errTooLarge
		}
		if cell.bestErrors < best.bestErrors {
			best = cell
		}
	}
	if best == c {
		return tree, nil
	}
	return tree, c.offer(best.wrongAtCentre(best.best))
}

// visit proves the goal for a cell, in which the errors so far are paid, and only the open groups can add to them.
// The group that cut it out is among those, but has been dealt with. Those that cross the cell are moved to the front.
func (c *cellSearch) visit(rays []*ray, open []int, paid, cut int) error {
	work := c.owed + 8*len(rays)*(len(open)+64)
	if c.owed = 0; c.spent.Add(int64(work)) > c.left || c.ctx.Err() != nil || len(c.tree) > maxTree {
		return errTooLarge // unless the work or the time has run out, which prove sees
	}
	directions, doubt := make([][cellWidth]float64, 0, 16), 0.0
	for _, r := range rays {
		directions, doubt = append(directions, r.v), max(doubt, r.doubt)
	}
	next, deepest, crossed := -1, -1.0, 0
	for k, g := range open {
		if g == cut {
			continue
		}
		low, high := reach(&c.rows[g], directions)
		if !(math.Abs(low) > doubt && math.Abs(high) > doubt) {
			low, high = c.exactReach(g, rays)
		}
		// Which of these hold cannot be foreseen, so they are written to compile to no branch.
		open[k], open[crossed] = open[crossed], g
		if weight := c.groups[g].weight; high <= 0 {
			paid += weight
		}
		depth := -low * high
		if depth > 0 {
			crossed++
		}
		if depth > deepest {
			next, deepest = g, depth
		}
	}
	open = open[:crossed]
	if paid < c.goal {
		c.tryCentre(rays, open, paid)
	}
	if paid >= c.goal {
		c.tree = append(c.tree, 0)
		return nil
	}

	c.tree = c.appendGroup(c.tree, next)
	negative, positive := c.split(rays, next)
	if err := c.visit(negative, open, paid+c.groups[next].weight, next); err != nil {
		return err
	}
	return c.visit(positive, open, paid, next)
}

// reach returns the least and the greatest product of a with some directions, each off by no more than its doubt.
func reach(a *[cellWidth]float64, directions [][cellWidth]float64) (low, high float64) {
	// The products plus 2 are above 0, so they sort as their bits do, and to compare those takes no branch.
	least, greatest := uint64(math.MaxUint64), uint64(0)
	for k := range directions {
		bits := math.Float64bits(times(a, &directions[k]) + 2)
		least, greatest = min(least, bits), max(greatest, bits)
	}
	return math.Float64frombits(least) - 2, math.Float64frombits(greatest) - 2
}

// exactReach is reach with the right signs.
func (c *cellSearch) exactReach(g int, rays []*ray) (low, high float64) {
	for _, r := range rays {
		v := c.net(g, r)
		low, high = min(low, v), max(high, v)
	}
	return low, high
}

// centreOf returns the sum of a cell's rays.
func centreOf(rays []*ray) (centre ray) {
	for _, r := range rays {
		for j, v := range r.v {
			centre.v[j] += v
		}
		centre.doubt += 2 * r.doubt
	}
	return centre
}

// tryCentre takes the centre of a cell as the best plane, if it is. A group that it may get wrong counts as wrong.
func (c *cellSearch) tryCentre(rays []*ray, open []int, errors int) {
	centre := centreOf(rays)
	for _, g := range open {
		if weight := c.groups[g].weight; !(times(&c.rows[g], &centre.v) > centre.doubt) {
			errors += weight
		}
	}
	if errors < c.bestErrors {
		c.best, c.bestErrors, c.goal = rays, errors, min(c.goal, errors)
	}
}

// wrongAtCentre returns the groups that tryCentre counted.
func (c *cellSearch) wrongAtCentre(rays []*ray) (wrong []int) {
	centre := centreOf(rays)
	for g := range c.groups {
		low, high := c.exactReach(g, rays)
		if high <= 0 || low < 0 && !(times(&c.rows[g], &centre.v) > centre.doubt) {
			wrong = append(wrong, g)
		}
	}
	return wrong
}
