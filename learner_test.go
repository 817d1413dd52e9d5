package perceptron

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// onlineCase returns one label's rows, and options that a learner can follow.
func onlineCase(seed uint64) (*Dataset, Options) {
	rng := rand.New(rand.NewPCG(seed, 3))
	d, o := randomData(rng, 40, 2+rng.IntN(30)), randomOptions(rng)
	d.Labels, d.Y, d.Weights = d.Labels[:1], d.Y[:1], nil
	o.Rule, o.Margin, o.Epochs, o.Shuffle, o.Balanced = pick(rng, Online, Margin, Averaged), 0, 1, new(false), false
	o.ClassWeights = map[string]float64{"1": 2}
	return d, o
}

func teach(t *testing.T, l *Learner, d *Dataset, from, to int) {
	t.Helper()
	for i := from; i < to; i++ {
		row, _ := d.X.Row(i)
		if err := l.Learn(row, d.Labels[0].Classes[d.Y[0][i]]); err != nil {
			t.Fatal(err)
		}
	}
}

func written(t *testing.T, l *Learner) string {
	t.Helper()
	var text bytes.Buffer
	if err := l.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestALearnerTakesTheStepsOfTrain(t *testing.T) {
	for seed := range uint64(200) {
		d, o := onlineCase(seed)
		want := must(Train(t.Context(), d, o)).Model
		used := want.Training.Settings
		o.Scaler, o.Margin, o.MarginSpread = want.Training.Scaler, used.Margin, used.MarginSpread
		l := must(NewLearner(d.X.Cols, o, d.Labels[0].Classes...))
		teach(t, l, d, 0, d.X.Rows)
		near(t, fmt.Sprint("seed ", seed), must(l.Model()).Layer, want.Layer, 0)
	}
}

func TestASplitRunEqualsAnUnbrokenOne(t *testing.T) {
	for seed := range uint64(200) {
		d, o := onlineCase(seed)
		o.Scaler = must(Train(t.Context(), d, o)).Model.Training.Scaler
		whole, split := must(NewLearner(d.X.Cols, o)), must(NewLearner(d.X.Cols, o))
		teach(t, whole, d, 0, d.X.Rows)
		at := int(seed) % d.X.Rows
		teach(t, split, d, 0, at)
		split = must(ReadLearner(strings.NewReader(written(t, split))))
		teach(t, split, d, at, d.X.Rows)
		near(t, fmt.Sprint("seed ", seed), must(split.Model()).Layer, must(whole.Model()).Layer, 0)
		if written(t, split) != written(t, whole) {
			t.Fatalf("seed %d: the states differ", seed)
		}
	}
}

func TestANewClassArrivesWhileOthersPredict(t *testing.T) {
	centres := map[string][]float64{"a": {-3, 0}, "b": {3, 0}, "c": {0, 4}, "d": {0, -4}}
	l := must(NewLearner(2, Options{Rule: Averaged}, "a", "b"))
	learn := func(classes string) {
		for _, class := range strings.Split(strings.Repeat(classes, 200), "") {
			if err := l.Learn(centres[class], class); err != nil {
				t.Error(err)
			}
		}
	}
	learn("ab")
	stop := make(chan struct{})
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for {
				if class, err := l.Predict(centres["b"]); class != "b" || err != nil {
					t.Errorf("b was predicted as %q, %v", class, err)
				}
				select {
				case <-stop:
					return
				default:
				}
			}
		})
	}
	learn("abc")
	learn("abcd")
	close(stop)
	readers.Wait()
	for class, row := range centres {
		if got := must(l.Predict(row)); got != class {
			t.Errorf("%s is predicted as %s", class, got)
		}
	}
}

func TestOldWeightsOutliveANewClass(t *testing.T) {
	l := must(NewLearner(2, Options{Start: &Layer{Weights: [][]float64{{2, 1}}}}, "a", "b"))
	before := must(l.Model())
	// On this row b's neuron rightly stays off, and only a's has to learn.
	if err := l.Learn([]float64{-1, 0}, "c"); err != nil {
		t.Fatal(err)
	}
	after := must(l.Model())
	near(t, "before", before.Layer, Layer{Weights: [][]float64{{2, 1}}, Bias: []float64{0}}, 0)
	near(t, "after", after.Layer, Layer{Weights: [][]float64{{-1, -1}, {2, 1}, {0, 0}}, Bias: []float64{-1, 0, 0}}, 0)
	if !slices.Equal(before.Labels[0].Classes, []string{"a", "b"}) || !slices.Equal(after.Labels[0].Classes, []string{"a", "b", "c"}) {
		t.Errorf("classes %v, then %v", before.Labels[0].Classes, after.Labels[0].Classes)
	}
}

func TestABadRowChangesNothing(t *testing.T) {
	l := must(NewLearner(2, Options{Rule: Averaged}, "a", "b"))
	want := written(t, l)
	for _, row := range [][]float64{nil, {1}, {1, math.Inf(1)}, {1e308, 1}} {
		if l.Learn(row, "c") == nil {
			t.Errorf("%v was learnt", row)
		}
	}
	if l.Learn([]float64{1, 1}, " ") == nil || written(t, l) != want {
		t.Error("a refused row left a trace")
	}
}

func TestALearnerRefusesWhatNeedsAllRows(t *testing.T) {
	for _, o := range []Options{{Rule: Batch}, {Rule: Pocket}, {Rule: MaxMargin}, {Balanced: true}, {Shuffle: new(true)}, {Scale: new(true)}, {Rate: -1}} {
		if _, err := NewLearner(2, o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	if _, err := must(NewLearner(2, Options{})).Predict([]float64{1, 2}); err == nil {
		t.Error("a learner with no classes predicted")
	}
}

func TestALearnerGoesOnFromAModel(t *testing.T) {
	m := must(Load("testdata/saved/model-v1.json"))
	start := m.Clone()
	l := must(m.Learner())
	near(t, "start", must(l.Model()).Layer, start, 0)
	melon := map[string]any{"weight": 900, "colour": "green"}
	for range 20 {
		if err := l.LearnNamed(melon, "melon"); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "learner.json")
	if err := l.Save(path); err != nil {
		t.Fatal(err)
	}
	if got := must(must(must(LoadLearner(path)).Model()).PredictNamed(melon)); got != "melon" {
		t.Errorf("a melon is predicted as %s", got)
	}
	near(t, "the model", m.Layer, start, 0)
}

func TestALearnerPredictsAsItsModelDoes(t *testing.T) {
	for seed := range uint64(200) {
		d, o := onlineCase(seed)
		for k := 0; seed%2 == 0 && k < len(d.X.Values); k++ {
			d.X.Values[k] = math.Round(d.X.Values[k] / 2) // Small whole numbers meet ties.
		}
		o.Scaler = must(Train(t.Context(), d, o)).Model.Training.Scaler
		l, byName := must(NewLearner(d.X.Cols, o, d.Labels[0].Classes...)), must(NewLearner(d.X.Cols, o, d.Labels[0].Classes...))
		for i := range d.X.Rows {
			row, _ := d.X.Row(i)
			named := map[string]any{}
			for j, v := range row {
				named[fmt.Sprint("x", j+1)] = v
			}
			var got, want Prediction
			must(0, l.PredictInto(&got, row))
			must(0, must(l.Model()).PredictInto(&want, row))
			near(t, "scores", Layer{Bias: got.Scores}, Layer{Bias: want.Scores}, 1e-9)
			if got.Classes[0] != want.Classes[0] || must(byName.PredictNamed(named)) != want.Classes[0] {
				t.Fatalf("seed %d, row %d: got %v, want %v", seed, i, got, want)
			}
			teach(t, l, d, i, i+1)
			must(0, byName.LearnNamed(named, d.Labels[0].Classes[d.Y[0][i]]))
		}
		near(t, fmt.Sprint("seed ", seed), must(byName.Model()).Layer, must(l.Model()).Layer, 0)
	}
}

// A learner sums a mean's net input in another order than its model does, which shows only on the boundary.
func TestALearnerAgreesWithItsModelOnTheBoundary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 9))
	l := must(NewLearner(3, Options{Rule: Averaged}, "a", "b"))
	for range 200 {
		row := []float64{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
		must(0, l.Learn(row, pick(rng, "a", "b")))
		m := must(l.Model())
		w := m.Weights[0]
		row[2] = -(m.Bias[0] + w[0]*row[0] + w[1]*row[1]) / w[2]
		if got, want := must(l.Predict(row)), must(m.Predict(row)); got != want {
			t.Fatalf("%v is %s to the learner, and %s to its model", row, got, want)
		}
	}
}

func TestPredictingBetweenRowsCopiesNoWeights(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector makes pools allocate")
	}
	rng := rand.New(rand.NewPCG(1, 9))
	l, row := must(NewLearner(50, Options{Rule: Averaged}, "a", "b", "c")), make([]float64, 50)
	turn := func() {
		for j := range row {
			row[j] = rng.NormFloat64()
		}
		must(l.Predict(row))
		must(0, l.Learn(row, pick(rng, "a", "b", "c")))
	}
	for range 20 {
		turn()
	}
	if allocations := testing.AllocsPerRun(200, turn); allocations > 0 {
		t.Errorf("%v allocations a row", allocations)
	}
}

func BenchmarkLearner(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 9))
	d := randomData(rng, 1000, 784)
	for _, calls := range []string{"predict", "learn", "predict-learn"} {
		b.Run(calls, func(b *testing.B) {
			l := must(NewLearner(d.X.Cols, Options{Rule: Averaged}))
			for i := range d.X.Rows {
				row, _ := d.X.Row(i)
				must(0, l.Learn(row, "0123456789"[i%10:][:1]))
			}
			for i := 0; b.Loop(); i++ {
				row, _ := d.X.Row(i % d.X.Rows)
				if calls != "learn" {
					must(l.Predict(row))
				}
				if calls != "predict" {
					must(0, l.Learn(row, "0123456789"[i%10:][:1]))
				}
			}
		})
	}
}

func TestALearnerTakesOtherSettings(t *testing.T) {
	l := must(NewLearner(1, Options{}, "a", "b"))
	must(0, l.Learn([]float64{1}, "a"))
	must(0, l.Configure(func(o *Options) { o.Rate = 0.25 }))
	must(0, l.Learn([]float64{2}, "b"))
	want := Layer{Weights: [][]float64{{-0.5}}, Bias: []float64{-0.75}}
	near(t, "a lower rate", must(l.Model()).Layer, want, 0)

	before := written(t, l)
	if l.Configure(func(o *Options) { o.Rule = Batch }) == nil || written(t, l) != before {
		t.Error("refused settings left a trace")
	}
	must(0, l.Configure(func(o *Options) { o.Rule, o.Penalty = Averaged, L2 }))
	near(t, "another rule", must(l.Model()).Layer, want, 0)
	must(0, l.Learn([]float64{2}, "b"))
	if m := must(savedAndRead(l).Model()); m.Training.Settings.Rule != Averaged || m.Weights[0][0] <= -0.5 {
		t.Errorf("got %+v", m)
	}
}

func TestOlderFilesGoOnAndGrow(t *testing.T) {
	for _, name := range []string{"model-v1", "model-v2", "learner-v1", "learner-v2"} {
		path := "testdata/saved/" + name + ".json"
		l, err := LoadLearner(path)
		if err != nil {
			l = must(must(Load(path)).Learner())
		}
		before, row, gained := must(l.Model()), map[string]any{}, 0
		for _, c := range before.Encoder.Columns {
			row[c.Name] = 1
			if c.Kind == "category" {
				row[c.Name] = "unheard of"
				gained++
			}
		}
		for range 50 {
			must(0, l.LearnNamed(row, "new"))
		}
		after := must(savedAndRead(l).Model())
		if must(0, after.Validate()); after.Encoder.Width() < before.Encoder.Width()+gained || must(after.PredictNamed(row)) != "new" {
			t.Errorf("%s: the inputs are %v", name, after.Encoder.Names())
		}
	}
}
