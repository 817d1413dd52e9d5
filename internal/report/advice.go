package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// addVerdict says why a run fell short of zero errors, and what to try.
func (l *lines) addVerdict(r *Run) {
	t, job := r.model.Training, r.job
	job.Options = t.Settings
	converged, separable := r.Stop == perceptron.Converged, r.Separable != nil && *r.Separable
	// Who chooses a textbook rule for separable rows wants to see it converge.
	meantToConverge := separable && r.Rule != perceptron.Averaged
	switch {
	case t.Added():
		l.add("resume:report", "shown", t.Settings.StartShown, "n", t.Rows)
	case converged && r.verdict.Witness == nil:
		l.addWhyWrong(r.run.Score)
	case !converged && noisy(r.run.Score) && r.verdict.Lone == nil && !meantToConverge:
		if r.verdict.Witness != nil {
			l.add("cli:noisy")
		} else if separable {
			l.add("cli:separable_but")
		}
		if next := adviceIfNoisy(r.run, job); next != nil {
			l.add("cli:next", "text", next)
		}
	default:
		l.addProvedVerdict(r, job)
	}
}

// addWhyWrong explains any rows that a run has wrong although it converged.
func (l *lines) addWhyWrong(s *pipeline.Score) {
	if missed := s.Rows - s.Right; missed > s.Excused {
		l.add("cli:wrong_by_shift")
	} else if missed > 0 {
		l.add("cli:wrong_are_weightless")
	}
}

// addProvedVerdict gives what was proved of the rows, or says that nothing was.
func (l *lines) addProvedVerdict(r *Run, job pipeline.Job) {
	switch lone := r.verdict.Lone; {
	case r.Stop == perceptron.Converged:
		l.add("cli:right_by_tie", "reason", r.Reason)
	case r.verdict.Witness != nil:
		l.add("cli:cannot_converge", "reason", r.Reason)
		l.add("cli:next", "text", adviceAfterRun(r.run, r.verdict.Witness, job))
	case lone != nil && r.Separable != nil:
		l.add("cli:needs_argmax", "subject", lone.Subject(), "reason", lone.Reason())
		l.add("cli:use_argmax")
	case lone != nil:
		l.add("cli:neuron_fails", "subject", lone.Subject(), "reason", lone.Reason())
		l.add("cli:try_argmax")
	case r.Separable != nil:
		l.add("cli:stopped_too_soon")
		*l = append(*l, adviceIfSeparable(job.Options, len(r.Classes[0]) > 2))
	default:
		l.add("cli:not_decided")
		l.add("cli:try_check")
		return
	}
	if text := request.Caveat(r.run.Data); text != nil {
		l.add("cli:remark", "text", text)
	}
}

// noisy reports whether a run's errors are better met by scoring it on other rows than by a proof or by the auto lift,
// which would fit the noise. That is so unless the rows are an exercise, or are few and nearly learnt.
func noisy(s *pipeline.Score) bool {
	const fewRows = 1000
	wrong := s.Rows - s.Right - s.Excused
	baselineWrong := s.Rows - slices.Max(s.Labels[0].Actual)
	nearlyLearnt := s.Rows <= fewRows && 10*wrong <= baselineWrong
	return wrong > 0 && s.Rows > explain.ExerciseRows && !nearlyLearnt
}

// adviceIfNoisy says what to try after a [noisy] run, or returns nil if nothing is likely to help.
func adviceIfNoisy(r *pipeline.Run, job pipeline.Job) *message.Message {
	var steps []*message.Message
	switch {
	case r.Test == nil && job.Stream:
		steps = append(steps, message.New("advice:test"))
	case r.Test == nil:
		steps = append(steps, message.New("advice:hold_out"))
	}
	if e := r.Model.Encoder; job.Lift == nil && job.From == nil && e.Indexed == nil && !e.HasText() {
		steps = append(steps, message.New("advice:ferns"))
	}
	return message.Clauses(steps...)
}

// adviceIfInseparable says what to try on rows that a finding proves not separable.
func adviceIfInseparable(f *pipeline.Finding, job pipeline.Job) *message.Message {
	accept := message.New("verdict:accept_errors")
	switch job.Options.Rule {
	case perceptron.Averaged:
		accept = message.New("verdict:keep_averaged")
	case perceptron.Pocket:
		accept = message.New("verdict:keep_pocket")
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
	case len(e.Products) == pipeline.MaxAutoProducts:
		l.add("cli:auto_at_cap", "n", len(e.Products))
	case f != nil && f.Refuted() && !f.Twins():
		l.add("cli:auto_gave_up")
	case len(e.Products) == 0:
		l.add("cli:auto_added_none")
	}
}
