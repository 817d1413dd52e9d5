package chart

import (
	"image/color"
	"slices"
)

// A patch is shapes of one colour, and a trail is lines of one look. Both are in shares of the axes.
type (
	patch struct {
		colour color.NRGBA
		shapes []polygon
	}
	trail struct {
		stroke
		name  string // in the legend; "" for none
		lines []polygon
	}
)

// A flatView is a scene on two axes, before it has a place on the page.
type flatView struct {
	*scene
	x, y    axis
	patches []patch
	trails  []trail
	vectors []weightVector
}

// A weightVector stands on its neuron's boundary, and points the way that n grows. It is in shares of the axes.
type weightVector struct {
	foot, direction xy
	colour          color.NRGBA
}

var (
	boundaryStroke = solid(ink, 1.6)
	marginStroke   = dashed(grey, 0.9)
	neuronDashes   = [...][]float64{nil, {7, 3}, {1.6, 2.4}, {7, 2.5, 1.6, 2.5}}
)

func (s *scene) flat() panel {
	x, y := s.axes[0], s.axes[1]
	if s.square {
		x.span, y.span = oneScale(x.span, y.span)
	}
	v := s.flatView(x, y)
	return v.panel(standardSize, func(p *pen, area box) {
		f := p.newFrame(area, x, y)
		if s.square { // whatever the ticks take, keep the shape that oneScale assumed
			f.page.y.high = f.page.y.low + min(f.page.y.size(), f.page.x.size()/frameShape)
			f.page.x.high = f.page.x.low + f.page.y.size()*frameShape
		}
		v.draw(p, f.page)
		p.axes(f, area)
	})
}

// frameShape is the width over the height of the frame in a panel of the standard size.
const frameShape = 1.25

// oneScale widens one span so that both have the same scale, unless that would squash the rows.
func oneScale(x, y span) (span, span) {
	switch stretch := frameShape * y.size() / x.size(); {
	case stretch > 1 && stretch < 4:
		return x.padded((stretch - 1) / 2), y
	case stretch < 1 && stretch > 0.25:
		return x, y.padded((1/stretch - 1) / 2)
	}
	return x, y
}

// numberLine shows one input. The classes get a line each when they would hide one another.
func (s *scene) numberLine() panel {
	lanes, classAt := 1, map[float64]int{}
	for _, d := range s.dots {
		if class, taken := classAt[d.at[0]]; taken && class != d.class || len(s.dots) > 30 {
			lanes = min(len(s.classes), 10)
		}
		classAt[d.at[0]] = d.class
	}
	laid := *s
	laid.dots = slices.Clone(s.dots)
	for i, d := range laid.dots {
		laid.dots[i].at[1] = float64(d.class % lanes)
	}
	if s.witness != nil {
		laid.witness = &vec{s.witness[0], float64(lanes-1) / 2}
	}
	laid.hulls = nil
	v := laid.flatView(s.axes[0], axis{span: span{-1, float64(lanes)}})
	for lane := range lanes {
		y := v.y.share(float64(lane))
		v.trails = slices.Insert(v.trails, 0, trail{stroke: solid(rule, 0.8), lines: []polygon{{{0, y}, {1, y}}}})
	}
	for class, ends := range s.hulls {
		if len(ends) == 0 {
			continue
		}
		lane := float64(class % lanes)
		reach := polygon{v.share(vec{ends[0][0], lane}), v.share(vec{ends[len(ends)-1][0], lane})}
		width := [2]float64{12, 7}[class%2] // so that both show in one lane
		v.trails = append(v.trails, trail{stroke: solid(translucent(colourOf(class), 0.25), width), lines: []polygon{reach}})
	}
	return v.panel(xy{standardSize.x, 90 + 17*float64(lanes)}, func(p *pen, area box) {
		f := frame{page: area.inset(4, 32, 4, 0), x: v.x}
		v.draw(p, f.page)
		p.outline(solid(rule, 0.7), f.page.corners())
		p.xAxis(f)
	})
}

func (v *flatView) share(at vec) xy { return xy{v.x.share(at[0]), v.y.share(at[1])} }

func (v *flatView) shares(shape []vertex) polygon {
	corners := make(polygon, len(shape))
	for i, corner := range shape {
		corners[i] = v.share(corner.at)
	}
	return corners
}

func (s *scene) flatView(x, y axis) *flatView {
	v := &flatView{scene: s, x: x, y: y}
	if s.field != nil {
		cells := s.field.cells(x.span, y.span)
		v.shade(cells)
		v.traceBoundaries(cells)
		if s.field.margin {
			v.trails = append(v.trails, trail{marginStroke, s.language.text("chart:margin"), v.rims(cells, 1)})
		}
	}
	for class, corners := range s.hulls {
		if len(corners) == 0 {
			continue
		}
		var shape polygon
		for _, corner := range corners {
			shape = append(shape, v.share(corner))
		}
		v.patches = append(v.patches, patch{translucent(colourOf(class), 0.15), []polygon{shape}})
		v.trails = slices.Insert(v.trails, 0, trail{stroke: solid(colourOf(class), 1), lines: []polygon{append(shape, shape[0])}})
	}
	return v
}

// shade colours the region of each class, more faintly within the margin.
func (v *flatView) shade(cells [][]vertex) {
	paint := func(lead, strength float64) {
		for class, r := range v.field.regions(lead) {
			v.patches = append(v.patches, patch{tint(colourOf(class), strength), v.gather(cells, r)})
		}
	}
	switch {
	case v.unshaded:
	case v.field.margin:
		paint(0, shading/3)
		paint(1, shading)
	default:
		paint(0, shading)
	}
}

// gather collects a region's part of each cell. It joins whole cells in a row into one shape, which keeps files small.
func (v *flatView) gather(cells [][]vertex, r region) []polygon {
	var shapes []polygon
	var run []xy
	endRun := func() {
		if len(run) > 0 {
			shapes, run = append(shapes, hull(run)), nil
		}
	}
	for i, cell := range cells {
		shape := v.shares(r.clip(cell))
		whole := slices.Equal(shape, v.shares(cell))
		if !whole || i%(2*gridSteps) == 0 {
			endRun()
		}
		if whole {
			run = append(run, shape...)
		} else if len(shape) > 2 {
			shapes = append(shapes, shape)
		}
	}
	endRun()
	return shapes
}

// edges returns the lines where a side ends.
func (v *flatView) edges(cells [][]vertex, s side) []polygon {
	var segments []polygon
	for _, cell := range cells {
		if ends := s.edge(cell); len(ends) > 1 {
			segments = append(segments, v.shares(ends))
		}
	}
	return join(segments)
}

// rims returns the lines around the regions where a class has that lead.
func (v *flatView) rims(cells [][]vertex, lead float64) []polygon {
	var segments []polygon
	for _, r := range v.field.regions(lead) {
		for _, cell := range cells {
			if r.misses(cell) {
				continue
			}
			for i, s := range r {
				if lead == 0 && s.rest { // the neighbour has the same line
					continue
				}
				if piece := r.rim(i, s.edge(cell)); len(piece) > 1 {
					segments = append(segments, v.shares(piece))
				}
			}
		}
	}
	return join(segments)
}

func (v *flatView) traceBoundaries(cells [][]vertex) {
	f := v.field
	for neuron := range f.neurons {
		look, name := boundaryStroke, v.boundaryName(neuron)
		look.dashes = neuronDashes[neuron%len(neuronDashes)]
		if f.rivals {
			look, name = dashed(colourOf(neuron), 1), ""
		}
		if !f.rivals || f.ownLines {
			lines := v.edges(cells, firing(neuron))
			v.trails = append(v.trails, trail{look, name, lines})
			if v.arrows && len(lines) > 0 {
				v.vectors = append(v.vectors, v.weightVector(neuron, lines[0], look.colour))
			}
		}
	}
	if f.rivals {
		v.trails = append(v.trails, trail{boundaryStroke, v.boundaryName(0), v.rims(cells, 0)})
	}
}

func (v *flatView) weightVector(neuron int, boundary polygon, colour color.NRGBA) weightVector {
	net := func(x, y float64) float64 { return v.field.net(vec{v.x.at(x), v.y.at(y)})[neuron] }
	w := xy{(net(1, 0) - net(0, 0)) / v.x.size(), (net(0, 1) - net(0, 0)) / v.y.size()}.unit()
	middle := boundary[0].add(boundary[len(boundary)-1]).times(0.5)
	return weightVector{middle, xy{w.x / v.x.size(), w.y / v.y.size()}.unit(), colour}
}

// draw keeps the arrow within the page, by shortening it.
func (w weightVector) draw(p *pen, page box) {
	foot := page.at(w.foot.x, w.foot.y)
	along := xy{w.direction.x * page.x.size(), w.direction.y * page.y.size()}.unit()
	for length := 44.0; length > 10; length -= 4 {
		name := foot.add(along.times(length + 7))
		if min(name.x-page.x.low, page.x.high-name.x, name.y-page.y.low, page.y.high-name.y) > 4 {
			p.arrow(solid(w.colour, 1.2), foot, foot.add(along.times(length)))
			p.text("w", name, smallStyle.centred())
			return
		}
	}
}

func (v *flatView) panel(size xy, body func(*pen, box)) panel {
	pan := panel{size: size, body: body}
	for _, t := range slices.Backward(v.trails) {
		if t.name != "" && len(t.lines) > 0 {
			pan.legend = slices.Insert(pan.legend, 0, lineKey(t.name, t.stroke))
		}
	}
	if v.field != nil && len(pan.legend) == 0 {
		pan.notes = v.outOfView()
	}
	if v.field != nil && v.field.ownLines {
		pan.legend = append(pan.legend, lineKey(v.language.text("chart:one_against_rest"), dashed(grey, 1)))
	}
	return pan
}

func (v *flatView) draw(p *pen, page box) {
	onPage := func(share xy) xy { return page.at(share.x, share.y) }
	place := func(at vec) xy { return onPage(v.share(at)) }
	for _, patch := range v.patches {
		p.fill(patch.colour, moved(patch.shapes, onPage)...)
	}
	if v.crowded() {
		v.drawDots(p, page, v.dots, place)
	}
	for _, t := range v.trails {
		p.line(t.stroke, moved(t.lines, onPage)...)
	}
	for _, w := range v.vectors {
		w.draw(p, page)
	}
	v.drawWitness(p, place)
	if !v.crowded() {
		v.drawDots(p, page, v.dots, place)
	}
}
