package perceptron

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/grow"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/matrix"
)

// A Learner learns one row at a time, by the same steps as [Train] takes in file order and in float64.
// It gains the classes, words, categories and sparse inputs that the rows bring, and its ranges widen.
// Any number of goroutines may learn, predict and save at once.
type Learner struct {
	encoder  *feature.Encoder      // that it started with. Rows that are given by place keep to it.
	snapshot atomic.Pointer[Model] // nil until someone asks for the model of the rows so far

	mu      sync.RWMutex
	outline Model // all of that model but its inputs, weights and training
	inputs  *grow.Inputs
	width   int // of a neuron: the inputs, and room for more
	arrived arrivals
	classes spelling.Matcher
	opt     Options
	neurons *train.Group

	closed     bool // to new classes
	lostTuning bool
	full       bool // whether it has had no room for some input

	named, row feature.Row // the row in hand
	coder      grow.Coder
	dense      []float64
	block      train.Block
}

// arrivals are the numbers of rows that came before each input and each class. A list is nil while all are 0.
type arrivals struct {
	Inputs  []int `json:"inputs,omitempty"`
	Classes []int `json:"classes,omitempty"`
}

// NewLearner returns a learner of rows with that many inputs, by the rule Online,
// Margin or Averaged. It scales only by opt.Scaler. Classes that are known
// beforehand are sorted as for [Train]; others follow in order of arrival.
func NewLearner(inputs int, opt Options, classes ...string) (*Learner, error) {
	if inputs < 1 || inputs > feature.MaxInputs {
		return nil, message.New("learner:inputs", "inputs", inputs)
	}
	label := feature.Label{Name: "label", Position: inputs + 1, Classes: append([]string{}, classes...)}
	spelling.SortNames(label.Classes)
	label.Classes = slices.Compact(label.Classes)
	if opt.choosesMargin() && *opt.WithDefaults(1).Scale {
		opt.MarginSpread = cmp.Or(opt.MarginSpread, learnerSpread)
	}
	return newLearner(fitting.Plain(inputs, 1, false), label, opt)
}

// Learner returns a learner that goes on from m, with its inputs, scaling and settings. Where those cannot go
// row by row it takes the online rule. Under Averaged the mean carries on over all the rows that m was shown.
// The learner keeps any calibration and threshold until a new class comes. m does not change.
func (m *Model) Learner() (*Learner, error) {
	if len(m.Labels) != 1 {
		return nil, message.New("learner:labels", "labels", len(m.Labels))
	}
	opt, err := Options{From: m, Seed: m.Training.Settings.Seed}.resumed()
	if err != nil {
		return nil, err
	}
	if was := m.Training.Settings; was.Rule.Solves() {
		opt.Rule, opt.Multiclass = Online, was.Multiclass
		opt.StartRows, opt.StartShown, opt.StartTotal = 0, 0, 0
	}
	opt.From, opt.Scale, opt.Shuffle, opt.Balanced = nil, nil, nil, false
	opt.Arithmetic = ""
	switch {
	case opt.Rule == Batch && opt.UsesMargin():
		opt.Rule = Margin
	case !opt.UsesMargin():
		opt.Rule = Online
	}
	l, err := newLearner(m.Encoder, m.Labels[0], opt)
	if err != nil {
		return nil, err
	}
	o := &l.outline
	o.NetDecimals, o.Calibration, o.Threshold, o.Shift = m.NetDecimals, m.Calibration, m.Threshold, m.Shift
	return l, nil
}

func newLearner(encoder *feature.Encoder, label feature.Label, opt Options) (*Learner, error) {
	l := &Learner{encoder: encoder, width: encoder.Width(), outline: Model{Labels: []feature.Label{label}}}
	neurons := layer.Neurons(l.outline.Labels)
	if err := cmp.Or(l.takeOptions(opt), train.CheckSize(neurons, l.width)); err != nil {
		return nil, err
	}
	if misfit := opt.start().Misfit(neurons, l.width); misfit != nil {
		return nil, &OptionError{Cause: misfit}
	}
	l.block = train.Block{X: &matrix.Matrix{Rows: 1}, Y: [][]int32{{0}}}
	l.inputs = grow.New(encoder, max(2, len(label.Classes)))
	l.startNeurons(opt.start())
	return l, nil
}

// takeOptions makes opt the learner's settings, unless they cannot go row by row.
func (l *Learner) takeOptions(opt Options) error {
	switch rule := cmp.Or(opt.Rule, Online); {
	case slices.Contains([]Rule{Batch, Dual, Pocket}, rule) || rule.Solves():
		return badOption("learner:rule", "rule", rule)
	case opt.From != nil:
		return badOption("learner:from")
	case opt.Arithmetic == Exact || opt.MaxUpdates > 0 || opt.KeepStart:
		return badOption("learner:whole_run")
	case opt.Balanced || opt.Shuffle != nil && *opt.Shuffle:
		return badOption("learner:all_rows")
	case opt.Scaler == nil && opt.Scale != nil && *opt.Scale:
		return badOption("learner:no_scaler")
	}
	if err := cmp.Or(checkScaler(opt.Scaler, l.width), opt.Validate()); err != nil {
		return err
	}
	opt.Scale, opt.Shuffle, opt.Epochs, opt.Start = new(opt.Scaler != nil), new(false), 1, nil
	l.opt, l.outline.Strict = opt.WithDefaults(1), opt.Strict
	return nil
}

// Configure lets change edit the learner's settings, for the rows to come. Under another rule or with a penalty,
// learning goes on from the model so far. Settings that are refused change nothing. Change must not call l.
func (l *Learner) Configure(change func(*Options)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	was, opt := l.opt, l.opt
	opt.ClassWeights = maps.Clone(opt.ClassWeights)
	change(&opt)
	if opt.Rule != Averaged {
		opt.MarginSpread = 0
	}
	if opt.Scale = nil; !opt.UsesMargin() && opt.Margin == was.Margin {
		opt.Margin = 0
	}
	if err := l.takeOptions(opt); err != nil || reflect.DeepEqual(l.opt, was) {
		return err
	}
	l.snapshot.Store(nil)
	sameState := l.opt.Rule == was.Rule && l.opt.Scaler == was.Scaler && l.opt.learnsBias() == was.learnsBias()
	if sameState && l.opt.Penalty == "" && was.Penalty == "" {
		return l.restart(l.neurons.States())
	}
	kept := l.neurons.Kept()
	l.opt.StartShown = was.StartShown + l.neurons.Shown
	clear(l.arrived.Inputs)
	clear(l.arrived.Classes)
	l.startNeurons(train.Start{Given: &kept})
	return nil
}

// startNeurons gives l the neurons that its inputs and classes need.
func (l *Learner) startNeurons(from train.Start) {
	labels := l.outline.Labels
	l.classes = spelling.NewMatcher(labels[0].Classes)
	weights := train.EvenWeights(labels)
	for name, w := range l.opt.ClassWeights {
		if class := l.classes.Find(name); class >= 0 {
			weights[0][class] = w
		}
	}
	config, targets := l.opt.config(labels, l.encoder), l.opt.targets(labels, weights)
	config.Arrived = l.arrived.Inputs
	for k, rows := range l.arrived.Classes {
		targets[k].Arrived = rows
	}
	l.neurons = train.NewGroup(config, targets, from.Layer(len(targets), l.width))
}

// Learn takes one step on a row, given as for [Model.Predict]. A class not met
// before is added, and the others keep their weights. A bad row changes nothing.
func (l *Learner) Learn(row []float64, class string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.learn(feature.Row{Values: row}, class)
}

// LearnNamed is [Learner.Learn] for raw values by column name. See [feature.Encoder.Row].
func (l *Learner) LearnNamed(values map[string]any, class string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.encoder.Named(&l.named, values); err != nil {
		return err
	}
	return l.learn(l.named, class)
}

// LearnRow is [Learner.Learn] for a dense or a sparse row, whose weight scales its step. A weight of 0 passes it over.
func (l *Learner) LearnRow(row feature.Row, class string, weight float64) error {
	switch {
	case weight < 0 || !kernel.Finite(weight):
		return message.New("train:bad_weight", "row", 1, "weight", weight)
	case weight == 0:
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if weight != 1 {
		l.block.Weights = []float64{weight}
		defer func() { l.block.Weights = nil }()
	}
	return l.learn(row, class)
}

func (l *Learner) learn(plain feature.Row, class string) error {
	if n := len(plain.Cells); n > 0 && n != len(l.encoder.Columns) {
		return message.New("learner:misfit")
	}
	if err := l.inputs.Encode(&l.row, plain, l.width, &l.coder); err != nil {
		return err
	}
	x := l.hold()
	length := l.neurons.Scaling.SquaredLength(x.Values, x.Index)
	if !kernel.Finite(length) {
		return errRowTooLarge
	}
	place, err := l.place(class, !l.closed)
	if err != nil {
		return err
	}
	l.snapshot.Store(nil)
	if l.encoder.Indexed == nil && len(plain.Cells) == 0 && !slices.IsSorted(plain.Index) {
		plain = l.row // It starts with the plain inputs, in order.
	}
	changed, err := l.grow(plain)
	if changed && err == nil {
		err = l.inputs.Encode(&l.row, plain, l.width, &l.coder)
		l.hold()
	}
	if err != nil {
		return err
	}
	l.scaleLate()
	if l.opt.measuresMargin() { // The first row stands for all.
		if l.opt.Scaler != nil {
			length = min(length, float64(l.width)) // A longer one is no typical scaled row.
		}
		l.opt.Margin = l.neurons.StepSize(length) * l.opt.leadShare(l.outline.Labels)
		l.neurons.Margin = l.opt.Margin
	}
	if shown := l.neurons.Shown; l.opt.StartShown > 0 && shown > 0 && shown%rowsPerSpread == 0 {
		l.opt.widenSpread(l.encoder, l.outline.Labels, rowsPerSpread)
		l.neurons.MarginSpread = l.opt.MarginSpread
	}
	l.block.Y[0][0] = int32(place)
	if l.neurons.Step(&l.block, 0) != nil {
		return ErrOverflow
	}
	return nil
}

// hold makes the row in hand the block's one row.
func (l *Learner) hold() *matrix.Matrix {
	x := l.block.X
	x.Cols, x.Values, x.Index, x.Start = l.width, l.row.Values, l.row.Index, nil
	if x.Index != nil {
		x.Start = []int{0, len(x.Values)}
		if l.neurons.MovesOthers(x.Index) {
			l.dense = x.DenseRow(resize(l.dense, x.Cols), 0)
			x.Values, x.Index, x.Start = l.dense, nil, nil
		}
	}
	return x
}

// Model returns the model of the rows so far, which later rows do not change.
// There is none until two classes are known.
func (l *Learner) Model() (*Model, error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.model()
}

func (l *Learner) model() (*Model, error) {
	if m := l.snapshot.Load(); m != nil {
		return m, nil
	}
	if err := validateLabels(l.outline.Labels); err != nil {
		return nil, err
	}
	m := l.outline
	m.Layer, m.Training = l.neurons.Kept(), trainingOf(l.opt, l.neurons.Shown, 1, EpochLimit)
	var places []int32
	if m.Encoder, places = l.inputs.Settled(); places != nil {
		move := func(values []float64) []float64 { return grow.Move(values, places, m.Encoder.Width()) }
		for k, w := range m.Weights {
			m.Weights[k] = move(w)
		}
		if s := m.Training.Scaler; s != nil {
			m.Training.Scaler = &feature.Scaler{Centre: move(s.Centre), Factor: move(s.Factor)}
		}
	}
	m.Training.Settings.Shuffle = nil // A run that goes on from the model has all its rows at once.
	m.takeTuning(&l.outline)
	l.snapshot.Store(&m)
	return &m, nil
}
