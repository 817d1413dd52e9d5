package separate

import (
	"cmp"
	"math"
	"slices"
)

// A guess is what floating point makes of a problem. None of it is proved.
type guess struct {
	frame       *frame       // of the working constraints
	planes      planes       // nil if the classes seem to overlap
	support     []constraint // the active constraints: a witness, or those nearest the planes
	working     []constraint // the constraints last solved
	marginBound float64      // an upper bound on the margin, if the widest was sought
}

// smallTable is how many numbers cost little to price at every few steps.
const smallTable = 1 << 15

// batches returns how many constraints to solve first, and how many to add in each round, if a vector has that length.
func (p *problem) batches(length int) (first, batch int) {
	forTallData := min(p.size()/length/8, 512) // Where a scan costs far more than a solve, larger batches save scans.
	fitting, cheap := maxCells/length/2, smallTable/length
	batch = min(max(2*length, 16, forTallData), fitting)
	if all := p.size() * (p.classes - 1); all <= max(2*batch, cheap) {
		return all, batch // which spares a second round
	}
	smallSample := min(p.size()/16, 8*length, cheap) // Noisy rows most often overlap in it already.
	return max(batch*3/2, smallSample), batch
}

// search solves a few constraints, scans all rows for those that the planes do worst on, and repeats with them.
func (p *problem) search(widest bool) (*guess, error) {
	length := p.unknowns() + 1
	if p.units()*p.x.Cols > maxCells || min(p.size()*(p.classes-1), length) > maxCells/length {
		return nil, errTooLarge
	}
	first, batch := p.batches(length)
	working, warm := p.sample(first), p.classes-1
	for round := 0; ; round++ {
		c, err := p.nearest(working, warm, widest)
		if err != nil {
			return nil, err
		}
		g := &guess{frame: c.frame, support: c.active, working: working}
		if c.collapsed() {
			return g, nil
		}
		g.planes = c.planes(c.residual)
		enough := enoughLead
		if widest {
			g.marginBound = c.marginBound()
			enough = 1 - 1e-12 - 4*p.unevenness(g.planes, g.support)
		}
		if len(working) == p.size()*(p.classes-1) {
			return g, nil
		}
		worst, err := p.worst(g.planes, batch, 2, setOf(working))
		if err != nil {
			return nil, err
		}
		// Rounding can send the search in circles. The exact stage then takes over.
		if len(worst) == 0 || !(worst[0].lead < enough) || round == 100 {
			g.working = append(g.working, constraintsOf(worst)...)
			return g, nil
		}
		tight := make([]constraintLead, len(working))
		for i, constraint := range working {
			tight[i] = constraintLead{constraint, p.lead(g.planes, constraint)}
		}
		working, warm = union(g.support, constraintsOf(append(lowest(tight, batch), worst...))), len(g.support)
	}
}

// unevenness returns how far from 1 the leads of the support are.
func (p *problem) unevenness(m planes, support []constraint) float64 {
	most := 0.0
	for _, c := range support {
		most = max(most, math.Abs(p.lead(m, c)-1))
	}
	return most
}

// A constraintLead is a constraint and the lead that some planes give it.
type constraintLead struct {
	constraint
	lead float64
}

// lowest sorts the leads and returns the first n.
func lowest(leads []constraintLead, n int) []constraintLead {
	slices.SortFunc(leads, func(a, b constraintLead) int {
		if a.lead != b.lead {
			return cmp.Compare(a.lead, b.lead)
		}
		return compareConstraints(a.constraint, b.constraint)
	})
	return leads[:min(n, len(leads))]
}

func constraintsOf(leads []constraintLead) []constraint {
	constraints := make([]constraint, len(leads))
	for i, s := range leads {
		constraints[i] = s.constraint
	}
	return constraints
}

// worst returns the n constraints with the least leads below limit, apart from the known ones.
func (p *problem) worst(m planes, n int, limit float64, known map[constraint]bool) ([]constraintLead, error) {
	var found []constraintLead
	err := p.scan(m, func([]float64) float64 { return limit }, func(c constraint, lead float64) bool {
		if lead < limit && !known[c] {
			found = append(found, constraintLead{c, lead})
		}
		if len(found) == 2*n {
			found = lowest(found, n)
			limit = found[n-1].lead
		}
		return true
	})
	return lowest(found, n), err
}
