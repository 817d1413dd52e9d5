package train

import (
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
)

// penalised weights are pulled toward zero on every row. L2 multiplies them by keep, after scoring and before the
// step. L1 is cumulative truncation (Tsuruoka, Tsujii and Ananiadou, 2009), after the step: each weight owes a pull
// toward zero that grows with every row, and stops at zero.
//
// On sparse rows the weights catch up only when an update touches them: see lazy.go.
type penalised struct {
	*plain
	keep, pull float64 // for one row
	shrunk     bool    // whether the row in hand has had its L2

	paid    [][]float64 // each weight's total change by L1, q in the paper; nil with no L1
	factors []float64   // of the scaling, which multiply what each weight owes
	sums    *Layer      // the sum of the weights after every row; nil unless they are averaged
	lazy    *lazy       // nil until a sparse row has come
}

func newPenalised(plain *plain) *penalised {
	g, neurons, inputs := plain.group, len(plain.Bias), len(plain.Weights[0])
	w := &penalised{plain: plain, factors: g.Scaling.factors()}
	w.keep, w.pull = max(0, 1-float64((1-g.L1Ratio)*g.Rate*g.Alpha)), g.L1Ratio*g.Rate*g.Alpha
	if w.pull > 0 {
		w.paid = layerIn(memory.Floats(neurons*inputs), neurons).Weights
		if w.factors == nil {
			w.factors = slices.Repeat([]float64{1}, inputs)
		}
	}
	if g.Kind == Averaged {
		w.sums = new(zeroSums(neurons, inputs))
		for k := range neurons {
			w.addToSum(k, g.terms())
		}
	}
	return w
}

// addToSum counts the present weights of neuron k that many times in their sum.
func (w *penalised) addToSum(k int, times float64) {
	kernel.Axpy(w.sums.Weights[k], times, w.Weights[k])
	w.sums.Bias[k] += float64(times * w.centred.Bias[k])
}

func (w *penalised) nets(n []float64, p row) bool {
	if w.lazy == nil {
		return w.plain.nets(n, p)
	}
	values, index := p.sparseValues()
	w.lazy.dots(n, values, index)
	return addBias(n, w.Bias)
}

func (w *penalised) add(k int, step, biasStep float64, p *direction) {
	if early := w.group.terms() - w.group.sinceArrival(); early > 0 && w.sums != nil {
		addTo(w.sums, k, step*early, float64(biasStep*early), p)
	}
	if w.lazy != nil {
		w.lazy.addRow(k, step, p.values, p.index)
		w.centred.Bias[k] += biasStep
		return
	}
	w.shrink()
	addTo(&w.centred, k, step, biasStep, p)
}

// shrink applies L2, once for each row.
func (w *penalised) shrink() {
	if !w.shrunk && w.keep < 1 {
		kernel.Scale(w.endToEnd, w.keep)
	}
	w.shrunk = true
}

// endRow applies L1, and adds the weights to their sums. Even on sparse rows the first row does so for
// every input, so that start weights too have paid what they owe.
func (w *penalised) endRow(p row) {
	if w.lazy != nil {
		w.lazy.advance()
		return
	}
	w.shrink()
	w.shrunk = false
	owed := float64(w.group.Shown) * w.pull
	for k, own := range w.Weights {
		if w.paid != nil {
			kernel.TruncateAll(own, w.paid[k], w.factors, owed)
		}
		w.uncentre(k)
		if w.sums != nil {
			w.addToSum(k, 1)
		}
	}
	if p.block.X.Sparse() && w.keep > 0.01 && w.group.Scaling.uncentred() {
		w.lazy, w.factors = newLazy(w), nil
	}
}

func (w *penalised) endPass() {
	if w.lazy != nil {
		w.lazy.rebase()
	}
}

func (w *penalised) working() (l Layer) {
	if w.lazy == nil {
		return w.Layer
	}
	for k, b := range w.Bias {
		l = layer.Append(l, w.lazy.preview(k), b)
	}
	return l
}

func (w *penalised) mean() (mean, bool) {
	return mean{share: 0, sum: w.sums, divisor: w.group.terms()}, w.sums != nil && w.group.Shown > 0
}

func (w *penalised) kept() Layer {
	if m, ok := w.mean(); ok {
		return m.of(w.plain)
	}
	return w.working().Clone()
}

func (w *penalised) state(k int) State {
	s := w.plain.state(k)
	if w.sums != nil {
		s["sum"], s["bias_sum"] = w.sums.Weights[k], w.sums.Bias[k:k+1]
	}
	if w.paid != nil {
		s["l1_paid"] = w.paid[k]
	}
	return s
}
