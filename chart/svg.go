package chart

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"
)

// writeSVG leaves the text to the viewer's fonts. In SVG, y runs downward.
func (t *typesetter) writeSVG(w io.Writer, s sheet) error {
	file := bufio.NewWriterSize(w, 1<<16)
	// The first three fonts have the same widths.
	names := "Liberation Sans,Arial,Helvetica," + strings.Join(families(t.language == Traditional), ",")
	fmt.Fprintf(file, `<svg xmlns="http://www.w3.org/2000/svg" width="%.6gpt" height="%.6gpt" viewBox="0 0 %.6[1]g %.6[2]g"`+
		` stroke-linejoin="round" font-family="%[3]s">`+"\n", s.size.x, s.size.y, names)
	var path []byte
	for _, it := range t.draw(s) {
		if it.caption != nil {
			it.caption.writeSVG(file, s.size.y)
			continue
		}
		path = append(path[:0], "<path "+it.svgLook()+` d="`...)
		for _, shape := range it.shapes {
			path = append(path, 'M')
			for _, at := range shape {
				path = appendLengths(path, at.x, s.size.y-at.y)
			}
		}
		_, _ = file.Write(append(path[:len(path)-1], "\"/>\n"...)) // Flush returns any error.
	}
	fmt.Fprintln(file, "</svg>")
	return file.Flush()
}

func (s stroke) svgLook() string {
	if s.width == 0 {
		return svgPaint("fill", s.colour)
	}
	look := fmt.Sprintf(`fill="none" %s stroke-width="%.3g"`, svgPaint("stroke", s.colour), s.width)
	if s.dashes != nil {
		look += fmt.Sprintf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(s.dashes), "[]"))
	}
	return look
}

func (c *caption) writeSVG(w io.Writer, height float64) {
	x, y := c.anchor.x, height-c.anchor.y
	look := fmt.Sprintf(`%s font-size="%.3g"`, svgPaint("fill", c.colour), c.size)
	look += map[float64]string{0.5: ` text-anchor="middle"`, 1: ` text-anchor="end"`}[c.align]
	if c.bold {
		look += ` font-weight="bold"`
	}
	if c.upright {
		look += fmt.Sprintf(` transform="rotate(-90 %.2f %.2f)"`, x, y)
	}
	fmt.Fprintf(w, `<text x="%.2f" y="%.2f" %s>%s</text>`+"\n", x, y, look, html.EscapeString(c.text))
}

func svgPaint(what string, c color.NRGBA) string {
	paint := what + `="#` + strings.ToUpper(hex.EncodeToString([]byte{c.R, c.G, c.B})) + `"`
	if c.A < 255 {
		paint += fmt.Sprintf(` %s-opacity="%.2f"`, what, float64(c.A)/255)
	}
	return paint
}
