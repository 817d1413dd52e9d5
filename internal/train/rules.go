package train

import (
	"math"

	"github.com/perceptron/perceptron/internal/layer"
)

// Every rule updates a neuron by W += rate·e·pᵀ and b += rate·e. They differ in e.

// outputError is the e of the perceptron rule: t - f(n).
func (c *Config) outputError(n float64, positive bool) float64 {
	return c.output(positive) - c.output(layer.Fires(n))
}

func (c *Config) output(on bool) float64 {
	if on {
		return 1
	}
	return c.Off
}

// marginError is the e of the margin rule: y = ±1 when y·n ≤ margin, and otherwise 0.
func (c *Config) marginError(n float64, positive bool) float64 {
	y := sign(positive)
	if y*n <= c.Margin {
		return y
	}
	return 0
}

func sign(positive bool) float64 {
	if positive {
		return 1
	}
	return -1
}

// computeUpdates sets g.steps, the multiple of row i that each neuron is to add, and reports whether any is due.
func (g *Group) computeUpdates(b *Block, i int) bool {
	rate := b.weight(i)
	if rate == 0 {
		return false
	}
	if !g.Batch { // whose rate multiplies the sum
		rate *= g.Rate
	}
	if g.Argmax {
		return g.computeArgmaxUpdates(b, i, rate)
	}
	before := g.updates
	for k, n := range g.nets {
		target := &g.targets[k]
		class := b.Y[target.Label][i]
		g.steps[k] = 0
		e := g.marginError(n, class == target.Class)
		if e == 0 {
			continue // Beyond the margin the output is right too.
		}
		if e*n == g.Margin {
			g.noteTie(b, i, &g.neurons[k])
		}
		miss := g.outputError(n, class == target.Class)
		if miss != 0 {
			g.errors++
		}
		if !g.ByMargin {
			e = miss
		}
		if e != 0 {
			g.steps[k] = e * rate * target.ClassWeights[class]
			g.updates++
		}
	}
	return g.updates > before
}

// computeArgmaxUpdates adds the row to its own class and takes it from the best rival,
// unless its own class leads by more than the margin.
func (g *Group) computeArgmaxUpdates(b *Block, i int, rate float64) bool {
	own := int(b.Y[0][i])
	rival := bestRival(g.nets, own)
	lead := g.nets[own] - g.nets[rival]
	if lead > g.Margin {
		return false
	}
	for k, n := range g.nets {
		if k == own && lead == g.Margin || k != own && k != rival && n == g.nets[rival] {
			g.noteTie(b, i, &g.neurons[k])
			g.noteTie(b, i, &g.neurons[rival])
		}
	}
	if layer.Winner(g.nets) != own {
		g.errors++
	}
	g.updates++
	e := 1.0
	if !g.ByMargin {
		e -= g.Off
	}
	clear(g.steps)
	g.steps[own] = e * rate * g.targets[own].ClassWeights[own]
	g.steps[rival] = -g.steps[own]
	return true
}

// bestRival returns the class other than own with the largest net input, the first on a tie.
func bestRival(nets []float64, own int) int {
	rival, best := 0, math.Inf(-1)
	for k, n := range nets {
		if k != own && n > best {
			rival, best = k, n
		}
	}
	return rival
}

// takePendingSteps ends a pass of the batch rule: W += rate·Σ e·pᵀ and b += rate·Σ e.
func (g *Group) takePendingSteps() {
	for k := range g.neurons {
		n := &g.neurons[k]
		n.add(g.Rate, n.pending.w, nil, float64(g.Rate*n.pending.b))
		n.bias = n.b - g.Scaling.offset(n.w)
		clear(n.pending.w)
		n.pending.b = 0
	}
}
