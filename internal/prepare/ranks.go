package prepare

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/matrix"
)

const (
	leastRankedRows = 30      // fewer are an exercise, whose inputs stay as they are
	rankSample      = 1000    // rows
	mostRanked      = 5000    // columns of numbers; among more, no one of them matters enough to repay the search
	threadWorth     = 1 << 15 // sampled values, from which threads repay their start
	rankQuantiles   = 33
	evenEnough      = 0.9 // the correlation of a column with its own ranks, from which it needs no rank input
)

// addsRanks reports whether a run that names no lift gets rank and gap inputs.
func addsRanks(opt perceptron.Options, rows int) bool {
	opt = opt.WithDefaults(rows)
	givenInputs := opt.Start != nil || opt.Scaler != nil
	return opt.Rule == perceptron.Averaged && *opt.Scale && rows >= leastRankedRows && !givenInputs
}

// gainsRanks reports whether a run that goes on from m looks for rank inputs. The earlier rows may have been too
// few to show a column's far values. A run that has only a few rows beside those does not look.
func gainsRanks(m *perceptron.Model, opt perceptron.Options, rows int) bool {
	e, earlier := m.Encoder, max(m.Training.Rows, m.Training.Settings.StartRows)
	opt.From = m
	opt = opt.WithDefaults(rows)
	usual := opt.Rule == perceptron.Averaged && opt.MarginSpread > 0 && opt.Scaler == m.Training.Scaler && *opt.Scale
	defaultLift := !e.NoLift && e.Width() == e.PlainWidth()+len(e.Gaps)+len(e.Ranks)
	return usual && defaultLift && 2*rows >= earlier
}

// addLateRanks gives e the rank inputs that the rows call for and that it lacks.
func addLateRanks(e *feature.Encoder, rows fitting.Rows, threads int) error {
	numbers := slices.DeleteFunc(numbersOf(e, nil), func(n number) bool {
		return slices.ContainsFunc(e.Ranks, func(r feature.Rank) bool { return r.Input == n.input })
	})
	late, err := ranksOf(numbers, rows, threads)
	e.Ranks = slices.Concat(e.Ranks, late)
	return err
}

// A number is a plain input that is a column of numbers.
type number struct {
	input int
	*schema.Tally
}

func numbersOf(e *feature.Encoder, survey *schema.Survey) (numbers []number) {
	for input, c := range fitting.Columns(e) {
		switch {
		case !c.Numeric():
		case survey == nil:
			numbers = append(numbers, number{input, new(schema.Tally)})
		default:
			numbers = append(numbers, number{input, &survey.Columns[c.Position-1]})
		}
	}
	return numbers
}

// gapsOf returns the inputs that some of the rows lack.
func gapsOf(numbers []number, rows int) (gaps feature.Gaps) {
	for _, n := range numbers {
		if n.Count < rows {
			gaps = append(gaps, n.input)
		}
	}
	return gaps
}

// ranksOf returns a rank for each column whose far values would make scaling erase the others.
func ranksOf(numbers []number, rows fitting.Rows, threads int) (feature.Ranks, error) {
	if len(numbers) == 0 || len(numbers) > mostRanked {
		return nil, nil
	}
	x, _, err := rows.Sample(rankSample)
	if err != nil {
		return nil, err
	}
	ranks := make(feature.Ranks, len(numbers))
	if x.Rows*len(numbers) < threadWorth {
		threads = 1
	}
	_ = kernel.Parallel(threads, len(numbers), func(k int) error {
		values := numbers[k].sample(x)
		if !numbers[k].hasTails(values) {
			return nil
		}
		slices.Sort(values)
		if shares := sharesBelow(values); correlation(values, shares) < evenEnough {
			ranks[k] = rankAtQuantiles(numbers[k].input, values, shares)
		}
		return nil
	})
	// A rank between two values would only repeat its column.
	ranks = slices.DeleteFunc(ranks, func(r feature.Rank) bool { return len(r.Values) <= 2 })
	return append(feature.Ranks(nil), ranks...), nil
}

// sample returns the values that n has in x, with its lowest and highest, lest x have missed a rare far one.
func (n number) sample(x *matrix.Matrix) []float64 {
	values := make([]float64, 0, x.Rows+2)
	for i := range x.Rows {
		var v float64
		if x.Sparse() {
			v = x.At(i, n.input)
		} else {
			v = x.Values[i*x.Cols+n.input]
		}
		if !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	if len(values) < n.Count {
		values = append(values, n.Low, n.High)
	}
	return values
}

// hasTails spares most columns the sort. Up to this kurtosis, where a normal column has 3, no value is far.
func (n number) hasTails(values []float64) bool {
	const kurtosis = 4
	_, exponent := math.Frexp(max(n.High, -n.Low))
	unit := math.Ldexp(1, min(-exponent, 1000)) // In it, no power overflows.
	var sum, squares, fourths float64
	for _, v := range values {
		sum += float64(v * unit)
	}
	mean := sum / float64(len(values))
	for _, v := range values {
		d := float64(v*unit) - mean
		square := float64(d * d)
		squares, fourths = squares+square, fourths+float64(square*square)
	}
	return fourths*float64(len(values)) > kurtosis*squares*squares
}

// sharesBelow returns the share of the sorted values that are below each, ties counting half.
func sharesBelow(sorted []float64) []float64 {
	shares := make([]float64, len(sorted))
	for from, to := 0, 0; from < len(sorted); from = to {
		for to < len(sorted) && sorted[to] == sorted[from] {
			to++
		}
		for i := from; i < to; i++ {
			shares[i] = float64(from+to) / float64(2*len(sorted))
		}
	}
	return shares
}

func rankAtQuantiles(input int, sorted, shares []float64) feature.Rank {
	r := feature.Rank{Input: input}
	for q := range rankQuantiles {
		i := q * (len(sorted) - 1) / (rankQuantiles - 1)
		if !slices.Contains(r.Values, sorted[i]) {
			r.Values, r.Shares = append(r.Values, sorted[i]), append(r.Shares, shares[i])
		}
	}
	return r
}

func correlation(a, b []float64) (sum float64) {
	b = standardised(b)
	for i, z := range standardised(a) {
		sum += float64(z * b[i])
	}
	return sum / float64(len(a))
}

// standardised returns the values with mean 0 and deviation 1, or NaN if they are all the same.
func standardised(values []float64) []float64 {
	m := fitting.Measure(&matrix.Matrix{Rows: len(values), Cols: 1, Values: values})
	z := make([]float64, len(values))
	for i, v := range values {
		z[i] = (v - m.Mean[0]) / m.Deviation[0]
	}
	return z
}
