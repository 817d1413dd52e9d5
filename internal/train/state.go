package train

import "github.com/perceptron/perceptron/internal/kernel"

// A State is all that a neuron remembers, by the names in a learner's file. Each part is linear in the steps taken.
type State map[string][]float64

// States returns those of the neurons, in their own memory.
func (g *Group) States() (states []State) {
	for k := range g.n {
		states = append(states, g.weights.state(k))
	}
	return states
}

// Restore puts the neurons in the given states, and reports whether those fit.
// A state may lack the last inputs, which are then 0.
func (g *Group) Restore(states []State) bool {
	if len(states) != len(g.n) {
		return false
	}
	for k, state := range states {
		for name, own := range g.weights.state(k) {
			if n := len(state[name]); n != len(own) && (n == 0 || n > len(own) || n != len(state["weights"])) {
				return false
			}
			clear(own[copy(own, state[name]):])
		}
	}
	return true
}

// Sum returns the state of a neuron that took that multiple of every step of some others.
func Sum(states []State, factor float64) State {
	sum := State{}
	for name, first := range states[0] {
		values := make([]float64, len(first))
		for _, s := range states {
			kernel.Axpy(values, factor, s[name])
		}
		sum[name] = values
	}
	return sum
}
