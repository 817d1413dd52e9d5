// Package trace turns the steps of a run into a table in the rule's own terms, and writes it
// as text, Markdown, LaTeX, CSV or JSON.
package trace

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
)

// Watch hooks a run so that show gets each step, and keeps the hooks that o has. The last step of a
// batch pass comes with the weights after that pass. Before the first step, settled gets the options that the run
// really takes, which a script or an earlier model may have changed.
func Watch(o, settled *perceptron.Options, show func(s perceptron.Step, endsPass bool)) {
	onStart, onStep, onEpoch := o.OnStart, o.OnStep, o.OnEpoch
	o.OnStart = func(taken perceptron.Options) {
		if onStart != nil {
			onStart(taken)
		}
		*settled = taken
	}
	var held *perceptron.Step
	o.OnStep = func(s perceptron.Step) {
		if onStep != nil {
			onStep(s)
		}
		if held != nil {
			show(*held, false)
		}
		held = new(clone(s))
	}
	o.OnEpoch = func(p perceptron.Pass, l perceptron.Layer) {
		if onEpoch != nil {
			onEpoch(p, l)
		}
		if held == nil {
			return
		}
		if settled.Rule == perceptron.Batch {
			held.After = l.Clone()
		}
		show(*held, true)
		held = nil
	}
}

// clone copies the slices that a run writes to again. It makes new layers and α for each change.
func clone(s perceptron.Step) perceptron.Step {
	for _, values := range []*[]float64{&s.Input, &s.Net, &s.Output, &s.Target, &s.Error, &s.Y, &s.Margin} {
		*values = slices.Clone(*values)
	}
	return s
}

// MostNumbers is the most numbers that a [Trace] holds.
const MostNumbers = 5_000_000

// A Trace is the steps of a run, or as many as fit in [MostNumbers].
type Trace struct {
	Steps       []perceptron.Step
	UpdatesOnly bool // whether to write only the steps that update

	options  perceptron.Options
	endsPass []bool
	numbers  int
}

// Record returns the trace that a run with these options will fill.
func Record(o *perceptron.Options) *Trace {
	t := new(Trace)
	Watch(o, &t.options, func(s perceptron.Step, endsPass bool) {
		t.numbers += (len(s.Input) + 8) * (1 + 2*len(s.Net))
		for _, alpha := range s.Alpha {
			t.numbers += len(alpha)
		}
		if t.numbers <= MostNumbers {
			t.Steps, t.endsPass = append(t.Steps, s), append(t.endsPass, endsPass)
		}
	})
	return t
}

// Notice says that later steps were left out, or is nil.
func (t *Trace) Notice() *message.Message {
	if t.numbers <= MostNumbers {
		return nil
	}
	return message.New("trace:cut", "n", len(t.Steps), "limit", MostNumbers)
}

// byMargin reports whether a step is told by y and y·n, and not by an output, a target and an error.
func byMargin(o perceptron.Options, s perceptron.Step) bool { return o.UsesMargin() || argmax(s) }

func argmax(s perceptron.Step) bool { return len(s.Margin) < len(s.Net) }

// alphas returns the list of a lone neuron's α, or a list for each of several; nil if there are none.
func alphas(alpha [][]float64) any {
	switch len(alpha) {
	case 0:
		return nil
	case 1:
		return alpha[0]
	}
	return alpha
}
