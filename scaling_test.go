package perceptron

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
)

// A ring about a disc is learnt alike wherever it lies, and in whatever units, with a category beside it.
func TestScaledProductsIgnoreOriginAndUnits(t *testing.T) {
	train := func(degree int, origin, unit float64, normalize bool) (*Model, *Dataset) {
		rng := rand.New(rand.NewPCG(1, 1))
		rows, inside := make([][]float64, 300), make([]string, 300)
		for i := range rows {
			x, y, side := 2*rng.Float64()-1, 2*rng.Float64()-1, float64(i%2)
			rows[i], inside[i] = []float64{origin + unit*x, unit*y - origin, side, 1 - side}, fmt.Sprint(x*x+y*y < 0.4+0.3*side)
		}
		d := must(NewDataset(rows, inside))
		d.Encoder = fitting.Plain(3, 1, false)
		d.Encoder.Columns[2].Categories = []string{"a", "b"}
		must(0, fitting.Lift(d.Encoder, feature.Polynomial(degree), nil, 0))
		d.X, _ = d.Encoder.Lift(t.Context(), nil, d.X, 1)
		return must(Train(t.Context(), d, Options{Rule: Averaged, Normalize: normalize})).Model, d
	}
	for degree := 2; degree <= 3; degree++ {
		near, nearData := train(degree, 0, 1, degree == 3)
		far, farData := train(degree, 700, 7, degree == 3)
		if right := rowsRight(far, farData); right < 290 {
			t.Errorf("degree %d: %d of 300 rows are right", degree, right)
		}
		for i := range 300 {
			var got, want [1]float64
			p, _ := farData.X.Row(i)
			far.scorer().Row(got[:], p, nil)
			p, _ = nearData.X.Row(i)
			if near.scorer().Row(want[:], p, nil); math.Abs(got[0]-want[0]) > 1e-4 {
				t.Fatalf("degree %d, row %d: net input %v, want %v", degree, i, got, want)
			}
		}
	}
}
