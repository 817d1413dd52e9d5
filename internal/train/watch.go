package train

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/layer"
)

// A Step is the showing of one row, in the data's own units. Its slices are valid until the next.
type Step struct {
	Pass, Row int // the row among those of all blocks
	Input     []float64
	On        []bool // whether each neuron should fire
	Nets      []float64
	Margins   []float64 // y·n; under Argmax one value, the lead of the row's class over its best rival
	Updated   bool
	Exact     bool
	Change    Layer
	After     Layer
	Alpha     [][]float64
}

var errUpdateLimit = errors.New("update limit")

// rowByRow shows the rows one at a time to all groups, so that the run can report each step and stop after any.
func (r *run) rowByRow(b *Block, order []int32, pass int) error {
	for _, i := range order {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		before := r.updates()
		for _, g := range r.groups {
			if err := g.Step(b, int(i), int(i)); err != nil {
				return err
			}
		}
		if r.OnStep != nil {
			r.report(b, int(i), pass, r.updates() > before)
		}
		if r.usedUp() {
			return errUpdateLimit
		}
	}
	return nil
}

func (r *run) report(b *Block, i, pass int, updated bool) {
	s, u := &r.step, &r.units
	if pass != s.Pass || updated || s.Updated || r.Alpha > 0 {
		now := r.working().Clone()
		if r.Batch { // whose change is no row's
			r.reported = now
		}
		s.After, s.Change = u.convert(unmoved, now), u.convert(unmoved, minus(now, r.reported))
		s.Alpha, r.reported = r.alpha(), now
	}
	s.Pass, s.Row, s.Updated, s.Exact = pass, b.first+i, updated, r.exact
	s.Input = convert(unmoved, b.X.DenseRow(make([]float64, b.X.Cols), i), u.input)
	s.On, s.Nets, s.Margins = s.On[:0], s.Nets[:0], s.Margins[:0]
	for _, g := range r.groups {
		for k, n := range g.nets {
			on := b.Y[g.targets[k].Label][i] == g.targets[k].Class
			s.On, s.Nets, s.Margins = append(s.On, on), append(s.Nets, n), append(s.Margins, sign(on)*n)
		}
	}
	if r.Argmax {
		own := int(b.Y[0][i])
		s.Margins = append(s.Margins[:0], s.Nets[own]-s.Nets[bestRival(s.Nets, own)])
	}
	s.Nets, s.Margins = convert(unmoved, s.Nets, u.input+u.weight), convert(unmoved, s.Margins, u.input+u.weight)
	r.OnStep(*s)
}

// alpha returns each neuron's α for each row, in the data's own units; nil unless the rule is the dual one.
func (r *run) alpha() (all [][]float64) {
	for _, g := range r.groups {
		for _, alpha := range g.alpha {
			all = append(all, convert(unmoved, alpha, r.units.weight-r.units.input))
		}
	}
	return all
}

// gram returns the inner products of the rows, in the data's own units; nil unless the rule is the dual one
// and the rows are few. The run itself has no need of them: W = Σ α·y·p gives the same net inputs in less time.
func (r *run) gram() (all [][]float64) {
	const mostRows = 200
	if !r.Dual || r.Whole.X.Rows > mostRows {
		return nil
	}
	x := r.Whole.X
	row := layer.Scorer{Layer: layer.Append(Layer{}, make([]float64, x.Cols), 0)}
	for i := range x.Rows {
		products := make([]float64, x.Rows)
		x.DenseRow(row.Weights[0], i)
		row.Block(products, x, 0, x.Rows)
		all = append(all, convert(unmoved, products, 2*r.units.input))
	}
	return all
}

// updates returns the number of rows so far on which some neuron moved.
func (r *run) updates() (count int) {
	for _, g := range r.groups {
		count += g.movingRows
	}
	return count
}

// countUpdate counts row i of b, unless another group has.
func (g *Group) countUpdate(b *Block, i int) {
	bit := uint32(1) << (i % 32)
	if b.counted == nil || atomic.OrUint32(&b.counted[i/32], bit)&bit == 0 {
		g.movingRows++
	}
}

// MostTies is the number of ties that a run notes.
const MostTies = 8

// A Tie is a row that lay exactly on the edge between an update and none. Both numbers count from 0.
type Tie struct{ Step, Row int }

// noteTie notes row i, unless the weights are a zero start, whose n = 0 no arithmetic can miss.
func (g *Group) noteTie(b *Block, i int, n *neuron) {
	if len(g.ties) < MostTies && n.nonZero && (g.ties == nil || g.ties[len(g.ties)-1].Step != g.Shown) {
		g.ties = append(g.ties, Tie{g.Shown, b.first + i})
	}
}

func (r *run) ties() (all []Tie) {
	for _, g := range r.groups {
		all = append(all, g.ties...)
	}
	slices.SortFunc(all, func(a, b Tie) int { return cmp.Compare(a.Step, b.Step) })
	all = slices.Compact(all)
	return all[:min(len(all), MostTies)]
}
