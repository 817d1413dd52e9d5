package chart

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A pen lists what to draw, in points, with y upward. Every format is written from that list.
type pen struct {
	*typesetter
	items []item
}

// An item is lines, or shapes to fill if the stroke has no width, or else a caption.
type item struct {
	stroke
	shapes  []polygon
	caption *caption
}

// A caption is a text that the viewer sets in fonts of its own.
type caption struct {
	style
	text   string
	anchor xy // on the baseline, at the start, middle or end, as align says
}

// A stroke is the look of a line.
type stroke struct {
	colour color.NRGBA
	width  float64
	dashes []float64 // the lengths of a dash, a gap, and so on
}

func solid(colour color.NRGBA, width float64) stroke  { return stroke{colour, width, nil} }
func dashed(colour color.NRGBA, width float64) stroke { return stroke{colour, width, []float64{4, 3}} }

// fill paints the shapes as one, so that no seam shows where they touch. One that runs the other way is a hole.
func (p *pen) fill(colour color.NRGBA, shapes ...polygon) { p.line(stroke{colour: colour}, shapes...) }

// line passes over single points, and lines that overflowed.
func (p *pen) line(s stroke, lines ...polygon) {
	overflows := func(a xy) bool { return !kernel.Finite(a.x + a.y) }
	lines = slices.DeleteFunc(slices.Clone(lines), func(line polygon) bool {
		return len(line) < 2 || slices.ContainsFunc(line, overflows)
	})
	if len(lines) > 0 {
		p.items = append(p.items, item{stroke: s, shapes: lines})
	}
}

// outline draws a line around a shape. It starts within a side, where its two ends leave no notch.
func (p *pen) outline(s stroke, shape polygon) {
	if len(shape) > 0 {
		start := polygon{shape[0].add(shape[len(shape)-1]).times(0.5)}
		p.line(s, slices.Concat(start, shape, start))
	}
}

// arrow draws a line with a head at its end.
func (p *pen) arrow(s stroke, from, to xy) {
	along := to.sub(from).unit()
	neck, across := to.sub(along.times(6)), xy{-along.y, along.x}.times(2.4)
	p.line(s, polygon{from, neck})
	p.fill(s.colour, polygon{to, neck.add(across), neck.sub(across)})
}

// appendLengths appends each length and a space. A hundredth of a point is finer than any printer.
func appendLengths(text []byte, lengths ...float64) []byte {
	for _, v := range lengths {
		if v < 0 {
			text = append(text, '-')
		}
		n := int64(100*math.Abs(v) + 0.5)
		text = append(strconv.AppendInt(text, n/100, 10), '.', '0'+byte(n/10%10), '0'+byte(n%10), ' ')
	}
	return text
}
