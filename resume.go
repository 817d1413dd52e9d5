package perceptron

import (
	"cmp"
	"slices"
)

// Going on from a model. The averaged rule's weights are a mean over every row that was ever shown. To start that
// mean afresh would let a few new rows outweigh all the old ones, so the model stands in for the rows behind it.

// resumed returns o with the start, and for the averaged rule the count and the size of a step, that o.From gives.
func (o Options) resumed() (Options, error) {
	m := o.From
	switch {
	case m == nil:
		return o, nil
	case o.Start != nil || o.RandomStart:
		return o, badOption("resume:two_starts")
	}
	if err := m.Validate(); err != nil {
		return o, err
	}
	was := m.Training.Settings
	o.Start = new(m.Learnt())
	if o.Rule != Averaged {
		return o, nil
	}
	o.Scaler = cmp.Or(o.Scaler, m.Training.Scaler)
	o.StartRows, o.StartShown = max(m.Training.Rows, was.StartRows), m.Training.shown()
	if was.Rule == Averaged {
		o.Rate = cmp.Or(o.Rate, was.Rate)
		if o.choosesMargin() { // The weights have grown to suit it.
			o.Margin, o.MarginSpread, o.HasMargin = was.Margin, was.MarginSpread, was.Margin == 0
		}
		o.Multiclass = cmp.Or(o.Multiclass, was.Multiclass)
		o.Scale = cmp.Or(o.Scale, was.Scale)
		o.Normalize = o.Normalize || was.Normalize
		o.NoBias = o.NoBias || was.NoBias
	}
	return o, nil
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
	case t.opt.addsTo(t.rows) || t.opt.KeepStart || unmoved:
		res.Model.takeTuning(from)
	default:
		res.lostTuning = true
	}
}
