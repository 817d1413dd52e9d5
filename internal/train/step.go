// Package train is the learning itself. The root package checks the options and the data, and hands both over.
//
// Start with the step in this file, which every run takes for every row that needs one. A [Rule] in rules.go says
// which neurons move, and the weights in weights.go say what moving them means. [Job.Run] goes through the epochs.
package train

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/kernel"
)

// step learns from the row p.
func (g *Group) step(p row) error {
	n, e, t := g.n, g.e, g.truth.of(p)

	if finite := g.weights.nets(n, p); !finite { // n = W·p + b
		return &OverflowError{p.at}
	}
	var found counts
	if p.weight() != 0 {
		found = g.Rule.errors(e, n, t, g.margin()) // e = t - f(n), or the margin's, or the best rival's
	}
	if found.updates > 0 {
		along := g.direction(p) // p itself, unless the run scales or normalises
		if !kernel.Finite(along.length) {
			return &OverflowError{p.at}
		}
		rate := g.rate * p.weight()
		for k := range e {
			if e[k] != 0 {
				// W += rate·e·pᵀ and b += rate·e
				step := e[k] * rate * t.classWeight(k)
				g.weights.add(k, along.normalised(step), float64(step*g.BiasShare), along)
			}
		}
	}
	g.count(found, p)
	g.weights.endRow(p)
	return nil
}

// A Group is neurons that see each row together, on one thread.
type Group struct {
	Config
	Shown int // rows, in all passes

	weights weights
	plain   *plain // what the weights are built on; nil for a table of ferns
	truth   truth
	rate    float64 // of one step

	n, e  []float64 // for the row in hand
	along direction
	room  []float64 // for a scaled direction

	hasLateClass bool // whether any target arrived after the first row

	inPass     counts
	movingRows int // in all passes

	firstRow int      // the number of rows before the block in hand
	counted  []uint32 // a bit for each of its rows that has moved a neuron of any group; nil if there is one group

	scanners int         // threads that look for the rows that need a step; 0 if every row takes one
	scan     kernel.Scan // the search of one thread through the rows in hand
}

// NewGroup returns a neuron for each target, with a copy of the start weights.
func NewGroup(c Config, targets []Target, start Layer) *Group {
	g := newGroup(c, targets)
	g.plain = newPlain(g, start)
	switch {
	case c.Alpha > 0:
		g.weights = newPenalised(g.plain)
	case c.Kind == Averaged:
		g.weights = newAveraged(g.plain)
	case c.Kind == Batched:
		g.weights, g.rate = newBatched(g.plain), 1 // The rate multiplies the sum.
	default:
		g.weights = g.plain
	}
	return g
}

// newGroup returns a group that is still to be given its weights.
func newGroup(c Config, targets []Target) *Group {
	neurons := len(targets)
	return &Group{
		Config: c, truth: truth{targets: targets}, rate: c.Rate,
		hasLateClass: slices.ContainsFunc(targets, func(t Target) bool { return t.Arrived > 0 }),
		n:            unshared[float64](neurons), e: unshared[float64](neurons),
	}
}

// unshared returns n values with a cache line to spare, lest two threads write to one line.
func unshared[T any](n int) []T { return make([]T, n, n+128) }

// Step learns from row i of b.
func (g *Group) Step(b *Block, i int) error { return g.step(row{b, i, i}) }

// Kept returns the weights that the rule keeps, in memory that later steps leave alone.
func (g *Group) Kept() Layer { return g.weights.kept() }

// A row is one of a block.
type row struct {
	block *Block
	at    int
	later int // a row to fetch into the cache meanwhile
}

func (p row) values() ([]float64, []int32) { return p.block.X.Row(p.at) }

func (p row) weight() float64 { return weightOf(p.block, p.at) }

// A direction is a row as a step adds it to the weights.
type direction struct {
	row    int
	values []float64
	index  []int32 // nil for a dense row
	length float64 // √(1+‖p‖²) if steps are normalised, and else 0
}

// direction returns what a step on p adds a multiple of.
func (g *Group) direction(p row) *direction {
	d := &g.along
	d.row = p.at
	d.values, d.index = p.values()
	if g.Normalize {
		d.length = math.Sqrt(1 + g.Scaling.SquaredLength(d.values, d.index))
	}
	if g.Scaling != nil {
		g.room = g.Scaling.direction(g.room, d.values, d.index)
		d.values = g.room
	}
	return d
}

func (d *direction) normalised(step float64) float64 {
	if d.length == 0 {
		return step
	}
	return step / d.length
}

// count records the showing of p.
func (g *Group) count(found counts, p row) {
	g.Shown++
	g.inPass.errors += found.errors
	g.inPass.updates += found.updates
	if found.updates > 0 && g.firstToMoveOn(p.at) {
		g.movingRows++
	}
}

// firstToMoveOn reports whether no other group has counted row i of the block in hand.
func (g *Group) firstToMoveOn(i int) bool {
	bit := uint32(1) << (i % 32)
	return g.counted == nil || atomic.OrUint32(&g.counted[i/32], bit)&bit == 0
}
