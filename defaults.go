package perceptron

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
)

// WithDefaults returns o with each zero replaced by what it stands for, on that many rows.
func (o Options) WithDefaults(rows int) Options {
	o = o.inheriting()
	o.Rule = cmp.Or(o.Rule, Online)
	o.Transfer = cmp.Or(o.Transfer, Hardlim)
	o.Rate = cmp.Or(o.Rate, 1)
	practical := o.Rule == Averaged || o.Rule == Pocket
	o.Scale = cmp.Or(o.Scale, new(practical))
	o.Shuffle = cmp.Or(o.Shuffle, new(practical))
	if o.Rule == Averaged || o.Rule == MaxMargin {
		o.Multiclass = cmp.Or(o.Multiclass, Argmax)
	}
	o.Multiclass = cmp.Or(o.Multiclass, OneVsRest)
	epochs := 1000
	if o.Rule == Averaged {
		epochs = max(20, (4000+rows-1)/max(rows, 1))
	}
	if o.MarginSpread > 0 || o.choosesMargin() && *o.Scale { // More rows take a step, so fewer epochs will do.
		epochs = min(epochs, max(10, 100_000/max(rows, 1)))
	}
	o.Epochs = cmp.Or(o.Epochs, max(epochs, o.MaxUpdates)) // A pass has an update, or is the last.
	if o.KeepStart {
		o.Epochs = 0
	}
	if o.Penalty != "" {
		o.Alpha = cmp.Or(o.Alpha, 0.0001)
	}
	if o.Penalty == ElasticNet {
		o.L1Ratio = cmp.Or(o.L1Ratio, 0.15)
	}
	return o
}

// The spread of the averaged rule's margin grows with the rows, as they give the weights time to grow with it.
const (
	rowsPerSpread = 250 // of a class, for a spread of 1
	fernSpread    = 2   // the most for ferns, whose steps are dear
	learnerSpread = 3   // where the number of rows is not known
)

// What the averaged rule does by default where an input is free text; see docs/reference.md#text.
const (
	textMargin = 3 // by which a class must lead its best rival
	textEpochs = 6
	textBias   = 0.1 // the bias input, beside rows of length 1
)

// forData returns o with the defaults that depend on the inputs and the classes, on that many rows.
func (o Options) forData(e *feature.Encoder, labels []feature.Label, rows int) Options {
	rows = max(rows, 1)
	spread := math.Sqrt(float64(rows) / float64(len(labels[0].Classes)) / rowsPerSpread)
	switch {
	case o.Rule != Averaged:
		return o
	case e.Ferns.Width() > 0:
		spread = min(spread, fernSpread)
		o.Epochs = cmp.Or(o.Epochs, max(4, min(10, 300_000/rows)))
	case o.learnsText(e):
		hasOthers := slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Kind != feature.Text })
		if o.choosesMargin() {
			o.Margin = textMargin * o.leadShare(labels) * cmp.Or(o.Rate, 1)
		}
		o.Epochs = cmp.Or(o.Epochs, max(textEpochs, 4000/rows, o.MaxUpdates))
		o.Scale = cmp.Or(o.Scale, &hasOthers)
	case o.Scale != nil && !*o.Scale:
		return o
	}
	if o.choosesMargin() {
		o.MarginSpread = cmp.Or(o.MarginSpread, spread)
	}
	return o
}

// choosesMargin reports whether the margin is left to the averaged rule.
func (o *Options) choosesMargin() bool { return o.Rule == Averaged && o.Margin == 0 && !o.HasMargin }

// measuresMargin reports whether the margin is to vary, and still awaits the size of a step on the rows.
func (o *Options) measuresMargin() bool { return o.choosesMargin() && o.MarginSpread > 0 }

// leadShare is a neuron's part in the lead of one class over another. Alone, it stands for both.
func (o *Options) leadShare(labels []feature.Label) float64 {
	if layer.ManyClasses(labels) && o.Multiclass != OneVsRest {
		return 1
	}
	return 0.5
}

func (o *Options) learnsText(e *feature.Encoder) bool {
	return o.Rule == Averaged && e.Ferns.Width() == 0 && e.HasText()
}

// addsBayes reports whether a run ends by adding the naive Bayes term, as a fresh one on text does.
func (o *Options) addsBayes(e *feature.Encoder) bool {
	return o.learnsText(e) && o.Start == nil && o.Epochs > 0 && o.Penalty == ""
}
