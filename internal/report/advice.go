package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// addVerdict says why a run fell short of zero errors, where a proof is of use. It returns what to try then, or nil.
func (l *lines) addVerdict(r *Run) (next *message.Message) {
	t, s := r.model.Training, r.run.Score
	converged := r.converged()
	// Who chooses a textbook rule for separable rows wants to see it converge.
	meantToConverge := r.Separable != nil && *r.Separable && r.Rule != perceptron.Averaged
	switch {
	case r.Partitions > 0: // A cluster has no rows at hand.
		l.add("cli:cluster", "n", r.Partitions, "rounds", len(r.History), "seconds", r.FitSeconds)
	case t.Added():
		l.add("resume:report", "earlier", max(t.Settings.StartTotal, t.Settings.StartRows), "n", t.Rows)
	case r.Rule == perceptron.FewestErrors && !converged: // Its own line says more.
	case converged && r.verdict.Witness == nil:
		if r.Stop == perceptron.Converged && s.Right < s.Rows {
			l.add("cli:wrong_are_weightless")
		}
	case !converged && s.Right == s.Rows && r.Shift != nil: // The shift mended what learning left.
	case converged, r.exercise(), meantToConverge, r.verdict.Lone != nil:
		return l.addProvedVerdict(r)
	}
	return nil
}

// addProvedVerdict gives what was proved of the rows, or says that nothing was. It returns the next step.
func (l *lines) addProvedVerdict(r *Run) (next *message.Message) {
	job := r.job
	job.Options = r.model.Training.Settings
	switch lone := r.verdict.Lone; {
	case r.converged():
		l.add("cli:right_by_tie", "reason", r.Reason)
	case r.verdict.Witness != nil:
		l.add("cli:cannot_converge", "reason", r.Reason)
		next = nextLine(adviceAfterRun(r.run, r.verdict.Witness, job))
	case lone != nil && r.Separable != nil:
		l.add("cli:needs_argmax", "subject", lone.Subject(), "reason", lone.Reason())
		next = message.New("cli:use_argmax")
	case lone != nil:
		l.add("cli:neuron_fails", "subject", lone.Subject(), "reason", lone.Reason())
		next = message.New("cli:try_argmax")
	case r.Separable != nil:
		l.add("cli:stopped_too_soon")
		next = adviceIfSeparable(job.Options, len(r.Classes[0]) > 2)
	default:
		l.add("cli:not_decided")
		return message.New("cli:try_check")
	}
	if text := request.Caveat(r.run.Data); text != nil {
		l.add("cli:remark", "text", text)
	}
	return next
}

// exercise reports whether the aim of a run is to get every training row right: the rows are very few, or are few,
// nearly learnt and not judged by others. Elsewhere a proof is of no use, and the auto lift would fit the noise.
func (r *Run) exercise() bool {
	const fewRows = 1000
	return r.Rows <= explain.ExerciseRows || r.Rows <= fewRows && !r.noisy() && r.Test == nil
}

// noisy reports whether there are many rows, of which the model mends under nine in ten of the baseline's errors.
func (r *Run) noisy() bool {
	s := r.run.Score
	wrong, baselineWrong := s.Rows-s.Right-s.Excused, s.Rows-slices.Max(s.Labels[0].Actual)
	return s.Rows > explain.ExerciseRows && 10*wrong > baselineWrong
}

// nextStep returns the most useful step where no verdict gives one, or nil if nothing is likely to help.
func (r *Run) nextStep() *message.Message {
	afterWarning, e := r.form.nextAfter(r.warnings), r.model.Encoder
	couldBend := r.job.Lift == nil && r.job.From == nil && e.Indexed == nil && !e.HasText()
	switch {
	case r.Partitions > 0 && r.Stop != perceptron.Converged:
		return message.New("cli:next_resume", "file", r.Checkpoint)
	case afterWarning != nil:
		return afterWarning
	case r.exercise() || r.Partitions > 0 || r.model.Training.Added():
	case r.Test == nil && r.job.Stream:
		return nextLine(message.New("advice:test"))
	case r.Test == nil:
		return nextLine(message.New("advice:hold_out"))
	case couldBend && r.noisy():
		return nextLine(message.New("advice:ferns"))
	}
	return nil
}

// adviseNoThreshold puts class weights in place of a threshold, which a stream and a cluster refuse.
func (r *Run) adviseNoThreshold() {
	for k, warning := range r.warnings {
		if strings.HasSuffix(r.form.Hint(warning), r.form.Text("judge:try_threshold")) {
			r.warnings[k] = message.WithHint(warning, message.New("judge:try_weights"))
		}
	}
}

func nextLine(step any) *message.Message { return message.New("cli:next", "text", step) }

// adviceIfInseparable says what to try on rows that a finding proves not separable.
func adviceIfInseparable(f *pipeline.Finding, job pipeline.Job) *message.Message {
	accept := message.New("verdict:accept_errors")
	switch rule, known := job.Options.Rule, f.Fewest() != nil; {
	case rule == perceptron.Averaged:
		accept = message.New("verdict:keep_averaged")
	case rule == perceptron.Pocket && known: // One that falls short of the fewest errors gets other advice.
		accept = message.New("verdict:keep_pocket")
	case rule == perceptron.Pocket || known:
		accept = message.New("verdict:use_fewest")
	}
	return explain.Either(f.Remedy(job), accept)
}

// adviceAfterRun is [adviceIfInseparable] for the witness of a run. It never says to keep a model that has warnings.
func adviceAfterRun(run *pipeline.Run, f *pipeline.Finding, job pipeline.Job) *message.Message {
	if job.Options.Rule == perceptron.Averaged && cmp.Or(run.Test, run.Score).Warnings(run.Model) != nil {
		return explain.Either(f.Remedy(job), message.New("advice:pocket"))
	}
	return adviceIfInseparable(f, job)
}

func adviceIfSeparable(o perceptron.Options, manyClasses bool) *message.Message {
	flags := fmt.Sprintf("--epochs %d", 100*o.Epochs)
	switch {
	case o.KeepStart:
		return message.New("cli:let_it_learn")
	case o.MaxUpdates > 0 && o.Epochs >= o.MaxUpdates:
		return message.New("cli:more_updates")
	case o.FixedBias:
		return message.New("cli:free_bias")
	case o.Penalty != "":
		return message.New("cli:drop_penalty")
	case manyClasses && o.Multiclass == perceptron.OneVsRest:
		flags += " --multiclass argmax"
	case !*o.Scale && !o.NoBias:
		return message.New("cli:more_epochs", "flags", message.New("cli:or_scale", "flags", flags))
	}
	return message.New("cli:more_epochs", "flags", flags)
}

// addAutoLift tells of an auto lift that added nothing, or that stopped short of what a finding asks for.
func (l *lines) addAutoLift(e *feature.Encoder, job pipeline.Job, f *pipeline.Finding) {
	switch {
	case job.Lift != pipeline.AutoLift || job.From != nil:
	case len(e.Products) == fitting.MaxAutoProducts:
		l.add("cli:auto_at_cap", "n", len(e.Products))
	case f != nil && f.Refuted() && !explain.Twins(f.Proof):
		l.add("cli:auto_gave_up")
	case len(e.Products) == 0:
		l.add("cli:auto_added_none")
	}
}
