package pipeline

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// setAside returns the rows to score, each list rising: those of every fold, or the one holdout.
// They are whole groups if there is a column to split by, and else an even share of each class.
func (job Job) setAside(roles prepare.Roles, all *table.Table) (parts [][]int32, err error) {
	const listed = 17 // bytes a row
	need := memory.Bytes(listed * int64(all.Rows))
	need.Mapped += int64(job.Holdout * float64(prepare.Size(all)))
	if err := prepare.ReserveSplit(all, need); err != nil {
		return nil, err
	}
	class, rng := all.Columns[roles.Labels[0]].Codes, rand.New(rand.NewPCG(job.Options.Seed, 0x5B))
	var tooFew *Message
	switch {
	case roles.Split >= 0 && job.Folds > 0:
		parts = rows.GroupFolds(all.Columns[roles.Split].Codes, job.Folds)
		tooFew = message.New("pipeline:few_groups", "name", job.Columns.SplitBy, "n", job.Folds)
	case roles.Split >= 0:
		parts = [][]int32{rows.LastGroups(all.Columns[roles.Split].Codes, job.Holdout)}
		tooFew = message.New("pipeline:few_groups", "name", job.Columns.SplitBy, "n", 2)
	case job.Folds > 0:
		parts = rows.Folds(rows.Stratify(class, rng), job.Folds)
		tooFew = message.New("pipeline:few_to_fold", "n", all.Rows, "folds", job.Folds)
	default:
		parts = [][]int32{rows.HoldOut(rows.Stratify(class, rng), class, job.Holdout)}
		tooFew = message.New("pipeline:few_to_hold_out", "n", all.Rows, "share", job.Holdout)
	}
	if len(parts) < job.Folds || parts[0] == nil {
		return nil, &table.Error{Source: all.Source, Cause: tooFew}
	}
	return parts, nil
}

// holdOut trains on all but a share of the rows, and scores the model on those.
func (job Job) holdOut(ctx context.Context, roles prepare.Roles, all *table.Table) (*Run, error) {
	held, err := job.setAside(roles, all)
	if err != nil {
		return nil, err
	}
	training, testing := prepare.Split(all, held[0])
	run, err := job.train(ctx, prepare.InMemory(ctx, roles, training))
	if err != nil {
		return nil, err
	}
	run.Test, err = job.test(ctx, run, roles, testing)
	return run, err
}

// crossValidate scores each fold by a model of the other rows, and trains on them all.
func (job Job) crossValidate(ctx context.Context, roles prepare.Roles, all *table.Table) (run *Run, err error) {
	folds, err := job.setAside(roles, all)
	if err != nil {
		return nil, err
	}
	// Small runs go two at a time, as one seldom keeps the threads busy.
	const sideBySide = 32 << 20 // bytes of rows
	together, threads, size := 1, kernel.Threads(job.Options.Threads), prepare.Size(all)
	if job.Lift == nil && all.Sparse == nil && size <= sideBySide {
		together = min(2, threads)
	}
	store, err := prepare.NewStore(all, together, size > job.sizes.kept)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	job.Options.Threads = threads / together
	scores := make([]*Score, job.Folds)
	err = kernel.Parallel(together, job.Folds+1, func(k int) (err error) {
		if k == job.Folds {
			run, err = job.trainOnAll(ctx, roles, store)
			return err
		}
		fold := job.unwatched()
		if (job.Folds-k)%together == 0 { // One run at a time is watched.
			fold.progress = job.progress.as(message.New("pipeline:fold", "k", k+1, "n", job.Folds))
		}
		if scores[k], err = fold.scoreFold(ctx, roles, store, folds[k]); err != nil {
			return message.New("pipeline:without_fold", "k", k+1, "n", job.Folds, "cause", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	run.Folds, run.Test = scores, pooled(run.Model, scores)
	return run, nil
}

func (job Job) trainOnAll(ctx context.Context, roles prepare.Roles, store *prepare.Store) (*Run, error) {
	all, _, _, err := store.Split(nil)
	if err != nil {
		return nil, err
	}
	job.foldsScored = true
	return job.train(ctx, prepare.InMemory(ctx, roles, all))
}

// scoreFold learns from a copy of the rows that are not held, just as from a file of them, and scores the held ones.
func (job Job) scoreFold(ctx context.Context, roles prepare.Roles, store *prepare.Store, held []int32) (*Score, error) {
	training, testing, free, err := store.Split(held)
	if err != nil {
		return nil, err
	}
	defer free()
	d, err := job.load(ctx, prepare.InMemory(ctx, roles, training))
	if err != nil {
		return nil, err
	}
	run, err := job.fit(ctx, d)
	if err != nil {
		return nil, err
	}
	return job.test(ctx, run, roles, testing)
}

// test scores a run on the rows of t, a part at a time if encoding makes them larger.
func (job Job) test(ctx context.Context, run *Run, roles prepare.Roles, t *table.Table) (*Score, error) {
	b := roles.Bind(run.Model.Encoder, run.Model.Labels)
	return judge(run.Model, run.Data.inspection.rows, job.Options.Threads, func(s *scorer) error {
		if b.EncodedSize(t) == 0 {
			return cmp.Or(s.addTable(b, t), ctx.Err())
		}
		for some := range slices.Chunk(rows.All(t.Rows), rows.PartLength(t.Rows, prepare.Size(t))) {
			part, err := prepare.Select(t, some)
			if err != nil {
				return err
			}
			if err := cmp.Or(s.addTable(b, part), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}
