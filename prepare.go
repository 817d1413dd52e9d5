package perceptron

import (
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
)

// threadWorth is the number of products in a pass from which threads repay their start.
const threadWorth = 1 << 18

// dataStats are what a run must know of all the data before its first step.
type dataStats struct {
	encoder    *feature.Encoder
	labels     []feature.Label
	sparse     bool
	lacksFerns bool // whether the rows leave out the inputs of ferns

	rows    int
	stored  int     // values, with one for each fern
	weighty bool    // whether any row has a weight above 0
	counts  [][]int // of each class of each label, for balanced weights
}

// takeShape takes from the first block what all the blocks share.
func (s *dataStats) takeShape(d *Dataset) {
	s.encoder, s.labels, s.sparse, s.lacksFerns = d.encoder(), d.Labels, d.X.Sparse(), d.lacksFerns()
	for _, l := range d.Labels {
		s.counts = append(s.counts, make([]int, len(l.Classes)))
	}
}

// fits reports whether d has the shape of the blocks before it.
func (s *dataStats) fits(d *Dataset) bool {
	sameInputs := d.inputs() == s.encoder.Width() && d.lacksFerns() == s.lacksFerns && d.X.Sparse() == s.sparse
	return sameInputs && layer.Neurons(d.Labels) == layer.Neurons(s.labels) && len(d.Labels) == len(s.labels)
}

func (s *dataStats) add(d *Dataset) {
	s.rows += d.X.Rows
	s.stored += len(d.X.Values)
	if s.lacksFerns {
		s.stored += d.X.Rows * len(s.encoder.Ferns.Tests)
	}
	s.weighty = s.weighty || d.Weights == nil || slices.Max(d.Weights) > 0
}

func (s *dataStats) countClasses(d *Dataset) {
	for k, y := range d.Y {
		for _, class := range y {
			s.counts[k][class]++
		}
	}
}

// survey looks at the data, and settles the options by it.
func (t *trainer) survey(ctx context.Context) error {
	o := &t.opt
	fitsScaler := *o.WithDefaults(1).Scale && o.Scaler == nil
	var moments fitting.Moments
	if err := t.each(0, func(d *Dataset) error {
		if t.labels == nil {
			t.takeShape(d)
			t.growth = growthOf(o.From, t.encoder, t.labels)
		}
		t.add(d)
		if o.Balanced {
			t.countClasses(d)
		}
		if fitsScaler || t.needsMoments() {
			moments.Add(t.encoder, d.X)
		}
		return ctx.Err()
	}); err != nil {
		return err
	}
	if !t.weighty {
		return message.New("train:no_weight")
	}
	t.growStart()
	t.epochsGiven = o.Epochs > 0
	*o = o.settled(t.encoder, t.labels, t.rows)
	t.growScaler(&moments)
	switch {
	case fitsScaler:
		o.Scaler = fitting.Scaler(t.encoder, &moments, o.learnsBias())
	case !*o.Scale:
		o.Scaler = nil
	}
	return checkScaler(o.Scaler, t.encoder.Width())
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
	o, neurons, inputs := &t.opt, layer.Neurons(t.labels), t.encoder.Width()
	if misfit := o.start().Misfit(neurons, inputs); misfit != nil {
		return nil, &OptionError{Cause: misfit}
	}
	if o.Start != nil { // The model records a whole copy.
		o.Start = new(o.start().Layer(neurons, inputs).Clone())
	}
	classWeights, unknown := train.WeighClasses(t.labels, o.Balanced, t.counts, o.ClassWeights)
	if unknown != nil {
		return nil, &OptionError{Cause: unknown}
	}
	if o.OnStart != nil && o.OnStep != nil {
		o.OnStart(*o)
	}
	job := &train.Job{
		Config: o.config(t.labels, t.encoder), Targets: o.targets(t.labels, classWeights), Start: o.start(),
		OneWinner: layer.ManyClasses(t.labels), Off: o.Transfer.Output(false), Balanced: o.Balanced,

		Each: t.eachBlock, Encoder: t.encoder, Rows: t.rows, Values: t.stored,
		Sparse: t.sparse, LacksFerns: t.lacksFerns,

		Epochs: o.Epochs, MaxUpdates: o.MaxUpdates, PlainMean: o.addsTo(t.rows), Arithmetic: o.arithmetic(),
		Shuffle: *o.Shuffle, Seed: o.Seed, Threads: kernel.Threads(o.Threads), OnStep: o.OnStep, OnPass: o.OnEpoch,
	}
	t.carryMean(job)
	if t.stored*neurons < threadWorth {
		job.Threads = 1
	}
	if t.whole != nil {
		job.Whole = t.whole.block()
	}
	if o.measuresMargin() {
		step, err := job.TypicalStep(ctx, classWeights[0])
		if err != nil {
			return nil, err
		}
		o.Margin = step * o.leadShare(t.labels)
		job.Margin = o.Margin
	}
	return job, nil
}

func (o *Options) start() train.Start {
	return train.Start{Given: o.Start, Random: o.RandomStart, Seed: o.Seed, NoBias: o.NoBias, Scaler: o.Scaler}
}

func (o *Options) arithmetic() train.Arithmetic {
	switch {
	case o.Arithmetic == Exact:
		return train.ExactOrFail
	case o.Arithmetic == "" && o.exactApplies():
		return train.ExactIfAble
	}
	return train.Float
}

// kinds gives the weights of each rule whose weights are not plain.
var kinds = map[Rule]train.Kind{Batch: train.Batched, Dual: train.Dual, Pocket: train.Pocket, Averaged: train.Averaged}

// errorRule returns what gives e.
func (o *Options) errorRule(labels []feature.Label) train.Rule {
	off := o.Transfer.Output(false)
	size := 1 - off // of t - f(n)
	if o.UsesMargin() {
		size = 1 // of y
	}
	switch {
	case layer.ManyClasses(labels) && o.Multiclass == Argmax:
		return train.ByBestRival{Size: size}
	case layer.ManyClasses(labels) && o.Multiclass == AllRivals:
		return train.ByAllRivals{Size: size}
	case o.UsesMargin():
		return train.ByMargin{}
	}
	return train.ByOutput{Off: off}
}

// config returns the settings of a step. The defaults must have been filled in.
func (o *Options) config(labels []feature.Label, e *feature.Encoder) train.Config {
	c := train.Config{
		Rule: o.errorRule(labels), Kind: kinds[o.Rule],
		Rate: o.Rate, Margin: o.Margin, MarginSpread: o.MarginSpread, BiasShare: 1, Normalize: o.Normalize,
		Alpha: o.Alpha, L1Ratio: o.L1Ratio, Scaling: train.NewScaling(o.stepScaler(), e),
	}
	if o.Rule == Averaged {
		c.Earlier = o.StartShown
	}
	if o.Penalty == L1 {
		c.L1Ratio = 1
	}
	switch {
	case !o.learnsBias():
		c.BiasShare = 0
	case o.Normalize:
		c.BiasShare = math.Sqrt2 / 2
	case o.learnsText(e):
		c.BiasShare = textBias * textBias
	}
	return c
}

// stepScaler returns the scaling of a step. Centring moves the bias, so a run that keeps its bias does without.
func (o *Options) stepScaler() *feature.Scaler {
	if o.Scaler == nil || o.learnsBias() {
		return o.Scaler
	}
	return &feature.Scaler{Centre: memory.Floats(len(o.Scaler.Centre)), Factor: o.Scaler.Factor}
}

// targets returns that of each neuron, given the weights of each label's classes.
func (o *Options) targets(labels []feature.Label, classWeights [][]float64) []train.Target {
	targets := make([]train.Target, layer.Neurons(labels))
	for k := range targets {
		label, class := layer.Target(labels, k)
		weights := classWeights[label]
		if layer.ManyClasses(labels) && o.Multiclass == OneVsRest {
			// As in scikit-learn, "the rest" count 1.
			weights = slices.Repeat([]float64{1}, len(weights))
			weights[class] = classWeights[label][class]
		}
		targets[k] = train.Target{Label: label, Class: int32(class), ClassWeights: weights, Strict: o.Strict}
	}
	return targets
}
