package pipeline

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/leak"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// mostStreamedRows is how many rows of a stream may be remembered, at 12 bytes each, to find their repeats.
const mostStreamedRows = 2 << 20

// An inspection is what judging needs to know of the training rows as they were read.
type inspection struct {
	rows    *leak.Set // nil if no other rows will be scored
	columns leak.Columns
	groups  []int32 // of each row, by Columns.SplitBy
}

// inspect adds some training rows, whose classes are y, to an inspection.
func (job Job) inspect(in *inspection, f *prepare.Features, t *table.Table, y [][]int32) {
	inputs := f.Binding.Inputs()
	judged := job.Test != nil || job.Holdout > 0 || job.Folds > 0
	scoresOthers := job.Test != nil || judged && !job.foldsScored
	if scoresOthers && (!job.Stream || f.Rows <= mostStreamedRows) {
		if in.rows == nil {
			in.rows = leak.NewSet(f.Rows, job.Options.Threads)
		}
		in.rows.Add(t, inputs)
	}
	// In an exercise, or where it is the only input, a column is meant to give the label.
	if judged || job.Options.Rule == perceptron.Averaged && len(inputs) > 1 {
		in.columns.Add(t, inputs, y)
	}
	if f.Split >= 0 {
		in.groups = slices.Clone(t.Columns[f.Split].Codes)
	}
}

// leaks names the columns of e that alone give a label. Free text does so whenever its rows repeat.
func (in *inspection) leaks(e *feature.Encoder) (names []string) {
	for k, c := range e.Columns {
		if c.Kind != feature.Text && in.columns.Gives(k, len(e.Columns)) {
			names = append(names, c.Name)
		}
	}
	return names
}

// refuseLearnt refuses to hold out rows of the very file that the model to go on from was trained on.
// That file is known by its number of rows, and by the spreads of its inputs, which the model keeps.
func (job Job) refuseLearnt(ctx context.Context, roles prepare.Roles, all *table.Table) error {
	if job.From == nil || job.From.Training.Rows != all.Rows {
		return nil
	}
	copied, err := prepare.Select(all, rows.All(all.Rows))
	if err != nil {
		return err
	}
	reader := Job{From: job.From, Options: perceptron.Options{Threads: job.Options.Threads}, sizes: job.sizes}
	d, err := reader.load(ctx, prepare.InMemory(ctx, roles, copied))
	if err != nil || d.X == nil {
		return nil //nolint:nilerr // The run itself meets any fault.
	}
	meter, measured := spreadMeter{total: all.Rows}, *job.From
	measured.Training.Spread = nil
	meter.add(d.X)
	meter.record(&measured, nil)
	if spread := measured.Training.Spread; spread == nil || !slices.Equal(spread, job.From.Training.Spread) {
		return nil
	}
	return &table.Error{Source: all.Source, Cause: message.New("pipeline:learnt_before")}
}
