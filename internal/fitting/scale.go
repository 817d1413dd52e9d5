package fitting

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
)

// A scaler is a [feature.Scaler] in the making.
type scaler feature.Scaler

// Scaler returns the scaler for e's inputs, whose moments are given. A plane with no bias must keep its origin,
// so without centre nothing is moved. The marks of gaps stay as they are, like the inputs of a category.
func Scaler(e *feature.Encoder, m *Moments, centre bool) *feature.Scaler {
	s, plain := plainScaler(e, m, e.Width(), centre), e.PlainWidth()
	firstRank := plain + len(e.Gaps)
	for k := range e.Ranks {
		s.standardise(firstRank+k, m, centre)
	}
	s.scaleProducts(e.Products, firstRank+len(e.Ranks), plain, m, centre)
	// Beside Fourier inputs, the plain ones together weigh as one. At full size many would drown them.
	// A column counts once, as a row has only one of its categories.
	if e.Fourier != nil && len(e.Fourier.Phases) > 0 {
		for j := range plain {
			s.Factor[j] /= math.Sqrt(float64(cmp.Or(len(e.Columns), plain)))
		}
	}
	s.damp(e)
	if e.Ferns.Width() > 0 { // The other inputs count through the tests alone.
		clear(s.Factor[:e.Width()-e.Ferns.Width()])
	}
	return (*feature.Scaler)(s)
}

// plainScaler returns a scaler of that many inputs. It standardises the columns of numbers, divides
// indexed inputs by their largest absolute value, which keeps their zeros, and leaves all others.
func plainScaler(e *feature.Encoder, m *Moments, inputs int, centre bool) *scaler {
	s := &scaler{Centre: memory.Floats(inputs), Factor: slices.Repeat([]float64{1}, inputs)}
	if e.Ferns.Width() > 0 {
		return s // No moments are needed.
	}
	if e.Indexed != nil {
		s.divideIndexed(m.Largest[:e.Indexed.Count])
	}
	for j, c := range Columns(e) {
		if c.Numeric() {
			s.standardise(j, m, centre)
		}
	}
	return s
}

// damp shrinks the inputs of the columns that seem mostly noise, and the gap and rank inputs that come of them.
func (s *scaler) damp(e *feature.Encoder) {
	if !slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Damping > 0 }) {
		return
	}
	var kept []float64
	for _, c := range e.Columns {
		kept = append(kept, slices.Repeat([]float64{1 - c.Damping}, c.Width())...)
	}
	for _, j := range e.Gaps {
		kept = append(kept, kept[j])
	}
	for _, r := range e.Ranks {
		kept = append(kept, kept[r.Input])
	}
	for j, share := range kept {
		s.Factor[j] *= share
	}
}

// divideIndexed divides each input by its largest absolute value. A thousand or more inputs are most often the counts
// or weights of words, whose sizes mean something. Those near the median share it as their divisor.
func (s *scaler) divideIndexed(largest []float64) {
	const many, near = 1000, 16
	var used []float64
	for _, size := range largest {
		if size > 0 {
			used = append(used, size)
		}
	}
	median := 0.0
	if len(used) >= many {
		median = middle(used)
	}
	for j, size := range largest {
		if median/near < size && size < median*near {
			size = median
		}
		s.divide(j, size)
	}
}

// middle returns what would stand at len/2 if some positive values were sorted, and uses them up.
// Their bits rise as they do, so it finds that one a byte at a time.
func middle(values []float64) float64 {
	rank := len(values) / 2
	for shift := 56; shift >= 0; shift -= 8 {
		var counts [256]int
		for _, v := range values {
			counts[byte(math.Float64bits(v)>>shift)]++
		}
		var digit byte
		for ; rank >= counts[digit]; digit++ {
			rank -= counts[digit]
		}
		values = slices.DeleteFunc(values, func(v float64) bool { return byte(math.Float64bits(v)>>shift) != digit })
	}
	return values[0]
}

// standardise brings input j to mean 0 and deviation 1 or, without centre, to a mean square of 1.
func (s *scaler) standardise(j int, m *Moments, centre bool) {
	if !centre {
		s.divide(j, norm(m.Mean[j], m.Deviation[j]))
		return
	}
	s.Centre[j] = m.Mean[j]
	s.divide(j, m.Deviation[j])
}

func (s *scaler) divide(j int, spread float64) {
	if spread > 0 {
		s.Factor[j] /= spread
	}
}
