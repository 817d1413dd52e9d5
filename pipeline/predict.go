package pipeline

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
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
	Reasons []Reason  // [ReasonsEach] for each label, the strongest first, if asked for
	Top     []Choice  // Output.Top for each row, or all that the model has, the likeliest first
}

// A Reason is one of a row's values, and what it did for the predicted class.
type Reason = perceptron.Reason

// ReasonsEach is how many reasons each label of a row gets.
const ReasonsEach = explain.ReasonsEach

// Classify visits the predictions for every row of a source, in order. It never holds all the rows.
func Classify(ctx context.Context, m *perceptron.Model, src Source, want Output, visit func(*Predictions) error) error {
	return classifySource(ctx, m, src, want, func([]string) {}, visit)
}

// classifySource gives begin the names of the kept columns before it visits any row.
func classifySource(ctx context.Context, m *perceptron.Model, src Source, want Output,
	begin func(kept []string), visit func(*Predictions) error,
) error {
	if err := want.validate(m); err != nil {
		return err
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
	var names []string
	for _, j := range kept {
		names = append(names, r.Info().Names[j])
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
	begin(names)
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
		x, threads := b.Encode(t), src.Options.Threads
		p.Classes, p.Scores, err = m.ClassifyRows(x, threads, keepNets)
		if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
			return t.ErrorAt(overflow.Row, "", message.New("pipeline:net_overflow"))
		}
		if want.Top > 0 {
			p.findTop(m, want.top(m))
		}
		if want.Explain {
			err = p.findReasons(ctx, reasoner, x, threads)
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

// findReasons gives p those for its plain rows x.
func (p *Predictions) findReasons(ctx context.Context, r *explain.Reasoner, x *matrix.Matrix, threads int) error {
	const rowsAJob = 256
	labels, neurons := len(p.Classes)/max(1, x.Rows), len(r.Bias)
	p.Reasons = make([]Reason, len(p.Classes)*ReasonsEach)
	return kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		row, plain := explain.Row{Reasoner: r}, feature.Row{}
		for i := job * rowsAJob; i < min((job+1)*rowsAJob, x.Rows); i++ {
			plain.Values, plain.Index = x.Row(i)
			classes, nets := p.Classes[i*labels:][:labels], p.Scores[i*neurons:][:neurons]
			for label := range labels {
				if err := cmp.Or(row.Rank(plain, label, classes, nets), ctx.Err()); err != nil {
					return err
				}
				reasons := p.Reasons[(i*labels+label)*ReasonsEach:][:ReasonsEach]
				for k := range reasons {
					reasons[k].Input, reasons[k].Effect = row.Reason(k)
				}
			}
		}
		return nil
	})
}

// Predict is [Classify] that writes CSV: a header, and a row for each row of the source.
func Predict(ctx context.Context, m *perceptron.Model, src Source, want Output, w io.Writer) error {
	if err := want.checkHeadings(m); err != nil {
		return err
	}
	var names [][]string
	for _, l := range m.Labels {
		names = append(names, guarded(l.Classes))
	}
	var record []string
	var shares []float64
	out, neurons := csv.NewWriter(w), len(m.Bias)
	top, topDigits := want.top(m), -1
	if m.Calibration != nil {
		topDigits = probabilityDigits
	}
	begin := func(kept []string) { _ = out.Write(guarded(append(kept, headings(m, want)...))) }
	err := classifySource(ctx, m, src, want, begin, func(p *Predictions) error {
		kept := len(p.Kept) / p.Rows
		for i := range p.Rows {
			record = record[:0]
			for _, cell := range p.Kept[i*kept:][:kept] {
				record = append(record, spelling.Guarded(cell))
			}
			for k := range names {
				record = append(record, names[k][p.Classes[i*len(names)+k]])
			}
			for _, choice := range p.Top[i*top:][:top] {
				record = appendNumbers(append(record, spelling.Guarded(choice.Class)), []float64{choice.Score}, topDigits)
			}
			if want.Scores {
				record = appendNumbers(record, p.Scores[i*neurons:][:neurons], -1)
			}
			if want.Probabilities {
				shares = m.Probabilities(shares[:0], p.Scores[i*neurons:][:neurons])
				record = appendNumbers(record, shares, probabilityDigits)
			}
			if each := len(names) * ReasonsEach; want.Explain {
				record = appendReasons(record, p.Reasons[i*each:][:each])
			}
			_ = out.Write(record) // The writer keeps its error.
		}
		out.Flush()
		return out.Error()
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// probabilityDigits stops short of the last bits, in which the exponential differs between CPUs.
const probabilityDigits = 12

func appendNumbers(record []string, values []float64, digits int) []string {
	for _, v := range values {
		record = append(record, strconv.FormatFloat(v, 'g', digits, 64))
	}
	return record
}

func appendReasons(record []string, reasons []Reason) []string {
	for _, r := range reasons {
		if r.Input == "" {
			record = append(record, "", "")
		} else {
			record = append(record, spelling.Guarded(r.Input), strconv.FormatFloat(r.Effect, 'g', 6, 64))
		}
	}
	return record
}

func headings(m *perceptron.Model, want Output) []string {
	names := []string{"prediction"}
	if len(m.Labels) > 1 {
		names = nil
		for _, l := range m.Labels {
			names = append(names, l.Name)
		}
	}
	names = append(names, want.topHeadings(m)...)
	for k := 0; want.Scores && k < len(m.Bias); k++ {
		if len(m.Bias) == 1 {
			names = append(names, "score")
		} else {
			names = append(names, "score_"+explain.NeuronName(m.Labels, k))
		}
	}
	for k := 0; want.Probabilities && k < len(m.Labels); k++ {
		for _, class := range m.Labels[k].Classes {
			if len(m.Labels) > 1 {
				class = m.Labels[k].Name + "_" + class
			}
			names = append(names, "probability_"+class)
		}
	}
	for k := 0; want.Explain && k < len(m.Labels)*ReasonsEach; k++ {
		suffix := strconv.Itoa(k%ReasonsEach + 1)
		if len(m.Labels) > 1 {
			suffix = m.Labels[k/ReasonsEach].Name + "_" + suffix
		}
		names = append(names, "reason_"+suffix, "effect_"+suffix)
	}
	return names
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

func guarded(cells []string) []string {
	cells = slices.Clone(cells)
	for k, cell := range cells {
		cells[k] = spelling.Guarded(cell)
	}
	return cells
}
