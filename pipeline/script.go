package pipeline

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/table"
)

// scriptOptions are those that a script may set.
var scriptOptions = []string{"transfer", "normalize", "weights", "bias", "rate", "epochs"}

// gave reports whether the user has set an option, which a script then cannot.
func (job Job) gave(name string) bool {
	o := job.Options
	_, given := job.Given[name]
	if name == "weights" || name == "bias" {
		_, hasInit := job.Given["init"]
		given = given || hasInit || job.From != nil || o.RandomStart
	}
	if given || job.Given != nil {
		return given
	}
	return map[string]bool{
		"rule": o.Rule != "", "transfer": o.Transfer != "", "normalize": o.Normalize, "rate": o.Rate != 0,
		"epochs":  o.Epochs != 0 || o.KeepStart,
		"weights": o.Start != nil && o.Start.Weights != nil, "bias": o.Start != nil && o.Start.Bias != nil,
	}[name]
}

// ruleIsOpen reports whether a script may choose the textbook rule. A margin belongs to another.
func (job Job) ruleIsOpen() bool {
	return !job.gave("rule") && job.From == nil && job.Options.Margin == 0
}

// withRuleOf gives the textbook rule to a script that sets up a perceptron, unless the user has chosen a rule.
func (job Job) withRuleOf(s *table.Script) Job {
	if s != nil && s.Textbook && job.ruleIsOpen() {
		job.Options.Rule = perceptron.Online
	}
	return job
}

// settle completes the options by the data: it works out the formulas that name a script's variables, takes the
// script's own settings where the user gave none, and turns a start that was written as a column. It returns
// the settings that it took, as a user would give them.
func (job Job) settle(d *Data) (_ Job, taken map[string]string, err error) {
	script := d.Info.Script
	job = job.withRuleOf(script)
	for _, name := range []string{"weights", "bias", "rate"} {
		formula := job.Given[name]
		if _, err := matlab.Evaluate(formula); !errors.Is(err, matlab.ErrUnknownName) {
			continue
		}
		if job.Options, err = job.with(name, formula, d); err != nil {
			return job, nil, err
		}
	}
	job.Options.Start = turnedToFit(job.Options.Start, d)
	if script == nil {
		return job, nil, nil
	}
	taken = maps.Clone(script.Settings)
	maps.DeleteFunc(taken, func(name, _ string) bool { return job.gave(name) })
	if rule := job.Options.Rule; !slices.Contains(textbookRules, rule) {
		if len(taken) > 0 && script.Textbook {
			job.notify.Tell(message.New("script:other_rule", "rule", rule))
		}
		return job, nil, nil
	}
	for _, name := range scriptOptions {
		value, found := taken[name]
		if !found {
			continue
		}
		o, err := job.with(name, value, d)
		if err != nil {
			job.notify.Tell(message.New("script:not_used", "name", message.Option{Name: name, Value: value}, "cause", err))
			delete(taken, name)
			continue
		}
		job.Options = o
	}
	return job, taken, nil
}

var textbookRules = []perceptron.Rule{
	"", perceptron.Online, perceptron.Batch, perceptron.Margin, perceptron.Dual, perceptron.Pocket,
}

// with returns the options of job with one more, or an error if that does not suit the others or the data.
func (job Job) with(name, value string, d *Data) (o perceptron.Options, err error) {
	o = job.Options
	switch name {
	case "transfer":
		o.Transfer = perceptron.Transfer(value)
		return o, o.Validate()
	case "normalize":
		o.Normalize = true
		return o, o.Validate()
	}
	option := message.Option{Name: name}
	if d.Info.Script == nil {
		return o, optionError("script:none", "flag", option, "value", value)
	}
	rows, changes, err := d.Info.Script.Evaluate(value)
	switch {
	case err != nil && len(changes) > 0:
		return o, optionError("script:unknown_start", "cause", changes[0], "flag", option)
	case err != nil:
		return o, optionError("script:no_variable", "flag", option, "value", value)
	}
	start, all := perceptron.Layer{}, slices.Concat(rows...)
	if o.Start != nil {
		start = *o.Start
	}
	switch {
	case name == "weights":
		start.Weights, o.Start = rows, &start
	case name == "bias":
		start.Bias, o.Start = all, &start
	case name == "rate" && len(all) == 1 && all[0] > 0:
		o.Rate = all[0]
	case name == "epochs" && len(all) == 1 && all[0] >= 0:
		o.Epochs, o.KeepStart = int(min(all[0], math.MaxInt32)), all[0] < 1
	default:
		return o, optionError("script:not_one_number", "flag", option, "value", value)
	}
	o.Start = turnedToFit(o.Start, d)
	if misfit := (train.Start{Given: o.Start}).Misfit(layer.Neurons(d.Labels), d.Encoder.Width()); misfit != nil {
		return o, &perceptron.OptionError{Cause: misfit}
	}
	if err = o.Validate(); err == nil {
		job.notify.Tell(changes...)
	}
	return o, err
}

// turnedToFit transposes weights that have a column for each neuron, as many books write them.
func turnedToFit(start *perceptron.Layer, d *Data) *perceptron.Layer {
	neurons := layer.Neurons(d.Labels)
	if start == nil || len(start.Weights) == 0 || len(start.Weights) == neurons {
		return start
	}
	turned := make([][]float64, neurons)
	for _, row := range start.Weights {
		if len(row) != neurons {
			return start
		}
		for k, w := range row {
			turned[k] = append(turned[k], w)
		}
	}
	return &perceptron.Layer{Weights: turned, Bias: start.Bias}
}
