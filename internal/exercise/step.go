package exercise

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
)

// A Mistake is the first wrong column of a step.
type Mistake struct {
	Step     int     `json:"step"`   // from 1, as a trace counts them
	Column   string  `json:"column"` // as in a trace's CSV
	Given    float64 `json:"given"`
	Expected float64 `json:"expected"`
	Cause    Cause   `json:"cause"`

	Pass int `json:"pass"` // from 1
	Row  int `json:"row"`  // from 1
}

// A Cause is the one usual slip that explains a mistake. It is "" if none does, or several.
type Cause string

// The usual slips.
const (
	ZeroConvention Cause = "zero-convention"
	ForgottenBias  Cause = "forgotten-bias"
	FlippedSign    Cause = "flipped-sign"
	MissingRate    Cause = "missing-rate"
	OtherTransfer  Cause = "other-transfer"
)

// Message words the slip, or is nil.
func (c Cause) Message() *message.Message {
	if c == "" {
		return nil
	}
	return message.New("exercise:slip." + string(c))
}

// MarkStep marks the step on a row, from 0, that starts from the weights before. The cells are as a student typed
// them, under headings that a table may have. It returns nil if they are right.
func (p Problem) MarkStep(ctx context.Context, before perceptron.Layer, row int, cells map[string]string) (*Mistake, error) {
	m, err := p.newMarker(ctx)
	if err != nil {
		return nil, err
	}
	m.step, m.weights = row, before
	headings := slices.Sorted(maps.Keys(cells))
	var line []string
	for _, heading := range headings {
		line = append(line, cells[heading])
	}
	entries, _, err := m.read(&Answer{headings, [][]string{line}})
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	return m.judge(entries[0]).mistake, m.err
}

// An entry is what a student wrote for one step, by the names of a trace's CSV. NaN is a weight left as it was.
type entry map[string]float64

func stem(column string) string { return strings.TrimRight(column, "0123456789_") }

// isPlace reports whether a column tells which step is meant, and isWeight whether it tells what the step leaves.
func isPlace(column string) bool {
	return slices.Contains([]string{"step", "pass", "row", "p"}, stem(column))
}

func isWeight(column string) bool { return slices.Contains([]string{"alpha", "w", "b"}, stem(column)) }

// A position is how far a student has come, and with what.
type position struct {
	step    int // from 0
	weights perceptron.Layer
	alpha   [][]float64 // nil unless the rule is dual
}

// take returns the step in hand, under options that may hold a slip. The last step of a batch brings the updates of
// all its rows. If shift is not nil, it gives what is added to a neuron's net input on a row.
func (m *marker) take(o perceptron.Options, shift func(neuron, row int) float64) perceptron.Step {
	rows := m.Data.X.Rows
	row := m.step % rows
	s := m.stepOn(row, o, shift)
	switch {
	case m.err != nil:
		return perceptron.Step{After: m.weights, Alpha: m.alpha}
	case m.isBatch() && row < rows-1:
		s.After = m.weights
	case m.isBatch():
		for earlier := range row {
			s.After = moved(s.After, m.weights, m.stepOn(earlier, o, shift).After)
		}
	}
	s.Pass, s.Row = m.step/rows+1, row
	for k, alpha := range m.alpha {
		s.Alpha = append(s.Alpha, slices.Clone(alpha))
		s.Alpha[k][row] = tidy(alpha[row] + o.Rate*math.Abs(s.Factor[k]))
	}
	return s
}

// stepOn runs the rule on one row, from the student's weights.
func (m *marker) stepOn(row int, o perceptron.Options, shift func(neuron, row int) float64) perceptron.Step {
	d := *m.Data
	d.X, d.Y = d.X.Range(row, row+1), nil
	for _, y := range m.Data.Y {
		d.Y = append(d.Y, y[row:row+1])
	}
	if o.Rule == perceptron.Dual { // It takes no start, and has the same steps as this.
		o.Rule = perceptron.Margin
	}
	start := m.weights.Clone()
	for k := 0; shift != nil && k < len(start.Bias); k++ {
		start.Bias[k] = tidy(start.Bias[k] + shift(k, row))
	}
	o.FixedBias, o.NoBias = o.FixedBias || o.NoBias, false // The student may have given it one.
	o.Start, o.Epochs, o.MaxUpdates, o.Arithmetic, o.Threads = &start, 1, 0, "", 1
	steps, _, err := run(m.ctx, &d, o)
	if m.err = cmp.Or(m.err, err); err != nil {
		return perceptron.Step{After: m.weights}
	}
	s := steps.Steps[0]
	s.After = moved(m.weights, start, s.After)
	return s
}

// moved returns l + (to - from).
func moved(l, from, to perceptron.Layer) perceptron.Layer {
	l = l.Clone()
	froms, tos := cells(&from, nil), cells(&to, nil)
	for j, cell := range cells(&l, nil) {
		*cell = tidy(*cell + *tos[j] - *froms[j])
	}
	return l
}

func negated(values []float64) (negatives []float64) {
	for _, v := range values {
		negatives = append(negatives, 0-v)
	}
	return negatives
}

// tidy takes the error of float64 off a sum of short decimals, so that the next step is exact too.
func tidy(v float64) float64 { return math.Round(v*1e10)/1e10 + 0 }

const (
	exactly = 1e-9 // allows for a third, which no decimal holds
	nudge   = 1e-8 // moves a net input off the edge of an update
	nearly  = 1e-7 // allows for the nudge
)

// A slip is the step as a student with that cause would take it.
type slip struct {
	cause Cause
	step  perceptron.Step
}

// slips returns the usual ways to get a step wrong. Some may come to the same as the right one.
func (m *marker) slips(right perceptron.Step) []slip {
	o := m.Options
	strict, fixed, unit, other := o, o, o, o
	strict.Strict, fixed.FixedBias, unit.Rate = !o.Strict, true, 1
	if other.Transfer = perceptron.Hardlims; o.Transfer == perceptron.Hardlims {
		other.Transfer = perceptron.Hardlim
	}
	backward := right
	backward.After = moved(m.weights, right.After, m.weights)
	opposite := backward
	opposite.Error, opposite.Factor = negated(right.Error), negated(right.Factor)

	slips := []slip{
		{ForgottenBias, m.take(fixed, nil)},
		{ForgottenBias, m.take(o, func(neuron, _ int) float64 { return -m.weights.Bias[neuron] })},
		{FlippedSign, backward},
		{FlippedSign, opposite},
		{MissingRate, m.take(unit, nil)},
		{OtherTransfer, m.take(other, nil)},
	}
	if !o.UsesMargin() && !m.competes() {
		return append(slips, slip{ZeroConvention, m.take(strict, nil)})
	}
	for _, side := range []float64{nudge, -nudge} {
		offEdge := func(neuron, row int) float64 { return side * m.sign(neuron, row) }
		slips = append(slips, slip{ZeroConvention, m.take(o, offEdge)})
	}
	return slips
}

// columns returns those of a trace's CSV, and under the batch rule e too, which its printed table always has.
func (m *marker) columns(s perceptron.Step) (names []string, values []float64) {
	names, values = trace.Columns(m.Options, m.step, s)
	if at := slices.Index(names, "updated"); m.isBatch() && (m.Options.UsesMargin() || m.competes()) {
		var factors []string
		for _, name := range names {
			if stem(name) == "n" {
				factors = append(factors, "e"+name[1:])
			}
		}
		names, values = slices.Insert(names, at, factors...), slices.Insert(values, at, s.Factor...)
	}
	return names, values
}

// differences returns the columns in which an entry is not the step s.
func (m *marker) differences(e entry, s perceptron.Step, tolerance float64) (found []Mistake) {
	names, values := m.columns(s)
	before := cells(&m.weights, m.alpha)
	for j, name := range names {
		given, written := e[name]
		if math.IsNaN(given) { // The weights are the last columns.
			given = *before[len(before)-(len(names)-j)]
		}
		if written && math.Abs(given-values[j]) > tolerance*max(1, math.Abs(values[j])) {
			found = append(found, Mistake{
				Step: m.step + 1, Pass: s.Pass, Row: s.Row + 1, Column: name, Given: given, Expected: values[j],
			})
		}
	}
	return found
}

// cells returns the places of α, the weights and the biases, in the order of their columns.
func cells(l *perceptron.Layer, alpha [][]float64) (places []*float64) {
	for _, row := range slices.Concat(alpha, l.Weights, [][]float64{l.Bias}) {
		for j := range row {
			places = append(places, &row[j])
		}
	}
	return places
}

// A judgement is what an entry is worth as the step in hand.
type judgement struct {
	mistake   *Mistake
	misplaced int             // how many columns tell of another step
	explained bool            // whether any slip fits
	due       bool            // whether the right step updates
	taken     perceptron.Step // as the student took it
}

func (m *marker) judge(e entry) judgement {
	right := m.take(m.Options, nil)
	j := judgement{taken: right, due: right.Updated || !sameLayer(right.After, m.weights)}
	wrong := m.differences(e, right, exactly)
	if len(wrong) == 0 || m.err != nil {
		return j
	}
	j.mistake = &wrong[0]
	j.misplaced = len(slices.DeleteFunc(slices.Clone(wrong), func(d Mistake) bool { return !isPlace(d.Column) }))
	if j.misplaced == 0 {
		m.explain(e, &j)
	}
	j.taken = m.follow(e, j.taken)
	return j
}

// explain looks for the slips that give all that the student wrote.
func (m *marker) explain(e entry, j *judgement) {
	column := j.mistake.Column
	e = maps.Clone(e)
	maps.DeleteFunc(e, func(name string, _ float64) bool {
		// A wrong output tells its cause by itself, and the weights of a batch have other rows in them.
		pastOutput := stem(column) == "a" && stem(name) != "n" && stem(name) != "a"
		return pastOutput || m.isBatch() && isWeight(name) && !isWeight(column)
	})
	for _, s := range m.slips(j.taken) {
		switch {
		case len(m.differences(e, s.step, nearly)) > 0:
		case !j.explained:
			j.explained, j.taken, j.mistake.Cause = true, s.step, s.cause
		case j.mistake.Cause != s.cause:
			j.mistake.Cause = ""
		}
	}
}

// follow returns s with the student's own weights. Those that are not written go with the ones that are.
func (m *marker) follow(e entry, s perceptron.Step) perceptron.Step {
	wrong := m.differences(e, s, exactly)
	names, _ := m.columns(s)
	s.After, s.Alpha = s.After.Clone(), perceptron.Layer{Weights: s.Alpha}.Clone().Weights
	places := cells(&s.After, s.Alpha)
	names = names[len(names)-len(places):]
	_, showsWeights := e[names[len(s.Alpha)*m.Data.X.Rows]]
	for _, d := range wrong {
		at := slices.Index(names, d.Column)
		if at < 0 {
			continue
		}
		*places[at] = d.Given
		if stem(d.Column) == "alpha" && !showsWeights { // W = Σ α·y·p
			neuron, row := at/m.Data.X.Rows, at%m.Data.X.Rows
			kernel.Axpy(s.After.Weights[neuron], (d.Given-d.Expected)*m.sign(neuron, row), m.input(row))
		}
	}
	return s
}

func sameLayer(a, b perceptron.Layer) bool {
	return slices.Equal(a.Bias, b.Bias) && slices.EqualFunc(a.Weights, b.Weights, slices.Equal)
}
