package separate

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
)

// try proves the guess, or else the guess with its biases moved so as to break ties as a model does:
// a neuron fires at 0, and of equal scores the first wins.
func (p *problem) try(guess []Plane) (*Result, error) {
	unfit := func(plane Plane) bool { return len(plane.Weights) != p.x.Cols || !p.bias && plane.Bias != 0 }
	if len(guess) != p.units() || slices.ContainsFunc(guess, unfit) {
		return nil, message.New("proof:bad_guess")
	}
	m := make(planes, p.first, p.classes)
	for _, plane := range guess {
		m = append(m, Plane{Weights: plane.Weights, Bias: plane.Bias})
	}
	free := *p
	free.budget = unlimited(p.ctx)
	defer free.release()
	if result, err := free.prove(m); result != nil || err != nil || !p.bias {
		return result, err
	}
	least := 1.0 // at most the least lead above 0
	err := free.scan(m, func([]float64) float64 { return least }, func(_ constraint, lead float64) bool {
		if lead > 0 {
			least = min(least, lead)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	step := -least / float64(p.classes)
	if p.first == 1 {
		step = -step
	}
	for class := range m {
		m[class].Bias += float64(float64(class) * step)
	}
	return free.prove(m)
}

// equalRows looks for equal rows of different classes among the first n.
func (p *problem) equalRows(n int) (*Result, error) {
	cost := 2*p.rowCost() + 64
	affordable := p.spare(n, cost) && p.reserve(2*n) == nil
	if !affordable || p.x.Rows > math.MaxInt32 {
		return nil, nil
	}
	// Open addressing keeps this to a few bytes a row: a slot holds a hash's top half and one more than a row.
	const rowBits = 1<<32 - 1
	slots := make([]uint64, 2*n+1)
	for i := range n {
		if err := p.pace(i, cost); err != nil {
			return nil, err
		}
		row := p.row(i)
		tag := p.hash(row) &^ rowBits
		at := int(tag >> 32 * uint64(len(slots)) >> 32)
		for slots[at] != 0 && slots[at]&^rowBits != tag {
			at = (at + 1) % len(slots)
		}
		if slots[at] == 0 {
			slots[at] = tag | uint64(row+1)
		} else if other := int(slots[at]&rowBits) - 1; p.class(other) != p.class(row) {
			result, err := p.witness([]constraint{{other, p.class(row)}, {row, p.class(other)}}, nil)
			if result != nil || err != nil {
				return result, err
			}
		}
	}
	return nil, nil
}

// hash mixes the values of a row and their columns. A zero adds nothing.
func (p *problem) hash(row int) (h uint64) {
	const golden = 0x9e3779b97f4a7c15
	values, index := p.x.Row(row)
	for k, v := range values {
		key := uint64(column(index, k)+1) * golden
		high, low := bits.Mul64(math.Float64bits(v+0), key^key>>32)
		h += high ^ low
	}
	return (h ^ h>>29) * golden
}

// wide is the number of unknowns from which a perceptron's epochs cost little beside the search.
const wide = 1000

// perceptron runs the online rule on wide data, which it often separates at once, and in little memory.
func (p *problem) perceptron() (*Result, error) {
	if p.unknowns() < wide || p.units()*p.x.Cols > maxCells {
		return nil, nil
	}
	m := p.zeroPlanes()
	shuffled := *p
	shuffled.subset = make([]int, p.size())
	for i := range shuffled.subset {
		shuffled.subset[i] = p.row(i)
	}
	order, random := shuffled.subset, rand.New(rand.NewPCG(1, 1))
	var updates []int // in each epoch
	for len(updates) < 100 && p.spare(p.size(), p.units()*p.rowCost()) && !p.stalled(updates) {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		last, count := -1, 0 // the row of the latest update, and how many there were
		bar := func(row []float64) float64 { return 1e-6 * kernel.Dot(row, row) }
		err := shuffled.scan(m, bar, func(c constraint, _ float64) bool {
			if c.row != last {
				p.step(&m[p.class(c.row)], c.row, 1)
				p.step(&m[c.rival], c.row, -1)
				last, count = c.row, count+1
			}
			return true
		})
		if err != nil {
			return nil, err
		}
		if count == 0 {
			return p.prove(m)
		}
		updates = append(updates, count)
	}
	return nil, nil
}

// stalled reports whether the updates on sparse rows have stopped falling, so that solveSparse would do better.
// A few updates rise and fall by chance, so those get ten epochs.
func (p *problem) stalled(updates []int) bool {
	n := len(updates)
	if !p.x.Sparse() || n < 3 {
		return false
	}
	few, falling := updates[n-1] < p.size()/100, 5*updates[n-1] <= 4*updates[n-3]
	return !falling && (!few || n >= 10)
}

func (p *problem) step(plane *Plane, row int, sign float64) {
	if plane.Weights == nil {
		return
	}
	if values, index := p.x.Row(row); p.x.Sparse() {
		kernel.SparseAxpy(plane.Weights, sign, values, index)
	} else {
		kernel.Axpy(plane.Weights, sign, values)
	}
	if p.bias {
		plane.Bias += sign
	}
}

// pairs looks for two classes that no plane splits. Their witness is shorter, and found sooner, than one among all classes.
func (p *problem) pairs() (*Result, error) {
	if p.classes < 3 {
		return nil, nil
	}
	for b := range p.members {
		for a := range b {
			if len(p.members[a]) == 0 || len(p.members[b]) == 0 {
				continue
			}
			pair := *p
			pair.subset, pair.classes, pair.first = slices.Concat(p.members[a], p.members[b]), 2, 1
			pair.class = func(row int) int { return (p.class(row) - a) / (b - a) }
			result, err := pair.solveInFull()
			if err != nil {
				return nil, err
			}
			for i := range result.Witness {
				s := &result.Witness[i]
				s.Class, s.Rival = a+s.Class*(b-a), a+s.Rival*(b-a)
			}
			if !result.Separable {
				return result, nil
			}
		}
	}
	return nil, nil
}
