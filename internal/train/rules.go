package train

import "github.com/perceptron/perceptron/internal/layer"

// Every rule updates a neuron by W += rate·e·pᵀ and b += rate·e. They differ in e.

// A Rule gives each neuron's e for a row. It keeps no state, so groups may share it.
type Rule interface {
	// errors counts what is wrong, given the net inputs n. If it counts an update it sets all of e, with 0 for
	// the neurons that stay. A lone neuron with y·n > margin must stay, since a kernel may skip such a row.
	errors(e, n []float64, t *truth, margin float64) counts

	// competes reports whether the neurons are classes that vie for each row. If not, each learns alone.
	competes() bool
}

// counts are the wrong outputs and the neurons that move. Where the neurons compete, a row counts once in each.
type counts struct{ errors, updates int }

// ByOutput is the perceptron rule: e = t - f(n).
type ByOutput struct {
	Off float64 // the output of a neuron that does not fire: 0 for hardlim, -1 for hardlims
}

func (ByOutput) competes() bool { return false }

func (r ByOutput) errors(e, n []float64, t *truth, _ float64) (found counts) {
	for k := range n {
		e[k] = 0
		if on := t.on(k); t.fires(k, n[k]) != on {
			e[k] = output(on, r.Off) - output(!on, r.Off)
			found.errors++
			found.updates++
		}
	}
	return found
}

// ByMargin is the margin rule: e is y = ±1 when y·n ≤ margin, and otherwise 0.
type ByMargin struct{}

func (ByMargin) competes() bool { return false }

func (ByMargin) errors(e, n []float64, t *truth, margin float64) (found counts) {
	for k := range n {
		e[k] = 0
		if y := sign(t.on(k)); y*n[k] <= margin {
			e[k] = y
			found.updates++
			if t.fires(k, n[k]) != (y > 0) {
				found.errors++
			}
		}
	}
	return found
}

// ByBestRival adds a row to its own class and takes it from the best rival,
// unless its own class leads by more than the margin.
type ByBestRival struct {
	Size float64 // of e: 1, or 2 for the outputs of hardlims
}

func (ByBestRival) competes() bool { return true }

func (r ByBestRival) errors(e, n []float64, t *truth, margin float64) (found counts) {
	own := t.own()
	rival := layer.Rival(n, own)
	if n[own]-n[rival] > margin {
		return found
	}
	clear(e)
	e[own], e[rival] = r.Size, -r.Size
	found.updates = 1
	if layer.Winner(n) != own {
		found.errors = 1
	}
	return found
}

// ByAllRivals adds a row to its own class, and takes it from every class that its own does not lead by more than
// the margin.
type ByAllRivals ByBestRival

func (ByAllRivals) competes() bool { return true }

func (r ByAllRivals) errors(e, n []float64, t *truth, margin float64) counts {
	found, own := ByBestRival(r).errors(e, n, t, margin), t.own()
	for k := range n {
		if k != own && n[own]-n[k] <= margin {
			e[k] = -r.Size
		}
	}
	return found
}

// scoreOnly counts the errors of a rule, and moves nothing.
type scoreOnly struct{ Rule }

func (r scoreOnly) errors(e, n []float64, t *truth, margin float64) counts {
	return counts{errors: r.Rule.errors(e, n, t, margin).errors}
}

func output(on bool, off float64) float64 {
	if on {
		return 1
	}
	return off
}

func sign(positive bool) float64 { return output(positive, -1) }
