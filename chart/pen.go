package chart

import (
	"image/color"
	"math"
	"slices"
	"strconv"
)

// A canvas takes polygons, in points, with y upward. Its lines have square ends and round corners.
type canvas interface {
	// fill paints the shapes as one, so that no seam shows where they touch. One that runs the other way is a hole.
	fill(colour color.NRGBA, shapes []polygon)
	stroke(s stroke, lines []polygon)
}

// A pen draws on a canvas.
type pen struct {
	*typesetter
	canvas canvas
}

// A stroke is the look of a line.
type stroke struct {
	colour color.NRGBA
	width  float64
	dashes []float64 // the lengths of a dash, a gap, and so on
}

func solid(colour color.NRGBA, width float64) stroke  { return stroke{colour, width, nil} }
func dashed(colour color.NRGBA, width float64) stroke { return stroke{colour, width, []float64{4, 3}} }

func (p *pen) fill(colour color.NRGBA, shapes ...polygon) {
	if shapes = drawable(shapes); len(shapes) > 0 {
		p.canvas.fill(colour, shapes)
	}
}

func (p *pen) line(s stroke, lines ...polygon) {
	if lines = drawable(lines); len(lines) > 0 {
		p.canvas.stroke(s, lines)
	}
}

// drawable leaves out single points, and shapes that overflowed.
func drawable(shapes []polygon) []polygon {
	return slices.DeleteFunc(slices.Clone(shapes), func(shape polygon) bool {
		return len(shape) < 2 || slices.ContainsFunc(shape, func(a xy) bool { return !(math.Abs(a.x+a.y) < math.Inf(1)) })
	})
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
