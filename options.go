package perceptron

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
)

// A Rule says when and how the weights change.
type Rule string

// The learning rules. With net input n = W·p + b, error e = t - f(n) and y = ±1:
const (
	Online    Rule = "online"     // after each row, W += rate·e·pᵀ and b += rate·e
	Batch     Rule = "batch"      // once an epoch, the sum of those steps or, with a margin, of Margin's
	Margin    Rule = "margin"     // when y·n ≤ margin, W += rate·y·pᵀ and b += rate·y
	Dual      Rule = "dual"       // Margin in its dual form: α += rate for the row, and W = Σ α·y·pᵀ
	Pocket    Rule = "pocket"     // Online, returning the weights with the fewest errors
	Averaged  Rule = "averaged"   // Margin, returning the mean of the weights after every row
	MaxMargin Rule = "max-margin" // no epochs: the plane farthest from the nearest row

	FewestErrors Rule = "fewest-errors" // no epochs: a plane with the fewest errors, farthest from its right rows
)

var allRules = []Rule{Averaged, Online, Batch, Margin, Dual, Pocket, MaxMargin, FewestErrors}

// Solves reports whether the rule solves for its planes, and so takes no learning steps.
func (r Rule) Solves() bool { return r == MaxMargin || r == FewestErrors }

// A Transfer turns a net input into an output. Both give 1 at n = 0, unless Options.Strict is set.
type Transfer string

// The transfer functions.
const (
	Hardlim  Transfer = "hardlim"  // 1 or 0
	Hardlims Transfer = "hardlims" // +1 or -1
)

// Multiclass says how the neurons of three or more classes learn.
// In each the largest net input wins, the first on a tie.
type Multiclass string

// The ways to learn several classes.
const (
	OneVsRest Multiclass = "ovr"        // each neuron alone, its class against the rest
	Argmax    Multiclass = "argmax"     // a row is added to its class and taken from the best rival
	AllRivals Multiclass = "all-rivals" // and from every class whose net input is at least as large as its own
)

// A Penalty pulls the weights, but never the bias, toward zero on every row.
type Penalty string

// The penalties, as scikit-learn has them.
const (
	L1         Penalty = "l1"
	L2         Penalty = "l2"
	ElasticNet Penalty = "elasticnet"
)

// Arithmetic says how a run computes.
//
// In exact arithmetic a number stands for the shortest decimal that reads as it, so 0.1 is one tenth, and every
// step is that of a hand calculation. It applies to Online, Batch, Margin, Dual and Pocket with no scaling,
// normalising or penalty, on up to 100,000 values, while the sums stay within about 14 digits.
type Arithmetic string

// The kinds of arithmetic.
const (
	Exact   Arithmetic = "exact"
	Float64 Arithmetic = "float64"
)

// Options are the settings of a run. The zero value is the textbook rule:
// online, hardlim, rate 1, from zero weights, on the rows as they stand.
type Options struct {
	Rule       Rule       `json:"rule"`                 // "": Online
	Transfer   Transfer   `json:"transfer"`             // "": Hardlim
	Multiclass Multiclass `json:"multiclass,omitempty"` // "": Argmax for Averaged and MaxMargin, else OneVsRest
	Rate       float64    `json:"rate"`                 // 0: 1
	Epochs     int        `json:"epochs"`               // the limit; 0: 1000, or by the rows for Averaged
	Margin     float64    `json:"margin,omitempty"`     // for Margin, Dual, Averaged and Batch
	HasMargin  bool       `json:"has_margin,omitempty"` // whether Margin is meant even if it is 0

	// MarginSpread makes the margin of Averaged vary from row to row, so that a rare class is ranked: each row's is
	// Margin × (1 + MarginSpread × E), where E is exponential with mean 1. Where no margin is given, a run that
	// scales its inputs chooses both by the data, and its model records them. Text keeps a fixed margin.
	MarginSpread float64 `json:"margin_spread,omitzero"`

	Arithmetic Arithmetic `json:"arithmetic,omitempty"`  // "": Exact where that applies; Exact: or else fail
	MaxUpdates int        `json:"max_updates,omitempty"` // stop after so many, as [Result] counts them; 0: no limit
	KeepStart  bool       `json:"keep_start,omitempty"`  // no epochs: score the rows once, by the start weights

	// Normalize divides the weight step by √(1+‖p‖²) and the bias step by √2, as MATLAB's learnpn does.
	Normalize bool `json:"normalize,omitempty"`
	NoBias    bool `json:"no_bias,omitempty"`
	FixedBias bool `json:"fixed_bias,omitempty"` // keep the bias of the start, as a threshold θ = -b
	Strict    bool `json:"strict,omitempty"`     // fire only when n > 0, in the run and in its model

	// Scale takes each step as if the inputs were standardised. Weights stay in the data's own units.
	Scale   *bool  `json:"scale,omitempty"`   // nil: true for Pocket and Averaged
	Shuffle *bool  `json:"shuffle,omitempty"` // nil: true for Pocket and Averaged
	Seed    uint64 `json:"seed"`              // for Shuffle and RandomStart; the command's default is 1

	Start       *Layer `json:"start,omitempty"`        // in the data's own units; nil, or a nil part: zero
	RandomStart bool   `json:"random_start,omitempty"` // uniform in [-1, 1)

	// From is a model to go on from, in place of Start. Its rule and settings stand in for the zeros here, and
	// Averaged carries on its mean. The data must have its inputs and classes, and may have more after them.
	// Its calibration and threshold are kept, or [Result.Notices] says that they are not.
	From *Model `json:"-"`

	// Under Averaged, Start may be a mean over StartShown showings of StartTotal rows, of which the largest run had
	// StartRows. From sets all three.
	StartRows  int `json:"start_rows,omitzero"`
	StartShown int `json:"start_shown,omitzero"`
	StartTotal int `json:"start_total,omitzero"`

	ClassWeights map[string]float64 `json:"class_weights,omitempty"` // scale the steps; a class not named counts 1
	Balanced     bool               `json:"balanced,omitempty"`      // class weights of rows / (classes × count)

	Penalty Penalty `json:"penalty,omitempty"`  // "": none
	Alpha   float64 `json:"alpha,omitempty"`    // the penalty's strength; 0: 0.0001
	L1Ratio float64 `json:"l1_ratio,omitempty"` // the L1 share of ElasticNet; 0: 0.15

	// Scaler is the scaling to use when the data is a part of a larger whole; nil: fit one to the data.
	Scaler *feature.Scaler `json:"-"`

	Threads int `json:"-"` // 0: every core. It never changes the result.

	// Hooks observe a run. The slices they get are valid only during the call.
	OnStart func(Options)     `json:"-"` // before the first OnStep, with the settings that the run takes
	OnStep  func(Step)        `json:"-"` // after each row shown
	OnEpoch func(Pass, Layer) `json:"-"` // after each pass, with the working weights

	OnBounds func(neuron, atLeast, atMost int) `json:"-"` // as FewestErrors closes in
}

// UsesMargin reports whether the rule tests y·n against a margin, not the output against the target.
func (o Options) UsesMargin() bool {
	if o.Rule == Batch {
		return o.HasMargin || o.Margin != 0
	}
	return o.Rule == Margin || o.Rule == Dual || o.Rule == Averaged
}

func (o Options) learnsBias() bool { return !o.NoBias && !o.FixedBias }

// Output returns 1 if on, else 0 or -1.
func (f Transfer) Output(on bool) float64 {
	switch {
	case on:
		return 1
	case f == Hardlims:
		return -1
	}
	return 0
}

// An OptionError is a setting that is out of range, or contradicts another or the data.
type OptionError struct{ Cause *message.Message }

// Message returns the error as data.
func (e *OptionError) Message() *message.Message { return e.Cause }

func (e *OptionError) Error() string { return e.Message().Error() }

// Hint returns the next step.
func (e *OptionError) Hint() string { return e.Message().Hint() }

func badOption(id string, args ...any) error { return &OptionError{Cause: message.New(id, args...)} }

// Validate returns an [*OptionError] for settings that no data could make right.
func (o Options) Validate() error {
	o = o.inheriting()
	if err := cmp.Or(
		oneOf(message.New("train:unknown_rule", "value", o.Rule), o.Rule, allRules...),
		oneOf(message.New("train:unknown_transfer", "value", o.Transfer), o.Transfer, Hardlim, Hardlims),
		oneOf(message.New("train:unknown_multiclass", "value", o.Multiclass), o.Multiclass, Argmax, OneVsRest, AllRivals),
		oneOf(message.New("train:unknown_penalty", "value", o.Penalty), o.Penalty, L1, L2, ElasticNet),
		oneOf(message.New("train:unknown_arithmetic", "value", o.Arithmetic), o.Arithmetic, Exact, Float64),
		notNegative("train:update_limit", float64(o.MaxUpdates)),
		notNegative("resume:count", float64(min(o.StartRows, o.StartShown, o.StartTotal))),
		notNegative("train:rate", o.Rate),
		notNegative("train:epoch_limit", float64(o.Epochs)),
		notNegative("train:margin", o.Margin),
		notNegative("train:margin", o.MarginSpread),
		notNegative("train:alpha", o.Alpha),
		notNegative("train:threads", float64(o.Threads)),
	); err != nil {
		return err
	}
	for class, w := range o.ClassWeights {
		if w <= 0 || !kernel.Finite(w) {
			return badOption("train:bad_class_weight", "class", class, "weight", w)
		}
	}
	switch {
	case !(0 <= o.L1Ratio && o.L1Ratio <= 1):
		return badOption("train:bad_l1_ratio", "value", o.L1Ratio)
	case o.Margin != 0 && !o.UsesMargin(), o.MarginSpread != 0 && o.Rule != Averaged:
		return badOption("train:no_margin", "rule", cmp.Or(o.Rule, Online))
	case o.Alpha != 0 && o.Penalty == "":
		return badOption("train:alpha_alone")
	case o.L1Ratio != 0 && o.Penalty != ElasticNet:
		return badOption("train:l1_ratio_alone")
	case o.Penalty != "" && o.Rule == Batch:
		return badOption("train:batch_penalty")
	case o.Balanced && len(o.ClassWeights) > 0:
		return badOption("train:two_class_weights")
	case o.RandomStart && o.Start != nil:
		return badOption("train:two_starts")
	case o.NoBias && o.Start != nil && slices.ContainsFunc(o.Start.Bias, func(b float64) bool { return b != 0 }):
		return badOption("train:start_has_bias")
	}
	return o.validateRule()
}

// validateRule refuses the settings that the rule cannot keep to.
func (o Options) validateRule() error {
	hasStart := o.Start != nil || o.RandomStart
	switch {
	case o.Arithmetic == Exact && !o.exactApplies():
		return badOption("train:never_exact")
	case o.Rule == Dual && (o.rescales() || hasStart || o.WithDefaults(1).Multiclass != OneVsRest):
		return badOption("train:dual_is_plain")
	case o.MaxUpdates > 0 && o.Rule == Batch:
		return badOption("train:batch_updates")
	case o.Rule.Solves() && (o.MaxUpdates > 0 || o.KeepStart || o.FixedBias):
		return badOption("train:solved_steps", "rule", o.Rule)
	case o.Rule == FewestErrors && (o.Balanced || len(o.ClassWeights) > 0):
		return badOption("train:fewest_weights", "option", message.Option{Name: "class-weight"})
	case o.Rule == FewestErrors && o.Multiclass != "" && o.Multiclass != OneVsRest:
		return badOption("train:fewest_against_rest")
	}
	return nil
}

// rescales reports whether anything but the rate and the weights of rows and classes changes the size of a step.
func (o Options) rescales() bool { return *o.WithDefaults(1).Scale || o.Normalize || o.Penalty != "" }

func (o Options) exactApplies() bool {
	return o.Rule != Averaged && !o.Rule.Solves() && !o.rescales()
}

func oneOf[S ~string](unknown *message.Message, value S, allowed ...S) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return &OptionError{Cause: message.WithHint(unknown, message.New("train:choose", "choices", message.Or(allowed)))}
}

func notNegative(id string, value float64) error {
	if value >= 0 && kernel.Finite(value) {
		return nil
	}
	return badOption("train:negative", "setting", message.New(id), "value", value)
}
