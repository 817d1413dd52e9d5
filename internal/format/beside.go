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

// rearranged returns info for a table with those names, in which column j has become those from starts[j] to starts[j+1].
func rearranged(info table.Info, names []string, starts []int) table.Info {
	old := info
	moved := func(columns []int) (now []int) {
		for _, j := range columns {
			for k := starts[j]; k < starts[j+1]; k++ {
				now = append(now, k)
			}
		}
		return now
	}
	info.Names, info.Declared = names, map[int][]string{}
	info.Labels, info.RowNames = moved(old.Labels), moved(old.RowNames)
	info.Unused, info.Prose = moved(old.Unused), moved(old.Prose)
	for j, values := range old.Declared {
		info.Declared[starts[j]] = values
	}
	if old.Sample != nil {
		info.Sample = func(k int) []string {
			next, found := slices.BinarySearch(starts, k+1)
			if isOld := found && next > 0 && starts[next-1] == k; !isOld {
				return nil
			}
			return old.Sample(next - 1)
		}
	}
	return info
}

// inserted returns info with more columns before and after its own.
func inserted(before []string, info table.Info, after []string) table.Info {
	starts := make([]int, len(info.Names)+1)
	for j := range starts {
		starts[j] = len(before) + j
	}
	return rearranged(info, slices.Concat(before, info.Names, after), starts)
}

// widen adds so many columns of zeros to the numbers of t, and returns the place of the first.
func widen(t *table.Table, more int) (at int) {
	old := t.Numbers
	if width := old.Cols + more; more > 0 {
		t.Numbers = &matrix.Matrix{Rows: t.Rows, Cols: width, Values: memory.Floats(t.Rows * width)}
		for i := range t.Rows {
			copy(t.Numbers.Values[i*width:], old.Values[i*old.Cols:][:old.Cols])
		}
	}
	return old.Cols
}

type withTargets struct {
	table.Reader
	targets *columnReader
	info    table.Info
}

// WithTargets returns a reader of the columns of inputs, and then those of targets, which are [Columns] of as many rows.
func WithTargets(inputs, targets table.Reader) table.Reader {
	own := inputs.Info()
	info := inserted(nil, own, targets.Info().Names)
	for j := len(own.Names); j < len(info.Names); j++ {
		info.Labels = append(info.Labels, j)
	}
	layout.UniqueNames(info.Names)
	return &withTargets{Reader: inputs, targets: targets.(*columnReader), info: info}
}

func (w *withTargets) Info() table.Info { return w.info }

func (w *withTargets) Notices() []*message.Message {
	return slices.Concat(w.targets.Notices(), w.Reader.Notices())
}

func (w *withTargets) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	n := min(w.info.Labels[0], len(kinds))
	t, err := w.Reader.Read(ctx, kinds[:n], limit)
	if err != nil {
		return nil, err
	}
	if t.Before+t.Rows > w.targets.total {
		return nil, Fault(t.Source, 0, "pipeline:changed")
	}
	targets, err := w.targets.read(ctx, kinds[n:], 0, t.Rows)
	if err != nil {
		return nil, err
	}
	x := targets.Numbers
	at := widen(t, x.Cols)
	for i := range t.Rows {
		copy(t.Numbers.Values[i*t.Numbers.Cols+at:], x.Values[i*x.Cols:][:x.Cols])
	}
	for j, c := range targets.Columns {
		if c.Name = w.info.Names[n+j]; c.Kind == table.Number {
			c.At += at
		}
		t.Columns = append(t.Columns, c)
	}
	return t, nil
}
