//go:build !purego

package kernel

// tilePlace returns where a tile keeps a neuron's weight of an input.
func tilePlace(neuron, input, inputs int) int {
	if useSIMD {
		return input*TileNeurons + neuron
	}
	return neuron*inputs + input
}

// tileDots writes the products of a tile with each row of x, at places of dst that are stride apart.
func tileDots(dst []float64, stride int, tile, x []float64) {
	if useSIMD {
		tileDotsAVX2(dst, stride, tile, x)
		return
	}
	tileDotsByNeuron(dst, stride, tile, x)
}

//go:noescape
func tileDotsAVX2(dst []float64, stride int, tile, x []float64)

func sparseTileDots(dst *[TileNeurons]float64, tile [][TileNeurons]float64, x []float64, places []int32) {
	if useSIMD {
		sparseTileDotsAVX2(dst, tile, x, places)
		return
	}
	sparseTileDotsGo(dst, tile, x, places)
}

//go:noescape
func sparseTileDotsAVX2(dst *[8]float64, tile [][8]float64, x []float64, places []int32)
