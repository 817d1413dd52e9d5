package pipeline

import (
	"cmp"
	"context"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/separate"
)

// A Verdict says whether the training rows can be separated: by each neuron or,
// with three or more classes, by one argmax machine.
type Verdict struct {
	Separable *bool    // nil if it was not decided
	Witness   *Finding // the proof of a no

	// Lone is a neuron that cannot split its class from the rest, where the run tried that and there is no Witness.
	Lone *Finding

	// Fewest has the neurons whose fewest errors are known: all under that rule, and
	// else that of Witness or Lone, if the problem is of classroom size.
	Fewest []*Finding
}

// wideData is the number of inputs from which [Explain] does not search large data. A witness takes about a row
// for each input, and the work would run out long before it had them.
const wideData = 200

// explainWork is what [Explain] may spend on a search of d, as in separate.Options.
func (d *Data) explainWork() int64 {
	const smallData = 250_000 // values
	switch {
	case len(d.X.Values) <= smallData: // Its run is over in a blink either way.
		return 160e6
	case d.X.Sparse(): // Each step takes about four times as long.
		return 10e6
	}
	return 40e6
}

// Explain spends a small, fixed amount of work on why a run fell short of zero errors.
// Of a run that did not, it proves the weights.
func Explain(ctx context.Context, run *Run) (*Verdict, error) {
	verdict, err := decideRun(ctx, run)
	if err != nil {
		return nil, err
	}
	training := run.Model.Training
	for k, bounds := range training.Fewest {
		best := &separate.Fewest{AtLeast: bounds.AtLeast, AtMost: bounds.AtMost, Plane: planesOf(run.Model.Learnt(), k)[0]}
		for _, row := range bounds.Wrong {
			best.Wrong = append(best.Wrong, row-1)
		}
		verdict.Fewest = append(verdict.Fewest,
			&Finding{Neuron: k, Proof: &separate.Result{Fewest: best}, data: run.Data, noBias: training.Settings.NoBias})
	}
	f := cmp.Or(verdict.Witness, verdict.Lone)
	if verdict.Fewest != nil || f == nil || f.Neuron == perceptron.AllClasses || !run.Data.classroom() {
		return verdict, nil
	}
	opt := separate.Options{NoBias: f.noBias, Seed: training.Settings.Seed, Work: classroomTrainWork}
	if err := cmp.Or(f.seekFewest(ctx, opt), ctx.Err()); err != nil {
		return nil, err
	}
	if f.Proof.Fewest != nil {
		verdict.Fewest = []*Finding{f}
	}
	return verdict, nil
}

func decideRun(ctx context.Context, run *Run) (*Verdict, error) {
	d, settings := run.Data, run.Model.Training.Settings
	converged := run.Stop == perceptron.Converged || run.Stop == perceptron.Shifted
	hasRows := d.X != nil && d.X.Rows == run.Model.Training.Rows && d.X.Cols == d.Encoder.Width()
	searchable := hasRows && !d.Encoder.HasText() // Text is nearly always separable.
	switch {
	case converged && settings.Rule.Solves():
		return &Verdict{Separable: new(true)}, nil
	case converged && !searchable && !settings.NoBias: // A bias can be moved off a row that is on the boundary.
		return &Verdict{Separable: new(true)}, nil
	case !searchable:
		return new(Verdict), nil
	}

	search := &runSearch{data: d, work: d.explainWork(), opt: separate.Options{NoBias: settings.NoBias, NoPlanes: true}}
	neurons, rowWork := layer.Neurons(d.Labels), int64(len(d.X.Values)/d.X.Rows+16)
	switch large := int64(d.X.Rows)*int64(neurons)*rowWork > search.work/8; {
	case converged:
		search.guess = new(run.Model.Learnt())
	case large && d.X.Cols >= wideData:
		return new(Verdict), nil
	case large: // A witness among some rows holds for all. Planes for them prove nothing.
		search.data = d.subset(d.sample(int(search.work/64/rowWork) + 2))
		search.opt.WitnessOnly = search.data.X.Rows < d.X.Rows
	}

	verdict := new(Verdict)
	if !converged && layer.ManyClasses(d.Labels) && settings.Multiclass == perceptron.OneVsRest {
		kept := search.work / 2
		search.work -= kept
		for k := 0; k < neurons && verdict.Lone == nil && search.work > 0; k++ {
			var err error
			if verdict.Lone, _, err = search.refute(ctx, k); err != nil {
				return nil, err
			}
		}
		search.work += kept
	}
	witness, proved, err := search.refute(ctx, layer.Questions(d.Labels, true)...)
	switch {
	case witness != nil:
		return &Verdict{Separable: new(false), Witness: witness}, nil
	case proved:
		verdict.Separable = new(true)
	}
	return verdict, err
}

// A runSearch shares its work among the questions that are asked of a run's rows.
type runSearch struct {
	data  *Data
	work  int64 // that is left
	opt   separate.Options
	guess *perceptron.Layer // the weights of a run that converged
}

// refute returns the first of some neurons that is proved not separable, or whether they are all proved to be.
func (s *runSearch) refute(ctx context.Context, neurons ...int) (refuted *Finding, proved bool, err error) {
	proved = !s.opt.WitnessOnly
	for _, neuron := range neurons {
		opt := s.opt
		opt.Work = max(s.work, 1)
		if s.guess != nil {
			opt.Guess = planesOf(*s.guess, neuron)
		}
		f, err := s.data.find(ctx, neuron, opt)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, false, err
		}
		if f.Proof == nil {
			s.work, proved = 0, false
			continue
		}
		s.work -= f.Proof.Work
		if f.Refuted() {
			return f, false, nil
		}
	}
	return nil, proved, nil
}

// sample returns up to n rows, evenly spaced among those that have any weight.
func (d *Data) sample(n int) []int {
	if d.Weights == nil {
		return rows.Spaced(n, d.X.Rows)
	}
	return rows.SpacedAmong(n, d.weighty())
}

func planesOf(l perceptron.Layer, neuron int) (planes []separate.Plane) {
	for k, w := range l.Weights {
		if k == neuron || neuron == perceptron.AllClasses {
			planes = append(planes, separate.Plane{Weights: w, Bias: l.Bias[k]})
		}
	}
	return planes
}

// Margins returns the margins that the max-margin rule found, with the file's numbers for their rows.
func (run *Run) Margins() []perceptron.WidestMargin {
	var margins []perceptron.WidestMargin
	for _, margin := range run.Model.Training.Margins {
		margins = append(margins, run.Data.fileMargin(margin))
	}
	return margins
}

// Remedy says what could make the rows separable, or returns nil.
func (f *Finding) Remedy(job Job) *Message {
	e := f.data.Encoder
	flat := job.Lift == nil || job.Lift == NoLift || job.Lift == RankLift
	lifted := !flat || len(e.Products) > 0 || e.Fourier != nil || e.Ferns != nil
	switch {
	case explain.Twins(f.Proof):
		return message.New("verdict:correct_twins")
	case f.noBias:
		return message.New("verdict:allow_bias")
	case job.From != nil:
		return nil
	case !lifted && f.data.X.Rows > explain.ExerciseRows:
		return message.New("advice:products_if_clean")
	case !lifted:
		return message.New("verdict:add_products")
	case e.Fourier != nil:
		return message.New("verdict:more_fourier")
	}
	return message.New("verdict:try_fourier")
}

// inUsersTerms gives an error of training the file's own row numbers and names.
func (d *Data) inUsersTerms(err error) error {
	failure, ok := errors.AsType[*perceptron.InseparableError](err)
	if !ok {
		return err
	}
	f := &Finding{Neuron: failure.Neuron, Proof: failure.Proof, data: d, noBias: failure.NoBias}
	next := explain.Either(f.Remedy(Job{}), message.New("verdict:accept_errors"))
	if f.Neuron != perceptron.AllClasses && len(f.Label().Classes) > 2 && !explain.Twins(f.Proof) {
		next = explain.Either(message.New("verdict:use_argmax"), next)
	}
	return message.At(d.Info.Source,
		message.New("verdict:no_margin", "subject", f.Subject(), "reason", f.Reason(), "cause", err, "hint", next))
}
