package format

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// beside returns the columns of left, then those of right, which has the same rows. The rest is taken from main.
func beside(left, right, main *table.Table) *table.Table {
	t := *main
	t.Columns = slices.Concat(left.Columns, right.Columns)
	a, b := left.Numbers, right.Numbers
	for j := len(left.Columns); j < len(t.Columns); j++ {
		if t.Columns[j].Kind == table.Number {
			t.Columns[j].At += a.Cols
		}
	}
	switch {
	case b.Cols == 0:
		t.Numbers = a
	case a.Cols == 0:
		t.Numbers = b
	default:
		values := memory.Floats(t.Rows * (a.Cols + b.Cols))[:0]
		for i := range t.Rows {
			values = append(append(values, a.Values[i*a.Cols:][:a.Cols]...), b.Values[i*b.Cols:][:b.Cols]...)
		}
		t.Numbers = &matrix.Matrix{Rows: t.Rows, Cols: a.Cols + b.Cols, Values: values}
	}
	return &t
}

type withTargets struct {
	table.Reader
	targets table.Reader
	info    table.Info
	held    *table.Table // all the targets
}

// WithTargets returns a reader of the columns of inputs, and then the labels in targets, which has as many rows.
func WithTargets(inputs, targets table.Reader) table.Reader {
	info := inputs.Info()
	info.Names, info.Labels = slices.Clone(info.Names), nil
	for _, name := range targets.Info().Names {
		info.Names, info.Labels = append(info.Names, name), append(info.Labels, len(info.Names))
	}
	layout.UniqueNames(info.Names)
	if sample, n := info.Sample, info.Labels[0]; sample != nil {
		info.Sample = func(j int) []string {
			if j >= n {
				return nil
			}
			return sample(j)
		}
	}
	return &withTargets{Reader: inputs, targets: targets, info: info}
}

func (w *withTargets) Info() table.Info { return w.info }

func (w *withTargets) Notices() []*message.Message {
	return slices.Concat(w.targets.Notices(), w.Reader.Notices())
}

func (w *withTargets) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	n := min(w.info.Labels[0], len(kinds))
	t, err := w.Reader.Read(ctx, kinds[:n], limit)
	if err == nil && w.held == nil {
		w.held, err = w.targets.Read(ctx, kinds[n:], 0)
	}
	if err != nil {
		return nil, err
	}
	if t.Before+t.Rows > w.held.Rows {
		return nil, Fault(t.Source, 0, "pipeline:changed")
	}
	t = beside(t, w.heldFor(t), t)
	for j, name := range w.info.Names {
		t.Columns[j].Name = name
	}
	return t, nil
}

// heldFor returns a copy of the targets of the rows of t.
func (w *withTargets) heldFor(t *table.Table) *table.Table {
	from, to := t.Before, t.Before+t.Rows
	part := &table.Table{Columns: slices.Clone(w.held.Columns), Numbers: w.held.Numbers.Range(from, to)}
	part.Numbers.Values = slices.Clone(part.Numbers.Values)
	for j := range part.Columns {
		if c := &part.Columns[j]; c.Kind == table.Text {
			c.Levels, c.Codes = slices.Clone(c.Levels), slices.Clone(c.Codes[from:to])
		}
	}
	return part
}
