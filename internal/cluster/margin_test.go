package cluster

import (
	"fmt"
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
