package perceptron

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
)

// MaxWeights is the most weights, neurons × inputs, that a model may have.
const MaxWeights = 1 << 27

func checkSize(neurons, inputs int) error {
	if neurons <= MaxWeights/inputs {
		return nil
	}
	return message.New("train:too_many_weights", "neurons", neurons, "inputs", inputs, "limit", MaxWeights)
}

// threadWorth is the number of products in a pass from which threads repay their start.
const threadWorth = 1 << 18

// dataStats are what a run must know of all the data before its first step.
type dataStats struct {
	encoder      *feature.Encoder
	labels       []feature.Label
	rows, inputs int
	stored       int // values
	sparse       bool
	lacksFerns   bool    // whether the rows leave out the inputs of ferns
	weighty      bool    // whether any row has a weight above 0
	fineWeights  bool    // whether any row of ferns has a weight that is [tooFine]
	counts       [][]int // of each class of each label, for balanced weights
	moments      fitting.Moments
}

func (c *dataStats) add(d *Dataset, count, measure bool) {
	if c.labels == nil {
		c.encoder, c.labels, c.inputs, c.sparse = d.encoder(), d.Labels, d.X.Cols, d.X.Sparse()
		if c.lacksFerns = d.lacksFerns(); c.lacksFerns {
			c.inputs = c.encoder.Width()
		}
		for _, l := range d.Labels {
			c.counts = append(c.counts, make([]int, len(l.Classes)))
		}
	}
	c.rows += d.X.Rows
	c.stored += len(d.X.Values)
	if c.lacksFerns {
		c.stored += d.X.Rows * len(c.encoder.Ferns.Tests)
		c.fineWeights = c.fineWeights || slices.ContainsFunc(d.Weights, tooFine)
	}
	c.weighty = c.weighty || d.Weights == nil || slices.Max(d.Weights) > 0
	if count {
		for k, y := range d.Y {
			for _, class := range y {
				c.counts[k][class]++
			}
		}
	}
	if measure {
		c.moments.Add(c.encoder, d.X)
	}
}

// fits reports whether d has the shape of the blocks before it.
func (c *dataStats) fits(d *Dataset) bool {
	sameInputs := c.lacksFerns == d.lacksFerns() && (d.X.Cols == c.inputs || c.lacksFerns && d.Encoder.Width() == c.inputs)
	return c.labels == nil || sameInputs && d.X.Sparse() == c.sparse &&
		d.Neurons() == neuronsFor(c.labels) && len(d.Labels) == len(c.labels)
}

// survey looks at the data, and settles the options by it.
func (t *trainer) survey(ctx context.Context) error {
	if err := t.opt.Validate(); err != nil {
		return err
	}
	if t.opt.Rule == MaxMargin {
		return badOption("train:max_margin_stream")
	}
	if t.opt.Rule == Dual && t.whole == nil {
		return badOption("train:dual_stream")
	}
	measure := *t.opt.WithDefaults(1).Scale && t.opt.Scaler == nil
	if err := t.each(0, func(d *Dataset) error {
		t.add(d, t.opt.Balanced, measure)
		return ctx.Err()
	}); err != nil {
		return err
	}
	t.opt.Epochs = cmp.Or(t.opt.Epochs, t.opt.earlierEpochs(t.rows))
	if !t.weighty {
		return message.New("train:no_weight")
	}
	t.opt = t.opt.For(t.encoder, t.labels, t.rows).WithDefaults(t.rows)
	switch {
	case measure:
		t.opt.Scaler, t.moments = fitting.Scaler(t.encoder, &t.moments, !t.opt.NoBias), fitting.Moments{}
	case !*t.opt.Scale:
		t.opt.Scaler = nil
	}
	return cmp.Or(checkSize(neuronsFor(t.labels), t.inputs), checkScaler(t.opt.Scaler, t.inputs))
}

func checkScaler(s *feature.Scaler, inputs int) error {
	if s != nil && (len(s.Centre) != inputs || len(s.Factor) != inputs) {
		return message.New("train:scaler_misfit", "inputs", inputs)
	}
	return nil
}

// prepare makes the job.
func (t *trainer) prepare(ctx context.Context) (*train.Job, error) {
	if err := t.survey(ctx); err != nil {
		return nil, err
	}
	if err := t.settleFerns(ctx); err != nil {
		return nil, err
	}
	o, neurons := &t.opt, neuronsFor(t.labels)
	start, err := o.StartLayer(neurons, t.inputs)
	if err != nil {
		return nil, err
	}
	if o.Start != nil {
		o.Start = new(start.Clone())
	}
	classWeights, err := o.WeighClasses(t.labels, t.counts)
	if err != nil {
		return nil, err
	}
	job := &train.Job{
		Config: o.config(t.labels, t.encoder), Targets: o.targets(t.labels, classWeights), Start: start,
		Each: t.eachBlock, Sparse: t.sparse, OneWinner: manyClasses(t.labels),
		Epochs: o.Epochs, MaxUpdates: o.MaxUpdates, PlainMean: o.addsTo(t.rows),
		Shuffle: *o.Shuffle, Seed: o.Seed, Threads: kernel.Threads(o.Threads),
	}
	if t.stored*neurons < threadWorth {
		job.Threads = 1
	}
	if t.whole != nil {
		job.Whole = t.whole.block()
	}
	if t.handSized(job) {
		job.PlainEpoch = func(rate, biasRate float64) train.Epoch { return textbookRule{o.Transfer, rate, biasRate}.epoch }
	}
	return job, nil
}

// exactly returns the job in exact arithmetic if that applies and can hold, and else as it is.
func (t *trainer) exactly(job *train.Job, res *Result) (*train.Job, error) {
	if t.opt.Arithmetic == Float64 || !t.opt.exactApplies() {
		return job, nil
	}
	res.inexact = message.New("train:exact_too_long")
	if max(t.stored, t.inputs*len(job.Targets)) > train.MostExactValues {
		res.inexact = message.New("train:exact_too_large", "limit", train.MostExactValues)
	} else if exact, err := job.Exact(t.encoder.PlainWidth()); exact != nil || err != nil {
		return exact, err
	}
	return job, t.mustBeExact(res)
}

func (t *trainer) mustBeExact(res *Result) error {
	if t.opt.Arithmetic == Exact && res.inexact != nil {
		return message.New("train:cannot_be_exact", "cause", res.inexact)
	}
	return nil
}

// handSized reports whether the job is the plain rule of rule.go, on a few short rows.
func (t *trainer) handSized(job *train.Job) bool {
	const rows, inputs = 32, 16 // Longer rows are not summed from left to right.
	plain := job.Rule == train.Rule{} && job.Scaling == nil && !job.Normalize && job.Alpha == 0 && job.Epochs > 0
	unweighted := t.whole != nil && t.whole.Weights == nil && slices.Equal(job.Targets[0].ClassWeights, []float64{1, 1})
	return plain && unweighted && len(job.Targets) == 1 && !t.sparse && t.rows <= rows && t.inputs <= inputs
}

// config returns the settings of a step. The defaults must have been filled in.
func (o *Options) config(labels []feature.Label, e *feature.Encoder) train.Config {
	c := train.Config{
		Rule: rules[o.Rule], Argmax: manyClasses(labels) && o.Multiclass == Argmax,
		Rate: o.Rate, Margin: o.Margin, Off: o.Transfer.Output(false), BiasShare: 1, Normalize: o.Normalize,
		Alpha: o.Alpha, L1Ratio: o.L1Ratio, Scaling: train.NewScaling(o.Scaler, e),
	}
	if o.Rule == Averaged {
		c.Earlier = o.StartShown
	}
	if o.Penalty == L1 {
		c.L1Ratio = 1
	}
	switch {
	case o.NoBias:
		c.BiasShare = 0
	case o.Normalize:
		c.BiasShare = math.Sqrt2 / 2
	case o.learnsText(e):
		c.BiasShare = textBias * textBias
	}
	return c
}

// targets returns that of each neuron, given the weights of each label's classes.
func (o *Options) targets(labels []feature.Label, classWeights [][]float64) []train.Target {
	targets := make([]train.Target, neuronsFor(labels))
	for k := range targets {
		label, class := targetOf(labels, k)
		weights := classWeights[label]
		if manyClasses(labels) && o.Multiclass != Argmax {
			// As in scikit-learn, "the rest" count 1.
			weights = slices.Repeat([]float64{1}, len(weights))
			weights[class] = classWeights[label][class]
		}
		targets[k] = train.Target{Label: label, Class: int32(class), ClassWeights: weights}
	}
	return targets
}
