package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTilesEqualANaiveLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for _, inputs := range append(rng.Perm(70), 699) {
		inputs++
		w := make([][]float64, TileNeurons+rng.IntN(20))
		for k := range w {
			w[k], _ = guarded(rng, inputs)
		}
		x, _ := guarded(rng, inputs*rng.IntN(90))
		got, whole := guarded(rng, len(x)/inputs*len(w))
		want := slices.Clone(whole)
		for at := range got {
			want[3+at] = naiveDot(w[at%len(w)], x[at/len(w)*inputs:])
		}
		NewTiles(w).Dots(got, x)
		same(t, "Tiles.Dots", whole, want)
	}
}
