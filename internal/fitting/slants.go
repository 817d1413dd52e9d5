package fitting

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/matrix"
)

const (
	mostSlants   = 100
	rowsPerSlant = 20 // with fewer, the regressions would be mostly noise
	slantRows    = 2000
	ridge        = 0.05
)

// slantsOf returns, for each column of numbers, the weights of what is left of it after a regression on the others.
// Where columns rise and fall together, as the measurements of one thing do, the classes often differ in just that.
// The weights cover the plain inputs of x. A column that the others hardly explain gets none.
func slantsOf(e *feature.Encoder, x *matrix.Matrix) (slants [][]float64) {
	var numbers []int
	for j, c := range Columns(e) {
		if c.Numeric() {
			numbers = append(numbers, j)
		}
	}
	rows := min(x.Rows, slantRows)
	if len(numbers) > mostSlants {
		return nil
	}
	var inputs []int
	var columns [][]float64 // standardised, to length 1
	var deviations []float64
	for _, j := range numbers {
		z := make([]float64, rows)
		for i := range z {
			z[i] = x.At(i*x.Rows/rows, j)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(z[:min(rows, 256)]))); len(distinct) <= 2 {
			continue
		}
		m := Measure(&matrix.Matrix{Rows: rows, Cols: 1, Values: z})
		for i, v := range z {
			z[i] = (v - m.Mean[0]) / m.Deviation[0] / math.Sqrt(float64(rows))
		}
		inputs, columns, deviations = append(inputs, j), append(columns, z), append(deviations, m.Deviation[0])
	}
	if rows < rowsPerSlant*len(inputs) {
		return nil
	}
	// Row a of the inverse of the correlations is the residual of column a, and its diagonal is 1/(1 - R²).
	shrink := ridge + float64(len(inputs))/float64(rows)
	for a, residual := range inverseCorrelations(columns, shrink) {
		const leastExplained = 0.2
		slant := make([]float64, e.PlainWidth())
		for b, j := range inputs {
			slant[j] = residual[b] / deviations[b]
		}
		if kernel.AllFinite(slant) && residual[a]*(1+shrink) > 1/(1-leastExplained) {
			slants = append(slants, slant)
		}
	}
	return slants
}

// inverseCorrelations inverts the correlations of some columns, with that much added to the diagonal.
// That makes them positive definite, so Gauss-Jordan elimination needs no pivoting.
func inverseCorrelations(columns [][]float64, shrink float64) (inverse [][]float64) {
	n := len(columns)
	rows := make([][]float64, n)
	for a := range rows {
		rows[a] = make([]float64, 2*n)
		for b := range n {
			rows[a][b] = kernel.Dot(columns[a], columns[b])
		}
		rows[a][a], rows[a][n+a] = rows[a][a]+shrink, 1
		inverse = append(inverse, rows[a][n:])
	}
	for a, pivot := range rows {
		kernel.Scale(pivot, 1/pivot[a])
		for b, row := range rows {
			if b != a {
				kernel.Axpy(row, -row[a], pivot)
			}
		}
	}
	return inverse
}

// withSlants returns the rows of x, dense, with the value of each slant after them.
func withSlants(x *matrix.Matrix, f *feature.Ferns) *matrix.Matrix {
	out := &matrix.Matrix{Rows: x.Rows, Cols: x.Cols + len(f.Slants)}
	out.Values = make([]float64, out.Rows*out.Cols)
	for i := range x.Rows {
		row, _ := out.Row(i)
		x.DenseRow(row, i)
		f.SetSlants(row)
	}
	return out
}
