package trace

import (
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
)

// Number shows all the digits of a value that is exact or has few, as a hand calculation does, and else six.
func Number(v float64, exact bool) string {
	if exact {
		return strconv.FormatFloat(v+0, 'f', -1, 64)
	}
	long := strconv.FormatFloat(v+0, 'g', 14, 64)
	if mantissa, _, _ := strings.Cut(long, "e"); len(strings.TrimLeft(mantissa, "-0.")) <= 10 {
		return long
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// Digits writes numbers as [Number] does, and remembers whether it has rounded any.
type Digits struct{ Exact, Rounded bool }

// Tuples shows each row in brackets, or alone if it is one value, with semicolons between the rows.
func (d *Digits) Tuples(separator string, rows ...[]float64) string {
	tuples := make([]string, len(rows))
	for k, row := range rows {
		parts := make([]string, len(row))
		for j, v := range row {
			parts[j] = Number(v, d.Exact)
			shown, _ := strconv.ParseFloat(parts[j], 64)
			d.Rounded = d.Rounded || shown != v
		}
		tuples[k] = strings.Join(parts, separator)
		if len(row) > 1 {
			tuples[k] = "(" + tuples[k] + ")"
		}
	}
	return strings.Join(tuples, "; ")
}

// A Table makes the lines that someone checks by hand: one for each step or, under the batch rule, each pass.
type Table struct {
	Options perceptron.Options
	Printer message.Printer

	digits       Digits
	started      bool
	nets, errors [][]float64 // of each neuron, in this batch pass
}

// Add returns the cells of the lines that a step completes. The first line of all is the headings.
func (t *Table) Add(s perceptron.Step, endsPass bool) (lines [][]string) {
	t.digits.Exact = s.Exact
	headings, cells := t.line(s, endsPass)
	if cells == nil {
		return nil
	}
	if !t.started {
		lines, t.started = append(lines, strings.Split(t.Printer.Text(headings), "\t")), true
	}
	return append(lines, cells)
}

func (t *Table) line(s perceptron.Step, endsPass bool) (headings string, cells []string) {
	show := func(rows ...[]float64) string { return t.digits.Tuples(", ", rows...) }
	pass, row := strconv.Itoa(s.Pass), strconv.Itoa(s.Row+1)
	if t.Options.Rule == perceptron.Batch && !t.Options.KeepStart {
		if t.Options.UsesMargin() {
			return "trace:passes_by_margin", t.passLine(s, endsPass)
		}
		return "trace:passes", t.passLine(s, endsPass)
	}
	w, b := show(s.After.Weights...), show(s.After.Bias)
	if !byMargin(t.Options, s) {
		return "trace:by_error", []string{pass, row, show(s.Input), show(s.Net), show(s.Output), show(s.Target), show(s.Error), w, b}
	}
	cells = []string{pass, row, show(s.Input), show(s.Y), show(s.Net), show(s.Margin), t.Printer.Text("trace:no_update")}
	if s.Updated {
		cells[6] = t.Printer.Text("trace:update", "w", show(s.Change.Weights...), "b", show(s.Change.Bias))
	}
	switch {
	case s.Alpha != nil:
		return "trace:dual", append(cells, show(s.Alpha...), w, b)
	case argmax(s):
		return "trace:by_lead", append(cells, w, b)
	}
	return "trace:by_margin", append(cells, w, b)
}

func (t *Table) passLine(s perceptron.Step, endsPass bool) []string {
	if t.nets == nil {
		t.nets, t.errors = make([][]float64, len(s.Net)), make([][]float64, len(s.Net))
	}
	for k := range s.Net {
		t.nets[k], t.errors[k] = append(t.nets[k], s.Net[k]), append(t.errors[k], s.Factor[k])
	}
	if !endsPass {
		return nil
	}
	d, nets, errors := &t.digits, t.nets, t.errors
	t.nets, t.errors = nil, nil
	return []string{
		strconv.Itoa(s.Pass), d.Tuples(" ", nets...), d.Tuples(" ", errors...),
		d.Tuples(", ", s.After.Weights...), d.Tuples(", ", s.After.Bias),
	}
}

// Notes returns what must be said below the lines so far.
func (t *Table) Notes() (notes []string) {
	o := t.Options.WithDefaults(1)
	add := func(applies bool, id string) {
		if applies && t.started {
			notes = append(notes, t.Printer.Text(id))
		}
	}
	add(*o.Scale && !o.KeepStart, "trace:scaled")
	add(o.Rule == perceptron.Averaged && !o.KeepStart, "trace:averaged")
	add(o.Rule == perceptron.Pocket && !o.KeepStart, "trace:pocket")
	add(t.digits.Rounded, "trace:rounded")
	return notes
}

// Gram returns the cells of a run's Gram matrix, under and beside the numbers of the rows; nil if it has none.
func (t *Table) Gram(res *perceptron.Result) (lines [][]string) {
	if res.Gram == nil {
		return nil
	}
	t.digits.Exact, lines = res.Arithmetic == perceptron.Exact, [][]string{{"G"}}
	for i, products := range res.Gram {
		line := []string{strconv.Itoa(i + 1)}
		for j := range products {
			line = append(line, t.digits.Tuples("", products[j:j+1]))
		}
		lines[0] = append(lines[0], line[0])
		lines = append(lines, line)
	}
	return lines
}
