package perceptron

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/matrix"
)

// allRows is the [fitting.Rows] of a data set.
type allRows struct{ *Dataset }

func (d allRows) Moments() (*fitting.Moments, error)            { return fitting.Measure(d.X), nil }
func (d allRows) Sample(int) (*matrix.Matrix, [][]int32, error) { return d.X, d.Y, nil }

// randomFerns returns rows, dense or sparse, that lack the inputs of their encoder's ferns.
func randomFerns(t *testing.T, rng *rand.Rand) *Dataset {
	t.Helper()
	d := randomData(rng, 40+rng.IntN(200), pick(rng, 2, 3, 5, 9, 9, 30, 1100))
	if len(d.Labels) == 1 && rng.IntN(3) == 0 {
		classes := make([]int, d.X.Rows)
		for i := range classes {
			classes[i] = i % pick(rng, 9, 20)
		}
		d = must(FromMatrix(d.X, classes))
	}
	for i := range d.X.Rows { // Columns that go together get slants.
		d.X.Values[i*d.X.Cols] += d.X.Values[i*d.X.Cols+1]
	}
	for i, w := range d.Weights {
		d.Weights[i] = math.Round(2 * w)
	}
	if rng.IntN(2) == 0 {
		d.X = sparseTwin(d.X)
	}
	d.Encoder = fitting.Plain(d.X.Cols, len(d.Labels), d.X.Sparse() && rng.IntN(2) == 0)
	if err := fitting.Lift(d.Encoder, feature.RandomFerns(1+rng.IntN(40)), allRows{d}, rng.Uint64()); err != nil {
		t.Fatal(err)
	}
	return d
}

// naiveFerns returns the dense inputs of d's rows, straight from the description of ferns.
func naiveFerns(d *Dataset) *matrix.Matrix {
	f := d.Encoder.Ferns
	var rows [][]float64
	for i := range d.X.Rows {
		row := d.X.DenseRow(make([]float64, d.X.Cols), i)
		tested, test := slices.Clone(row), 0
		for _, slant := range f.Slants {
			sum := 0.0
			for j, w := range slant {
				sum += w * row[j]
			}
			tested = append(tested, sum)
		}
		for _, tests := range f.Tests {
			own, code := make([]float64, 1<<tests), 0
			for bit := range tests {
				if tested[f.Inputs[test]] > f.Thresholds[test] {
					code += 1 << bit
				}
				test++
			}
			own[code] = 1
			row = append(row, own...)
		}
		rows = append(rows, row)
	}
	return must(matrix.FromRows(rows))
}

func TestFernsLearnAsTheirDenseInputsDo(t *testing.T) {
	slanted := 0
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 16))
		d := randomFerns(t, rng)
		slanted += len(d.Encoder.Ferns.Slants)
		opt := Options{
			Rule: pick(rng, Averaged, Averaged, Averaged, Margin), Multiclass: pick(rng, Argmax, OneVsRest), Rate: pick(rng, 1, 0.5),
			Epochs: pick(rng, 1, 3, 12), Margin: pick(rng, 0.0, 3), NoBias: rng.IntN(4) == 0, Seed: seed, Threads: 1 + rng.IntN(3),
		}
		if rng.IntN(4) == 0 {
			opt.Start = &must(Train(t.Context(), d, Options{Rule: Averaged, Epochs: 1, NoBias: opt.NoBias})).Last
		}
		dense := *d
		dense.X = naiveFerns(d)
		got, want := must(Train(t.Context(), d, opt)), must(Train(t.Context(), &dense, opt))
		if !reflect.DeepEqual(got.History, want.History) || got.Updates != want.Updates {
			t.Fatalf("seed %d: %v, want %v", seed, got.History, want.History)
		}
		near(t, "the last weights", got.Last, want.Last, 0)
		// After a clean pass the mean is blended, before it is rounded or after.
		if clean := got.History[len(got.History)-1].Updates == 0; !clean {
			near(t, "the model", got.Model.Layer, want.Model.Layer, 0)
		}
		if all := rowsRight(got.Model, &dense) == d.X.Rows; d.Weights == nil && opt.Rule == Averaged && all != (got.Stop == Converged) {
			t.Errorf("seed %d: %s, and all rows right is %v", seed, got.Stop, all)
		}
	}
	if slanted == 0 {
		t.Error("no case had a slant")
	}
}

// Steps of 0.1 round otherwise in float32 than in float64, which decides a row that is just on the margin.
func TestWatchingASmallRunOfFernsChangesNothing(t *testing.T) {
	for seed := range uint64(20) {
		d := randomFerns(t, rand.New(rand.NewPCG(seed, 18)))
		opt := Options{Rule: Averaged, Rate: 0.1}
		unwatched := must(Train(t.Context(), d, opt))
		opt.OnStep = func(Step) {}
		near(t, "the model", unwatched.Model.Layer, must(Train(t.Context(), d, opt)).Model.Layer, 0)
	}
}

func TestFernsScoreTheSameOnEveryPath(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 17))
		d := randomFerns(t, rng)
		trained := must(Train(t.Context(), d, Options{Rule: Averaged, Balanced: true, Scale: new(seed%5 > 0)})).Model
		var saved bytes.Buffer
		if err := trained.Write(&saved); err != nil {
			t.Fatal(err)
		}
		m := must(Read(&saved))
		_, want, _ := trained.ClassifyRows(naiveFerns(d), 1, true)
		if _, got, err := m.ClassifyRows(d.X, 2, true); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: rows in bulk score otherwise; %v", seed, err)
		}
		total := 0.0
		for _, column := range m.Importances() {
			total += column.Share
		}
		if !(0 < total && total < 1+1e-9) {
			t.Errorf("seed %d: the importances come to %v", seed, total)
		}
		var p Prediction
		for i := range d.X.Rows {
			err := m.PredictInto(&p, d.X.DenseRow(make([]float64, d.X.Cols), i))
			if own := want[i*len(m.Bias):][:len(m.Bias)]; err != nil || !slices.Equal(p.Scores, own) {
				t.Fatalf("seed %d: row %d scores %v, want %v; %v", seed, i, p.Scores, own, err)
			}
		}
	}
}

func TestFernsRefuseWhatIsNotFinite(t *testing.T) {
	d := randomFerns(t, rand.New(rand.NewPCG(1, 1)))
	m := must(Train(t.Context(), d, Options{Rule: Averaged})).Model
	d.X.Values[len(d.X.Values)-1] = math.Inf(1)
	_, trainErr := Train(t.Context(), d, Options{Rule: Averaged})
	if _, _, err := m.ClassifyRows(d.X, 1, false); err == nil || trainErr == nil {
		t.Errorf("scoring gives %v, and training %v", err, trainErr)
	}
}
