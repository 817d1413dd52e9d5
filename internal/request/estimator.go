package request

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/pipeline"
)

// AsEstimator returns the job of train as scikit-learn's conventions have it: no option changes another, and one that
// does not apply is left out. A model, if given, stands for the file that init would name.
func AsEstimator(values Values, from *perceptron.Model) (pipeline.Job, error) {
	r := New("train", maps.Clone(values))
	r.from, r.keepsRule = from, true
	job, err := r.Training(nil)
	err = cmp.Or(r.CheckApplies(true), err, job.Validate())
	for _, o := range option.Table {
		if r.Given(o.Name) && isIdle(o, err) {
			delete(r.Values, o.Name)
			return AsEstimator(r.Values, from)
		}
	}
	return job, err
}

// isIdle reports whether err says that the other options leave o without effect.
func isIdle(o option.Option, err error) bool {
	if refused, ok := errors.AsType[*perceptron.OptionError](err); ok {
		return refused.Cause.ID == o.Idle
	}
	why, ok := errors.AsType[*message.Message](errors.Unwrap(err))
	return ok && why.ID == "cli:does_not_apply" && why.Arg("flag") == message.Option{Name: o.Name}
}

// CopyOptions gives dst the values that src has for those of the named options that a learner can change.
func CopyOptions(dst *perceptron.Options, src perceptron.Options, names []string) {
	to, from := &Request{Job: pipeline.Job{Options: *dst}}, &Request{Job: pipeline.Job{Options: src}}
	for _, name := range names {
		if o := option.Find(name); o.Is(option.Live) {
			for path := range strings.FieldsSeq(o.Field + " " + o.With) {
				to.fieldAt(path).Set(from.fieldAt(path))
			}
		}
	}
	*dst = to.Job.Options
}
