package pipeline_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

// A script fills in the options that a program leaves zero, whether the program trains at once or in two steps.
func TestAScriptFillsInZeroOptions(t *testing.T) {
	const script = "P = [1 -1; 2 1]; T = [1 0]; net = perceptron('hardlims'); net.IW{1} = [-1 0]; net.b{1} = 1/2;"
	source := func() pipeline.Source { return pipeline.Source{Name: "a.m", Reader: strings.NewReader(script)} }
	job := pipeline.Job{Options: perceptron.Options{Epochs: 1, Start: &perceptron.Layer{Bias: []float64{0}}}}
	atOnce, err := pipeline.Train(t.Context(), source(), job)
	if err != nil {
		t.Fatal(err)
	}
	d, err := pipeline.Load(t.Context(), source(), job)
	if err != nil {
		t.Fatal(err)
	}
	inSteps, err := pipeline.Learn(t.Context(), d, job)
	if err != nil {
		t.Fatal(err)
	}
	// From (-1, 0) and 0, the first row adds 2·(1, 2) and 2, and the second takes away 2·(-1, 1) and 2.
	want := perceptron.Layer{Weights: [][]float64{{3, 2}}, Bias: []float64{0}}
	for _, run := range []*pipeline.Run{atOnce, inSteps} {
		if !reflect.DeepEqual(run.Model.Layer, want) || len(run.FromScript) != 2 {
			t.Errorf("got %v, with %v from the script", run.Model.Layer, run.FromScript)
		}
	}
}
