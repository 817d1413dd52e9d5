package train

import (
	"context"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/text"
)

// On text, a share of naive Bayes is added to the averaged weights; see docs/reference.md#text. The weight of each term for
// each class gains share·ln(1 + slope·c·mean(T)/T). Here c counts the rows of the class that have the term, and T is
// the sum of those counts.
const bayesShare, bayesSlope = 0.15, 10

// AddBayes adds the naive Bayes term to the outcome of a run, unless that would spoil a clean one.
// The leadShare is a neuron's part in the lead of one class over another.
func (j *Job) AddBayes(ctx context.Context, out *Outcome, leadShare float64) error {
	l := out.Kept
	if out.AllRight {
		l = l.Clone()
	}
	labels, classes := len(j.Targets), 2
	if j.OneWinner {
		labels, classes = 1, len(j.Targets)
	}
	share := bayesShare * j.Rate * leadShare
	for label := range labels {
		counts, err := j.countTerms(ctx, label, classes)
		if err != nil {
			return err
		}
		if j.OneWinner {
			for class, w := range l.Weights {
				counts.addTo(w, class, share)
			}
		} else {
			counts.addTo(l.Weights[label], 0, -share)
			counts.addTo(l.Weights[label], 1, share)
		}
	}
	for _, w := range l.Weights {
		shorten(w)
	}
	right, err := j.AllRight(ctx, l)
	if right || !out.AllRight {
		out.Kept, out.AllRight = l, right
	}
	return err
}

// termCounts are weighted counts of rows, for the classes of one label.
type termCounts struct {
	rows   [][]float32 // for each class and input, c
	totals []float64   // for each class, T
	sum    float64     // of the totals
}

func (j *Job) countTerms(ctx context.Context, label, classes int) (*termCounts, error) {
	isTerm, c := fitting.Terms(j.Encoder), &termCounts{totals: make([]float64, classes)}
	for range classes {
		c.rows = append(c.rows, memory.Make[float32](j.Encoder.Width()))
	}
	err := j.Each(0, func(b *Block) error {
		for i, class := range b.Y[label] {
			weight, own := weightOf(b, i), c.rows[class]
			values, index := b.X.Row(i)
			for k, v := range values {
				if input := column(index, k); v != 0 && isTerm[input] {
					own[input] += float32(weight)
					c.totals[class] += weight
				}
			}
		}
		return ctx.Err()
	})
	for _, total := range c.totals {
		c.sum += total
	}
	return c, err
}

// addTo adds that share of a class's term to w.
func (c *termCounts) addTo(w []float64, class int, share float64) {
	slope := bayesSlope * c.sum / float64(len(c.totals)) / c.totals[class]
	for j, count := range c.rows[class] {
		if count > 0 {
			w[j] += float64(share * text.Log(1+float64(slope*float64(count))))
		}
	}
}

// shorten rounds weights to float32 where that holds them. Seven digits are plenty, and halve the file.
func shorten(w []float64) {
	for j, v := range w {
		if short := float64(float32(v)); short != 0 && kernel.Finite(short) {
			w[j] = short
		}
	}
}
