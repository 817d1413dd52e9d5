package chart

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"io"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

// A bitmap is a canvas of opaque pixels.
type bitmap struct {
	size   image.Point
	scale  float64 // pixels in a point
	pixels []byte  // as a PNG file has them: each row is a 0, for no filter, and then red, green and blue

	rasterizer *raster.Rasterizer
	path       raster.Path // scratch
}

// paint returns the sheet at that many pixels to the inch.
func (t *typesetter) paint(s sheet, dpi float64) *bitmap {
	b := &bitmap{scale: dpi / 72}
	b.size = image.Pt(int(s.size.x*b.scale), int(s.size.y*b.scale))
	b.pixels = make([]byte, b.size.Y*(1+3*b.size.X))
	b.rasterizer = raster.NewRasterizer(b.size.X, b.size.Y)
	b.rasterizer.UseNonZeroWinding = true
	(&pen{t, b}).draw(s)
	return b
}

func (b *bitmap) row(y int) []byte { return b.pixels[y*(1+3*b.size.X)+1:][:3*b.size.X] }

func (b *bitmap) point(at xy) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(64 * at.x * b.scale), Y: fixed.Int26_6(64 * (float64(b.size.Y) - at.y*b.scale))}
}

func (b *bitmap) fill(colour color.NRGBA, shapes []polygon) {
	for _, shape := range shapes {
		b.rasterizer.Start(b.point(shape[len(shape)-1]))
		for _, corner := range shape {
			b.rasterizer.Add1(b.point(corner))
		}
	}
	b.blend(colour)
}

func (b *bitmap) stroke(s stroke, lines []polygon) {
	b.path.Clear()
	for _, line := range lines {
		for _, dash := range line.dashed(s.dashes) {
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
	raster.Stroke(b.rasterizer, b.path, fixed.Int26_6(64*s.width*b.scale), raster.ButtCapper, raster.RoundJoiner)
	b.blend(s.colour)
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
func (b *bitmap) blend(c color.NRGBA) {
	b.rasterizer.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, span := range spans {
			pixels, alpha := b.row(span.Y)[3*span.X0:3*span.X1], (span.Alpha>>8)*uint32(c.A)/255
			if alpha == 255 {
				for n := copy(pixels, []byte{c.R, c.G, c.B}); n < len(pixels); {
					n += copy(pixels[n:], pixels[:n])
				}
				continue
			}
			mix := func(under, over uint8) uint8 {
				return uint8((uint32(under)*(255-alpha) + uint32(over)*alpha + 127) / 255)
			}
			for p := pixels; len(p) >= 3; p = p[3:] {
				p[0], p[1], p[2] = mix(p[0], c.R), mix(p[1], c.G), mix(p[2], c.B)
			}
		}
	}))
	b.rasterizer.Clear()
}

// writePNG writes the bitmap. Package image/png tries five filters on every row, which takes longer than
// drawing a figure does, and flat colours compress as well with none.
func (b *bitmap) writePNG(w io.Writer) error {
	const depth, trueColour, level = 8, 2, 5
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(b.size.X)), uint32(b.size.Y))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, trueColour, 0, 0, 0))
	file = appendChunk(file, "IDAT", deflated(b.pixels, level))
	_, err := w.Write(appendChunk(file, "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
