package pipeline

import (
	"context"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// mostCopied is the most bytes of rows that folds copy where they need not. Tests make it small.
var mostCopied int64 = 32 << 20

// crossValidate trains on all the rows, and scores each fold by a model of the others.
//
// A fold is a list of rows. The others are copied and get features of their own, as a file of them would. Large data
// is not copied: its folds share the encoded rows, unless there is a lift, which may have looked at the labels.
func (job Job) crossValidate(ctx context.Context, roles prepare.Roles, all prepare.Chunk, notify prepare.Notify) (*Run, error) {
	if job.Folds > all.Rows {
		cause := message.New("pipeline:few_to_fold", "n", all.Rows, "folds", job.Folds)
		return nil, &table.Error{Source: all.Source, Cause: cause}
	}
	size := all.Size()
	shared, copied := size > mostCopied && job.Lift == nil, 1.0
	if shared {
		copied = 0
	}
	err := reserveSplit(all, copied)
	if err != nil {
		return nil, err
	}
	rows, _ := job.stratify(roles, all)
	var scores []*Score
	if !shared {
		sideBySide := job.Lift == nil && 2*size <= mostCopied && all.Sparse == nil
		scores, err = job.eachFold(rows, sideBySide, func(fold Job, held []int32) (*Score, error) {
			return fold.scoreByCopy(ctx, roles, all, held)
		})
		if err != nil {
			return nil, err
		}
	}
	run, err := job.train(ctx, prepare.InMemory(ctx, roles, all), notify)
	if err == nil && shared {
		// Each run has its own order and weight for every row, and a few copies of the model.
		own := 16*int64(len(rows)) + 40*int64(run.Data.Neurons())*int64(run.Data.X.Cols)
		scores, err = job.eachFold(rows, own <= size/16, func(fold Job, held []int32) (*Score, error) {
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
		fold := job
		fold.Options.OnStep, fold.Options.OnEpoch, fold.Options.Threads = nil, nil, threads/together
		fold.progress = nil
		if k%together == 0 {
			fold.progress = job.progress.as(message.New("pipeline:fold", "k", k+1, "n", job.Folds))
		}
		if scores[k], err = score(fold, rows.Fold(stratified, k, job.Folds)); err != nil {
			return message.New("pipeline:without_fold", "k", k+1, "n", job.Folds, "cause", err)
		}
		return nil
	})
}

func (job Job) scoreByCopy(ctx context.Context, roles prepare.Roles, all prepare.Chunk, held []int32) (*Score, error) {
	d, err := job.load(ctx, prepare.InMemory(ctx, roles, all.Select(rows.Others(held, all.Rows))), nil)
	if err != nil {
		return nil, err
	}
	run, err := job.learn(ctx, d)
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
	run, err := job.learn(ctx, rest)
	if err != nil {
		return nil, err
	}
	return judge(run.Model, func(s *Score) error {
		for part := range rows.Parts(all, held) {
			if err := s.addData(run.Model, d.with(part), job.Options.Threads); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}
