package pipeline

import (
	"cmp"
	"context"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/calibrate"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// A Run is a trained model and how it fares.
type Run struct {
	*perceptron.Result
	Data    *Data
	FitTime time.Duration // of the learning alone

	FromScript map[string]string // the settings that were taken from a script, as in [table.Script]

	Score *Score   // on the training rows
	Test  *Score   // on the test source, the held-out rows, or every fold in turn; nil if none was asked for
	Folds []*Score // on each fold

	Leaks []string // the input columns that alone give a label in the training rows

	Trials []Trial // one for each of Job.Runs. All else is that of the first.
}

// Train reads a source, learns from it and scores the model.
// With a holdout the model is that of the other rows; with folds it is that of all the rows.
func Train(ctx context.Context, src Source, job Job) (*Run, error) {
	if err := job.Validate(); err != nil {
		return nil, err
	}
	job = job.withSavedRule()
	job.notify, job.progress, job.onlyTrains = src.Notify, src.Progress, true
	job.sizes = cmp.Or(job.sizes, usualSizes)
	weighsClasses := job.Options.Balanced || len(job.Options.ClassWeights) > 0
	movesBias := !job.Options.NoBias && !job.Options.FixedBias
	if weighsClasses && movesBias && job.Calibrate && job.Threshold == "" {
		job.notify.Tell(message.New("calibrate:undoes_weights"))
	}
	if job.Stream {
		return job.trainSpilled(ctx, src)
	}
	roles, all, err := src.readAll(ctx, job)
	if err != nil {
		return nil, err
	}
	job = job.withRuleOf(roles.Info.Script)
	if job.Holdout > 0 || job.Folds > 0 {
		if err := cmp.Or(roles.JudgeLabels(all), job.refuseLearnt(ctx, roles, all)); err != nil {
			return nil, err
		}
	}
	if job.Runs > 0 {
		return job.repeat(ctx, roles, all)
	}
	return job.trainTable(ctx, roles, all)
}

// trainTable uses up rows that were read.
func (job Job) trainTable(ctx context.Context, roles prepare.Roles, all *table.Table) (*Run, error) {
	switch {
	case job.Holdout > 0:
		return job.holdOut(ctx, roles, all)
	case job.Folds > 0:
		return job.crossValidate(ctx, roles, all)
	}
	return job.train(ctx, prepare.InMemory(ctx, roles, all))
}

// train is the one road from labelled rows to a run, wherever the rows are kept.
func (job Job) train(ctx context.Context, local *prepare.Local) (*Run, error) {
	d, err := job.load(ctx, local)
	if err != nil {
		return nil, err
	}
	run, err := Learn(ctx, d, job)
	if err == nil && job.Test != nil {
		test := *job.Test
		test.test = true
		run.Test, err = evaluate(ctx, run.Model, test, d.inspection.rows)
	}
	return run, err
}

// Learn is the second half of [Train], for data from [Load].
func Learn(ctx context.Context, d *Data, job Job) (*Run, error) {
	total := d.count()
	meter := spreadMeter{total: total}
	measured := kernel.Beside(job.Options.Threads, func() {
		if d.spilled == nil { // A stream is measured as it is scored.
			meter.add(d.X)
		}
	})
	run, err := job.fit(ctx, d)
	measured()
	if err != nil {
		return nil, err
	}
	defer job.progress.end()
	record := func() { meter.record(run.Model, job.From) }
	if d.spilled == nil {
		record = kernel.Beside(job.Options.Threads, record)
	}
	scorer := newScorer(run.Model, job.Options.Threads)
	run.Score, run.Leaks = scorer.Score, d.inspection.leaks(d.Encoder)
	err = job.eachBlock(ctx, d, nil, func(b *rows.Block) error {
		err := scorer.addBlock(b)
		if d.spilled != nil {
			meter.add(b.X)
			job.progress.report(Progress{Task: scoring, Done: int64(run.Score.Rows), Total: int64(total)})
		}
		return err
	})
	record()
	if err != nil {
		return nil, err
	}
	if s := run.Score; run.Stop == perceptron.Converged && run.Model.Shift != nil && s.Right+s.Excused < s.Rows {
		run.Stop, run.Model.Training.Stop = perceptron.Shifted, perceptron.Shifted
	}
	return run, nil
}

// fit learns the weights, then any calibration and threshold. It scores no row.
func (job Job) fit(ctx context.Context, d *Data) (*Run, error) {
	tuning := calibrate.Options{
		Probabilities: job.Calibrate, Threshold: job.Threshold, Groups: d.inspection.groups, Threads: job.Options.Threads,
	}
	if err := tuning.Check(d.Dataset); err != nil {
		return nil, err
	}
	job, taken, err := job.settle(d)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	res, err := job.fitWeights(ctx, d)
	if err != nil {
		return nil, d.inUsersTerms(err)
	}
	run := &Run{Result: res, Data: d, FitTime: time.Since(started), FromScript: taken}
	if job.tunes() {
		err = calibrate.Tune(ctx, run.Model, d.Dataset, tuning)
	}
	return run, d.inUsersTerms(err)
}

func (job Job) fitWeights(ctx context.Context, d *Data) (*perceptron.Result, error) {
	defer job.progress.end()
	if d.spilled != nil {
		return perceptron.TrainStream(ctx, job.passes(ctx, d), job.options())
	}
	opt := job.options()
	if job.progress != nil && opt.OnBounds == nil {
		opt.OnBounds = func(neuron, atLeast, atMost int) { job.progress.bounds(d, neuron, atLeast, atMost) }
	}
	return perceptron.Train(ctx, d.Dataset, job.progress.epochs(opt, job.settled(d, d.X.Rows), d.X.Rows))
}
