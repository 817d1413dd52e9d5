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
func (job Job) stratify(roles prepare.Roles, all prepare.Chunk) (stratified, class []int32) {
	class = all.Columns[roles.Labels[0]].Codes
	return rows.Stratify(class, rand.New(rand.NewPCG(job.Options.Seed, 0x5B))), class
}

// reserveSplit checks that there is room for the lists that share the rows out, and to copy that share of them.
func reserveSplit(all prepare.Chunk, share float64) error {
	need := memory.Bytes(13 * int64(all.Rows))
	need.Mapped += int64(share * float64(all.Size()))
	task, next := message.New("pipeline:task_split"), message.New("pipeline:use_stream_and_test")
	return at(all.Source, memory.Reserve(need, task, next))
}

// holdOut trains on all but a share of the rows, and scores the model on those.
func (job Job) holdOut(ctx context.Context, roles prepare.Roles, all prepare.Chunk, notify prepare.Notify) (*Run, error) {
	if err := reserveSplit(all, job.Holdout); err != nil {
		return nil, err
	}
	stratified, class := job.stratify(roles, all)
	held := rows.HoldOut(stratified, class, job.Holdout)
	if held == nil {
		cause := message.New("pipeline:few_to_hold_out", "n", all.Rows, "share", job.Holdout)
		return nil, &table.Error{Source: all.Source, Cause: cause}
	}
	training, testing := all.Split(held)
	*all.Table = table.Table{} // Its arrays are now those of training, which lets go of them once they are encoded.
	run, err := job.train(ctx, prepare.InMemory(ctx, roles, training), notify)
	if err != nil {
		return nil, err
	}
	run.Test, err = job.test(ctx, run.Model, roles, testing, rows.Others[int](nil, testing.Rows))
	return run, err
}

// test scores a model on some rows, a part at a time, since encoding may make them larger.
func (job Job) test(ctx context.Context, m *perceptron.Model, roles prepare.Roles, all prepare.Chunk, held []int32) (*Score, error) {
	b := roles.Bind(m.Encoder, m.Labels)
	return judge(m, func(s *Score) error {
		for some := range slices.Chunk(held, rows.RowsInPart(all.Rows, all.Size())) {
			if err := cmp.Or(s.addTable(m, b, all.Select(some).Table, job.Options.Threads), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}
