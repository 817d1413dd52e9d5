package separate_test

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/separate"
)

// bruteForce tries to leave out every set of rows, the smallest first.
func bruteForce(t *testing.T, x *matrix.Matrix, positive []bool, noBias bool) int {
	for wrong := range x.Rows {
		for set := range uint(1) << x.Rows {
			if bits.OnesCount(set) != wrong {
				continue
			}
			opt := separate.Options{NoBias: noBias}
			for i := range x.Rows {
				if set>>i&1 == 0 {
					opt.Rows = append(opt.Rows, i)
				}
			}
			if result, err := separate.Neuron(t.Context(), x, positive, opt); err != nil {
				t.Fatal(err)
			} else if result.Separable {
				return wrong
			}
		}
	}
	return x.Rows
}

// grid returns rows on a small grid, with repeats. Some columns are multiples or sums of others.
func grid(random *rand.Rand, rows, cols int) (*matrix.Matrix, []bool) {
	x := &matrix.Matrix{Rows: rows, Cols: cols}
	positive, free, side := make([]bool, rows), 1+random.IntN(cols), 2+random.IntN(3)
	unit, offset := []float64{1, 10, 1e-40}[random.IntN(3)], []int{0, -1, 1e6}[random.IntN(3)]
	for i := range rows {
		row := make([]int, cols)
		for j := range row {
			if row[j] = random.IntN(side); j >= free {
				row[j] = row[0] + row[j-1]
			}
			x.Values = append(x.Values, float64(row[j]+offset)/unit)
		}
		positive[i] = random.IntN(2) == 0
	}
	return x, positive
}

// noMore fails unless the checker refuses to believe in one more error, by the tree or by a damaged copy.
func noMore(t *testing.T, result *separate.Result, x *matrix.Matrix, positive []bool, noBias bool) {
	t.Helper()
	class := asClasses(positive)
	// A poor plane makes room for the claim, so that it is the tree that must fail.
	proof := certificate.ProofOf(result)
	f := proof.Fewest
	f.Plane, f.AtMost, f.Wrong = certificate.Plane{Weights: slices.Repeat([]string{"0"}, x.Cols), Bias: "0"}, x.Rows, nil
	for i := range x.Rows {
		f.Wrong = append(f.Wrong, i+1)
	}
	if err := proof.Check(t.Context(), x, class, 2, !noBias); err != nil {
		t.Fatal(err)
	}
	if f.AtLeast++; proof.Check(t.Context(), x, class, 2, !noBias) == nil {
		t.Errorf("the checker believes in %d errors", f.AtLeast)
	}
	tree := f.Tree
	for at := 0; at < len(tree); at += 1 + len(tree)/4 {
		before, after := tree[:at], tree[at+1:]
		for _, f.Tree = range [][]byte{before, slices.Concat(before, after), slices.Concat(before, []byte{tree[at] ^ 1}, after)} {
			if proof.Check(t.Context(), x, class, 2, !noBias) == nil {
				t.Errorf("the checker believes in %d errors, by a tree that is damaged at byte %d", f.AtLeast, at)
			}
		}
	}
}

func TestFewestErrorsAreThoseOfBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 1))
	for trial := range 250 {
		x, positive := grid(random, 1+random.IntN(10), 1+random.IntN(6))
		if trial%5 == 0 {
			x = sparse(x)
		}
		opt := separate.Options{FewestErrors: true, NoBias: trial%3 == 0, Seed: uint64(trial)}
		opt.MaxMargin = trial%2 == 0
		result := neuron(t, x, positive, opt)
		want := bruteForce(t, x, positive, opt.NoBias)
		if f := result.Fewest; f.AtLeast != want || f.AtMost != want {
			t.Fatalf("trial %d: %d to %d errors, want %d, for %v %v", trial, f.AtLeast, f.AtMost, want, x, positive)
		}
		noMore(t, result, x, positive, opt.NoBias)
	}
}

// Columns of zeros change nothing, but that witnesses are packed where cells were cut.
func TestCellsAndPackingsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 2))
	for trial := range 24 {
		x, positive := grid(random, 40, 3)
		if trial%4 == 0 {
			x, positive = cloud(30+trial, 3, 0.2)
		}
		padded := sparse(x)
		padded.Cols += 2
		opt := separate.Options{FewestErrors: true, NoBias: trial%3 == 0}
		cells, packings := neuron(t, x, positive, opt), neuron(t, padded, positive, opt)
		if a, b := cells.Fewest, packings.Fewest; a.Stopped != nil || b.Stopped != nil || a.AtLeast != b.AtMost {
			t.Fatalf("trial %d: %+v by cells, but %+v by packings", trial, a, b)
		}
		noMore(t, cells, x, positive, opt.NoBias)
		noMore(t, packings, padded, positive, opt.NoBias)
	}
}

func TestFewestErrorsDoNotDependOnThreads(t *testing.T) {
	for _, cols := range []int{3, 5} { // by cells, and by packings
		x, positive := cloud(70, cols, 0.25)
		whole := neuron(t, x, positive, separate.Options{FewestErrors: true, Threads: 1})
		for _, work := range []int64{0, whole.Work * 3 / 4} {
			one := neuron(t, x, positive, separate.Options{FewestErrors: true, Threads: 1, Work: work}).Fewest
			many := neuron(t, x, positive, separate.Options{FewestErrors: true, Threads: 5, Work: work}).Fewest
			if !reflect.DeepEqual(one, many) || errors.Is(one.Stopped, separate.ErrWork) != (work > 0) {
				t.Errorf("with work %d: %d to %d (%v) on one thread, and %d to %d (%v) on five",
					work, one.AtLeast, one.AtMost, one.Stopped, many.AtLeast, many.AtMost, many.Stopped)
			}
		}
	}
}

func TestAStoppedSearchHasAProvedInterval(t *testing.T) {
	for _, cols := range []int{3, 8} {
		x, positive := cloud(400, cols, 0.3)
		ctx, cancel := context.WithCancel(t.Context())
		least, most := 0, x.Rows
		result, err := separate.Neuron(ctx, x, positive, separate.Options{FewestErrors: true, Progress: func(a, b int) {
			if a < least || b > most {
				t.Errorf("%d to %d follows %d to %d", a, b, least, most)
			}
			if least, most = a, b; least > 10 {
				cancel()
			}
		}})
		if cancel(); err != nil {
			t.Fatal(err)
		}
		if f := result.Fewest; !errors.Is(f.Stopped, context.Canceled) || f.AtLeast != least || f.AtMost != most {
			t.Errorf("%d to %d (%v), after hearing of %d to %d", f.AtLeast, f.AtMost, f.Stopped, least, most)
		}
		class := asClasses(positive)
		confirm(t, result, x, class, 2, separate.Options{})
	}
}

func BenchmarkFewestErrors(b *testing.B) {
	x, positive := cloud(200, 2, 0.15)
	for b.Loop() {
		if _, err := separate.Neuron(b.Context(), x, positive, separate.Options{FewestErrors: true, MaxMargin: true}); err != nil {
			b.Fatal(err)
		}
	}
}
