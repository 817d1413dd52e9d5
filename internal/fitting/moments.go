package fitting

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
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
	units := slices.Repeat([]float64{1}, x.Cols)
	t := newTally(x, units)
	if !x.Sparse() {
		t.Add(x.Values[:x.Rows*x.Cols])
	} else {
		addScaled(t, x, units)
	}
	m := &Moments{Rows: x.Rows, Largest: t.Largest}

	// Squares may have overflowed or vanished: sum again, in units near each column's largest value.
	if slices.ContainsFunc(m.Largest, func(v float64) bool { return v > 1e100 || 0 < v && v < 1e-100 }) {
		for j, largest := range m.Largest {
			_, exponent := math.Frexp(largest)
			units[j] = math.Ldexp(1, min(-exponent, 1000))
		}
		t = newTally(x, units)
		addScaled(t, x, units)
	}
	n := float64(x.Rows)
	for j, unit := range units {
		mean := t.Sum[j] / n
		m.Mean = append(m.Mean, (t.Origin[j]+mean)/unit)
		m.Deviation = append(m.Deviation, math.Sqrt(max(0, t.Squares[j]/n-float64(mean*mean)))/unit)
	}
	return m
}

// newTally measures from the first row, which keeps a constant column exact.
func newTally(x *matrix.Matrix, units []float64) *kernel.Tally {
	column := func() []float64 { return memory.Floats(x.Cols) }
	t := &kernel.Tally{Origin: x.DenseRow(column(), 0), Sum: column(), Squares: column(), Largest: column()}
	for j, unit := range units {
		t.Origin[j] *= unit
	}
	return t
}

func addScaled(t *kernel.Tally, x *matrix.Matrix, units []float64) {
	zeros := slices.Repeat([]float64{float64(x.Rows)}, x.Cols)
	for k, v := range x.Values {
		j := 0
		if x.Sparse() {
			j = int(x.Index[k])
		} else {
			j = k % x.Cols
		}
		t.AddValue(j, float64(v*units[j]))
		zeros[j]--
	}
	for j, origin := range t.Origin {
		t.Sum[j] -= float64(zeros[j] * origin)
		t.Squares[j] += float64(zeros[j] * origin * origin)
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
