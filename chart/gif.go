package chart

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
)

// Delays between frames, in hundredths of a second.
const (
	slowestFrame = 80
	wholeRun     = 1000
	lastFrame    = 300
)

// writeGIF writes the earlier frames and then the last. Each stores only what it changes.
func (t *typesetter) writeGIF(w io.Writer, earlier [][]panel, last sheet) error {
	sheets := make([]sheet, 0, len(earlier)+1)
	for _, row := range earlier {
		sheets = append(sheets, t.arrange([][]panel{row}))
	}
	sheets = append(sheets, last)
	alike(sheets)

	c := newCanvas(sheets[0].size, 108)
	frame := func(s sheet) bitmap { return c.whole(t.draw(s)) }
	colours := newGIFPalette(frame(sheets[0]), frame(sheets[len(sheets)-1]))
	animation := gif.GIF{Config: image.Config{ColorModel: colours.palette, Width: c.size.X, Height: c.size.Y}}
	var before bitmap
	for _, s := range sheets {
		now := frame(s)
		animation.Image = append(animation.Image, colours.changes(before, now))
		animation.Delay = append(animation.Delay, min(slowestFrame, wholeRun/len(sheets)))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		before = now
	}
	animation.Delay[len(sheets)-1] = lastFrame
	return gif.EncodeAll(w, &animation)
}

// alike gives every sheet the same size, and keeps the bodies from jumping as the notes change.
func alike(sheets []sheet) {
	var size xy
	var head, rest float64
	for _, s := range sheets {
		head, rest = max(head, s.cells[0].head), max(rest, s.size.y-s.cells[0].head)
		size = xy{max(size.x, s.size.x), head + rest}
	}
	for i, s := range sheets {
		sheets[i].size = size
		for j := range s.cells {
			if s.cells[j].top.y == s.cells[0].top.y {
				s.cells[j].head = head
			}
		}
	}
}

// A gifPalette is a palette whose first entry is transparent.
type gifPalette struct {
	palette color.Palette
	nearest [1 << 15]uint8 // by shade; 0 until it is first needed
}

// shadeOf groups colours that differ only in the last three bits of red, green and blue.
func shadeOf(c [3]uint8) int { return int(c[0]>>3)<<10 | int(c[1]>>3)<<5 | int(c[2]>>3) }

// newGIFPalette takes the commonest colours of the samples, one of each shade.
func newGIFPalette(samples ...bitmap) *gifPalette {
	uses := map[[3]uint8]int{}
	for _, sample := range samples {
		for y := range sample.height() {
			for pixel := range slices.Chunk(sample.row(y), 3) {
				uses[[3]uint8(pixel)]++
			}
		}
	}
	commonest := func(a, b [3]uint8) int { return cmp.Or(uses[b]-uses[a], slices.Compare(a[:], b[:])) }
	set := &gifPalette{palette: color.Palette{color.RGBA{}}}
	for _, c := range slices.SortedFunc(maps.Keys(uses), commonest) {
		if index := &set.nearest[shadeOf(c)]; *index == 0 && len(set.palette) < 256 {
			*index, set.palette = uint8(len(set.palette)), append(set.palette, color.RGBA{c[0], c[1], c[2], 255})
		}
	}
	return set
}

// changes returns now, transparent wherever it equals before, which may be empty.
func (s *gifPalette) changes(before, now bitmap) *image.Paletted {
	out := image.NewPaletted(image.Rect(0, 0, now.width, now.height()), s.palette)
	for y := range now.height() {
		row, old := now.row(y), []byte(nil)
		if before.pixels != nil {
			old = before.row(y)
		}
		for x := range now.width {
			c := [3]uint8(row[3*x:])
			if old != nil && c == [3]uint8(old[3*x:]) {
				continue
			}
			index := &s.nearest[shadeOf(c)]
			if *index == 0 {
				*index = uint8(1 + s.palette[1:].Index(color.RGBA{c[0], c[1], c[2], 255}))
			}
			out.Pix[y*out.Stride+x] = *index
		}
	}
	return out
}
