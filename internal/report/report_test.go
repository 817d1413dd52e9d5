package report

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

// reportOn trains on an example for a few epochs.
func reportOn(t *testing.T, f Form, file string) *Run {
	t.Helper()
	job := pipeline.Job{Options: perceptron.Options{Epochs: 3}, Test: &pipeline.Source{Name: "../../examples/" + file}}
	run, err := pipeline.Train(t.Context(), *job.Test, job)
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := pipeline.Explain(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	r, err := f.Run(job, run, verdict)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTextAndJSONReadTheSameFields(t *testing.T) {
	f := Form{JSON: true}
	r := reportOn(t, f, "xor.csv")
	r.Epochs, r.Updates, r.Reason, r.Test.Accuracy, r.Test.Precision[0][0] = 41, 97, "a reason", 0.125, 0.375
	var object strings.Builder
	if err := f.Write(&object, r); err != nil {
		t.Fatal(err)
	}
	for inText, inJSON := range map[string]string{
		"41": `"epochs":41`, "97": `"updates":97`, "a reason": `"reason":"a reason"`,
		"12.5%": `"test_accuracy":0.125`, "37.5%": `"precision":[0.375`,
	} {
		if !strings.Contains(r.Text(), inText) || !strings.Contains(object.String(), inJSON) {
			t.Errorf("%s and %s are not both in\n%s%s", inText, inJSON, r.Text(), &object)
		}
	}
}

func TestAClusterGivesNoVerdictButAWayToGoOn(t *testing.T) {
	r := reportOn(t, Form{}, "xor.csv")
	r.Partitions, r.Saved, r.Checkpoint = 7, "m.json", "m.json.checkpoint"
	text := r.Text()
	if strings.Contains(text, r.Reason) || !strings.Contains(text, "7 partitions") || !strings.Contains(text, r.Checkpoint) {
		t.Error(text)
	}
}

func TestALoneValueIsNoListAndNaNIsNull(t *testing.T) {
	got, err := json.Marshal([]each[measure]{{0.5}, {0.5, measure(math.NaN())}})
	if string(got) != "[0.5,[0.5,null]]" {
		t.Errorf("got %s, %v", got, err)
	}
}
