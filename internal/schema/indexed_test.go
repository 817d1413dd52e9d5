package schema

import (
	"math/rand/v2"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/matrix"
)

func TestJustTheIndicesOfTrainingAreKept(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		seen, oneIn := make([]bool, 2+rng.IntN(400)), 1+rng.IntN(1<<rng.IntN(9))
		x := &matrix.Matrix{Rows: 1, Start: []int{0, len(seen)}}
		survey := Survey{Indices: bitset.New(len(seen)), Width: len(seen)}
		for j := range seen {
			if seen[j] = rng.IntN(oneIn) == 0; seen[j] {
				survey.Indices.AddRange(j, j+1)
			}
			x.Index, x.Values = append(x.Index, int32(j)), append(x.Values, float64(j))
		}
		e := &feature.Encoder{Indexed: survey.indexed()}
		if err := e.Validate(); err != nil {
			t.Fatal(err)
		}
		kept := make([]bool, len(seen))
		for _, index := range (&Binding{encoder: e}).encodeIndexed(x).Values {
			kept[int(index)] = true
		}
		for j, want := range seen {
			if said := e.Indexed.Seen(j - e.Indexed.First); said != want || kept[j] != want {
				t.Fatalf("index %d of %v: seen %v, kept %v", j, seen, said, kept[j])
			}
		}
	}
}
