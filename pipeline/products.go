package pipeline

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/fitting"
)

// A term is a row's part in a witness. For each plane, Σ weight·input over its terms is 0 for every input.
type term struct {
	row    int
	plane  [2]int // the question, and the class in it
	weight float64
}

// A productPicker chooses the product to add: of those that break a witness, one of the lowest
// degree; and of those, the one that the latest few witnesses together are furthest from balancing.
type productPicker struct {
	data    *Data
	bias    bool
	moments *fitting.Moments
	next    []int // as [feature.Encoder.NextFactors]
	recent  [][]term

	// For one pick.
	terms   []term            // those of the witness, then those of earlier ones
	own     int               // how many are the witness's
	planes  []int             // each term's plane, numbered from 0
	sums    []float64         // one for each plane
	inputs  []int             // those that could be factors
	columns map[int][]float64 // each such input, standardised, for each term
	work    int
}

const (
	recentWitnesses = 8
	pickWork        = 1 << 26 // multiplications for one pick
)

func newProductPicker(d *Data, bias bool) *productPicker {
	return &productPicker{data: d, bias: bias, moments: fitting.Measure(d.Plain), next: fitting.NextFactors(d.Encoder)}
}

// pick returns the factors of a product that is not yet taken, or nil if it finds none that breaks the witness.
func (p *productPicker) pick(witness []term, taken [][]int) (best []int) {
	p.recent = append([][]term{witness}, p.recent[:min(len(p.recent), recentWitnesses-1)]...)
	p.tabulate()
	most := -1.0
	for degree := 2; best == nil && degree <= fitting.MaxDegree; degree++ {
		p.each(nil, slices.Repeat([]float64{1}, len(p.terms)), degree, func(factors []int, values []float64) {
			score := p.imbalance(values)
			if score > most*(1+1e-9) && p.imbalance(values[:p.own]) > 1e-16 && p.inRange(factors) &&
				!slices.ContainsFunc(taken, func(other []int) bool { return slices.Equal(other, factors) }) {
				best, most = slices.Clone(factors), score
			}
		})
	}
	return best
}

func (p *productPicker) tabulate() {
	p.terms, p.own, p.work = slices.Concat(p.recent...), len(p.recent[0]), pickWork
	p.planes, p.inputs, p.columns = nil, nil, map[int][]float64{}
	numbers := map[[2]int]int{}
	for k, t := range p.terms {
		if _, known := numbers[t.plane]; !known {
			numbers[t.plane] = len(numbers)
		}
		p.planes = append(p.planes, numbers[t.plane])
		values, index := p.data.Plain.Row(t.row)
		for j, v := range values {
			if index != nil {
				j = int(index[j])
			}
			if p.columns[j] == nil && k < p.own && v != 0 {
				p.columns[j], p.inputs = make([]float64, len(p.terms)), append(p.inputs, j)
			}
			if column := p.columns[j]; column != nil {
				column[k] = v
			}
		}
	}
	p.sums = make([]float64, len(numbers))
	slices.Sort(p.inputs)
	// Centring changes a product only by products of lower degree, and those balance.
	for j, column := range p.columns {
		centre, scale := p.moments.Mean[j], p.moments.Deviation[j]
		if !p.bias {
			centre, scale = 0, math.Hypot(centre, scale)
		}
		for k, v := range column {
			column[k] = (v - centre) / cmp.Or(scale, 1)
		}
	}
}

// each visits, while there is work left, the products that have that many more factors, with their values on the terms.
func (p *productPicker) each(factors []int, values []float64, more int, visit func([]int, []float64)) {
	if more == 0 {
		visit(factors, values)
		return
	}
	from := 0
	if len(factors) > 0 {
		from, _ = slices.BinarySearch(p.inputs, p.next[factors[len(factors)-1]])
	}
	product := make([]float64, len(values))
	for _, j := range p.inputs[from:] {
		if p.work -= len(values) + 64; p.work < 0 {
			return
		}
		for k, v := range p.columns[j] {
			product[k] = values[k] * v
		}
		p.each(append(factors, j), product, more-1, visit)
	}
}

// imbalance returns the squared weighted sums of the first terms' values, over the sum of their squares.
func (p *productPicker) imbalance(values []float64) float64 {
	clear(p.sums)
	var squares, total float64
	for k, v := range values {
		v = float64(v * p.terms[k].weight)
		p.sums[p.planes[k]] += v
		squares += float64(v * v)
	}
	for _, sum := range p.sums {
		total += float64(sum * sum)
	}
	return total / squares
}

// inRange reports whether the product can neither overflow nor vanish.
func (p *productPicker) inRange(factors []int) bool {
	size := 1.0
	for _, j := range factors {
		if size *= p.moments.Largest[j]; !(1e-300 < size && size < 1e300) {
			return false
		}
	}
	return true
}
