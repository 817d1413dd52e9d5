package chart

import (
	"cmp"
	"math"
	"slices"
)

// An xy is a place on the page, or a step across it.
type xy struct{ x, y float64 }

func (a xy) add(b xy) xy        { return xy{a.x + b.x, a.y + b.y} }
func (a xy) sub(b xy) xy        { return xy{a.x - b.x, a.y - b.y} }
func (a xy) times(k float64) xy { return xy{k * a.x, k * a.y} }
func (a xy) cross(b xy) float64 { return a.x*b.y - a.y*b.x }
func (a xy) length() float64    { return math.Hypot(a.x, a.y) }
func (a xy) unit() xy           { return a.times(1 / a.length()) }

// A polygon is the corners of a shape or of a line.
type polygon []xy

// moved returns the shapes with each corner in a new place.
func moved(shapes []polygon, place func(xy) xy) []polygon {
	placed := make([]polygon, len(shapes))
	for i, shape := range shapes {
		placed[i] = make(polygon, len(shape))
		for k, corner := range shape {
			placed[i][k] = place(corner)
		}
	}
	return placed
}

// A span is a range of numbers.
type span struct{ low, high float64 }

// nothing is the span that any number widens.
func nothing() span { return span{math.Inf(1), math.Inf(-1)} }

func (s span) size() float64            { return s.high - s.low }
func (s span) at(share float64) float64 { return s.low + share*s.size() }
func (s span) share(v float64) float64  { return (v - s.low) / s.size() }
func (s span) with(v float64) span      { return span{min(s.low, v), max(s.high, v)} }

// padded adds that share of the span at each end, and gives width to a span that has next to none.
func (s span) padded(share float64) span {
	pad := share * s.size()
	if reach := max(math.Abs(s.low), math.Abs(s.high)); s.size() <= 1e-14*reach {
		pad = max(1, reach/10)
	}
	return span{s.low - pad, s.high + pad}
}

// A box is a rectangle with sides along the axes.
type box struct{ x, y span }

func (b box) at(x, y float64) xy { return xy{b.x.at(x), b.y.at(y)} }

func (b box) corners() polygon { return polygon{b.at(0, 0), b.at(1, 0), b.at(1, 1), b.at(0, 1)} }

func (b box) inset(left, bottom, right, top float64) box {
	return box{span{b.x.low + left, b.x.high - right}, span{b.y.low + bottom, b.y.high - top}}
}

func boxAround(centre xy, width, height float64) box {
	return box{span{centre.x - width/2, centre.x + width/2}, span{centre.y - height/2, centre.y + height/2}}
}

// hull returns the convex hull, anticlockwise, by Andrew's monotone chain. It overwrites points.
func hull(points []xy) polygon {
	slices.SortFunc(points, func(a, b xy) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	points = slices.Compact(points)
	if len(points) < 3 {
		return slices.Clone(points)
	}
	var corners polygon
	for range 2 {
		start := len(corners)
		for _, p := range points {
			for n := len(corners); n >= start+2 && corners[n-1].sub(corners[n-2]).cross(p.sub(corners[n-2])) <= 0; n-- {
				corners = corners[:n-1]
			}
			corners = append(corners, p)
		}
		corners = corners[:len(corners)-1]
		slices.Reverse(points)
	}
	return corners
}

// A growingHull is the convex hull of a stream of points, most of which it can pass over at a glance.
type growingHull struct {
	corners polygon
	inner   box  // lies within the corners
	outside []xy // the later points that do not
}

func (h *growingHull) add(p xy) {
	inBox := h.inner.x.low < p.x && p.x < h.inner.x.high && h.inner.y.low < p.y && p.y < h.inner.y.high
	if inBox || h.corners.encloses(p) {
		return
	}
	if h.outside = append(h.outside, p); len(h.outside) > 16+len(h.corners) {
		h.settle()
	}
}

// settle returns the hull of all points so far.
func (h *growingHull) settle() polygon {
	h.corners, h.outside = hull(append(h.outside, h.corners...)), nil
	inner := box{nothing(), nothing()}
	for _, corner := range h.corners {
		inner = box{inner.x.with(corner.x), inner.y.with(corner.y)}
	}
	for range 16 {
		inner = box{inner.x.padded(-0.05), inner.y.padded(-0.05)}
		if !slices.ContainsFunc(inner.corners(), func(p xy) bool { return !h.corners.encloses(p) }) {
			h.inner = inner
			break
		}
	}
	return h.corners
}

// encloses reports whether p is strictly inside a convex polygon that runs anticlockwise.
func (shape polygon) encloses(p xy) bool {
	if len(shape) < 3 {
		return false
	}
	from := shape[len(shape)-1]
	for _, to := range shape {
		if !(to.sub(from).cross(p.sub(from)) > 0) {
			return false
		}
		from = to
	}
	return true
}

// join links segments that share an end into lines, so that dashes run on and corners are round.
func join(segments []polygon) []polygon {
	key := func(p xy) [2]int { return [2]int{int(math.Round(p.x * 1e4)), int(math.Round(p.y * 1e4))} }
	segments = slices.DeleteFunc(segments, func(s polygon) bool { return key(s[0]) == key(s[1]) })
	ends := map[[2]int][]int{}
	for i, s := range segments {
		ends[key(s[0])] = append(ends[key(s[0])], i)
		ends[key(s[1])] = append(ends[key(s[1])], i)
	}
	used := make([]bool, len(segments))
	extend := func(line polygon) polygon {
		for {
			end := key(line[len(line)-1])
			at := slices.IndexFunc(ends[end], func(i int) bool { return !used[i] })
			if at < 0 {
				return line
			}
			used[ends[end][at]] = true
			if next := segments[ends[end][at]]; key(next[0]) == end {
				line = append(line, next[1])
			} else {
				line = append(line, next[0])
			}
		}
	}
	var lines []polygon
	for i, s := range segments {
		if !used[i] {
			used[i] = true
			line := extend(slices.Clone(s))
			slices.Reverse(line)
			lines = append(lines, extend(line))
		}
	}
	return lines
}
