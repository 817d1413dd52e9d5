//go:build !amd64 || purego

package kernel

func tilePlace(neuron, input, inputs int) int { return neuron*inputs + input }

func tileDots(dst []float64, stride int, tile, x []float64) { tileDotsByNeuron(dst, stride, tile, x) }

func sparseTileDots(dst *[TileNeurons]float64, tile [][TileNeurons]float64, x []float64, places []int32) {
	sparseTileDotsGo(dst, tile, x, places)
}
