package separate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// maxCells is the most numbers that one table of the solver may hold. It keeps a few such tables.
const maxCells = 1 << 24

var errTooLarge = undecided(ErrTooLarge)

// A problem asks for planes under which every row's class leads every rival (Kesler's construction).
// A neuron is the case of two classes where class 0 always scores zero.
type problem struct {
	x       *matrix.Matrix
	subset  []int // the rows that take part; nil: all
	class   func(row int) int
	classes int
	first   int     // the first class that has weights: 1 for a neuron, else 0
	members [][]int // the rows of each class; nil for a neuron
	bias    bool    // the solvers hold that of class 0 at zero, as only differences count
	*budget

	witnessOnly bool // as in [Options]

	cells []float64 // the memory of the latest frame
}

// A constraint is one inequality: the class of row must score more than rival.
type constraint struct{ row, rival int }

func compareConstraints(a, b constraint) int { return cmp.Or(a.row-b.row, a.rival-b.rival) }

func newProblem(ctx context.Context, x *matrix.Matrix, labels int, opt Options) (*problem, error) {
	if x == nil || x.Rows == 0 || opt.Rows != nil && len(opt.Rows) == 0 {
		return nil, message.New("proof:no_rows")
	}
	if err := x.Validate(); err != nil {
		return nil, err
	}
	if labels != x.Rows {
		return nil, message.New("proof:label_count", "rows", x.Rows, "labels", labels)
	}
	for i, row := range opt.Rows {
		if row < 0 || row >= x.Rows || i > 0 && row <= opt.Rows[i-1] {
			return nil, message.New("proof:row_order", "last", x.Rows-1)
		}
	}
	m := &budget{ctx: ctx, left: cmp.Or(opt.Work, math.MaxInt64)}
	return &problem{x: x, subset: opt.Rows, bias: !opt.NoBias, budget: m, witnessOnly: opt.WitnessOnly}, nil
}

// size returns the number of rows that take part.
func (p *problem) size() int {
	if p.subset != nil {
		return len(p.subset)
	}
	return p.x.Rows
}

// row returns the i-th row that takes part.
func (p *problem) row(i int) int {
	if p.subset != nil {
		return p.subset[i]
	}
	return i
}

// rival returns the k-th of the classes other than the given one.
// It has no branch, as the classes of a scan's rows cannot be foreseen.
func (p *problem) rival(class, k int) int { return k + 1 + (k-class)>>31 }

// units returns the number of planes sought.
func (p *problem) units() int { return p.classes - p.first }

// biases returns the number of biases sought.
func (p *problem) biases() int {
	if p.bias {
		return p.classes - 1
	}
	return 0
}

// unknowns bounds the number of weights and biases that matter.
func (p *problem) unknowns() int { return p.units()*min(p.x.Cols, len(p.x.Values)) + p.biases() }

// rowCost is the work of reading an average row.
func (p *problem) rowCost() int { return len(p.x.Values)/p.x.Rows + 16 }

// sample returns about n constraints, evenly spread. The first of them link all the classes.
func (p *problem) sample(n int) []constraint {
	rivals := p.classes - 1
	n = min(n, p.size()*rivals)
	constraints := make([]constraint, 0, n+rivals)
	add := func(row, k int) { constraints = append(constraints, constraint{row, p.rival(p.class(row), k)}) }
	for k := range rivals {
		add(p.row(0), k)
	}
	for i := range n {
		if at := int(int64(i) * int64(p.size()) / int64(n)); at > 0 {
			add(p.row(at), i%rivals)
		}
	}
	return constraints
}

// union returns the constraints of a, then those of b that a lacks.
func union(a, b []constraint) []constraint {
	all := slices.Clone(a)
	seen := setOf(a)
	for _, c := range b {
		if !seen[c] {
			all = append(all, c)
		}
	}
	return all
}

func setOf(constraints []constraint) map[constraint]bool {
	set := make(map[constraint]bool, len(constraints))
	for _, c := range constraints {
		set[c] = true
	}
	return set
}

// bridge reports whether constraints[i] is the only link between two groups of classes.
// Such a constraint has no share, but it alone fixes a bias, so it stays active.
func (p *problem) bridge(constraints []constraint, i int) bool {
	if !p.bias {
		return false
	}
	parent := make([]int, p.classes) // one more than the parent; 0 at a root
	root := func(class int) int {
		for parent[class] != 0 {
			class = parent[class] - 1
		}
		return class
	}
	for k, c := range constraints {
		if a, b := root(p.class(c.row)), root(c.rival); k != i && a != b {
			parent[a] = b + 1
			if root(p.class(constraints[i].row)) == root(constraints[i].rival) {
				return false
			}
		}
	}
	return true
}

// finite returns an error if the row holds a NaN or an infinity.
func (p *problem) finite(row int) error {
	values, index := p.x.Row(row)
	if kernel.Finite(kernel.Dot(values, values)) {
		return nil
	}
	for k, v := range values {
		if !kernel.Finite(v) {
			return message.New("proof:not_finite", "row", row+1, "column", column(index, k)+1, "value", v)
		}
	}
	return nil
}

// column returns the column of the k-th stored value of a row.
func column(index []int32, k int) int {
	if index == nil {
		return k
	}
	return int(index[k])
}
