package perceptron

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/hidden"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/train"
)

// Going on from a model. The averaged rule's weights are a mean over every row that was ever shown. To start that
// mean afresh would let a few new rows outweigh all the old ones, so the model stands in for the rows behind it.
// It cannot stand in for an input or a class that those rows lacked, whose mean starts when it comes.

func init() {
	hidden.Settle = func(opt any, e *feature.Encoder, labels []feature.Label, rows int) {
		o := opt.(*Options)
		*o = o.inheriting().settled(e, labels, rows)
	}
	hidden.Outline = func(learner any) (*feature.Encoder, []feature.Label, int) {
		l := learner.(*Learner)
		l.mu.RLock()
		defer l.mu.RUnlock()
		return l.inputs.Known(), l.outline.Labels, l.neurons.Shown
	}
}

// nextRule returns the rule that goes on from a model of rule r. Some take no start.
func (r Rule) nextRule() Rule {
	switch r {
	case "", Online, Batch, Margin, Pocket:
		return r
	case Dual:
		return Margin
	}
	return Averaged
}

// inheriting returns o with the settings of o.From in place of its own zeros. The limits of a run do not go on,
// and under another rule only the settings that mean the same in every rule do.
func (o Options) inheriting() Options {
	if o.From == nil || o.Rule.Solves() {
		return o
	}
	t := &o.From.Training
	was := t.Settings
	o.Rule = cmp.Or(o.Rule, was.Rule.nextRule())
	o.Transfer, o.Rate = cmp.Or(o.Transfer, was.Transfer), cmp.Or(o.Rate, was.Rate)
	o.Strict, o.NoBias, o.FixedBias = o.Strict || was.Strict, o.NoBias || was.NoBias, o.FixedBias || was.FixedBias
	if o.Rule == Averaged {
		o.StartRows, o.StartShown = max(t.Rows, was.StartRows), t.shown()
		o.StartTotal = max(was.StartTotal, was.StartRows) + t.Rows
		o.Scaler = cmp.Or(o.Scaler, t.Scaler)
	}
	if sameSteps := o.Rule == was.Rule || o.Rule == Margin && was.Rule == Dual; !sameSteps {
		return o
	}
	o.Multiclass, o.Normalize = cmp.Or(o.Multiclass, was.Multiclass), o.Normalize || was.Normalize
	o.Scale, o.Scaler, o.Shuffle = cmp.Or(o.Scale, was.Scale), cmp.Or(o.Scaler, t.Scaler), cmp.Or(o.Shuffle, was.Shuffle)
	if was.Arithmetic == Float64 {
		o.Arithmetic = cmp.Or(o.Arithmetic, Float64)
	}
	if o.Margin == 0 && !o.HasMargin { // The weights have grown to suit it.
		o.Margin, o.MarginSpread = was.Margin, was.MarginSpread
		o.HasMargin = was.HasMargin || o.choosesMargin()
	}
	if !o.Balanced && o.ClassWeights == nil {
		o.Balanced, o.ClassWeights = was.Balanced, was.ClassWeights
	}
	if o.Penalty == "" || o.Penalty == was.Penalty {
		o.Penalty, o.Alpha, o.L1Ratio = was.Penalty, cmp.Or(o.Alpha, was.Alpha), cmp.Or(o.L1Ratio, was.L1Ratio)
	}
	return o
}

// resumed returns o with the settings and the start that o.From gives.
func (o Options) resumed() (Options, error) {
	switch {
	case o.From == nil:
		return o, nil
	case o.Start != nil || o.RandomStart:
		return o, badOption("resume:two_starts")
	}
	if err := o.From.Validate(); err != nil {
		return o, err
	}
	o = o.inheriting()
	o.Start = new(o.From.Learnt())
	return o, nil
}

// settled returns o with every default, for a run on those inputs, classes and rows.
func (o Options) settled(e *feature.Encoder, labels []feature.Label, rows int) Options {
	if o.Epochs == 0 && o.MaxUpdates == 0 && o.Rule == Averaged && rows <= 2*o.StartRows {
		// Under half a batch gets fewer epochs in proportion, or the weights would simply fit those rows.
		share := min(1, 2*float64(rows)/float64(o.StartRows))
		o.Epochs = max(1, int(share*float64(o.batchEpochs(e, labels, rows))))
	}
	return o.forData(e, labels, rows).WithDefaults(rows)
}

// batchEpochs returns the usual epochs for the largest batch so far, be it that many new rows or an earlier one.
func (o Options) batchEpochs(e *feature.Encoder, labels []feature.Label, rows int) int {
	const most = 50 // More would learn a small batch by heart, at the cost of the earlier ones.
	rows = max(rows, o.StartRows)
	o.Epochs, o.MaxUpdates, o.KeepStart = 0, 0, false
	return min(most, o.forData(e, labels, rows).WithDefaults(rows).Epochs)
}

// withClasses returns a neuron for each of more classes than the given neurons serve. A new one starts at 0 or,
// under Averaged, at the mean of the others: they may all share a part, as the Bayes term of text gives them.
func (o *Options) withClasses(neurons []train.State, classes int) []train.State {
	if len(neurons) == 1 { // The first class had no neuron of its own: it would have taken the opposite of every step.
		neurons = []train.State{train.Sum(neurons, -1), neurons[0]}
	}
	share := 0.0
	if o.Rule == Averaged {
		share = 1 / float64(len(neurons))
	}
	return append(neurons, slices.Repeat([]train.State{train.Sum(neurons, share)}, classes-len(neurons))...)
}

// widenSpread makes a margin that varies do so as after that many more rows. Its spread goes with their root.
func (o *Options) widenSpread(e *feature.Encoder, labels []feature.Label, rows int) {
	if o.MarginSpread == 0 {
		return
	}
	more := float64(rows) / float64(len(labels[0].Classes)) / rowsPerSpread
	wider := math.Sqrt(float64(o.MarginSpread*o.MarginSpread) + more)
	if e.Ferns.Width() > 0 {
		wider = min(wider, fernSpread)
	}
	o.MarginSpread = max(o.MarginSpread, wider)
}

// carryMean tells a job how many rows its start stands for, and which inputs and classes those rows lacked.
func (t *trainer) carryMean(job *train.Job) {
	if job.Earlier == 0 || t.opt.From == nil {
		return
	}
	const fewRows = 25
	asLearner := t.epochsGiven && t.rows <= fewRows // Every showing then counts once, as by hand.
	if !asLearner {
		shown := t.opt.StartTotal * t.opt.batchEpochs(t.encoder, t.labels, t.rows)
		job.Earlier = max(1, int(float64(shown)/t.batchWeight()))
	}
	if !asLearner && t.opt.MarginSpread == t.opt.From.Training.Settings.MarginSpread {
		t.opt.widenSpread(t.encoder, t.labels, t.rows)
		job.MarginSpread = t.opt.MarginSpread
	}
	job.PlainMean = t.rows <= 2*t.opt.StartRows // To get just these rows right would undo the earlier ones.
	if t.late != nil {
		job.Arrived = make([]int, t.encoder.Width())
		plain := int32(t.encoder.PlainWidth())
		for _, j := range t.late {
			if j < plain { // A late rank is no news: the earlier rows had its column.
				job.Arrived[j] = job.Earlier
			}
		}
	}
	for k := t.classes; 0 < k && k < len(job.Targets); k++ {
		job.Targets[k].Arrived = job.Earlier
	}
}

// batchWeight returns how many times its share a batch counts in the mean. While a model has met few rows for its
// weights, most of what a batch tells is news. A handful of rows still moves it only a little.
func (t *trainer) batchWeight() float64 {
	const rowsPerWeight, handful = 6, 5
	weights := float64(t.encoder.Width() * layer.Neurons(t.labels))
	return 1 + min(rowsPerWeight*weights/float64(t.opt.StartTotal), float64(t.rows)/handful)
}

// shown returns the number of rows that were shown on the way to a model, in this run and in those before it.
func (t Training) shown() int {
	passes := t.Epochs
	if t.Epochs < t.Settings.Epochs {
		passes++ // The clean pass is no epoch.
	}
	return max(t.Settings.StartShown, 0) + t.Rows*passes
}

// addsTo reports whether that many rows are fewer than those behind the start.
// The mean is then not moved to get them all right.
func (o Options) addsTo(rows int) bool { return o.Rule == Averaged && rows < o.StartRows }

// Added reports whether the run only added its rows to the mean of an earlier, larger one.
// How the model does on those rows then says little about it.
func (t Training) Added() bool { return t.Settings.addsTo(t.Rows) }

// Tuned reports whether m has a calibration or a threshold.
func (m *Model) Tuned() bool { return m.Calibration != nil || m.Threshold != "" }

// takeTuning gives m, which has none, the calibration and the threshold of another model.
func (m *Model) takeTuning(from *Model) {
	m.Calibration, m.Threshold, m.Shift = from.Calibration, from.Threshold, from.Shift
	m.Bias = slices.Clone(m.Bias)
	for k, shift := range m.Shift {
		m.Bias[k] += shift
	}
}

// keepTuning carries a calibration and a threshold over to the result, if its weights are close to those
// that they were fitted to.
func (t *trainer) keepTuning(res *Result) {
	from, unmoved := t.opt.From, res.Updates == 0 && t.opt.Penalty == ""
	switch {
	case from == nil || !from.Tuned():
	case t.classes == 0 && (t.opt.addsTo(t.rows) || t.opt.KeepStart || unmoved):
		res.Model.takeTuning(from)
	default:
		res.lostTuning = true
	}
}
