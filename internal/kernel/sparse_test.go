package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSparseRowsEqualANaiveLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for _, inputs := range append(rng.Perm(70), 699) {
		inputs++
		dense, _ := guarded(rng, inputs*rng.IntN(6))
		var stored []int32
		for row := range slices.Chunk(dense, inputs) {
			_, index := sparse(row)
			stored = append(stored, index...)
		}
		rows := NewSparseRows(stored, inputs)
		for _, neurons := range []int{TileNeurons, 1 + rng.IntN(TileNeurons)} {
			w := make([][]float64, neurons)
			for k := range w {
				w[k], _ = guarded(rng, inputs)
			}
			rows.Meet(w)
			start := 0
			for row := range slices.Chunk(dense, inputs) {
				var got, twin, want [TileNeurons]float64
				x, _ := sparse(row)
				rows.Dots(&got, x, start)
				sparseTileDotsGo(&twin, rows.tile, x, rows.places[start:][:len(x)])
				for k := range w {
					want[k] = naiveDot(w[k], row)
				}
				same(t, "SparseRows.Dots", got[:neurons], want[:neurons])
				same(t, "its twin", twin[:neurons], want[:neurons])
				start += len(x)
			}
		}
	}
}
