package fitting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

type allRows struct{ x *matrix.Matrix }

func (r allRows) Moments() (*Moments, error)                    { return Measure(r.x), nil }
func (r allRows) Sample(int) (*matrix.Matrix, [][]int32, error) { return r.x, nil, nil }

func TestFourierInputsOfManyRowsAreThoseOfEachAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		inputs int
		sparse bool
	}{{3, false}, {40, false}, {9, true}, {500, true}} {
		x, e := &matrix.Matrix{Rows: 2500, Cols: c.inputs}, Plain(c.inputs, 1, c.sparse)
		for range x.Rows {
			if c.sparse {
				x.Start = append(x.Start, len(x.Values))
			}
			for j := range c.inputs {
				if c.sparse && j > 0 && rng.IntN(5) > 0 {
					continue
				}
				x.Values = append(x.Values, rng.NormFloat64())
				if c.sparse {
					x.Index = append(x.Index, int32(j))
				}
			}
		}
		if c.sparse {
			x.Start = append(x.Start, len(x.Values))
		}
		if err := Lift(e, feature.RandomFourier(11), allRows{x}, 1); err != nil {
			t.Fatal(err)
		}
		x.Values[70] = math.NaN()
		lifted, err := e.Lift(t.Context(), nil, x, 2)
		for i := 0; i < x.Rows && err == nil; i++ {
			var alone feature.Row
			err = e.Encode(&alone, rowOf(x, i))
			all, _ := lifted.Row(i)
			if got, want := all[len(all)-11:], alone.Values[len(alone.Values)-11:]; !slices.Equal(got, want) {
				t.Fatalf("%+v, row %d: got %v, want %v", c, i, got, want)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
