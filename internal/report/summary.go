package report

import (
	"cmp"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A summary is what the reports of train and show both say of a model.
type summary struct {
	Rows     int             `json:"rows"`
	Features []string        `json:"features"`
	Labels   []string        `json:"labels"`
	Classes  each[[]string]  `json:"classes"`
	Weights  [][]float64     `json:"weights,omitempty"`
	Bias     []float64       `json:"bias"`
	Rule     perceptron.Rule `json:"rule"`
	Epochs   int             `json:"epochs"`
	Updates  int             `json:"updates"`
	Stop     perceptron.Stop `json:"stop"`

	Calibrated bool                 `json:"calibrated"`
	Threshold  perceptron.Threshold `json:"threshold,omitempty"`
	Shift      []float64            `json:"shift,omitempty"`

	form  Form
	model *perceptron.Model
}

func (f Form) summarise(m *perceptron.Model) (summary, error) {
	t := m.Training
	s := summary{
		Rows: t.Rows, Classes: classesOf(m.Labels), Weights: m.Weights, Bias: m.Bias,
		Rule: t.Settings.Rule, Epochs: t.Epochs, Updates: t.Updates, Stop: t.Stop,
		Calibrated: m.Calibration != nil, Threshold: m.Threshold, Shift: m.Shift,
		form: f, model: m,
	}
	for _, label := range m.Labels {
		s.Labels = append(s.Labels, label.Name)
	}
	if f.JSON {
		if err := ReserveListing(m); err != nil {
			return s, err
		}
		s.Features = m.Encoder.Names()
	}
	return s, nil
}

func classesOf(labels []feature.Label) (classes each[[]string]) {
	for _, label := range labels {
		classes = append(classes, label.Classes)
	}
	return classes
}

// ReserveListing checks that there is room to write out the name and the weights of every input.
func ReserveListing(m *perceptron.Model) error {
	const name, zero, other = 80, 12, 72 // bytes, with the slack of a buffer that doubles
	size := int64(m.Encoder.Width()) * int64(name+zero*len(m.Weights))
	for _, w := range m.Weights {
		for _, v := range w {
			if v != 0 {
				size += other
			}
		}
	}
	return memory.Reserve(memory.Bytes(size), message.New("memory:task_list", "n", m.Encoder.Width()), memory.UseMore)
}

func describeColumns(e *feature.Encoder) *message.Message {
	if e.Indexed != nil {
		return message.New("cli:sparse_inputs", "n", e.Indexed.Count)
	}
	return message.New("cli:input_columns", "n", len(e.Columns))
}

// preparation says how the columns became inputs, with that many gaps filled.
func (s *summary) preparation(filled int) *message.Message {
	var steps lines
	if filled > 0 {
		steps.add("cli:gaps_filled", "n", filled)
	}
	e := s.model.Encoder
	categories, inputs := 0, e.PlainWidth()
	for _, c := range e.Columns {
		switch c.Kind {
		case feature.Category:
			categories++
		case feature.Text:
			steps.add("text:prepared", "name", c.Name, "n", c.Width())
			inputs -= c.Width()
		}
	}
	if categories > 0 {
		steps.add("cli:one_hot", "n", categories, "inputs", inputs)
	}
	steps = append(steps, fitting.Describe(e)...)
	o := s.model.Training.Settings.WithDefaults(s.Rows)
	if *o.Scale && e.Ferns == nil {
		steps.add("cli:scaled")
	}
	if *o.Shuffle {
		steps.add("cli:shuffled", "seed", o.Seed)
	}
	return cmp.Or(message.Clauses(steps...), message.New("cli:unprepared"))
}

// settings names the rule, and those of its settings that a reader could not take for granted.
func (s *summary) settings() *message.Message {
	t := s.model.Training
	o := t.Settings
	parts := []any{s.Rule}
	add := func(applies bool, part any) {
		if applies {
			parts = append(parts, part)
		}
	}
	textbook := s.Rule == perceptron.Online || s.Rule == perceptron.Batch || s.Rule == perceptron.Pocket
	couldBeExact := s.Rule != perceptron.Averaged && !s.Rule.Solves()
	add(textbook && !o.UsesMargin(), o.Transfer)
	add(textbook || o.Rate != 1, message.New("cli:with_rate", "value", number(o.Rate)))
	add(len(s.Classes[0]) > 2, o.Multiclass)
	add(o.MarginSpread == 0 && (o.Margin != 0 || o.HasMargin), message.New("cli:with_margin", "value", number(o.Margin)))
	add(o.Normalize, message.New("cli:normalised"))
	add(o.NoBias && s.Shift == nil, message.New("cli:no_bias"))
	add(o.FixedBias && s.Shift == nil, message.New("cli:fixed_bias"))
	add((o.NoBias || o.FixedBias) && s.Shift != nil, message.New("cli:bias_moved_later"))
	add(o.Strict, message.New("cli:strict"))
	add(o.RandomStart, message.New("cli:random_start", "seed", o.Seed))
	add(o.Start != nil, message.New("cli:given_start"))
	add(o.Balanced, message.New("cli:balanced"))
	add(len(o.ClassWeights) > 0, message.New("cli:weighted"))
	add(o.Penalty != "", message.New("cli:with_penalty", "penalty", o.Penalty, "value", number(o.Alpha)))
	add(o.L1Ratio != 0, message.New("cli:with_l1_ratio", "value", number(o.L1Ratio)))
	add(t.Arithmetic == perceptron.Exact, message.New("cli:in_exact"))
	add(t.Arithmetic == perceptron.Float64 && (couldBeExact || o.Arithmetic != ""), message.New("cli:in_float64"))
	return message.Join("common:comma", parts)
}

// converged reports whether learning got every row right, whatever moved the boundary afterwards.
func (s *summary) converged() bool {
	return s.Stop == perceptron.Converged || s.Stop == perceptron.Shifted
}

// stop says why the run ended.
func (s *summary) stop() *message.Message {
	updates := message.New("cli:with_updates", "n", s.Updates)
	if s.Updates < s.Epochs { // A model of format 1 has no count.
		updates = nil
	}
	switch {
	case s.Stop == perceptron.Shifted:
		return message.New("cli:stopped_shifted", "n", s.Epochs, "updates", updates)
	case s.Stop == perceptron.Optimal:
		return message.New("cli:stopped_fewest")
	case s.Stop == perceptron.WorkLimit:
		return message.New("cli:stopped_searching")
	case s.Rule.Solves():
		return message.New("cli:stopped_widest")
	case s.model.Training.Settings.KeepStart:
		return message.New("cli:stopped_at_start")
	case s.Stop == perceptron.UpdateLimit:
		return message.New("cli:stopped_at_updates", "n", s.Updates, "epoch", s.Epochs)
	case s.Stop == perceptron.Converged:
		return message.New("cli:stopped_converged", "n", s.Epochs, "updates", updates)
	}
	return message.New("cli:stopped_at_limit", "n", s.Epochs, "updates", updates)
}

// addDecision tells of a calibration and a threshold.
func (l *lines) addDecision(s *summary) {
	if s.Calibrated {
		l.add("cli:calibrated")
	}
	if s.Threshold != "" {
		atBoundary := s.model.Probabilities(nil, []float64{0})
		l.add("cli:threshold", "text", layer.DescribeThreshold(s.Threshold, s.Classes[0][1], atBoundary))
	}
}
