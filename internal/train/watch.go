package train

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// The root package gives users Pass, Step and Tie, and says what their fields mean.

// A Pass sums up one showing of all the rows.
type Pass struct {
	Number  int     `json:"pass"`
	Errors  int     `json:"errors"`
	Updates int     `json:"updates"`
	MAE     float64 `json:"mae"`
}

// A Step is the showing of one row, in the data's own units.
type Step struct {
	Pass, Row                  int
	Input                      []float64
	Net, Output, Target, Error []float64
	Y, Margin, Factor          []float64
	Updated, Exact             bool
	Change, After              Layer
	Alpha                      [][]float64
}

// A Tie is a step that lay exactly on the edge between an update and none.
type Tie struct{ Step, Pass, Row int }

// meanError returns the mean of |e| over the rows and neurons of a pass with that many errors.
func (r *run) meanError(errors int) float64 {
	miss := 1 - r.Off
	if r.Rule.competes() {
		miss *= 2 // A wrong row has one neuron wrongly on and one wrongly off.
	}
	return float64(errors) * miss / float64(r.Rows*len(r.Targets))
}

// report tells of the step that all the groups have just taken on row i.
func (r *run) report(b *Block, i, pass int, updated bool) {
	s, u := &r.step, &r.units
	sameWeights := pass == s.Pass && !updated && !s.Updated && r.Alpha == 0
	if !sameWeights {
		r.reportWeights(s)
	}
	s.Pass, s.Row, s.Updated, s.Exact = pass, r.groups[0].firstRow+i, updated, r.exact
	s.Input = convert(unmoved, b.X.DenseRow(make([]float64, b.X.Cols), i), u.input)

	var n []float64
	s.Factor = nil
	for _, g := range r.groups {
		n, s.Factor = append(n, g.n...), append(s.Factor, g.e...)
		clear(g.e) // A step with no update may leave it as it was.
	}
	r.reportSignals(s, n, &truth{r.Targets, b, i})
	s.Net, s.Margin = convert(unmoved, n, u.input+u.weight), convert(unmoved, s.Margin, u.input+u.weight)
	r.OnStep(*s)
}

func (r *run) reportWeights(s *Step) {
	now := r.working().Clone()
	if r.Kind == Batched { // Its change is no row's.
		r.reported = now
	}
	change := now.Clone()
	for k, w := range change.Weights {
		kernel.Axpy(w, -1, r.reported.Weights[k])
		change.Bias[k] -= r.reported.Bias[k]
	}
	s.After, s.Change = r.units.convert(unmoved, now), r.units.convert(unmoved, change)
	s.Alpha, r.reported = r.alphaSoFar(), now
}

// reportSignals fills in what follows from the net inputs n.
func (r *run) reportSignals(s *Step, n []float64, t *truth) {
	s.Output, s.Target, s.Error, s.Y, s.Margin = s.Output[:0], s.Target[:0], s.Error[:0], s.Y[:0], s.Margin[:0]
	competes, winner := r.Rule.competes(), layer.Winner(n)
	for k := range n {
		fires := t.fires(k, n[k])
		if competes {
			fires = k == winner
		}
		s.Output = append(s.Output, output(fires, r.Off))
		s.Target = append(s.Target, output(t.on(k), r.Off))
		s.Error = append(s.Error, s.Target[k]-s.Output[k])
		s.Y = append(s.Y, sign(t.on(k)))
		s.Margin = append(s.Margin, s.Y[k]*n[k])
	}
	if competes {
		own := t.own()
		s.Margin = append(s.Margin[:0], n[own]-n[layer.Rival(n, own)])
	}
}

// alphaSoFar returns each neuron's α for each row, in the data's own units; nil unless the weights are dual.
func (r *run) alphaSoFar() (all [][]float64) {
	for _, alpha := range r.alpha {
		all = append(all, convert(unmoved, alpha, r.units.weight-r.units.input))
	}
	return all
}

// gram returns the inner products of the rows, in the data's own units; nil unless the weights are dual
// and the rows are few.
func (r *run) gram() (all [][]float64) {
	const mostRows = 200
	if r.Kind != Dual || r.Rows > mostRows {
		return nil
	}
	x := r.Whole.X
	row := layerIn(make([]float64, x.Cols), 1)
	for i := range x.Rows {
		products := make([]float64, x.Rows)
		x.DenseRow(row.Weights[0], i)
		scoreBy(row)(products, x, 0, x.Rows)
		all = append(all, convert(unmoved, products, 2*r.units.input))
	}
	return all
}

// MostTies is the number of ties that a run notes.
const MostTies = 8

// A tieWatch is a rule that also notes its group's ties. Their steps count from 0, and they have no pass yet.
type tieWatch struct {
	Rule
	group *Group
	ties  []Tie
}

func (w *tieWatch) errors(e, n []float64, t *truth, margin float64) counts {
	if len(w.ties) < MostTies && w.tied(n, t, margin) {
		w.ties = append(w.ties, Tie{Step: w.group.Shown, Row: w.group.firstRow + t.row})
	}
	return w.Rule.errors(e, n, t, margin)
}

// tied reports whether a last bit could change the step. It cannot at a zero start, whose n is 0 in any arithmetic.
func (w *tieWatch) tied(n []float64, t *truth, margin float64) bool {
	nonZero := w.group.plain.nonZero
	if !w.competes() {
		for k := range n {
			if sign(t.on(k))*n[k] == margin && nonZero[k] {
				return true
			}
		}
		return false
	}
	own := t.own()
	rival := layer.Rival(n, own)
	if n[own]-n[rival] > margin {
		return false
	}
	_, takesAll := w.Rule.(ByAllRivals)
	for k := range n {
		onEdge := k != own && n[own]-n[k] == margin && (nonZero[k] || nonZero[own])
		equalsRival := k != own && k != rival && n[k] == n[rival] && (nonZero[k] || nonZero[rival])
		if onEdge && (takesAll || k == rival) || equalsRival && !takesAll {
			return true
		}
	}
	return false
}

// ties returns the first ties of all the groups.
func (r *run) ties() (all []Tie) {
	for _, w := range r.tieWatches {
		for _, tie := range w.ties {
			all = append(all, Tie{Step: tie.Step + 1, Pass: tie.Step/r.Rows + 1, Row: tie.Row})
		}
	}
	slices.SortFunc(all, func(a, b Tie) int { return cmp.Compare(a.Step, b.Step) })
	all = slices.Compact(all)
	return all[:min(len(all), MostTies)]
}
