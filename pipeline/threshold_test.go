package pipeline_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

// eachPrediction visits the predicted class and the probabilities of every row.
func eachPrediction(t *testing.T, m *perceptron.Model, src pipeline.Source, visit func(class int, p []float64)) {
	t.Helper()
	err := pipeline.Classify(t.Context(), m, src, pipeline.Output{Probabilities: true}, func(p *pipeline.Predictions) error {
		for i, class := range p.Classes {
			visit(class, m.Probabilities(nil, p.Scores[i*len(m.Bias):][:len(m.Bias)]))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestACalibratedModelPredictsItsMostProbableClass(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(shared.Data(t, "*splits"), "*.train.csv"))
	if len(files) != 27 {
		t.Fatalf("there are %d splits", len(files))
	}
	for _, path := range files {
		for _, balanced := range []bool{false, true} {
			job := pipeline.Job{Options: perceptron.Options{Rule: perceptron.Averaged, Balanced: balanced}, Calibrate: true}
			run, err := pipeline.Train(t.Context(), pipeline.Source{Name: path}, job)
			if err != nil {
				t.Fatal(err)
			}
			test := pipeline.Source{Name: strings.TrimSuffix(path, "train.csv") + "test.csv"}
			eachPrediction(t, run.Model, test, func(class int, p []float64) {
				if p[class] < slices.Max(p) {
					t.Fatalf("%s, balanced %v: class %d is predicted at %v", path, balanced, class, p)
				}
			})
		}
	}
}

// rareRows has one positive row in twenty, whose first input is 1.5 deviations higher.
// So the best balanced accuracy is Φ(0.75) = 77.3%, and the best F1 is about 37%.
func rareRows(seed uint64, rows int) pipeline.Source {
	rng := rand.New(rand.NewPCG(seed, 1))
	text := []byte("a,b,y\n")
	for i := range rows {
		class := 1 - min(1, i%20)
		text = fmt.Appendf(text, "%.3f,%.3f,%d\n", rng.NormFloat64()+1.5*float64(class), rng.NormFloat64(), class)
	}
	return pipeline.Source{Name: "rare.csv", Reader: bytes.NewReader(text)}
}

func trainOnRare(t *testing.T, job pipeline.Job) *pipeline.Run {
	t.Helper()
	job.Options.Rule = perceptron.Averaged
	run, err := pipeline.Train(t.Context(), rareRows(1, 6000), job)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestAThresholdComesNearTheBestPossible(t *testing.T) {
	tested := func(threshold perceptron.Threshold) *pipeline.Confusion {
		return &trainOnRare(t, pipeline.Job{Threshold: threshold, Test: new(rareRows(2, 40_000))}).Test.Labels[0]
	}
	plain, balanced, f1 := tested(""), tested(perceptron.BestBalanced), tested(perceptron.BestF1)
	if plain.BalancedAccuracy() > 0.6 || balanced.BalancedAccuracy() < 0.75 || f1.F1(1) < 0.33 {
		t.Errorf("balanced accuracy goes from %v to %v, and F1 to %v", plain.BalancedAccuracy(), balanced.BalancedAccuracy(), f1.F1(1))
	}
	if math.Abs(plain.AUC()-f1.AUC()) > 1e-6 {
		t.Errorf("a threshold moved the AUC from %v to %v", plain.AUC(), f1.AUC())
	}
	folds := trainOnRare(t, pipeline.Job{Threshold: perceptron.BestBalanced, Folds: 3})
	if got := folds.Test.Labels[0].BalancedAccuracy(); got < 0.72 {
		t.Errorf("the folds have no threshold: their balanced accuracy is %v", got)
	}
}

func TestAThresholdLeavesTheProbabilities(t *testing.T) {
	var usual []float64
	eachPrediction(t, trainOnRare(t, pipeline.Job{Calibrate: true}).Model, rareRows(2, 2000), func(_ int, p []float64) {
		usual = append(usual, p[1])
	})
	m := trainOnRare(t, pipeline.Job{Calibrate: true, Threshold: perceptron.AtProbability(0.1)}).Model
	positives := 0
	eachPrediction(t, m, rareRows(2, 2000), func(class int, p []float64) {
		if (class == 1) != (p[1] >= 0.1) || math.Abs(p[1]-usual[0]) > 1e-9 {
			t.Fatalf("class %d at a probability of %v, which was %v", class, p[1], usual[0])
		}
		positives, usual = positives+class, usual[1:]
	})
	if positives < 100 {
		t.Errorf("only %d rows are positive", positives)
	}
}

func TestAThresholdKeepsItsRecallOrPrecisionOnNewRows(t *testing.T) {
	tested := func(threshold perceptron.Threshold) *pipeline.Confusion {
		return &trainOnRare(t, pipeline.Job{Threshold: threshold, Test: new(rareRows(2, 40_000))}).Test.Labels[0]
	}
	if got := tested(perceptron.AtRecall(0.8)).Recall(1); math.Abs(got-0.8) > 0.06 {
		t.Errorf("the recall is %v", got)
	}
	if got := tested(perceptron.AtPrecision(0.3)).Precision(1); math.Abs(got-0.3) > 0.06 {
		t.Errorf("the precision is %v", got)
	}
}

func TestAThresholdForTheCommonClassIsPointedOut(t *testing.T) {
	for _, threshold := range []perceptron.Threshold{perceptron.BestF1, perceptron.AtRecall(0.6), perceptron.AtPrecision(0.995)} {
		job := pipeline.Job{Threshold: threshold, Columns: pipeline.Columns{Positive: "0"}}
		job.Options.Rule = perceptron.Averaged
		src := pipeline.Source{Name: "a.csv", Reader: strings.NewReader(shared.Claims(5000, 1))}
		run, err := pipeline.Train(t.Context(), src, job)
		if err != nil {
			t.Fatal(err)
		}
		warnings := run.Score.Warnings(run.Model)
		if warnings == nil || !strings.Contains(warnings[0].String()+warnings[0].Hint(), "Positive") {
			t.Errorf("%s: got %v", threshold, warnings)
		}
	}
}
