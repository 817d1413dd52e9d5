package perceptron

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/matrix"
)

func TestLeavingUnusedInputsOutChangesNoBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, classes := range []int{2, 9} {
		x, y := &matrix.Matrix{Rows: 200, Cols: 70_000, Start: []int{0}}, make([]int, 200)
		for i := range y {
			var index []int32
			for range 40 {
				index = append(index, 137*rng.Int32N(500))
			}
			slices.Sort(index)
			for _, j := range slices.Compact(index) {
				x.Index, x.Values = append(x.Index, j), append(x.Values, rng.NormFloat64())
			}
			x.Start, y[i] = append(x.Start, len(x.Index)), rng.IntN(classes)
		}
		d := must(FromMatrix(x, y))
		for _, opt := range []Options{{}, {Epochs: 2, Scale: new(false)}, {Epochs: 3, Penalty: ElasticNet, Multiclass: OneVsRest}} {
			var seen Layer
			opt.Rule, opt.OnEpoch = Averaged, func(_ Pass, working Layer) { seen = working.Clone() }
			if !(&trainer{opt: opt, whole: d}).canNarrow() {
				t.Fatal("the run keeps every input")
			}
			want := must(TrainStream(t.Context(), func(int) iter.Seq2[*Dataset, error] {
				return func(yield func(*Dataset, error) bool) { yield(d, nil) }
			}, opt))
			wantSeen := seen
			got := must(Train(t.Context(), d, opt))
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(seen, wantSeen) {
				t.Errorf("%d classes, %+v: the runs differ", classes, opt)
			}
		}
	}
}
