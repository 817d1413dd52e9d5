package engine

import (
	"context"
	"encoding/json"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/hidden"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// A setup is all that decides a run.
type setup struct {
	Data     Data     `json:"data"`
	Inputs   []int    `json:"inputs"` // the columns to learn from, in rising order
	Settings Settings `json:"settings"`
	Origin   *origin  `json:"origin,omitempty"` // the user's file, while the points are as it has them
}

func (s *setup) validate() error {
	for k, j := range s.Inputs {
		if j < 0 || j >= len(s.Data.Columns) || k > 0 && j <= s.Inputs[k-1] {
			return errDamaged
		}
	}
	return s.Data.validate()
}

// A trainingSet is a set-up whose points are ready to learn from.
type trainingSet struct {
	*pipeline.Data
	setup *setup
	job   pipeline.Job

	decimals int // that the numbers of an exact run have at most; else 0
}

func (s *setup) load(ctx context.Context) (t *trainingSet, err error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	t = &trainingSet{setup: s}
	if t.job, err = s.Settings.job(); err != nil {
		return nil, err
	}
	points := s.Data.written().using(s.Inputs)
	if lift := t.job.Lift; lift != nil { // Its inputs are counted before they are made.
		plain, err := s.Data.load(ctx, points, pipeline.Job{})
		if err == nil {
			err = checkWidth(plain.X.Rows, plain.X.Cols+fitting.Stored(plain.Encoder, lift))
		}
		if err != nil {
			return nil, err
		}
	}
	if t.Data, err = s.Data.load(ctx, points, t.job); err != nil {
		return nil, err
	}
	if t.X.Rows != len(s.Data.Rows) || !s.Data.isIndexed() && len(t.Encoder.Columns) != len(s.Inputs) {
		return nil, message.New("lab:misread")
	}
	if err := checkWidth(t.X.Rows, t.Encoder.Width()); err != nil {
		return nil, err
	}
	// The pipeline leaves the inputs of ferns to the trainer, but the page shows them.
	if t.X, err = t.Encoder.Lift(ctx, nil, t.X, 1); err != nil {
		return nil, err
	}
	if s.Origin != nil && s.Origin.OneHot && t.byArgmax() != (len(t.Labels) == 1) {
		s.Origin = nil // With these options, train would find other classes in that file.
	}
	if text := s.Settings.text("start"); text != "" && !t.job.Options.Rule.Solves() {
		var start weights
		if json.Unmarshal([]byte(text), &start) != nil {
			return nil, errUnreadable
		}
		t.job.Options.Start = t.fitted(start)
	}
	return t, t.job.Validate()
}

// options returns those of the run, with the defaults filled in.
func (t *trainingSet) options() perceptron.Options {
	opt := t.job.Options
	hidden.Settle(&opt, t.Encoder, t.Labels, t.X.Rows)
	return opt
}

func (t *trainingSet) byArgmax() bool { return t.options().Multiclass != perceptron.OneVsRest }

// untrained returns the model that a run with these options starts from.
func (t *trainingSet) untrained(ctx context.Context, opt perceptron.Options) (*perceptron.Model, error) {
	opt.KeepStart, opt.Epochs, opt.Threads = true, 0, 1
	res, err := perceptron.Train(ctx, t.Dataset, opt)
	if err != nil {
		return nil, err
	}
	return res.Model, nil
}

func checkWidth(rows, inputs int) error {
	if limit := min(maxInputs, maxLifted/max(rows, 1)); inputs > limit {
		return message.New("lab:wide_lift", "limit", limit, "rows", rows)
	}
	return nil
}
