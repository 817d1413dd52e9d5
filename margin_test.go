package perceptron

import (
	"math"
	"math/rand/v2"
	"testing"
)

// separableData has a gap of a tenth of a deviation on each side of a plane.
func separableData(rng *rand.Rand, rows, cols int) *Dataset {
	var x [][]float64
	var y []int
	for len(x) < rows {
		p, net := make([]float64, cols), 0.3
		for j := range p {
			p[j] = rng.NormFloat64()
			net += p[j] / math.Sqrt(float64(cols))
		}
		if class := len(x) % 2; net*float64(2*class-1) > 0.1 {
			x, y = append(x, p), append(y, class)
		}
	}
	return must(NewDataset(x, y))
}

func TestSmallSeparableSetsEndWithEveryRowRight(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 24))
		d := separableData(rng, pick(rng, 4, 20, 100, 400, 1000), pick(rng, 2, 5, 20))
		res := must(Train(t.Context(), d, Options{Rule: Averaged, Seed: seed}))
		if right := rowsRight(res.Model, d); right < d.X.Rows || res.Stop != Converged {
			t.Errorf("seed %d: %d of %d rows are right, and the stop is %s", seed, right, d.X.Rows, res.Stop)
		}
	}
}

func TestTheSettingsOfAModelRepeatItsRun(t *testing.T) {
	d := randomData(rand.New(rand.NewPCG(1, 24)), 3000, 8)
	want := must(Train(t.Context(), d, Options{Rule: Averaged})).Model
	if s := want.Training.Settings; s.Margin <= 0 || s.MarginSpread <= 0 {
		t.Fatalf("the margin is %v, with a spread of %v", s.Margin, s.MarginSpread)
	}
	near(t, "again", must(Train(t.Context(), d, want.Training.Settings)).Model.Layer, want.Layer, 0)
}
