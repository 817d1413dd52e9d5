package report

import (
	"fmt"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
)

// The tables of show fit a screen or two. Its JSON has every weight.
const (
	mostInputsShown  = 40
	mostNeuronsShown = 10
	mostEffectsJSON  = 1000
	wordsShown       = 12
)

// A Model says how a saved model was trained, and what it rests on.
type Model struct {
	summary
	Settings    perceptron.Options      `json:"settings"`
	Calibration *perceptron.Calibration `json:"calibration,omitempty"`
	Importances []perceptron.Importance `json:"importances,omitempty"` // of the columns, for ferns
	Effects     []effect                `json:"effects,omitempty"`     // of the inputs, for any other model
	Words       []explain.Words         `json:"strongest_words,omitempty"`

	inputs int // how many inputs are not words
}

type effect struct {
	Input  string  `json:"input"`
	Neuron int     `json:"neuron"`
	Weight float64 `json:"weight"`
	Spread float64 `json:"spread"`
	Effect float64 `json:"effect"`

	place int // of the input
}

// Model returns the report of show.
func (f Form) Model(m *perceptron.Model) (*Model, error) {
	s, err := f.summarise(m)
	if err != nil {
		return nil, err
	}
	r := &Model{
		summary: s, Settings: m.Training.Settings, Calibration: m.Calibration,
		Words: explain.New(m.Layer, m.Encoder, nil).Words(m.Labels, wordsShown),
	}
	var effects []perceptron.Effect
	switch {
	case r.hasFerns():
		r.Importances = m.Importances()
		return r, nil
	case f.JSON:
		effects = m.Effects(mostEffectsJSON)
	default:
		effects, r.inputs = listedEffects(m)
	}
	nameOf := m.Encoder.Namer()
	for _, e := range effects {
		r.Effects = append(r.Effects, effect{
			Input: nameOf(e.Input), Neuron: e.Neuron, Weight: m.Weights[e.Neuron][e.Input],
			Spread: e.Spread, Effect: e.Size, place: e.Input,
		})
	}
	return r, nil
}

func (r *Model) hasFerns() bool { return r.model.Encoder.Ferns.Width() > 0 }

// listedEffects returns those to show, and of how many inputs. Words are left to tables of their own,
// and a rank or a gap counts in its number.
func listedEffects(m *perceptron.Model) (effects []perceptron.Effect, inputs int) {
	done, parts := fitting.Terms(m.Encoder), explain.New(m.Layer, m.Encoder, nil)
	for j := range done {
		if done[j] = done[j] || parts.Base(j) != j; !done[j] {
			inputs++
		}
	}
	for _, e := range m.Effects(mostInputsShown + len(done) - inputs) {
		if !done[e.Input] && len(effects) < mostInputsShown {
			effects, done[e.Input] = append(effects, e), true
		}
	}
	// A small model also lists the inputs that have no effect.
	for j := 0; inputs <= mostInputsShown && j < len(done); j++ {
		if !done[j] {
			effects = append(effects, perceptron.Effect{Input: j})
		}
	}
	return effects, inputs
}

// Text gives the training, then a table of what counts most, then the strongest words of any free text.
func (r *Model) Text() string {
	var l lines
	l.add("cli:trained", "n", r.Rows, "columns", describeColumns(r.model.Encoder))
	above := "≥"
	if r.model.Strict {
		above = ">"
	}
	for k, classes := range r.Classes {
		if len(classes) == 2 {
			l.add("cli:label_sign", "name", r.Labels[k], "positive", classes[1], "negative", classes[0], "above", above)
		} else {
			l.add("cli:label_argmax", "name", r.Labels[k], "classes", message.List(classes))
		}
	}
	l.add("cli:prepared", "steps", r.preparation(0))
	l.add("cli:rule", "settings", r.settings())
	l.put(r.stop())
	l.addDecision(&r.summary)

	var table string
	switch {
	case r.hasFerns():
		table = r.importanceTable()
	case r.inputs == 0:
		table = lines{message.New("cli:bias_alone", "values", new(trace.Digits).Tuples(", ", r.Bias))}.text(r.form)
	default:
		table = r.effectTable() + "\n" + r.effectNotes()
	}
	return strings.Join(append([]string{l.text(r.form), table}, r.wordTables()...), "\n")
}

func (r *Model) importanceTable() string {
	table := Grid{Left: 1}
	table.Add(r.form.Text("ferns:column"), r.form.Text("ferns:importance"))
	for _, c := range r.Importances {
		table.Add(c.Column, fmt.Sprintf("%.1f%%", 100*c.Share))
	}
	return table.Take() + r.form.Text("ferns:importance_is") + "\n"
}

// effectTable lists the inputs by their effect: all those of a small model, and the strongest of a large one.
func (r *Model) effectTable() string {
	// With several neurons, the effect is that on one of them. Of many, only that one's weight is shown.
	neurons, last := len(r.Bias), r.form.headings("cli:effect_headings")
	switch {
	case neurons == 1:
		last = last[:1]
	case neurons <= mostNeuronsShown:
		last = last[:2]
	default:
		neurons = 0
	}
	table := Grid{Left: 1}
	row := func(name string, cell func(neuron int) string, last ...string) {
		cells := []string{name}
		for k := range neurons {
			cells = append(cells, cell(k))
		}
		table.Add(append(cells, last...)...)
	}
	heading := func(k int) string {
		return r.form.Text("cli:weight_for", "neuron", explain.NeuronName(r.model.Labels, k))
	}
	row(r.form.Text("cli:input"), heading, last...)
	for _, e := range r.Effects {
		cells := []string{number(rounded(e.Effect, 3)), explain.NeuronName(r.model.Labels, e.Neuron), number(e.Weight)}
		row(e.Input, func(k int) string { return number(r.Weights[k][e.place]) }, cells[:len(last)]...)
	}
	if neurons > 0 {
		row(r.form.Text("cli:bias"), func(k int) string { return number(r.Bias[k]) })
	}
	return table.Take()
}

// effectNotes say what an effect is, and whether some inputs are left out.
func (r *Model) effectNotes() string {
	id := "cli:effect_unknown"
	switch t := r.model.Training; {
	case t.Spread != nil:
		id = "cli:effect_is"
	case t.Scaler != nil:
		id = "cli:effect_by_scaling"
	}
	text := r.form.Text(id) + "\n"
	if e := r.model.Encoder; len(e.Ranks)+len(e.Gaps) > 0 {
		text += r.form.Text("cli:effect_counts") + "\n"
	}
	if len(r.Effects) < r.inputs {
		text += r.form.Text("cli:strongest_listed", "shown", len(r.Effects), "n", r.inputs) + "\n"
	}
	return text
}

// wordTables lists each class's strongest words, in a table for each column of free text.
func (r *Model) wordTables() (tables []string) {
	table := Grid{Left: 2}
	for k, w := range r.Words {
		class := w.Class
		if len(r.Labels) > 1 {
			class = w.Label + "=" + class
		}
		table.Add(class, strings.Join(w.Words, ", "))
		if k == len(r.Words)-1 || r.Words[k+1].Column != w.Column {
			tables = append(tables, r.form.Text("text:strongest", "name", w.Column)+"\n"+table.Take())
		}
	}
	return tables
}
