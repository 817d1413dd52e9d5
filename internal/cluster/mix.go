package cluster

import (
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/pipeline"
)

// learn runs the rounds that are left, and makes the model.
func (r *run) learn() (*Result, error) {
	c, err := r.begin()
	if err != nil {
		return nil, err
	}
	started := time.Now()
	for !c.Clean && len(c.History) < r.options.Epochs {
		began := time.Now()
		if err := r.round(c); err != nil {
			return nil, err
		}
		if err := c.save(r.job.Checkpoint); err != nil {
			return nil, err
		}
		r.job.OnRound(c.History[len(c.History)-1], r.options.Epochs, time.Since(began))
	}
	return r.finish(c, time.Since(started))
}

// round runs an epoch on every partition, and moves c on.
func (r *run) round(c *checkpoint) error {
	pass, each := perceptron.Pass{Number: len(c.History) + 1}, r.each
	each.Seed = rows.Scramble(each.Seed) + uint64(pass.Number)
	start, last, mean := c.Last, c.Last.Clone(), c.Last.Clone()
	ask := request{Step: learnStep, Encoder: r.features.Encoder, Layer: start, Options: each, Shuffle: *each.Shuffle}
	err := r.askAll(ask, func(a *reply) {
		share := float64(a.Rows) / float64(r.features.Rows)
		pass.Errors += a.Pass.Errors
		pass.Updates += a.Pass.Updates
		pass.MAE += float64(share * a.Pass.MAE)
		if c.Mean != nil {
			move(mean, share, start, a.Mean)
		}
		if each.Rule == perceptron.Batch {
			share = 1
		}
		move(last, share, start, a.Last)
	})
	if err != nil {
		return err
	}
	if c.Mean != nil {
		// Round n weighs n, since the early ones lag more here than on one machine.
		move(*c.Mean, 2/float64(pass.Number+1), *c.Mean, mean)
	}
	if !allFinite(last) || c.Mean != nil && !allFinite(*c.Mean) {
		return perceptron.ErrOverflow
	}
	c.Last, c.History, c.Clean = last, append(c.History, pass), pass.Updates == 0
	// A penalty moves the weights even in a round with no update.
	if c.Clean && each.Penalty != "" {
		_, c.Clean, err = r.score(last)
	}
	return err
}

// move does l += share·(to - from). Partitions that agree so leave the weights just as they were.
func move(l perceptron.Layer, share float64, from, to perceptron.Layer) {
	for k, w := range l.Weights {
		for j := range w {
			w[j] += float64(share * (to.Weights[k][j] - from.Weights[k][j]))
		}
		l.Bias[k] += float64(share * (to.Bias[k] - from.Bias[k]))
	}
}

func allFinite(l perceptron.Layer) bool {
	return layer.Check(l, len(l.Bias), len(l.Weights[0])) == nil
}

// score rounds any ferns' weights in l, as a model has them. It returns how l fares, and
// whether it gets every row right that has any weight.
func (r *run) score(l perceptron.Layer) (score *pipeline.Score, all bool, err error) {
	score = new(pipeline.Score)
	req := request{Step: scoreStep, Layer: l, Options: perceptron.Options{Strict: r.options.Strict}}
	if e := r.features.Encoder; e.Ferns.Width() > 0 {
		req.Encoder = e // The partitions hold no inputs of ferns.
		if r.options.Rule == perceptron.Averaged {
			fern.Round(e.Ferns, l.Weights)
		}
	}
	err = r.askAll(req, func(a *reply) { score.Merge(a.Score) })
	return score, score.Right+score.Excused == score.Rows, err
}

// outcome returns the weights that the rule keeps. As on one machine, after a clean round the
// mean moves toward the last weights by as few sixteenths of the way as get every row right.
func (r *run) outcome(c *checkpoint) (perceptron.Layer, error) {
	if c.Mean == nil {
		return c.Last, nil
	}
	if !c.Clean {
		return r.finishSmallSet(*c.Mean)
	}
	return train.BlendUntilCorrect(*c.Mean, c.Last, func(l train.Layer) (bool, error) {
		_, all, err := r.score(l)
		return all, err
	})
}

// finishSmallSet goes on from the mean with no margin, as one machine does, if that gets every row right.
func (r *run) finishSmallSet(mean perceptron.Layer) (perceptron.Layer, error) {
	f := r.features
	if r.options.MarginSpread == 0 || f.Rows > train.MostFinished || f.Encoder.Ferns.Width() > 0 {
		return mean, nil
	}
	o := r.each
	o.Start, o.Margin, o.MarginSpread, o.HasMargin = &mean, 0, 0, true
	m, err := r.trainOnSample(1, o)
	if err != nil || m.Training.Stop != perceptron.Converged {
		return mean, err
	}
	return m.Layer, nil
}

func (r *run) finish(c *checkpoint, took time.Duration) (*Result, error) {
	kept, err := r.outcome(c)
	if err != nil {
		return nil, err
	}
	score, all, err := r.score(kept)
	if err != nil {
		return nil, err
	}
	res := &perceptron.Result{Stop: perceptron.EpochLimit, Epochs: len(c.History), History: c.History, Last: c.Last}
	res.Arithmetic = perceptron.Float64
	for _, pass := range c.History {
		res.Updates += pass.Updates
	}
	if c.Clean {
		res.Epochs--
	}
	if all {
		res.Stop = perceptron.Converged
	}
	settings := r.options
	settings.Threads, settings.Scaler = 0, nil
	f := r.features
	res.Model = &perceptron.Model{Labels: f.Labels, Encoder: f.Encoder, Layer: kept, Training: perceptron.Training{
		Rows: f.Rows, Epochs: res.Epochs, Updates: res.Updates, Stop: res.Stop, Arithmetic: res.Arithmetic,
		Settings: settings, Scaler: r.options.Scaler,
	}, Strict: settings.Strict}
	data := &pipeline.Data{
		Dataset: &perceptron.Dataset{Labels: f.Labels, Encoder: f.Encoder},
		Info:    f.Info, LeftOut: f.LeftOut, LabelGuessed: f.LabelGuessed,
		Filled: f.Binding.Filled, Blank: f.Binding.Blank, Rounded: f.Binding.Rounded,
	}
	return &Result{&pipeline.Run{Result: res, Data: data, FitTime: took, Score: score}, r.partitions}, nil
}
