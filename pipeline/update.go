package pipeline

import (
	"cmp"
	"context"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/hidden"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/train"
)

// Update shows a learner each row of a source once, and so it grows as by [perceptron.Learner.LearnNamed].
// Of the job it uses the columns' roles, any classes to add, and the options that say whether to shuffle.
// A source that cannot be read, or is refused, changes nothing.
func Update(ctx context.Context, l *perceptron.Learner, src Source, job Job) error {
	if err := job.validateClasses(); err != nil {
		return err
	}
	encoder, labels, shown := hidden.Outline(l)
	roles, t, err := src.readAll(ctx, Job{Columns: job.Columns, From: &perceptron.Model{Encoder: encoder, Labels: labels}})
	if err != nil {
		return err
	}
	f := &prepare.Features{Roles: roles, Encoder: encoder, Labels: roles.Classes}
	f.Binding = roles.Bind(f.Encoder, f.Labels)
	guard := f.Binding.Guard()
	b, err := f.Label(t)
	if err := cmp.Or(err, guard.Compare(t)); err != nil {
		return err
	}
	if err := l.AddClasses(job.Columns.Classes...); err != nil {
		return err
	}
	rows, rowOf := t.Rows, f.Binding.Rows(t)
	prepare.Notify(src.Notify).Tell(append(f.Binding.Notices(), guard.Differences()...)...)
	var order []int32
	if *job.Options.WithDefaults(rows).Shuffle {
		order = train.Permutation(nil, rows, job.Options.Seed, uint64(shown))
	}
	told := len(l.Notices())
	for i := range rows {
		if order != nil {
			i = int(order[i])
		}
		weight := 1.0
		if b.Weights != nil {
			weight = b.Weights[i]
		}
		if err := cmp.Or(l.LearnRow(rowOf(i), f.Labels[0].Classes[b.Y[0][i]], weight), ctx.Err()); err != nil {
			return err
		}
	}
	prepare.Notify(src.Notify).Tell(l.Notices()[told:]...)
	return nil
}
