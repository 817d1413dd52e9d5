package chart

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"
)

// An svgCanvas writes the elements of an SVG file, where y runs downward. Text stays text, in the viewer's fonts.
type svgCanvas struct {
	*bufio.Writer
	height float64
}

func (t *typesetter) writeSVG(w io.Writer, s sheet) error {
	c := svgCanvas{bufio.NewWriterSize(w, 1<<16), s.size.y}
	// The first three fonts have the same widths.
	names := "Liberation Sans,Arial,Helvetica," + strings.Join(families(t.language == Traditional), ",")
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%.6gpt" height="%.6gpt" viewBox="0 0 %.6[1]g %.6[2]g"`+
		` stroke-linejoin="round" font-family="%[3]s">`+"\n", s.size.x, s.size.y, names)
	(&pen{t, c}).draw(s)
	fmt.Fprintln(c, "</svg>")
	return c.Flush()
}

func (c svgCanvas) fill(colour color.NRGBA, shapes []polygon) {
	c.path(svgPaint("fill", colour), shapes)
}

func (c svgCanvas) stroke(s stroke, lines []polygon) {
	look := fmt.Sprintf(`fill="none" %s stroke-width="%.3g"`, svgPaint("stroke", s.colour), s.width)
	if s.dashes != nil {
		look += fmt.Sprintf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(s.dashes), "[]"))
	}
	c.path(look, lines)
}

func (c svgCanvas) path(look string, shapes []polygon) {
	text := fmt.Appendf(c.AvailableBuffer(), `<path %s d="`, look)
	for _, shape := range shapes {
		text = append(text, 'M')
		for _, at := range shape {
			text = appendLengths(text, at.x, c.height-at.y)
		}
	}
	_, _ = c.Write(append(text[:len(text)-1], "\"/>\n"...)) // Flush reports any error.
}

// text writes s from the start of its baseline.
func (c svgCanvas) text(s string, start xy, st style) {
	look := fmt.Sprintf(`%s font-size="%.3g"`, svgPaint("fill", st.colour), st.size)
	if st.bold {
		look += ` font-weight="bold"`
	}
	x, y := start.x, c.height-start.y
	if st.upright {
		look += fmt.Sprintf(` transform="rotate(-90 %.2f %.2f)"`, x, y)
	}
	fmt.Fprintf(c, `<text x="%.2f" y="%.2f" %s>%s</text>`+"\n", x, y, look, html.EscapeString(printable(s)))
}

func svgPaint(what string, c color.NRGBA) string {
	paint := fmt.Sprintf(`%s="#%X"`, what, []byte{c.R, c.G, c.B})
	if c.A < 255 {
		paint += fmt.Sprintf(` %s-opacity="%.2f"`, what, float64(c.A)/255)
	}
	return paint
}
