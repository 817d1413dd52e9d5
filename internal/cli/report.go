package cli

import (
	"cmp"
	"fmt"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// describeRun says what train read, what it did, why it stopped and how well the model does. The verdict may be nil.
func describeRun(run *pipeline.Run, verdict *pipeline.Verdict, job pipeline.Job, defaultRule bool) (r report) {
	m := run.Model
	r.add("cli:read", "n", m.Training.Rows, "columns", describeColumns(m.Encoder), "file", run.Data.Info.Source)
	for _, c := range run.Score.Labels {
		var classes []string
		for k, class := range c.Classes {
			classes = append(classes, fmt.Sprintf("%s (%d)", class, c.Actual[k]))
		}
		if len(classes) == 2 {
			r.add("cli:label_positive", "name", c.Name, "classes", message.List(classes), "positive", c.Classes[1])
		} else {
			r.add("cli:label", "name", c.Name, "classes", message.List(classes))
		}
	}
	if run.Data.LabelGuessed {
		r[len(r)-1] = message.New("columns:report_guess", "line", r[len(r)-1])
	}
	var leftOut []string
	for _, column := range run.Data.LeftOut {
		leftOut = append(leftOut, message.Quote(column))
	}
	if leftOut != nil {
		r.add("cli:left_out", "names", message.List(leftOut))
	}
	r.add("cli:prepared", "steps", describePreparation(m, run.Data.Filled))
	if verdict != nil {
		r.addAutoLift(m.Encoder, job, verdict.Witness)
	}
	if defaultRule && m.Training.Settings.Rule == perceptron.Averaged {
		r.add("cli:rule_default", "settings", describeRule(m))
	} else {
		r.add("cli:rule", "settings", describeRule(m))
	}
	r = append(r, describeStop(m.Training))
	r.addCourse(run.Result)
	r.addDecision(m)
	r.addScores(run, job)
	if verdict != nil {
		r.addVerdict(run, verdict, job)
	}
	r.addMargins(run)
	r.addWeights(describeWeights(m))
	r.addRuns(run)
	return r
}

// addCourse adds what the pocket and the dual rule have to tell.
func (r *report) addCourse(res *perceptron.Result) {
	const mostAlphas = 40
	switch o := res.Model.Training.Settings; {
	case res.Alpha != nil && len(res.Alpha)*len(res.Alpha[0]) <= mostAlphas:
		digits := trace.Digits{Exact: res.Arithmetic == perceptron.Exact}
		r.add("cli:alpha", "alpha", digits.Tuples(", ", res.Alpha...))
	case o.Rule != perceptron.Pocket || res.Stop == perceptron.Converged || o.KeepStart:
	case res.BestOfAll:
		r.add("cli:pocket_of_all")
	default:
		r.add("cli:pocket_of_some")
	}
}

// describeWeights gives a line for each neuron. More weights than fit on a few lines are for show.
func describeWeights(m *perceptron.Model) (lines []any) {
	const mostInputs, mostNeurons = 8, 4
	if len(m.Weights[0]) > mostInputs || len(m.Bias) > mostNeurons {
		return nil
	}
	// Whoever asks for float64 wants to see its last digits.
	t := m.Training
	digits := trace.Digits{Exact: m.Shift == nil && (t.Arithmetic == perceptron.Exact || t.Settings.Arithmetic != "")}
	for k, w := range m.Weights {
		neuron := ""
		if len(m.Bias) > 1 {
			neuron = pipeline.NeuronName(m, k)
		}
		lines = append(lines, ofNeuron(neuron, fmt.Sprintf("w = %s, b = %s", digits.Tuples(", ", w), digits.Tuples("", m.Bias[k:k+1]))))
	}
	return lines
}

func describeColumns(e *feature.Encoder) *message.Message {
	if e.Indexed != nil {
		return message.New("cli:sparse_inputs", "n", e.Indexed.Count)
	}
	return message.New("cli:input_columns", "n", len(e.Columns))
}

func describePreparation(m *perceptron.Model, filled int) *message.Message {
	var steps report
	if filled > 0 {
		steps.add("cli:gaps_filled", "n", filled)
	}
	e, text, inputs := m.Encoder, 0, m.Encoder.PlainWidth()
	for _, c := range e.Columns {
		switch c.Kind {
		case feature.Category:
			text++
		case feature.Text:
			steps.add("text:prepared", "name", c.Name, "n", c.Width())
			inputs -= c.Width()
		}
	}
	if text > 0 {
		steps.add("cli:one_hot", "n", text, "inputs", inputs)
	}
	steps = append(steps, fitting.Describe(e)...)
	o := m.Training.Settings.WithDefaults(m.Training.Rows)
	if *o.Scale && e.Ferns == nil {
		steps.add("cli:scaled")
	}
	if *o.Shuffle {
		steps.add("cli:shuffled", "seed", o.Seed)
	}
	return cmp.Or(message.Clauses(steps...), message.New("cli:unprepared"))
}

// addAutoLift tells of an auto lift that added nothing, or that stopped short of what a finding asks for.
func (r *report) addAutoLift(e *feature.Encoder, job pipeline.Job, f *pipeline.Finding) {
	switch {
	case job.Lift != pipeline.AutoLift || job.From != nil:
	case len(e.Products) == pipeline.MaxAutoProducts:
		r.add("cli:auto_at_cap", "n", len(e.Products))
	case f != nil && f.Refuted() && !f.Twins():
		r.add("cli:auto_gave_up")
	case len(e.Products) == 0:
		r.add("cli:auto_added_none")
	}
}

func describeRule(m *perceptron.Model) *message.Message {
	o := m.Training.Settings
	parts := []any{o.Rule}
	add := func(applies bool, part any) {
		if applies {
			parts = append(parts, part)
		}
	}
	textbook := o.Rule == perceptron.Online || o.Rule == perceptron.Batch || o.Rule == perceptron.Pocket
	stepwise := o.Rule != perceptron.Averaged && o.Rule != perceptron.MaxMargin
	add(textbook, o.Transfer)
	add(textbook || o.Rate != 1, message.New("cli:with_rate", "value", number(o.Rate)))
	add(len(m.Labels[0].Classes) > 2, o.Multiclass)
	add(o.Margin != 0, message.New("cli:with_margin", "value", number(o.Margin)))
	add(o.Normalize, message.New("cli:normalised"))
	add(o.NoBias, message.New("cli:no_bias"))
	add(o.RandomStart, message.New("cli:random_start", "seed", o.Seed))
	add(o.Start != nil, message.New("cli:given_start"))
	add(o.Balanced, message.New("cli:balanced"))
	add(len(o.ClassWeights) > 0, message.New("cli:weighted"))
	add(o.Penalty != "", message.New("cli:with_penalty", "penalty", o.Penalty, "value", number(o.Alpha)))
	add(o.L1Ratio != 0, message.New("cli:with_l1_ratio", "value", number(o.L1Ratio)))
	add(m.Training.Arithmetic == perceptron.Exact, message.New("cli:in_exact"))
	add(m.Training.Arithmetic == perceptron.Float64 && (stepwise || o.Arithmetic != ""),
		message.New("cli:in_float64"))
	return message.Join("common:comma", parts)
}

func describeStop(t perceptron.Training) *message.Message {
	updates := message.New("cli:with_updates", "n", t.Updates)
	if t.Updates < t.Epochs { // A model of format 1 has no count.
		updates = nil
	}
	switch {
	case t.Settings.Rule == perceptron.MaxMargin:
		return message.New("cli:stopped_widest")
	case t.Settings.KeepStart:
		return message.New("cli:stopped_at_start")
	case t.Stop == perceptron.UpdateLimit:
		return message.New("cli:stopped_at_updates", "n", t.Updates, "epoch", t.Epochs)
	case t.Stop == perceptron.Converged:
		return message.New("cli:stopped_converged", "n", t.Epochs, "updates", updates)
	}
	return message.New("cli:stopped_at_limit", "n", t.Epochs, "updates", updates)
}
