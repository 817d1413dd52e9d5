// Package matrix holds samples as rows of float64, dense or sparse.
package matrix

import (
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A Matrix is dense when Start is nil: row i is then Values[i*Cols:(i+1)*Cols].
// Otherwise row i is Values[Start[i]:Start[i+1]], in the columns that Index
// gives for the same range, in rising order.
type Matrix struct {
	Rows, Cols int
	Values     []float64
	Index      []int32
	Start      []int
}

// FromRows copies rows of equal length into a dense matrix.
func FromRows(rows [][]float64) (*Matrix, error) {
	m := &Matrix{Rows: len(rows)}
	if len(rows) > 0 {
		m.Cols = len(rows[0])
	}
	m.Values = memory.Floats(m.Rows * m.Cols)[:0]
	for i, row := range rows {
		if len(row) != m.Cols {
			return nil, message.New("matrix:ragged", "row", i+1, "n", len(row), "want", m.Cols)
		}
		m.Values = append(m.Values, row...)
	}
	return m, nil
}

// A Grid is a matrix of another library. Every gonum matrix is one.
type Grid interface {
	Dims() (rows, cols int)
	At(i, j int) float64
}

// FromGrid copies g into a dense matrix.
func FromGrid(g Grid) *Matrix {
	rows, cols := g.Dims()
	m := &Matrix{Rows: rows, Cols: cols, Values: memory.Floats(rows * cols)}
	for i := range rows {
		for j := range cols {
			m.Values[i*cols+j] = g.At(i, j)
		}
	}
	return m
}

// Sparse reports whether m stores only some values of each row.
func (m *Matrix) Sparse() bool { return m.Start != nil }

// Row returns the stored values of row i and, if m is sparse, their columns. Both share m's memory.
func (m *Matrix) Row(i int) (values []float64, index []int32) {
	if m.Start == nil {
		return m.Values[i*m.Cols : (i+1)*m.Cols], nil
	}
	from, to := m.Start[i], m.Start[i+1]
	return m.Values[from:to], m.Index[from:to]
}

// At returns the value in row i and column j.
func (m *Matrix) At(i, j int) float64 {
	values, index := m.Row(i)
	if !m.Sparse() {
		return values[j]
	}
	if k, stored := slices.BinarySearch(index, int32(j)); stored {
		return values[k]
	}
	return 0
}

// DenseRow writes all of row i, zeros too, to dst[:m.Cols] and returns that.
func (m *Matrix) DenseRow(dst []float64, i int) []float64 {
	dst = dst[:m.Cols]
	values, index := m.Row(i)
	if !m.Sparse() {
		copy(dst, values)
		return dst
	}
	clear(dst)
	for k, j := range index {
		dst[j] = values[k]
	}
	return dst
}

// Range returns the rows from one up to another. Their values share m's memory.
func (m *Matrix) Range(from, to int) *Matrix {
	out := &Matrix{Rows: to - from, Cols: m.Cols}
	if !m.Sparse() {
		out.Values = m.Values[from*m.Cols : to*m.Cols]
		return out
	}
	first, end := m.Start[from], m.Start[to]
	out.Values, out.Index, out.Start = m.Values[first:end], m.Index[first:end], make([]int, out.Rows+1)
	for i := range out.Start {
		out.Start[i] = m.Start[from+i] - first
	}
	return out
}

// Validate checks that the fields of m agree. It does not look at the values.
func (m *Matrix) Validate() error {
	fits := m.Sparse() || len(m.Values) == m.Rows*m.Cols && (m.Cols == 0 || m.Rows == len(m.Values)/m.Cols)
	if m.Rows < 0 || m.Cols < 0 || !fits {
		return message.New("matrix:size", "rows", m.Rows, "columns", m.Cols, "n", len(m.Values))
	}
	if !m.Sparse() {
		return nil
	}
	if len(m.Start) != m.Rows+1 || m.Start[0] != 0 || m.Start[m.Rows] != len(m.Values) || len(m.Index) != len(m.Values) {
		return message.New("matrix:sparse_size")
	}
	for i := range m.Rows {
		if m.Start[i] > m.Start[i+1] || m.Start[i+1] > len(m.Values) {
			return message.New("matrix:row_end", "row", i+1)
		}
		last := int32(-1)
		for _, j := range m.Index[m.Start[i]:m.Start[i+1]] {
			if j <= last {
				return message.New("matrix:row_order", "row", i+1)
			}
			last = j
		}
		if int(last) >= m.Cols {
			return message.New("matrix:row_width", "row", i+1, "index", last, "columns", m.Cols)
		}
	}
	return nil
}
