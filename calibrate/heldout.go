package calibrate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/matrix"
)

// Further folds are not run once enough rows have been held out: for a threshold, enough of each class too.
const (
	foldCount     = 5
	enoughRows    = 20_000
	enoughOfClass = 1000
)

// holdOut returns, for each label, the standardised scores that rows get from models that did not learn from them.
func holdOut(ctx context.Context, m *perceptron.Model, d *perceptron.Dataset, opt Options) ([]curve, error) {
	parts := enough(deal(d, opt.Groups, m.Training.Settings.Seed), d, opt)
	if len(parts) == 0 && opt.Groups != nil {
		return nil, message.New("calibrate:one_group")
	}
	if len(parts) == 0 {
		return nil, message.New("calibrate:no_rows")
	}
	// Small models are trained side by side, as one of them seldom keeps the threads busy.
	threads, together := kernel.Threads(opt.Threads), 1
	if len(m.Bias)*m.Encoder.Width()+d.X.Rows <= 1<<18 {
		together = min(threads, len(parts))
	}
	settings := m.Training.Settings
	settings.Threads, settings.Scaler = threads/together, m.Training.Scaler
	scores := make([][]float64, len(parts))
	err := kernel.Parallel(together, len(parts), func(part int) (err error) {
		scores[part], err = scoreWithout(ctx, d, parts[part], settings)
		return err
	})
	if err != nil {
		return nil, err
	}
	curves, held := make([]curve, len(m.Labels)), slices.Concat(parts...)
	byRow := make([][]float64, 0, len(held))
	for _, part := range scores {
		byRow = slices.AppendSeq(byRow, slices.Chunk(part, len(m.Bias)))
	}
	for label := range curves {
		c := curve{make([][]float64, len(held)), make([]int, len(held)), make([]float64, len(held))}
		for k, i := range held {
			c.scores[k], c.class[k], c.weights[k] = byRow[k], int(d.Y[label][i]), weight(d, i)
			if !layer.ManyClasses(m.Labels) {
				c.scores[k] = []float64{0, c.scores[k][label]}
			}
		}
		curves[label] = c
	}
	return curves, ctx.Err()
}

// scoreWithout returns the standardised scores of the held rows by a model of the others.
func scoreWithout(ctx context.Context, d *perceptron.Dataset, held []int32, opt perceptron.Options) ([]float64, error) {
	rest := *d
	if opt.Rule == perceptron.FewestErrors { // It takes no weights, not even 0.
		others := rows.Select(&rows.Block{X: d.X, Y: d.Y}, rows.Others(held, d.X.Rows))
		rest.X, rest.Y = others.X, others.Y
	} else {
		rest.Weights = slices.Repeat([]float64{1}, d.X.Rows)
		copy(rest.Weights, d.Weights)
		for _, i := range held {
			rest.Weights[i] = 0 // A run passes over them.
		}
	}
	res, err := perceptron.Train(ctx, &rest, opt)
	if err != nil {
		return nil, message.New("calibrate:failed", "cause", err)
	}
	spreads, err := spreadsOf(res.Model, d.X)
	if err != nil {
		return nil, err
	}
	scores, err := netsOf(res.Model, d.X, held)
	for k := range scores {
		scores[k] /= spreads[k%len(spreads)]
	}
	return scores, err
}

// enough returns as many of the folds as need to be run.
func enough(parts [][]int32, d *perceptron.Dataset, opt Options) [][]int32 {
	rows, counts := 0, make([]int, len(d.Labels[0].Classes))
	for k, held := range parts {
		if rows >= enoughRows && (opt.Threshold == "" || slices.Min(counts) >= enoughOfClass) {
			return parts[:k]
		}
		rows += len(held)
		for _, i := range held {
			counts[d.Y[0][i]]++
		}
	}
	return parts
}

// deal shares the rows that have any weight out among the folds. The only row of a class is never held out.
// The last groups come first, since those may be all that are run.
func deal(d *perceptron.Dataset, groups []int32, seed uint64) (parts [][]int32) {
	y, counts := d.Y[0], make([]int, len(d.Labels[0].Classes))
	stratified := rows.Stratify(y, rand.New(rand.NewPCG(seed, 0xCA)))
	stratified = slices.DeleteFunc(stratified, func(i int32) bool { return weight(d, i) == 0 })
	for _, i := range stratified {
		counts[y[i]]++
	}
	var folds [][]int32
	switch {
	case groups != nil:
		folds = rows.GroupFolds(groups, foldCount)
		slices.Reverse(folds)
	case len(stratified) > 0:
		folds = rows.Folds(stratified, foldCount)
	}
	for _, held := range folds {
		held = slices.DeleteFunc(held, func(i int32) bool { return weight(d, i) == 0 || counts[y[i]] == 1 })
		if 0 < len(held) && len(held) < len(stratified) {
			parts = append(parts, held)
		}
	}
	return parts
}

func weight(d *perceptron.Dataset, i int32) float64 {
	if d.Weights == nil {
		return 1
	}
	return d.Weights[i]
}

// spreadsOf returns, for each neuron, the mean distance of its label's net inputs from the boundary.
// A perceptron's weights have no natural size, so models compare only once their scores are divided by it.
func spreadsOf(m *perceptron.Model, x *matrix.Matrix) ([]float64, error) {
	neurons, labels := len(m.Bias), len(m.Labels)
	stride := 1 + x.Rows/(enoughRows/min(1+neurons/labels/8, 10)) // A row of many classes gives many scores.
	var sample []int32
	for i := 0; i < x.Rows; i += stride {
		sample = append(sample, int32(i))
	}
	all, err := netsOf(m, x, sample)
	spreads, values := make([]float64, neurons), float64(len(all)/labels)
	for nets := range slices.Chunk(all, neurons) {
		boundary := 0.0
		for k := 0; neurons > labels && k < neurons; k++ {
			boundary += nets[k] / float64(neurons) // Only the differences between classes count.
		}
		for k, net := range nets {
			spreads[k%labels] += math.Abs(net-boundary) / values
		}
	}
	for k := range spreads {
		spreads[k] = cmp.Or(spreads[k%labels], 1)
	}
	if !kernel.AllFinite(spreads) {
		return nil, perceptron.ErrOverflow
	}
	return spreads, err
}

// netsOf returns the net inputs of some rows of x, row after row.
func netsOf(m *perceptron.Model, x *matrix.Matrix, picked []int32) (all []float64, _ error) {
	// The rows are copied a few at a time, to stay in the cache. A wide model takes more to repay the scorer's start.
	source := &rows.Block{X: x}
	part, length := source.WithRoom(0, 0), min(512+m.Encoder.Width(), rows.PartLength(x.Rows, 1+source.Size()))
	all = make([]float64, 0, len(picked)*len(m.Bias))
	for some := range slices.Chunk(picked, length) {
		part = part.Emptied()
		for _, i := range some {
			part.AppendRange(source, int(i), int(i)+1)
		}
		_, nets, err := m.ClassifyRows(part.X, 1, true)
		if err != nil {
			return nil, perceptron.ErrOverflow
		}
		all = append(all, nets...)
	}
	return all, nil
}
