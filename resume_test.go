package perceptron

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/matrix"
)

func someRows(d *Dataset, from, to int) *Dataset {
	x := &matrix.Matrix{Rows: to - from, Cols: d.X.Cols, Values: d.X.Values[from*d.X.Cols : to*d.X.Cols]}
	return &Dataset{X: x, Labels: d.Labels, Y: [][]int32{d.Y[0][from:to]}}
}

// noisyModel returns an averaged model of all but the last 20 rows of d.
func noisyModel(t *testing.T, seed uint64, opt Options) (m *Model, d *Dataset) {
	rng := rand.New(rand.NewPCG(seed, 12))
	classes := make([]int, 220)
	for i := range classes {
		classes[i] = rng.IntN(2 + int(seed%2))
	}
	d, opt.Rule, opt.Epochs = must(FromMatrix(randomData(rng, 220, 5).X, classes)), Averaged, 3
	return must(Train(t.Context(), someRows(d, 0, 200), opt)).Model, d
}

func TestGoingOnCarriesTheMeanWithItsTrueCount(t *testing.T) {
	for seed := range uint64(12) {
		opt := Options{Rate: 0.3, NoBias: seed%4 == 0}
		if seed%3 == 0 {
			opt.Penalty = ElasticNet
		}
		m, d := noisyModel(t, seed, opt)
		for round, earlier := range []float64{600, 660} {
			// The naive mean: the model once for each row behind it, and the weights after each new row.
			sum, terms := m.Clone(), earlier
			add := func(l Layer, times float64) {
				for k, w := range l.Weights {
					for j := range w {
						sum.Weights[k][j] += times * w[j]
					}
					sum.Bias[k] += times * l.Bias[k]
				}
			}
			add(m.Layer, earlier-1)
			res := must(Train(t.Context(), someRows(d, 200, 220), Options{
				Rule: Averaged, From: m, Epochs: 3, Penalty: opt.Penalty, OnStep: func(s Step) { add(s.After, 1); terms++ },
			}))
			add(sum.Clone(), 1/terms-1)
			what := fmt.Sprintf("seed %d, round %d", seed, round)
			near(t, what, res.Model.Layer, sum, 1e-9)
			if o := res.Model.Training.Settings; terms != earlier+60 || o.Rate != 0.3 || res.Model.Training.Scaler != m.Training.Scaler {
				t.Fatalf("%s: %v terms, with %+v", what, terms, o)
			}
			m = res.Model
		}
	}
}

func TestALearnerGoesOnAsTrainDoes(t *testing.T) {
	for seed := range uint64(4) {
		m, d := noisyModel(t, seed, Options{})
		l, rest := must(m.Learner()), someRows(d, 200, 220)
		for i, class := range rest.Y[0] {
			row, _ := rest.X.Row(i)
			must(0, l.Learn(row, d.Labels[0].Classes[class]))
		}
		want := must(Train(t.Context(), rest, Options{Rule: Averaged, From: m, Epochs: 1, Shuffle: new(false)})).Model
		got := must(l.Model())
		near(t, fmt.Sprint("seed ", seed), got.Layer, want.Layer, 0)
		if got.Training.shown() != 620 {
			t.Errorf("the learner's model stands for %d rows", got.Training.shown())
		}
	}
}

func TestACalibrationIsKeptOrItsLossIsTold(t *testing.T) {
	plain, d := noisyModel(t, 2, Options{})
	m := *plain
	m.takeTuning(&Model{Calibration: &Calibration{[]float64{0.5}, []float64{0}}, Shift: []float64{0.25}})

	few := must(Train(t.Context(), someRows(d, 200, 220), Options{Rule: Averaged, From: &m}))
	untuned := must(Train(t.Context(), someRows(d, 200, 220), Options{Rule: Averaged, From: plain}))
	near(t, "less the shift", few.Model.Learnt(), untuned.Model.Layer, 1e-12)
	if few.Model.Calibration == nil || !slices.Equal(few.Model.Shift, m.Shift) || few.Notices() != nil {
		t.Errorf("after a few rows: %+v, %v", few.Model, few.Notices())
	}
	if all := must(Train(t.Context(), d, Options{Rule: Averaged, From: &m})); all.Model.Tuned() || len(all.Notices()) != 1 {
		t.Errorf("after many rows: %+v, %v", all.Model, all.Notices())
	}

	l, row := must(m.Learner()), d.X.Values[:d.X.Cols]
	must(0, l.Learn(row, "1"))
	l = savedAndRead(l)
	var got, want Prediction
	must(0, errors.Join(l.PredictInto(&got, row), must(l.Model()).PredictInto(&want, row)))
	near(t, "probabilities", Layer{Bias: got.Probabilities}, Layer{Bias: want.Probabilities}, 1e-12)
	if len(got.Probabilities) != 2 || !reflect.DeepEqual(must(l.Model()).Shift, m.Shift) || l.Notices() != nil {
		t.Errorf("the learner predicts %+v", got)
	}
	must(0, l.Learn(row, "another"))
	if l = savedAndRead(l); must(l.Model()).Tuned() || len(l.Notices()) != 1 {
		t.Errorf("after a new class: %v", l.Notices())
	}
}

func savedAndRead(l *Learner) *Learner {
	var file bytes.Buffer
	must(0, l.Write(&file))
	return must(ReadLearner(&file))
}

func TestAClosedLearnerRefusesANewClass(t *testing.T) {
	l := must(NewLearner(1, Options{}, "ham", "spam"))
	l.AllowNewClasses(false)
	l = savedAndRead(l)
	if err := l.Learn([]float64{1}, "spma"); !errors.Is(err, ErrUnknownClass) || must(l.Model()).Training.Rows != 0 {
		t.Errorf("got %v", err)
	}
	must(0, l.Learn([]float64{1}, "spam"))
	l.AllowNewClasses(true)
	must(0, l.Learn([]float64{1}, "eggs"))
}

func TestTheSpreadOfTheMarginFollowsTheRows(t *testing.T) {
	m, d := noisyModel(t, 0, Options{})
	l := must(m.Learner())
	for range 5 {
		teach(t, l, d, 0, d.X.Rows)
	}
	again := must(Train(t.Context(), d, Options{From: m})).Model
	for rows, m := range map[float64]*Model{200 + 1000: must(l.Model()), 200 + 220: again} {
		if got, want := m.Training.Settings.MarginSpread, math.Sqrt(rows/2/250); math.Abs(got-want) > 1e-9 {
			t.Errorf("after %v rows it is %v, not %v", rows, got, want)
		}
	}
}
