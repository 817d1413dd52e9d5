package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
)

// shopRows has a class that follows income, in large units, and a little the plan. The ratio, in tiny units, is noise.
func shopRows(rows, classes int) string {
	rng := rand.New(rand.NewPCG(3, 3))
	text := []byte("ratio,income,plan,label\n")
	for range rows {
		income, plan := rng.NormFloat64(), rng.IntN(3)
		class := max(0, min(classes-1, int(1+income+0.3*float64(plan-1)+0.3*rng.NormFloat64())))
		text = fmt.Appendf(text, "%.7f,%.0f,%c,c%d\n", rng.NormFloat64()/1e4, 5e4+1e4*income, 'a'+plan, class)
	}
	return string(text)
}

func trainOnShop(t *testing.T, text string, job Job) *perceptron.Model {
	t.Helper()
	job.Options.Rule = perceptron.Averaged
	run, err := Train(t.Context(), textSource("shop.csv", text), job)
	if err != nil {
		t.Fatal(err)
	}
	return run.Model
}

func predictions(t *testing.T, m *perceptron.Model, text string) (all Predictions) {
	t.Helper()
	err := Classify(t.Context(), m, textSource("new.csv", text), Output{Explain: true}, func(p *Predictions) error {
		all = *p
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEffectsRankByWeightTimesSpread(t *testing.T) {
	for _, rows := range []int{500, 90_000} {
		m := trainOnShop(t, shopRows(rows, 2), Job{Lift: NoLift, Stream: rows > 500})
		effects, w := m.Effects(10), m.Weights[0]
		if top := effects[0]; top.Input != 1 || math.Abs(top.Spread/1e4-1) > 0.06 || top.Size != w[1]*top.Spread {
			t.Errorf("the effects are %+v", effects)
		}
		if math.Abs(w[0]) < math.Abs(w[1]) {
			t.Errorf("the noise should have the larger raw weight: %v", w)
		}
		// The same amount on every category is only a bias.
		w[2], w[3], w[4] = w[2]+100, w[3]+100, w[4]+100
		for k, e := range m.Effects(10) {
			if math.Abs(e.Size-effects[k].Size) > 1e-9 {
				t.Errorf("%+v became %+v", effects[k], e)
			}
		}
	}
}

func TestAWideModelKeepsTheSpreadsOfItsStrongestInputs(t *testing.T) {
	const rows, telling = 3000, 2_000_000
	var text []byte
	for i := range rows {
		text = fmt.Appendf(text, "%d %d:1 %d:1 %d:%d\n", i%2, 1+i, 600_000+i, telling+1, 2*(i%2)-1)
	}
	everyRowMoves := perceptron.Options{Rule: perceptron.Margin, Margin: 1e4, Epochs: 1}
	run, err := Train(t.Context(), textSource("wide.svm", string(text)), Job{Options: everyRowMoves})
	var file strings.Builder
	if err != nil || run.Model.Write(&file) != nil {
		t.Fatal(err)
	}
	m, err := perceptron.Read(strings.NewReader(file.String()))
	if err != nil {
		t.Fatal(err)
	}
	effects := m.Effects(2 * rows)
	if want := (perceptron.Effect{Input: telling, Spread: 1, Size: rows}); len(effects) != mostSpreads || effects[0] != want {
		t.Fatalf("%d effects, and the first is %+v", len(effects), effects[0])
	}
	if want := math.Sqrt(rows-1) / rows; math.Abs(effects[1].Spread-want) > 1e-12 {
		t.Errorf("an input of one row has the spread %g, want %g", effects[1].Spread, want)
	}
	if m.Training.SpreadInputs[0] = telling + 1; m.Validate() == nil {
		t.Error("a spread for an input past the last was accepted")
	}
}

// Over the training rows, the effects of all three columns are the lead's distance from its mean.
func TestEffectsAddUp(t *testing.T) {
	// Far values and gaps give the columns rank and gap inputs.
	const rows = 440
	text := shopRows(rows-40, 2) + strings.Repeat("0,,a,c1\n", 38) + "0,-9999999,b,c0\n0,9999999,b,c1\n"
	m := trainOnShop(t, text, Job{})
	p := predictions(t, m, text)
	mean, byIncome := sum(p.Scores)/rows, 0
	for i, class := range p.Classes {
		reasons := p.Reasons[i*explain.ReasonsEach:][:explain.ReasonsEach]
		got, want := reasons[0].Effect+reasons[1].Effect+reasons[2].Effect, float64(2*class-1)*(p.Scores[i]-mean)
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("row %d: %v add up to %v, want %v", i, reasons, got, want)
		}
		if strings.HasPrefix(reasons[0].Input, "income=") {
			byIncome++
		}
	}
	if len(m.Encoder.Ranks) == 0 || len(m.Encoder.Gaps) == 0 || byIncome < rows*2/3 {
		t.Errorf("income decides %d rows, with the inputs %v", byIncome, m.Encoder.Names())
	}
}

// Products of no weight change nothing, but make the explainer score each row again for each column.
func TestReplacingAColumnAgreesWithSumming(t *testing.T) {
	for _, classes := range []int{2, 3} {
		m, text := trainOnShop(t, shopRows(200, classes), Job{Lift: NoLift}), shopRows(50, classes)+"0,,unheard,c0\n"
		reasons := func() []perceptron.Reason { // A filled gap has no effect, but for rounding.
			return slices.DeleteFunc(predictions(t, m, text).Reasons, func(r perceptron.Reason) bool { return math.Abs(r.Effect) < 1e-9 })
		}
		want := reasons()
		m.Encoder.Products = feature.Products{{0, 1}}
		for k := range m.Weights {
			m.Weights[k] = append(slices.Clip(m.Weights[k]), 0)
		}
		same := func(a, b perceptron.Reason) bool { return a.Input == b.Input && math.Abs(a.Effect-b.Effect) < 1e-9 }
		if got := reasons(); !slices.EqualFunc(got, want, same) {
			t.Fatalf("%d classes: %v, want %v", classes, got, want)
		}
	}
}
