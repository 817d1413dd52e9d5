package train

import "github.com/perceptron/perceptron/internal/kernel"

// formGroups shares the neurons out, and gives each group its weights.
func (r *run) formGroups(start Layer) {
	if r.table != nil {
		r.groups = []*Group{r.table.newGroup(r.Config, r.Targets, start)}
		return
	}
	neurons, size := len(r.Targets), r.groupSize()
	for from := 0; from < neurons; from += size {
		to := min(from+size, neurons)
		own := Layer{Weights: start.Weights[from:to], Bias: start.Bias[from:to]}
		r.groups = append(r.groups, r.newGroup(r.Targets[from:to], own))
	}
}

// groupSize returns the most neurons in a group. Those that compete must learn together. Others are independent,
// and are grouped only so that a dense row is read once a thread.
func (r *run) groupSize() int {
	neurons := len(r.Targets)
	switch {
	case r.Rule.competes():
		return neurons
	case r.Sparse, r.Kind == Pocket:
		return 1
	}
	return (neurons + r.Threads - 1) / r.Threads
}

func (r *run) newGroup(targets []Target, start Layer) *Group {
	c := r.Config
	if r.Epochs == 0 {
		c.Rule, c.Kind, c.Alpha = scoreOnly{c.Rule}, Plain, 0
	}
	g := NewGroup(c, targets, start)

	// With 8 or more neurons on long sparse rows, also store the weights by input.
	repaysCopy := r.Sparse && len(targets) >= 8 && len(start.Weights[0]) > 32
	if repaysCopy && c.Kind != Batched && c.Alpha == 0 {
		g.weights = &byInput{g.weights, g.plain, kernel.NewColumns(start.Weights)}
	}
	switch r.Kind {
	case Pocket:
		p := r.newPocket(g)
		g.weights, r.pockets = p, append(r.pockets, p)
	case Dual:
		alpha := layerIn(make([]float64, len(targets)*r.Rows), len(targets)).Weights
		g.weights, r.alpha = &dual{g.weights, alpha}, append(r.alpha, alpha...)
	}
	if r.exact {
		w := &tieWatch{Rule: g.Rule, group: g}
		g.Rule, r.tieWatches = w, append(r.tieWatches, w)
	}

	// A trace shows every row and a penalty acts on each, and the kernel knows only one neuron.
	switch {
	case r.OnStep != nil, c.Alpha > 0, len(targets) > 1:
	case c.Kind == Batched && len(r.Targets) == 1:
		g.scanners = r.Threads
	default:
		g.scanners = 1
	}
	return g
}
