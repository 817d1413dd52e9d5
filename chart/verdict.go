package chart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// maxVerdicts is the most neurons that get a panel.
const maxVerdicts = 11

// Verdict draws what [separate.Neuron] found for each neuron of d: the plane that
// separates, or the two hulls with the witness and any plane with the fewest errors.
// A nil result is passed over. Of more than eleven, those that are not separable come first.
//
// With three or more classes, machine may be what [separate.Argmax] found. It gets the first panel,
// since the classes can be separable together where one is not from the rest.
func Verdict(d *perceptron.Dataset, results []*separate.Result, machine *separate.Result, opt Options) (*Figure, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	var neurons []int
	for _, separable := range []bool{false, true} {
		for k, res := range results {
			if res != nil && res.Separable == separable && len(neurons) < maxVerdicts {
				neurons = append(neurons, k)
			}
		}
	}
	if len(results) != layer.Neurons(d.Labels) || len(neurons) == 0 && machine == nil {
		return nil, message.New("chart:few_verdicts", "n", layer.Neurons(d.Labels))
	}
	slices.Sort(neurons)
	var panels []panel
	if d = withEncoder(d); machine != nil {
		sc, err := verdictScene(d, machine, opt)
		if err != nil {
			return nil, err
		}
		sc.title = opt.Language.text("chart:all_classes", "title", sc.title)
		panels = append(panels, sc.panel())
	}
	for _, k := range neurons {
		sc, err := verdictScene(oneNeuron(d, k, opt.Language), results[k], opt)
		if err != nil {
			return nil, err
		}
		if len(d.Labels) > 1 {
			sc.title = opt.Language.text("common:at", "place", d.Labels[k].Name, "cause", sc.title)
		} else if len(results) > 1 {
			sc.title = opt.Language.text("chart:against_rest", "class", sc.classes[1], "title", sc.title)
		}
		panels = append(panels, sc.panel())
	}
	if len(results) > maxVerdicts {
		panels[0].notes = append(panels[0].notes, opt.Language.text("chart:some_neurons", "shown", len(neurons), "n", len(results)))
	}
	return newGrid(opt.Language, panels), nil
}

func withEncoder(d *perceptron.Dataset) *perceptron.Dataset {
	named := *d
	if d.Encoder == nil {
		named.Encoder = fitting.Plain(d.X.Cols, len(d.Labels), d.X.Sparse())
	}
	return &named
}

// oneNeuron returns d with the two classes that one of its neurons tells apart.
func oneNeuron(d *perceptron.Dataset, neuron int, l Language) *perceptron.Dataset {
	one := *d
	if layer.Neurons(d.Labels) == len(d.Labels) {
		one.Labels, one.Y = d.Labels[neuron:][:1], d.Y[neuron:][:1]
		return &one
	}
	y, positive := layer.TargetRows(d.Labels, d.Y, neuron)
	one.Labels = []feature.Label{{Name: d.Labels[0].Name, Classes: []string{l.text("chart:the_rest"), d.Labels[0].Classes[positive]}}}
	one.Y = [][]int32{make([]int32, len(y))}
	for row, class := range y {
		if class == positive {
			one.Y[0][row] = 1
		}
	}
	return &one
}

func verdictScene(d *perceptron.Dataset, res *separate.Result, opt Options) (*scene, error) {
	l := opt.Language
	var m *perceptron.Model
	planes := res.Planes
	if !res.Separable {
		if opt.Witness = res; res.Fewest != nil {
			planes = []separate.Plane{res.Fewest.Plane}
		}
	}
	if planes != nil {
		m = &perceptron.Model{Labels: d.Labels, Encoder: d.Encoder}
		for _, plane := range planes {
			m.Weights, m.Bias = append(m.Weights, plane.Weights), append(m.Bias, plane.Bias)
		}
		if res.Margin > 0 {
			m.Training.Settings.Rule = perceptron.MaxMargin
		}
	}
	s, err := newSample(m, d, opt)
	if err != nil {
		return nil, err
	}
	sc := s.scene(m)
	size := l.text("chart:rows", "n", count(s.total)) + s.thinned()
	if !res.Separable {
		sc.title = cmp.Or(opt.Title, l.text("chart:not_separable"))
		var notes []string
		if m == nil || s.direct() {
			notes = append(notes, s.witnessNote(sc))
		}
		if f := res.Fewest; f != nil && f.AtLeast == f.AtMost {
			notes = append(notes, l.text("chart:fewest", "n", f.AtMost))
		} else if f != nil {
			notes = append(notes, l.text("chart:fewest_between", "least", f.AtLeast, "n", f.AtMost))
		}
		sc.notes = slices.Concat(notes, []string{size}, sc.notes)
		return sc, nil
	}
	if res.Margin > 0 {
		size = l.text("chart:with_margin", "margin", number(res.Margin), "rows", size)
	}
	if s.wrong > 0 {
		sc.notes = append(sc.notes, l.text("chart:rounded_plane"))
	}
	sc.title = cmp.Or(opt.Title, l.text("chart:separable"))
	sc.notes = slices.Concat(s.equations(m, sc), []string{size}, sc.notes)
	return sc, nil
}

func (s *sample) witnessNote(sc *scene) string {
	l := s.Language
	if sc.witness == nil && len(s.classes) > 2 {
		return l.text("chart:no_planes")
	}
	if sc.witness == nil {
		return l.text("chart:no_plane_through_origin")
	}
	if !s.direct() {
		return l.text("chart:common_point")
	}
	var point []string
	for _, v := range sc.witness[:len(sc.axes)] {
		point = append(point, precise(v, sc.digits()))
	}
	return l.text("chart:named_common_point", "point", strings.Join(point, ", "))
}
