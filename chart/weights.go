package chart

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
)

// heaviest returns the n inputs with the largest effect, in the model's order. Inputs of no effect make up the number.
func heaviest(m *perceptron.Model, n int) []int {
	var top []int
	plain, parts := m.Encoder.PlainWidth(), explain.New(m.Layer, m.Encoder, nil)
	for _, effect := range m.Effects(n) {
		top = append(top, effect.Input)
		for j := plain; j < plain+len(m.Encoder.Gaps)+len(m.Encoder.Ranks); j++ {
			if parts.Base(j) == effect.Input { // Its rank or gap may be what has the effect.
				top = append(top, j)
			}
		}
	}
	top = top[:min(len(top), n)]
	for j := 0; len(top) < n && j < len(m.Weights[0]); j++ {
		if !slices.Contains(top, j) {
			top = append(top, j)
		}
	}
	slices.Sort(top)
	return top
}

// asLearnt turns the weight of an input into that of the scaled input, if the run scaled it.
func asLearnt(m *perceptron.Model, input int, w float64) float64 {
	if scaler := m.Training.Scaler; scaler != nil && scaler.Factor[input] != 0 {
		return w / scaler.Factor[input]
	}
	return w
}

func heaviestNote(l Language, shown, all int) string {
	return l.text("chart:strongest", "shown", shown, "n", count(all))
}

// bars are the weights of some inputs, in a column for each of the first neurons.
type bars struct {
	inputs, neurons []string
	weights         [][]float64 // a row for each neuron
	axis            axis
}

// weightsPanel draws a bar for each weight.
func (s *sample) weightsPanel(m *perceptron.Model) panel {
	if m.Encoder.Ferns.Width() > 0 {
		return s.importancePanel(m)
	}
	l, neurons := s.Language, min(len(m.Bias), maxNeurons)
	b := bars{neurons: neuronNames(m)[:neurons], weights: make([][]float64, neurons)}
	for _, j := range heaviest(m, 16) {
		b.inputs = append(b.inputs, s.nameOf(j))
		for k := range neurons {
			w := m.Weights[k][j]
			if neurons > maxTicked { // in narrow columns, one input in small units would flatten the other bars
				w = asLearnt(m, j, w)
			}
			b.weights[k], b.axis.span = append(b.weights[k], w), b.axis.with(w)
		}
	}
	b.axis.name = l.text("chart:raw_weight")
	if neurons > maxTicked {
		if b.axis.name = l.text("chart:weight"); m.Training.Scaler != nil {
			b.axis.name = l.text("chart:scaled_weight")
		}
		b.axis.name += l.text("chart:from_to", "low", number(b.axis.low), "high", number(b.axis.high))
	}
	b.axis.span = b.axis.padded(0.06)

	pan := panel{title: l.text("chart:weights_title"), size: standardSize, body: b.draw}
	if len(b.inputs) < m.Encoder.Width() {
		pan.notes = append(pan.notes, heaviestNote(l, len(b.inputs), m.Encoder.Width()))
	}
	if neurons < len(m.Bias) {
		pan.notes = append(pan.notes, firstNeuronsNote(l, neurons, len(m.Bias)))
	}
	if neurons == 1 {
		pan.notes = append(pan.notes, l.text("chart:bias_favours", "bias", number(m.Bias[0]), "class", s.classes[1]))
	}
	return pan
}

// importancePanel draws a bar for each of the columns that matter most to a model's ferns.
func (s *sample) importancePanel(m *perceptron.Model) panel {
	l, ranked := s.Language, m.Importances()
	b := bars{neurons: []string{""}, weights: make([][]float64, 1), axis: axis{name: l.text("ferns:importance")}}
	for _, c := range ranked[:min(len(ranked), 16)] {
		share := math.Round(1000*c.Share) / 1000
		b.inputs, b.weights[0], b.axis.span = append(b.inputs, c.Column), append(b.weights[0], share), b.axis.with(share)
	}
	b.axis.span = b.axis.padded(0.06)
	return panel{title: l.text("ferns:weightiest"), size: standardSize, body: b.draw}
}

// maxTicked is the most columns of bars that have room for ticks.
const maxTicked = 3

func (b bars) draw(p *pen, area box) {
	room := min(120, p.widest(b.inputs, smallStyle))
	all := area.inset(room+tickRoom+2, 32, 4, 14)
	if len(b.neurons) == 1 {
		all = area.inset(room+tickRoom+2, 32, 44, 0)
	}
	rows := axis{span: span{float64(len(b.inputs)) - 0.4, -0.6}}
	for i, name := range b.inputs {
		y := all.y.at(rows.share(float64(i)))
		p.line(solid(faint, 0.6), polygon{{all.x.low, y}, {all.x.high, y}})
		p.textWithin(room, name, xy{all.x.low - tickRoom, y}, smallStyle.right())
		if len(b.neurons) == 1 {
			p.textWithin(40, number(b.weights[0][i]), xy{all.x.high + 5, y}, noteStyle)
		}
	}
	width := all.x.size() / float64(len(b.neurons))
	for k, name := range b.neurons {
		f := frame{page: all.inset(float64(k)*width, 0, float64(len(b.neurons)-1-k)*width, 0), x: axis{span: b.axis.span}, y: rows}
		for i, w := range b.weights[k] {
			colour, top, bottom := colourOf(0), float64(i)-0.3, float64(i)+0.3
			if w > 0 {
				colour = colourOf(1)
			}
			p.fill(colour, polygon{f.place(0, top), f.place(w, top), f.place(w, bottom), f.place(0, bottom)})
		}
		p.line(solid(ink, 0.6), polygon{f.place(0, rows.low), f.place(0, rows.high)})
		p.outline(solid(rule, 0.7), f.page.corners())
		if len(b.neurons) > 1 {
			p.textWithin(width-2, name, f.page.at(0.5, 1).add(xy{0, 8}), smallStyle.centred())
		}
		if len(b.neurons) <= maxTicked {
			p.xAxis(f)
		}
	}
	p.textWithin(area.x.size()-room, b.axis.name, all.at(0.5, 0).add(xy{0, -26}), labelStyle.centred())
}

func firstNeuronsNote(l Language, shown, all int) string {
	return l.text("chart:first_neurons", "shown", shown, "n", count(all))
}
