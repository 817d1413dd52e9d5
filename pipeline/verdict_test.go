package pipeline_test

import (
	"math/rand/v2"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/separate"
)

func explained(t *testing.T, rows string, opt perceptron.Options) (*pipeline.Run, *pipeline.Verdict) {
	t.Helper()
	run, err := pipeline.Train(t.Context(), rowsOf(rows), pipeline.Job{Options: opt})
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := pipeline.Explain(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	return run, verdict
}

// Few distinct values put rows on the boundary, and make some runs converge by a tie.
func TestExplainAgreesWithCheck(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		classes := 2 + random.IntN(2)
		rows := "x,y,label/" + labelledRows(classes+random.IntN(3), func(i int) ([]float64, any) {
			return []float64{float64(i%3) / 10, float64(random.IntN(3)-1) / 10}, i % classes
		})
		opt := perceptron.Options{Epochs: 1 + random.IntN(200), NoBias: random.IntN(2) == 0,
			Multiclass: []perceptron.Multiclass{perceptron.Argmax, perceptron.OneVsRest}[random.IntN(2)]}
		run, verdict := explained(t, rows, opt)
		found, err := run.Data.Check(t.Context(), separate.Options{NoBias: opt.NoBias}, 1)
		if err != nil || verdict.Separable == nil || *verdict.Separable != *found.Separable() {
			t.Fatalf("%s with %+v: %+v, %v", rows, opt, verdict, err)
		}
	}
}

func TestExplainLooksAtSomeOfManyRows(t *testing.T) {
	const rows = 300_000
	line := func(label func(i int) bool) string {
		return labelledRows(rows, func(i int) ([]float64, any) { return []float64{float64(i)}, label(i) })
	}
	once := perceptron.Options{Epochs: 1}

	_, verdict := explained(t, line(func(i int) bool { return i/100_000 == 1 }), once)
	if verdict.Witness == nil {
		t.Fatal("a class in the middle should be refuted")
	}
	for _, w := range verdict.Witness.Witness() {
		if middle := (w.Row-1)/100_000 == 1; middle != (w.Class == "true") {
			t.Errorf("row %d of the file is not of class %s", w.Row, w.Class)
		}
	}
	if _, verdict = explained(t, line(func(i int) bool { return i > rows/2 || i == 1 }), once); verdict.Separable != nil && *verdict.Separable {
		t.Error("the rows that were looked at are separable, but not all are")
	}
}

func TestExplainLeavesLargeWideDataToCheck(t *testing.T) {
	twins := func(rows, inputs int) string { // The first half of the rows is repeated with the other class.
		return labelledRows(rows, func(i int) ([]float64, any) {
			row := make([]float64, inputs)
			for j := range row {
				row[j] = float64(i % 2 * (j + 1))
			}
			return row, i < rows/2
		})
	}
	for _, c := range []struct {
		rows, inputs int
		decided      bool
	}{{25_000, 200, false}, {25_000, 190, true}, {100, 200, true}} {
		_, verdict := explained(t, twins(c.rows, c.inputs), perceptron.Options{Epochs: 1})
		if decided := verdict.Witness != nil; decided != c.decided || !decided && verdict.Separable != nil {
			t.Errorf("%d × %d: got %+v", c.rows, c.inputs, verdict)
		}
	}
}
