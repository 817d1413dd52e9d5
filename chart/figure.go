// Package chart draws the figures of a perceptron: its boundary among the
// data, its errors by pass, its confusion matrix and its network.
//
// Each constructor returns a [Figure], which writes itself as PNG, SVG, PDF or
// GIF. Axes are in the data's own units, and names are never read as markup.
package chart

import (
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
)

// A Format is a kind of picture file, named by its extension.
type Format string

// The formats. Only GIF shows an animation: the others show its last frame.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
	GIF Format = "gif"
)

// A Figure is one or more panels, ready to be written.
type Figure struct {
	language Language
	rows     [][]panel
	earlier  [][]panel // the frames of an animation that lead up to rows
}

func newFigure(language Language, panels ...panel) *Figure {
	return &Figure{language: language, rows: [][]panel{panels}}
}

// newGrid sets up to three panels in a row, but four as a square.
func newGrid(language Language, panels []panel) *Figure {
	across := 3
	if len(panels) == 4 {
		across = 2
	}
	return &Figure{language: language, rows: slices.Collect(slices.Chunk(panels, across))}
}

// Beside returns a figure with the panels of f and of the others in one row.
func (f *Figure) Beside(others ...*Figure) *Figure {
	var row []panel
	for _, figure := range append([]*Figure{f}, others...) {
		row = append(row, slices.Concat(figure.rows...)...)
	}
	return newFigure(f.language, row...)
}

// Above returns a figure with the rows of f, then those of other. It is not animated.
func (f *Figure) Above(other *Figure) *Figure {
	return &Figure{language: f.language, rows: slices.Concat(f.rows, other.rows)}
}

// Write draws the figure to w. If no font has one of its characters, a box
// stands in for it, and notice says, in the figure's language, which font to install.
func (f *Figure) Write(w io.Writer, format Format) (notice string, err error) {
	return f.write(w, format, fonts)
}

func (f *Figure) write(w io.Writer, format Format, fonts *glyphCache) (notice string, err error) {
	t := &typesetter{fonts: fonts, language: f.language, asText: format == SVG}
	s := t.arrange(f.rows)
	switch format {
	case PNG:
		err = newCanvas(s.size, 180).writePNG(w, t.draw(s))
	case SVG:
		err = t.writeSVG(w, s)
	case PDF:
		err = t.writePDF(w, s)
	case GIF:
		err = t.writeGIF(w, f.earlier, s)
	default:
		err = message.New("chart:bad_format", "format", format)
	}
	if len(t.missing) > 0 {
		notice = fontAdvice(t.missing, f.language)
	}
	return notice, err
}
