package chart

import (
	"image"
	"image/color"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A bitmap is opaque pixels, as a PNG file has them: each row is a 0, for no filter, and then red, green and blue.
type bitmap struct {
	size   image.Point
	pixels []byte
}

func (b *bitmap) row(y int) []byte { return b.pixels[y*(1+3*b.size.X)+1:][:3*b.size.X] }

// parts is how many pieces of a picture are painted or compressed side by side.
// It does not follow the threads, so that the file is the same everywhere.
const parts = 4

// paint returns the items on a page of that size, at that many pixels to the inch.
func paint(items []item, page xy, dpi float64) *bitmap {
	scale := dpi / 72
	b := &bitmap{size: image.Pt(int(page.x*scale), int(page.y*scale))}
	b.pixels = make([]byte, b.size.Y*(1+3*b.size.X))
	_ = kernel.Parallel(0, parts, func(k int) error {
		from, to := k*b.size.Y/parts, (k+1)*b.size.Y/parts
		part := band{bitmap: b, scale: scale, top: from - 1, rasterizer: raster.NewRasterizer(b.size.X, to-from+1)}
		part.rasterizer.UseNonZeroWinding = true
		heights := span{float64(b.size.Y-to) / scale, float64(b.size.Y-from) / scale}
		for _, it := range items {
			if it.reaches(heights) {
				part.trace(it)
				part.blend(it.colour)
			}
		}
		return nil
	})
	return b
}

func (it item) reaches(heights span) bool {
	own := nothing()
	for _, shape := range it.shapes {
		for _, corner := range shape {
			own = own.with(corner.y)
		}
	}
	return own.low-it.width < heights.high && own.high+it.width > heights.low
}

// A band paints the rows of a bitmap below top. The rasterizer starts at top, as what lies above spoils its first row.
type band struct {
	*bitmap
	scale      float64 // pixels in a point
	top        int
	rasterizer *raster.Rasterizer
	path       raster.Path // scratch
}

func (b *band) point(at xy) fixed.Point26_6 {
	x, y := fixed.Int26_6(64*at.x*b.scale), fixed.Int26_6(64*at.y*b.scale)
	return fixed.Point26_6{X: x, Y: fixed.I(b.size.Y-b.top) - y}
}

// trace gives the rasterizer the edges of an item.
func (b *band) trace(it item) {
	if it.width == 0 {
		for _, shape := range it.shapes {
			b.rasterizer.Start(b.point(shape[len(shape)-1]))
			for _, corner := range shape {
				b.rasterizer.Add1(b.point(corner))
			}
		}
		return
	}
	b.path.Clear()
	for _, line := range it.shapes {
		for _, dash := range line.dashed(it.dashes) {
			last := b.point(dash[0])
			b.path.Start(last)
			for _, corner := range dash[1:] {
				if at := b.point(corner); at != last { // A step of no length has no direction.
					b.path.Add1(at)
					last = at
				}
			}
		}
	}
	raster.Stroke(b.rasterizer, b.path, fixed.Int26_6(64*it.width*b.scale), raster.ButtCapper, raster.BevelJoiner)
}

// dashed returns the dashes of a line: all of it, if there is no pattern.
func (line polygon) dashed(pattern []float64) []polygon {
	if pattern == nil {
		return []polygon{line}
	}
	var dashes []polygon
	piece, k, left := polygon{line[0]}, 0, pattern[0]
	for i, to := range line[1:] {
		from := line[i]
		for to.sub(from).length() > left {
			from = from.add(to.sub(from).unit().times(left))
			if k%2 == 0 {
				dashes = append(dashes, append(piece, from))
			}
			k++
			piece, left = polygon{from}, pattern[k%len(pattern)]
		}
		piece, left = append(piece, to), left-to.sub(from).length()
	}
	if k%2 == 0 {
		dashes = append(dashes, piece)
	}
	return dashes
}

// blend paints what the rasterizer holds, and clears that.
func (b *band) blend(c color.NRGBA) {
	b.rasterizer.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, span := range spans {
			if span.Y > 0 {
				mix(b.row(b.top + span.Y)[3*span.X0:3*span.X1], c, (span.Alpha>>8)*uint32(c.A)/255)
			}
		}
	}))
	b.rasterizer.Clear()
}

// mix lays a colour over some pixels, with an opacity of up to 255.
func mix(pixels []byte, c color.NRGBA, opacity uint32) {
	if opacity == 255 {
		for n := copy(pixels, []byte{c.R, c.G, c.B}); n < len(pixels); {
			n += copy(pixels[n:], pixels[:n])
		}
		return
	}
	over := func(old, paint uint8) uint8 {
		return uint8((uint32(old)*(255-opacity) + uint32(paint)*opacity + 127) / 255)
	}
	for p := pixels; len(p) >= 3; p = p[3:] {
		p[0], p[1], p[2] = over(p[0], c.R), over(p[1], c.G), over(p[2], c.B)
	}
}
