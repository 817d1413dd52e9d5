package request

import (
	"cmp"
	"errors"
	"maps"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/pipeline"
)

// AsEstimator returns the job of train as scikit-learn's conventions have it: no option changes another, and one that
// does not apply is left out. A model, if given, stands for the file that init would name.
func AsEstimator(values Values, from *perceptron.Model) (pipeline.Job, error) {
	asked, applying := New("train", values), maps.Clone(values)
	asked.from = from
	for name := range values {
		o := option.Find(name)
		isIdle := errors.Is(asked.checkApplies(o, true), &message.Message{ID: "cli:does_not_apply"})
		if isIdle || asked.lacksItsRule(o) {
			delete(applying, name)
		}
	}
	r := New("train", applying)
	r.from, r.keepsRule = from, true
	job, err := r.Training(nil)
	return job, cmp.Or(r.CheckApplies(true), err)
}

// lacksItsRule reports whether an option belongs to a rule or a penalty that was not chosen.
func (r *Request) lacksItsRule(o option.Option) bool {
	chosen := r.Job.Options
	if r.from != nil && !r.Given("rule") {
		chosen.Rule = r.from.Training.Settings.Rule
	}
	chosen.HasMargin = true
	switch o.Name {
	case "margin":
		return !chosen.UsesMargin()
	case "arithmetic":
		return chosen.Rule == perceptron.Averaged
	case "alpha":
		return chosen.Penalty == "" && r.from == nil
	case "l1-ratio":
		return chosen.Penalty != perceptron.ElasticNet && r.from == nil
	}
	return false
}

// CopyOptions gives dst the values that src has for the named options of learning.
func CopyOptions(dst *perceptron.Options, src perceptron.Options, names []string) {
	to, from := &Request{Job: pipeline.Job{Options: *dst}}, &Request{Job: pipeline.Job{Options: src}}
	for _, name := range names {
		o := option.Find(name)
		field, found := to.field(o)
		switch {
		case name == "class-weight":
			to.Job.Options.ClassWeights = src.ClassWeights
		case name == "margin":
			to.Job.Options.Margin, to.Job.Options.HasMargin, to.Job.Options.MarginSpread = src.Margin, src.HasMargin, 0
		case name == "penalty":
			to.Job.Options.Penalty, to.Job.Options.Alpha, to.Job.Options.L1Ratio = src.Penalty, src.Alpha, src.L1Ratio
		case found && o.Group == option.Learning && name != "shuffle" && name != "epochs":
			value, _ := from.field(o)
			field.Set(value)
		}
	}
	*dst = to.Job.Options
}
