// Package calibrate gives a model probabilities, or another threshold, from the scores of rows that were held out
// of training. The probabilities are a sigmoid (Platt, 1999) or a softmax of the net inputs.
//
// Either moves the model's biases, so that the sign or the largest of its net inputs still gives its prediction.
// Only a threshold moves a bias that learning had to leave alone.
package calibrate

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
)

// Options say what to fit.
type Options struct {
	// Probabilities gives the model a calibration. It then predicts its most probable class, unless there is a threshold.
	Probabilities bool
	Threshold     perceptron.Threshold // for two classes
	Threads       int                  // 0: every core

	// Groups, if set, has a number from 0 for each row. The rows of a group are held out together, and so are
	// groups that follow each other.
	Groups []int32
}

// Check returns the error that [Tune] would give for any model of those labels.
func (o Options) Check(d *perceptron.Dataset) error {
	if o.Threshold != "" && layer.Neurons(d.Labels) > 1 {
		return &perceptron.OptionError{Cause: message.New("calibrate:threshold_needs_two")}
	}
	return o.Threshold.Validate(o.Probabilities)
}

// Tune replaces the calibration and the threshold of m, which was trained on d and must not be in use.
// It trains up to five more models with m's settings, each without a fifth of the rows.
func Tune(ctx context.Context, m *perceptron.Model, d *perceptron.Dataset, opt Options) error {
	if err := m.Validate(); err != nil {
		return err
	}
	if !opt.fits(m, d) {
		return message.New("calibrate:other_data")
	}
	if err := opt.Check(d); err != nil {
		return err
	}
	tuned := *m
	tuned.Layer, tuned.Shift, tuned.Calibration, tuned.Threshold = m.Learnt(), nil, nil, opt.Threshold
	if opt.Probabilities || opt.Threshold != "" {
		held, err := holdOut(ctx, &tuned, d, opt)
		if err != nil {
			return err
		}
		if err := tune(ctx, &tuned, d, held, opt); err != nil {
			return err
		}
	}
	*m = tuned
	return nil
}

// fits reports whether the rows and their groups could be those that m was trained on.
func (o Options) fits(m *perceptron.Model, d *perceptron.Dataset) bool {
	switch {
	case d == nil || d.X == nil || d.X.Rows == 0 || len(d.Y) != len(m.Labels):
		return false
	case o.Groups != nil && (len(o.Groups) != d.X.Rows || slices.Min(o.Groups) < 0):
		return false
	}
	return d.X.Cols == m.Encoder.Width() || d.X.Cols == m.Encoder.WithoutFerns().Width()
}

// leastSlope keeps the boundary at a finite distance where the scores say nothing of the class.
const leastSlope = 0.001

func tune(ctx context.Context, m *perceptron.Model, d *perceptron.Dataset, held []curve, opt Options) error {
	_, spreads, err := netsOf(m, d.X, nil)
	if err != nil {
		return err
	}
	// A neuron's logit is slope·z + offset, for its standardised score z. Its boundary goes to z = cut.
	slopes, offsets, cuts := make([]float64, len(m.Bias)), make([]float64, len(m.Bias)), make([]float64, len(m.Bias))
	keepsBias := opt.Threshold == "" && (m.Training.Settings.NoBias || m.Training.Settings.FixedBias)
	for label := 0; opt.Probabilities && label < len(held); label++ {
		slope, ofClasses, err := held[label].fit(ctx, !keepsBias, opt.Threads)
		if err != nil {
			return err
		}
		if len(ofClasses) == 2 {
			ofClasses = []float64{ofClasses[1] - ofClasses[0]}
		}
		for class, offset := range ofClasses {
			k := label + class // One of them is always 0.
			slopes[k], offsets[k] = rounded(max(slope, leastSlope)), math.Round(offset*1e4)/1e4
			cuts[k] = -offsets[k] / slopes[k]
		}
	}

	logitAtCut := 0.0
	if goal, level := layer.ParseThreshold(opt.Threshold); goal == layer.Probability {
		logitAtCut = logit(level)
		cuts[0] = (logitAtCut - offsets[0]) / slopes[0]
	} else if goal != "" {
		if cuts[0], err = held[0].bestCut(goal, level); err != nil {
			return err
		}
		logitAtCut = float64(slopes[0]*cuts[0]) + offsets[0]
	}

	if !keepsBias {
		m.Shift, m.NetDecimals = make([]float64, len(m.Bias)), 0 // The biases are no longer short decimals.
	}
	for k := range m.Shift {
		m.Shift[k] = 0 - float64(cuts[k]*spreads[k])
		m.Bias[k] += m.Shift[k]
	}
	for k := range slopes {
		slopes[k], offsets[k] = min(slopes[k]/spreads[k], math.MaxFloat64/2), logitAtCut
	}
	if opt.Probabilities {
		m.Calibration = &perceptron.Calibration{Slope: slopes, Offset: offsets}
	}
	return m.Validate()
}

// logit stops short of the last bits, in which the logarithm differs between CPUs.
func logit(p float64) float64 { return math.Round(math.Log(p/(1-p))*1e12) / 1e12 }

// rounded drops the digits that the fit does not settle, in which CPUs differ.
func rounded(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 3, 64), 64)
	return x
}
