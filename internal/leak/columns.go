package leak

import (
	"iter"
	"math"
	"slices"

	"github.com/perceptron/perceptron/table"
)

// Columns finds the inputs that alone give a label. The zero value has seen no rows.
type Columns struct {
	refuted, proved []bool // for each label and input
}

// Add looks at the rows of t, whose classes are y for each label. Inputs are the same columns in every call.
func (c *Columns) Add(t *table.Table, inputs []int, y [][]int32) {
	if c.refuted == nil {
		c.refuted, c.proved = make([]bool, len(y)*len(inputs)), make([]bool, len(y)*len(inputs))
	}
	// Chance alone makes some column fit in about one file of 100,000.
	enough := math.Log(1e5 * float64(len(c.refuted)))
	for label, classes := range y {
		surprise := surpriseOf(classes)
		for k, j := range inputs {
			at := label*len(inputs) + k
			if c.refuted[at] {
				continue
			}
			fit := fitNumbers
			if t.Columns[j].Kind == table.Text {
				fit = fitCategories
			}
			evidence, fits := fit(t, &t.Columns[j], classes, surprise)
			c.refuted[at], c.proved[at] = !fits, c.proved[at] || evidence >= enough
		}
	}
}

// Gives reports whether input k of n gives some label.
func (c *Columns) Gives(k, n int) bool {
	for at := k; at < len(c.proved); at += n {
		if c.proved[at] && !c.refuted[at] {
			return true
		}
	}
	return false
}

// surpriseOf returns -ln of each class's share. Its sum over the rows that a column foretells is the evidence.
func surpriseOf(classes []int32) []float64 {
	surprise := make([]float64, slices.Max(classes)+1)
	for _, class := range classes {
		surprise[class]++
	}
	for class, rows := range surprise {
		surprise[class] = math.Log(float64(len(classes)) / rows)
	}
	return surprise
}

// scattered yields the rows below n out of order, so that an ordinary column is soon refuted even in a sorted file.
func scattered(n int) iter.Seq[int] {
	const prime = 1<<31 - 1 // above any count of rows
	return func(yield func(int) bool) {
		for k, i, step := 0, 0, prime%n; k < n && yield(i); k++ {
			if i += step; i >= n {
				i -= n
			}
		}
	}
}

// fitCategories reports whether the rows of each category are of one class.
func fitCategories(t *table.Table, c *table.Column, classes []int32, surprise []float64) (evidence float64, fits bool) {
	classOf := make([]int32, len(c.Levels)) // plus 1
	for i := range scattered(t.Rows) {
		switch known := &classOf[c.Codes[i]]; *known {
		case 0:
			*known = classes[i] + 1
		case classes[i] + 1:
			evidence += surprise[classes[i]]
		default:
			return 0, false
		}
	}
	return evidence, true
}

// fitNumbers reports whether each class has a range of its own, and all gaps are of one class.
func fitNumbers(t *table.Table, c *table.Column, classes []int32, surprise []float64) (evidence float64, fits bool) {
	type span struct{ low, high float64 }
	spans, gaps := slices.Repeat([]span{{math.Inf(1), math.Inf(-1)}}, len(surprise)), int32(-1)
	for i := range scattered(t.Rows) {
		value, class := t.Numbers.Values[i*t.Numbers.Cols+c.At], classes[i]
		own := spans[class]
		switch {
		case math.IsNaN(value) && gaps >= 0 && gaps != class:
			return 0, false
		case math.IsNaN(value):
			gaps = class
		case value < own.low || value > own.high:
			own, spans[class] = span{min(own.low, value), max(own.high, value)}, span{math.Inf(1), math.Inf(-1)}
			if slices.ContainsFunc(spans, func(other span) bool { return other.low <= own.high && own.low <= other.high }) {
				return 0, false
			}
			spans[class] = own
		}
		evidence += surprise[class]
	}
	orders, _ := math.Lgamma(float64(len(spans) + 1)) // in which the ranges could lie
	return evidence - orders, true
}
