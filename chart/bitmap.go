package chart

import (
	"image"
	"image/color"
	"sync"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"

	"github.com/perceptron/perceptron/internal/kernel"
)

// A bitmap is opaque pixels, as a PNG file has them: each row is a 0, for no filter, and then red, green and blue.
type bitmap struct {
	width  int
	pixels []byte
}

func newBitmap(width, height int) bitmap { return bitmap{width, make([]byte, height*(1+3*width))} }

func (b bitmap) stride() int { return 1 + 3*b.width }

func (b bitmap) height() int { return len(b.pixels) / b.stride() }

func (b bitmap) row(y int) []byte { return b.pixels[y*b.stride()+1:][:3*b.width] }

// A canvas is a page as pixels.
type canvas struct {
	size  image.Point
	scale float64 // pixels in a point
}

func newCanvas(page xy, dpi float64) canvas {
	scale := dpi / 72
	return canvas{image.Pt(int(page.x*scale), int(page.y*scale)), scale}
}

// bandRows is how many rows are painted at a time: few enough to stay in the cache until they are compressed.
const bandRows = 64

func (c canvas) bands() int { return (c.size.Y + bandRows - 1) / bandRows }

// paint paints the bands side by side, and lends each to use. The first item must cover the page.
func (c canvas) paint(items []item, use func(k int, rows bitmap)) {
	heights := make([]span, len(items))
	for i, it := range items {
		heights[i] = it.heights()
	}
	idle := sync.Pool{New: func() any {
		rasterizer := raster.NewRasterizer(c.size.X, bandRows+1)
		rasterizer.UseNonZeroWinding = true
		return &band{canvas: c, bitmap: newBitmap(c.size.X, bandRows), rasterizer: rasterizer}
	}}
	_ = kernel.Parallel(0, c.bands(), func(k int) error {
		b := idle.Get().(*band)
		defer idle.Put(b)
		from, to := k*bandRows, min((k+1)*bandRows, c.size.Y)
		low, high := float64(c.size.Y-to)/c.scale, float64(c.size.Y-from)/c.scale
		b.top = from - 1
		for i, it := range items {
			if heights[i].low < high && heights[i].high > low {
				b.trace(it)
				b.blend(it.colour)
			}
		}
		use(k, bitmap{b.width, b.pixels[:(to-from)*b.stride()]})
		return nil
	})
}

// whole returns all bands as one bitmap.
func (c canvas) whole(items []item) bitmap {
	all := newBitmap(c.size.X, c.size.Y)
	c.paint(items, func(k int, rows bitmap) { copy(all.pixels[k*bandRows*all.stride():], rows.pixels) })
	return all
}

// heights returns how low and how high an item's ink can reach.
func (it item) heights() span {
	own := nothing()
	for _, shape := range it.shapes {
		for _, corner := range shape {
			own = own.with(corner.y)
		}
	}
	return span{own.low - it.width, own.high + it.width}
}

// A band is the rows of a canvas just below top. The rasterizer starts at top, as what lies above spoils its first row.
type band struct {
	canvas
	bitmap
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
				mix(b.row(span.Y - 1)[3*span.X0:3*span.X1], c, (span.Alpha>>8)*uint32(c.A)/255)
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
