package engine

import "slices"

// byHand is the most rows of an exercise, which opens as it is written: with the textbook rule and all its inputs.
const byHand = 20

// levels is how many ranges a column of numbers is cut into, to judge what it tells of the class.
const levels = 6

// firstAxes returns the columns to show first. For more than an exercise, they are the two that tell most of the class.
// Columns of few values pile the points up, so they are taken only for want of others.
func (d *Data) firstAxes() (axes []int) {
	beside := make([]int, len(d.Rows))
	for range min(2, len(d.Columns)) {
		best, most := 0, -1.0
		for j := range d.Columns {
			bins, distinct := d.bins(j)
			merit := 0.0
			if len(d.Rows) > byHand {
				merit = d.purity(beside, bins)
			}
			if distinct > 2 && d.Categories[j] == nil {
				merit += float64(1 + len(d.Rows)) // more than any purity
			}
			if merit > most && !slices.Contains(axes, j) {
				best, most = j, merit
			}
		}
		axes = append(axes, best)
		beside, _ = d.bins(best)
	}
	return slices.Sorted(slices.Values(axes))
}

// bins returns each row's category or range in a column, and how many values the column has.
func (d *Data) bins(column int) (bins []int, distinct int) {
	var sorted []cell
	for _, row := range d.Rows {
		sorted = append(sorted, row[column])
	}
	slices.Sort(sorted)
	values := slices.Compact(slices.DeleteFunc(slices.Clone(sorted), cell.gap))
	for _, row := range d.Rows {
		below, _ := slices.BinarySearch(sorted, row[column])
		if d.Categories[column] == nil && len(values) > levels {
			below = below * levels / len(sorted)
		}
		bins = append(bins, below)
	}
	return bins, len(values)
}

// purity is the expected number of rows whose class is that of another row drawn from the same pair of bins.
func (d *Data) purity(across, up []int) float64 {
	inCell, inClass := map[[2]int]int{}, map[[3]int]int{}
	for i, c := range d.Y {
		inCell[[2]int{across[i], up[i]}]++
		inClass[[3]int{across[i], up[i], c}]++
	}
	sum := 0.0
	for i, c := range d.Y {
		sum += float64(inClass[[3]int{across[i], up[i], c}]-1) / float64(max(1, inCell[[2]int{across[i], up[i]}]-1))
	}
	return sum
}
