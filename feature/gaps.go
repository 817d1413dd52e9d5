package feature

import (
	"math"
	"slices"
)

// Gaps are added inputs, each 1 where the plain input that it names had a gap, and else 0.
// Rows keep the NaN of such a gap until they are lifted.
type Gaps []int

func (g *Gaps) width() int { return len(*g) }

func (g *Gaps) apply(row *Row, first int, plain Row) {
	for k, j := range *g {
		mark := 0.0
		if math.IsNaN(plain.At(j)) {
			mark = 1
		}
		row.add(first+k, mark)
	}
}

func (g *Gaps) appendNames(names []string) []string {
	for _, j := range *g {
		names = append(names, "gap("+names[j]+")")
	}
	return names
}

func (g *Gaps) fits(_, plain int) bool { return slices.IsSorted(*g) && within(*g, plain) }

// within reports whether there are inputs, and all are among the first n.
func within[T int | int32](inputs []T, n int) bool {
	return len(inputs) > 0 && slices.Min(inputs) >= 0 && int(slices.Max(inputs)) < n
}
