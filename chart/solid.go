package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

// A camera looks at the unit cube from afar, with the third axis upright. Angles are in radians.
type camera struct{ turn, tilt float64 }

// look returns where a place in the unit cube appears, about the cube's centre, and how near it is.
func (c camera) look(at vec) (seen xy, nearness float64) {
	x, y, z := at[0]-0.5, at[1]-0.5, at[2]-0.5
	sinTurn, cosTurn := math.Sincos(c.turn)
	sinTilt, cosTilt := math.Sincos(c.tilt)
	away := y*cosTurn - x*sinTurn
	return xy{x*cosTurn + y*sinTurn, z*cosTilt + away*sinTilt}, z*sinTilt - away*cosTilt
}

func (c camera) nearness(at vec) float64 { _, n := c.look(at); return n }

func (s *scene) inCube(at vec) vec {
	return vec{s.axes[0].share(at[0]), s.axes[1].share(at[1]), s.axes[2].share(at[2])}
}

// cubeCorner gives corner i of the unit cube: bit k of i is its place along axis k.
func cubeCorner(i int) vec { return vec{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2)} }

// cube returns the corners of the axes' box, placed in the unit cube.
func (s *scene) cube() (corners [8]vertex) {
	for i := range corners {
		at := cubeCorner(i)
		corners[i] = vertex{at, s.field.net(vec{s.axes[0].at(at[0]), s.axes[1].at(at[1]), s.axes[2].at(at[2])})}
	}
	return corners
}

// slope returns how fast a side's height rises along each axis of the cube.
func slope(cube [8]vertex, s side) vec {
	base := s.height(cube[0])
	return vec{s.height(cube[1]) - base, s.height(cube[2]) - base, s.height(cube[4]) - base}
}

// section returns the polygon in which a side's edge meets the cube.
func section(cube [8]vertex, s side) []vertex {
	var corners []vertex
	for i, a := range cube {
		for k := range 3 {
			if b := cube[i|1<<k]; s.holds(a) != s.holds(b) {
				corners = append(corners, s.crossing(a, b))
			}
		}
	}
	// Order them by their angle about their centre, as seen along the axis that faces the plane most.
	rise := slope(cube, s)
	facing := slices.MaxFunc([]int{0, 1, 2}, func(a, b int) int { return cmp.Compare(math.Abs(rise[a]), math.Abs(rise[b])) })
	flat := func(v vertex) xy { return xy{v.at[(facing+1)%3], v.at[(facing+2)%3]} }
	var centre xy
	for _, corner := range corners {
		centre = centre.add(flat(corner).times(1 / float64(len(corners))))
	}
	angle := func(v vertex) float64 { d := flat(v).sub(centre); return math.Atan2(d.y, d.x) }
	slices.SortFunc(corners, func(a, b vertex) int { return cmp.Compare(angle(a), angle(b)) })
	return corners
}

// facets returns the boundaries within the cube, and the directions that they face.
func (s *scene) facets() (facets [][]vertex, normals []vec) {
	if s.field == nil {
		return nil, nil
	}
	cube := s.cube()
	for _, r := range s.field.regions(0) {
		for i := 0; s.field.rivals && i < len(r); i++ {
			if facet := r.rim(i, section(cube, r[i])); !r[i].rest && len(facet) > 2 {
				facets, normals = append(facets, facet), append(normals, slope(cube, r[i]))
			}
		}
	}
	for neuron := 0; !s.field.rivals && neuron < len(s.field.neurons); neuron++ {
		facets, normals = append(facets, section(cube, firing(neuron))), append(normals, slope(cube, firing(neuron)))
	}
	return facets, normals
}

// bestCamera sees the planes from a little off their edges, so that both
// sides show, and lets no two of a few rows hide each other. It keeps off the diagonals, along which corners line up.
func (s *scene) bestCamera() camera {
	_, normals := s.facets()
	best, least := camera{}, math.Inf(1)
	for turn := 0; turn < 360; turn += 5 {
		for tilt := 14; tilt <= 30 && slices.Contains([]int{20, 25, 30, 60, 65, 70}, turn%90); tilt += 4 {
			c := camera{float64(turn) * math.Pi / 180, float64(tilt) * math.Pi / 180}
			cost := 0.02 * (1 - math.Cos(c.turn)) // other things equal, let the axes run the usual way
			for _, n := range normals[:min(len(normals), 6)] {
				if size := math.Hypot(math.Hypot(n[0], n[1]), n[2]); size > 0 {
					cost += math.Abs(math.Abs(c.nearness(vec{0.5 + n[0]/size, 0.5 + n[1]/size, 0.5 + n[2]/size})) - 0.22)
				}
			}
			for i := 0; i < len(s.dots) && len(s.dots) <= 30; i++ {
				a, _ := c.look(s.inCube(s.dots[i].at))
				for _, other := range s.dots[:i] {
					b, _ := c.look(s.inCube(other.at))
					cost += 2 * max(0, 0.15-a.sub(b).length())
				}
			}
			if cost < least {
				best, least = c, cost
			}
		}
	}
	return best
}

// solid shows three inputs in a box, with the boundaries as panes.
func (s *scene) solid() panel {
	if s.camera == nil {
		c := s.bestCamera()
		s.camera = &c
	}
	facets, _ := s.facets()
	pan := panel{size: standardSize}
	for i, facet := range facets {
		if len(facet) > 2 && (!s.field.rivals || len(pan.legend) == 0) {
			symbol := func(p *pen, at xy) { s.pane(p, i, boxAround(at, 14, 9).corners()) }
			pan.legend = append(pan.legend, key{s.boundaryName(i), symbol})
		}
	}
	if s.field != nil && len(pan.legend) == 0 {
		pan.notes = s.outOfView()
	}
	pan.body = func(p *pen, area box) {
		v := newSolidView(s, area.inset(46, 30, 22, 0))
		v.drawWalls(p)
		v.drawAxes(p)
		v.drawContent(p, area, facets)
	}
	return pan
}

func (s *scene) pane(p *pen, facet int, corners polygon) {
	if s.field.rivals {
		facet = 0
	}
	colour := [...]color.NRGBA{grey, colours[4], colours[5]}[facet%3]
	p.fill(translucent(colour, 0.24), corners)
	p.outline(stroke{ink, 1, neuronDashes[facet%len(neuronDashes)]}, corners)
}

// A solidView is a scene of three axes with its place on the page.
type solidView struct {
	*scene
	centre xy
	scale  xy
	far    vec // the corner at which the floor and the two back walls meet
}

func newSolidView(s *scene, area box) solidView {
	v := solidView{scene: s, centre: area.at(0.5, 0.5)}
	var reach xy
	for i := range 8 {
		at, nearness := s.camera.look(cubeCorner(i))
		reach = xy{max(reach.x, at.x), max(reach.y, at.y)}
		if nearness < s.camera.nearness(v.far) {
			v.far = cubeCorner(i)
		}
	}
	v.scale = xy{area.x.size() / 2 / reach.x, area.y.size() / 2 / reach.y}
	return v
}

// onPage places a point of the unit cube.
func (v solidView) onPage(at vec) xy {
	seen, _ := v.camera.look(at)
	return v.centre.add(xy{seen.x * v.scale.x, seen.y * v.scale.y})
}

func (v solidView) place(at vec) xy { return v.onPage(v.inCube(at)) }

func (at vec) with(axis int, value float64) vec { at[axis] = value; return at }

// opposite moves a corner of the cube to the other end of an axis.
func (at vec) opposite(axis int) vec { return at.with(axis, 1-at[axis]) }

const solidTicks = 4

func (v solidView) drawWalls(p *pen) {
	for k := range 3 {
		a, b := (k+1)%3, (k+2)%3
		var wall polygon
		for _, corner := range []vec{v.far, v.far.opposite(a), v.far.opposite(a).opposite(b), v.far.opposite(b)} {
			wall = append(wall, v.onPage(corner))
		}
		p.fill(tint(rule, 0.07), wall)
		for _, along := range [][2]int{{a, b}, {b, a}} {
			values, _ := v.axes[along[0]].ticks(solidTicks)
			for _, value := range values {
				from := v.far.with(along[0], v.axes[along[0]].share(value))
				p.line(solid(faint, 0.7), polygon{v.onPage(from), v.onPage(from.opposite(along[1]))})
			}
		}
		p.outline(solid(rule, 0.6), wall)
	}
}

// drawAxes ticks the two near edges of the floor, and the leftmost upright one.
func (v solidView) drawAxes(p *pen) {
	left := v.far.opposite(0)
	if other := v.far.opposite(1); v.onPage(other).x < v.onPage(left).x {
		left = other
	}
	for k, edge := range []vec{v.far.opposite(1), v.far.opposite(0), left} {
		from, to := v.onPage(edge.with(k, 0)), v.onPage(edge.with(k, 1))
		middle := from.add(to).times(0.5)
		outward := xy{to.y - from.y, from.x - to.x}.unit()
		if away := middle.sub(v.centre); away.x*outward.x+away.y*outward.y < 0 {
			outward = outward.times(-1)
		}
		values, labels := v.axes[k].ticks(solidTicks)
		leaning := noteStyle
		leaning.align = 0.5 - outward.x/2
		for i, value := range values {
			at := v.onPage(edge.with(k, v.axes[k].share(value)))
			p.line(solid(rule, 0.7), polygon{at, at.add(outward.times(3))})
			p.text(labels[i], at.add(xy{6 * outward.x, 10 * outward.y}), leaning)
		}
		width := min(p.widest(labels, noteStyle), 34)
		if k == 2 {
			p.textWithin(200, v.axes[k].name, middle.add(xy{-15 - width, 0}), labelStyle.centred().turned())
			continue
		}
		name := labelStyle
		name.align = leaning.align
		p.textWithin(90, v.axes[k].name, middle.add(xy{(14 + width) * outward.x, 27 * outward.y}), name)
	}
}

// drawContent paints from far to near, so that a row behind a pane is seen through it.
func (v solidView) drawContent(p *pen, area box, facets [][]vertex) {
	dots := slices.Clone(v.dots)
	slices.SortStableFunc(dots, func(a, b dot) int {
		return cmp.Compare(v.camera.nearness(v.inCube(a.at)), v.camera.nearness(v.inCube(b.at)))
	})
	corners := v.corners()
	for i := 0; i < len(dots) && len(dots) <= 30 && corners == nil; i++ {
		foot := v.onPage(v.inCube(dots[i].at).with(2, 0))
		p.line(solid(tint(colourOf(dots[i].class), 0.55), 0.7), polygon{v.place(dots[i].at), foot})
		p.fill(tint(colourOf(dots[i].class), 0.55), circle(foot, 1.4))
	}
	for i, a := range corners {
		for _, b := range corners[:i] {
			if a == b.with(0, a[0]) || a == b.with(1, a[1]) || a == b.with(2, a[2]) {
				p.line(solid(rule, 0.7), polygon{v.place(a), v.place(b)})
			}
		}
	}
	if v.field != nil && !v.field.rivals && len(facets) <= 3 {
		v.drawSplit(p, area, dots, facets, 0)
		v.drawWitness(p, v.place)
		return
	}
	for i, facet := range facets {
		v.drawFacet(p, i, facet)
	}
	v.drawDots(p, area, dots, v.place)
	v.drawWitness(p, v.place)
}

// corners returns those of the box that the rows span, if every row is at one, as with inputs that are 1 or -1.
func (v solidView) corners() []vec {
	reach := [3]span{nothing(), nothing(), nothing()}
	for _, d := range v.dots {
		for k := range reach {
			reach[k] = reach[k].with(d.at[k])
		}
	}
	corners := make([]vec, 8)
	for i := range corners {
		for k, end := range cubeCorner(i) {
			corners[i][k] = [2]float64{reach[k].low, reach[k].high}[int(end)]
		}
	}
	if slices.ContainsFunc(v.dots, func(d dot) bool { return !slices.Contains(corners, d.at) }) {
		return nil
	}
	return corners
}

// drawSplit draws what lies behind a neuron's plane, then the plane, then the rest. Facets are that neuron's and the later ones'.
func (v solidView) drawSplit(p *pen, area box, dots []dot, facets [][]vertex, neuron int) {
	if len(facets) == 0 {
		v.drawDots(p, area, dots, v.place)
		return
	}
	rise := slope(v.cube(), firing(neuron))
	facing := v.camera.nearness(vec{0.5 + rise[0], 0.5 + rise[1], 0.5 + rise[2]}) > 0
	for _, behind := range []bool{true, false} {
		half := side{neuron: neuron, rival: -1, rest: behind == facing}
		var pieces [][]vertex
		for _, facet := range facets[1:] {
			pieces = append(pieces, half.clip(facet))
		}
		within := slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return !half.holds(v.field.vertexAt(d.at)) })
		if v.drawSplit(p, area, within, pieces, neuron+1); behind {
			v.drawFacet(p, neuron, facets[0])
		}
	}
}

func (v solidView) drawFacet(p *pen, number int, facet []vertex) {
	corners := make(polygon, len(facet))
	for i, corner := range facet {
		corners[i] = v.onPage(corner.at)
	}
	v.pane(p, number, corners)
}
