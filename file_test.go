package perceptron

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestAModelRoundTripsEveryBit(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 4))
		want := must(Train(t.Context(), randomData(rng, 20, 2+rng.IntN(20)), randomOptions(rng))).Model
		var text bytes.Buffer
		if err := want.Write(&text); err != nil {
			t.Fatal(err)
		}
		if got := must(Read(&text)); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: read %+v, wrote %+v", seed, got, want)
		}
	}
}

// The saved samples must never be made again: they stand for users' files.
func TestSavedFilesKeepOpening(t *testing.T) {
	rows := map[string][]float64{"apple": {150, 0, 1, 0}, "banana": {120, 0, 0, 1}, "cherry": {8, 0, 1, 0}}
	models := []*Model{
		must(LoadFS(os.DirFS("testdata/saved"), "model-v1.json")),
		must(Load("testdata/saved/model-v1-fourier.json")),
		must(must(LoadLearner("testdata/saved/learner-v1.json")).Model()),
	}
	for k, m := range models {
		for want, row := range rows {
			if got := must(m.Predict(row)); got != want {
				t.Errorf("sample %d predicts %s for %s", k, got, want)
			}
		}
	}
	if got := must(must(Load("testdata/saved/model-v1-sparse.json")).Predict([]float64{1, 0, 9, 0})); got != "1" {
		t.Errorf("the sparse sample predicts %s", got)
	}
}

// The weights are those that the release which saved the learner came to, after the same further rows.
func TestASavedLearnerGoesOnAsItWouldHave(t *testing.T) {
	l := must(LoadLearner("testdata/saved/learner-v2.json"))
	for i, row := range [][]float64{{1, 2}, {-1, 0.5}, {3, -1}, {0.25, 4}, {-2, -2}, {2, 2}} {
		must(0, l.Learn(row, []string{"a", "b", "c"}[i%3]))
	}
	want := Layer{
		Weights: [][]float64{{-1.0 / 6, 13.0 / 6}, {-7.0 / 3, -4.0 / 3}, {2.5, -5.0 / 6}},
		Bias:    []float64{-7.0 / 6, 1.0 / 3, 5.0 / 6},
	}
	near(t, "version 2", must(l.Model()).Layer, want, 1e-15)
}

func TestASavedLearnerThatHasGrownGoesOn(t *testing.T) {
	l := must(LoadLearner("testdata/saved/learner-v3.json"))
	must(0, l.LearnNamed(map[string]any{"note": "dreadful tea", "colour": "teal"}, "bad"))
	var p Prediction
	must(0, must(l.Model()).PredictNamedInto(&p, map[string]any{"note": "superb soup", "colour": "teal"}))
	if want := 0.47777399977419704; p.Scores[0] != want {
		t.Errorf("got %v, want %v", p.Scores, want)
	}
}

// The scores of each sample are those of the release that wrote it.
func TestSavedModelsKeepEveryBitOfTheirScores(t *testing.T) {
	for name, want := range map[string][]float64{
		"model-v1":         {-1.6349710936737676, 1.3003909028887004, 0.3345801907850663},
		"model-v1-fourier": {2.5832576889489056, 2.178399624474592, 2.187461625206475},
		"model-v1-sparse":  {233.71389525546812},
		"model-v2":         {-155.8943421217942},
		"model-v2-sparse":  {77.95},
		"model-v2-ranks":   {-5.109063759490493},
		"model-v2-ferns":   {1.8975},
		"model-v3":         {15.34},
		"model-v3-text":    {82.54059867699941},
		"model-v3-fourier": {2.097626846337266},
	} {
		m := must(Load("testdata/saved/" + name + ".json"))
		var saved bytes.Buffer
		if err := m.Write(&saved); err != nil {
			t.Fatal(err)
		}
		row := make([]float64, m.Encoder.PlainWidth())
		copy(row, []float64{77.7, 0, 1, 0.3})
		for _, m := range []*Model{m, must(Read(&saved))} {
			var p Prediction
			if err := m.PredictInto(&p, row); err != nil || !slices.Equal(p.Scores, want) {
				t.Errorf("%s scores %v, want %v; %v", name, p.Scores, want, err)
			}
		}
	}
}

func TestAWideSparseModelIsSmallAndCheapToAsk(t *testing.T) {
	m := must(Load("testdata/saved/model-v2-sparse.json"))
	var saved bytes.Buffer
	if err := m.Write(&saved); err != nil || saved.Len() > 2000 {
		t.Errorf("three weights take %d bytes; %v", saved.Len(), err)
	}
	var p Prediction
	named := map[string]any{"1000000": 1, "x1": 0.5, "7": 9}
	allocations := testing.AllocsPerRun(10, func() { _ = m.PredictNamedInto(&p, named) })
	if want := 0.5 - 1.0714285714285714 + 0.25; allocations > 0 || math.Abs(p.Scores[0]-want) > 1e-15 {
		t.Errorf("scores %v in %v allocations, want %v in none", p.Scores, allocations, want)
	}
}

func TestADamagedModelGetsAClearError(t *testing.T) {
	good := string(must(os.ReadFile("testdata/saved/model-v1.json")))
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	for k, c := range [][2]string{
		{"", "not a perceptron model"},
		{"a,b\n1,2\n", "not a perceptron model"},
		{edit("perceptron-model", "perceptron-learner"), "not a perceptron model"},
		{edit(`"version": 1`, `"version": 4`), "has version 4"},
		{good[:len(good)/2], "damaged"},
		{good + good, "damaged"},
		{edit(`"bias": [`, `"bias": [1, `), "damaged"},
		{edit(`"slope": [`, `"slope": [1, `), "damaged"},
		{edit(`"green", `, ``), "damaged"},
		{edit(`"weights"`, `"wieghts"`), "damaged"},
		{edit(`88.5`, `null`), "damaged"},
		{edit(`88.5`, `1e999`), "damaged"},
	} {
		if _, err := Read(strings.NewReader(c[0])); !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("case %d: got %v, want %q", k, err, c[1])
		}
	}
}

// FuzzRead checks that whatever opens as a model or a learner can be used and saved.
func FuzzRead(f *testing.F) {
	for _, name := range []string{"model-v1", "model-v1-fourier", "model-v1-sparse", "model-v2", "model-v2-ranks", "model-v2-ferns", "learner-v1"} {
		f.Add(must(os.ReadFile("testdata/saved/" + name + ".json")))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if l, err := ReadLearner(bytes.NewReader(text)); err == nil {
			_ = l.Learn(make([]float64, l.encoder.PlainWidth()), "another")
			_, _ = l.Predict(make([]float64, l.encoder.PlainWidth()))
		}
		m, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		_ = m.PredictInto(new(Prediction), make([]float64, m.Encoder.PlainWidth()))
		if len(m.Encoder.Names()) != len(m.Weights[0]) {
			t.Fatal("the names do not fit the weights")
		}
		var saved bytes.Buffer
		if err := m.Write(&saved); err != nil {
			t.Fatal(err)
		}
		near(t, "saved again", must(Read(&saved)).Layer, m.Layer, 0)
	})
}
