package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
)

// A Reason is one of a row's values, and what it did for the predicted class.
type Reason struct {
	Input string // such as age=67, colour=red or, for a gap or an unseen category, age=?; "" for no reason

	// Effect is by how much less the class would lead, in net input, if the value were as on average in training.
	// For a word or an input of a sparse file, that is if it were absent. Below zero, the value spoke against the class.
	Effect float64
}

// ReasonsEach is how many reasons each label of a row gets.
const ReasonsEach = 3

// An explainer finds the reasons for a model's predictions.
type explainer struct {
	parts
	model    *perceptron.Model
	nameOf   func(input int) string
	additive bool
	usual    []float64   // the mean of each input that belongs to a column
	usualNet [][]float64 // what each column adds to each neuron's net input, on average
}

func newExplainer(m *perceptron.Model) (*explainer, error) {
	p := partsOf(m.Encoder)
	e := &explainer{parts: p, model: m, nameOf: m.Encoder.Namer(), additive: p.additive(), usual: m.Training.Mean}
	if e.usual == nil && len(p.Columns) > 0 {
		row := feature.Row{Values: make([]float64, p.plain)}
		for j := range row.Values {
			if c := p.column(j); c >= 0 && p.Columns[c].Numeric() {
				row.Values[j] = p.Columns[c].Fill
			} else if c >= 0 {
				row.Values[j] = 1 / float64(p.Columns[c].Width())
			}
		}
		if err := m.Encoder.Encode(&row, row); err != nil {
			return nil, err
		}
		e.usual = make([]float64, p.Width())
		for place, v := range row.Values {
			e.usual[inputAt(&row, place)] = v
		}
	}
	for range p.Columns {
		e.usualNet = append(e.usualNet, make([]float64, len(m.Bias)))
	}
	for j, mean := range e.usual {
		for k, c := 0, p.column(j); c >= 0 && k < len(m.Bias); k++ {
			e.usualNet[c][k] += float64(m.Weights[k][j] * mean)
		}
	}
	return e, nil
}

// explain returns the reasons for the plain rows x, given their classes and net inputs.
func (e *explainer) explain(ctx context.Context, x *matrix.Matrix, classes []int, nets []float64, threads int) ([]Reason, error) {
	const rowsAJob = 256
	labels, neurons := len(e.model.Labels), len(e.model.Bias)
	reasons := make([]Reason, x.Rows*labels*ReasonsEach)
	return reasons, kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		r := rowExplainer{explainer: e}
		for i := job * rowsAJob; i < min((job+1)*rowsAJob, x.Rows); i++ {
			r.plain.Values, r.plain.Index = x.Row(i)
			for k := range labels {
				r.lead = leadOf(k, classes[i*labels:][:labels], nets[i*neurons:][:neurons])
				if err := cmp.Or(r.strongest(reasons[(i*labels+k)*ReasonsEach:][:ReasonsEach]), ctx.Err()); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// A lead is the net input of one neuron less that of another. A neuron of -1 has the net input 0.
type lead struct{ winner, loser int }

// leadOf returns that of a label's predicted class over the next best.
func leadOf(label int, classes []int, nets []float64) lead {
	if len(nets) == len(classes) {
		if classes[label] == 1 {
			return lead{label, -1}
		}
		return lead{-1, label}
	}
	l := lead{classes[0], -1}
	for k, net := range nets {
		if k != l.winner && (l.loser < 0 || net > nets[l.loser]) {
			l.loser = k
		}
	}
	return l
}

// of returns the lead in some value that each neuron has.
func (l lead) of(value func(neuron int) float64) (difference float64) {
	if l.winner >= 0 {
		difference = value(l.winner)
	}
	if l.loser >= 0 {
		difference -= value(l.loser)
	}
	return difference
}

// A rowExplainer works on one row and label at a time, and reuses its memory.
type rowExplainer struct {
	*explainer
	lead           lead
	plain, encoded feature.Row
	candidates     []candidate // one for each column, then those of the inputs that are their own part
}

// A candidate is a part of the row, with the place among its plain values that names it, or -1.
type candidate struct {
	column, place int
	effect        float64
}

func inputAt(row *feature.Row, place int) int {
	if row.Index == nil {
		return place
	}
	return int(row.Index[place])
}

func (r *rowExplainer) strongest(reasons []Reason) error {
	r.candidates = r.candidates[:0]
	for c := range r.Columns {
		r.candidates = append(r.candidates, candidate{c, -1, 0})
	}
	for place, v := range r.plain.Values {
		switch c := r.column(inputAt(&r.plain, place)); {
		case c >= 0 && (v != 0 || r.Columns[c].Numeric()):
			r.candidates[c].place = place
		case c < 0 && v != 0:
			r.candidates = append(r.candidates, candidate{ownPart, place, 0})
		}
	}
	measure := r.replaceEach
	if r.additive {
		measure = r.sumEach
	}
	if err := measure(); err != nil {
		return err
	}
	r.creditWords()
	r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return c.effect == 0 })
	slices.SortStableFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(b.effect, a.effect) })
	for k, c := range r.candidates[:min(len(reasons), len(r.candidates))] {
		reasons[k] = Reason{r.name(c), c.effect}
	}
	return nil
}

// weigh returns what a value of an input adds to the lead.
func (r *rowExplainer) weigh(input int, v float64) float64 {
	return float64(v * r.lead.of(func(k int) float64 { return r.model.Weights[k][input] }))
}

// sumEach finds the effects where the lead is a sum of one term for each part.
func (r *rowExplainer) sumEach() error {
	if err := r.Encode(&r.encoded, r.plain); err != nil {
		return err
	}
	for place, v := range r.encoded.Values {
		if j := inputAt(&r.encoded, place); r.column(j) >= 0 {
			r.candidates[r.column(j)].effect += r.weigh(j, v)
		}
	}
	for k := range r.candidates {
		if c := &r.candidates[k]; c.column == ownPart {
			c.effect = r.weigh(inputAt(&r.plain, c.place), r.plain.Values[c.place])
		} else {
			c.effect -= r.lead.of(func(neuron int) float64 { return r.usualNet[c.column][neuron] })
		}
	}
	return nil
}

// replaceEach finds the effects under any lift, by scoring the row again with each part replaced in turn.
func (r *rowExplainer) replaceEach() error {
	score := func(plain feature.Row) (sum float64, err error) {
		err = r.Encode(&r.encoded, plain)
		for place, v := range r.encoded.Values {
			sum += r.weigh(inputAt(&r.encoded, place), v)
		}
		return sum, err
	}
	whole, err := score(r.plain)
	for k := 0; err == nil && k < len(r.candidates); k++ {
		if c := &r.candidates[k]; c.column == ownPart || isWhole(r.Columns[c.column]) {
			var without float64
			without, err = score(r.replaced(*c))
			c.effect = whole - without
		}
	}
	return err
}

func (r *rowExplainer) replaced(c candidate) feature.Row {
	row := feature.Row{Values: slices.Clone(r.plain.Values), Index: slices.Clone(r.plain.Index)}
	if c.column == ownPart {
		row.Values[c.place] = 0
		return row
	}
	first, end := r.span(c.column)
	if row.Index == nil {
		copy(row.Values[first:end], r.usual[first:])
		return row
	}
	if c.place >= 0 {
		row.Values, row.Index = slices.Delete(row.Values, c.place, c.place+1), slices.Delete(row.Index, c.place, c.place+1)
	}
	for j := first; j < end; j++ {
		row.Values, row.Index = append(row.Values, r.usual[j]), append(row.Index, int32(j))
	}
	return row
}

func (r *rowExplainer) name(c candidate) string {
	v := 0.0
	if c.place >= 0 {
		v = r.plain.Values[c.place]
	}
	if c.column == ownPart {
		return r.nameOf(inputAt(&r.plain, c.place))
	}
	switch column := &r.Columns[c.column]; {
	case math.IsNaN(v) || !column.Numeric() && c.place < 0:
		return column.Name + "=?"
	case !column.Numeric():
		return r.nameOf(inputAt(&r.plain, c.place))
	case column.Date != "":
		return column.Name
	default:
		return column.Name + "=" + spelling.FormatNumber(v)
	}
}
