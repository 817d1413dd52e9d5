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

// trainSpilled trains with the encoded rows in a temporary file.
func (job Job) trainSpilled(ctx context.Context, src Source) (*Run, error) {
	spill, err := rows.NewSpill(job.sizes.page, job.sizes.block)
	if err != nil {
		return nil, err
	}
	defer spill.Close()
	discard, err := src.keep(ctx)
	if err != nil {
		return nil, err
	}
	defer discard()
	run, err := job.train(ctx, prepare.Spilled(ctx, src.file(job).Raw(ctx, job.sizes.table), spill, job.sizes.texts))
	if err != nil {
		return nil, err
	}
	run.Data = run.Data.with(new(rows.Block)) // The rows go with the spill.
	return run, nil
}

// eachBlock visits the rows of d with all their inputs. Rows in memory are one block.
// Spilled ones are lifted as they come: mixed across the file by rng, or in order if that is nil.
func (job Job) eachBlock(ctx context.Context, d *Data, rng *rand.Rand, visit func(*rows.Block) error) error {
	if d.spilled == nil {
		return visit(d.block(d.X))
	}
	return d.spilled.Each(rng, func(b *rows.Block) (err error) {
		if !d.Encoder.Lifted() {
			return cmp.Or(visit(b), ctx.Err())
		}
		order := rows.All(b.X.Rows)
		parts := (len(order)-1)/job.liftedAtOnce(d) + 1
		if rng != nil && parts > 1 {
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
		for k := range parts {
			part := rows.Select(b, order[k*len(order)/parts:(k+1)*len(order)/parts])
			if part.X, err = job.lifted(ctx, d, part); err != nil {
				return err
			}
			if err := cmp.Or(visit(part), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// liftedAtOnce returns how many rows fill a block once they are lifted.
func (job Job) liftedAtOnce(d *Data) int {
	e := d.Encoder
	size := e.LiftedSize(1, len(e.Columns))
	if e.Ferns.Width() > 0 && job.Options.Rule == perceptron.Averaged {
		size = e.WithoutFerns().LiftedSize(1, len(e.Columns)) + int64(len(e.Ferns.Tests))
	}
	return max(1, job.sizes.block/int(1+size))
}

// errBreak ends a pass whose reader wants no more blocks.
var errBreak = errors.New("break")

// passes returns spilled rows as a stream that reports its progress.
func (job Job) passes(ctx context.Context, d *Data) perceptron.Stream {
	total := d.count()
	opt := job.settled(d, total)
	return func(pass int) iter.Seq2[*perceptron.Dataset, error] {
		var rng *rand.Rand
		if *opt.Shuffle && pass > 0 {
			rng = rand.New(rand.NewPCG(opt.Seed, uint64(pass)))
		}
		return func(yield func(*perceptron.Dataset, error) bool) {
			var done int64
			err := job.eachBlock(ctx, d, rng, func(b *rows.Block) error {
				if !yield(d.dataset(b), nil) {
					return errBreak
				}
				done += int64(b.X.Rows)
				if pass > 0 {
					job.progress.training(opt, total, int64(pass-1)*int64(total)+done)
				} else if opt.Rule != perceptron.Pocket { // It looks after every pass.
					job.progress.report(Progress{Task: checking, Done: done, Total: int64(total)})
				}
				return nil
			})
			if err != nil && !errors.Is(err, errBreak) {
				yield(nil, err)
			}
		}
	}
}
