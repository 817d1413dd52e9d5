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

	const dpi = 108
	colours := newGIFPalette(t.raster(sheets[0], dpi), t.raster(sheets[len(sheets)-1], dpi))
	var animation gif.GIF
	var before *image.RGBA
	for _, s := range sheets {
		now := t.raster(s, dpi)
		animation.Image = append(animation.Image, colours.changes(before, now))
		animation.Delay = append(animation.Delay, min(slowestFrame, wholeRun/len(sheets)))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		before = now
	}
	animation.Delay[len(sheets)-1] = lastFrame
	animation.Config = image.Config{ColorModel: colours.palette, Width: before.Rect.Dx(), Height: before.Rect.Dy()}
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

// A gifPalette is a palette whose first entry is transparent, with a memory of its nearest matches.
type gifPalette struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

// newGIFPalette takes the commonest colours of the samples, passing over those close to one already taken.
func newGIFPalette(samples ...*image.RGBA) gifPalette {
	uses := map[color.RGBA]int{}
	for _, sample := range samples {
		for p := sample.Pix; len(p) > 0; p = p[4:] {
			uses[color.RGBA{p[0], p[1], p[2], 255}]++
		}
	}
	packed := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	set := gifPalette{color.Palette{color.RGBA{}}, map[color.RGBA]uint8{}}
	taken := map[int]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(uses), func(a, b color.RGBA) int { return cmp.Or(uses[b]-uses[a], packed(a)-packed(b)) }) {
		if coarse := packed(c) & 0xF8F8F8; !taken[coarse] && len(set.palette) < 256 {
			taken[coarse] = true
			set.palette = append(set.palette, c)
		}
	}
	return set
}

// changes returns now, transparent wherever it equals before.
func (s gifPalette) changes(before, now *image.RGBA) *image.Paletted {
	out := image.NewPaletted(now.Rect, s.palette)
	for i := range out.Pix {
		p := [3]uint8(now.Pix[4*i:])
		if before != nil && p == [3]uint8(before.Pix[4*i:]) {
			continue
		}
		c := color.RGBA{p[0], p[1], p[2], 255}
		index, known := s.nearest[c]
		if !known {
			index = uint8(1 + s.palette[1:].Index(c))
			s.nearest[c] = index
		}
		out.Pix[i] = index
	}
	return out
}
