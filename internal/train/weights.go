package train

import (
	"bytes"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
)

// weights are those of a group's neurons. The plain ones are the textbook's. Each other kind embeds a simpler one,
// and has methods only for what it does otherwise.
type weights interface {
	// nets sets n = W·p + b by the working weights, and reports whether all are finite. It changes no weight.
	nets(n []float64, p row) (finite bool)

	// add does W += step·pᵀ and b += biasStep for neuron k. Group.Shown does not count the row yet.
	add(k int, step, biasStep float64, p *direction)

	// endRow follows each step, with an update or not. Weights that act on it must not let a kernel skip rows.
	endRow(p row)

	// endPass follows the last row of each pass.
	endPass()

	// working returns the weights that score the next row, in memory that the next step may change.
	working() Layer

	// kept returns the weights that a model gets, in memory that later steps leave alone.
	kept() Layer

	// state returns the very memory in which neuron k keeps all that it has learnt. Only a learner asks for it.
	state(k int) State
}

// plain weights take each step at once.
type plain struct {
	Layer // with the bias at the origin, which is the one in the net input

	group    *Group
	endToEnd []float64 // the memory of Weights
	centred  Layer     // the same weights, with the bias at the centre of the scaling
	nonZero  []bool    // false for a neuron while nothing was ever added to its zero start
}

func newPlain(g *Group, start Layer) *plain {
	neurons, inputs := len(start.Bias), len(start.Weights[0])
	w := &plain{group: g, endToEnd: memory.Sums[float64](neurons * inputs), nonZero: unshared[bool](neurons)}
	w.Layer, w.centred = layerIn(w.endToEnd, neurons), layerIn(w.endToEnd, neurons)
	for k, own := range w.Weights {
		w.nonZero[k] = start.Bias[k] != 0 || anyNonZero(start.Weights[k])
		if w.nonZero[k] {
			copy(own, start.Weights[k])
		}
		w.Bias[k] = start.Bias[k]
		w.centred.Bias[k] = start.Bias[k] + g.Scaling.offset(own)
	}
	return w
}

// layerIn returns that many neurons with a bias of 0, whose weights lie end to end in the given memory.
func layerIn(endToEnd []float64, neurons int) Layer {
	weights := slices.Collect(slices.Chunk(endToEnd, len(endToEnd)/neurons))
	return Layer{Weights: weights, Bias: unshared[float64](neurons)}
}

// zeroSums returns a layer of zeros that steps are to be added to.
func zeroSums(neurons, inputs int) Layer {
	return layerIn(memory.Sums[float64](neurons*inputs), neurons)
}

func anyNonZero(w []float64) bool {
	data := memory.BytesOf(w)
	allClear := bytes.Count(data, []byte{0}) == len(data) // the quick way through a wide start
	return !allClear && slices.ContainsFunc(w, func(v float64) bool { return v != 0 })
}

// addTo does W += step·pᵀ and b += biasStep for neuron k of l.
func addTo(l *Layer, k int, step, biasStep float64, p *direction) {
	if w := l.Weights[k]; len(p.values) == len(w) {
		kernel.Axpy(w, step, p.values)
	} else {
		kernel.SparseAxpy(w, step, p.values, p.index)
	}
	l.Bias[k] += biasStep
}

// addBias turns each W·p into W·p + b, and reports whether all are finite.
func addBias(n, bias []float64) (finite bool) {
	for k := range n {
		n[k] += bias[k]
		if !kernel.Finite(n[k]) {
			return false
		}
	}
	return true
}

// sparseValues returns those of a sparse row, and starts to fetch the later one.
func (p row) sparseValues() ([]float64, []int32) {
	if p.later != p.at {
		values, index := p.block.X.Row(p.later)
		kernel.Prefetch(values)
		kernel.Prefetch(index)
	}
	return p.values()
}

func (w *plain) nets(n []float64, p row) bool {
	if x := p.block.X; x.Sparse() {
		values, index := p.sparseValues()
		for k, own := range w.Weights {
			n[k] = layer.Dot(own, values, index)
		}
	} else {
		kernel.Dots(n, w.endToEnd, x.Values[p.at*x.Cols:][:x.Cols], &x.Values[p.later*x.Cols])
	}
	return addBias(n, w.Bias)
}

func (w *plain) add(k int, step, biasStep float64, p *direction) {
	addTo(&w.centred, k, step, biasStep, p)
	// Normalised bias steps are multiples of 1/√2, so those that cancel by hand leave a last bit here.
	byHand := w.group.Normalize && w.group.Kind != Averaged
	if byHand && biasStep != 0 && math.Abs(w.centred.Bias[k]) < 1e-13*w.group.Rate {
		w.centred.Bias[k] = 0
	}
	w.uncentre(k)
	w.nonZero[k] = true
}

// uncentre works out neuron k's bias at the origin, after its weights or its centred bias have changed.
func (w *plain) uncentre(k int) { w.Bias[k] = w.centred.Bias[k] - w.group.Scaling.offset(w.Weights[k]) }

func (*plain) endRow(row)       {}
func (*plain) endPass()         {}
func (w *plain) working() Layer { return w.Layer }
func (w *plain) kept() Layer    { return w.Clone() }

func (w *plain) state(k int) State {
	return State{"weights": w.Weights[k], "bias": w.Bias[k : k+1], "centred_bias": w.centred.Bias[k : k+1]}
}

// batched weights stand still during a pass, and then do W += rate·Σ e·pᵀ and b += rate·Σ e.
type batched struct {
	*plain
	pending Layer
}

func newBatched(w *plain) *batched { return &batched{w, zeroSums(len(w.Bias), len(w.Weights[0]))} }

func (w *batched) add(k int, step, biasStep float64, p *direction) {
	addTo(&w.pending, k, step, biasStep, p)
}

func (w *batched) endPass() {
	if w.group.inPass.updates == 0 {
		return
	}
	rate := w.group.Rate
	for k, sum := range w.pending.Weights {
		w.plain.add(k, rate, float64(rate*w.pending.Bias[k]), &direction{values: sum})
		clear(sum)
	}
	clear(w.pending.Bias)
}

// dual weights also sum the steps on each row. The run has no need of that form: W = Σ α·y·p gives the same net
// inputs in less time.
type dual struct {
	weights
	alpha [][]float64 // for each neuron and row
}

func (w *dual) add(k int, step, biasStep float64, p *direction) {
	w.alpha[k][p.row] += math.Abs(step)
	w.weights.add(k, step, biasStep, p)
}

// byInput also stores the weights input by input, which is quicker for many neurons on sparse rows.
// The weights beneath must change only at the inputs of a row, and only in add.
type byInput struct {
	weights
	plain   *plain
	columns *kernel.Columns
}

func (w *byInput) nets(n []float64, p row) bool {
	values, index := p.sparseValues()
	w.columns.Dots(n, values, index)
	return addBias(n, w.plain.Bias)
}

func (w *byInput) add(k int, step, biasStep float64, p *direction) {
	w.weights.add(k, step, biasStep, p)
	w.columns.Copy(k, w.plain.Weights[k], p.index)
}
