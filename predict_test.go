package perceptron

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/layer"
)

func TestNamedValuesAreReadLikeCells(t *testing.T) {
	m := must(Load("testdata/saved/model-v1.json"))
	nan := math.NaN()
	for _, c := range []struct {
		named map[string]any
		plain []float64 // weight, then colour: green, red, yellow
	}{
		{map[string]any{"weight": 150, "colour": "red", "id": "x"}, []float64{150, 0, 1, 0}},
		{map[string]any{"Weight": " 1.5e2 ", "COLOUR": "Red "}, []float64{150, 0, 1, 0}},
		{map[string]any{"weight": json.Number("7"), "colour": "blue"}, []float64{7, 0, 0, 0}},
		{map[string]any{"weight": float32(0.1), "colour": nil}, []float64{0.1, 0, 0, 0}},
		{map[string]any{"weight": "$1,099.50", "colour": "red"}, []float64{1099.5, 0, 1, 0}},
		{map[string]any{"weight": "7,5", "colour": "red"}, []float64{7.5, 0, 1, 0}},
		{map[string]any{"weight": nil, "colour": "green"}, []float64{88.5, 1, 0, 0}},
		{map[string]any{"weight": "?", "colour": "yellow"}, []float64{nan, nan, 0, 1}},
	} {
		var got, want Prediction
		if err := m.PredictInto(&got, must(m.Encoder.Row(c.named))); err != nil {
			t.Fatal(err)
		}
		if err := m.PredictInto(&want, c.plain); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got.Scores, want.Scores) || must(m.PredictNamed(c.named)) != want.Classes[0] {
			t.Errorf("%v scores %v, want %v", c.named, got.Scores, want.Scores)
		}
	}
}

func TestPredictNamesWhatIsWrong(t *testing.T) {
	m := must(Load("testdata/saved/model-v1.json"))
	check := func(want string) func(string, error) {
		return func(class string, err error) {
			t.Helper()
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %q, %v; want an error with %s", class, err, want)
			}
		}
	}
	check(`"colour"`)(m.PredictNamed(map[string]any{"weight": 1}))
	check(`"1.4.2" is not a number`)(m.PredictNamed(map[string]any{"weight": "1.4.2", "colour": "red"}))
	check("decimals or thousands")(m.PredictNamed(map[string]any{"weight": "1,234", "colour": "red"}))
	check("weight, colour=green")(m.Predict([]float64{1}))
	check(`"weight" is +Inf`)(m.Predict([]float64{math.Inf(1), 0, 0, 0}))
	check("overflows")(m.Predict([]float64{1e300, 0, 0, 0}))
}

func TestPredictAllocatesNothing(t *testing.T) {
	m, row := must(Load("testdata/saved/model-v1.json")), []float64{math.NaN(), 0, 1, 0}
	var p Prediction
	if n := testing.AllocsPerRun(100, func() { _ = m.PredictInto(&p, row) }); n != 0 {
		t.Errorf("PredictInto allocates %v times", n)
	}
	if sum := p.Probabilities[0] + p.Probabilities[1] + p.Probabilities[2]; math.Abs(sum-1) > 1e-12 {
		t.Errorf("the probabilities sum to %v", sum)
	}
	if n := testing.AllocsPerRun(100, func() { _, _ = m.Predict(row) }); n != 0 && !raceDetector {
		t.Errorf("Predict allocates %v times", n)
	}
}

func TestSparseModelsTakeIndices(t *testing.T) {
	d := must(NewDataset([][]float64{{1, 0, 0}, {0, 0, 1}}, []string{"a", "b"}))
	d.X = sparseTwin(d.X)
	m := must(Train(t.Context(), d, Options{})).Model
	if a, b := must(m.PredictNamed(map[string]any{"1": 1, "99": 5})), must(m.PredictNamed(map[string]any{"x3": 1})); a != "a" || b != "b" {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestASparseRowScoresAsTheDenseOne(t *testing.T) {
	for _, name := range []string{"model-v1", "model-v1-fourier", "model-v1-sparse"} {
		m := must(Load("testdata/saved/" + name + ".json"))
		var got, want Prediction
		err := cmp.Or(m.PredictSparseInto(&got, []int32{2, 0}, []float64{1, 7.5}), m.PredictInto(&want, []float64{7.5, 0, 1, 0}))
		if err != nil || !slices.Equal(got.Scores, want.Scores) {
			t.Errorf("%s scores %v, want %v; %v", name, got.Scores, want.Scores, err)
		}
		for _, index := range [][]int32{{1, 1}, {-1, 0}, {0}} {
			if class, err := m.PredictSparse(index, []float64{1, 1}); err == nil {
				t.Errorf("%s gives %s for two values at %v", name, class, index)
			}
		}
	}
}

func TestClassifyRowsEqualsRowByRow(t *testing.T) {
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 8))
		d := randomData(rng, 4500, 2+rng.IntN(30))
		if seed%2 == 0 {
			d.X = sparseTwin(d.X)
		}
		m := must(Train(t.Context(), d, Options{Epochs: 1})).Model
		classes, nets, err := m.ClassifyRows(d.X, 3, true)
		must(0, err)
		class, net := make([]int, len(m.Labels)), make([]float64, len(m.Bias))
		for i := range d.X.Rows {
			p, index := d.X.Row(i)
			m.scorer().Row(net, p, index)
			layer.Decide(class, net, false)
			if !slices.Equal(class, classes[i*len(class):][:len(class)]) || !slices.Equal(net, nets[i*len(net):][:len(net)]) {
				t.Fatalf("seed %d: row %d differs", seed, i)
			}
		}
		for _, i := range []int{4400, 2100} {
			p, _ := d.X.Row(i)
			p[0] = math.Inf(1)
		}
		if _, _, err := m.ClassifyRows(d.X, 3, false); fmt.Sprint(err) != (&RowOverflowError{2100}).Error() {
			t.Errorf("seed %d: got %v", seed, err)
		}
	}
}

// A learner sums its mean in another order than its model does, which must not change the class of a row on the boundary.
func TestALearnerBreaksTiesAsItsModelDoes(t *testing.T) {
	tenths := func(rng *rand.Rand) []float64 {
		return []float64{float64(rng.IntN(5)-2) / 10, float64(rng.IntN(5)-2) / 10}
	}
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 22))
		classes := []string{"a", "b", "c"}[:2+seed%2]
		l := must(NewLearner(2, Options{Rule: Averaged, NoBias: true}, classes...))
		for range 12 {
			must(0, l.Learn(tenths(rng), pick(rng, classes...)))
			for range 10 {
				row := tenths(rng)
				if got, want := must(l.Predict(row)), must(must(l.Model()).Predict(row)); got != want {
					t.Fatalf("seed %d: the learner gives %v the class %s, and its model %s", seed, row, got, want)
				}
			}
		}
	}
}
