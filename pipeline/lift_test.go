package pipeline_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

func liftedJob(lift feature.Recipe, seed uint64) pipeline.Job {
	return pipeline.Job{Lift: lift, Options: perceptron.Options{Rule: perceptron.Averaged, Seed: seed}}
}

// labelledRows returns n rows, each made and labelled by row.
func labelledRows(n int, row func(i int) ([]float64, any)) string {
	var b strings.Builder
	for i := range n {
		x, label := row(i)
		for _, v := range x {
			fmt.Fprint(&b, v, ",")
		}
		fmt.Fprint(&b, label, "/")
	}
	return b.String()
}

func parity(inputs int, off float64) string {
	return labelledRows(1<<inputs, func(i int) (x []float64, _ any) {
		for j := range inputs {
			x = append(x, []float64{off, 1}[i>>j&1])
		}
		return x, bits.OnesCount(uint(i)) % 2
	})
}

func gaussian(rows, inputs int, label func(x []float64) any) string {
	random := rand.New(rand.NewPCG(1, 1))
	return labelledRows(rows, func(int) (x []float64, _ any) {
		for range inputs {
			x = append(x, float64(int(1000*random.NormFloat64()))/1000)
		}
		return x, label(x)
	})
}

func TestAutoLiftLearnsParity(t *testing.T) {
	for _, rows := range []string{parity(2, 0), parity(3, 0), parity(4, 0), parity(4, -1)} {
		for seed := range uint64(10) {
			run, err := pipeline.Train(t.Context(), rowsOf(rows), liftedJob(pipeline.AutoLift, seed))
			if err != nil || run.Score.Accuracy() != 1 {
				t.Fatalf("%s with seed %d: %v", rows, seed, err)
			}
		}
	}
}

func TestAutoLiftAddsOnlyWhatIsNeeded(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"separable":      {"0,0,a/0,1,a/1,0,a/1,1,b", ""},
		"signed parity":  {parity(5, -1), "x1*x2*x3*x4*x5"},
		"mislabelled":    {"0,0,1/" + parity(2, 0) + parity(2, 0), "x1*x2"},
		"categories":     {"a,b,y/red,big,1/red,small,0/blue,big,0/blue,small,1", "a=blue*b=big"},
		"would overflow": {"-1e200,a/0,b/1e200,a", ""},
		"among noise":    {gaussian(500, 20, func(x []float64) any { return x[3]*x[7] > 0 }), "x4*x8"},
		"past a sample":  {gaussian(9000, 3, func(x []float64) any { return x[0]*x[0]+x[2]*x[2] > 1.3 }), "x1^2 x3^2"},
		"three rings":    {gaussian(400, 3, func(x []float64) any { return min(int(x[0]*x[0]+x[1]*x[1]), 2) }), "x1^2 x2^2"},
	} {
		d, err := pipeline.Load(t.Context(), rowsOf(c.rows), liftedJob(pipeline.AutoLift, 1))
		if err != nil {
			t.Fatal(name, err)
		}
		if got := strings.Join(d.Encoder.Names()[d.Plain.Cols:], " "); got != c.want {
			t.Errorf("%s: added %q, want %q", name, got, c.want)
		}
	}
}

func TestAutoLiftStopsAtItsCap(t *testing.T) {
	d, err := pipeline.Load(t.Context(), rowsOf(parity(7, 0)), liftedJob(pipeline.AutoLift, 1))
	if err != nil || len(d.Encoder.Products) != fitting.MaxAutoProducts {
		t.Fatal(err)
	}
}

func TestALiftTooBigForMemoryIsRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(256 << 20))
	rows := gaussian(5000, 10, func(x []float64) any { return x[0] > 0 })
	for _, lift := range []feature.Recipe{feature.Polynomial(8), feature.RandomFourier(50_000)} {
		if _, err := pipeline.Load(t.Context(), rowsOf(rows), liftedJob(lift, 1)); err == nil || !strings.Contains(err.Error(), "more memory") {
			t.Errorf("%v: %v", lift, err)
		}
	}
}

func TestFourierLiftIsAccurateOnPublicData(t *testing.T) {
	const seeds = 5
	for name, want := range map[string]float64{"pendigits": 0.99, "sonar": 0.85} {
		mean := 0.0
		for seed := range uint64(seeds) {
			job := liftedJob(feature.RandomFourier(1000), seed+1)
			job.Test = &pipeline.Source{Name: shared.Data(t, "splits/"+name+".test.csv")}
			run, err := pipeline.Train(t.Context(), pipeline.Source{Name: shared.Data(t, "splits/"+name+".train.csv")}, job)
			if err != nil {
				t.Fatal(err)
			}
			mean += run.Test.Accuracy() / seeds
		}
		if t.Logf("%s: %.2f%%", name, 100*mean); mean < want {
			t.Errorf("%s should score %v or more", name, want)
		}
	}
}
