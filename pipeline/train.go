package pipeline

import (
	"context"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/calibrate"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
)

// A Run is a trained model and how it fares.
type Run struct {
	*perceptron.Result
	Data    *Data
	FitTime time.Duration // of the learning alone

	Score *Score   // on the training rows
	Test  *Score   // on the test source, the held-out rows, or every fold in turn; nil if none was asked for
	Folds []*Score // on each fold

	Trials []Trial // one for each of Job.Runs. All else is that of the first.
}

// Train reads a source, learns from it and scores the model.
// With a holdout the model is that of the other rows; with folds it is that of all the rows.
func Train(ctx context.Context, src Source, job Job) (*Run, error) {
	if err := job.Validate(); err != nil {
		return nil, err
	}
	job.progress, job.onlyTrains = src.Progress, true
	if o := job.Options; job.Calibrate && job.Threshold == "" && (o.Balanced || len(o.ClassWeights) > 0) {
		prepare.Notify(src.Notify).Tell(message.New("calibrate:undoes_weights"))
	}
	train := job.trainInMemory
	if job.Stream {
		train = job.trainStreamed
	}
	run, err := train(ctx, src)
	if err == nil && job.Runs == 0 {
		err = job.scoreTest(ctx, run)
	}
	return run, err
}

func (job Job) scoreTest(ctx context.Context, run *Run) (err error) {
	if job.Test != nil {
		run.Test, err = Evaluate(ctx, run.Model, *job.Test)
	}
	return err
}

func (job Job) trainInMemory(ctx context.Context, src Source) (*Run, error) {
	roles, all, err := readAll(ctx, src, job)
	switch {
	case err != nil:
		return nil, err
	case job.Runs > 0:
		return job.repeat(ctx, roles, all, src.Notify)
	}
	return job.trainOn(ctx, roles, all, src.Notify)
}

// trainOn uses up rows that were read.
func (job Job) trainOn(ctx context.Context, roles prepare.Roles, all prepare.Chunk, notify prepare.Notify) (*Run, error) {
	switch {
	case job.Holdout > 0:
		return job.holdOut(ctx, roles, all, notify)
	case job.Folds > 0:
		return job.crossValidate(ctx, roles, all, notify)
	}
	return job.train(ctx, prepare.InMemory(ctx, roles, all), notify)
}

func (job Job) trainStreamed(ctx context.Context, src Source) (*Run, error) {
	spill, err := rows.NewSpill()
	if err != nil {
		return nil, err
	}
	defer spill.Close()
	kept, err := src.keep(ctx)
	if kept != nil {
		defer kept.Close()
	}
	if err != nil {
		return nil, err
	}
	return job.train(ctx, prepare.Streamed(ctx, src.file(job), spill), src.Notify)
}

// train fits features and weights to some rows.
func (job Job) train(ctx context.Context, rows prepare.Local, notify prepare.Notify) (*Run, error) {
	d, err := job.load(ctx, rows, notify)
	switch {
	case err != nil:
		return nil, err
	case d.X == nil:
		return (&stream{rows.Rows(), ctx, d, job}).learn()
	}
	return Learn(ctx, d, job)
}

// Learn is the second half of [Train], for data from [Load].
func Learn(ctx context.Context, d *Data, job Job) (*Run, error) {
	run, err := job.learn(ctx, d)
	if err != nil {
		return nil, err
	}
	if err := run.Score.addData(run.Model, d, job.Options.Threads); err != nil {
		return nil, err
	}
	meter := spreadMeter{total: d.X.Rows}
	meter.add(d.X)
	meter.record(run.Model, job.From)
	return run, nil
}

// learn fits the weights, then any calibration and threshold.
func (job Job) learn(ctx context.Context, d *Data) (*Run, error) {
	tuning := calibrate.Options{Probabilities: job.Calibrate, Threshold: job.Threshold, Threads: job.Options.Threads}
	if err := tuning.Check(d.Dataset); err != nil {
		return nil, err
	}
	run, err := job.timed(d, func() (*perceptron.Result, error) {
		return perceptron.Train(ctx, d.Dataset, job.progress.epochs(job.options().For(d.Encoder, d.Labels, d.X.Rows), d.X.Rows))
	})
	if err == nil && (job.Calibrate || job.Threshold != "") {
		err = calibrate.Tune(ctx, run.Model, d.Dataset, tuning)
	}
	return run, d.inUsersTerms(err)
}

// timed runs the learning, if there is room for it. No row is scored yet.
func (job Job) timed(d *Data, learn func() (*perceptron.Result, error)) (*Run, error) {
	if err := d.reserveWeights(job.Options.Rule); err != nil {
		return nil, err
	}
	defer job.progress.end()
	started := time.Now()
	res, err := learn()
	if err != nil {
		return nil, err
	}
	return &Run{Result: res, Data: d, FitTime: time.Since(started), Score: newScore(res.Model)}, nil
}

// reserveWeights checks that there is room for the copies of the weights that a run holds.
func (d *Data) reserveWeights(rule perceptron.Rule) error {
	weights, copies := int64(d.Neurons())*int64(d.Encoder.Width()), int64(3)
	if weights > perceptron.MaxWeights {
		return nil // The trainer refuses these.
	}
	if rule == perceptron.Averaged || rule == perceptron.Pocket {
		copies = 5
	}
	next := message.New("pipeline:use_fewer_weights")
	if d.X != nil && int64(len(d.X.Values)) > weights {
		next = prepare.UseStream
	}
	task := message.New("pipeline:task_weights", "n", weights)
	return at(d.Info.Source, memory.Reserve(memory.Bytes(8*weights*copies), task, next))
}
