package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// writePDF writes one page, with the text as outlines, so that it needs no font.
func (t *typesetter) writePDF(w io.Writer, s sheet) error {
	content, states := pdfContent(t.draw(s))
	parts := slices.Collect(slices.Chunk(content, 1<<17))
	pieces := make([]piece, len(parts))
	_ = kernel.Parallel(0, len(parts), func(k int) error {
		pieces[k] = deflate(parts[k])
		return nil
	})
	content = zlibOf(pieces)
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

// pdfContent returns the operators that draw the items, and the opacities that the page must declare for them.
func pdfContent(items []item) (content []byte, states string) {
	content = []byte("1 j\n") // round corners
	var colour color.NRGBA
	var declared [256]bool
	for _, it := range items {
		if it.colour != colour {
			colour = it.colour
			shares := fmt.Sprintf("%.3f %.3f %.3f", float64(colour.R)/255, float64(colour.G)/255, float64(colour.B)/255)
			content = fmt.Appendf(content, "%s rg %[1]s RG /A%d gs\n", shares, colour.A)
		}
		if !declared[colour.A] {
			declared[colour.A] = true
			states += fmt.Sprintf("/A%d<</ca %.2f/CA %.2[2]f>>", colour.A, float64(colour.A)/255)
		}
		paint := "f\n"
		if it.width > 0 {
			paint = "S\n"
			content = append(appendLengths(content, it.width), "w ["...)
			content = append(appendLengths(content, it.dashes...), "] 0 d\n"...)
		}
		for _, shape := range it.shapes {
			content = append(appendLengths(content, shape[0].x, shape[0].y), "m "...)
			for _, at := range shape[1:] {
				content = append(appendLengths(content, at.x, at.y), "l "...)
			}
		}
		content = append(content, paint...)
	}
	return content, states
}
