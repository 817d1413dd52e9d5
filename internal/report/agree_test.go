package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/pipeline"
)

func source(text string) pipeline.Source {
	return pipeline.Source{Name: "a.csv", Reader: strings.NewReader(text)}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func reportOf(t *testing.T, text string, job pipeline.Job) *Run {
	t.Helper()
	run, err := pipeline.Train(t.Context(), source(text), job)
	if err != nil {
		t.Fatal(err)
	}
	return must(Form{JSON: true}.Run(job, run, must(pipeline.Explain(t.Context(), run))))
}

// mixedRows have a skewed column with gaps, a category and a weight, of which some are 0.
func mixedRows(rng *rand.Rand, n int, noise float64) string {
	text := "a,b,colour,weight,label\n"
	for i := range n {
		class := min(i%3, 1) ^ 1
		b := fmt.Sprintf("%.3f", math.Exp(2*rng.NormFloat64()))
		if i%9 == 4 {
			b = ""
		}
		text += fmt.Sprintf("%.3f,%s,%s,%d,%s\n", float64(2*class-1)+noise*rng.NormFloat64(), b,
			[]string{"red", "green", "blue"}[rng.IntN(3)], min(i%11, 1+i%2), []string{"no", "yes"}[class])
	}
	return text
}

// everyMix returns a job for each mix of weights, penalty, lift, calibration and threshold.
func everyMix() []pipeline.Job {
	jobs := []pipeline.Job{{}}
	cross := func(changes ...func(*pipeline.Job)) {
		plain := slices.Clone(jobs)
		for _, change := range changes {
			for _, job := range plain {
				change(&job)
				jobs = append(jobs, job)
			}
		}
	}
	cross(func(j *pipeline.Job) { j.Options.Balanced = true }, func(j *pipeline.Job) { j.Columns.Weight = "weight" })
	cross(func(j *pipeline.Job) { j.Options.Penalty, j.Options.Alpha = perceptron.ElasticNet, 1e-3 })
	cross(func(j *pipeline.Job) { j.Lift = feature.Polynomial(2) }, func(j *pipeline.Job) { j.Lift = feature.RandomFourier(8) },
		func(j *pipeline.Job) { j.Lift = feature.RandomFerns(8) })
	cross(func(j *pipeline.Job) { j.Calibrate = true })
	cross(func(j *pipeline.Job) { j.Threshold = perceptron.BestF1 }, func(j *pipeline.Job) { j.Threshold = perceptron.AtRecall(0.7) },
		func(j *pipeline.Job) { j.Threshold = perceptron.AtPrecision(0.4) })
	return jobs
}

func TestTheReportTheSavedModelAndEvalAgree(t *testing.T) {
	stops := map[perceptron.Stop]int{}
	for k, job := range everyMix() {
		rng := rand.New(rand.NewPCG(24, uint64(k)))
		noise := []float64{0.2, 1}[rng.IntN(2)]
		training, testing := mixedRows(rng, 90, noise), mixedRows(rng, 60, noise)
		job.Options.Rule, job.Options.Seed, job.Options.NoBias = perceptron.Averaged, rng.Uint64(), rng.IntN(4) == 0
		job.Test = new(source(testing))
		job.Test.Force = true
		r := reportOf(t, training, job)
		stops[r.Stop]++
		check := func(holds bool, what string) {
			t.Helper()
			if !holds {
				t.Fatalf("mix %d, %+v: %s\n%s", k, job, what, r.Text())
			}
		}

		var saved bytes.Buffer
		check(r.model.Write(&saved) == nil, "the model is not saved")
		m := must(perceptron.Read(&saved))
		eval := func(text string) *Score {
			src := source(text)
			src.Force = true
			return r.form.Score(must(pipeline.Evaluate(t.Context(), m, src)), m)
		}
		check(bytes.Equal(must(json.Marshal(r.Test)), must(json.Marshal(eval(testing)))), "eval scores the test rows otherwise")
		check(eval(training).Accuracy == r.Accuracy, "eval scores the training rows otherwise")
		check(bytes.Equal(must(json.Marshal(r.bySaved())), must(json.Marshal(must(r.form.summarise(m))))), "show differs")

		allRight := r.run.Score.Right+r.run.Score.Excused == r.Rows
		saysConverged := strings.Contains(r.Text(), "converged")
		check(saysConverged == (r.Stop == perceptron.Converged) && (allRight || !saysConverged), "it has not converged")
		check(!strings.Contains(r.Text(), "no bias") || m.Bias[0] == 0, "there is a bias")
		check(!job.Options.NoBias || job.Threshold != "" || m.Bias[0] == 0, "a bias was added")
		check(strings.Count(r.Text(), "\nNext ") <= 1, "there are several next steps")

		var predictions bytes.Buffer
		src := source(training)
		check(pipeline.Predict(t.Context(), m, src, pipeline.Output{Keep: []string{"label"}, Top: 1}, &predictions) == nil, "predict fails")
		right := 0
		for _, row := range must(csv.NewReader(&predictions).ReadAll())[1:] {
			label, predicted, likeliest := row[0], row[1], row[2]
			if label == predicted {
				right++
			}
			check(predicted == likeliest || job.Calibrate && job.Threshold != "", "the likeliest class is not predicted")
		}
		check(right == r.run.Score.Right, "predict gets other rows right")
	}
	if len(stops) < 3 {
		t.Errorf("the runs ended only so: %v", stops)
	}
}

// bySaved returns the part of a run's report that show repeats.
func (r *Run) bySaved() summary {
	s := r.summary
	s.Weights = r.model.Weights // Those of ferns are not listed.
	return s
}

func TestAColumnThatGivesTheLabelIsNamed(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for name, cell := range map[string]func(class int) string{
		"":        func(int) string { return fmt.Sprintf("%.2f", rng.Float64()) },
		"refund":  func(class int) string { return fmt.Sprintf("%.2f", float64(class)*(1+rng.Float64())) },
		"outcome": func(class int) string { return []string{"kept", "renewed", "left", "moved"}[2*class+rng.IntN(2)] },
		"stay":    func(class int) string { return []string{"", fmt.Sprintf("%.2f", rng.NormFloat64())}[class] },
	} {
		text := "a," + name + "_x,label\n"
		for i := range 200 {
			text += fmt.Sprintf("%.4f,%s,%d\n", rng.NormFloat64(), cell(i/150), i/150)
		}
		for _, job := range []pipeline.Job{{Holdout: 0.3}, {Folds: 3}, {Stream: true}} {
			job.Options.Rule = perceptron.Averaged
			switch r := reportOf(t, text, job); {
			case name == "" && r.Leaks == nil:
			case name == "" || r.Leaks == nil || !slices.Equal(r.Leaks.Columns, []string{name + "_x"}):
				t.Errorf("%q, %+v: the leaks are %+v", name, job, r.Leaks)
			case !strings.Contains(r.Text(), `"`+name+`_x" alone gives the label`):
				t.Error(r.Text())
			}
		}
	}
}

func TestRepeatedRowsAreScoredApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	rows := func(n int) (list []string) {
		for range n {
			list = append(list, fmt.Sprintf("%.4f,%s,%d\n", rng.NormFloat64(), []string{"p", "q"}[rng.IntN(2)], rng.IntN(2)))
		}
		return list
	}
	file := func(lists ...[]string) string { return "a,kind,label\n" + strings.Join(slices.Concat(lists...), "") }
	training, fresh := rows(50), rows(30)
	for _, stream := range []bool{false, true} {
		r := reportOf(t, file(training), pipeline.Job{Stream: stream, Test: new(source(file(training[:20], fresh)))})
		want := must(pipeline.Evaluate(t.Context(), r.model, source(file(fresh)))).Accuracy()
		if l := r.Leaks; l == nil || l.RepeatedRows != 20 || *l.OtherRows != 30 || *l.OtherAccuracy != measure(want) {
			t.Errorf("the leaks are %+v, and the fresh rows score %v", l, want)
		}
	}
	// With a fold for each row, those repeat that have a twin.
	if l := reportOf(t, file(training, training[:7]), pipeline.Job{Folds: 57}).Leaks; l == nil || l.RepeatedRows != 14 {
		t.Errorf("the leaks of folds are %+v", l)
	}
}
