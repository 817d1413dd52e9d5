package pipeline

import (
	"cmp"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/hidden"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/prepare"
)

// A Job is all that is asked of a run. The zero value learns the likeliest label by the textbook rule;
// for real data, set Options.Rule to [perceptron.Averaged].
type Job struct {
	Columns Columns
	Lift    feature.Recipe // such as feature.Polynomial(2) or [AutoLift]; nil: any rank and gap inputs of the averaged rule
	Options perceptron.Options

	// Under a textbook rule, a MATLAB script's own start, transfer function, learning rule and epochs fill in the
	// Options that are zero. If Given is not nil, they replace all but those that it has, by the names of the command's
	// flags. There, the value of weights, bias or rate may be a formula in the script's variables, such as "W".
	Given map[string]string

	// From is a model to go on from: see Options.From. Train adds to it the words, categories and sparse inputs of
	// the rows, and the classes of Columns.Classes. Load uses its inputs as they are.
	From *perceptron.Model

	// These two are fitted to the scores of held-out training rows: see package calibrate.
	Calibrate bool                 // give probabilities, and predict the most probable class
	Threshold perceptron.Threshold // move the boundary between two classes

	Stream bool // hold only a part of the rows at a time

	// At most one of these scores the run on rows that it was not trained on.
	Test    *Source
	Holdout float64 // the share of rows to set aside
	Folds   int

	// Runs repeats the whole job that often, with seeds from Options.Seed up, for Run.Trials. 0: once, with no trials.
	// It may be up to a million.
	Runs int

	notify      prepare.Notify
	progress    watcher
	sizes       sizes
	onlyTrains  bool // whether no caller has the data before it is learnt
	foldsScored bool // whether only the model of all the rows is left to learn
}

// Sizes are the bytes that [Train] works in.
type sizes struct {
	table int   // of raw rows in hand, in a stream; their texts may take ten times as much
	texts int   // for the distinct texts of all columns, in a stream
	page  int   // of spilled rows that are read at once
	block int   // of spilled rows that are shuffled together
	kept  int64 // of rows that stay in memory while folds copy them
}

var usualSizes = sizes{table: 2 << 20, texts: 48 << 20, page: 32 << 10, block: 16 << 20, kept: 8 << 20}

// Columns gives columns their roles, each by name or by number from 1. The package's example shows its use.
type Columns = feature.Spec

func optionError(id string, args ...any) error {
	return &perceptron.OptionError{Cause: message.New(id, args...)}
}

// Validate returns a [*perceptron.OptionError] for a job that no data could make right.
func (job Job) Validate() error {
	switch {
	case !(0 <= job.Holdout && job.Holdout < 1):
		return optionError("pipeline:bad_holdout", "share", job.Holdout)
	case job.Runs < 0 || job.Runs > option.MostRuns:
		return optionError("pipeline:bad_runs", "n", job.Runs, "most", option.MostRuns)
	case job.Folds < 0 || job.Folds == 1:
		return optionError("pipeline:bad_folds", "n", job.Folds)
	case job.Test != nil && job.Holdout+float64(job.Folds) > 0, job.Holdout > 0 && job.Folds > 0:
		return optionError("pipeline:two_tests")
	case job.Columns.SplitBy != "" && job.Holdout == 0 && job.Folds == 0 && !job.tunes():
		return optionError("pipeline:nothing_to_split")
	case job.From != nil && (job.Options.Start != nil || job.Options.RandomStart):
		return optionError("pipeline:two_starts")
	}
	return cmp.Or(job.options().Validate(), job.Threshold.Validate(job.Calibrate), job.validateClasses(), job.validateStream())
}

func (job Job) validateClasses() error {
	listed := map[string]bool{"": true}
	for _, class := range job.Columns.Classes {
		if listed[class] {
			return optionError("pipeline:bad_classes", "class", class)
		}
		listed[class] = true
	}
	return nil
}

func (job Job) validateStream() error {
	refuse := func(name, value, instead string) error {
		option := message.Option{Name: name, Value: value}
		return optionError("pipeline:cannot_stream", "option", option, "instead", message.New(instead))
	}
	switch {
	case !job.Stream:
	case job.Holdout > 0:
		return refuse("holdout", "", "pipeline:instead_test")
	case job.Folds > 0:
		return refuse("folds", "", "pipeline:instead_test")
	case job.Runs > 0:
		return refuse("runs", "", "pipeline:instead_seeds")
	case job.Calibrate:
		return refuse("calibrate", "", "pipeline:instead_scores")
	case job.Threshold != "":
		return refuse("threshold", "", "judge:instead_weights")
	case job.Options.Rule.Solves():
		return refuse("rule", string(job.Options.Rule), "pipeline:instead_averaged")
	case job.Lift == AutoLift && job.From == nil:
		return refuse("lift", "auto", "pipeline:instead_named_lift")
	}
	return nil
}

// tunes reports whether a calibration or a threshold is to be fitted.
func (job Job) tunes() bool { return job.Calibrate || job.Threshold != "" }

func (job Job) options() perceptron.Options {
	job.Options.From = job.From
	return job.Options
}

// settled returns the options that a run on so many rows of d will take.
func (job Job) settled(d *Data, rows int) perceptron.Options {
	opt := job.options()
	hidden.Settle(&opt, d.Encoder, d.Labels, rows)
	return opt
}

// withSavedRule names the rule of a job that leaves it to the model that it goes on from.
func (job Job) withSavedRule() Job {
	if job.From != nil {
		job.Options.Rule = job.options().WithDefaults(1).Rule
	}
	return job
}

// unwatched returns the job for a further run, which tells nobody anything.
func (job Job) unwatched() Job {
	job.notify, job.progress = nil, nil
	job.Options.OnStep, job.Options.OnEpoch = nil, nil
	return job
}
