package fern

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/feature"
)

// Importance returns each column's share in how far the net inputs move when one column of a row is drawn anew.
// Columns has the column of each input before the ferns. The weights end in those of the ferns.
//
// The rows are made up: each input passes a test as often as the training rows did, whatever the other inputs are.
func Importance(f *feature.Ferns, columns []int, weights [][]float64) map[int]float64 {
	const rows = 256
	rng, firsts := rand.New(rand.NewPCG(1, 0x1F)), Firsts(f)
	others := len(weights[0]) - f.Width()
	places, tested := map[int]int{}, []int(nil)
	groups := make([][]group, len(f.Tests))
	test := 0
	for fern, tests := range f.Tests {
		for bit := range tests {
			column := len(columns) - 1 - int(f.Inputs[test]) // A slant counts as a column below 0, for now.
			if column >= 0 {
				column = columns[f.Inputs[test]]
			}
			if _, known := places[column]; !known {
				places[column], tested = len(tested), append(tested, column)
			}
			groups[fern], test = withBit(groups[fern], places[column], bit), test+1
		}
	}
	moved, moves, total := make([]float64, len(tested)), make([]float64, len(tested)), 0.0
	for range rows {
		row, anew := madeUp(f, rng), madeUp(f, rng)
		for _, w := range weights {
			clear(moves)
			for fern, code := range row {
				own := w[others+int(firsts[fern]):]
				for _, g := range groups[fern] {
					moves[g.place] += own[code&^g.bits|anew[fern]&g.bits] - own[code]
				}
			}
			for place, move := range moves {
				moved[place], total = moved[place]+math.Abs(move), total+math.Abs(move)
			}
		}
	}
	shares := map[int]float64{}
	for place, column := range tested {
		share := moved[place] / max(total, math.SmallestNonzeroFloat64)
		if column >= 0 {
			shares[column] += share
			continue
		}
		for input, part := range partsOf(f, f.Slants[-1-column], columns) {
			if part > 0 {
				shares[columns[input]] += float64(share * part)
			}
		}
	}
	return shares
}

// partsOf shares a slant out among its inputs, by the square of each one's weight times the range of its thresholds.
// A category ranges from 0 to 1.
func partsOf(f *feature.Ferns, slant []float64, columns []int) []float64 {
	low, high := slices.Repeat([]float64{math.Inf(1)}, len(slant)), slices.Repeat([]float64{math.Inf(-1)}, len(slant))
	for test, j := range f.Inputs {
		if int(j) < len(slant) {
			low[j], high[j] = min(low[j], f.Thresholds[test]), max(high[j], f.Thresholds[test])
		}
	}
	parts, total := make([]float64, len(slant)), math.SmallestNonzeroFloat64
	for j, w := range slant {
		size := w * max(0, high[j]-low[j])
		if category := j > 0 && columns[j-1] == columns[j]; category {
			size = w
		}
		parts[j] = size * size
		total += parts[j]
	}
	for j := range parts {
		parts[j] /= total
	}
	return parts
}

// A group is the tests that one fern has on one column.
type group struct {
	place int
	bits  byte
}

func withBit(groups []group, place, bit int) []group {
	for k := range groups {
		if groups[k].place == place {
			groups[k].bits |= 1 << bit
			return groups
		}
	}
	return append(groups, group{place, 1 << bit})
}

// madeUp returns the codes of a row in which each input stands at a random place among the training rows.
func madeUp(f *feature.Ferns, rng *rand.Rand) []byte {
	codes, above, test := make([]byte, len(f.Tests)), map[int32]float64{}, 0
	for fern, tests := range f.Tests {
		for bit := range tests {
			share, drawn := above[f.Inputs[test]]
			if !drawn {
				share = rng.Float64()
				above[f.Inputs[test]] = share
			}
			if share < f.Shares[test] {
				codes[fern] |= 1 << bit
			}
			test++
		}
	}
	return codes
}
