package perceptron

import (
	"cmp"
	"context"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/internal/train"
)

// What the averaged rule does by default where an input is free text; see docs/text.md.
const (
	textMargin = 3 // by which a class must lead its best rival
	textEpochs = 6
	textBias   = 0.1 // the bias input, beside rows of length 1

	bayesShare, bayesSlope = 0.15, 10
)

// forText returns o with the defaults of text in place of the usual ones.
func (o Options) forText(e *feature.Encoder, labels []feature.Label, rows int) Options {
	o.Margin = cmp.Or(o.Margin, textMargin*o.leadShare(labels)*cmp.Or(o.Rate, 1))
	o.Epochs = cmp.Or(o.Epochs, max(textEpochs, 4000/max(rows, 1), o.MaxUpdates))
	o.Scale = cmp.Or(o.Scale, new(slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return c.Numeric() })))
	return o
}

// leadShare is a neuron's part in the lead of one class over another. Alone, it stands for both.
func (o *Options) leadShare(labels []feature.Label) float64 {
	if manyClasses(labels) && o.Multiclass != OneVsRest {
		return 1
	}
	return 0.5
}

func (o *Options) learnsText(e *feature.Encoder) bool {
	return o.Rule == Averaged && e.Ferns.Width() == 0 && e.HasText()
}

// finishText adds the naive Bayes term to the weights of a fresh run, unless that would spoil a clean one.
func (t *trainer) finishText(ctx context.Context, job *train.Job, out *train.Outcome) error {
	if !t.opt.learnsText(t.encoder) || t.opt.Start != nil || t.opt.Epochs == 0 || t.opt.Penalty != "" {
		return nil
	}
	layer := out.Kept
	if out.AllRight {
		layer = layer.Clone()
	}
	for k := range t.labels {
		if err := t.addBayes(ctx, layer, k); err != nil {
			return err
		}
	}
	for _, w := range layer.Weights {
		for j, v := range w { // Seven digits are plenty, and halve the file.
			if short := float64(float32(v)); v != 0 && kernel.Finite(short) && short != 0 {
				w[j] = short
			}
		}
	}
	right, err := job.AllRight(ctx, layer)
	if right || !out.AllRight {
		out.Kept, out.AllRight = layer, right
	}
	return err
}

// addBayes adds share·ln(1 + slope·c·mean(T)/T) to the weight of each term for each class of a label.
// Here c counts the rows of the class that have the term, and T is the sum of those counts.
func (t *trainer) addBayes(ctx context.Context, layer train.Layer, label int) error {
	classes, isTerm := len(t.labels[label].Classes), fitting.Terms(t.encoder)
	counts, totals, sum := make([]float32, classes*t.inputs), make([]float64, classes), 0.0
	err := t.each(0, func(d *Dataset) error {
		for i, class := range d.Y[label] {
			weight, own := 1.0, counts[int(class)*t.inputs:]
			if d.Weights != nil {
				weight = d.Weights[i]
			}
			values, index := d.X.Row(i)
			for k, v := range values {
				j := k
				if index != nil {
					j = int(index[k])
				}
				if v != 0 && isTerm[j] {
					own[j], totals[class] = own[j]+float32(weight), totals[class]+weight
				}
			}
		}
		return ctx.Err()
	})
	for _, total := range totals {
		sum += total
	}
	for class, total := range totals {
		neuron, share := class, bayesShare*t.opt.Rate*t.opt.leadShare(t.labels)
		if classes == 2 {
			neuron, share = label, share*float64(2*class-1)
		}
		w, slope := layer.Weights[neuron], bayesSlope*sum/float64(classes)/total
		for j, c := range counts[class*t.inputs:][:t.inputs] {
			if c > 0 {
				w[j] += float64(share * text.Log(1+float64(slope*float64(c))))
			}
		}
	}
	return err
}
