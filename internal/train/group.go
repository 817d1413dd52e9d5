package train

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/memory"
)

// A vector has a value for each input and one for the bias.
type vector struct {
	w       []float64
	b       float64
	nonZero bool // false while nothing was ever added to a zero start
}

// add does w += step·p and b += biasStep, for a row as in [Layer.Nets].
func (v *vector) add(step float64, p []float64, index []int32, biasStep float64) {
	if len(p) == len(v.w) {
		kernel.Axpy(v.w, step, p)
	} else {
		kernel.SparseAxpy(v.w, step, p, index)
	}
	v.b += biasStep
	v.nonZero = true
}

type neuron struct {
	vector         // the working weights, and the bias at the centre of the scaling
	bias   float64 // the bias at the origin, which is the one in the net input

	pending           vector // under Batch, the steps of this pass
	weightedUpdateSum vector // under Mean; see average.go
}

// A Group is neurons that see each row together, on one thread.
type Group struct {
	Config
	Shown int // rows, in all passes

	targets []Target
	neurons []neuron
	weights []float64 // those of all the neurons, end to end

	penalty *penalty // nil: none
	pocket  *pocket  // nil unless the best weights are kept

	still bool // whether rows are only scored

	errors, updates int // in this pass
	movingRows      int // in all passes
	ties            []Tie
	alpha           [][]float64 // under Dual, for each neuron and row

	nets, steps, direction []float64 // for the row in hand

	columns  *kernel.Columns // a copy of the weights, for many neurons on sparse rows; else nil
	scanners int             // threads that may score rows at once, as the weights stand still
}

// NewGroup returns a neuron for each target, with a copy of the start weights.
func NewGroup(c Config, targets []Target, start Layer) *Group {
	count, inputs := len(targets), len(start.Weights[0])
	g := &Group{
		Config: c, targets: targets, neurons: make([]neuron, count), weights: memory.Floats(count * inputs),
		nets: unshared(count), steps: unshared(count),
	}
	var sums []float64
	if c.Keep == Mean && c.Alpha == 0 {
		sums = memory.Sums[float64](count * inputs)
	}
	for k := range g.neurons {
		n := &g.neurons[k]
		n.w, n.bias = g.weights[k*inputs:][:inputs:inputs], start.Bias[k]
		copy(n.w, start.Weights[k])
		n.b = n.bias + c.Scaling.offset(n.w)
		n.nonZero = n.bias != 0 || slices.ContainsFunc(n.w, func(w float64) bool { return w != 0 })
		if c.Batch {
			n.pending.w = make([]float64, inputs)
		}
		if sums != nil {
			n.weightedUpdateSum.w = sums[k*inputs:][:inputs:inputs]
		}
	}
	if c.Alpha > 0 {
		g.penalty = newPenalty(g)
	}
	return g
}

// unshared returns n values with a cache line to spare, lest two threads write to one line.
func unshared(n int) []float64 { return make([]float64, n, n+16) }

// Step is one step of every rule: it scores row i and updates the neurons that call for it.
// Row later is fetched into the cache meanwhile.
func (g *Group) Step(b *Block, i, later int) error {
	p, index := b.X.Row(i)
	if !g.score(b.X, i, later) {
		return &OverflowError{i}
	}
	due := g.computeUpdates(b, i)
	if g.still {
		g.Shown, g.updates = g.Shown+1, 0
		return nil
	}
	if due {
		g.beforeUpdate(b, i)
	}
	if g.penalty != nil {
		g.penalty.beforeStep()
	}
	if due && !g.update(p, index) {
		return &OverflowError{i}
	}
	g.Shown++
	if g.penalty != nil {
		g.penalty.afterStep(b.X.Sparse())
	}
	return nil
}

// beforeUpdate keeps the records of an update on row i.
func (g *Group) beforeUpdate(b *Block, i int) {
	g.countUpdate(b, i)
	if g.pocket != nil {
		g.pocket.endRun()
	}
	for k, alpha := range g.alpha {
		alpha[i] += math.Abs(g.steps[k])
	}
}

// update takes g.steps along the row p. It reports false if the row is too long to normalise.
func (g *Group) update(p []float64, index []int32) bool {
	length := 1.0
	if g.Normalize {
		length = math.Sqrt(1 + g.Scaling.SquaredLength(p, index))
	}
	if g.Scaling != nil {
		g.direction = g.Scaling.direction(g.direction, p, index)
		p = g.direction
	}
	for k, step := range g.steps {
		if step == 0 {
			continue
		}
		n, biasStep := &g.neurons[k], float64(step*g.BiasShare)
		step /= length
		if g.Batch {
			n.pending.add(step, p, index, biasStep)
			continue
		}
		if g.penalty != nil && g.penalty.lazy != nil {
			g.penalty.lazy.add(k, step, p, index)
			n.b += biasStep
			continue
		}
		n.add(step, p, index, biasStep)
		n.bias = n.b - g.Scaling.offset(n.w)
		if g.columns != nil {
			g.columns.Copy(k, n.w, index)
		}
		if sum := &n.weightedUpdateSum; sum.w != nil {
			sum.add(step*g.terms(), p, index, float64(biasStep*g.terms()))
		}
	}
	return kernel.Finite(length)
}

func (g *Group) endPass() {
	if g.Batch && g.updates > 0 {
		g.takePendingSteps()
	}
	if g.penalty != nil && g.penalty.lazy != nil {
		g.penalty.lazy.rebase()
	}
	g.errors, g.updates = 0, 0
}

// working returns the present weights, which it does not copy unless a penalty is outstanding.
func (g *Group) working() Layer {
	var l Layer
	for k, n := range g.neurons {
		if g.penalty != nil && g.penalty.lazy != nil {
			n.w = g.penalty.lazy.preview(k)
		}
		l = layer.Append(l, n.w, n.bias)
	}
	return l
}

// Kept returns the weights that the rule keeps, in memory that later steps leave alone.
func (g *Group) Kept() Layer {
	switch {
	case g.still:
	case g.Keep == Mean && g.Shown > 0:
		return g.mean()
	case g.Keep == Best:
		return g.pocket.best
	}
	return g.working().Clone()
}

// MovesEveryWeight reports whether a step changes the weights of inputs that are 0, as centring and penalties do.
func (g *Group) MovesEveryWeight() bool {
	return g.penalty != nil || !g.Scaling.uncentred()
}
