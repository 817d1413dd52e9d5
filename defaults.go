package perceptron

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
)

// WithDefaults returns o with each zero replaced by what it stands for, on that many rows.
func (o Options) WithDefaults(rows int) Options {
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

// What the averaged rule does by default where an input is free text; see docs/text.md.
const (
	textMargin = 3 // by which a class must lead its best rival
	textEpochs = 6
	textBias   = 0.1 // the bias input, beside rows of length 1
)

// For returns o with the defaults that go with ferns or text, on that many rows, in place of the usual ones.
func (o Options) For(e *feature.Encoder, labels []feature.Label, rows int) Options {
	rate, rows := cmp.Or(o.Rate, 1), max(rows, 1)
	switch {
	case o.Rule == Averaged && e.Ferns.Width() > 0: // A step moves a net input by 1 for each fern.
		o.Margin = cmp.Or(o.Margin, float64(2*len(e.Ferns.Tests))*o.leadShare(labels)*rate)
		o.Epochs = cmp.Or(o.Epochs, max(4, min(10, 300_000/rows)))
	case o.learnsText(e):
		hasNumbers := slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Numeric() })
		o.Margin = cmp.Or(o.Margin, textMargin*o.leadShare(labels)*rate)
		o.Epochs = cmp.Or(o.Epochs, max(textEpochs, 4000/rows, o.MaxUpdates))
		o.Scale = cmp.Or(o.Scale, &hasNumbers)
	}
	return o
}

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
