package fitting

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

// A column of many categories can be learnt by heart, a few rows at a time. And beside free text, whose inputs
// together have length 1, a few columns of any kind can drown it. A column's χ² against the label tells whether
// it has anything else to give: by chance alone, χ² is about its degrees of freedom.

const (
	categorySample = 5000 // rows
	leastDamped    = 20   // categories; fewer cannot hold much noise
	leastExcess    = 18   // of χ² over what chance gives, for a column to count in full: chance can double a small one
	mostDamping    = 0.9
	leastSlanted   = 5  // categories; fewer are told apart by a fern's few tests
	priorRows      = 10 // of no effect, which each category is taken to have besides its own
)

// DampNoise sets the damping of the columns that could do such harm, by how little each says of any label.
// There are count rows in all. A column whose χ² is twice what chance gives has none.
func DampNoise(e *feature.Encoder, rows Rows, count int) error {
	besideText := e.HasText()
	harmful := func(c feature.Column) bool {
		return len(c.Categories) >= leastDamped || besideText && c.Kind != feature.Text
	}
	if !slices.ContainsFunc(e.Columns, harmful) {
		return nil
	}
	x, labels, err := rows.Sample(categorySample)
	if err != nil {
		return err
	}
	for first, c := range Columns(e) {
		if !harmful(*c) {
			continue
		}
		excess := 0.0
		for _, y := range labels {
			chiSquared, freedom := crossTableOf(c, x, first, y).chiSquared()
			excess = max(excess, (chiSquared-freedom)/max(freedom, leastExcess))
		}
		excess *= float64(count) / float64(x.Rows) // It grows with the rows.
		c.Damping = min(mostDamping, 1-math.Sqrt(min(excess, 1)))
	}
	return nil
}

// categorySlants returns, for each column whose categories tell two classes apart, the weights of the plain inputs
// that put those categories in order of their share of the second class.
func categorySlants(e *feature.Encoder, x *matrix.Matrix, y []int32) (slants [][]float64) {
	if slices.Max(y) != 1 {
		return nil
	}
	for first, c := range Columns(e) {
		if len(c.Categories) < leastSlanted {
			continue
		}
		// Without the test, a column of noise would hand the ferns the labels of their own rows.
		t := crossTableOf(c, x, first, y)
		if chiSquared, freedom := t.chiSquared(); chiSquared > 2*freedom {
			slant := make([]float64, e.PlainWidth())
			t.effects(slant[first:])
			slants = append(slants, slant)
		}
	}
	return slants
}

// A crossTable holds, for each category of a column, the classes of its rows.
type crossTable struct {
	classes [][]int32
	shares  []float64 // of each class, among all those rows
}

// crossTableOf returns the table of a column whose inputs in x start at first. Numbers go by their quartiles.
func crossTableOf(c *feature.Column, x *matrix.Matrix, first int, y []int32) *crossTable {
	n, categoryIn := c.Width(), func(i int) int { return categoryOf(rowOf(x, i), first, c.Width()) }
	if c.Numeric() {
		n, categoryIn = quartiles(x, first)
	}
	t := &crossTable{classes: make([][]int32, n), shares: make([]float64, slices.Max(y)+1)}
	rows := 0.0
	for i, class := range y {
		if category := categoryIn(i); category >= 0 {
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

// quartiles sorts the rows into n categories by input j: between two quartiles, or on one. Gaps come first.
func quartiles(x *matrix.Matrix, j int) (n int, categoryIn func(row int) int) {
	sorted := make([]float64, x.Rows)
	for i := range sorted {
		sorted[i] = x.At(i, j)
	}
	slices.Sort(sorted)
	cuts := []float64{sorted[x.Rows/4], sorted[x.Rows/2], sorted[3*x.Rows/4]}
	return 2*len(cuts) + 1, func(i int) (category int) {
		for _, cut := range cuts {
			category += 1 + cmp.Compare(x.At(i, j), cut)
		}
		return category
	}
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
