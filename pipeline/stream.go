package pipeline

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
)

// A stream learns from rows that are not in memory together.
type stream struct {
	*prepare.Encoded
	ctx  context.Context
	data *Data // all but the rows
	job  Job
}

// liftedRows is how many rows are lifted at once.
func (s *stream) liftedRows() int {
	if !s.data.Encoder.Lifted() {
		return s.Total
	}
	e := s.data.Encoder
	size := e.LiftedSize(1, len(e.Columns))
	if e.Ferns.Width() > 0 && s.job.Options.Rule == perceptron.Averaged {
		size = e.WithoutFerns().LiftedSize(1, len(e.Columns)) + int64(len(e.Ferns.Tests))
	}
	return max(1, rows.Size/int(1+size))
}

// each visits the rows, lifted, in blocks: mixed across the file by rng, or in order if that is nil.
func (s *stream) each(rng *rand.Rand, visit func(*Data) error) error {
	return s.Each(rng, func(b *rows.Block) error {
		if !s.data.Encoder.Lifted() {
			return visit(s.data.with(b))
		}
		order := rows.Others[int](nil, b.X.Rows)
		parts := (len(order)-1)/s.liftedRows() + 1
		if rng != nil && parts > 1 {
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
		for k := range parts {
			part := s.data.with(rows.Select(b, order[k*len(order)/parts:(k+1)*len(order)/parts]))
			if err := part.lift(s.ctx, s.job); err != nil {
				return err
			}
			if err := visit(part); err != nil {
				return err
			}
		}
		return nil
	})
}

// pass is a [perceptron.Stream].
func (s *stream) pass(number int) iter.Seq2[*perceptron.Dataset, error] {
	opt := s.job.Options.For(s.data.Encoder, s.data.Labels, s.Total).WithDefaults(s.Total)
	var rng *rand.Rand
	if *opt.Shuffle && number > 0 {
		rng = rand.New(rand.NewPCG(opt.Seed, uint64(number)))
	}
	return func(yield func(*perceptron.Dataset, error) bool) {
		var done int64
		err := s.each(rng, func(d *Data) error {
			if !yield(d.Dataset, nil) {
				return errBreak
			}
			done += int64(d.X.Rows)
			if number > 0 {
				s.job.progress.training(opt, s.Total, int64(number-1)*int64(s.Total)+done)
			} else if opt.Rule != perceptron.Pocket { // It looks after every pass.
				s.job.progress.report(Progress{Task: checking, Done: done, Total: int64(s.Total)})
			}
			return nil
		})
		if err != nil && !errors.Is(err, errBreak) {
			yield(nil, err)
		}
	}
}

var errBreak = errors.New("break")

func (s *stream) learn() (run *Run, err error) {
	if s.Blocks == 1 && s.Total <= s.liftedRows() {
		// One block need not be read again for each pass.
		err = s.each(nil, func(d *Data) error {
			if run, err = Learn(s.ctx, d, s.job); err == nil {
				run.Data = s.data
			}
			return err
		})
		return run, err
	}
	run, err = s.job.timed(s.data, func() (*perceptron.Result, error) {
		return perceptron.TrainStream(s.ctx, s.pass, s.job.options())
	})
	if err != nil {
		return nil, err
	}
	defer s.job.progress.end()
	meter := spreadMeter{total: s.Total}
	defer meter.record(run.Model, s.job.From)
	return run, s.each(nil, func(d *Data) error {
		meter.add(d.X)
		err := run.Score.addData(run.Model, d, s.job.Options.Threads)
		s.job.progress.report(Progress{Task: scoring, Done: int64(run.Score.Rows), Total: int64(s.Total)})
		return cmp.Or(err, s.ctx.Err())
	})
}
