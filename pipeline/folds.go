package pipeline

import (
	"context"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// crossValidate trains on all the rows, and scores each fold by a model of the others.
//
// A fold is a list of rows. The others are copied and get features of their own, as a file of them would. Large data
// is not copied: its folds share the encoded rows, unless there is a lift, which may have looked at the labels.
func (job Job) crossValidate(ctx context.Context, roles prepare.Roles, all *table.Table) (*Run, error) {
	if job.Folds > all.Rows {
		cause := message.New("pipeline:few_to_fold", "n", all.Rows, "folds", job.Folds)
		return nil, &table.Error{Source: all.Source, Cause: cause}
	}
	stratified, _, err := job.stratify(roles, all)
	if err != nil {
		return nil, err
	}
	size := prepare.Size(all)
	shared := size > job.sizes.copied && job.Lift == nil
	var scores []*Score
	if !shared {
		sideBySide := job.Lift == nil && 2*size <= job.sizes.copied && all.Sparse == nil
		scores, err = job.eachFold(stratified, sideBySide, func(fold Job, held []int32) (*Score, error) {
			return fold.scoreByCopy(ctx, roles, all, held)
		})
		if err != nil {
			return nil, err
		}
	}
	run, err := job.train(ctx, prepare.InMemory(ctx, roles, all))
	if err == nil && shared {
		// Each run has its own order and weight for every row, and a few copies of the model.
		own := 16*int64(len(stratified)) + 40*int64(layer.Neurons(run.Data.Labels))*int64(run.Data.X.Cols)
		scores, err = job.eachFold(stratified, own <= size/16, func(fold Job, held []int32) (*Score, error) {
			return fold.scoreInPlace(ctx, run.Data, held)
		})
	}
	if err != nil {
		return nil, err
	}
	run.Folds = scores
	run.poolFolds()
	return run, nil
}

// eachFold scores the folds of stratified rows, two at a time if their memory allows.
func (job Job) eachFold(stratified []int32, sideBySide bool, score func(Job, []int32) (*Score, error)) ([]*Score, error) {
	together, threads := 1, kernel.Threads(job.Options.Threads)
	if sideBySide {
		together = min(2, threads)
	}
	scores := make([]*Score, job.Folds)
	return scores, kernel.Parallel(together, job.Folds, func(k int) (err error) {
		fold := job.unwatched()
		fold.Options.Threads = threads / together
		if k%together == 0 {
			fold.progress = job.progress.as(message.New("pipeline:fold", "k", k+1, "n", job.Folds))
		}
		if scores[k], err = score(fold, rows.Fold(stratified, k, job.Folds)); err != nil {
			return message.New("pipeline:without_fold", "k", k+1, "n", job.Folds, "cause", err)
		}
		return nil
	})
}

func (job Job) scoreByCopy(ctx context.Context, roles prepare.Roles, all *table.Table, held []int32) (*Score, error) {
	others, err := prepare.Select(all, rows.Others(held, all.Rows))
	if err != nil {
		return nil, err
	}
	d, err := job.load(ctx, prepare.InMemory(ctx, roles, others))
	if err != nil {
		return nil, err
	}
	run, err := job.fit(ctx, d)
	if err != nil {
		return nil, err
	}
	return job.test(ctx, run.Model, roles, all, held)
}

// scoreInPlace learns from d with no weight on the held rows, and with the scaling of the others.
func (job Job) scoreInPlace(ctx context.Context, d *Data, held []int32) (*Score, error) {
	all := d.block(d.X)
	job.Options = job.Options.For(d.Encoder, d.Labels, d.X.Rows-len(held)).WithDefaults(d.X.Rows - len(held))
	if *job.Options.Scale && job.Options.Scaler == nil {
		var moments fitting.Moments
		for part := range rows.Parts(all, rows.Others(held, d.X.Rows)) {
			moments.Add(d.Encoder, part.X)
		}
		job.Options.Scaler = fitting.Scaler(d.Encoder, &moments, !job.Options.NoBias)
	}
	rest := d.with(all)
	rest.Weights = rows.Without(d.Weights, d.X.Rows, held)
	run, err := job.fit(ctx, rest)
	if err != nil {
		return nil, err
	}
	return judge(run.Model, func(s *Score) error {
		for part := range rows.Parts(all, held) {
			if err := s.addBlock(run.Model, part, job.Options.Threads); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}
