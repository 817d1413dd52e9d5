package pipeline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

func aucOn(t *testing.T, m *perceptron.Model, text string) float64 {
	t.Helper()
	score, err := pipeline.Evaluate(t.Context(), m, textOf(text))
	if err != nil {
		t.Fatal(err)
	}
	return score.Labels[0].AUC()
}

func TestARareClassIsRanked(t *testing.T) {
	const ranked = 0.77
	rows, later, unseen := shared.Claims(12_000, 1), shared.Claims(12_000, 2), shared.Claims(12_000, 3)
	first := mustTrain(t, textOf(rows), pipeline.Job{Options: averaged}).Model
	for name, change := range map[string]func(*pipeline.Job){
		"in memory":      func(*pipeline.Job) {},
		"streamed":       func(j *pipeline.Job) { j.Stream = true },
		"sample weights": func(j *pipeline.Job) { j.Columns.Weight = "premium" },
		"class weights":  func(j *pipeline.Job) { j.Options.ClassWeights = map[string]float64{"0": 100, "1": 200} },
		"a small rate":   func(j *pipeline.Job) { j.Options.Rate = 0.001 },
		"l1":             func(j *pipeline.Job) { j.Options.Penalty = perceptron.L1 },
		"l2":             func(j *pipeline.Job) { j.Options.Penalty = perceptron.L2 },
		"no lift":        func(j *pipeline.Job) { j.Lift = pipeline.NoLift },
		"fourier":        func(j *pipeline.Job) { j.Lift = feature.RandomFourier(100) },
		"ferns":          func(j *pipeline.Job) { j.Lift = feature.RandomFerns(100) },
		"products":       func(j *pipeline.Job) { j.Lift = feature.Polynomial(2) },
		"going on":       func(j *pipeline.Job) { j.From = first },
	} {
		job := pipeline.Job{Options: averaged}
		change(&job)
		if auc := aucOn(t, mustTrain(t, textOf(later), job).Model, unseen); auc < ranked {
			t.Errorf("%s: the AUC is %.3f", name, auc)
		}
	}

	fixed := pipeline.Job{Options: averaged}
	fixed.Options.HasMargin = true
	if auc := aucOn(t, mustTrain(t, textOf(rows), fixed).Model, unseen); auc >= ranked {
		t.Errorf("a margin of 0 has an AUC of %.3f, so the rows test nothing", auc)
	}
}

func TestALearnerRanksARareClass(t *testing.T) {
	rows, unseen := shared.Claims(60_000, 2), shared.Claims(12_000, 3)
	job := pipeline.Job{Options: averaged, Lift: pipeline.NoLift}
	m := mustTrain(t, textOf(shared.Claims(1000, 1)), job).Model
	want := aucOn(t, mustTrain(t, textOf(rows), job).Model, unseen)
	d, err := pipeline.Load(t.Context(), textOf(rows), pipeline.Job{From: m})
	if err != nil {
		t.Fatal(err)
	}
	fresh := func(o perceptron.Options) func() (*perceptron.Learner, error) {
		o.Rule = perceptron.Averaged
		return func() (*perceptron.Learner, error) { return perceptron.NewLearner(d.X.Cols, o, "0", "1") }
	}
	scaler := m.Training.Scaler
	for name, c := range map[string]struct {
		start                func() (*perceptron.Learner, error)
		callerScales, ranked bool
	}{
		"from a small model": {m.Learner, false, true},
		"with a scaler":      {fresh(perceptron.Options{Scaler: scaler}), false, true},
		"with none":          {fresh(perceptron.Options{}), true, true},
		"with a margin of 0": {fresh(perceptron.Options{HasMargin: true}), true, false},
	} {
		l, err := c.start()
		if err != nil {
			t.Fatal(err)
		}
		for i, class := range d.Y[0] {
			row := d.X.DenseRow(make([]float64, d.X.Cols), i)
			for j := 0; c.callerScales && j < len(row); j++ {
				row[j] = (row[j] - scaler.Centre[j]) * scaler.Factor[j]
			}
			if err := l.Learn(row, fmt.Sprint(class)); err != nil {
				t.Fatal(err)
			}
		}
		learnt, err := l.Model()
		if err != nil {
			t.Fatal(err)
		}
		named := *m
		named.Layer = learnt.Layer
		for j := 0; c.callerScales && j < d.X.Cols; j++ {
			named.Weights[0][j] *= scaler.Factor[j]
		}
		if auc := aucOn(t, &named, unseen); (auc > want-0.04) != c.ranked {
			t.Errorf("%s: the AUC is %.3f, and that of a run %.3f", name, auc, want)
		}
	}
}

func TestFourierInputsDoNotDrownAColumnOfManyCategories(t *testing.T) {
	rows, unseen := surnames(10_000, 2, 1), surnames(3000, 2, 2)
	auc := func(job pipeline.Job) float64 {
		job.Options = averaged
		return aucOn(t, mustTrain(t, textOf(rows), job).Model, unseen)
	}
	flat, without := auc(pipeline.Job{}), auc(pipeline.Job{Columns: pipeline.Columns{Ignore: []string{"surname"}}})
	if lifted := auc(pipeline.Job{Lift: feature.RandomFourier(100)}); lifted < (flat+without)/2 {
		t.Errorf("the AUC is %.3f; a flat model has %.3f, and %.3f without the column", lifted, flat, without)
	}
}

// surnames returns rows whose label follows a score and, by the given effect, half of 700 names.
func surnames(rows int, effect float64, seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 25))
	text := "surname,score,label\n"
	for range rows {
		name, score, label := rng.IntN(700), rng.NormFloat64(), 0
		if score+effect*float64(name%2)+rng.NormFloat64() > 1 {
			label = 1
		}
		text += fmt.Sprintf("%c%c%c,%.2f,%d\n", 'K'+name%9, 'a'+name/9%9, 'k'+name/81, score, label)
	}
	return text
}

func TestAColumnOfManyCategoriesCountsOnlyIfItTellsTheLabel(t *testing.T) {
	gain := func(effect float64) float64 {
		rows, unseen := textOf(surnames(2500, effect, 1)), surnames(3000, effect, 2)
		with := mustTrain(t, rows, pipeline.Job{Options: averaged}).Model
		job := pipeline.Job{Options: averaged, Columns: pipeline.Columns{Ignore: []string{"surname"}}}
		return aucOn(t, with, unseen) - aucOn(t, mustTrain(t, textOf(surnames(2500, effect, 1)), job).Model, unseen)
	}
	if noise, signal := gain(0), gain(3); noise < -0.01 || signal < 0.1 {
		t.Errorf("the column adds %.3f to the AUC as noise, and %.3f where it tells", noise, signal)
	}
}

func TestFernsOrderTheCategoriesThatTellTheLabel(t *testing.T) {
	job := pipeline.Job{Options: averaged, Lift: feature.RandomFerns(100)}
	job.Columns.Categorical = []string{"days"} // noise
	m := mustTrain(t, textOf(shared.Claims(12_000, 1)), job).Model
	var slanted []string
	for _, slant := range m.Encoder.Ferns.Slants {
		name := m.Encoder.WithoutFerns().Names()[slices.IndexFunc(slant, func(w float64) bool { return w != 0 })]
		if column, _, isCategory := strings.Cut(name, "="); isCategory {
			slanted = append(slanted, column)
		}
	}
	if !slices.Equal(slanted, []string{"agency", "plan"}) {
		t.Errorf("the slants are on %v", slanted)
	}
}

func TestAModelOfFewRowsGainsRanksAsItGoesOn(t *testing.T) {
	incomes := func(rows int, seed uint64) string {
		rng := rand.New(rand.NewPCG(seed, 26))
		text := "income,age,label\n"
		for range rows {
			size, age := rng.NormFloat64(), rng.NormFloat64()
			text += fmt.Sprintf("%.4f,%.2f,%t\n", math.Exp(2*size), age, 2*size+age > 0)
		}
		return text
	}
	unseen, job := incomes(2000, 0), pipeline.Job{Options: averaged}
	want := aucOn(t, mustTrain(t, textOf(incomes(200, 1)), job).Model, unseen)
	first := mustTrain(t, textOf(incomes(20, 1)), job).Model
	job.From = first
	for batch := range uint64(9) {
		job.From = mustTrain(t, textOf(incomes(20, batch+2)), job).Model
	}
	if auc := aucOn(t, job.From, unseen); auc < want-0.02 || len(job.From.Encoder.Ranks) == 0 || first.Encoder.Lifted() {
		t.Errorf("the AUC is %.3f, and %.3f at once; the ranks are %v", auc, want, job.From.Encoder.Ranks)
	}
}
