package pipeline

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// stratify returns the rows grouped by the first label, and that label of each row.
// It checks that there is room for the lists that share the rows out, and for any rows that are held out.
func (job Job) stratify(roles prepare.Roles, all *table.Table) (stratified, class []int32, err error) {
	const listed = 13 // bytes a row
	need := memory.Bytes(listed * int64(all.Rows))
	need.Mapped += int64(job.Holdout * float64(prepare.Size(all)))
	if err := prepare.ReserveSplit(all, need); err != nil {
		return nil, nil, err
	}
	class = all.Columns[roles.Labels[0]].Codes
	return rows.Stratify(class, rand.New(rand.NewPCG(job.Options.Seed, 0x5B))), class, nil
}

// holdOut trains on all but a share of the rows, and scores the model on those.
func (job Job) holdOut(ctx context.Context, roles prepare.Roles, all *table.Table) (*Run, error) {
	stratified, class, err := job.stratify(roles, all)
	if err != nil {
		return nil, err
	}
	held := rows.HoldOut(stratified, class, job.Holdout)
	if held == nil {
		cause := message.New("pipeline:few_to_hold_out", "n", all.Rows, "share", job.Holdout)
		return nil, &table.Error{Source: all.Source, Cause: cause}
	}
	training, testing := prepare.Split(all, held)
	run, err := job.train(ctx, prepare.InMemory(ctx, roles, training))
	if err != nil {
		return nil, err
	}
	run.Test, err = job.test(ctx, run.Model, roles, testing, rows.All(testing.Rows))
	return run, err
}

// test scores a model on some rows, a part at a time, since encoding may make them larger.
func (job Job) test(
	ctx context.Context, m *perceptron.Model, roles prepare.Roles, all *table.Table, held []int32,
) (*Score, error) {
	b := roles.Bind(m.Encoder, m.Labels)
	return judge(m, func(s *Score) error {
		for some := range slices.Chunk(held, rows.PartLength(all.Rows, prepare.Size(all))) {
			part, err := prepare.Select(all, some)
			if err != nil {
				return err
			}
			if err := cmp.Or(s.addTable(m, b, part, job.Options.Threads), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}
