package fitting

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

// sure is by how many of its standard deviations χ² must pass what chance gives, for a column to count in full.
const sure = 3

// DampBesideText sets the damping of the columns that stand beside free text, by how little each says of any label.
// A whole text has length 1, as each of those has, so a few columns of noise would drown it.
func DampBesideText(e *feature.Encoder, rows Rows) error {
	if !slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Kind != feature.Text }) {
		return nil
	}
	x, labels, err := rows.Sample(categorySample)
	if err != nil {
		return err
	}
	first := 0
	for j := range e.Columns {
		if c := &e.Columns[j]; c.Kind != feature.Text {
			n, categoryIn := c.Width(), func(i int) int { return categoryOf(rowOf(x, i), first, c.Width()) }
			if c.Numeric() {
				n, categoryIn = quartiles(x, first)
			}
			evidence := 0.0
			for _, y := range labels {
				chiSquared, freedom := classesBy(y, n, categoryIn).chiSquared()
				evidence = max(evidence, (chiSquared-freedom)/math.Sqrt(2*freedom)/sure)
			}
			c.Damping = min(mostDamping, 1-min(evidence, 1))
		}
		first += e.Columns[j].Width()
	}
	return nil
}

// quartiles sorts the rows into n categories by input j: between two quartiles, or on one. Gaps come first.
func quartiles(x *matrix.Matrix, j int) (n int, categoryIn func(row int) int) {
	values := make([]float64, x.Rows)
	for i := range values {
		if stored, index := x.Row(i); index == nil {
			values[i] = stored[j]
		} else if k, found := slices.BinarySearch(index, int32(j)); found {
			values[i] = stored[k]
		}
	}
	sorted := slices.Sorted(slices.Values(values))
	cuts := []float64{sorted[x.Rows/4], sorted[x.Rows/2], sorted[3*x.Rows/4]}
	return 2*len(cuts) + 1, func(i int) (category int) {
		for _, cut := range cuts {
			category += 1 + cmp.Compare(values[i], cut)
		}
		return category
	}
}
