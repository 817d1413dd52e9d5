package perceptron

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
)

// The averaged rule holds many copies of the weights. On sparse rows that leave most inputs unused, it learns
// on the used ones alone, and the others keep the weight 0. Each input stays in its lane, so no bit changes.

// mostlyUnused reports whether the run can and should leave the unused inputs out.
func (t *trainer) mostlyUnused() bool {
	const wide = 1 << 16
	x, e, o := t.whole.X, t.whole.Encoder, &t.opt
	return x.Sparse() && x.Cols > max(wide, 2*len(x.Index)) && t.whole.Neurons() <= MaxWeights/x.Cols &&
		(e == nil || e.Indexed != nil && !e.Lifted()) &&
		o.Rule == Averaged && o.Start == nil && !o.RandomStart && o.Scaler == nil && o.OnStep == nil
}

// A narrowing gives new places to the inputs that some row has.
type narrowing struct {
	inputs []int32 // for each new place, its input plus 1; 0 if it has none
	width  int     // of the rows as they were
}

// narrow returns d with its inputs in their new places, which do not rise along a row.
func narrow(d *Dataset) (*Dataset, narrowing) {
	const lanes = 16 // in which package kernel sums a row
	x, places := *d.X, memory.Indices(d.X.Cols)
	x.Index = memory.Indices(len(x.Index))
	var taken [lanes]int32 // The first place of each lane stays free, so that no row is taken for a dense one.
	for k, j := range d.X.Index {
		if places[j] == 0 {
			lane := j % lanes
			taken[lane]++
			places[j] = taken[lane]*lanes + lane
		}
		x.Index[k] = places[j]
	}
	x.Cols = int(slices.Max(taken[:])+1) * lanes
	n := narrowing{make([]int32, x.Cols), d.X.Cols}
	for k, j := range d.X.Index {
		n.inputs[x.Index[k]] = j + 1
	}
	return &Dataset{X: &x, Y: d.Y, Weights: d.Weights, Labels: d.Labels}, n
}

// widen puts values back in their inputs' places in dst.
func (n narrowing) widen(dst, values []float64) []float64 {
	for place, j := range n.inputs {
		if j > 0 {
			dst[j-1] = values[place]
		}
	}
	return dst
}

// widenLayer sets dst, which may be the zero layer, to l on all the inputs.
func (n narrowing) widenLayer(dst *Layer, l Layer) Layer {
	for k, w := range l.Weights {
		if k == len(dst.Weights) {
			dst.Weights = append(dst.Weights, memory.Floats(n.width))
		}
		n.widen(dst.Weights[k], w)
	}
	dst.Bias = l.Bias
	return *dst
}

func (t *trainer) trainNarrow(ctx context.Context) (*Result, error) {
	d, n := narrow(t.whole)
	opt, last := t.opt, new(Layer)
	if opt.OnEpoch != nil {
		opt.OnEpoch = func(p Pass, working Layer) { t.opt.OnEpoch(p, n.widenLayer(last, working)) }
	}
	res, err := (&trainer{opt: opt, whole: d}).train(ctx)
	if err != nil {
		return t.train(ctx) // It meets the same fault, and names the right input.
	}
	m := res.Model
	res.Last, m.Layer, m.Encoder = n.widenLayer(last, res.Last), n.widenLayer(new(Layer), m.Layer), t.whole.encoder()
	if s := m.Training.Scaler; s != nil {
		factor := memory.Floats(n.width)
		for j := range factor {
			factor[j] = 1
		}
		m.Training.Scaler = &feature.Scaler{Centre: memory.Floats(n.width), Factor: n.widen(factor, s.Factor)}
	}
	return res, nil
}
