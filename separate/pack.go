package separate

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/kernel"
)

// These set the pace of a packing. Half or twice of any changes the time by little.
const (
	sweeps       = 16   // over the pool in a round
	newWitnesses = 6    // sought in a round
	fewestRounds = 4    // at a node
	patience     = 20   // a node is branched once so many more rounds, at the recent gain, would fall short
	stiffness    = 0.15 // how fast prices follow loads
	costNoise    = 0.06
	usefulPrice  = 0.98 // a witness that costs less joins the pool,
	uselessPrice = 1.3  // and one that costs more and has no weight leaves it
)

// A packed witness has a weight. Every plane gets some open group of each witness wrong. So if no group bears more
// than its own weight, the witnesses' weights sum to a lower bound on the errors among the open groups.
type packed struct {
	*overlap
	open   []int32
	weight float64
}

// An overlap is groups that seem to make a witness, with their classes as they are at the node that found them.
type overlap struct {
	groups []int32
	proved atomic.Bool
}

// weightUnit is the weight 1 in a tree, which has whole numbers.
const weightUnit = 1 << 14

// pack adds witnesses and balances their weights, for as long as that promises to reach the goal.
// If it does, it appends the leaf to the tree.
func (n *node) pack() (closed bool, err error) {
	need := int64(n.goal-1-n.errorsOf(n.flipped))*weightUnit + 1
	if need <= 0 {
		n.tree = append(n.tree, 0, 0)
		return true, nil
	}
	var s *simplex
	var best, gain float64
	for round := 0; ; round++ {
		if len(n.pool) == 0 {
			if err := n.decideExactly(); n.found || err != nil {
				return false, err
			}
		}
		if err := n.balance(); err != nil {
			return false, err
		}
		weights, bound := n.wholeWeights(need)
		if bound >= need {
			if closed, err := n.close(weights, need); closed || err != nil {
				return closed, err
			}
			continue
		}
		if round > 0 {
			gain += (max(0, float64(bound)-best) - gain) * max(0.3, 1/float64(round))
		}
		best = max(best, float64(bound))
		if round+1 >= fewestRounds && best+float64(patience*gain) < float64(need) {
			return false, nil
		}

		if s == nil {
			heaviest := slices.MaxFunc(n.pool, func(a, b packed) int { return cmp.Compare(a.weight, b.weight) })
			s = n.newSimplex(heaviest.groups)
		}
		if err := n.addCheap(s); err != nil {
			return false, err
		}
	}
}

// addCheap seeks witnesses among the groups that have room for more.
func (n *node) addCheap(s *simplex) error {
	costs := make([]float64, len(n.groups))
	for range newWitnesses {
		for g, u := range n.u {
			if !n.fixed[g] {
				costs[g] = kernel.Positive(u) + float64(costNoise*n.random.Float64())
			}
		}
		s.cheapen(costs)
		if groups := s.witness(); len(groups) > 0 && n.price(groups) < usefulPrice {
			n.add(&overlap{groups: groups})
		}
		if err := n.spend(s.pivots, len(s.tableau)*len(n.groups)); err != nil {
			return err
		}
		s.pivots = 0
	}
	return nil
}

// decideExactly finds either a witness for the pool, or that the node has a plane with no more errors.
func (n *node) decideExactly() error {
	part, groupOf := *n.problem, map[int]int{}
	part.subset, part.cells = nil, nil
	for g, group := range n.groups {
		part.subset, groupOf[n.row(group.first)] = append(part.subset, n.row(group.first)), g
	}
	slices.Sort(part.subset)
	part.class = func(row int) int {
		if slices.Contains(n.flipped, groupOf[row]) {
			return 1 - n.class(row)
		}
		return n.class(row)
	}
	part.budget = unlimited(n.ctx)
	defer part.release()
	result, err := part.solveInFull()
	if err != nil {
		return err
	}
	if n.found = result.Separable; !n.found {
		w := new(overlap)
		for _, share := range result.Witness {
			w.groups = append(w.groups, int32(groupOf[share.Row]))
		}
		w.proved.Store(true)
		n.add(w)
	}
	return n.spend(1, int(min(math.MaxInt64-part.left, math.MaxInt32)))
}

func (n *node) add(w *overlap) {
	open := slices.DeleteFunc(slices.Clone(w.groups), func(g int32) bool { return n.fixed[g] })
	n.pool = append(n.pool, packed{overlap: w, open: open})
	n.adjust(&n.pool[len(n.pool)-1])
}

func (n *node) drop(unwanted func(packed) bool) {
	n.pool = slices.DeleteFunc(n.pool, func(w packed) bool {
		if !unwanted(w) {
			return false
		}
		for _, g := range w.open {
			n.u[g] -= float64(stiffness * w.weight)
		}
		return true
	})
}

func (n *node) price(groups []int32) (sum float64) {
	u := n.u
	for _, g := range groups {
		sum += kernel.Positive(u[g])
	}
	return sum
}

// adjust moves a witness's weight towards that at which the prices of its groups sum to 1.
func (n *node) adjust(w *packed) {
	step := max(-w.weight, (1-n.price(w.open))/(stiffness*float64(max(1, len(w.open)))))
	if step == 0 {
		return
	}
	w.weight += step
	u, rise := n.u, stiffness*step
	for _, g := range w.open {
		u[g] += rise
	}
}

// balance brings the weights nearer to the greatest sum, by the method of multipliers, which needs no LP solver.
func (n *node) balance() error {
	for range sweeps / 2 {
		for range 2 {
			for k := range n.pool {
				n.adjust(&n.pool[k])
			}
		}
		clear(n.load)
		for _, w := range n.pool {
			for k := 0; w.weight > 0 && k < len(w.open); k++ {
				n.load[w.open[k]] += w.weight
			}
		}
		for g, group := range n.groups {
			n.u[g] = kernel.Positive(n.u[g]) + float64(stiffness*(n.load[g]-float64(group.weight)))
		}
	}
	if slices.ContainsFunc(n.pool, func(w packed) bool { return w.weight > 0 }) {
		n.drop(func(w packed) bool { return w.weight == 0 && n.price(w.open) > uselessPrice })
	}
	return n.spend(sweeps, 2*len(n.pool)*len(n.vectors)+len(n.groups))
}

// wholeWeights returns weights that overload no group, and their sum. No one of them need pass most.
func (n *node) wholeWeights(most int64) (weights []int64, sum int64) {
	room := make([]int64, len(n.groups))
	for g, group := range n.groups {
		room[g] = int64(group.weight) * weightUnit
	}
	weights = make([]int64, len(n.pool))
	raise := func(k int, by int64) {
		for _, g := range n.pool[k].open {
			by = min(by, room[g])
		}
		for _, g := range n.pool[k].open {
			room[g] -= by
		}
		weights[k], sum = weights[k]+by, sum+by
	}
	for k, w := range n.pool {
		overload := 1.0
		for _, g := range w.open {
			overload = max(overload, n.load[g]/float64(n.groups[g].weight))
		}
		raise(k, int64(min(w.weight/overload*weightUnit, float64(most))))
	}
	for k := range n.pool {
		raise(k, most-weights[k])
	}
	return weights, sum
}

// close appends a leaf of the heaviest witnesses that make up the need. If one is false, it drops that instead.
func (n *node) close(weights []int64, need int64) (bool, error) {
	order := count(len(weights))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	var leaf []byte
	used := 0
	for ; need > 0; used++ {
		w, weight := n.pool[order[used]], weights[order[used]]
		if proved, err := n.isWitness(w.overlap); !proved {
			n.drop(func(other packed) bool { return other.overlap == w.overlap })
			return false, err
		}
		leaf = binary.AppendUvarint(binary.AppendUvarint(leaf, uint64(weight)), uint64(len(w.groups)))
		for _, g := range w.groups {
			leaf = n.appendGroup(leaf, int(g))
		}
		need -= weight
	}
	n.tree = append(binary.AppendUvarint(append(n.tree, 0), uint64(used)), leaf...)
	return true, nil
}

// isWitness reports whether the groups have exact shares above 0 that balance.
func (n *node) isWitness(w *overlap) (bool, error) {
	// Another thread may have been first, so the work is booked alike either way.
	if err := n.spend(len(w.groups)*n.width(), bigCost); err != nil || w.proved.Load() {
		return err == nil, err
	}
	system := make([]equation, n.width())
	for j := range system {
		system[j] = make(equation, 0, len(w.groups))
		for k, g := range w.groups {
			if v := n.whole[g][j]; v.Sign() != 0 {
				system[j] = append(system[j], entry{k, v})
			}
		}
	}
	free := unlimited(n.ctx)
	defer free.release()
	shares, _, err := free.solve(system, len(w.groups), slices.Repeat([]*big.Int{big.NewInt(1)}, len(w.groups)))
	if shares == nil {
		return false, err
	}
	// A flipped group has a share of the other sign.
	sum := 0
	for k, g := range w.groups {
		if slices.Contains(n.flipped, int(g)) {
			sum -= shares[k].Sign()
		} else {
			sum += shares[k].Sign()
		}
	}
	proved := sum == len(shares) || sum == -len(shares)
	w.proved.Store(proved)
	return proved, nil
}
