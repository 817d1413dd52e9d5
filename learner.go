package perceptron

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/matrix"
)

// A Learner learns one row at a time, by the same steps as [Train] takes in file order and in float64.
// Any number of goroutines may learn, predict and save at once.
type Learner struct {
	encoder  *feature.Encoder
	snapshot atomic.Pointer[Model] // nil until someone asks for the model of the rows so far

	mu         sync.RWMutex
	outline    Model // all of that model but its weights and training
	closed     bool  // to new classes
	lostTuning bool
	classes    spelling.Matcher
	opt        Options
	neurons    *train.Group

	row   feature.Row // the row in hand
	dense []float64
	block train.Block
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
	if opt.choosesMargin() && opt.Scaler != nil {
		opt.MarginSpread = cmp.Or(opt.MarginSpread, learnerSpread)
	}
	return newLearner(feature.Plain(inputs, 1, false), label, opt)
}

// Learner returns a learner that goes on from m, with its inputs, scaling and settings. Where those cannot go
// row by row it takes the online rule. Under Averaged the mean carries on over all the rows that m was shown.
// The learner keeps any calibration and threshold until a new class comes. m does not change.
func (m *Model) Learner() (*Learner, error) {
	if len(m.Labels) != 1 {
		return nil, message.New("learner:labels", "labels", len(m.Labels))
	}
	opt := m.Training.Settings
	opt.From, opt.Start, opt.RandomStart, opt.Scaler = m, nil, false, m.Training.Scaler
	opt, err := opt.resumed()
	if err != nil {
		return nil, err
	}
	opt.From, opt.Scale, opt.Shuffle, opt.Balanced = nil, nil, nil, false
	opt.Arithmetic, opt.MaxUpdates, opt.KeepStart = "", 0, false
	switch {
	case opt.Rule == Dual, opt.Rule == Batch && opt.UsesMargin():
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

// ErrUnknownClass is the error for a class that a learner does not know and may not add.
var ErrUnknownClass error = message.New("learner:unknown_class", "class", "", "classes", "")

// AllowNewClasses says whether a class not met before is added, as it is at first, or is [ErrUnknownClass].
// Allow none where labels are typed by hand, so that a slip is not learnt as a class.
func (l *Learner) AllowNewClasses(allow bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = !allow
}

// Notices returns what the learner has had to give up: a calibration or a threshold, when a new class came.
func (l *Learner) Notices() []*message.Message {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if !l.lostTuning {
		return nil
	}
	return []*message.Message{message.New("learner:lost_tuning")}
}

func newLearner(encoder *feature.Encoder, label feature.Label, opt Options) (*Learner, error) {
	l := &Learner{encoder: encoder, outline: Model{Labels: []feature.Label{label}, Encoder: encoder, Strict: opt.Strict}}
	rule, neurons, inputs := cmp.Or(opt.Rule, Online), layer.Neurons(l.outline.Labels), encoder.Width()
	switch {
	case slices.Contains([]Rule{Batch, Dual, Pocket}, rule) || rule.Solves():
		return nil, badOption("learner:rule", "rule", rule)
	case opt.From != nil:
		return nil, badOption("learner:from")
	case opt.Arithmetic == Exact || opt.MaxUpdates > 0 || opt.KeepStart:
		return nil, badOption("learner:whole_run")
	case opt.Balanced || opt.Shuffle != nil && *opt.Shuffle:
		return nil, badOption("learner:all_rows")
	case opt.Scaler == nil && opt.Scale != nil && *opt.Scale:
		return nil, badOption("learner:no_scaler")
	}
	err := cmp.Or(checkScaler(opt.Scaler, inputs), opt.Validate(), train.CheckSize(neurons, inputs))
	if err != nil {
		return nil, err
	}
	opt.Scale, opt.Shuffle, opt.Epochs = new(opt.Scaler != nil), new(false), 1
	l.opt = opt.WithDefaults(1)
	l.opt.Start = nil
	l.block = train.Block{X: &matrix.Matrix{Rows: 1, Cols: inputs}, Y: [][]int32{{0}}}
	if misfit := opt.start().Misfit(neurons, inputs); misfit != nil {
		return nil, &OptionError{Cause: misfit}
	}
	l.startNeurons(opt.start())
	return l, nil
}

// startNeurons gives l the neurons that its classes need.
func (l *Learner) startNeurons(from train.Start) {
	labels := l.outline.Labels
	start := from.Layer(layer.Neurons(labels), l.encoder.Width())
	l.classes = spelling.NewMatcher(labels[0].Classes)
	weights := train.EvenWeights(labels)
	for name, w := range l.opt.ClassWeights {
		if class := l.classes.Find(name); class >= 0 {
			weights[0][class] = w
		}
	}
	l.neurons = train.NewGroup(l.opt.config(labels, l.encoder), l.opt.targets(labels, weights), start)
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
	if err := l.encoder.Named(&l.row, values); err != nil {
		return err
	}
	return l.learn(l.row, class)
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
	if err := l.encoder.Encode(&l.row, plain); err != nil {
		return err
	}
	x := l.block.X
	x.Values, x.Index, x.Start = l.row.Values, l.row.Index, nil
	if x.Index != nil {
		x.Start = []int{0, len(x.Values)}
		if l.neurons.MovesEveryWeight() {
			l.dense = x.DenseRow(resize(l.dense, x.Cols), 0)
			x.Values, x.Index, x.Start = l.dense, nil, nil
		}
	}
	length := l.neurons.Scaling.SquaredLength(x.Values, x.Index)
	if !kernel.Finite(length) {
		return errRowTooLarge
	}
	place, err := l.place(class)
	if err != nil {
		return err
	}
	if l.opt.measuresMargin() { // The first row stands for all. One that is longer than scaled rows are is cut.
		l.opt.Margin = l.neurons.StepSize(min(length, float64(x.Cols))) * l.opt.leadShare(l.outline.Labels)
		l.neurons.Margin = l.opt.Margin
	}
	l.block.Y[0][0] = int32(place)
	l.snapshot.Store(nil)
	if l.neurons.Step(&l.block, 0) != nil {
		return ErrOverflow
	}
	return nil
}

// place returns the number of a class, which it adds if need be.
func (l *Learner) place(class string) (int, error) {
	label := l.outline.Labels[0]
	known, place := len(label.Classes), l.classes.Find(class)
	switch {
	case place >= 0:
		return place, nil
	case strings.TrimSpace(class) == "":
		return 0, message.New("learner:no_class")
	case label.Rest:
		return 0, nil
	case l.closed:
		return 0, message.New("learner:unknown_class", "class", class, "classes", message.List(label.Classes))
	}
	if err := train.CheckSize(known+1, l.encoder.Width()); err != nil {
		return 0, err
	}
	states := l.neurons.States()
	if known == 2 {
		// The first class had no neuron of its own: it would have taken the opposite of every step.
		states = []train.State{states[0].Times(-1), states[0]}
	}
	if known >= 2 {
		states = append(states, states[0].Times(0))
	}
	label.Classes = append(slices.Clip(label.Classes), class)
	l.lostTuning = l.lostTuning || l.outline.Tuned()
	l.outline = Model{Labels: []feature.Label{label}, Encoder: l.encoder, Strict: l.opt.Strict, NetDecimals: l.outline.NetDecimals}
	shown := l.neurons.Shown
	l.startNeurons(train.Start{})
	l.neurons.Shown = shown
	return known, l.restore(states)
}

func (l *Learner) restore(states []train.State) error {
	if !l.neurons.Restore(states) {
		return message.New("learner:misfit")
	}
	return nil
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
	m.takeTuning(&l.outline)
	l.snapshot.Store(&m)
	return &m, nil
}
