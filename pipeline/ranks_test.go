package pipeline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

var averaged = perceptron.Options{Rule: perceptron.Averaged, Seed: 1}

func textOf(text string) pipeline.Source {
	return pipeline.Source{Name: "rows.csv", Reader: strings.NewReader(text)}
}

func mustTrain(t *testing.T, src pipeline.Source, job pipeline.Job) *pipeline.Run {
	t.Helper()
	run, err := pipeline.Train(t.Context(), src, job)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func addedInputs(m *perceptron.Model) string {
	return strings.Join(m.Encoder.Names()[m.Encoder.PlainWidth():], " ")
}

func TestHeavyTailsAndTellingGapsAreLearnt(t *testing.T) {
	for name, least := range map[string]float64{"heavy-tails": 0.85, "telling-gaps": 0.8} {
		run := mustTrain(t, pipeline.Source{Name: "testdata/" + name + ".csv"}, pipeline.Job{Options: averaged, Folds: 5})
		if got := run.Test.Accuracy(); got < least {
			t.Errorf("%s: %.3f with %q, want %v", name, got, addedInputs(run.Model), least)
		}
	}
}

func TestFarValuesLoseNothing(t *testing.T) {
	for _, c := range []struct {
		far   string
		oneIn int
	}{{"999999", 5000}, {"-999", 50}, {"99", 20}} {
		spoilt := func(part string) pipeline.Source {
			text, err := os.ReadFile(shared.Data(t, "splits/banknote."+part+".csv"))
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(strings.TrimSpace(string(text)), "\n")
			for i := 7; i < len(lines); i += c.oneIn {
				_, rest, _ := strings.Cut(lines[i], ",")
				lines[i] = c.far + "," + rest
			}
			return textOf(strings.Join(lines, "\n"))
		}
		run := mustTrain(t, spoilt("train"), pipeline.Job{Options: averaged, Test: new(spoilt("test"))})
		if got := run.Test.Accuracy(); got < 0.97 {
			t.Errorf("with %s in one row of %d: %.3f", c.far, c.oneIn, got)
		}
	}
}

// untidy returns rows where b is far in one row alone, and c has gaps.
func untidy(rows int) string {
	rng := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("a,colour,b,c,rare,label\n")
	for i := range rows {
		b, c := fmt.Sprintf("%.3f", rng.NormFloat64()), fmt.Sprintf("%.3f", rng.Float64())
		class := b[0] == '-'
		if i == 6 {
			b = "999999"
		}
		if i%9 == 0 {
			c = ""
		}
		fmt.Fprintf(&text, "%.3f,c%d,%s,%s,%d,%t\n", rng.NormFloat64(), rng.IntN(9), b, c, 1/(i+1), class)
	}
	return text.String()
}

func TestOnlyTheDefaultRuleAddsRanksAndGaps(t *testing.T) {
	const both = "gap(c) rank(b)"
	for k, c := range []struct {
		rows int
		job  pipeline.Job
		want string
	}{
		{30, pipeline.Job{Options: averaged}, both},
		{20_000, pipeline.Job{Options: averaged}, both}, // The sample misses the far value.
		{29, pipeline.Job{Options: averaged}, ""},
		{29, pipeline.Job{Options: perceptron.Options{Epochs: 1}, Lift: pipeline.RankLift}, both},
		{100, pipeline.Job{Options: averaged, Lift: pipeline.NoLift}, ""},
		{100, pipeline.Job{Options: perceptron.Options{Rule: perceptron.Averaged, Scale: new(false)}}, ""},
		{100, pipeline.Job{Options: perceptron.Options{Epochs: 1, Scale: new(true)}}, ""},
	} {
		if got := addedInputs(mustTrain(t, textOf(untidy(c.rows)), c.job).Model); got != c.want {
			t.Errorf("case %d adds %q, want %q", k, got, c.want)
		}
	}
}

func TestRanksAndGapsAreTheSameStreamedAndInPredict(t *testing.T) {
	text := untidy(3000)
	run := mustTrain(t, textOf(text), pipeline.Job{Options: averaged})
	m := run.Model
	streamed := mustTrain(t, textOf(text), pipeline.Job{Options: averaged, Stream: true})
	if !reflect.DeepEqual(streamed.Model.Encoder.Lifts, m.Encoder.Lifts) || streamed.Score.Accuracy() < 0.97 {
		t.Errorf("streamed, %q get %v", addedInputs(streamed.Model), streamed.Score.Accuracy())
	}
	_, want, _ := m.ClassifyRows(run.Data.X, 1, true)
	for i, line := range strings.Split(text, "\n")[1:20] {
		cells := strings.Split(line, ",")
		named := map[string]any{"a": cells[0], "colour": cells[1], "b": cells[2], "c": cells[3], "rare": cells[4]}
		row, _ := m.Encoder.Row(named)
		var byName, byPlace perceptron.Prediction
		_, _ = m.PredictNamedInto(&byName, named), m.PredictInto(&byPlace, row)
		gap := slices.ContainsFunc(row, math.IsNaN)
		if !slices.Equal(byName.Scores, want[i:i+1]) || !slices.Equal(byPlace.Scores, want[i:i+1]) || gap != (i%9 == 0) {
			t.Errorf("row %d scores %v and %v, but %v in training", i+1, byName.Scores, byPlace.Scores, want[i])
		}
	}
}
