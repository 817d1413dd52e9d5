package separate

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/matrix"
)

// A descent minimises Σ max(0, 1 - lead)² over sparse constraints by conjugate gradients (Han 1980).
// If the least is 0, it finds planes. Otherwise the gradient vanishes there, and that says that the
// shortfalls max(0, 1 - lead) are the shares of a witness. A step costs two passes over the stored values.
type descent struct {
	*frame
	constraints []constraint
	a           matrix.Matrix // a row for each constraint: its vector, but for the last entry
	w           []float64     // the planes, in the frame
	leads       []float64
}

// An outcome is how a descent ended.
type outcome int

const (
	unsettled outcome = iota
	separated
	overlapping
)

// enoughLead is what every lead must reach, on its way to 1, for planes to be worth a proof.
const enoughLead = 0.1

// descent prepares to solve the constraints, from the planes m.
func (p *problem) descent(constraints []constraint, m planes) (*descent, error) {
	f := &frame{problem: p}
	if err := f.chooseColumns(constraints); err != nil {
		return nil, err
	}
	place, entries := make([]int32, p.x.Cols), 0
	for at, j := range f.live {
		place[j] = int32(at)
	}
	f.centre, f.scale = make([]float64, len(f.live)), make([]float64, len(f.live))
	for _, c := range constraints {
		values, index := p.x.Row(c.row)
		entries += min(p.units(), 2) * (len(values) + 1)
		for k, v := range values {
			if v != 0 {
				f.scale[place[index[k]]] += float64(v * v)
			}
		}
	}
	for at, squares := range f.scale {
		f.scale[at] = math.Sqrt(float64(len(constraints)) / squares)
	}
	if err := p.reserve(entries*3/2 + 6*f.length() + 4*len(constraints)); err != nil {
		return nil, err
	}

	d := &descent{frame: f, constraints: constraints, w: make([]float64, f.length())}
	d.a = matrix.Matrix{Values: make([]float64, 0, entries), Index: make([]int32, 0, entries), Start: []int{0}}
	for class := p.first; class < p.classes; class++ {
		for at, j := range f.live {
			f.weights(d.w, class)[at] = m[class].Weights[j] / f.scale[at]
		}
		if p.bias && class > 0 {
			d.w[f.biasAt(class)] = m[class].Bias - m[0].Bias
		}
	}
	for _, c := range constraints {
		if err := p.spend(8, p.rowCost()); err != nil {
			return nil, err
		}
		d.addTerms(c.row, p.class(c.row), 1, place)
		d.addTerms(c.row, c.rival, -1, place)
		d.a.Start = append(d.a.Start, len(d.a.Values))
	}
	d.leads = d.times(d.w, make([]float64, len(constraints)))
	return d, nil
}

// addTerms adds a class's score of a row, with that sign, to the last row of d.a.
func (d *descent) addTerms(row, class int, sign float64, place []int32) {
	add := func(at int, v float64) { d.a.Index, d.a.Values = append(d.a.Index, int32(at)), append(d.a.Values, v) }
	values, index := d.x.Row(row)
	for k, v := range values {
		if at := int(place[index[k]]); v != 0 && class >= d.first {
			add((class-d.first)*len(d.live)+at, sign*v*d.scale[at])
		}
	}
	if d.bias && class > 0 {
		add(d.biasAt(class), sign)
	}
}

// times sets dst to the lead of each constraint under v, and returns it.
func (d *descent) times(v, dst []float64) []float64 {
	for i := range dst {
		values, index := d.a.Row(i)
		sum := 0.0
		for k, j := range index {
			sum += float64(v[j] * values[k])
		}
		dst[i] = sum
	}
	return dst
}

// run descends for at most that many steps, until the planes will do or the witness balances to within the tolerance.
func (d *descent) run(steps int, tolerance float64) (outcome, error) {
	downhill, last, direction := make([]float64, len(d.w)), make([]float64, len(d.w)), make([]float64, len(d.w))
	rates := make([]float64, len(d.leads))
	for step := range steps {
		if err := d.spend(4, len(d.a.Values)+2*len(d.leads)+len(d.w)); err != nil {
			return unsettled, err
		}
		downhill, last = last, downhill
		loss := d.gradient(downhill)
		steepness := kernel.Dot(downhill, downhill)
		switch {
		case !kernel.Finite(loss + steepness):
			return unsettled, nil
		case slices.Min(d.leads) > enoughLead:
			return separated, nil
		case steepness < tolerance*tolerance*float64(len(d.leads))*loss:
			return overlapping, nil
		case step > 0:
			kept := (steepness - kernel.Dot(downhill, last)) / kernel.Dot(last, last) // Polak and Ribière
			kernel.Scale(direction, max(0, kept))
		}
		kernel.Axpy(direction, 1, downhill)
		length := stepLength(d.leads, d.times(direction, rates))
		kernel.Axpy(d.w, length, direction)
		kernel.Axpy(d.leads, length, rates)
	}
	return unsettled, nil
}

// gradient sets downhill to Σ shortfall·vector, and returns Σ shortfall².
func (d *descent) gradient(downhill []float64) (loss float64) {
	clear(downhill)
	for i, lead := range d.leads {
		if shortfall := 1 - lead; !(shortfall <= 0) {
			values, index := d.a.Row(i)
			kernel.SparseAxpy(downhill, shortfall, values, index)
			loss += float64(shortfall * shortfall)
		}
	}
	return loss
}

// stepLength returns the t that minimises Σ max(0, 1 - lead - t·rate)², by Newton's method.
func stepLength(leads, rates []float64) (t float64) {
	for range 8 {
		var slope, curvature float64
		for i, rate := range rates {
			if shortfall := 1 - leads[i] - float64(t*rate); shortfall > 0 {
				slope += float64(shortfall * rate)
				curvature += float64(rate * rate)
			}
		}
		if curvature == 0 {
			break
		}
		change := slope / curvature
		t += change
		if math.Abs(change) <= 1e-3*t {
			break
		}
	}
	return t
}

// planes returns the planes in the data's own units.
func (d *descent) planes() planes {
	residual := slices.Clone(d.w)
	kernel.Scale(residual, -1)
	residual[len(residual)-1] = 1
	return d.frame.planes(residual)
}

// support returns the constraints whose shares are more than rounding, with the largest shares first.
func (d *descent) support() []constraintLead {
	var support []constraintLead
	for i, lead := range d.leads {
		if 1-lead > 1e-8 {
			support = append(support, constraintLead{d.constraints[i], lead})
		}
	}
	return lowest(support, len(support))
}
