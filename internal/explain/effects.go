package explain

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
)

// Spreads yields inputs, each with its standard deviation.
type Spreads = iter.Seq2[int, float64]

// Effects visits each input with its weight × spread on each neuron. A rank or a gap counts in its number.
func (e *Explainer) Effects(spreads Spreads, visit func(input int, spread float64, effects []float64)) {
	e.effects(spreads, nil, visit)
}

// effects is [Explainer.Effects] with slopes, if they are not nil, added to each neuron's weights of the plain inputs.
func (e *Explainer) effects(spreads Spreads, slopes [][]float64, visit func(int, float64, []float64)) {
	effects, extras := make([]float64, len(e.Bias)), e.extras(spreads)
	for input, spread := range spreads {
		if e.Base(input) != input {
			continue
		}
		x := new(extra)
		if column := e.source(input); column != noColumn {
			x = &extras[column]
		}
		for k, w := range e.Weights {
			weight := w[input]
			if x.shared != nil {
				weight -= x.shared[k]
			}
			if slopes != nil && input < e.plain {
				weight += slopes[k][input]
			}
			effects[k] = weight * spread
			if x.rankSpread != 0 || x.gapSpread != 0 {
				effects[k] = x.addTo(effects[k], w)
			}
		}
		visit(input, spread, effects)
	}
}

// An extra is what counts in the effects of a column, beside its plain inputs' own weights.
type extra struct {
	shared []float64 // each neuron's mean weight for its categories; what they all share is only a bias

	rank, gap             int // the inputs that its number has
	rankSpread, gapSpread float64
}

// addTo returns the effect of a number with those of its rank and its gap, by the weights w.
// A rank rises with its number, so their effects add. A gap varies apart from both, so their squares do.
func (x *extra) addTo(effect float64, w []float64) float64 {
	effect = float64(effect) + float64(w[x.rank]*x.rankSpread)
	if apart := w[x.gap] * x.gapSpread; apart != 0 {
		return math.Copysign(math.Hypot(effect, apart), cmp.Or(effect, apart))
	}
	return effect
}

// extras returns that of each column.
func (e *Explainer) extras(spreads Spreads) []extra {
	if len(e.Columns) == 0 {
		return nil
	}
	extras := make([]extra, len(e.Columns))
	for input, spread := range spreads {
		switch {
		case e.Base(input) == input:
		case input < e.plain+len(e.Gaps):
			x := &extras[e.source(input)]
			x.gap, x.gapSpread = input, spread
		default:
			x := &extras[e.source(input)]
			x.rank, x.rankSpread = input, spread
		}
	}
	for column, c := range e.Columns {
		if c.Kind != feature.Category {
			continue
		}
		means := make([]float64, len(e.Bias))
		for j, end := e.span(column); j < end; j++ {
			usual := e.usual(j)
			for k, w := range e.Weights {
				means[k] += float64(w[j] * usual)
			}
		}
		extras[column].shared = means
	}
	return extras
}

// Shares visits each column that matters, in order, with its share in how far the net inputs move when one column
// of a row is drawn anew. Each indexed input is a column.
func (e *Explainer) Shares(spreads Spreads, visit func(column string, share float64)) {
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
func (e *Explainer) sharesOfSums(spreads Spreads, columnOf func(int) int) map[int]float64 {
	spread, squares := maps.Collect(spreads), map[int]float64{}
	add := func(input int, effect float64) { squares[columnOf(input)] += effect * effect }
	firstProduct := e.plain + len(e.Gaps) + len(e.Ranks)
	e.effects(spreads, e.productSlopes(firstProduct), func(input int, _ float64, effects []float64) {
		for k, effect := range effects {
			switch lifted := input - firstProduct; {
			case lifted < 0:
				add(input, effect)
			case lifted < len(e.Products):
				effect = e.Weights[k][input]
				for _, factor := range e.Products[lifted] {
					effect *= spread[factor]
				}
				for _, factor := range slices.Compact(slices.Clone(e.Products[lifted])) {
					add(factor, effect)
				}
			default: // A wave moves with each input as fast as its frequency says.
				for j, frequency := range e.Fourier.Frequencies[lifted-len(e.Products)] {
					add(j, effect*frequency*spread[j])
				}
			}
		}
	})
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
func (e *Explainer) productSlopes(first int) (slopes [][]float64) {
	if len(e.Products) == 0 {
		return nil
	}
	for range e.Weights {
		slopes = append(slopes, make([]float64, e.plain))
	}
	for p, factors := range e.Products {
		for place, factor := range factors {
			others := 1.0
			for _, other := range slices.Delete(slices.Clone(factors), place, place+1) {
				others *= e.usual(other)
			}
			for k, w := range e.Weights {
				slopes[k][factor] += w[first+p] * others
			}
		}
	}
	return slopes
}
