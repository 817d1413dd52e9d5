package engine

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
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
	Origin   *origin  `json:"origin,omitempty"` // the user's file, without its bytes, while the points are as it has them
}

func (s *setup) validate() error {
	if err := s.Data.validate(); err != nil {
		return err
	}
	for k, j := range s.Inputs {
		if j < 0 || j >= len(s.Data.Columns) || k > 0 && j <= s.Inputs[k-1] {
			return errDamaged
		}
	}
	if o := s.Origin; o != nil && slices.ContainsFunc(o.Positions, func(at int) bool { return at < 0 || at >= len(o.Refs) }) {
		return errDamaged
	}
	return nil
}

// A bench is a set-up whose points are ready to learn from.
type bench struct {
	*pipeline.Data
	setup *setup
	job   pipeline.Job

	decimals int // that the numbers of an exact run have at most; else 0
}

func (s *setup) load(ctx context.Context) (*bench, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	job, err := s.Settings.job()
	if err != nil {
		return nil, err
	}
	if err := s.checkLift(job.Lift); err != nil {
		return nil, err
	}
	argmax := job.Options.WithDefaults(1).Multiclass != perceptron.OneVsRest
	if s.Origin != nil && s.Origin.OneHot && argmax != (len(s.Data.Labels) == 1) {
		s.Origin = nil // With these options, train would find other classes in that file.
	}
	b := &bench{setup: s, job: job}
	if b.Data, err = s.Data.load(ctx, s.Inputs, job); err != nil {
		return nil, err
	}
	if b.X.Rows != len(s.Data.Rows) || len(b.firstInputs()) != len(s.Inputs) {
		return nil, message.New("lab:misread")
	}
	if err := checkWidth(b.X.Rows, b.Encoder.Width()); err != nil {
		return nil, err
	}
	if b.X.Cols < b.Encoder.Width() { // The pipeline leaves the inputs of ferns to the trainer, but the page shows them.
		if b.X, err = b.Encoder.Lift(ctx, nil, b.Plain, 1); err != nil {
			return nil, err
		}
	}
	if !job.Options.Rule.Solves() {
		start, err := s.Settings.start()
		if err != nil {
			return nil, err
		}
		b.job.Options.Start = b.fitted(start)
	}
	return b, b.job.Validate()
}

// options returns those of the run, with the defaults filled in.
func (b *bench) options() perceptron.Options {
	opt := b.job.Options
	hidden.Settle(&opt, b.Encoder, b.Labels, b.X.Rows)
	return opt
}

// checkLift counts a lift's inputs before they are made.
func (s *setup) checkLift(lift feature.Recipe) error {
	if lift == nil {
		return nil
	}
	var plain feature.Encoder
	for _, j := range s.Inputs {
		c := feature.Column{Kind: feature.Number, Categories: s.Data.commonCategories(j)}
		if c.Categories != nil {
			c.Kind = feature.Category
		}
		plain.Columns = append(plain.Columns, c)
	}
	return checkWidth(len(s.Data.Rows), plain.PlainWidth()+fitting.Stored(&plain, lift))
}

func checkWidth(rows, inputs int) error {
	if limit := min(maxInputs, maxLifted/max(rows, 1)); inputs > limit {
		return message.New("lab:wide_lift", "limit", limit, "rows", rows)
	}
	return nil
}
