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
	scores, spreads, err := netsOf(res.Model, d.X, held)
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

// netsOf returns the net inputs of some rising rows of x, row after row. It also returns each neuron's spread: the
// mean distance of its label's net inputs from the boundary. A perceptron's weights have no natural size, so models
// compare only once their scores are divided by that.
func netsOf(m *perceptron.Model, x *matrix.Matrix, held []int32) (nets, spreads []float64, _ error) {
	neurons, labels := len(m.Bias), len(m.Labels)
	stride := 1 + x.Rows/(enoughRows/min(1+neurons/labels/8, 10)) // A row of many classes gives many scores.
	measured := float64((x.Rows + stride - 1) / stride * neurons / labels)
	nets, spreads = make([]float64, 0, len(held)*neurons), make([]float64, neurons)
	const mostNets = 1 << 20
	step := min(4096+x.Cols, 1+mostNets/neurons) // A wide model takes more rows to repay the scorer's start.
	for from := 0; from < x.Rows; from += step {
		_, all, err := m.ClassifyRows(x.Range(from, min(from+step, x.Rows)), 1, true)
		if err != nil {
			return nil, nil, perceptron.ErrOverflow
		}
		for i := from; len(all) > 0; i, all = i+1, all[neurons:] {
			if len(held) > 0 && int(held[0]) == i {
				nets, held = append(nets, all[:neurons]...), held[1:]
			}
			if i%stride == 0 {
				addDistances(spreads[:labels], all[:neurons], measured)
			}
		}
	}
	for k := range spreads {
		spreads[k] = cmp.Or(spreads[k%labels], 1)
	}
	if !kernel.AllFinite(spreads) {
		return nil, nil, perceptron.ErrOverflow
	}
	return nets, spreads, nil
}

// addDistances adds to each label's mean, which is of so many, how far a row's net inputs are from the boundary.
func addDistances(means, nets []float64, count float64) {
	boundary := 0.0
	if len(nets) > len(means) { // Only the differences between classes count.
		for _, net := range nets {
			boundary += net / float64(len(nets))
		}
	}
	for k, net := range nets {
		means[k%len(means)] += math.Abs(net-boundary) / count
	}
}
