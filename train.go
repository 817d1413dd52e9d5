package perceptron

import (
	"cmp"
	"context"
	"errors"
	"iter"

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
	if err := cmp.Or(d.Validate(), err, opt.Validate()); err != nil {
		return nil, err
	}
	if opt.Rule.Solves() {
		return solve(ctx, d, opt)
	}
	if err := kinds[opt.Rule].Reserve(layer.Neurons(d.Labels), d.inputs(), len(d.X.Values)); err != nil {
		return nil, err
	}
	t := &trainer{opt: opt, whole: d}
	if t.canNarrow() {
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
	switch err := cmp.Or(err, opt.Validate()); {
	case err != nil:
		return nil, err
	case opt.Rule.Solves():
		return nil, badOption("train:solved_stream", "rule", opt.Rule)
	case opt.Rule == Dual:
		return nil, badOption("train:dual_stream")
	}
	return (&trainer{opt: opt, stream: s}).train(ctx)
}

// A trainer turns options and data into a job for package train, and the outcome into a model.
type trainer struct {
	opt    Options
	whole  *Dataset // the data, if it is in memory
	stream Stream   // otherwise

	epochsGiven bool

	dataStats
	growth
}

func (t *trainer) train(ctx context.Context) (*Result, error) {
	job, err := t.prepare(ctx)
	if err != nil {
		return nil, err
	}
	out, err := job.Run(ctx)
	if err == nil && t.opt.addsBayes(t.encoder) {
		err = job.AddBayes(ctx, out, t.opt.leadShare(t.labels))
	}
	if err != nil {
		return nil, err
	}
	if layer.Check(out.Kept, len(job.Targets), t.encoder.Width()) != nil {
		return nil, ErrOverflow
	}
	return t.result(out), nil
}

// canNarrow reports whether the run can and should leave out the inputs that no row has.
func (t *trainer) canNarrow() bool {
	e, o := t.whole.Encoder, &t.opt
	plainInputs := e == nil || e.Indexed != nil && !e.Lifted()
	fromZero := o.Start == nil && !o.RandomStart && o.Scaler == nil
	return train.MostlyUnused(t.whole.X) && plainInputs && o.Rule == Averaged && fromZero && o.OnStep == nil
}

// trainNarrow learns on the inputs that some row has, and gives the others the weight 0.
func (t *trainer) trainNarrow(ctx context.Context) (*Result, error) {
	x, wide := train.Narrow(t.whole.X)
	d, opt, last := *t.whole, t.opt, new(Layer)
	d.X, d.Encoder = x, nil
	if opt.OnEpoch != nil {
		opt.OnEpoch = func(p Pass, working Layer) { t.opt.OnEpoch(p, wide.Layer(last, working)) }
	}
	res, err := (&trainer{opt: opt, whole: &d}).train(ctx)
	if err != nil {
		return t.train(ctx) // It meets the same fault, and names the right input.
	}
	m := res.Model
	res.Last, m.Layer = wide.Layer(last, res.Last), wide.Layer(new(Layer), m.Layer)
	m.Encoder, m.Training.Scaler = t.whole.encoder(), wide.Scaler(m.Training.Scaler)
	return res, nil
}

func (t *trainer) result(out *train.Outcome) *Result {
	res := &Result{
		Stop: EpochLimit, Epochs: out.Epochs, History: out.History, Last: out.Last, Updates: out.Updates,
		Arithmetic: Float64, Ties: out.Ties, BestOfAll: out.BestOfAll, Alpha: out.Alpha, Gram: out.Gram,
		inexact: out.Inexact, binary: out.Binary,
	}
	switch {
	case out.AllRight:
		res.Stop = Converged
	case t.opt.MaxUpdates > 0 && out.Updates == t.opt.MaxUpdates:
		res.Stop = UpdateLimit
	}
	if out.Exact {
		res.Arithmetic = Exact
	}
	training := trainingOf(t.opt, t.rows, res.Epochs, res.Stop)
	training.Updates, training.Arithmetic = res.Updates, res.Arithmetic
	res.Model = &Model{
		Encoder: t.encoder, Labels: t.labels, Layer: out.Kept, Training: training,
		Strict: t.opt.Strict, NetDecimals: out.NetPlaces,
	}
	t.keepTuning(res)
	t.keepSpreads(res.Model)
	return res
}

// each visits the datasets of one pass.
func (t *trainer) each(pass int, visit func(*Dataset) error) error {
	if t.whole != nil {
		return visit(t.whole)
	}
	for d, err := range t.stream(pass) {
		if err == nil {
			err = t.admit(d)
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

// admit checks a block of the stream. The first tells how many weights the run needs room for.
func (t *trainer) admit(d *Dataset) error {
	switch err := d.Validate(); {
	case err != nil:
		return err
	case t.labels == nil:
		return kinds[t.opt.Rule].Reserve(layer.Neurons(d.Labels), d.inputs(), 0)
	case !t.fits(d):
		return message.New("train:blocks_differ")
	}
	return nil
}

func (t *trainer) eachBlock(pass int, visit func(*train.Block) error) error {
	return t.each(pass, func(d *Dataset) error { return d.explain(visit(d.block())) })
}

// trainingOf records a run, without the options that cannot be saved or do not shape the model.
func trainingOf(opt Options, rows, epochs int, stop Stop) Training {
	scaler := opt.Scaler
	opt.Threads, opt.Scaler, opt.From = 0, nil, nil
	opt.OnStart, opt.OnStep, opt.OnEpoch, opt.OnBounds = nil, nil, nil, nil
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
