package train

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// The averaged rule keeps the mean of the weights after every row shown (Freund and Schapire, 1999).
// Summing them on every row would be slow. An update that comes after k of N rows is absent from k of
// the N terms, so the mean is w - Σ k·update / N, and only updates cost anything.
// A penalty moves the weights on every row, and so keeps the plain sum.

// terms returns the number of weights in the mean so far.
func (g *Group) terms() float64 { return float64(g.Earlier + g.Shown) }

// meanParts returns neuron k's mean as share·(its working weights) + sum/divisor.
func (g *Group) meanParts(k int) (share float64, sum *vector, divisor float64) {
	if g.penalty != nil {
		return 0, &g.penalty.sums[k], g.terms()
	}
	return 1, &g.neurons[k].weightedUpdateSum, -g.terms()
}

func (g *Group) mean() Layer {
	var l Layer
	for k, n := range g.neurons {
		share, sum, divisor := g.meanParts(k)
		mean := vector{w: make([]float64, len(n.w)), b: float64(share*n.b) + sum.b/divisor}
		if share == 0 {
			kernel.Axpy(mean.w, 1/divisor, sum.w)
		} else {
			for j, w := range n.w {
				mean.w[j] = w + sum.w[j]/divisor
			}
		}
		l = layer.Append(l, mean.w, mean.b-g.Scaling.offset(mean.w))
	}
	return l
}

// KeptNets writes to dst the net inputs of a row under the weights of [Group.Kept], without making those.
// The two may differ by rounding, and it returns a generous estimate of by how much.
func (g *Group) KeptNets(dst, p []float64, index []int32) (slack float64) {
	for k := range g.neurons {
		n := &g.neurons[k]
		working := layer.Dot(n.w, p, index)
		dst[k] = working + n.bias
		if g.Keep != Mean || g.Shown == 0 {
			continue
		}
		share, sum, divisor := g.meanParts(k)
		rest, restBias := layer.Dot(sum.w, p, index)/divisor, (sum.b-g.Scaling.offset(sum.w))/divisor
		dst[k] = float64(share*dst[k]) + (rest + restBias)
		slack = max(slack, 1e-9*(math.Abs(working)+math.Abs(n.bias)+math.Abs(rest)+math.Abs(restBias))+1e-300)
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
	var l Layer
	for k := range from.Weights {
		w := slices.Clone(from.Weights[k])
		kernel.Axpy(w, -share, from.Weights[k])
		kernel.Axpy(w, share, to.Weights[k])
		l = layer.Append(l, w, from.Bias[k]+float64(share*(to.Bias[k]-from.Bias[k])))
	}
	return l
}
