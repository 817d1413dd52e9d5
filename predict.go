package perceptron

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/grow"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// A Prediction is all that a model says of one row. The zero value is ready for
// [Model.PredictInto], and each call reuses its memory.
type Prediction struct {
	Classes       []string  // one for each label
	Scores        []float64 // each neuron's net input
	Probabilities []float64 // see [Model.Probabilities]; empty unless the model is calibrated

	// These name the columns in which the row is strange, so that its prediction is less to be trusted.
	Unseen     []string // a category, a sparse input or a whole text that training never had, and that adds 0
	OutOfRange []string // a number outside those of training

	// Set Explain to have Reasons: three for each label, the strongest first. They cost a pass over the model
	// when a Prediction first meets it, so reuse the Prediction.
	Explain bool
	Reasons []Reason

	named, row feature.Row // the plain inputs of named values, and all the inputs
	coder      grow.Coder
	places     []int
	classOnly  bool
	names      map[int]string // of unseen indices

	reasoner  explain.Row
	explained *Model // the reasoner's
}

// A Reason is one of a row's values, and what it did for the predicted class. Its fields are:
//
//	Input  string  // such as age=67, colour=red or, for a gap or an unseen category, age=?; "" for no reason
//	Effect float64 // by how much less the class would lead, in net input, if the value were as on average in training
//
// For a word or an input of a sparse file, that is if it were absent. Below zero, the value spoke against the class.
type Reason = explain.Reason

var predictions = sync.Pool{New: func() any { return &Prediction{classOnly: true} }}

// Predict returns the class of one row, and allocates nothing. The row has a value
// for each plain input, in the data's own units and the order of Encoder.Names.
// NaN is a gap. The model fills gaps and adds any lift itself.
func (m *Model) Predict(row []float64) (string, error) {
	return m.onlyClass(func(p *Prediction) error { return m.PredictInto(p, row) })
}

// PredictSparse is [Model.Predict] for a row that has values at the places in index, counted from 0, and
// is 0 elsewhere. Its cost follows the row, not the model's width. A model of a sparse file passes over
// places beyond its last, as it does any index that training never saw.
func (m *Model) PredictSparse(index []int32, values []float64) (string, error) {
	return m.onlyClass(func(p *Prediction) error { return m.PredictSparseInto(p, index, values) })
}

// PredictNamed is [Model.PredictSparse] for raw values by column name, text categories among them.
// See [feature.Encoder.Row].
func (m *Model) PredictNamed(values map[string]any) (string, error) {
	return m.onlyClass(func(p *Prediction) error { return m.PredictNamedInto(p, values) })
}

func (m *Model) onlyClass(predict func(*Prediction) error) (string, error) {
	if len(m.Labels) != 1 {
		return "", message.New("model:several_labels", "n", len(m.Labels))
	}
	return firstClass(predict)
}

func firstClass(predict func(*Prediction) error) (string, error) {
	p := predictions.Get().(*Prediction)
	defer predictions.Put(p)
	if err := predict(p); err != nil {
		return "", err
	}
	return p.Classes[0], nil
}

// PredictInto is [Model.Predict] with every label, the scores and the probabilities.
func (m *Model) PredictInto(p *Prediction, row []float64) error {
	return m.predict(p, feature.Row{Values: row})
}

// PredictSparseInto is [Model.PredictInto] for a row as [Model.PredictSparse] takes it.
func (m *Model) PredictSparseInto(p *Prediction, index []int32, values []float64) error {
	if index == nil {
		index = []int32{} // A row of zeros is sparse too.
	}
	return m.predict(p, feature.Row{Values: values, Index: index})
}

// PredictNamedInto is [Model.PredictInto] for a row as [Model.PredictNamed] takes it.
func (m *Model) PredictNamedInto(p *Prediction, values map[string]any) error {
	if err := m.Encoder.Named(&p.named, values); err != nil {
		return err
	}
	return m.predict(p, p.named)
}

func (m *Model) predict(p *Prediction, plain feature.Row) error {
	if err := m.Encoder.Encode(&p.row, plain); err != nil {
		return err
	}
	if err := m.score(p); err != nil || p.classOnly {
		return err
	}
	if m.Encoder.Indexed == nil && !slices.IsSorted(plain.Index) {
		plain = p.row // It starts with the plain inputs, in order.
	}
	p.findStrange(m.Encoder, plain, nil)
	return m.findReasons(p, plain)
}

// findReasons gives p its reasons, if it asks for them.
func (m *Model) findReasons(p *Prediction, plain feature.Row) (err error) {
	p.Reasons = p.Reasons[:0]
	if !p.Explain {
		return nil
	}
	if p.explained != m {
		if p.reasoner.Reasoner, err = m.explainer().Reasoner(); err != nil {
			return err
		}
		p.explained = m
	}
	if m.Encoder.Indexed != nil {
		plain = p.row // It lacks the unseen inputs.
	}
	plain = plainPart(plain, m.Encoder.PlainWidth())
	p.Reasons, err = p.reasoner.AppendReasons(p.Reasons, plain, p.places, p.Scores)
	return err
}

// plainPart returns the first so many inputs of a row that is in order.
func plainPart(row feature.Row, width int) feature.Row {
	if row.Index == nil {
		return feature.Row{Values: row.Values[:width]}
	}
	stored, _ := slices.BinarySearch(row.Index, int32(width))
	return feature.Row{Values: row.Values[:stored], Index: row.Index[:stored]}
}

func (m *Model) scorer() *layer.Scorer {
	return &layer.Scorer{Layer: m.Layer, Encoder: m.Encoder, Decimals: m.NetDecimals}
}

// score fills in p from its encoded row.
func (m *Model) score(p *Prediction) error {
	p.Scores = resize(p.Scores, len(m.Bias))
	m.scorer().Row(p.Scores, p.row.Values, p.row.Index)
	return m.conclude(p)
}

// conclude fills in the rest of p from its scores.
func (m *Model) conclude(p *Prediction) error {
	if !kernel.AllFinite(p.Scores) {
		return errRowTooLarge
	}
	p.places = resize(p.places, len(m.Labels))
	layer.Decide(p.places, p.Scores, m.Strict)
	p.Classes = resize(p.Classes, len(m.Labels))
	for k, place := range p.places {
		p.Classes[k] = m.Labels[k].Classes[place]
	}
	p.Probabilities = m.Probabilities(p.Probabilities[:0], p.Scores)
	return nil
}

// Probabilities appends to dst the probability of each class of each label, given
// the net inputs: the sigmoid of a lone neuron's logit, or the softmax of those
// of three or more classes. A model with no calibration appends nothing.
func (m *Model) Probabilities(dst, nets []float64) []float64 {
	if m.Calibration == nil {
		return dst
	}
	from := len(dst)
	for k, net := range nets {
		logit := float64(m.Calibration.Slope[k]*net) + m.Calibration.Offset[k]
		logit = max(-math.MaxFloat64, min(logit, math.MaxFloat64))
		if layer.ManyClasses(m.Labels) {
			dst = append(dst, logit)
		} else {
			dst = append(dst, 1/(1+math.Exp(logit)), 1/(1+math.Exp(-logit)))
		}
	}
	if layer.ManyClasses(m.Labels) {
		softmax(dst[from:])
	}
	return dst
}

func softmax(logits []float64) {
	top, sum := slices.Max(logits), 0.0
	for k, logit := range logits {
		logits[k] = math.Exp(logit - top)
		sum += logits[k]
	}
	for k := range logits {
		logits[k] /= sum
	}
}

// A RowOverflowError is a row whose values are so large that a net input is not a finite number.
type RowOverflowError struct {
	Row int // from 0
}

// Message returns the error as data.
func (e *RowOverflowError) Message() *message.Message {
	return message.New("train:row_overflows", "row", e.Row+1)
}

func (e *RowOverflowError) Error() string { return e.Message().Error() }

// ClassifyRows predicts every row of x, on that many threads (0: every core). It returns the place of each label's
// class and, if asked, the net inputs, row after row. The rows have all the model's inputs, or the plain ones alone.
// The only error is a [*RowOverflowError], for the first such row.
func (m *Model) ClassifyRows(x *matrix.Matrix, threads int, keepNets bool) (classes []int, nets []float64, err error) {
	labels, neurons := len(m.Labels), len(m.Bias)
	classes = make([]int, x.Rows*labels)
	if keepNets {
		nets = make([]float64, x.Rows*neurons)
	}
	err = m.scorer().Each(x, threads, func(first int, block []float64) error {
		if !kernel.AllFinite(block) {
			at := slices.IndexFunc(block, func(n float64) bool { return !kernel.Finite(n) })
			return &RowOverflowError{first + at/neurons}
		}
		for i := range len(block) / neurons {
			layer.Decide(classes[(first+i)*labels:][:labels], block[i*neurons:][:neurons], m.Strict)
		}
		if keepNets {
			copy(nets[first*neurons:], block)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return classes, nets, nil
}

// Predict is [Model.Predict] by the model of the rows so far. It does not copy the weights,
// so it is as cheap between two rows of learning as at any other time.
func (l *Learner) Predict(row []float64) (string, error) {
	return firstClass(func(p *Prediction) error { return l.PredictInto(p, row) })
}

// PredictNamed is [Model.PredictNamed] by the model of the rows so far.
func (l *Learner) PredictNamed(values map[string]any) (string, error) {
	return firstClass(func(p *Prediction) error { return l.PredictNamedInto(p, values) })
}

// PredictInto is [Learner.Predict] with the scores, which may differ in their last digits from those of [Learner.Model].
func (l *Learner) PredictInto(p *Prediction, row []float64) error {
	return l.predict(p, feature.Row{Values: row})
}

// PredictNamedInto is [Learner.PredictInto] for raw values by column name.
func (l *Learner) PredictNamedInto(p *Prediction, values map[string]any) error {
	if p.Explain {
		m, err := l.Model()
		if err != nil {
			return err
		}
		return m.PredictNamedInto(p, values)
	}
	if err := l.encoder.Named(&p.named, values); err != nil {
		return err
	}
	return l.predict(p, p.named)
}

func (l *Learner) predict(p *Prediction, plain feature.Row) error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	m := &l.outline
	if err := cmp.Or(l.inputs.Encode(&p.row, plain, l.width, &p.coder), validateLabels(m.Labels)); err != nil {
		return err
	}
	if p.Explain {
		return l.explain(p, plain)
	}
	if p.Reasons = p.Reasons[:0]; !p.classOnly {
		p.findStrange(l.inputs.Start, plain, p.coder.Found)
	}
	started := l.inputs.Started()
	p.Scores = resize(p.Scores, layer.Neurons(m.Labels))
	slack := l.neurons.KeptNets(p.Scores, p.row.Values, p.row.Index, started)
	for k, shift := range m.Shift {
		p.Scores[k] += shift
		slack = max(slack, 1e-9*(math.Abs(shift)+math.Abs(p.Scores[k])))
	}
	layer.Round(p.Scores, m.NetDecimals)
	err := m.conclude(p)
	if err != nil || slack == 0 || l.width > started || m.leadsBy(p, 2*slack) {
		return err
	}
	// Rounding could decide, so the model itself must. One that has grown holds its inputs in another order.
	if m, err = l.model(); err != nil {
		return err
	}
	return m.score(p)
}

// explain has the model predict a dense row of the inputs that the learner started with.
func (l *Learner) explain(p *Prediction, plain feature.Row) error {
	m, err := l.model()
	if err != nil {
		return err
	}
	places := grow.Places(l.encoder, m.Encoder)
	return m.PredictInto(p, grow.Move(plain.Values, places, m.Encoder.PlainWidth()))
}

// leadsBy reports whether the predicted class would stand if its score were worse by that much.
func (m *Model) leadsBy(p *Prediction, lead float64) bool {
	class := p.places[0]
	if len(p.Scores) == 1 && class == 0 {
		lead = -lead // The first of two classes wins by a low score.
	}
	score := &p.Scores[min(class, len(p.Scores)-1)]
	was := *score
	*score -= lead
	layer.Decide(p.places, p.Scores, m.Strict)
	*score = was
	return p.places[0] == class
}

var errRowTooLarge = message.New("model:row_too_large")

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
