package cli

import (
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// The table of show fits a screen or two. Its JSON has every weight.
const (
	mostInputsShown  = 40
	mostNeuronsShown = 10
	mostEffectsJSON  = 1000
)

// weightsTable lists the inputs by their effect: all those of a small model, and the strongest of a large one.
func weightsTable(p message.Printer, m *perceptron.Model) string {
	if m.Encoder.Ferns.Width() > 0 {
		return importanceTable(p, m)
	}
	nameOf := m.Encoder.Namer()
	effects, inputs := listedEffects(m)
	if inputs == 0 {
		return report{message.New("cli:bias_alone", "values", tuple(m.Bias, ", "))}.text(p)
	}
	table := grid{left: 1}
	row := func(name string, cell func(neuron int) string, last ...string) {
		cells := []string{name}
		for k := 0; k < len(m.Bias) && len(m.Bias) <= mostNeuronsShown; k++ {
			cells = append(cells, cell(k))
		}
		table.add(append(cells, last...)...)
	}
	// With several neurons, the effect is that on one of them. Of many, only that one's weight is shown.
	last := headings(p, "cli:effect_headings")
	if len(m.Bias) == 1 {
		last = last[:1]
	} else if len(m.Bias) <= mostNeuronsShown {
		last = last[:2]
	}
	row(p.Text("cli:input"), func(k int) string { return p.Text("cli:weight_for", "neuron", pipeline.NeuronName(m, k)) }, last...)
	for _, e := range effects {
		weight := func(k int) string { return number(m.Weights[k][e.Input]) }
		cells := []string{threeDigits(e.Size), pipeline.NeuronName(m, e.Neuron), weight(e.Neuron)}
		row(nameOf(e.Input), weight, cells[:len(last)]...)
	}
	if len(m.Bias) <= mostNeuronsShown {
		row(p.Text("cli:bias"), func(k int) string { return number(m.Bias[k]) })
	}

	text := table.take() + "\n" + p.Print(describeEffects(m)) + "\n"
	if len(effects) < inputs {
		text += p.Text("cli:strongest_listed", "shown", len(effects), "n", inputs) + "\n"
	}
	return text
}

// listedEffects returns those to show, and of how many inputs. Words are left to tables of their own.
func listedEffects(m *perceptron.Model) (effects []perceptron.Effect, inputs int) {
	done := fitting.Terms(m.Encoder)
	for _, isTerm := range done {
		if !isTerm {
			inputs++
		}
	}
	for _, e := range m.Effects(mostInputsShown + len(done) - inputs) {
		if !done[e.Input] && len(effects) < mostInputsShown {
			effects, done[e.Input] = append(effects, e), true
		}
	}
	// A small model also lists the inputs that have no effect.
	for j := 0; inputs <= mostInputsShown && j < len(done); j++ {
		if !done[j] {
			effects = append(effects, perceptron.Effect{Input: j})
		}
	}
	return effects, inputs
}

func threeDigits(v float64) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', 2, 64), 64)
	return number(v)
}

func describeEffects(m *perceptron.Model) *message.Message {
	switch {
	case m.Training.Spread != nil:
		return message.New("cli:effect_is")
	case m.Training.Scaler != nil:
		return message.New("cli:effect_by_scaling")
	}
	return message.New("cli:effect_unknown")
}

type effectReport struct {
	Input  string  `json:"input"`
	Neuron int     `json:"neuron"`
	Weight float64 `json:"weight"`
	Spread float64 `json:"spread"`
	Effect float64 `json:"effect"`
}

func effectsJSON(m *perceptron.Model) (all []effectReport) {
	if m.Encoder.Ferns.Width() > 0 {
		return nil
	}
	nameOf := m.Encoder.Namer()
	for _, e := range m.Effects(mostEffectsJSON) {
		all = append(all, effectReport{nameOf(e.Input), e.Neuron, m.Weights[e.Neuron][e.Input], e.Spread, e.Size})
	}
	return all
}
