package train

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
func (g *Group) Restore(states []State) bool {
	if len(states) != len(g.n) {
		return false
	}
	for k, state := range states {
		for name, own := range g.weights.state(k) {
			if len(state[name]) != len(own) {
				return false
			}
			copy(own, state[name])
		}
	}
	return true
}

// Times returns the state of a neuron that took that multiple of every step.
func (s State) Times(factor float64) State {
	product := State{}
	for name, values := range s {
		for _, v := range values {
			product[name] = append(product[name], float64(factor*v)+0)
		}
	}
	return product
}
