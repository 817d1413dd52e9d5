//go:build !amd64 || purego

package kernel

func tilePlace(neuron, input, inputs int) int { return neuron*inputs + input }

func tileDots(dst []float64, stride int, tile, x []float64) { tileDotsByNeuron(dst, stride, tile, x) }
