package calibrate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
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
	scores := make([][][]float64, len(parts))
	err := kernel.Parallel(together, len(parts), func(part int) (err error) {
		scores[part], err = scoreWithout(ctx, d, parts[part], settings)
		return err
	})
	if err != nil {
		return nil, err
	}
	curves, rows := make([]curve, len(m.Labels)), slices.Concat(parts...)
	for at, ofClasses := range slices.Concat(scores...) {
		for k, label := range m.Labels {
			own := ofClasses
			if len(label.Classes) == 2 {
				own = []float64{0, ofClasses[k]}
			}
			curves[k].add(own, int(d.Y[k][rows[at]]), weight(d, rows[at]))
		}
	}
	return curves, ctx.Err()
}

// scoreWithout returns the standardised scores of the held rows by a model of the others.
func scoreWithout(ctx context.Context, d *perceptron.Dataset, held []int32, opt perceptron.Options) ([][]float64, error) {
	rest := *d
	if opt.Rule == perceptron.FewestErrors { // It takes no weights, not even 0.
		others := rows.Select(&rows.Block{X: d.X, Y: d.Y}, rows.Others(held, d.X.Rows))
		rest.X, rest.Y = others.X, others.Y
	} else {
		rest.Weights = rows.Without(d.Weights, d.X.Rows, held)
	}
	res, err := perceptron.Train(ctx, &rest, opt)
	if err != nil {
		return nil, message.New("calibrate:failed", "cause", err)
	}
	standard, err := standardise(res.Model, d)
	if err != nil {
		return nil, err
	}
	return standard.scores(held)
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

// A standard makes models comparable. A perceptron's weights have no natural size, so the net inputs of each label
// are divided by their spread: their mean distance from the boundary.
type standard struct {
	model  *perceptron.Model
	data   *perceptron.Dataset
	spread []float64 // for each neuron
}

func standardise(m *perceptron.Model, d *perceptron.Dataset) (standard, error) {
	neurons, labels := len(m.Bias), len(m.Labels)
	stride := 1 + d.X.Rows/(enoughRows/min(1+neurons/labels/8, 10)) // A row of many classes gives many scores.
	values := float64((d.X.Rows + stride - 1) / stride * neurons / labels)
	s := standard{m, d, slices.Repeat([]float64{1}, neurons)}
	spread := make([]float64, labels)
	var rows []int32
	for i := 0; i < d.X.Rows; i += stride {
		rows = append(rows, int32(i))
	}
	all, err := s.scores(rows)
	if err != nil {
		return s, err
	}
	for _, scores := range all {
		boundary := 0.0
		for k := 0; neurons > labels && k < neurons; k++ {
			boundary += scores[k] / float64(neurons) // Only the differences between classes count.
		}
		for k, score := range scores {
			spread[k%labels] += math.Abs(score-boundary) / values
		}
	}
	for k := range s.spread {
		size := spread[k%labels]
		if math.IsNaN(size) || math.IsInf(size, 0) {
			return s, perceptron.ErrOverflow
		}
		s.spread[k] = cmp.Or(size, 1)
	}
	return s, nil
}

// scores returns each neuron's standardised net input for each of some rows.
func (s standard) scores(held []int32) (scores [][]float64, err error) {
	x := s.data.X
	for some := range slices.Chunk(held, rows.PartLength(x.Rows, int64(1+8*len(x.Values)))) {
		_, nets, err := s.model.ClassifyRows(rows.SelectInputs(x, some), 1, true)
		if err != nil {
			return nil, perceptron.ErrOverflow
		}
		for k := range nets {
			nets[k] /= s.spread[k%len(s.spread)]
		}
		scores = slices.AppendSeq(scores, slices.Chunk(nets, len(s.spread)))
	}
	return scores, nil
}
