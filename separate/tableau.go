package separate

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A tableau is a list of equations, with a column for each group.
type tableau [][]float64

// leastPivot is the size below which an entry of a tableau counts as 0.
const leastPivot = 1e-9

// pivot makes a column 1 in equation k, and 0 in the others.
func (t tableau) pivot(k, column int) {
	kernel.Scale(t[k], 1/t[k][column])
	t[k][column] = 1
	for other, equation := range t {
		if factor := equation[column]; other != k && factor != 0 {
			kernel.Axpy(equation, -factor, t[k])
		}
	}
}

// whiten returns the groups' vectors a, with one equation for each entry. The columns of the data are made
// orthogonal, those that depend on others are left out, and each a has length 1. It serves only to propose.
func (s *fewestSearch) whiten() (tableau, error) {
	rows, constraints := make([]int, len(s.groups)), make([]constraint, len(s.groups))
	for g, group := range s.groups {
		rows[g] = s.row(group.first)
		constraints[g].row = rows[g]
	}
	x, err := s.residuals(rows)
	if err != nil {
		return nil, err
	}
	f, err := s.frame(constraints, false)
	if err != nil {
		return nil, err
	}
	for g := 0; x != nil && g < x.Rows; g++ {
		x.DenseRow(f.rows[g], g)
	}
	var span basis
	column := make([]float64, len(rows))
	for j := -s.biases(); j < len(f.live); j++ {
		if err := s.spend(len(rows), 4*len(span.q)); err != nil {
			return nil, err
		}
		for g, group := range s.groups {
			if column[g] = s.sign(group.first); j >= 0 {
				column[g] *= f.rows[g][j]
			}
		}
		span.add(column, leastPivot)
	}
	for g := range rows {
		column = span.across(column[:0], g)
		length := norm(column) + tiny
		for _, q := range span.q {
			q[g] /= length
		}
	}
	return span.q, nil
}

// A simplex moves among the witnesses of a node. They are the vertices of Σλ·a = 0, Σλ = 1, λ ≥ 0.
//
// Its equations end in two right-hand sides: the true one, and one that is a little off, so that no pivot stalls.
// After them comes an equation of reduced costs.
type simplex struct {
	tableau
	basic  []int // the group of each equation
	groups int
	pivots int       // how many it has made or sought
	shares []float64 // scratch
}

// newSimplex starts at a witness.
func (n *node) newSimplex(start []int32) *simplex {
	groups := len(n.groups)
	s := &simplex{groups: groups}
	for _, equation := range n.vectors {
		equation = slices.Concat(equation, []float64{0, 0})
		for _, g := range n.flipped {
			equation[g] = -equation[g]
		}
		s.tableau = append(s.tableau, equation)
	}
	s.tableau = append(s.tableau, slices.Repeat([]float64{1}, groups+2))
	enter := func(k, g int) {
		if at := len(s.basic); math.Abs(s.tableau[k][g]) > leastPivot {
			s.tableau[at], s.tableau[k] = s.tableau[k], s.tableau[at]
			s.pivot(at, g)
			s.basic = append(s.basic, g)
		}
	}
	for _, g := range start {
		if at := len(s.basic); at < len(s.tableau) {
			enter(at+largest(len(s.tableau)-at, func(k int) float64 { return s.tableau[at+k][g] }), int(g))
		}
	}
	for k := len(s.basic); k < len(s.tableau); k++ {
		enter(k, largest(groups, func(g int) float64 { return s.tableau[k][g] }))
	}
	s.tableau = s.tableau[:len(s.basic)]
	for _, equation := range s.tableau {
		equation[groups+1] = max(equation[groups], 0) + float64(1e-8*(1+n.random.Float64()))
	}
	s.tableau = append(s.tableau, make([]float64, groups+2))
	s.pivots, s.shares = len(s.basic), make([]float64, len(s.basic))
	return s
}

// largest returns which of n values is the largest in size.
func largest(n int, value func(int) float64) (place int) {
	most := 0.0
	for k := range n {
		if size := math.Abs(value(k)); size > most {
			place, most = k, size
		}
	}
	return place
}

// cheapen moves to a witness whose groups cost little together. No linear program finds the cheapest, so it takes
// a few steepest-edge steps for Σλ·cost, and then any step that trades a group for a cheaper one.
func (s *simplex) cheapen(costs []float64) {
	equations, reduced := s.tableau[:len(s.basic)], s.tableau[len(s.basic)][:s.groups]
	copy(reduced, costs)
	for k, g := range s.basic {
		kernel.Axpy(reduced, -costs[g], equations[k])
	}
	for range len(equations)/2 + 1 {
		entering, steepest := -1, 0.0
		for g, cost := range reduced {
			if cost > -leastPivot || cost*cost <= steepest {
				continue
			}
			length := 1.0
			for _, equation := range equations {
				length += float64(equation[g] * equation[g])
			}
			if slope := cost * cost / length; slope > steepest {
				entering, steepest = g, slope
			}
		}
		if entering < 0 {
			break
		}
		s.invertShares()
		s.exchange(s.leaving(entering), entering)
	}
	s.invertShares()
	for g, tried := 0, 0; tried < len(costs); g, tried = g+1, tried+1 {
		if g == len(costs) {
			g, s.pivots = 0, s.pivots+1
		}
		if k := s.leaving(g); k >= 0 && costs[g] < costs[s.basic[k]] {
			s.exchange(k, g)
			s.invertShares()
			tried = 0
		}
	}
}

func (s *simplex) invertShares() {
	for k := range s.shares {
		s.shares[k] = 1 / max(s.tableau[k][s.groups+1], leastPivot/100)
	}
}

// leaving returns the equation whose share first falls to zero as that of a group grows, or -1.
func (s *simplex) leaving(g int) int {
	first, fastest := -1, 0.0
	for k, inverse := range s.shares {
		if rate := s.tableau[k][g] * inverse; rate > fastest {
			first, fastest = k, rate
		}
	}
	if first < 0 || s.tableau[first][g] <= leastPivot {
		return -1
	}
	return first
}

func (s *simplex) exchange(k, g int) {
	if s.pivots++; k >= 0 {
		s.pivot(k, g)
		s.basic[k] = g
	}
}

// witness returns the groups that have a share, or nil if rounding has led it astray.
func (s *simplex) witness() (groups []int32) {
	groups = make([]int32, 0, len(s.basic))
	for k, g := range s.basic {
		if share := s.tableau[k][s.groups]; share > leastPivot/100 {
			groups = append(groups, int32(g))
		} else if !(share > -leastPivot/100) {
			return nil
		}
	}
	slices.Sort(groups)
	return groups
}
