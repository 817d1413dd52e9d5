package train

import (
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A Start says which weights a run starts from. The zero value gives zeros.
type Start struct {
	Given *Layer // a nil part is zero

	Random bool // uniform in [-1, 1), for the scaled inputs if there is a Scaler
	Seed   uint64
	NoBias bool
	Scaler *feature.Scaler
}

// Misfit says why the given weights do not suit that many neurons and inputs, or is nil.
func (s Start) Misfit(neurons, inputs int) *message.Message {
	if s.Given == nil {
		return nil
	}
	l := s.Layer(neurons, inputs)
	err := layer.Check(l, neurons, inputs)
	if err == nil {
		return nil
	}
	misfit := message.New("train:start_misfit", "cause", err, "neurons", neurons, "inputs", inputs)
	if len(l.Weights) == neurons && len(l.Weights[0]) == inputs+1 {
		return message.WithHint(misfit, message.New("train:start_holds_bias"))
	}
	return misfit
}

// Layer returns the weights, which are only to be read: neurons that start at zero share their memory.
func (s Start) Layer(neurons, inputs int) (l Layer) {
	switch {
	case s.Given != nil:
		l = *s.Given
	case s.Random:
		return s.draw(neurons, inputs)
	}
	if l.Bias == nil {
		l.Bias = make([]float64, neurons)
	}
	if l.Weights == nil {
		l.Weights = slices.Repeat([][]float64{memory.Floats(inputs)}, neurons)
	}
	return l
}

func (s Start) draw(neurons, inputs int) (l Layer) {
	rng := rand.New(rand.NewPCG(s.Seed, 0x57))
	draw := func() float64 { return float64(2*rng.Float64()) - 1 }
	for range neurons {
		w, b := memory.Floats(inputs), 0.0
		for j := range w {
			w[j] = draw()
		}
		if !s.NoBias {
			b = draw()
		}
		if s.Scaler != nil {
			for j := range w {
				w[j] *= s.Scaler.Factor[j]
			}
			b -= kernel.Dot(w, s.Scaler.Centre)
		}
		l = layer.Append(l, w, b)
	}
	return l
}

// MaxWeights is the most weights, neurons × inputs, that a model may have.
const MaxWeights = 1 << 27

// CheckSize refuses a model of more than [MaxWeights].
func CheckSize(neurons, inputs int) error {
	if neurons <= MaxWeights/inputs {
		return nil
	}
	return message.New("train:too_many_weights", "neurons", neurons, "inputs", inputs, "limit", MaxWeights)
}

// Reserve checks that there is room for all the copies of its weights that a run holds.
// The values are those of the rows in memory, which a stream would spare.
func (k Kind) Reserve(neurons, inputs, values int) error {
	if err := CheckSize(neurons, inputs); err != nil {
		return err
	}
	weights, copies := neurons*inputs, int64(3)
	if k == Averaged || k == Pocket {
		copies = 5
	}
	next := message.New("pipeline:use_fewer_weights")
	if values > weights {
		next = message.New("pipeline:use_stream")
	}
	task := message.New("pipeline:task_weights", "n", weights)
	return memory.Reserve(memory.Bytes(8*int64(weights)*copies), task, next)
}
