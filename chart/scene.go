package chart

import (
	"math"
	"slices"
)

// A scene is rows placed along one, two or three axes, with a model or a witness among them.
type scene struct {
	language Language
	title    string
	notes    []string
	axes     []axis
	classes  []string
	dots     []dot

	field    *field // nil for none
	unshaded bool   // the field's sides are not the classes
	square   bool   // right angles matter, so both axes get one scale if they can
	arrows   bool   // each boundary shows its weight vector
	camera   *camera

	hulls   [][]vec // for each class, the corners of its convex hull
	witness *vec    // a point in both hulls
}

// A dot is one row.
type dot struct {
	at    vec
	class int
	marks
	label string
}

// marks are what may be special about a row.
type marks uint8

const (
	wrong      marks = 1 << iota // the model gives it another class
	support                      // it touches the margin
	witnessing                   // it is a part of the witness
	unseen                       // it was not trained on, and has the class that the model gives it
	current                      // it has just moved the boundary
)

// panel chooses the view that suits the number of axes.
func (s *scene) panel() panel {
	view := [...]func() panel{s.numberLine, s.flat, s.solid}[len(s.axes)-1]()
	view.title, view.notes = s.title, slices.Concat(s.notes, view.notes)
	view.legend = slices.Concat(s.classKeys(), view.legend, s.markKeys())
	return view
}

// digits is how many it takes to place a point or a line in the view: more, the farther it is from the origin.
func (s *scene) digits() int {
	remoteness := 1.0
	for _, a := range s.axes {
		remoteness = max(remoteness, math.Abs(a.at(0.5))/a.size())
	}
	return min(17, 4+int(math.Round(math.Log10(remoteness))))
}

// radius is that of a marker: the more rows, the smaller.
func (s *scene) radius() float64 {
	switch n := len(s.dots); {
	case n <= 30:
		return 4.4
	case n <= 200:
		return 3
	case n <= 1000:
		return 2.2
	}
	return 1.6
}

// drawDots draws the rows, and over them what marks them out.
func (s *scene) drawDots(p *pen, area box, dots []dot, place func(vec) xy) {
	r := s.radius()
	for _, d := range dots {
		marker := markerOf(d.class, place(d.at), r)
		switch {
		case d.marks&unseen != 0:
			p.hollow(d.class, place(d.at), r)
		case r > 2:
			p.outline(solid(white, r/4), marker)
			fallthrough
		default:
			p.fill(colourOf(d.class), marker)
		}
	}
	taken := make([]xy, len(s.dots))
	for i, d := range s.dots {
		taken[i] = place(d.at)
	}
	for _, d := range dots {
		p.mark(d.marks, place(d.at), r)
		if d.label != "" {
			taken = append(taken, p.label(d.label, place(d.at), area, taken))
		}
	}
}

func (p *pen) hollow(class int, at xy, r float64) {
	p.fill(white, markerOf(class, at, r))
	p.outline(solid(colourOf(class), 1.3), markerOf(class, at, r))
}

func (p *pen) mark(m marks, at xy, r float64) {
	if m&wrong != 0 {
		p.outline(solid(ink, r/4), circle(at, 1.9*r))
	}
	if m&(support|witnessing) != 0 {
		p.outline(solid(ink, 0.8), boxAround(at, 3.8*r+3.5, 3.8*r+3.5).corners())
	}
	if m&current != 0 {
		p.outline(solid(translucent(colours[4], 0.75), 3), circle(at, 1.9*r+2.5))
	}
}

// label names a point, on a side of it that lies within area and is clear of the others, and returns that place.
func (p *pen) label(text string, at xy, area box, others []xy) xy {
	half := p.width(text, smallStyle) / 2
	best, clearest := at, math.Inf(-1)
	for _, step := range []xy{{0, 14}, {half + 13, 0}, {0, -14}, {-half - 13, 0}} {
		centre := at.add(step)
		gap := min(0, centre.x-half-area.x.low, area.x.high-centre.x-half, centre.y-6-area.y.low, area.y.high-centre.y-6)
		for _, other := range others {
			gap += min(0, max(math.Abs(other.x-centre.x)-half-8, math.Abs(other.y-centre.y)-13))
		}
		if gap > clearest {
			best, clearest = centre, gap
		}
	}
	p.fill(translucent(white, 0.8), boxAround(best, 2*half+4, 12).corners())
	p.text(text, best, smallStyle.centred())
	return best
}

// drawWitness ties the witness's rows to the point that both classes reach, and stars it.
func (s *scene) drawWitness(p *pen, place func(vec) xy) {
	if s.witness == nil {
		return
	}
	point, size := place(*s.witness), 6.5
	for _, d := range s.dots {
		if d.marks&witnessing != 0 {
			p.line(stroke{colourOf(d.class), 1.1, []float64{1.5, 2}}, polygon{place(d.at), point})
		}
		if place(d.at).sub(point).length() < 3 && !s.crowded() { // the row will lie on the star
			size = 6.5 + s.radius()
		}
	}
	p.witnessStar(point, size)
}

func (p *pen) witnessStar(at xy, size float64) {
	p.fill(rgb(0xF0E442), star(at, 5, size, 0.45*size, 90))
	p.outline(solid(ink, 0.8), star(at, 5, size, 0.45*size, 90))
}

// crowded reports whether the rows would bury whatever is drawn under them.
func (s *scene) crowded() bool { return len(s.dots) > 200 }

func (s *scene) classKeys() []key {
	keys := make([]key, len(s.classes))
	for class, name := range s.classes {
		keys[class] = key{name, func(p *pen, at xy) { p.fill(colourOf(class), markerOf(class, at, 3.8)) }}
	}
	return keys
}

func (s *scene) markKeys() []key {
	var present marks
	for _, d := range s.dots {
		present |= d.marks
	}
	l := s.language
	var keys []key
	add := func(m marks, label string) {
		if present&m != 0 {
			keys = append(keys, key{label, func(p *pen, at xy) { p.mark(m, at, 2.3) }})
		}
	}
	add(wrong, l.text("chart:wrong"))
	add(support, l.text("chart:support"))
	add(witnessing, l.text("chart:witness_row"))
	add(current, l.text("chart:caused_update"))
	if present&unseen != 0 {
		keys = append(keys, key{l.text("chart:unseen"), func(p *pen, at xy) { p.outline(solid(grey, 1.3), circle(at, 3.6)) }})
	}
	if s.witness != nil {
		keys = append(keys, key{l.text("chart:in_both_hulls"), func(p *pen, at xy) { p.witnessStar(at, 6.5) }})
	}
	return keys
}

func (s *scene) boundaryName(neuron int) string {
	if len(s.field.neurons) == 1 || s.field.rivals {
		return s.language.text("chart:boundary")
	}
	return s.language.text("chart:neuron", "name", s.field.neurons[neuron])
}

// outOfView is the note for a boundary that exists, but not among the rows.
func (s *scene) outOfView() []string {
	if s.field.level {
		return nil
	}
	return []string{s.language.text("chart:no_boundary_in_view")}
}
