package explain

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/fern"
)

// Shares visits each column that matters, in order, with its share in how far the net inputs move when one column
// of a row is drawn anew. Each indexed input is a column. The spreads are the inputs' standard deviations.
func (e *Explainer) Shares(spreads iter.Seq2[int, float64], visit func(column string, share float64)) {
	nameOf := func(column int) string { return e.Columns[column].Name }
	columnOf := e.source
	if e.Indexed != nil {
		nameOf, columnOf = e.WithoutFerns().Namer(), e.Base
	}
	var shares map[int]float64
	if e.Ferns.Width() > 0 {
		columns := make([]int, e.plain+len(e.Gaps))
		for j := range columns {
			columns[j] = columnOf(j)
		}
		shares = fern.Importance(e.Ferns, columns, e.Weights)
	} else {
		shares = e.sharesOfSums(spreads, columnOf)
	}
	for _, column := range slices.Sorted(maps.Keys(shares)) {
		visit(nameOf(column), shares[column])
	}
}

// sharesOfSums takes the inputs to vary independently, so that the squares of their effects add.
func (e *Explainer) sharesOfSums(spreads iter.Seq2[int, float64], columnOf func(int) int) map[int]float64 {
	spread, squares := maps.Collect(spreads), map[int]float64{}
	add := func(input int, effect float64) { squares[columnOf(input)] += effect * effect }
	centred, added, slopes := e.Centred(), e.Added(spreads), e.productSlopes()
	weights, products := make([]float64, len(e.Bias)), e.plain+len(e.Gaps)+len(e.Ranks)
	for input := range spreads {
		centred(weights, input)
		for k, w := range weights {
			switch lifted := input - products; {
			case input < e.plain:
				add(input, added[input].Count(k, (w+slopes[[2]int{k, input}])*spread[input]))
			case lifted < 0: // A rank or a gap is counted in its number.
			case lifted < len(e.Products):
				for _, factor := range e.Products[lifted] {
					w *= spread[factor]
				}
				for _, factor := range slices.Compact(slices.Clone(e.Products[lifted])) {
					add(factor, w)
				}
			default: // A wave moves with each input as fast as its frequency says.
				for j, frequency := range e.Fourier.Frequencies[lifted-len(e.Products)] {
					add(j, w*spread[input]*frequency*spread[j])
				}
			}
		}
	}
	total := 0.0
	for _, column := range slices.Sorted(maps.Keys(squares)) {
		squares[column] = math.Sqrt(squares[column])
		total += squares[column]
	}
	for column := range squares {
		squares[column] /= max(total, math.SmallestNonzeroFloat64)
	}
	return squares
}

// productSlopes returns, by neuron and plain input, how fast the products move the net input at the usual row.
func (e *Explainer) productSlopes() map[[2]int]float64 {
	slopes, first := map[[2]int]float64{}, e.plain+len(e.Gaps)+len(e.Ranks)
	for p, factors := range e.Products {
		for place, factor := range factors {
			others := 1.0
			for _, other := range slices.Delete(slices.Clone(factors), place, place+1) {
				others *= e.usualOf(other)
			}
			for k, w := range e.Weights {
				slopes[[2]int{k, factor}] += w[first+p] * others
			}
		}
	}
	return slopes
}

// usualOf returns the mean of any plain input, which is 0 for an indexed one whose mean is not known.
func (e *Explainer) usualOf(input int) float64 {
	switch column := e.source(input); {
	case e.mean != nil:
		return e.mean[input]
	case column != noColumn:
		return e.usual(column, input)
	}
	return 0
}
