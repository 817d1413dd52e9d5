package perceptron

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readGoldens(t *testing.T, name string, cases any) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile("testdata/goldens/"+name)), cases); err != nil {
		t.Fatal(err)
	}
}

// readNumbers reads a golden CSV: a header, numbers, and the label last.
func readNumbers(name string) *Dataset {
	f := must(os.Open("testdata/goldens/" + name))
	defer f.Close()
	var rows [][]float64
	var labels []string
	for _, record := range must(csv.NewReader(f).ReadAll())[1:] {
		var row []float64
		for _, cell := range record[:len(record)-1] {
			row = append(row, must(strconv.ParseFloat(cell, 64)))
		}
		rows, labels = append(rows, row), append(labels, record[len(record)-1])
	}
	return must(NewDataset(rows, labels))
}

func near(t *testing.T, what string, got, want Layer, tolerance float64) {
	t.Helper()
	a, b := slices.Concat(append(slices.Clip(got.Weights), got.Bias)...), slices.Concat(append(slices.Clip(want.Weights), want.Bias)...)
	if !slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= tolerance*max(1, math.Abs(y)) }) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func rowsRight(m *Model, d *Dataset) int {
	right, classes, nets := 0, make([]int, len(m.Labels)), make([]float64, len(m.Bias))
	for i := range d.X.Rows {
		p, index := d.X.Row(i)
		m.scorer().Row(nets, p, index)
		layer.Decide(classes, nets, false)
		if slices.EqualFunc(classes, d.Y, func(class int, y []int32) bool { return class == int(y[i]) }) {
			right++
		}
	}
	return right
}

func TestTextbookGoldens(t *testing.T) {
	var cases []struct {
		Name            string
		Inputs, Targets [][]float64
		Transfer        Transfer
		Rule            Rule
		Normalize       bool
		Rate            float64
		UseBias         bool        `json:"use_bias"`
		StartWeights    [][]float64 `json:"start_weights"`
		StartBias       []float64   `json:"start_bias"`
		MaxEpochs       int         `json:"max_epochs"`
		Expect          struct {
			Layer
			Converged       bool
			Epochs, Updates int
			FinalErrors     [][]float64   `json:"final_errors"`
			Wrong           []int         `json:"wrong_after_epoch"`
			Errors          [][][]float64 `json:"errors_per_epoch"`
			EpochWeights    [][][]float64 `json:"weights_per_epoch"`
			EpochBias       [][]float64   `json:"bias_per_epoch"`
			Unseen          []struct{ Input, Output []float64 }
		}
	}
	readGoldens(t, "textbook.json", &cases)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			d := &Dataset{X: must(matrix.FromRows(c.Inputs))}
			for k := range c.Targets[0] {
				y := make([]int32, len(c.Targets))
				for i, target := range c.Targets {
					y[i] = int32(max(0, target[k]))
				}
				d.Y, d.Labels = append(d.Y, y), append(d.Labels, feature.Label{Classes: []string{"off", "on"}})
			}
			opt := Options{
				Rule: c.Rule, Transfer: c.Transfer, Normalize: c.Normalize, Rate: c.Rate, NoBias: !c.UseBias,
				Start: &Layer{Weights: c.StartWeights, Bias: c.StartBias}, Epochs: c.MaxEpochs,
			}
			res := must(Train(t.Context(), d, opt))
			want := c.Expect
			near(t, "weights", res.Model.Layer, want.Layer, 1e-9)
			if exact := res.Arithmetic == Exact; exact == c.Normalize || res.Updates != want.Updates {
				t.Errorf("%d updates in %s arithmetic; want %d", res.Updates, res.Arithmetic, want.Updates)
			}
			opt.Arithmetic = Float64
			near(t, "weights in float64", must(Train(t.Context(), d, opt)).Model.Layer, want.Layer, 1e-9)
			opt.Arithmetic = ""
			if res.Epochs != want.Epochs || (res.Stop == Converged) != want.Converged {
				t.Errorf("%s after %d epochs; want converged %v after %d", res.Stop, res.Epochs, want.Converged, want.Epochs)
			}
			outputs := func(p []float64) []float64 {
				out := make([]float64, len(want.Bias))
				res.Model.scorer().Row(out, p, nil)
				for k, net := range out {
					out[k] = c.Transfer.Output(net >= 0)
				}
				return out
			}
			for i, errors := range want.FinalErrors {
				for k, output := range outputs(c.Inputs[i]) {
					if c.Targets[i][k]-output != errors[k] {
						t.Errorf("row %d ends with output %v, want error %v", i+1, output, errors[k])
					}
				}
			}
			for _, unseen := range want.Unseen {
				if got := outputs(unseen.Input); !slices.Equal(got, unseen.Output) {
					t.Errorf("%v gives %v, want %v", unseen.Input, got, unseen.Output)
				}
			}

			if c.Name == "outlier_online" {
				// The list is that of float64, which misses an n = 0 in pass 19. In fractions these two change places.
				want.Wrong[18], want.Wrong[19] = want.Wrong[19], want.Wrong[18]
			}
			updates := 0
			opt.OnStep = func(s Step) {
				if s.Updated {
					updates++
				}
				if s.Pass <= len(want.Errors) && !slices.Equal(s.Error, want.Errors[s.Pass-1][s.Row]) {
					t.Errorf("pass %d, row %d: error %v, want %v", s.Pass, s.Row+1, s.Error, want.Errors[s.Pass-1][s.Row])
				}
			}
			opt.OnEpoch = func(p Pass, l Layer) {
				if p.Number <= len(want.EpochWeights) {
					near(t, "after a pass", l, Layer{Weights: want.EpochWeights[p.Number-1], Bias: want.EpochBias[p.Number-1]}, 1e-9)
				}
				if wrong := d.X.Rows - rowsRight(&Model{Labels: d.Labels, Layer: l, NetDecimals: res.Model.NetDecimals}, d); p.Number <= len(want.Wrong) && wrong != want.Wrong[p.Number-1] {
					t.Errorf("%d rows wrong after pass %d, want %d", wrong, p.Number, want.Wrong[p.Number-1])
				}
			}
			near(t, "a watched run", must(Train(t.Context(), d, opt)).Model.Layer, res.Model.Layer, 0)
			if updates != want.Updates {
				t.Errorf("%d updates, want %d", updates, want.Updates)
			}
		})
	}
}

func TestScikitLearnGoldens(t *testing.T) {
	var cases []struct {
		Name, CSV string
		Params    struct {
			MaxIter      int `json:"max_iter"`
			Eta0, Alpha  float64
			Average      bool
			Penalty      Penalty
			FitIntercept *bool           `json:"fit_intercept"`
			ClassWeight  json.RawMessage `json:"class_weight"`
			SampleWeight string          `json:"sample_weight"`
		}
		Expect struct {
			Layer
			Correct int
		}
	}
	readGoldens(t, "sklearn.json", &cases)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			d, p := readNumbers(c.CSV), c.Params
			opt := Options{
				Rule: Margin, Epochs: p.MaxIter, Rate: p.Eta0, Penalty: p.Penalty, Alpha: p.Alpha,
				NoBias: p.FitIntercept != nil && !*p.FitIntercept, Scale: new(false), Shuffle: new(false), Multiclass: OneVsRest,
			}
			if p.Average {
				opt.Rule = Averaged
			}
			if opt.Balanced = string(p.ClassWeight) == `"balanced"`; !opt.Balanced && p.ClassWeight != nil {
				if err := json.Unmarshal(p.ClassWeight, &opt.ClassWeights); err != nil {
					t.Fatal(err)
				}
			}
			for i := 0; p.SampleWeight != "" && i < d.X.Rows; i++ {
				d.Weights = append(d.Weights, float64(1+i%3))
			}
			for _, d.X = range []*matrix.Matrix{d.X, sparseTwin(d.X)} {
				m := must(Train(t.Context(), d, opt)).Model
				near(t, "weights", m.Layer, c.Expect.Layer, 1e-9)
				if right := rowsRight(m, d); right != c.Expect.Correct {
					t.Errorf("%d rows right, want %d", right, c.Expect.Correct)
				}
			}
		})
	}
}

func sparseTwin(x *matrix.Matrix) *matrix.Matrix {
	twin := &matrix.Matrix{Rows: x.Rows, Cols: x.Cols, Start: []int{0}}
	for k, v := range x.Values {
		if v != 0 {
			twin.Values, twin.Index = append(twin.Values, v), append(twin.Index, int32(k%x.Cols))
		}
		if (k+1)%x.Cols == 0 {
			twin.Start = append(twin.Start, len(twin.Values))
		}
	}
	return twin
}
