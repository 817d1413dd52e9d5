package train_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

// reviews returns texts whose words say only a little about their classes, so that no run gets them all right.
func reviews(t *testing.T, classes int) *perceptron.Dataset {
	t.Helper()
	words := []string{"good", "bad", "slow", "fast", "cold", "warm", "late", "early", "kind", "rude"}
	rng, text := rand.New(rand.NewPCG(1, 2)), "review,label\n"
	for range 600 {
		class := rng.IntN(classes)
		for range 8 {
			text += words[class+rng.IntN(len(words)-class)] + " "
		}
		text += fmt.Sprintf("food,c%d\n", class)
	}
	path := filepath.Join(t.TempDir(), "reviews.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	job := pipeline.Job{Columns: pipeline.Columns{Text: []string{"review"}}}
	d, err := pipeline.Load(t.Context(), pipeline.Source{Name: path}, job)
	if err != nil {
		t.Fatal(err)
	}
	return d.Dataset
}

// bayesTerm returns 0.15·ln(1 + 10·c·mean(T)/T) for each class and input, as docs/reference.md#text has it.
func bayesTerm(d *perceptron.Dataset, classes int) (term [][]float64) {
	totals, sum := make([]float64, classes), 0.0
	for range classes {
		term = append(term, make([]float64, d.X.Cols))
	}
	for i, class := range d.Y[0] {
		_, index := d.X.Row(i)
		for _, j := range index {
			term[class][j]++
			totals[class]++
			sum++
		}
	}
	for class, counts := range term {
		for j, c := range counts {
			counts[j] = 0.15 * math.Log(1+10*c*sum/float64(classes)/totals[class])
		}
	}
	return term
}

func TestAFreshRunOnTextGainsTheBayesTerm(t *testing.T) {
	for _, classes := range []int{2, 3} {
		d := reviews(t, classes)
		weightsFrom := func(start *perceptron.Layer) [][]float64 {
			res, err := perceptron.Train(t.Context(), d, perceptron.Options{Rule: perceptron.Averaged, Start: start})
			if err != nil {
				t.Fatal(err)
			}
			return res.Model.Weights
		}
		// A run from given weights gains no term, even if they are zeros.
		fresh, given, term := weightsFrom(nil), weightsFrom(new(perceptron.Layer)), bayesTerm(d, classes)
		for k := range fresh {
			for j := range fresh[k] {
				want := term[k][j]
				if classes == 2 {
					want = (term[1][j] - term[0][j]) / 2
				}
				if got := fresh[k][j] - given[k][j]; math.Abs(got-want) > 1e-5 {
					t.Fatalf("%d classes: weight %d of neuron %d gains %v, want %v", classes, j, k, got, want)
				}
			}
		}
	}
}
