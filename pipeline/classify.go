package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// Output says what to write beside each prediction.
type Output struct {
	Keep   []string // columns of the file, by name or number, to put first
	Scores bool     // each neuron's net input

	Probabilities bool // of each class
	Explain       bool // the values that did most to decide each label
	Top           int  // how many of the likeliest classes; with several labels, of the likeliest labels
}

// Predictions are what a model says of some consecutive rows. Each slice goes row after row.
type Predictions struct {
	Rows    int
	Classes []int     // for each label, the place of the predicted class among the model's
	Scores  []float64 // each neuron's net input, if asked for; see [perceptron.Model.Probabilities]
	Kept    []string  // the cells of Output.Keep
	Top     []Choice  // Output.Top for each row, or all that the model has, the likeliest first

	Reasons []perceptron.Reason // three for each label, the strongest first, if asked for

	plain *matrix.Matrix // the rows' inputs, during the visit
}

// Classify visits the predictions for every row of a source, in order. It never holds all the rows.
func Classify(ctx context.Context, m *perceptron.Model, src Source, want Output, visit func(*Predictions) error) error {
	return classify(ctx, m, src, want, func(table.Info, []int) {}, visit)
}

// classify tells begin of the file and its kept columns before it visits any row.
func classify(ctx context.Context, m *perceptron.Model, src Source, want Output,
	begin func(info table.Info, kept []int), visit func(*Predictions) error,
) error {
	switch {
	case want.Probabilities && m.Calibration == nil:
		return message.New("pipeline:not_calibrated")
	case want.Top < 0:
		return optionError("pipeline:bad_top", "n", want.Top)
	}
	src.everyRow = true
	r, err := src.open(m, reading)
	if err != nil {
		return err
	}
	defer r.Close()
	b, err := schema.Bind(m.Encoder, m.Labels, r.Info(), false, src.leniency())
	if err != nil {
		return err
	}
	b.Threads = src.Options.Threads
	kept, err := schema.FindColumns(r.Info(), "keep", want.Keep)
	if err != nil {
		return err
	}
	kinds := slices.Clone(b.Kinds)
	for _, j := range kept {
		if kinds[j] == table.Skip {
			kinds[j] = table.Text
		}
	}
	var reasoner *explain.Reasoner
	if want.Explain {
		if reasoner, err = explain.New(m.Layer, m.Encoder, m.Training.Mean).Reasoner(); err != nil {
			return err
		}
	}
	begin(r.Info(), kept)
	limit, keepNets := scoredSize, want.Scores || want.Probabilities || want.Explain || want.Top > 0
	if keepNets && !m.Encoder.HasText() {
		limit = max(scoredSize/(1+len(m.Bias)/4), 1<<14)
	}
	err = prepare.EachTable(ctx, r, kinds, limit, func(t *table.Table) (err error) {
		defer src.recycle(t)
		p := &Predictions{Rows: t.Rows, Kept: keptCells(t, kept)}
		if err := b.Ready(t); err != nil {
			return err
		}
		if err := b.Compare(t); err != nil {
			return err
		}
		p.plain = b.Encode(t)
		p.Classes, p.Scores, err = m.ClassifyRows(p.plain, b.Threads, keepNets)
		if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
			return t.ErrorAt(overflow.Row, "", message.New("pipeline:net_overflow"))
		}
		if want.Top > 0 {
			p.findTop(m, want.top(m))
		}
		if want.Explain {
			err = p.findReasons(ctx, reasoner, b.Threads)
		}
		if err != nil {
			return err
		}
		return visit(p)
	})
	if err == nil {
		prepare.Notify(src.Notify).Tell(slices.Concat(r.Notices(), b.Notices())...)
	}
	return err
}

func (p *Predictions) findReasons(ctx context.Context, r *explain.Reasoner, threads int) error {
	const rowsAJob = 256
	labels := len(p.Classes) / max(1, p.Rows)
	p.Reasons = make([]perceptron.Reason, len(p.Classes)*explain.ReasonsEach)
	return kernel.Parallel(threads, (p.Rows+rowsAJob-1)/rowsAJob, func(job int) (err error) {
		row, plain := explain.Row{Reasoner: r}, feature.Row{}
		reasons := p.Reasons[job*rowsAJob*labels*explain.ReasonsEach:][:0] // They grow in their own place.
		for i := job * rowsAJob; i < min((job+1)*rowsAJob, p.Rows) && err == nil; i++ {
			plain.Values, plain.Index = p.plain.Row(i)
			reasons, err = row.AppendReasons(reasons, plain, ofRow(p, p.Classes, i), ofRow(p, p.Scores, i))
			err = cmp.Or(err, ctx.Err())
		}
		return err
	})
}

// ofRow returns row i's part of one of p's slices.
func ofRow[T any](p *Predictions, all []T, i int) []T {
	n := len(all) / p.Rows
	return all[i*n:][:n]
}

// keptCells returns the cells of some columns, row after row.
func keptCells(t *table.Table, columns []int) []string {
	cells := make([]string, 0, t.Rows*len(columns))
	for i := range t.Rows {
		for _, j := range columns {
			if c := &t.Columns[j]; c.Kind == table.Text {
				cells = append(cells, c.Levels[c.Codes[i]])
			} else {
				cells = append(cells, spelling.FormatNumber(t.Numbers.Values[i*t.Numbers.Cols+c.At]))
			}
		}
	}
	return cells
}

// LoadFor is [Load] with the inputs and classes of a model. Rows that have no labels get the classes that it predicts.
func LoadFor(ctx context.Context, m *perceptron.Model, src Source) (_ *Data, predicted bool, _ error) {
	discard, err := src.keep(ctx)
	if err != nil {
		return nil, false, err
	}
	defer discard()
	d, err := Load(ctx, src, Job{From: m})
	if !errors.Is(err, message.New("columns:missing_label", "name", "")) {
		return d, false, err
	}
	src.rewind()
	d = &Data{Dataset: &perceptron.Dataset{Labels: m.Labels, Encoder: m.Encoder}}
	var parts []*rows.Block
	err = classify(ctx, m, src, Output{}, func(info table.Info, _ []int) { d.Info = info }, func(p *Predictions) error {
		part := &rows.Block{X: rows.SelectInputs(p.plain, rows.All(p.Rows)), Y: make([][]int32, len(m.Labels))}
		for at, class := range p.Classes {
			label := at % len(m.Labels)
			part.Y[label] = append(part.Y[label], int32(class))
		}
		parts = append(parts, part)
		return nil
	})
	if err != nil || parts == nil {
		return nil, true, cmp.Or[error](err, &table.Error{Source: d.Info.Source, Cause: message.New("pipeline:no_rows")})
	}
	d = d.with(rows.Join(parts))
	d.fileRows = nil
	return d, true, d.lift(ctx, Job{From: m})
}
