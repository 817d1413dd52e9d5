package fitting

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

// A column of many categories can be learnt by heart, a few rows at a time. Its χ² against the label tells whether
// there is anything else to learn: by chance alone, χ² is about its degrees of freedom.

const (
	categorySample = 5000 // rows
	leastDamped    = 20   // categories; fewer cannot hold much noise
	mostDamping    = 0.9
	leastSlanted   = 5  // categories; fewer are told apart by a fern's few tests
	priorRows      = 10 // of no effect, which each category is taken to have besides its own
)

// DampNoise sets the damping of each column of many categories, by how little it says of any label.
// A column whose χ² is twice what chance gives has none.
func DampNoise(e *feature.Encoder, rows Rows, count int) error {
	if !slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return len(c.Categories) >= leastDamped }) {
		return nil
	}
	x, labels, err := rows.Sample(categorySample)
	if err != nil {
		return err
	}
	first := 0
	for j := range e.Columns {
		c := &e.Columns[j]
		if len(c.Categories) >= leastDamped {
			excess := 0.0
			for _, y := range labels {
				excess = max(excess, classesByCategory(x, y, first, len(c.Categories)).excess())
			}
			excess *= float64(count) / float64(x.Rows) // It grows with the rows.
			c.Damping = min(mostDamping, 1-math.Sqrt(min(excess, 1)))
		}
		first += c.Width()
	}
	return nil
}

// categorySlants returns, for each column whose categories tell two classes apart, the weights of the plain inputs
// that put those categories in order of their share of the second class.
func categorySlants(e *feature.Encoder, x *matrix.Matrix, y []int32) (slants [][]float64) {
	if slices.Max(y) != 1 {
		return nil
	}
	first := 0
	for _, c := range e.Columns {
		if len(c.Categories) >= leastSlanted {
			// Without the test, a column of noise would hand the ferns the labels of their own rows.
			if t := classesByCategory(x, y, first, len(c.Categories)); t.excess() > 1 {
				slant := make([]float64, e.PlainWidth())
				t.effects(slant[first:])
				slants = append(slants, slant)
			}
		}
		first += c.Width()
	}
	return slants
}

// A crossTable holds, for each category of a column, the classes of its rows.
type crossTable struct {
	classes [][]int32
	shares  []float64 // of each class, among all those rows
}

// classesByCategory returns the table of the column that has n inputs, from the first on.
func classesByCategory(x *matrix.Matrix, y []int32, first, n int) *crossTable {
	return classesBy(y, n, func(i int) int { return categoryOf(rowOf(x, i), first, n) })
}

// classesBy returns the table of n categories, given that of each row, or -1.
func classesBy(y []int32, n int, categoryOf func(row int) int) *crossTable {
	t := &crossTable{classes: make([][]int32, n), shares: make([]float64, slices.Max(y)+1)}
	rows := 0.0
	for i, class := range y {
		if category := categoryOf(i); category >= 0 {
			t.classes[category] = append(t.classes[category], class)
			t.shares[class]++
			rows++
		}
	}
	for class := range t.shares {
		t.shares[class] /= max(rows, 1)
	}
	return t
}

// categoryOf returns which of the n inputs from the first on is 1, or -1 if none is.
func categoryOf(row feature.Row, first, n int) int {
	if len(row.Index) == 0 && len(row.Values) >= first+n {
		return slices.Index(row.Values[first:][:n], 1)
	}
	k, _ := slices.BinarySearch(row.Index, int32(first))
	if k == len(row.Index) || int(row.Index[k]) >= first+n {
		return -1
	}
	return int(row.Index[k]) - first
}

// excess returns χ² over its degrees of freedom, less the 1 that chance gives.
func (t *crossTable) excess() float64 {
	chiSquared, freedom := t.chiSquared()
	return chiSquared/freedom - 1
}

// chiSquared returns χ² and its degrees of freedom. A table that can show nothing gets what chance gives.
func (t *crossTable) chiSquared() (chiSquared, freedom float64) {
	categories, classes := 0, 0
	counts := make([]float64, len(t.shares))
	for _, own := range t.classes {
		if len(own) == 0 {
			continue
		}
		for _, class := range own {
			counts[class]++
		}
		n := float64(len(own))
		for _, class := range own { // Σ (found - expected)²/expected = Σ found²/expected - n
			chiSquared += counts[class] * counts[class] / (n * t.shares[class])
			counts[class] = 0
		}
		chiSquared -= n
		categories++
	}
	for _, share := range t.shares {
		if share > 0 {
			classes++
		}
	}
	if categories < 2 || classes < 2 {
		return 1, 1
	}
	return chiSquared, float64((categories - 1) * (classes - 1))
}

// effects writes by how much each category raises the share of class 1.
func (t *crossTable) effects(dst []float64) {
	for category, own := range t.classes {
		for _, class := range own {
			dst[category] += float64(class) - t.shares[1]
		}
		dst[category] /= float64(len(own) + priorRows)
	}
}
