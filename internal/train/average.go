package train

import (
	"math"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
)

// The averaged rule keeps the mean of the weights after every row shown (Freund and Schapire, 1999).
// Summing them on every row would be slow. An update that comes after k of N rows is absent from k of
// the N terms, so the mean is w - Σ k·update / N, and only updates cost anything.
// A penalty moves the weights on every row, and so keeps the plain sum.

// averaged weights keep their mean.
type averaged struct {
	*plain
	lag Layer // Σ k·update
}

func newAveraged(w *plain) *averaged { return &averaged{w, zeroSums(len(w.Bias), len(w.Weights[0]))} }

func (w *averaged) add(k int, step, biasStep float64, p *direction) {
	w.plain.add(k, step, biasStep, p)
	before := w.group.sinceArrival()
	addTo(&w.lag, k, step*before, float64(biasStep*before), p)
}

func (w *averaged) mean() (mean, bool) {
	return mean{share: 1, sum: &w.lag, divisor: -w.group.terms()}, w.group.Shown > 0
}

func (w *averaged) kept() Layer {
	if m, ok := w.mean(); ok {
		return m.of(w.plain)
	}
	return w.plain.kept()
}

func (w *averaged) state(k int) State {
	s := w.plain.state(k)
	s["lag"], s["bias_lag"] = w.lag.Weights[k], w.lag.Bias[k:k+1]
	return s
}

// terms returns the number of weights in the mean so far.
func (g *Group) terms() float64 { return float64(g.Earlier + g.Shown) }

// Rows say nothing about a class or an input that came after them, and so do not dilute its steps.

// sinceArrival returns the number of rows that the step in hand is absent from: those so far, but for most of
// the rows before any late class whose neuron it moves.
func (g *Group) sinceArrival() float64 {
	const forgiven = 0.8 // With all of them, the class would take too many rows from its neighbours.
	arrived := 0
	for k := 0; g.hasLateClass && k < len(g.e); k++ {
		if g.e[k] != 0 {
			arrived = max(arrived, g.truth.targets[k].Arrived)
		}
	}
	return g.terms() - float64(forgiven*float64(arrived))
}

// undiluted returns the factor that makes the mean of input j's weights into one over the rows since it came.
func (g *Group) undiluted(j int) float64 {
	return g.terms() / max(1, g.terms()-float64(g.Arrived[j]))
}

// A mean is share·(the working weights) + sum/divisor. The biases of the sum are centred.
type mean struct {
	share   float64 // 0 or 1
	sum     *Layer
	divisor float64
}

// An averager is weights that may keep a mean. They have none before the first row.
type averager interface {
	mean() (m mean, ok bool)
}

// of returns the mean of w, in new memory.
func (m mean) of(w *plain) (l Layer) {
	for k, sum := range m.sum.Weights {
		own := memory.Full[float64](len(sum))
		if m.share == 0 {
			kernel.Axpy(own, 1/m.divisor, sum)
		} else {
			for j, working := range w.Weights[k] {
				own[j] = working + sum[j]/m.divisor
			}
		}
		centred := float64(m.share*w.centred.Bias[k]) + m.sum.Bias[k]/m.divisor
		for j, arrived := range w.group.Arrived {
			if arrived > 0 {
				own[j] *= w.group.undiluted(j)
			}
		}
		l = layer.Append(l, own, centred-w.group.Scaling.offset(own))
	}
	return l
}

// KeptNets writes to dst the net inputs of a row under the weights of [Group.Kept], without making those.
// The two may differ by rounding, and it returns a generous estimate of by how much.
// The inputs before late must have been there from the start.
func (g *Group) KeptNets(dst, p []float64, index []int32, late int) (slack float64) {
	working := layer.Scorer{Layer: g.plain.Layer}
	working.Row(dst, p, index)
	w, ok := g.weights.(averager)
	if !ok {
		return 0
	}
	m, ok := w.mean()
	if !ok {
		return 0
	}
	for k, sum := range m.sum.Weights {
		bias := g.plain.Bias[k]
		rest := layer.Dot(sum, p, index) / m.divisor
		restBias := (m.sum.Bias[k] - g.Scaling.offset(sum)) / m.divisor
		size := math.Abs(dst[k]-bias) + math.Abs(bias) + math.Abs(rest) + math.Abs(restBias)
		slack = max(slack, 1e-9*size+1e-300)
		dst[k] = float64(m.share*dst[k]) + (rest + restBias)
		for at := len(p) - 1; at >= 0 && column(index, at) >= late; at-- {
			j := column(index, at)
			weight := float64(m.share*g.plain.Weights[k][j]) + sum[j]/m.divisor
			dst[k] += float64((g.undiluted(j) - 1) * weight * p[at])
		}
	}
	return slack
}

// BlendUntilCorrect moves from mean toward last, which gets every row right, by as few sixteenths
// of the way as get every row right. The right weights are a convex set, so bisection finds them.
func BlendUntilCorrect(mean, last Layer, allRight func(Layer) (bool, error)) (Layer, error) {
	const parts = 16
	best, wrong, right := last.Clone(), -1, parts
	for try := 0; right-wrong > 1; try = (wrong + right) / 2 {
		blend := Between(mean, last, float64(try)/parts)
		ok, err := allRight(blend)
		switch {
		case err != nil:
			return Layer{}, err
		case ok:
			best, right = blend, try
		default:
			wrong = try
		}
	}
	return best, nil
}

// Between returns the weights that lie a share of the way from one layer to another.
func Between(from, to Layer, share float64) Layer {
	l := from.Clone()
	for k, w := range l.Weights {
		kernel.Axpy(w, -share, from.Weights[k])
		kernel.Axpy(w, share, to.Weights[k])
		l.Bias[k] += float64(share * (to.Bias[k] - from.Bias[k]))
	}
	return l
}
