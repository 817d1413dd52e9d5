package perceptron

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/grow"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/train"
)

// A growth is how the data of a run goes beyond the model that it goes on from. The zero value is none.
type growth struct {
	places  []int32 // of the model's inputs among the data's; nil if they are the same
	late    []int32 // the inputs that no earlier row had
	classes int     // the model's, if the data has more

	pooled *fitting.Moments // of the earlier rows and the new ones, if the model records its own
}

func growthOf(m *Model, e *feature.Encoder, labels []feature.Label) (g growth) {
	if m == nil {
		return g
	}
	known, classes := m.Labels[0].Classes, labels[0].Classes
	if len(m.Labels) == 1 && len(known) < len(classes) && grow.StartsWith(classes, known) {
		g.classes = len(known)
	}
	places, indexed := grow.Places(m.Encoder, e), m.Encoder.Indexed
	if places == nil {
		return g
	}
	early := make([]bool, e.Width())
	for j, place := range places {
		early[place] = indexed == nil || j >= indexed.Count || indexed.Seen(j)
	}
	for j, isEarly := range early {
		if !isEarly && (indexed == nil || e.Indexed.Seen(j)) {
			g.late = append(g.late, int32(j))
		}
	}
	if g.late != nil {
		g.places = places
	}
	return g
}

// move returns values of the model's inputs as those of the data's.
func (t *trainer) move(values []float64) []float64 {
	if t.places == nil {
		return values
	}
	return grow.Move(values, t.places, t.encoder.Width())
}

// growStart fits the start to the data. A new input has weights of 0.
func (t *trainer) growStart() {
	o := &t.opt
	if t.places == nil && t.classes == 0 {
		return
	}
	var neurons []train.State
	for k, w := range o.Start.Weights {
		neurons = append(neurons, train.State{"weights": t.move(w), "bias": o.Start.Bias[k : k+1]})
	}
	if t.classes == 2 && o.Margin == o.From.Training.Settings.Margin {
		o.Margin *= 2 * o.leadShare(t.labels)
	}
	if t.classes > 0 {
		neurons = o.withClasses(neurons, layer.Neurons(t.labels))
	}
	var start Layer
	for _, neuron := range neurons {
		start = layer.Append(start, neuron["weights"], neuron["bias"][0])
	}
	o.Start = &start
}

// poolsMoments reports whether the run scales by the moments of the earlier rows and its own together.
// The model must record those of all its inputs.
func (t *trainer) poolsMoments() bool {
	m := t.opt.From
	if m == nil || t.opt.StartShown == 0 || t.opt.Scaler == nil || t.opt.Scaler != m.Training.Scaler {
		return false
	}
	recorded := len(m.Training.Mean) == m.Encoder.Width() && m.Training.SpreadInputs == nil
	fits := t.places != nil || m.Encoder.Width() == t.encoder.Width()
	return recorded && fits && !m.Encoder.HasText() && m.Encoder.Ferns.Width()+len(m.Encoder.Products) == 0
}

// needsMoments reports whether a run that goes on from a model changes its scaling.
func (t *trainer) needsMoments() bool {
	return t.poolsMoments() || t.late != nil && t.opt.Scaler != nil
}

// growScaler fits the scaling of the start to the data, whose moments are given. Weights are in the data's own
// units, so this changes only the steps to come.
func (t *trainer) growScaler(moments *fitting.Moments) {
	o := &t.opt
	switch {
	case t.poolsMoments():
		t.pooled = t.earlierMoments(moments)
		t.pooled.Merge(moments)
		o.Scaler = fitting.Scaler(t.encoder, t.pooled, o.learnsBias())
	case t.needsMoments() && len(o.Scaler.Factor) == len(t.places):
		fitted := fitting.Scaler(t.encoder, moments, o.learnsBias())
		o.Scaler = &feature.Scaler{Centre: t.move(o.Scaler.Centre), Factor: t.move(o.Scaler.Factor)}
		for _, j := range t.late {
			o.Scaler.Centre[j], o.Scaler.Factor[j] = fitted.Centre[j], fitted.Factor[j]
		}
	}
}

// earlierMoments returns those of the rows behind the start. For a late rank, the new rows speak for them.
func (t *trainer) earlierMoments(now *fitting.Moments) *fitting.Moments {
	was := &t.opt.From.Training
	m := &fitting.Moments{
		Rows: t.opt.StartTotal, Largest: slices.Clone(now.Largest),
		Mean: slices.Clone(t.move(was.Mean)), Deviation: slices.Clone(t.move(was.Spread)),
	}
	plain := int32(t.encoder.PlainWidth())
	for _, j := range t.late {
		if j >= plain {
			m.Mean[j], m.Deviation[j] = now.Mean[j], now.Deviation[j]
		}
	}
	return m
}

// keepSpreads gives a model the means and spreads of all its rows or else, since the new ones may be few, those of
// the model that it went on from.
func (t *trainer) keepSpreads(m *Model) {
	from, now := t.opt.From, &m.Training
	if from == nil || t.places == nil && from.Encoder.Width() != t.encoder.Width() {
		return
	}
	if t.pooled != nil {
		now.Mean, now.Spread = t.pooled.Mean, t.pooled.Deviation
		return
	}
	was := &from.Training
	now.Mean, now.Spread, now.SpreadInputs = t.move(was.Mean), was.Spread, slices.Clone(was.SpreadInputs)
	if was.SpreadInputs == nil {
		now.Spread = t.move(was.Spread)
	}
	for k := 0; t.places != nil && k < len(now.SpreadInputs); k++ {
		now.SpreadInputs[k] = t.places[now.SpreadInputs[k]]
	}
}
