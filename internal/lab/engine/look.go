package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

// A view is the part of the data that the page has in sight.
type view struct {
	Axes   [2]int     `json:"axes"`   // across and up, among the columns in use; the second is -1 on a number line
	Window [4]float64 `json:"window"` // left, right, bottom, top
	Neuron int        `json:"neuron"` // the one in focus
	Asked  [][]cell   `json:"asked"`  // points to answer for, which are not trained on
}

func (v view) check(s *setup) error {
	x, y, columns := v.Axes[0], v.Axes[1], len(s.Inputs)
	axesFit := 0 <= x && x < columns && -1 <= y && y < columns && x != y
	if !axesFit || v.Neuron < 0 || !s.Data.holds(v.Asked) {
		return errDamaged
	}
	return atMost(maxAsked, len(v.Asked), "points")
}

// A surface is weights, ready to draw.
type surface struct {
	perceptron.Layer
	Grid *grid `json:"grid,omitempty"` // where added inputs or categories bend the boundary
}

// A grid has the net inputs at the corners of Cells × Cells cells: by row from the bottom, then column, then neuron.
type grid struct {
	Window [4]float64 `json:"window"`
	Cells  int        `json:"cells"`
	Nets   []float32  `json:"nets"`
}

func (t *trainingSet) surface(l perceptron.Layer, v view) surface {
	columns := t.setup.Inputs
	onAxes := len(columns) == 1 || len(columns) == 2 && v.Axes[1] >= 0
	if !onAxes || !t.Encoder.Lifted() && !slices.Contains(t.firstInputs(), -1) {
		return surface{Layer: l}
	}
	g := &grid{Window: v.Window, Cells: 64}
	if len(l.Bias) > 4 {
		g.Cells = 32
	}
	point, nets := make([]cell, len(t.setup.Data.Columns)), make([]float64, len(l.Bias))
	scorer, side := layer.Scorer{Layer: l}, g.Cells+1
	var p []float64
	for corner := range side * side {
		for axis, step := range []int{corner % side, corner / side}[:len(columns)] {
			j, low, high := columns[v.Axes[axis]], v.Window[2*axis], v.Window[2*axis+1]
			point[j] = t.setup.Data.cellAt(j, low+(high-low)*float64(step)/float64(g.Cells))
		}
		var err error
		if p, err = t.encode(p, point); err != nil {
			return surface{Layer: l}
		}
		scorer.Row(nets, p, nil)
		for _, net := range nets {
			if math.IsNaN(net) {
				net = 0
			}
			g.Nets = append(g.Nets, float32(max(-math.MaxFloat32, min(net, math.MaxFloat32))))
		}
	}
	return surface{l, g}
}

// cellAt returns the value at a place along a column's axis. The categories that are inputs stand at 0, 1, …, and
// their gap at -1.
func (d *Data) cellAt(column int, place float64) cell {
	switch count := len(d.Categories[column]); {
	case count == 0:
		return cell(place)
	case place < -0.5:
		return cell(math.NaN())
	default:
		return cell(min(int(place+0.5), cmp.Or(d.Common[column], count)-1, count-1))
	}
}

// A look is how some weights fare on the points.
type look struct {
	surface
	Wrong   []int    `json:"wrong"`            // rows, from 0
	OnLine  []int    `json:"onLine,omitempty"` // the rows for which a neuron of two classes has n = 0
	Answers []answer `json:"answers"`

	// Heights place the points on a third axis: the third input if there are just three,
	// and else what those off the two axes add to the net input of the neuron in focus.
	Heights []float64 `json:"heights,omitempty"`
}

// An answer is what the weights make of a point that was asked about.
type answer struct {
	Input  []float64 `json:"input"`
	Net    []float64 `json:"net"`
	Output []float64 `json:"output"` // among rivals, only the winner fires
	Values []string  `json:"values"` // the class, by label
	Height float64   `json:"height"`
}

func (t *trainingSet) look(l perceptron.Layer, v view) (look, error) {
	seen, m := look{surface: t.surface(l, v), Wrong: []int{}, Answers: []answer{}}, t.model(l)
	classes, nets, err := m.ClassifyRows(t.X, 1, true)
	if err != nil {
		return seen, err
	}
	inputs, w := t.firstInputs(), l.Weights[min(v.Neuron, len(l.Bias)-1)]
	axes := [2]int{inputs[v.Axes[0]], inputs[max(0, v.Axes[1])]}
	p := make([]float64, t.X.Cols)
	for i := range t.X.Rows {
		for k, y := range t.Y {
			if int32(classes[i*len(t.Y)+k]) != y[i] {
				seen.Wrong = append(seen.Wrong, i)
				break
			}
		}
		if n := len(l.Bias); n == len(t.Y) && slices.Contains(nets[i*n:][:n], 0) {
			seen.OnLine = append(seen.OnLine, i)
		}
		if len(p) >= 3 && v.Axes[1] >= 0 {
			seen.Heights = append(seen.Heights, height(t.X.DenseRow(p, i), w, axes))
		}
	}
	for _, row := range v.Asked {
		a, err := t.answer(m, row)
		if err != nil {
			return seen, err
		}
		a.Height = height(a.Input, w, axes)
		seen.Answers = append(seen.Answers, a)
	}
	return seen, nil
}

func (t *trainingSet) answer(m *perceptron.Model, row []cell) (a answer, err error) {
	if a.Input, err = t.encode(nil, row); err != nil {
		return a, err
	}
	classes, nets, err := m.ClassifyRows(&matrix.Matrix{Rows: 1, Cols: len(a.Input), Values: a.Input}, 1, true)
	if err != nil {
		return a, perceptron.ErrOverflow
	}
	a.Net = nets
	for k, class := range classes {
		a.Values = append(a.Values, m.Labels[k].Classes[class])
	}
	for _, fires := range t.fires(a.Values) {
		a.Output = append(a.Output, t.job.Options.Transfer.Output(fires))
	}
	return a, nil
}

// height takes the inputs that are the axes, where -1 is an axis of categories.
func height(p, w []float64, axes [2]int) float64 {
	if len(p) == 3 && min(axes[0], axes[1]) >= 0 && axes[0] != axes[1] {
		return p[3-axes[0]-axes[1]]
	}
	sum := 0.0
	for j := range p {
		if j != axes[0] && j != axes[1] {
			sum += w[j] * p[j]
		}
	}
	return sum
}
