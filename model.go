package perceptron

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
)

// A Model is all that is needed to predict. It is safe for use by many goroutines.
//
// Two classes have one neuron, which gives the second class when its net input
// is 0 or more; several labels have one such neuron each. Three or more classes
// have a neuron each, and the largest net input wins, the first on a tie.
type Model struct {
	Labels  []feature.Label  `json:"labels"`
	Encoder *feature.Encoder `json:"inputs"`
	Layer

	Strict bool `json:"strict,omitzero"` // a neuron fires only when its net input is above 0

	// NetDecimals, unless it is 0, is the number of decimal places that net inputs are rounded to. It gives a
	// model of an exact run the net inputs of a hand calculation, where float64 would miss 0 by a last bit.
	NetDecimals int `json:"net_decimals,omitzero"`

	Calibration *Calibration `json:"calibration,omitempty"` // nil: the model gives no probabilities
	Training    Training     `json:"training"`

	// Threshold says why the boundary was moved, if that was asked for. Shift is what a threshold or a calibration
	// added to each bias. Both are records: Bias already holds the result.
	Threshold Threshold `json:"threshold,omitempty"`
	Shift     []float64 `json:"shift,omitempty"`
}

// A Layer is the weights of one or more neurons, in the data's own units. Its field Weights [][]float64 has a row
// for each neuron, and Bias []float64 a value for each. Its method Clone returns a copy that shares no memory.
type Layer = layer.Layer

// Training records how a model was made. Predicting needs none of it.
type Training struct {
	Rows       int             `json:"rows"`
	Epochs     int             `json:"epochs"`
	Updates    int             `json:"updates,omitzero"`
	Stop       Stop            `json:"stop"`
	Arithmetic Arithmetic      `json:"arithmetic,omitempty"`
	Settings   Options         `json:"settings"`                // with the defaults filled in
	Scaler     *feature.Scaler `json:"scaling,omitempty"`       // already folded into the weights
	Margins    []WidestMargin  `json:"margins,omitempty"`       // for MaxMargin: one for each neuron, or one for an argmax machine
	Fewest     []ErrorBounds   `json:"fewest_errors,omitempty"` // for FewestErrors: one for each neuron

	// The mean and the standard deviation of each input, by which package pipeline explains the model; else nil.
	// A word or a sparse input has no mean. A wide model has spreads only for its strongest inputs, SpreadInputs.
	Mean         []float64 `json:"input_mean,omitempty"`
	Spread       []float64 `json:"input_spread,omitempty"`
	SpreadInputs []int32   `json:"spread_inputs,omitempty"`
}

// Target returns the label that a neuron serves, and the class that it fires for.
func (m *Model) Target(neuron int) (label *feature.Label, class string) {
	k, c := layer.Target(m.Labels, neuron)
	return &m.Labels[k], m.Labels[k].Classes[c]
}

// Validate checks that the parts of m fit together.
func (m *Model) Validate() error {
	if m.Encoder == nil {
		return message.New("model:no_inputs")
	}
	if err := cmp.Or(validateLabels(m.Labels), m.Encoder.Validate(), m.Training.Settings.Validate()); err != nil {
		return err
	}
	if m.NetDecimals < 0 || m.NetDecimals > 22 {
		return message.New("model:bad_net_decimals", "n", m.NetDecimals)
	}
	inputs := m.Encoder.Width()
	if s := m.Training.Scaler; s != nil && (len(s.Centre) != inputs || len(s.Factor) != inputs) {
		return message.New("model:bad_scaling", "n", inputs)
	}
	if !m.Training.spreadsFit(inputs) {
		return message.New("model:bad_spread", "n", inputs)
	}
	neurons := layer.Neurons(m.Labels)
	return cmp.Or(m.validateDecision(neurons), layer.Check(m.Layer, neurons, inputs))
}

func (t *Training) spreadsFit(inputs int) bool {
	fits := func(values []float64) bool { return values == nil || len(values) == inputs }
	if t.SpreadInputs == nil {
		return fits(t.Mean) && fits(t.Spread)
	}
	outside := func(j int32) bool { return j < 0 || int(j) >= inputs }
	return fits(t.Mean) && len(t.Spread) == len(t.SpreadInputs) && !slices.ContainsFunc(t.SpreadInputs, outside)
}

// A Threshold says where to put the boundary between two classes, if not where learning or calibration leaves it.
// It is [BestF1], [BestBalanced], or the result of [AtRecall], [AtPrecision] or [AtProbability].
// Package calibrate applies it.
type Threshold string

// The thresholds that are chosen on held-out rows.
const (
	BestF1       Threshold = "f1"       // the highest F1 of the positive class
	BestBalanced Threshold = "balanced" // the highest balanced accuracy
)

// AtProbability is the threshold that gives the positive class from that probability up.
func AtProbability(p float64) Threshold { return Threshold(strconv.FormatFloat(p, 'g', -1, 64)) }

// AtRecall is the highest threshold that finds that share of the positive rows, among held-out ones.
func AtRecall(share float64) Threshold { return "recall=" + AtProbability(share) }

// AtPrecision is the threshold that finds the most positive held-out rows while that share of those it flags are positive.
func AtPrecision(share float64) Threshold { return "precision=" + AtProbability(share) }

// Validate returns an [*OptionError] for a threshold that is of no known kind, or a probability in a model that has none.
func (t Threshold) Validate(calibrated bool) error {
	switch goal, _ := layer.ParseThreshold(t); {
	case t != "" && goal == "":
		return badOption("calibrate:bad_threshold", "value", t)
	case goal == layer.Probability && !calibrated:
		return badOption("calibrate:threshold_alone")
	}
	return nil
}

// Learnt returns the layer as learning left it, before a calibration or a threshold moved its biases.
func (m *Model) Learnt() Layer {
	bias := slices.Clone(m.Bias)
	for k, shift := range m.Shift {
		bias[k] -= shift
	}
	return Layer{Weights: m.Weights, Bias: bias}
}

func (m *Model) validateDecision(neurons int) error {
	switch c := m.Calibration; {
	case c != nil && (len(c.Slope) != neurons || len(c.Offset) != neurons):
		return message.New("model:bad_calibration", "n", neurons)
	case m.Shift != nil && (len(m.Shift) != neurons || !kernel.AllFinite(m.Shift)):
		return message.New("calibrate:bad_shift", "n", neurons)
	case m.Threshold != "" && (neurons != 1 || m.Threshold.Validate(c != nil) != nil):
		return message.New("calibrate:saved_threshold", "value", m.Threshold)
	}
	return nil
}

// A Calibration turns each neuron's net input n into the logit Slope·n + Offset.
// Package calibrate fits one.
type Calibration struct {
	Slope  []float64 `json:"slope"`
	Offset []float64 `json:"offset"`
}
