package calibrate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A curve is the held-out rows of one label, to which softmax(slope·scores + offsets) is fitted.
type curve struct {
	scores  [][]float64
	class   []int
	weights []float64
}

// fit minimises the log loss. The slope is never negative: a higher score never means a lower probability.
func (c *curve) fit(ctx context.Context, withOffsets bool, threads int) (slope float64, offsets []float64, err error) {
	counts := make([]float64, len(c.scores[0]))
	floats.Scale(1/floats.Sum(c.weights), c.weights)

	// The loss curves along an offset by about its class's share, so each is sought in a unit to match.
	start, units := make([]float64, 1+len(counts)), slices.Repeat([]float64{1}, 1+len(counts))
	shares := slices.Repeat([]float64{1 / float64(len(c.class))}, len(counts))
	for i, class := range c.class {
		counts[class]++
		shares[class] += c.weights[i]
	}
	for k, share := range shares {
		start[1+k], units[1+k] = math.Log(share), 1/math.Sqrt(share)
	}
	if !withOffsets {
		clear(start)
		clear(units[1:])
	}
	loss := func(gradient, x []float64) float64 { return c.loss(gradient, x, counts, threads) }
	x := minimum(ctx, loss, start, units)
	if x[0] < 0 {
		units[0] = 0
		x = minimum(ctx, loss, start, units)
	}
	floats.AddConst(-stat.Mean(x[1:], nil), x[1:])
	return x[0], x[1:], ctx.Err()
}

// loss returns the mean log loss at x = (slope, offsets…), and sets its gradient.
func (c *curve) loss(gradient, x, counts []float64, threads int) float64 {
	const rowsAJob = 1024
	losses := make([]float64, (len(c.class)+rowsAJob-1)/rowsAJob)
	gradients := make([][]float64, len(losses))
	_ = kernel.Parallel(threads, len(losses), func(job int) error {
		losses[job], gradients[job] = c.lossOfRows(job*rowsAJob, min((job+1)*rowsAJob, len(c.class)), x, counts)
		return nil
	})
	clear(gradient)
	for _, part := range gradients {
		floats.Add(gradient, part)
	}
	return floats.Sum(losses)
}

// lossOfRows returns the part of some rows in the loss and its gradient. As with Platt, a class of
// n rows is given the target (n + 1)/(n + 2), so that separable rows give a finite slope.
func (c *curve) lossOfRows(from, to int, x, counts []float64) (loss float64, gradient []float64) {
	gradient = make([]float64, len(x))
	slope, offsets, odds := x[0], x[1:], make([]float64, len(counts))
	for i := from; i < to; i++ {
		scores, class, weight := c.scores[i], c.class[i], c.weights[i]
		doubt := 1 / (counts[class] + 2)
		otherTarget := doubt / float64(len(counts)-1)
		top := math.Inf(-1)
		for k, score := range scores {
			if odds[k] = slope*score + offsets[k]; odds[k] > top {
				top = odds[k]
			}
		}
		total, expected := 0.0, (1-doubt-otherTarget)*(odds[class]-top) // the mean logit, by the targets
		for k := range odds {
			logit := odds[k] - top
			if odds[k] = 1; logit != 0 {
				odds[k] = math.Exp(logit)
			}
			total, expected = total+odds[k], expected+otherTarget*logit
		}
		loss += weight * (math.Log(total) - expected)
		for k, score := range scores {
			target := otherTarget
			if k == class {
				target = 1 - doubt
			}
			miss := weight * (odds[k]/total - target)
			gradient[0] += miss * score
			gradient[1+k] += miss
		}
	}
	return loss, gradient
}

// minimum returns the least point of a smooth convex function. It moves from start, in each number's own unit.
func minimum(ctx context.Context, f func(gradient, x []float64) float64, start, units []float64) []float64 {
	point := func(steps []float64) []float64 {
		x := floats.MulTo(make([]float64, len(steps)), steps, units)
		floats.Add(x, start)
		return x
	}
	var last []float64
	value, gradient := 0.0, make([]float64, len(start))
	evaluate := func(steps []float64) float64 {
		if !slices.Equal(steps, last) {
			last, value = slices.Clone(steps), f(gradient, point(steps))
		}
		return value
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(dst, steps []float64) {
			evaluate(steps)
			floats.MulTo(dst, gradient, units)
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	// An error means that ctx or rounding stopped the search, and the best point so far stands.
	settings := &optimize.Settings{GradientThreshold: 1e-8, MajorIterations: 200}
	result, _ := optimize.Minimize(problem, make([]float64, len(start)), settings, &optimize.LBFGS{})
	if result == nil {
		return start
	}
	return point(result.X)
}
