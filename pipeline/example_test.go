package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

// The file has numbers, text and gaps.
func Example() {
	job := pipeline.Job{Folds: 5, Options: perceptron.Options{Rule: perceptron.Averaged}}
	run, err := pipeline.Train(context.Background(), pipeline.Source{Name: "testdata/fruit.csv"}, job)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f%% right in 5 folds\n", 100*run.Test.Accuracy())
	fmt.Println(run.Model.Save(filepath.Join(os.TempDir(), "fruit.json")))
	fmt.Println(run.Model.PredictNamed(map[string]any{"weight": 110, "colour": "yellow", "skin": "rough"}))
	// Output:
	// 98% right in 5 folds
	// <nil>
	// lemon <nil>
}

func ExampleTable() {
	rows := &pipeline.Table{Columns: []pipeline.Column{
		{Name: "passed", Texts: []string{"no", "no", "yes", "yes"}},
		{Name: "hours", Numbers: []float64{1, math.NaN(), 9, 7}},
		{Name: "tutor", Texts: []string{"no", "no", "yes", "yes"}},
	}}
	job := pipeline.Job{Columns: pipeline.Columns{Labels: []string{"passed"}}}
	run, err := pipeline.Train(context.Background(), pipeline.Source{Table: rows}, job)
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := pipeline.Explain(context.Background(), run)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Model.Encoder.Names(), run.Score.Accuracy(), *verdict.Separable)
	// Output: [hours tutor=no tutor=yes] 1 true
}
