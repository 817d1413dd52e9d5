package cluster

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

func TestARareClassIsRanked(t *testing.T) {
	rows, unseen := write(t, shared.Claims(12_000, 1)), pipeline.Source{Name: write(t, shared.Claims(12_000, 3))}
	for _, lift := range []feature.Recipe{nil, feature.RandomFerns(100)} {
		job := newJob(t, rows, 4, perceptron.Options{Rule: perceptron.Averaged, Epochs: 10, Seed: 1})
		job.Lift, job.Columns.Weight = lift, "premium"
		score, err := pipeline.Evaluate(t.Context(), (&toyEngine{pieceSize: 100_000}).mustTrain(t, job).Model, unseen)
		if err != nil {
			t.Fatal(err)
		}
		if auc := score.Labels[0].AUC(); auc < 0.77 {
			t.Errorf("with the lift %v, the AUC is %.3f", lift, auc)
		}
	}
}

func TestASmallSeparableSetEndsWithEveryRowRight(t *testing.T) {
	rng, text := rand.New(rand.NewPCG(1, 24)), "x,y,label\n"
	for range 300 {
		if x, y := rng.NormFloat64(), rng.NormFloat64(); x+y < 1 || x+y > 1.1 {
			text += fmt.Sprintf("%.3f,%.3f,%t\n", x, y, x+y > 1)
		}
	}
	job := newJob(t, write(t, text), 3, perceptron.Options{Rule: perceptron.Averaged, Seed: 1})
	if res := new(toyEngine).mustTrain(t, job); res.Stop != perceptron.Converged {
		t.Errorf("%d of %d rows are right", res.Score.Right, res.Score.Rows)
	}
}

func TestAFixedBiasStaysUnderScaling(t *testing.T) {
	rng, text := rand.New(rand.NewPCG(2, 7)), "x,y,label\n"
	for range 300 {
		x, y := 5+rng.NormFloat64(), 3+rng.NormFloat64()
		text += fmt.Sprintf("%.3f,%.3f,%t\n", x, y, x+y > 8)
	}
	job := newJob(t, write(t, text), 3, perceptron.Options{
		Rule: perceptron.Online, Scale: new(true), FixedBias: true, Start: &perceptron.Layer{Bias: []float64{-8}}, Epochs: 5,
	})
	if res := new(toyEngine).mustTrain(t, job); math.Abs(res.Model.Bias[0]+8) > 1e-9 || res.Score.Accuracy() < 0.8 {
		t.Errorf("the bias is %v, and %d rows are right", res.Model.Bias, res.Score.Right)
	}
}
