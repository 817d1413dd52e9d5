package separate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A packing is the search for any number of inputs. Walks find the planes, and a tree of nodes proves the goals.
type packing struct {
	*fewestSearch
	vectors tableau
	goal    int
	walks   int           // how many there have been
	running chan struct{} // holds an item for each thread that is at work
}

// A node is the planes that get some groups right and some wrong. The other groups are open.
// It has random numbers and a budget of its own, so it finds the same on whichever thread it runs.
type node struct {
	*packing
	*budget
	random  *rand.Rand
	fixed   []bool // whether each group is kept or flipped
	flipped []int
	pool    []packed
	u, load []float64 // for each group: its price, if above 0, and the sum of its witnesses' weights

	tree  []byte
	found bool // whether a plane gets only the flipped groups wrong, which ends the search for a proof
}

func (s *fewestSearch) byPacking() (prover, error) {
	vectors, err := s.whiten()
	if err != nil {
		return nil, err
	}
	p := &packing{fewestSearch: s, vectors: vectors, running: make(chan struct{}, kernel.Threads(s.opt.Threads))}
	p.running <- struct{}{}
	root := &node{packing: p, budget: s.budget, random: rand.New(rand.NewPCG(s.opt.Seed, math.MaxUint64))}
	root.fixed = make([]bool, len(s.groups))
	root.u, root.load = make([]float64, len(s.groups)), make([]float64, len(s.groups))
	return func(goal int, effort int64) ([]byte, error) {
		if err := p.walkAbout(effort / 8); err != nil || s.AtLeast == s.AtMost {
			return nil, err
		}
		// The root keeps its witnesses from one goal to the next.
		p.goal, root.tree = min(goal, s.AtMost), nil
		closed, err := root.pack()
		n := root
		if err == nil && !closed && !root.found {
			n = root.clone()
			n.budget = s.budget
			err = n.branch()
		}
		if err == nil && n.found {
			return nil, s.offer(n.flipped)
		}
		return n.tree, err
	}, p.walkAbout(1)
}

func (n *node) clone() *node {
	return &node{
		packing: n.packing, budget: &budget{ctx: n.ctx, left: n.left},
		random: rand.New(rand.NewPCG(n.random.Uint64(), n.random.Uint64())),
		fixed:  slices.Clone(n.fixed), flipped: slices.Clone(n.flipped), pool: slices.Clone(n.pool),
		u: slices.Clone(n.u), load: slices.Clone(n.load),
	}
}

// prove appends to the tree a proof of the goal for the node's planes, unless it finds one that is below the goal.
func (n *node) prove() error {
	if closed, err := n.pack(); closed || n.found || err != nil {
		return err
	}
	return n.branch()
}

// branch proves the goal with one more group flipped, and then with it kept. Where a thread is free, the
// two run side by side, and the outcome is put together as if the second had waited for the first.
func (n *node) branch() error {
	g := n.branchingGroup()
	first, before := n.clone(), n.left
	first.tree, n.tree = n.appendGroup(n.tree, g), nil
	first.flip(g)
	n.keep(g)

	var firstErr, err error
	select {
	case n.running <- struct{}{}:
		outer, done := n.ctx, make(chan struct{})
		ctx, cancel := context.WithCancel(outer)
		go func() {
			defer close(done)
			if firstErr = first.prove(); first.found || firstErr != nil {
				cancel()
			}
			<-n.running
		}()
		n.ctx = ctx
		err = n.prove()
		<-n.running
		<-done
		n.running <- struct{}{}
		n.ctx = outer
		n.left -= before - first.left
		n.tree = append(first.tree, n.tree...)
		cancel()
	default:
		firstErr = first.prove()
		if n.tree, n.left = first.tree, first.left; !first.found && firstErr == nil {
			err = n.prove()
		}
	}
	first.release()
	if first.found || firstErr != nil {
		n.found, n.flipped, n.left = first.found, first.flipped, first.left
		return firstErr
	}
	if len(n.tree) > maxTree {
		return errTooLarge
	}
	return cmp.Or(err, n.spend(0, 0))
}

// branchingGroup returns the open group whose u is nearest 1, or -1 if none is open.
func (n *node) branchingGroup() int {
	best := -1
	for g, u := range n.u {
		if !n.fixed[g] && (best < 0 || math.Abs(u-1) < math.Abs(n.u[best]-1)) {
			best = g
		}
	}
	return best
}

// flip makes a group wrong, so the witnesses that hold it prove no more.
func (n *node) flip(g int) {
	n.fixed[g], n.flipped, n.u[g] = true, append(n.flipped, g), 0
	n.drop(func(w packed) bool { return slices.Contains(w.open, int32(g)) })
}

// keep makes a group right, so the others of its witnesses must bear their errors.
func (n *node) keep(g int) {
	n.fixed[g], n.u[g] = true, 0
	for k, w := range n.pool {
		if at := slices.Index(w.open, int32(g)); at >= 0 {
			n.pool[k].open = slices.Concat(w.open[:at], w.open[at+1:])
		}
	}
}
