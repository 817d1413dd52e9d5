package perceptron

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
)

// Train fits one neuron per target. For each sample p with target t:
//
//	e = t - f(W·p + b);  W += rate·e·pᵀ;  b += rate·e
//
// Running out of epochs is not an error: see [Result.Stop]. Train does not modify d.
func Train(ctx context.Context, d *Dataset, opt Options) (*Result, error) {
	opt, err := opt.resumed()
	if err := cmp.Or(d.Validate(), err); err != nil {
		return nil, err
	}
	if opt.Rule == MaxMargin {
		if d, err = d.withFerns(ctx, opt.Threads); err != nil {
			return nil, err
		}
		return (&trainer{opt: opt, whole: d}).widestMargin(ctx)
	}
	t := &trainer{opt: opt, whole: d}
	if t.mostlyUnused() {
		return t.trainNarrow(ctx)
	}
	return t.train(ctx)
}

// A Stream yields data too large for memory, in blocks that share their labels
// and encoder. It yields the same rows in every call, and should vary their
// order by pass if the run shuffles. Pass 0 only looks, and any order will do.
// A block may reuse the memory of the one before.
type Stream func(pass int) iter.Seq2[*Dataset, error]

// TrainStream is [Train] for a stream. Shuffling mixes the rows within each block.
func TrainStream(ctx context.Context, s Stream, opt Options) (*Result, error) {
	opt, err := opt.resumed()
	if err != nil {
		return nil, err
	}
	return (&trainer{opt: opt, stream: s}).train(ctx)
}

// A trainer turns options and data into a job for package train, and the outcome into a model.
type trainer struct {
	opt    Options
	whole  *Dataset // the data, if it is in memory
	stream Stream   // otherwise

	dataStats
}

func (t *trainer) train(ctx context.Context) (*Result, error) {
	job, err := t.prepare(ctx)
	if err != nil {
		return nil, err
	}
	res := new(Result)
	t.observe(job, res)
	steps, err := t.exactly(job, res)
	if err != nil {
		return nil, err
	}
	out, err := t.run(ctx, steps)
	if err != nil {
		return nil, err
	}
	if err := t.finishText(ctx, job, out); err != nil {
		return nil, err
	}
	if layer.Check(out.Kept, len(job.Targets), t.inputs) != nil {
		return nil, ErrOverflow
	}
	if steps != job && !out.Exact { // The sums outgrew the whole numbers, so the model must be scored as it is.
		if out.AllRight, err = job.AllRight(ctx, out.Kept); err != nil {
			return nil, err
		}
	}
	t.conclude(res, out)
	if err := t.mustBeExact(res); err != nil {
		return nil, err
	}
	return res, nil
}

func (t *trainer) run(ctx context.Context, job *train.Job) (*train.Outcome, error) {
	ferns := t.encoder.Ferns
	if t.lacksFerns {
		return job.RunFerns(ctx, ferns, t.opt.Start == nil)
	}
	out, err := job.Run(ctx)
	if err == nil && ferns.Width() > 0 && t.opt.Rule == Averaged {
		fern.Round(ferns, out.Kept.Weights)
	}
	return out, err
}

// conclude fills in the result of a run.
func (t *trainer) conclude(res *Result, out *train.Outcome) {
	switch {
	case out.AllRight:
		res.Stop = Converged
	case t.opt.MaxUpdates > 0 && out.Updates == t.opt.MaxUpdates:
		res.Stop = UpdateLimit
	default:
		res.Stop = EpochLimit
	}
	res.Epochs, res.Updates, res.Last = out.Epochs, out.Updates, out.Last
	res.BestOfAll, res.Alpha, res.Gram = out.BestOfAll, out.Alpha, out.Gram
	res.Arithmetic = Float64
	if out.Exact {
		res.Arithmetic, res.inexact, res.binary = Exact, nil, out.Binary
	}
	for _, tie := range out.Ties {
		res.Ties = append(res.Ties, Tie{tie.Step + 1, tie.Step/t.rows + 1, tie.Row})
	}
	res.Model = t.model(out.Kept, res)
	res.Model.NetDecimals = out.NetPlaces
	t.keepTuning(res)
}

// observe has the job keep its history in res, and call the hooks.
func (t *trainer) observe(job *train.Job, res *Result) {
	f, miss := t.opt.Transfer, 1-job.Off
	if job.Argmax {
		miss *= 2 // A wrong row has one neuron wrongly on and one wrongly off.
	}
	job.Watched = t.opt.OnEpoch != nil
	job.OnPass = func(p train.Pass, working train.Layer) {
		pass := Pass{p.Number, p.Errors, p.Updates, float64(p.Errors) * miss / float64(t.rows*len(job.Targets))}
		res.History = append(res.History, pass)
		if t.opt.OnEpoch != nil {
			t.opt.OnEpoch(pass, working)
		}
	}
	if t.opt.OnStep == nil {
		return
	}
	each := func() []float64 { return make([]float64, len(job.Targets)) }
	step := Step{Output: each(), Target: each(), Error: each(), Y: each()}
	job.OnStep = func(s train.Step) {
		step.Pass, step.Row, step.Input, step.Net, step.Margin = s.Pass, s.Row, s.Input, s.Nets, s.Margins
		step.Updated, step.Exact, step.Change, step.After, step.Alpha = s.Updated, s.Exact, s.Change, s.After, s.Alpha
		winner := layer.Winner(s.Nets)
		for k, on := range s.On {
			step.Output[k] = f.Output(job.Argmax && k == winner || !job.Argmax && s.Nets[k] >= 0)
			step.Target[k], step.Y[k] = f.Output(on), Hardlims.Output(on)
			step.Error[k] = step.Target[k] - step.Output[k]
		}
		t.opt.OnStep(step)
	}
}

// each visits the datasets of one pass.
func (t *trainer) each(pass int, visit func(*Dataset) error) error {
	if t.whole != nil {
		return visit(t.whole)
	}
	for d, err := range t.stream(pass) {
		if err == nil {
			err = d.Validate()
		}
		if err == nil && !t.fits(d) {
			err = message.New("train:blocks_differ")
		}
		if err == nil {
			err = visit(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *trainer) eachBlock(pass int, visit func(*train.Block) error) error {
	return t.each(pass, func(d *Dataset) error { return d.explain(visit(d.block())) })
}

func (t *trainer) model(layer Layer, res *Result) *Model {
	training := trainingOf(t.opt, t.rows, res.Epochs, res.Stop)
	training.Updates, training.Arithmetic = res.Updates, res.Arithmetic
	return &Model{Encoder: t.encoder, Labels: t.labels, Layer: layer, Training: training}
}

// trainingOf records a run, without the options that cannot be saved or do not shape the model.
func trainingOf(opt Options, rows, epochs int, stop Stop) Training {
	scaler := opt.Scaler
	opt.Threads, opt.Scaler, opt.OnStep, opt.OnEpoch, opt.From = 0, nil, nil, nil, nil
	return Training{Rows: rows, Epochs: epochs, Stop: stop, Settings: opt, Scaler: scaler}
}

// ErrOverflow is the error of a run whose weights or net inputs grow past float64.
var ErrOverflow error = message.New("train:overflow")

// explain turns an overflow on a row of d into its cause: a bad value in the row, or else the weights.
// Other errors pass through.
func (d *Dataset) explain(err error) error {
	overflow, ok := errors.AsType[*train.OverflowError](err)
	if !ok {
		return err
	}
	for j, v := range d.X.DenseRow(make([]float64, d.X.Cols), overflow.Row) {
		if !kernel.Finite(v) {
			return message.New("train:bad_value", "row", overflow.Row+1, "name", d.encoder().Namer()(j), "value", v)
		}
	}
	return ErrOverflow
}
