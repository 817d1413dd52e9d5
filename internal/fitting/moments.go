package fitting

import (
	"math"
	"slices"
	"unsafe"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// Moments sum up each column of a matrix. The zero value sums up no rows.
type Moments struct {
	Rows      int
	Mean      []float64
	Deviation []float64
	Largest   []float64 // in absolute value
}

// Measure returns the moments of x, which must have a row.
func Measure(x *matrix.Matrix) *Moments {
	var sums []columnSums
	memory.Claim(int64(x.Cols)*int64(unsafe.Sizeof(sums[0])), func() { sums = slices.Repeat([]columnSums{{unit: 1}}, x.Cols) })
	sumColumns(sums, x)
	m := &Moments{Rows: x.Rows, Mean: memory.Floats(x.Cols), Deviation: memory.Floats(x.Cols), Largest: memory.Floats(x.Cols)}
	for j := range sums {
		m.Largest[j] = sums[j].largest
	}

	// Squares may have overflowed or vanished: sum again, in units near each column's largest value.
	if slices.ContainsFunc(m.Largest, func(v float64) bool { return v > 1e100 || 0 < v && v < 1e-100 }) {
		for j, largest := range m.Largest {
			_, exponent := math.Frexp(largest)
			sums[j] = columnSums{unit: math.Ldexp(1, min(-exponent, 1000))}
		}
		sumColumns(sums, x)
	}

	n := float64(x.Rows)
	for j, s := range sums {
		mean := s.sum / n
		m.Mean[j] = (s.origin + mean) / s.unit
		m.Deviation[j] = math.Sqrt(max(0, s.squares/n-float64(mean*mean))) / s.unit
	}
	return m
}

// columnSums are of a column's values, in some unit. They count from its first row, which keeps a constant one exact.
type columnSums struct {
	unit, origin float64
	sum, squares float64 // of value - origin
	largest      float64
	stored       int // the values that sparse rows have had
}

func (s *columnSums) add(v float64) {
	v = float64(v * s.unit)
	d := v - s.origin
	s.sum, s.squares = s.sum+d, s.squares+float64(d*d)
	if size := math.Abs(v); size > s.largest {
		s.largest = size
	}
}

// sumColumns fills sums that have only their units.
func sumColumns(sums []columnSums, x *matrix.Matrix) {
	first := rowOf(x, 0)
	for k, v := range first.Values {
		s := &sums[first.Input(k)]
		s.origin = v * s.unit
	}
	if !x.Sparse() {
		for i := range x.Rows {
			for j, v := range x.Values[i*len(sums):][:len(sums)] {
				sums[j].add(v)
			}
		}
		return
	}
	for k, j := range x.Index {
		sums[j].add(x.Values[k])
		sums[j].stored++
	}
	for j := range sums {
		s := &sums[j]
		zeros := float64(x.Rows - s.stored)
		s.sum -= float64(zeros * s.origin)
		s.squares += float64(zeros * s.origin * s.origin)
	}
}

// Add adds to m as much of the moments of e's inputs x as [Scaler] needs.
func (m *Moments) Add(e *feature.Encoder, x *matrix.Matrix) {
	hasNumbers := slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Numeric() })
	if onlyWords := e.HasText() && !hasNumbers && !e.Lifted(); onlyWords || e.Ferns.Width() > 0 {
		return
	}
	if e.Indexed == nil || e.Lifted() || !x.Sparse() {
		m.Merge(Measure(x))
		return
	}
	if m.Rows += x.Rows; m.Largest == nil {
		m.Largest = memory.Floats(x.Cols)
	}
	largest, values := m.Largest, x.Values[:len(x.Index)]
	for k, j := range x.Index {
		if size := math.Abs(values[k]); size > largest[j] {
			largest[j] = size
		}
	}
}

// Merge makes m the moments of its own rows and those of other together.
func (m *Moments) Merge(other *Moments) {
	if other.Rows == 0 {
		return
	}
	if m.Rows == 0 {
		m.Mean = append([]float64(nil), other.Mean...)
		m.Deviation = make([]float64, len(m.Mean))
		m.Largest = make([]float64, len(m.Mean))
	}
	m.Rows += other.Rows
	share := float64(other.Rows) / float64(m.Rows)
	for j := range m.Mean {
		apart := other.Mean[j] - m.Mean[j]
		m.Mean[j] += float64(share * apart)
		within := norm(math.Sqrt(1-share)*m.Deviation[j], math.Sqrt(share)*other.Deviation[j])
		m.Deviation[j] = norm(within, math.Sqrt(share*(1-share))*apart)
		m.Largest[j] = max(m.Largest[j], other.Largest[j])
	}
}

// norm is math.Hypot with the same bits on every CPU.
func norm(a, b float64) float64 {
	a, b = max(math.Abs(a), math.Abs(b)), min(math.Abs(a), math.Abs(b))
	if a == 0 {
		return 0
	}
	return a * math.Sqrt(1+float64((b/a)*(b/a)))
}
