package layer

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/matrix"
)

// A Scorer gives the net inputs n = W·p + b of a row or a block. They have the same bits either way, for dense and
// sparse rows alike: only the order in which rows meet neurons differs. A Scorer is for one goroutine.
type Scorer struct {
	Layer
	Encoder  *feature.Encoder // adds the inputs that a block lacks; may be nil if none does
	Decimals int              // see [Round]

	// Copies of the weights that are quicker to read, made by arrange.
	tiles   *kernel.Tiles   // for dense rows
	byInput *kernel.Columns // for sparse rows
	byCode  *fern.Table     // for rows that lack the inputs of ferns
	coder   *fern.Coder

	lifted matrix.Matrix // the rows in hand, with the inputs that they lacked
	nets   []float64     // those of the block in hand, in Each
}

// Row writes the net inputs of a row that has all its inputs. The index is nil for a dense row.
func (s *Scorer) Row(nets, p []float64, index []int32) {
	for k, w := range s.Weights {
		nets[k] = Dot(w, p, index) + s.Bias[k]
	}
	Round(nets[:len(s.Bias)], s.Decimals)
}

// Block writes the net inputs of the rows of x from one up to another, row after row.
func (s *Scorer) Block(nets []float64, x *matrix.Matrix, from, to int) {
	nets = nets[:(to-from)*len(s.Bias)]
	if x.Cols == len(s.Weights[0]) {
		s.products(nets, x, from, to)
	} else {
		s.liftedProducts(nets, x.Range(from, to))
	}
	s.addBias(nets)
	Round(nets, s.Decimals)
}

func (s *Scorer) addBias(nets []float64) {
	if len(s.Bias) == 1 {
		for i := range nets {
			nets[i] += s.Bias[0]
		}
		return
	}
	for row := range slices.Chunk(nets, len(s.Bias)) {
		kernel.Axpy(row, 1, s.Bias)
	}
}

// Each scores all the rows of x in blocks, on that many threads, and visits each block's net inputs, which are
// valid during the visit. It returns the error of the first block that has one.
func (s *Scorer) Each(x *matrix.Matrix, threads int, visit func(firstRow int, nets []float64) error) error {
	const mostRows, mostNets = 2048, 1 << 15
	rows := max(1, min(x.Rows, mostRows, mostNets/len(s.Bias)))
	blocks := (x.Rows + rows - 1) / rows
	arranged := s.arranged(x)
	idle := make(chan *Scorer, min(kernel.Threads(threads), blocks))
	for range cap(idle) {
		own := arranged
		own.nets = make([]float64, rows*len(s.Bias))
		if own.byInput != nil {
			own.byInput = own.byInput.Share()
		}
		idle <- &own
	}
	return kernel.Parallel(threads, blocks, func(block int) error {
		own := <-idle
		defer func() { idle <- own }()
		from, to := block*rows, min((block+1)*rows, x.Rows)
		own.Block(own.nets, x, from, to)
		return visit(from, own.nets[:(to-from)*len(s.Bias)])
	})
}

// arranged returns s with a copy of the weights that suits the rows of x, if they are enough to repay the copying.
func (s *Scorer) arranged(x *matrix.Matrix) Scorer {
	const (
		manyRows   = 32
		fewWeights = 1 << 18 // Their copy takes little memory.
		longRow    = 32      // kernel.Columns takes no short rows.
	)
	a := Scorer{Layer: s.Layer, Encoder: s.Encoder, Decimals: s.Decimals}
	neurons, inputs := len(s.Bias), len(s.Weights[0])
	switch {
	case x.Cols < inputs && s.Encoder.Ferns.Width() > 0:
		if f := s.Encoder.Ferns; x.Rows >= manyRows && fern.Exact(f, s.Weights) {
			a.coder, a.byCode = fern.NewCoder(f), fern.NewTable(f, neurons)
			a.byCode.Set(s.Weights)
		}
	case neurons < kernel.TileNeurons:
	case x.Sparse():
		if x.Cols == inputs && inputs > longRow && len(x.Values) >= 2*inputs {
			a.byInput = kernel.NewColumns(s.Weights)
		}
	case x.Rows >= manyRows && neurons*inputs <= fewWeights:
		a.tiles = kernel.NewTiles(s.Weights)
	}
	return a
}

// products writes W·p for rows that have all their inputs.
func (s *Scorer) products(nets []float64, x *matrix.Matrix, from, to int) {
	neurons := len(s.Bias)
	switch {
	case x.Sparse() && s.byInput != nil:
		for i := from; i < to; i++ {
			p, index := x.Row(i)
			s.byInput.Dots(nets[(i-from)*neurons:][:neurons], p, index)
		}
	case x.Sparse(): // The rows meet one neuron at a time, whose weights then stay in the cache.
		for k, w := range s.Weights {
			for i := from; i < to; i++ {
				p, index := x.Row(i)
				nets[(i-from)*neurons+k] = Dot(w, p, index)
			}
		}
	case s.tiles != nil:
		s.tiles.Dots(nets, x.Values[from*x.Cols:to*x.Cols])
	case neurons == 1 && x.Cols > 0 && from < to: // The rows lie end to end, and take one call.
		rows := x.Values[from*x.Cols:]
		kernel.Dots(nets, rows, s.Weights[0], &rows[0])
	default:
		for i := from; i < to; i++ {
			p, _ := x.Row(i)
			for k, w := range s.Weights {
				nets[(i-from)*neurons+k] = kernel.Dot(w, p)
			}
		}
	}
}

// liftedProducts writes W·p for rows that lack the inputs of a lift. It adds those to a few rows at a time.
func (s *Scorer) liftedProducts(nets []float64, x *matrix.Matrix) {
	neurons := len(s.Bias)
	if s.byCode != nil {
		// A value that is not finite has no code, and must show in the net input.
		if tested := s.lift(s.Encoder.WithoutFerns(), x); kernel.AllFinite(tested.Values) {
			s.coder.Each(tested, func(i int, codes []byte) { s.byCode.Sum(nets[i*neurons:][:neurons], codes) })
			return
		}
	}
	room := int64(512 << 10) // bytes, which stay in the cache
	if s.Encoder.Fourier != nil && x.Sparse() {
		room = 6 << 20 // The frequencies are long, and are fetched anew for each step.
	}
	step := 1 + int(room*int64(x.Rows)/(1+s.Encoder.LiftedSize(x.Rows, len(x.Values))))
	for from := 0; from < x.Rows; from += step {
		rows := s.lift(s.Encoder, x.Range(from, min(from+step, x.Rows)))
		s.products(nets[from*neurons:][:rows.Rows*neurons], rows, 0, rows.Rows)
	}
}

func (s *Scorer) lift(e *feature.Encoder, x *matrix.Matrix) *matrix.Matrix {
	lifted, _ := e.Lift(context.Background(), &s.lifted, x, 1) // Only a context can fail it.
	return lifted
}
