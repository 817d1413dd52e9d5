package chart

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
)

// direct reports whether the rows can be shown along their own inputs.
// Lifted inputs bend a boundary, which only a flat view can draw.
func (s *sample) direct() bool { return s.plain <= 2 || s.plain == 3 && !s.encoder.Lifted() }

// scene lays out the sample with the boundary of m, which is the model that it last judged, or nil.
func (s *sample) scene(m *perceptron.Model) *scene {
	sc := &scene{language: s.Language, classes: s.classes, dots: slices.Clone(s.dots), hulls: s.hulls}
	if m != nil {
		s.judgeDots(sc, m)
	}
	switch {
	case s.direct():
		s.placeByInputs(sc, m)
	case m != nil:
		s.placeByNets(sc, m)
	default:
		s.placeBySpread(sc)
	}
	if s.small() {
		s.numberDots(sc)
	}
	for k := range sc.axes {
		reach := nothing()
		for _, d := range sc.dots {
			reach = reach.with(d.at[k])
		}
		if !s.direct() && sc.field != nil && (k == 0 || len(sc.field.neurons) > 1) {
			reach = reach.with(0) // the boundary is at 0: keep it in view
		}
		sc.axes[k].span = reach.padded(padding(len(sc.dots), len(sc.axes)))
	}
	if s.Witness != nil && (s.direct() || m == nil) {
		s.placeWitness(sc)
	}
	return sc
}

// small reports whether the rows are few enough to be worked by hand.
func (s *sample) small() bool { return s.total <= 20 }

// numberDots labels each row with its number, as in a trace. Rows in one place share a label.
func (s *sample) numberDots(sc *scene) {
	for i, row := range s.rows {
		if row < 0 {
			continue
		}
		first := &sc.dots[max(0, slices.IndexFunc(sc.dots, func(d dot) bool { return d.at == sc.dots[i].at }))]
		if first.label != "" {
			first.label += ", "
		}
		first.label += strconv.Itoa(row + 1)
	}
}

// padding leaves more room about a few rows, whose boundary often runs close outside them.
func padding(rows, axes int) float64 {
	switch {
	case rows > 30:
		return 0.07
	case axes == 3:
		return 0.14
	}
	return 0.2
}

// judgeDots marks the rows, and gives the scene a field that lacks only its net inputs.
func (s *sample) judgeDots(sc *scene, m *perceptron.Model) {
	for i, d := range sc.dots {
		if d.marks&unseen == 0 {
			sc.dots[i].marks |= s.answers.marks(i, s.codes[d.class])
		}
	}
	sc.field = &field{neurons: neuronNames(m), rivals: hasRivals(m), margin: isWidest(m)}
	sc.field.level = len(m.Bias) == 1 && norm(m.Weights[0]) == 0
	for i := 0; !hasRivals(m) && i < len(s.codes); i++ {
		fires := make([]bool, len(s.codes[i]))
		for k, class := range s.codes[i] {
			fires[k] = class == 1
		}
		sc.field.codes = append(sc.field.codes, fires)
	}
}

func (s *sample) placeByInputs(sc *scene, m *perceptron.Model) {
	for k, input := range s.order {
		sc.axes = append(sc.axes, axis{name: s.nameOf(input)})
		for i := range sc.dots {
			sc.dots[i].at[k] = s.x.At(i, input)
		}
	}
	if m == nil {
		return
	}
	shown := *m
	shown.Encoder, shown.Calibration = s.encoder, nil
	p, inputs := perceptron.Prediction{}, make([]float64, s.plain)
	sc.field.net = func(at vec) []float64 {
		for k, input := range s.order {
			inputs[input] = at[k]
		}
		p.Scores = make([]float64, len(m.Bias))
		_ = shown.PredictInto(&p, inputs) // Net inputs that overflow are drawn as they are.
		return p.Scores
	}
	sc.field.curved, sc.field.ownLines = s.encoder.Lifted(), learntApart(m)
	sc.arrows = s.small() && s.plain == 2 && !sc.field.curved && (!sc.field.rivals || sc.field.ownLines)
	sc.square = sc.field.margin || sc.arrows
}

// placeByNets chooses two axes that settle the model's answer, so that a row's side of the boundary is its true one.
func (s *sample) placeByNets(sc *scene, m *perceptron.Model) {
	l, f, names := s.Language, sc.field, sc.field.neurons
	sc.notes = []string{l.text("chart:projection", "n", count(s.x.Cols))}
	score := func(name string) string { return "n(" + name + ")" }
	var place func(nets []float64, own []int) vec
	switch neurons := len(names); {
	case neurons == 1:
		length := norm(m.Weights[0])
		if length == 0 {
			length = 1
		}
		sc.axes = []axis{{name: l.text("chart:distance")}}
		place = func(nets []float64, _ []int) vec { return vec{nets[0] / length} }
		f.net = func(at vec) []float64 { return []float64{at[0] * length} }
	case neurons == 2:
		for _, name := range names {
			sc.axes = append(sc.axes, axis{name: l.text("chart:net_of", "name", name)})
		}
		place = func(nets []float64, _ []int) vec { return vec{nets[0], nets[1]} }
		f.net = func(at vec) []float64 { return at[:2] }
	case neurons == 3 && f.rivals:
		sc.axes = []axis{{name: score(names[0]) + " − " + score(names[1])}, {name: score(names[2]) + " − " + score(names[1])}}
		sc.notes = append(sc.notes, l.text("chart:n_is_net"))
		place = func(nets []float64, _ []int) vec { return vec{nets[0] - nets[1], nets[2] - nets[1]} }
		f.net = func(at vec) []float64 { return []float64{at[0], 0, at[1]} }
	default:
		sc.axes = []axis{{name: l.text("chart:least_net")}}
		if f.rivals {
			sc.axes[0].name = l.text("chart:lead")
		}
		place = func(nets []float64, own []int) vec { return vec{lead(nets, own)} }
		sc.unshaded, sc.field = true, &field{neurons: names[:1], codes: [][]bool{{true}}, margin: f.margin}
		sc.field.net = func(at vec) []float64 { return at[:1] }
	}
	across := make([]float64, len(sc.dots))
	for i, d := range sc.dots {
		sc.dots[i].at = place(s.answers.at(i), s.codes[d.class])
		across[i] = sc.dots[i].at[0]
	}
	if len(sc.axes) == 1 {
		sc.axes = append(sc.axes, axis{name: l.text("chart:remaining_spread")})
		if sc.unshaded { // a lead depends on the row's class, so it is no direction of the inputs
			sc.axes[1].name, across = s.component(1), make([]float64, len(across))
		}
		for i, up := range principal(s.x, across) {
			sc.dots[i].at[1] = up
		}
	}
}

func (s *sample) component(n int) string {
	return s.Language.text("chart:component", "n", n)
}

func (s *sample) placeBySpread(sc *scene) {
	first := principal(s.x)
	second := principal(s.x, first)
	for i := range sc.dots {
		sc.dots[i].at = vec{first[i], second[i]}
	}
	sc.axes = []axis{{name: s.component(1)}, {name: s.component(2)}}
	sc.notes = []string{s.Language.text("chart:projection_of_hulls", "n", count(s.x.Cols))}
	sc.hulls = hullsOf(len(sc.dots), len(s.classes), func(i int) (int, xy) {
		return sc.dots[i].class, xy{first[i], second[i]}
	})
}

// placeWitness puts the common point where its shares say. Both classes' shares sum to 1.
func (s *sample) placeWitness(sc *scene) {
	var point vec
	for _, share := range s.Witness.Witness {
		d := &sc.dots[slices.Index(s.rows, share.Row)]
		d.marks |= witnessing
		weight, _ := share.Share.Float64()
		for k := range point {
			point[k] += weight * d.at[k] / 2
		}
	}
	if s.Witness.Point != nil {
		sc.witness = &point
	}
}
