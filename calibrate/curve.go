package calibrate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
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
	logits, misses := make([]float64, len(counts)), make([]float64, len(counts))
	for i := from; i < to; i++ {
		class, weight := c.class[i], c.weights[i]
		floats.AddScaledTo(logits, x[1:], x[0], c.scores[i])
		floats.AddConst(-logits[layer.Winner(logits)], logits)
		for k, logit := range logits {
			if misses[k] = 1; logit < 0 { // Of two classes, that spares half the work.
				misses[k] = math.Exp(logit)
			}
		}
		total, doubt := floats.Sum(misses), 1/(counts[class]+2)
		everyTarget := doubt / float64(len(logits)-1)
		ownTarget := 1 - doubt - everyTarget // beyond what every class has
		loss += weight * (math.Log(total) - everyTarget*floats.Sum(logits) - ownTarget*logits[class])

		floats.Scale(1/total, misses)
		floats.AddConst(-everyTarget, misses)
		misses[class] -= ownTarget
		gradient[0] += weight * floats.Dot(misses, c.scores[i])
		floats.AddScaled(gradient[1:], weight, misses)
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
