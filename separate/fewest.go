package separate

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"
)

// Fewest says how few rows a plane can get wrong. A row on the plane counts as wrong.
type Fewest struct {
	AtLeast, AtMost int // equal, unless the search stopped short

	Plane Plane // gets AtMost rows wrong; under [Options.MaxMargin] it has the widest margin on the others
	Wrong []int // those rows

	// Tree proves AtLeast, in the form that package certificate describes and checks.
	// It is empty where the witness, or the equal rows of different classes, prove as much.
	Tree []byte

	Stopped error // why the search stopped short, if it did; it wraps [ErrUndecided]
}

// The limits that keep memory bounded: the numbers in the rows, and the bytes of a tree.
const (
	maxFewestCells = maxCells / 4
	maxTree        = 32 << 20
)

// Each goal starts afresh. So once one has taken enough work to tell the pace, the last few steps are taken as one.
const (
	longGoal  = 1e9
	lastSteps = 3
)

// A fewestSearch closes in on the fewest errors from both sides.
//
// Some best plane touches no row, so a row that it gets wrong is right when its class is flipped. The search
// branches on that choice, and both branches are constraints a·w > 0, where a = y·(1, x).
type fewestSearch struct {
	*problem
	Fewest
	opt Options

	groups  []group
	groupOf []int        // for each row that takes part; -1 if it has none
	forced  int          // the errors that no plane avoids, as among equal rows of different classes
	whole   [][]*big.Int // for each group, a; each column is scaled to whole numbers
}

// A group stands for equal rows, of which one class has more than the other.
type group struct {
	first  int // the place of the first row of that class among those that take part
	weight int // how many more
}

// A prover returns a tree which proves that every plane makes at least goal errors, or as many as the best plane
// known makes. It offers the better planes that it meets, and may return nil if one of them is below the goal.
// The effort is the work that the proof is expected to take.
type prover func(goal int, effort int64) (tree []byte, err error)

// fewest returns what can be proved of the fewest errors, given the verdict.
func (p *problem) fewest(verdict *Result, opt Options) (*Fewest, error) {
	if verdict.Separable {
		return &Fewest{Plane: verdict.Planes[0]}, nil
	}
	s := &fewestSearch{problem: p, opt: opt}
	s.startConstant()
	err := s.raiseGoals()
	if errors.Is(err, ErrUndecided) {
		if s.AtLeast < s.AtMost {
			s.Stopped = err
		}
		err = nil
	}
	if err == nil && opt.MaxMargin && s.groupOf != nil && !errors.Is(p.ctx.Err(), context.Canceled) {
		err = s.widenMargin()
	}
	return new(s.Fewest), err
}

// widenMargin moves the best plane to the widest margin. It is one solve, and is done even when the search has run out.
func (s *fewestSearch) widenMargin() error {
	free := *s.problem
	free.budget = unlimited(context.WithoutCancel(s.ctx))
	defer free.release()
	s.problem = &free
	return s.take(s.allBut(s.Wrong), true)
}

// startConstant starts from the plane with no weights, and from the one error that a witness proves.
func (s *fewestSearch) startConstant() {
	var members [2][]int
	for i := range s.size() {
		row := s.row(i)
		members[s.class(row)] = append(members[s.class(row)], row)
	}
	switch {
	case !s.bias:
		s.Plane, s.Wrong = s.constant(0), slices.Sorted(slices.Values(slices.Concat(members[:]...)))
	case len(members[0]) < len(members[1]):
		s.Plane, s.Wrong = s.constant(1), members[0]
	default:
		s.Plane, s.Wrong = s.constant(-1), members[1]
	}
	s.AtLeast, s.AtMost = 1, len(s.Wrong)
}

func (p *problem) constant(bias float64) Plane {
	return Plane{Weights: make([]float64, p.x.Cols), Bias: bias}
}

// raiseGoals proves ever higher goals, each by a step that should triple the work, so that it can stop at any time.
func (s *fewestSearch) raiseGoals() error {
	if err := s.merge(); err != nil {
		return err
	}
	s.AtLeast = max(s.AtLeast, s.forced)
	if s.report(); s.AtLeast == s.AtMost {
		return nil
	}
	if len(s.groups) == 0 {
		return s.offer(nil)
	}
	newProver := s.byPacking
	if s.width() <= cellWidth {
		newProver = s.byCells
	}
	prove, err := newProver()
	if err != nil {
		return err
	}
	step, last := 1+float64(s.AtMost-s.AtLeast)/8, int64(0)
	for s.AtLeast < s.AtMost {
		goal, before := s.AtLeast+int(math.Round(step)), s.left
		stepsLeft := float64(s.AtMost-s.AtLeast) / step
		nearlyThere, restartsCostMore := stepsLeft <= 1.5, stepsLeft <= lastSteps && last > longGoal
		if nearlyThere || restartsCostMore {
			goal = s.AtMost
		}
		tree, err := prove(goal, 3*last)
		if err != nil {
			return err
		}
		if tree == nil {
			continue
		}
		s.AtLeast, s.Tree = min(goal, s.AtMost), tree
		s.report()
		work := before - s.left
		if last > 0 {
			growth := max(math.Log(float64(work)/float64(last))/math.Log(3), 0.5)
			step = max(1, step/growth)
		}
		last = work
	}
	return nil
}

func (s *fewestSearch) report() {
	if s.opt.Progress != nil {
		s.opt.Progress(s.AtLeast, s.AtMost)
	}
}

// width returns the number of entries in a.
func (s *fewestSearch) width() int { return s.x.Cols + s.biases() }

// sign returns y for the i-th row that takes part.
func (s *fewestSearch) sign(i int) float64 { return float64(2*s.class(s.row(i)) - 1) }

// merge finds the groups. Of equal rows with p positives and q negatives, min(p, q) are wrong under any plane.
func (s *fewestSearch) merge() error {
	if s.size() > maxFewestCells/max(s.width(), 1) {
		return errTooLarge
	}
	if err := errors.Join(s.reserve(24*s.size()*s.width()), s.spend(s.size()*s.width(), 2*bigCost)); err != nil {
		return err
	}
	rows, order := make([][]float64, s.size()), count(s.size())
	for i := range rows {
		if err := s.finite(s.row(i)); err != nil {
			return err
		}
		rows[i] = slices.Repeat([]float64{1}, s.width())
		s.x.DenseRow(rows[i][s.biases():], s.row(i))
	}
	slices.SortStableFunc(order, func(i, j int) int { return slices.Compare(rows[i], rows[j]) })
	s.groupOf = slices.Repeat([]int{-1}, s.size())
	for len(order) > 0 {
		var members [2][]int
		values := rows[order[0]]
		for ; len(order) > 0 && slices.Equal(rows[order[0]], values); order = order[1:] {
			class := s.class(s.row(order[0]))
			members[class] = append(members[class], order[0])
		}
		few, many := members[0], members[1]
		if len(few) > len(many) {
			few, many = many, few
		}
		s.forced += len(few)
		if !slices.ContainsFunc(values, isNonZero) {
			s.forced += len(many)
		} else if len(many) > len(few) {
			for _, i := range slices.Concat(few, many) {
				s.groupOf[i] = len(s.groups)
			}
			s.groups = append(s.groups, group{many[0], len(many) - len(few)})
		}
	}

	s.whole = make([][]*big.Int, len(s.groups))
	column := make([]float64, len(s.groups))
	for j := range s.width() {
		for g, group := range s.groups {
			column[g] = s.sign(group.first) * rows[group.first][j]
		}
		whole, _ := integers(column)
		for g, n := range whole {
			s.whole[g] = append(s.whole[g], n)
		}
	}
	return nil
}

func isNonZero(v float64) bool { return v != 0 }

// errorsOf returns the errors of a plane that gets just those groups wrong.
func (s *fewestSearch) errorsOf(wrong []int) int {
	total := s.forced
	for _, g := range wrong {
		total += s.groups[g].weight
	}
	return total
}

// offer takes a plane that gets only those groups wrong, if there is one and it is the best so far.
func (s *fewestSearch) offer(wrong []int) error {
	if s.errorsOf(wrong) >= s.AtMost {
		return nil
	}
	flipped := make([]bool, len(s.groups))
	for _, g := range wrong {
		flipped[g] = true
	}
	var right []int
	for i, g := range s.groupOf {
		if g >= 0 && (s.sign(i) == s.sign(s.groups[g].first)) != flipped[g] {
			right = append(right, s.row(i))
		}
	}
	return s.take(right, false)
}

// take makes the best plane one that gets those rows right, if there is one.
func (s *fewestSearch) take(right []int, widest bool) error {
	for {
		plane, err := s.planeFor(right, widest)
		if plane == nil {
			return err
		}
		// The plane may get more rows right than it was asked to, and can be moved off any one row that it touches.
		wrong, touched, err := s.judge(*plane)
		if err != nil {
			return err
		}
		more := s.allBut(wrong)
		if touched >= 0 {
			more = append(more, touched)
			slices.Sort(more)
		} else if len(more) == len(right) || !widest {
			s.Plane, s.Wrong, s.AtMost = *plane, wrong, len(wrong)
			s.report()
			return nil
		}
		right = more
	}
}

// planeFor returns a plane that gets those rows right, or nil if there is none.
func (s *fewestSearch) planeFor(rows []int, widest bool) (*Plane, error) {
	if len(rows) == 0 {
		return new(s.constant(0)), nil
	}
	part := *s.problem
	part.subset = rows
	if part.needsNoWeights() {
		return new(s.constant(float64(2*s.class(rows[0]) - 1))), nil
	}
	solve := part.solveInFull
	if widest {
		solve = part.widest
	}
	result, err := solve()
	if err != nil || !result.Separable {
		return nil, err
	}
	return &result.Planes[0], nil
}

// needsNoWeights reports whether a bias alone gets every row right, as they are all of one class.
func (p *problem) needsNoWeights() bool {
	for i := range p.size() {
		if p.class(p.row(i)) != p.class(p.row(0)) {
			return false
		}
	}
	return p.bias
}

// judge returns the rows that a plane gets wrong, in exact arithmetic.
// It also returns a row that lies on this plane but not on all, or -1.
func (s *fewestSearch) judge(plane Plane) (wrong []int, touched int, err error) {
	m, touched := planes{{}, plane}, -1
	exact := s.exactNeuron(plane)
	err = s.eachUncertain(m, 0, func(c constraint) (bool, error) {
		if s.lead(m, c) < -roundingError(s.x.Cols, s.magnitude(m, c)) {
			wrong = append(wrong, c.row)
			return true, nil
		}
		v, err := s.exactVector(c)
		if err != nil {
			return false, err
		}
		sign := exact.lead(v).Sign()
		if sign <= 0 {
			wrong = append(wrong, c.row)
		}
		if sign == 0 && len(v.weights)+len(v.biases) > 0 {
			touched = c.row
		}
		return true, nil
	})
	return wrong, touched, err
}

// allBut returns the rows that take part, without some, which are in rising order.
func (p *problem) allBut(some []int) (others []int) {
	for i := range p.size() {
		if _, found := slices.BinarySearch(some, p.row(i)); !found {
			others = append(others, p.row(i))
		}
	}
	return others
}

// appendGroup appends a group to a tree, as the number of its first row, from 1.
func (s *fewestSearch) appendGroup(tree []byte, g int) []byte {
	return binary.AppendUvarint(tree, uint64(s.groups[g].first+1))
}
