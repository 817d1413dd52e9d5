package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"io"

	"github.com/klauspost/compress/zlib"
)

// A pdfCanvas holds the operators that draw a page.
type pdfCanvas struct {
	content []byte
	colour  color.NRGBA
	alphas  [256]bool // those that are used, each of which the page must declare
}

// writePDF writes one page, with the text as outlines, so that it needs no font.
func (t *typesetter) writePDF(w io.Writer, s sheet) error {
	c := &pdfCanvas{content: []byte("1 j\n")}
	(&pen{t, c}).draw(s)
	states, content := "", deflated(c.content, zlib.BestSpeed)
	for alpha, used := range c.alphas {
		if used {
			states += fmt.Sprintf("/A%d<</ca %.2f/CA %.2[2]f>>", alpha, float64(alpha)/255)
		}
	}
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %.2f %.2f]/Resources<</ExtGState<<%s>>>>/Contents 4 0 R>>",
			s.size.x, s.size.y, states),
		fmt.Sprintf("<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", len(content), content),
	}
	file := bytes.NewBufferString("%PDF-1.4\n%\x80\x80\x80\x80\n") // The comment marks the file as binary.
	index := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for k, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", k+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, file.Len())
	_, err := file.WriteTo(w)
	return err
}

func (c *pdfCanvas) fill(colour color.NRGBA, shapes []polygon) { c.path(colour, shapes, 'f') }

func (c *pdfCanvas) stroke(s stroke, lines []polygon) {
	c.content = append(appendLengths(c.content, s.width), "w ["...)
	c.content = append(appendLengths(c.content, s.dashes...), "] 0 d\n"...)
	c.path(s.colour, lines, 'S')
}

func (c *pdfCanvas) path(colour color.NRGBA, shapes []polygon, paint byte) {
	if colour != c.colour {
		c.colour, c.alphas[colour.A] = colour, true
		shares := fmt.Sprintf("%.3f %.3f %.3f", float64(colour.R)/255, float64(colour.G)/255, float64(colour.B)/255)
		c.content = fmt.Appendf(c.content, "%s rg %[1]s RG /A%d gs\n", shares, colour.A)
	}
	for _, shape := range shapes {
		c.content = append(appendLengths(c.content, shape[0].x, shape[0].y), "m "...)
		for _, at := range shape[1:] {
			c.content = append(appendLengths(c.content, at.x, at.y), "l "...)
		}
	}
	c.content = append(c.content, paint, '\n')
}

func deflated(data []byte, level int) []byte {
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, level) // Nothing can fail, with a valid level and a buffer.
	_, _ = packer.Write(data)
	_ = packer.Close()
	return packed.Bytes()
}
