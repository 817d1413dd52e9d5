package pipeline

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
)

// A batch is the lines of a file, from a world that changes with its number: other sizes, shops, words and indices.
type batch struct {
	sparse bool
	lines  []string
}

func newBatch(rng *rand.Rand, sparse bool, number, rows int) batch {
	b, size := batch{sparse: sparse}, math.Pow(100, float64(number*(rng.IntN(3)-1)))
	for i := range rows {
		class := i % (2 + number/2)
		amount := fmt.Sprint(size * math.Exp(2*rng.NormFloat64()))
		if sparse {
			b.lines = append(b.lines, fmt.Sprintf("%d %d:%s %d:1", class, 1+2*rng.IntN(3+number), amount, 20+9*number+3*class))
			continue
		}
		if i%7 == 6 {
			amount = ""
		}
		b.lines = append(b.lines, fmt.Sprintf("shop%d,the w%dx%d dish%d,%s,%d", 2*number+rng.IntN(2), number, class, rng.IntN(9), amount, class))
	}
	return b
}

func (b batch) source() Source {
	text := strings.Join(b.lines, "\n") + "\n"
	if b.sparse {
		return Source{Name: "batch.svm", Reader: strings.NewReader(text)}
	}
	return Source{Name: "batch.csv", Reader: strings.NewReader("shop,note,amount,label\n" + text)}
}

func (b batch) warned() Source {
	src := b.source()
	src.Warn = true
	return src
}

func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// firstModel crosses the kinds of input with the lifts and the rules.
func firstModel(t *testing.T, seed int, first batch) *perceptron.Model {
	job := Job{Options: perceptron.Options{Rule: perceptron.Averaged, Epochs: 3}, Calibrate: seed%7 == 0}
	lifts := []feature.Recipe{nil, feature.RandomFourier(5), feature.RandomFerns(4), feature.Polynomial(2), nil}
	job.Lift = lifts[seed%len(lifts)]
	switch {
	case first.sparse:
		job.Lift = nil
	case seed%len(lifts) == 3:
		job.Columns.Ignore = []string{"note"}
	default:
		job.Columns.Text = []string{"note"}
	}
	switch seed % 6 {
	case 1:
		job.Options.Rule = perceptron.Margin
	case 2:
		job.Options.Penalty = perceptron.ElasticNet
	}
	return sure(Train(t.Context(), first.source(), job)).Model
}

func scoresOf(t *testing.T, m *perceptron.Model, b batch) (scores []float64) {
	sure(0, Classify(t.Context(), m, b.warned(), Output{Scores: true}, func(p *Predictions) error {
		scores = append(scores, p.Scores...)
		return nil
	}))
	return scores
}

func almostEqual(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= 1e-7*(1+math.Abs(x)) })
}

func saved(write func(*bytes.Buffer) error) *bytes.Buffer {
	var file bytes.Buffer
	return sure(&file, write(&file))
}

func TestNoModelRefusesRowsThatItHasLearnt(t *testing.T) {
	for seed := range 20 {
		rng, sparse := rand.New(rand.NewPCG(uint64(seed), 25)), seed%4 == 3
		learnt := newBatch(rng, sparse, 0, 120)
		m := firstModel(t, seed, learnt)
		l := sure(m.Learner())
		for number := 1; number <= 2; number++ {
			b, job := newBatch(rng, sparse, number, 30), Job{From: m}
			job.Columns.Classes, job.Options.Epochs = []string{"2"}[:number-1], 2
			m = sure(Train(t.Context(), b.warned(), job)).Model
			job.Stream = true
			if streamed := sure(Train(t.Context(), b.warned(), job)).Model; !reflect.DeepEqual(streamed.Encoder.Names(), m.Encoder.Names()) {
				t.Fatalf("seed %d: a stream grows other inputs", seed)
			}
			sure(0, Update(t.Context(), l, b.warned(), job))
			learnt.lines = append(learnt.lines, b.lines...)
		}
		for _, m := range []*perceptron.Model{m, sure(l.Model())} {
			m = sure(perceptron.Read(saved(func(w *bytes.Buffer) error { return m.Write(w) })))
			for range 8 {
				from := rng.IntN(len(learnt.lines) - 3)
				subset := batch{sparse, learnt.lines[from:min(from+3+rng.IntN(20), len(learnt.lines))]}
				if _, err := Evaluate(t.Context(), m, subset.source()); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		}
	}
}

func TestGrowingAloneChangesNoScore(t *testing.T) {
	for seed := range 10 {
		rng, sparse := rand.New(rand.NewPCG(uint64(seed), 26)), seed%4 == 3
		first := newBatch(rng, sparse, 0, 120)
		m := firstModel(t, seed, first)
		// New texts change the rarity of each term, so these rows are given none.
		for k, line := range first.lines {
			if cells := strings.Split(line, ","); !sparse {
				first.lines[k] = cells[0] + ",," + cells[2] + "," + cells[3]
			}
		}
		job := Job{From: m, Options: perceptron.Options{KeepStart: true}}
		grown := sure(Train(t.Context(), newBatch(rng, sparse, 1, 30).warned(), job)).Model
		if gained := grown.Encoder.Width() > m.Encoder.Width(); gained == (m.Encoder.Ferns != nil) {
			t.Errorf("seed %d: from %d inputs to %d", seed, m.Encoder.Width(), grown.Encoder.Width())
		}
		if !almostEqual(scoresOf(t, m, first), scoresOf(t, grown, first)) {
			t.Errorf("seed %d: the scores have changed", seed)
		}
	}
}

func TestALearnerThatGrowsIsSavedWholeAndPredictsAsItsModel(t *testing.T) {
	for seed := range 15 {
		rng, sparse := rand.New(rand.NewPCG(uint64(seed), 27)), seed%4 == 3
		whole := sure(firstModel(t, seed, newBatch(rng, sparse, 0, 120)).Learner())
		file := func(l *perceptron.Learner) *bytes.Buffer {
			return saved(func(w *bytes.Buffer) error { return l.Write(w) })
		}
		second, third := newBatch(rng, sparse, 1, 30), newBatch(rng, sparse, 2, 30)
		sure(0, Update(t.Context(), whole, second.warned(), Job{}))
		split, snapshot := sure(perceptron.ReadLearner(file(whole))), sure(whole.Model())
		before := saved(func(w *bytes.Buffer) error { return snapshot.Write(w) }).String()
		for _, l := range []*perceptron.Learner{whole, split} {
			sure(0, Update(t.Context(), l, third.warned(), Job{Columns: Columns{Classes: []string{"2"}}}))
		}
		if file(whole).String() != file(split).String() {
			t.Errorf("seed %d: the saved learner went another way", seed)
		}
		if saved(func(w *bytes.Buffer) error { return snapshot.Write(w) }).String() != before {
			t.Errorf("seed %d: a snapshot has changed", seed)
		}
		row := map[string]any{"shop": "shop5", "note": "the w2x1 dish3 again", "amount": 2}
		if sparse {
			row = map[string]any{"1": 2, "9": 0.5, "41": 1, "42": 1}
		}
		var got, want perceptron.Prediction
		sure(0, whole.PredictNamedInto(&got, row))
		sure(0, sure(whole.Model()).PredictNamedInto(&want, row))
		slices.Sort(got.Unseen)
		if !almostEqual(got.Scores, want.Scores) || !slices.Equal(got.Unseen, want.Unseen) {
			t.Errorf("seed %d: the learner says %v %v, and its model %v %v", seed, got.Scores, got.Unseen, want.Scores, want.Unseen)
		}
	}
}

// intents returns rows of some of many classes. Each has two of its class's three words, and common ones.
func intents(rng *rand.Rand, from, to, each int) Source {
	text := "text,label\n"
	for range each {
		for class := from; class < to; class++ {
			text += fmt.Sprintf("please %d-%d c%dw%d my c%dw%d now,c%d\n",
				rng.IntN(20), rng.IntN(20), class, rng.IntN(3), class, rng.IntN(3), class)
		}
	}
	return Source{Name: "intents.csv", Reader: strings.NewReader(text)}
}

func TestANewClassIsFoundAfterOnePass(t *testing.T) {
	rng, job := rand.New(rand.NewPCG(1, 28)), Job{Options: perceptron.Options{Rule: perceptron.Averaged}}
	m := sure(Train(t.Context(), intents(rng, 0, 149, 15), job)).Model
	job.From, job.Columns.Classes = m, []string{"c149"}
	l := sure(m.Learner())
	sure(0, Update(t.Context(), l, intents(rng, 149, 150, 100), job))
	for _, grown := range []*perceptron.Model{sure(l.Model()), sure(Train(t.Context(), intents(rng, 149, 150, 100), job)).Model} {
		found := sure(Evaluate(t.Context(), grown, intents(rng, 149, 150, 50))).Accuracy()
		if held := sure(Evaluate(t.Context(), grown, intents(rng, 0, 149, 2))).Accuracy(); found < 0.9 || held < 0.98 {
			t.Errorf("found %v of the new class, and %v of the others", found, held)
		}
	}
}

func TestAFewRowsOfTextTakeOneEpoch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 29))
	m := sure(Train(t.Context(), intents(rng, 0, 10, 100), Job{Options: perceptron.Options{Rule: perceptron.Averaged}})).Model
	if o := sure(Train(t.Context(), intents(rng, 0, 10, 2), Job{From: m})).Model.Training.Settings; o.Epochs != 1 {
		t.Errorf("%d epochs of %s", o.Epochs, o.Rule)
	}
}

// skewedRows returns a file whose amounts have far values, and whose label is whether they pass 1.
func skewedRows(rng *rand.Rand, rows int, shift float64) Source {
	text := "amount,age,trust,label\n"
	for range rows {
		amount := math.Exp(2 * rng.NormFloat64())
		text += fmt.Sprintf("%.4f,%.2f,%d,%t\n", amount, shift+40+10*rng.NormFloat64(), 1+rng.IntN(3), amount > 1)
	}
	return Source{Name: "rows.csv", Reader: strings.NewReader(text)}
}

func TestLaterRowsAddRanksUnlessNoLiftWasAskedFor(t *testing.T) {
	for lift, want := range map[feature.Recipe]int{nil: 1, NoLift: 0} {
		rng := rand.New(rand.NewPCG(1, 2))
		job := Job{Lift: lift, Options: perceptron.Options{Rule: perceptron.Averaged}}
		first := sure(Train(t.Context(), skewedRows(rng, 20, 0), job)).Model
		next := sure(Train(t.Context(), skewedRows(rng, 200, 0), Job{From: first})).Model
		if got := len(next.Encoder.Ranks); len(first.Encoder.Ranks) != 0 || got != want {
			t.Errorf("lift %v: %d ranks, want %d", lift, got, want)
		}
	}
}

func TestTheScalingIsThatOfAllTheRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	job := Job{Lift: NoLift, Options: perceptron.Options{Rule: perceptron.Averaged}}
	var m *perceptron.Model
	var ages []float64
	for batch, rows := range []int{40, 100, 7} {
		run := sure(Train(t.Context(), skewedRows(rng, rows, 5*float64(batch)), job))
		for i := range rows {
			ages = append(ages, run.Data.X.At(i, 1))
		}
		m, job = run.Model, Job{From: run.Model}
	}
	var mean, squares float64
	for _, age := range ages {
		mean, squares = mean+age/float64(len(ages)), squares+age*age/float64(len(ages))
	}
	s, deviation := m.Training.Scaler, math.Sqrt(squares-mean*mean)
	if math.Abs(s.Centre[1]-mean) > 1e-9 || math.Abs(s.Factor[1]*deviation-1) > 1e-9 || m.Training.Mean[1] != s.Centre[1] {
		t.Errorf("centre %v and factor %v, for the mean %v and the deviation %v", s.Centre[1], s.Factor[1], mean, deviation)
	}
}

func TestTheColumnOfWeightsGoesOn(t *testing.T) {
	rows := func() Source { return skewedRows(rand.New(rand.NewPCG(5, 6)), 60, 0) }
	weighted := Columns{Weight: "trust"}
	first := sure(Train(t.Context(), rows(), Job{Columns: weighted, Options: perceptron.Options{Epochs: 1}})).Model
	want := sure(Train(t.Context(), rows(), Job{From: first, Columns: weighted})).Model
	if got := sure(Train(t.Context(), rows(), Job{From: first})).Model; !reflect.DeepEqual(got.Layer, want.Layer) {
		t.Errorf("got %v, want %v", got.Layer, want.Layer)
	}
	unweighted := Source{Name: "rows.csv", Reader: strings.NewReader("amount,age,label\n2,30,true\n0.5,50,false\n")}
	if run := sure(Train(t.Context(), unweighted, Job{From: first})); run.Data.Weights != nil {
		t.Errorf("a file without the column has the weights %v", run.Data.Weights)
	}
}

func TestALateInputHasItsEffect(t *testing.T) {
	for _, otherWords := range []int{11, mostSpreads + 1} { // The second model keeps only its strongest spreads.
		reviews := func(words ...string) Source {
			text := "note,label\n"
			for i := range 2000 {
				text += fmt.Sprintf("w%d %s w%d,%d\n", i%otherWords, words[i%2], i*7%otherWords, i%2)
			}
			return Source{Name: "reviews.csv", Reader: strings.NewReader(text)}
		}
		job := Job{Options: perceptron.Options{Rule: perceptron.Averaged}, Columns: Columns{Text: []string{"note"}}}
		first := sure(Train(t.Context(), reviews("cold", "fine"), job)).Model
		m := sure(Train(t.Context(), reviews("stale", "fresh"), Job{From: first})).Model
		var strongest []string
		for _, e := range m.Effects(20) {
			strongest = append(strongest, m.Encoder.Names()[e.Input])
		}
		if !slices.ContainsFunc(strongest, func(name string) bool { return strings.Contains(name, "stale") }) {
			t.Errorf("among %d inputs the strongest are %q, and the new word is not one", m.Encoder.Width(), strongest)
		}
	}
}
