package kernel

import "github.com/perceptron/perceptron/internal/bitset"

// SparseRows are some rows that are to meet many neurons, a tile at a time. The tile has the weights of just the
// inputs that the rows use, input by input, so that one fetch serves all its neurons.
type SparseRows struct {
	used   []int32
	places []int32 // for each stored value: 16 times the place of its input in used, plus its lane
	tile   [][TileNeurons]float64
}

// NewSparseRows takes the indices of the rows, end to end. There are so many inputs, and no more than 2²⁷.
func NewSparseRows(index []int32, inputs int) *SparseRows {
	set := bitset.New(inputs)
	set.Add(index)
	r := &SparseRows{used: set.List(), places: set.Ranks(index)}
	r.tile = make([][TileNeurons]float64, len(r.used))
	laneMask := int32(lanes - 1)
	if inputs <= lanes { // All values then share a lane, which sums them left to right.
		laneMask = 0
	}
	for k, j := range index {
		r.places[k] = r.places[k]*lanes + j&laneMask
	}
	return r
}

// Meet makes a tile of up to [TileNeurons] neurons.
func (r *SparseRows) Meet(w [][]float64) {
	own := func(k int) []float64 { return w[min(k, len(w)-1)] }
	w0, w1, w2, w3, w4, w5, w6, w7 := own(0), own(1), own(2), own(3), own(4), own(5), own(6), own(7)
	for at, j := range r.used {
		t := &r.tile[at]
		t[0], t[1], t[2], t[3] = w0[j], w1[j], w2[j], w3[j]
		t[4], t[5], t[6], t[7] = w4[j], w5[j], w6[j], w7[j]
	}
}

// Dots sets dst to the [SparseDot] of each neuron of the tile with the row x, which starts at that stored value.
func (r *SparseRows) Dots(dst *[TileNeurons]float64, x []float64, start int) {
	sparseTileDots(dst, r.tile, x, r.places[start:][:len(x)])
}

func sparseTileDotsGo(dst *[TileNeurons]float64, tile [][TileNeurons]float64, x []float64, places []int32) {
	var sums [TileNeurons][lanes]float64
	for k, place := range places {
		for neuron, w := range &tile[place/lanes] {
			sums[neuron][place&(lanes-1)] += float64(w * x[k])
		}
	}
	for neuron := range dst {
		dst[neuron] = sumLanes(&sums[neuron])
	}
}
