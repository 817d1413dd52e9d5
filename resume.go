package perceptron

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/grow"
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
	const mostEpochs = 50 // More would learn a small batch by heart, at the cost of the earlier ones.
	capped := o.Epochs == 0 && o.MaxUpdates == 0 && o.Rule == Averaged && rows <= 2*o.StartRows
	o.Epochs = cmp.Or(o.Epochs, o.earlierEpochs(rows))
	if o = o.forData(e, labels, rows).WithDefaults(rows); capped {
		o.Epochs = min(o.Epochs, mostEpochs)
	}
	return o
}

// A growth is how the data of a run goes beyond the model that it goes on from. The zero value is none.
type growth struct {
	places  []int32 // of the model's inputs among the data's; nil if they are the same
	late    []int32 // the inputs that no earlier row had
	classes int     // the model's, if the data has more
}

func growthOf(m *Model, e *feature.Encoder, labels []feature.Label) (g growth) {
	if m == nil {
		return g
	}
	known, classes := m.Labels[0].Classes, labels[0].Classes
	if len(m.Labels) == 1 && len(known) < len(classes) && grow.StartsWith(classes, known) {
		g.classes = len(known)
	}
	places, indexed := grow.Places(m.Encoder, e), m.Encoder.Indexed
	if places == nil {
		return g
	}
	early := make([]bool, e.Width())
	for j, place := range places {
		early[place] = indexed == nil || j >= indexed.Count || indexed.Seen(j)
	}
	for j, isEarly := range early {
		if !isEarly && (indexed == nil || e.Indexed.Seen(j)) {
			g.late = append(g.late, int32(j))
		}
	}
	if g.late != nil {
		g.places = places
	}
	return g
}

// move returns values of the model's inputs as those of the data's.
func (t *trainer) move(values []float64) []float64 {
	if t.places == nil {
		return values
	}
	return grow.Move(values, t.places, t.encoder.Width())
}

// needsMoments reports whether there are late inputs to be scaled.
func (t *trainer) needsMoments() bool { return t.late != nil && t.opt.Scaler != nil }

// growStart fits the start and its scaling to the data. A new input has weights of 0.
func (t *trainer) growStart(moments *fitting.Moments) {
	o := &t.opt
	if t.places == nil && t.classes == 0 {
		return
	}
	var neurons []train.State
	for k, w := range o.Start.Weights {
		neurons = append(neurons, train.State{"weights": t.move(w), "bias": o.Start.Bias[k : k+1]})
	}
	if t.classes == 2 && o.Margin == o.From.Training.Settings.Margin {
		o.Margin *= 2 * o.leadShare(t.labels)
	}
	if t.classes > 0 {
		neurons = o.withClasses(neurons, layer.Neurons(t.labels))
	}
	var start Layer
	for _, neuron := range neurons {
		start = layer.Append(start, neuron["weights"], neuron["bias"][0])
	}
	o.Start = &start
	if t.places == nil || o.Scaler == nil || len(o.Scaler.Factor) != len(t.places) {
		return
	}
	fitted := fitting.Scaler(t.encoder, moments, o.learnsBias())
	o.Scaler = &feature.Scaler{Centre: t.move(o.Scaler.Centre), Factor: t.move(o.Scaler.Factor)}
	for _, j := range t.late {
		o.Scaler.Centre[j], o.Scaler.Factor[j] = fitted.Centre[j], fitted.Factor[j]
	}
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

// fewRows is the most rows that are too few to have a say beyond their share.
const fewRows = 25

// carryMean tells a job how many rows its start stands for, and which inputs and classes those rows lacked.
// A batch counts for more than its share: its steps start from the old mean, and would else fade with every batch.
func (t *trainer) carryMean(job *train.Job) {
	if job.Earlier == 0 || t.opt.From == nil {
		return
	}
	if t.rows > fewRows {
		job.Earlier = int(float64(job.Earlier) * fewRows / float64(t.rows))
	}
	if t.rows > fewRows && t.opt.MarginSpread == t.opt.From.Training.Settings.MarginSpread {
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

// keepSpreads gives a model the means and spreads of the one that it went on from, since the new rows may be few.
func (t *trainer) keepSpreads(m *Model) {
	from := t.opt.From
	if from == nil || t.places == nil && from.Encoder.Width() != t.encoder.Width() {
		return
	}
	if len(from.Encoder.Ranks) < len(t.encoder.Ranks) { // It had few rows, and nothing to say of the new ranks.
		return
	}
	was, now := &from.Training, &m.Training
	now.Mean, now.Spread, now.SpreadInputs = t.move(was.Mean), was.Spread, slices.Clone(was.SpreadInputs)
	if was.SpreadInputs == nil {
		now.Spread = t.move(was.Spread)
	}
	for k := 0; t.places != nil && k < len(now.SpreadInputs); k++ {
		now.SpreadInputs[k] = t.places[now.SpreadInputs[k]]
	}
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

// earlierEpochs returns the epochs for that many rows if they add to those behind the start, and else 0. From half as
// many up, they are shown as often as those were. Fewer are shown less, or the weights would simply fit them.
func (o Options) earlierEpochs(rows int) int {
	if !o.addsTo(rows) {
		return 0
	}
	usual := Options{Rule: Averaged}.WithDefaults(o.StartRows).Epochs
	passes := min(usual, o.StartShown/o.StartRows)
	return max(1, int(float64(passes)*min(1, 2*float64(rows)/float64(o.StartRows))))
}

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
