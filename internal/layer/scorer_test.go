package layer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/matrix"
)

// sample is some rows to fit a lift to, in two classes.
type sample struct{ x *matrix.Matrix }

func (s sample) Moments() (*fitting.Moments, error) { return fitting.Measure(s.x), nil }

func (s sample) Sample(int) (*matrix.Matrix, [][]int32, error) {
	y := make([]int32, s.x.Rows)
	for i := range y {
		y[i] = int32(i % 2)
	}
	return s.x, [][]int32{y}, nil
}

func randomRows(rng *rand.Rand, rows, inputs int, sparse bool) *matrix.Matrix {
	x := &matrix.Matrix{Rows: rows, Cols: inputs}
	if sparse {
		x.Start = []int{0}
	}
	for range rows {
		for j := range inputs {
			if !sparse {
				x.Values = append(x.Values, rng.NormFloat64())
			} else if j == 0 || rng.IntN(3) == 0 {
				x.Values, x.Index = append(x.Values, rng.NormFloat64()), append(x.Index, int32(j))
			}
		}
		if sparse {
			x.Start = append(x.Start, len(x.Values))
		}
	}
	return x
}

// randomLayer has weights such as training gives: with ferns, those of the ferns alone, and rounded.
func randomLayer(rng *rand.Rand, e *feature.Encoder, neurons int) (l Layer) {
	for range neurons {
		w := make([]float64, e.Width())
		for j := range w {
			w[j] = rng.NormFloat64()
		}
		l = Append(l, w, rng.NormFloat64())
	}
	if e.Ferns != nil {
		for _, w := range l.Weights {
			clear(w[:len(w)-e.Ferns.Width()])
		}
		fern.Round(e.Ferns, l.Weights)
	}
	return l
}

func TestBlocksAndRowsEqualANaiveLoop(t *testing.T) {
	lifts := []feature.Recipe{nil, nil, feature.Polynomial(2), feature.RandomFourier(70), feature.RandomFerns(20)}
	for seed := range 120 {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		neurons, sparse, lift := []int{1, 3, 9}[seed%3], seed%2 == 0, lifts[seed%5]
		x := randomRows(rng, []int{5, 300, 2100}[rng.IntN(3)], []int{3, 36}[rng.IntN(2)], sparse)
		e := fitting.Plain(x.Cols, 1, sparse)
		if lift != nil && rng.IntN(2) == 0 {
			e.Gaps = feature.Gaps{0}
		}
		if err := fitting.Lift(e, lift, sample{x}, 1); err != nil {
			t.Fatal(err)
		}
		if lift != nil && rng.IntN(2) == 0 {
			x.Values[0] = math.NaN()
		}
		s := &Scorer{Layer: randomLayer(rng, e, neurons), Encoder: e, Decimals: []int{0, 0, 12}[rng.IntN(3)]}
		all := make([]float64, x.Rows*neurons)
		err := s.Each(x, 2, func(first int, nets []float64) error {
			copy(all[first*neurons:], nets)
			return nil
		})
		for i := 0; err == nil && i < x.Rows; i++ {
			err = checkRow(s, x, i, all[i*neurons:][:neurons])
		}
		if err != nil {
			t.Fatalf("seed %d, %v: %v", seed, lift, err)
		}
	}
}

// checkRow holds the net inputs of row i, as a block gave them, to those of the row alone and to plain sums.
func checkRow(s *Scorer, x *matrix.Matrix, i int, inBlock []float64) error {
	var row feature.Row
	values, index := x.Row(i)
	if err := s.Encoder.Encode(&row, feature.Row{Values: values, Index: index}); err != nil {
		return err
	}
	alone := make([]float64, len(s.Bias))
	if s.Row(alone, row.Values, row.Index); !slices.Equal(alone, inBlock) {
		return fmt.Errorf("row %d has %v in a block, and %v alone", i, inBlock, alone)
	}
	for k, w := range s.Weights {
		want := s.Bias[k]
		for place, v := range row.Values {
			want += w[row.Input(place)] * v
		}
		if !(math.Abs(alone[k]-want) < 1e-9) {
			return fmt.Errorf("row %d, neuron %d has %v, want %v", i, k, alone[k], want)
		}
	}
	return nil
}

func TestZeroFiresAndTheFirstLargestWins(t *testing.T) {
	for _, c := range []struct {
		nets []float64
		want []int
	}{
		{[]float64{0}, []int{1}},
		{[]float64{-1e-300, 0, 2}, []int{0, 1, 1}},
		{[]float64{-3, -1, -1}, []int{1}},
	} {
		got := make([]int, len(c.want))
		if Decide(got, c.nets, false); !slices.Equal(got, c.want) {
			t.Errorf("%v gives %v, want %v", c.nets, got, c.want)
		}
	}
}
