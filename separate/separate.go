// Package separate decides whether labelled rows can be split by planes, and proves the answer.
//
// With y = ±1, either some plane has y·(w·x + b) > 0 on every row, or a few rows show a point that
// lies in the convex hulls of both classes. Floating point proposes one of the two and exact arithmetic
// confirms it. Each float64, given or returned, stands for the shortest decimal that rounds to it:
// 0.1, 0.2 and 0.3 lie on a line.
package separate

import (
	"context"
	"math/big"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// ErrUndecided is wrapped by the error of every search that stops before it has a proof.
// That error also wraps the cause: [ErrWork], [ErrTooLarge] or the context's error.
var ErrUndecided = undecided(message.New("proof:none"))

// The causes of [ErrUndecided], apart from the context.
var (
	ErrWork     error = message.New("proof:work")
	ErrTooLarge error = message.New("proof:too_large")
)

func undecided(cause error) error { return message.New("proof:undecided", "cause", cause) }

// Options are the settings of a search.
type Options struct {
	NoBias    bool // planes must pass through the origin
	MaxMargin bool // find the planes farthest from the nearest row, not just any
	NoPlanes  bool // a yes may leave out its planes, which take memory for every column

	// WitnessOnly says that a yes is of no use, as for a sample. Sparse rows
	// that are too few for their columns to be likely to overlap are then left undecided.
	WitnessOnly bool

	Rows []int // the rows that take part, in rising order; nil: all

	// Guess holds planes to try before any search, such as those of a trained model: one for [Neuron],
	// one for each class for [Argmax]. Trying them takes a few passes over the rows, which Work does not limit.
	Guess []Plane

	// FewestErrors has [Neuron] go on to seek the plane that gets the fewest rows wrong: see [Result.Fewest].
	// What it finds depends on Seed, but not on Threads, of which 0 means every core.
	// Progress, if set, hears each time that the interval narrows.
	FewestErrors bool
	Seed         uint64
	Threads      int
	Progress     func(atLeast, atMost int)

	// Work limits the search, in about as many multiply-adds. Unlike a deadline
	// it gives the same outcome on every machine. 0: no limit.
	Work int64
}

// A Result is a verdict and its proof. Rows count from 0.
type Result struct {
	Separable bool

	// Planes prove a yes: one plane from [Neuron], one for each class from [Argmax].
	Planes []Plane

	// Witness proves a no. Over its entries, Σ share·(score of the row's class - score of the rival)
	// is zero for all planes, so the terms cannot all be positive. Where there is a bias and only two
	// classes take part, the shares of each sum to 1, and both average to Point.
	// Otherwise all shares together sum to 1 and Point is nil.
	Witness []Share
	Point   []float64

	Fewest *Fewest // set by [Neuron] under [Options.FewestErrors]

	Work int64 // what the search spent of [Options.Work]

	// The rest is set for a yes under [Options.MaxMargin]. The nearest rows then score 1.
	Margin  float64 // the least lead of a row's class over a rival, divided by the norm of all weights
	Support []int   // the rows that have that least lead
	Bound   float64 // Novikoff's limit on the online rule's updates from zero weights; may be +Inf
}

// A Plane gives a row x the score Weights·x + Bias.
type Plane struct {
	Weights []float64
	Bias    float64

	// Exact holds the weights and then the bias where float64 is too coarse for them, and is otherwise nil.
	// Weights and Bias are then only the nearest values, and may get rows wrong.
	Exact []*big.Rat
}

// A Share is one row of a witness.
type Share struct {
	Row   int
	Class int // the row's own; for [Neuron], 1 is positive and 0 negative
	Rival int
	Share *big.Rat
}

// Neuron decides whether one plane has every positive row strictly on its positive side
// and every other row strictly on the other. A witness has at most x.Cols + 2 rows,
// but for one of hundreds of sparse rows that floating point cannot thin so far.
func Neuron(ctx context.Context, x *matrix.Matrix, positive []bool, opt Options) (*Result, error) {
	p, err := newProblem(ctx, x, len(positive), opt)
	if err != nil {
		return nil, err
	}
	p.classes, p.first = 2, 1
	p.class = func(row int) (class int) {
		if positive[row] {
			class = 1
		}
		return class
	}
	return p.answer(opt)
}

// Argmax decides whether one plane for each class can give every row's own class
// the strictly largest score. class[i] is the class of row i, from 0 to classes - 1.
func Argmax(ctx context.Context, x *matrix.Matrix, class []int, classes int, opt Options) (*Result, error) {
	p, err := newProblem(ctx, x, len(class), opt)
	if err != nil {
		return nil, err
	}
	if classes < 2 {
		return nil, message.New("proof:two_classes")
	}
	members := make([][]int, classes)
	for i := range p.size() {
		row := p.row(i)
		c := class[row]
		if c < 0 || c >= classes {
			return nil, message.New("proof:no_class", "row", row+1, "last", classes-1)
		}
		members[c] = append(members[c], row)
	}
	p.classes, p.members = classes, members
	p.class = func(row int) int { return class[row] }
	return p.answer(opt)
}

func (p *problem) answer(opt Options) (*Result, error) {
	defer p.release()
	before := p.left
	seeksFewest := opt.FewestErrors && p.units() == 1
	if seeksFewest {
		opt.NoPlanes = false
		opt.MaxMargin = opt.MaxMargin && !p.needsNoWeights() // Such a plane has no margin to widen.
	}
	result, err := p.verdict(opt)
	if err == nil && seeksFewest {
		result.Fewest, err = p.fewest(result, opt)
	}
	if err != nil {
		return nil, err
	}
	result.Work = before - p.left
	return result, nil
}

func (p *problem) verdict(opt Options) (result *Result, err error) {
	solve := (*problem).decide
	if opt.MaxMargin {
		solve = (*problem).widest
	} else if opt.Guess != nil {
		result, err = p.try(opt.Guess)
	}
	guessed, used := result != nil, []int32(nil)
	if !guessed && err == nil {
		result, used, err = p.onUsedColumns(solve)
	}
	if err != nil {
		return nil, err
	}
	if opt.NoPlanes {
		result.Planes = nil
	}
	if guessed {
		for k := range result.Planes {
			result.Planes[k].Weights = slices.Clone(result.Planes[k].Weights)
		}
	}
	return result, p.widen(result, used)
}

// decide tries the cheap ways to a proof first. Each gives nil where it finds none.
//
// Equal rows of different classes are the witness that is easiest to act on, but on tall data to seek them
// costs more than all the rest. So past the first rows they are sought only after a no, and only if that took a
// pass over the rows: where a small sample already overlaps, to mend one pair would change nothing.
func (p *problem) decide() (result *Result, err error) {
	unknowns := int64(min(p.unknowns(), 1<<16))
	head := int(min(max(1<<17, unknowns*unknowns*unknowns)/int64(p.rowCost()), int64(p.size())))
	equalInHead := func() (*Result, error) { return p.equalRows(head) }
	for _, way := range []func() (*Result, error){equalInHead, p.perceptron, p.pairs, p.solveInFull} {
		result, err = way()
		if result != nil || err != nil {
			break
		}
	}
	if err != nil || result.Separable || len(result.Witness) <= 2 {
		return result, err
	}
	if head < p.size() && p.scanned {
		if pair, _ := p.equalRows(p.size()); pair != nil { // Whatever stops it, the first witness stands.
			return pair, nil
		}
	}
	return result, nil
}

// solveInFull asks floating point for a proof, and falls back on ever more exact ways.
func (p *problem) solveInFull() (*Result, error) {
	if result, err := p.solveSparse(); result != nil || err != nil {
		return result, err
	}
	guess, err := p.search(false)
	if err != nil {
		return nil, err
	}
	if guess.planes != nil {
		if result, err := guess.frame.shorten(guess.planes, guess.working); result != nil || err != nil {
			return result, err
		}
	}
	if result, err := p.witness(guess.support, nil); result != nil || err != nil {
		return result, err
	}
	support, err := p.searchResiduals(guess)
	if err != nil {
		return nil, err
	}
	if result, err := p.witness(support, nil); result != nil || err != nil {
		return result, err
	}
	return p.exactly(support, false)
}
