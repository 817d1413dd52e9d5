package separate

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// planes has a plane for each class. That of a neuron's class 0 has no weights.
type planes []Plane

func (p *problem) zeroPlanes() planes {
	m := make(planes, p.classes)
	for class := p.first; class < p.classes; class++ {
		m[class].Weights = make([]float64, p.x.Cols)
	}
	return m
}

func (m planes) finite() bool {
	return !slices.ContainsFunc(m, func(plane Plane) bool {
		return !kernel.Finite(plane.Bias) || !kernel.AllFinite(plane.Weights)
	})
}

// net returns weights·x for a row.
func (p *problem) net(weights []float64, row int) float64 {
	values, index := p.x.Row(row)
	switch {
	case weights == nil:
		return 0
	case p.x.Sparse():
		return kernel.SparseDot(weights, values, index)
	}
	return kernel.Dot(weights, values)
}

func (p *problem) lead(m planes, c constraint) float64 {
	own, rival := m[p.class(c.row)], m[c.rival]
	return p.net(own.Weights, c.row) + own.Bias - (p.net(rival.Weights, c.row) + rival.Bias)
}

// scan gives visit, until it returns false, every constraint with its lead, but for those that lead by more than
// the bar. The bar is set anew for each block of rows, whose stored values it is given.
func (p *problem) scan(m planes, bar func(values []float64) float64, visit func(constraint, float64) bool) error {
	p.scanned = true
	block := 1
	if p.subset == nil && !p.x.Sparse() {
		block = 64
	}
	nets, cost := make([]float64, p.classes*block), p.units()*p.rowCost()
	for i := 0; i < p.size(); i += block {
		if err := p.pace(i, cost); err != nil {
			return err
		}
		if p.subset != nil {
			p.prefetch(i)
		}
		first, rows := p.row(i), min(block, p.size()-i)
		values, _ := p.x.Row(first)
		values = values[:rows*len(values)]
		for class := p.first; class < p.classes; class++ {
			if rows == 1 || p.x.Cols == 0 {
				for r := range rows {
					nets[class*block+r] = p.net(m[class].Weights, first+r)
				}
			} else {
				kernel.Dots(nets[class*block:][:rows], values, m[class].Weights, &values[0])
			}
		}
		limit := bar(values)
		for r := range rows {
			class := p.class(first + r)
			own := nets[class*block+r] + m[class].Bias
			for k := range p.classes - 1 {
				rival := p.rival(class, k)
				lead := own - (nets[rival*block+r] + m[rival].Bias)
				if !(lead > limit && lead <= math.MaxFloat64) && !visit(constraint{first + r, rival}, lead) {
					return nil
				}
			}
		}
	}
	return nil
}

// prefetch starts to fetch the rows that come soon after the i-th. To fetch a sparse row, one must know where it starts.
func (p *problem) prefetch(i int) {
	const ahead = 4
	if p.x.Sparse() {
		kernel.Prefetch(p.x.Start[p.row(min(i+3*ahead, p.size()-1)):][:2])
	}
	values, index := p.x.Row(p.row(min(i+ahead, p.size()-1)))
	kernel.Prefetch(values[:min(len(values), 128)])
	kernel.Prefetch(index[:min(len(index), 128)])
}

// roundingError bounds the error of a score of n terms whose sizes sum to size. It covers the
// rounding of the sum, and the distance of each weight and value from the number it stands for.
func roundingError(n int, size float64) float64 { return float64(float64(n+8) * 0x1p-52 * size) }

// tiny, added to the size of each factor, covers underflow: its square is still a normal number.
const tiny = 0x1p-500

// magnitude returns Σ|w·x| + |b| for the constraint's two planes, or a little more.
func (p *problem) magnitude(m planes, c constraint) float64 {
	values, index := p.x.Row(c.row)
	sum := 0.0
	for _, plane := range []*Plane{&m[p.class(c.row)], &m[c.rival]} {
		if plane.Weights == nil {
			continue
		}
		sum += math.Abs(plane.Bias) + 0x1p-1020
		for k, v := range values {
			sum += float64((math.Abs(plane.Weights[column(index, k)])+0x1p-1020)*(math.Abs(v)+0x1p-1020)) + 0x1p-1020
		}
	}
	return sum
}

// eachUncertain gives visit, until it returns false, every constraint whose true lead floating point
// cannot show to exceed level. All comparisons are such that a NaN or an overflow leaves doubt.
func (p *problem) eachUncertain(m planes, level float64, visit func(constraint) (bool, error)) error {
	var weights, bias float64
	for _, plane := range m {
		weights, bias = max(weights, norm(plane.Weights)+tiny), max(bias, math.Abs(plane.Bias))
	}
	// A block's norm bounds that of each row, and so the sizes in its scores.
	bar := func(values []float64) float64 {
		return level + roundingError(p.x.Cols, 2*(float64(weights*(norm(values)+tiny))+bias))
	}
	var failure error
	err := p.scan(m, bar, func(c constraint, lead float64) (more bool) {
		if values, _ := p.x.Row(c.row); lead > level+roundingError(len(values), p.magnitude(m, c)) {
			return true
		}
		more, failure = visit(c)
		return more && failure == nil
	})
	if failure != nil {
		return failure
	}
	return err
}

func (m planes) nonZeros() (n int) {
	for _, plane := range m {
		for _, w := range plane.Weights {
			if w != 0 {
				n++
			}
		}
	}
	return n
}

// prove returns a yes if the planes give every constraint a positive lead, and otherwise nil.
func (p *problem) prove(m planes) (*Result, error) {
	if !m.finite() {
		return nil, nil
	}
	var exact *exactPlanes
	proved := true
	err := p.eachUncertain(m, 0, func(c constraint) (bool, error) {
		v, err := p.exactVector(c)
		if err != nil {
			return false, err
		}
		if exact == nil {
			const exactWeight = 20 // in numbers of 8 bytes
			if err := p.reserve(exactWeight * m.nonZeros()); err != nil {
				return false, err
			}
			exact = p.exactPlanes(m)
		}
		proved = exact.lead(v).Sign() > 0
		return proved, nil
	})
	if err != nil || !proved {
		return nil, err
	}
	return &Result{Separable: true, Planes: m[p.first:]}, nil
}

// shorten proves the planes, which give leads near 1 or more, with their numbers rounded to as few
// digits as will do. The working constraints are the ones most likely to object.
func (f *frame) shorten(m planes, working []constraint) (*Result, error) {
	for digits := 0; digits <= 6; digits++ {
		if err := f.spend(len(working), 2*f.rowCost()); err != nil {
			return nil, err
		}
		short := f.round(m, digits)
		if slices.ContainsFunc(working, func(c constraint) bool { return !(f.lead(short, c) > 0.01) }) {
			continue
		}
		if result, err := f.prove(short); result != nil || err != nil {
			return result, err
		}
	}
	return f.prove(m)
}

// round rounds each number of the planes so that it moves a score in the frame by about 10^-digits.
func (f *frame) round(m planes, digits int) planes {
	short := f.zeroPlanes()
	for class := f.first; class < f.classes; class++ {
		from, to := m[class], &short[class]
		bias := from.Bias
		for at, j := range f.live {
			_, exponent := math.Frexp(f.scale[at])
			to.Weights[j] = roundTo(from.Weights[j], int(math.Round(float64(exponent)*math.Ln2/math.Ln10))-digits)
			bias += float64((from.Weights[j] - to.Weights[j]) * f.centre[at])
		}
		to.Bias = roundTo(bias, -digits)
	}
	return short
}

// roundTo rounds v to a multiple of 10^exponent, and never to minus zero.
func roundTo(v float64, exponent int) float64 {
	if exponent < 0 {
		unit := math.Pow10(-exponent)
		return math.Round(v*unit)/unit + 0
	}
	unit := math.Pow10(exponent)
	return float64(math.Round(v/unit)*unit) + 0
}
