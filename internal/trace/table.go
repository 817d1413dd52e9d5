package trace

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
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
	Options     perceptron.Options // as [Watch] settles them
	Printer     message.Printer
	UpdatesOnly bool

	digits       Digits
	started      bool
	nets, errors [][]float64 // of each neuron, in this batch pass
	passUpdated  bool
	passAfter    map[[sha256.Size]byte]int // the pass that each set of weights was first met after; 0 for the start
	repeat       *message.Message          // why the table has ended early
}

// Add returns the cells of the lines that a step completes. The first line of all is the headings.
func (t *Table) Add(s perceptron.Step, endsPass bool) (lines [][]string) {
	if t.Ended() {
		return nil
	}
	t.digits.Exact, t.passUpdated = s.Exact, t.passUpdated || s.Updated
	headings, cells := t.line(s, endsPass)
	if !t.started {
		lines, t.started = append(lines, strings.Split(t.Printer.Text(headings), "\t")), true
	}
	updates := s.Updated || t.byPasses() && t.passUpdated
	if cells != nil && (updates || !t.UpdatesOnly) {
		lines = append(lines, cells)
	}
	if endsPass {
		t.endPass(s)
	}
	return lines
}

// Skip takes a step whose line is not wanted. It may still end the table.
func (t *Table) Skip(s perceptron.Step, endsPass bool) {
	t.passUpdated = t.passUpdated || s.Updated
	if endsPass && !t.Ended() {
		t.endPass(s)
	}
}

// Ended reports whether later steps give no lines, since they only repeat earlier ones.
func (t *Table) Ended() bool { return t.repeat != nil }

func (t *Table) byPasses() bool { return t.Options.Rule == perceptron.Batch && !t.Options.KeepStart }

// endPass ends the table if the passes to come can only repeat earlier ones.
func (t *Table) endPass(s perceptron.Step) {
	o, updated := t.Options.WithDefaults(1), t.passUpdated
	t.passUpdated = false
	weightsDecide := !*o.Shuffle && o.Penalty == "" && o.Rule != perceptron.Averaged
	if !updated || !weightsDecide {
		return
	}
	if t.passAfter == nil {
		t.passAfter = map[[sha256.Size]byte]int{}
		if !o.RandomStart {
			t.passAfter[digest(train.Start{Given: o.Start}.Layer(len(s.Net), len(s.Input)))] = 0
		}
	}
	weights := digest(s.After)
	if earlier, met := t.passAfter[weights]; met {
		t.repeat = message.New("trace:repeats", "pass", s.Pass, "first", earlier+1)
	}
	t.passAfter[weights] = s.Pass
}

func digest(l perceptron.Layer) [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, l.Weights, l.Bias))
}

func (t *Table) line(s perceptron.Step, endsPass bool) (headings string, cells []string) {
	show := func(rows ...[]float64) string { return t.digits.Tuples(", ", rows...) }
	pass, row := strconv.Itoa(s.Pass), strconv.Itoa(s.Row+1)
	if t.byPasses() {
		if t.Options.UsesMargin() {
			return "trace:passes_by_margin", t.passLine(s, endsPass)
		}
		return "trace:passes", t.passLine(s, endsPass)
	}
	w, b := show(s.After.Weights...), show(s.After.Bias)
	if !byMargin(t.Options, s) {
		cells = []string{pass, row, show(s.Input), show(s.Net), show(s.Output), show(s.Target), show(s.Error), w, b}
		return "trace:by_error", cells
	}
	update := t.Printer.Text("trace:no_update")
	if s.Updated {
		update = t.Printer.Text("trace:update", "w", show(s.Change.Weights...), "b", show(s.Change.Bias))
	}
	cells = []string{pass, row, show(s.Input), show(s.Y), show(s.Net), show(s.Margin), update}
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
		strconv.Itoa(s.Pass), d.Tuples(", ", nets...), d.Tuples(", ", errors...),
		d.Tuples(", ", s.After.Weights...), d.Tuples(", ", s.After.Bias),
	}
}

// Preface returns what must be said above the lines: why they are not those of a hand calculation.
func (t *Table) Preface() (notes []string) {
	o := t.Options.WithDefaults(1)
	if !t.started || o.KeepStart {
		return nil
	}
	switch {
	case *o.Scale && o.Rule == perceptron.Averaged:
		notes = append(notes, t.Printer.Text("trace:default_scales"))
	case *o.Scale:
		notes = append(notes, t.Printer.Text("trace:scaled"))
	}
	switch o.Rule {
	case perceptron.Averaged:
		notes = append(notes, t.Printer.Text("trace:averaged"))
	case perceptron.Pocket:
		notes = append(notes, t.Printer.Text("trace:pocket"))
	}
	return notes
}

// Notes returns what must be said below the lines so far.
func (t *Table) Notes() (notes []string) {
	if t.repeat != nil {
		notes = append(notes, t.Printer.Print(t.repeat))
	}
	if t.digits.Rounded {
		notes = append(notes, t.Printer.Text("trace:rounded"))
	}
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
