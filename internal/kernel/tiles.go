package kernel

// TileNeurons is how many neurons make a tile, and so the fewest that [Tiles] take.
const TileNeurons = 8

// Tiles hold the weights of many neurons for dense rows. A tile stays in the cache while many rows meet it.
// Its neurons are summed side by side, each in the order of [Dot].
type Tiles struct {
	neurons, inputs int
	weights         []float64 // tile after tile, each laid out by tilePlace
}

// NewTiles copies w, which has a row for each neuron.
func NewTiles(w [][]float64) *Tiles {
	t := &Tiles{neurons: len(w), inputs: len(w[0])}
	t.weights = make([]float64, t.count()*TileNeurons*t.inputs)
	for n := range t.count() {
		first, tile := t.tile(n)
		for k, own := range w[first:][:TileNeurons] {
			for j, v := range own {
				tile[tilePlace(k, j, t.inputs)] = v
			}
		}
	}
	return t
}

func (t *Tiles) count() int { return (t.neurons + TileNeurons - 1) / TileNeurons }

// tile returns the first neuron and the weights of tile n. The last tile may overlap the one before.
func (t *Tiles) tile(n int) (first int, weights []float64) {
	size := TileNeurons * t.inputs
	return min(n*TileNeurons, t.neurons-TileNeurons), t.weights[n*size:][:size]
}

// Dots writes the [Dot] of every neuron with each row, row after row. The rows stand end to end in x.
func (t *Tiles) Dots(dst, x []float64) {
	const cached = 2048 // values
	rows, together := len(x)/t.inputs, 4+cached/t.inputs
	dst = dst[:rows*t.neurons]
	for from := 0; from < rows; from += together {
		some := x[from*t.inputs : min(from+together, rows)*t.inputs]
		for n := range t.count() {
			first, tile := t.tile(n)
			tileDots(dst[from*t.neurons+first:], t.neurons, tile, some)
		}
	}
}

// tileDotsByNeuron is tileDots for a tile whose neurons lie end to end.
func tileDotsByNeuron(dst []float64, stride int, tile, x []float64) {
	inputs := len(tile) / TileNeurons
	for i := range len(x) / inputs {
		row := x[i*inputs:][:inputs]
		Dots(dst[i*stride:][:TileNeurons], tile, row, &row[0])
	}
}
