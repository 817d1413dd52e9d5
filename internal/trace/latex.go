package trace

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
)

// LaTeX tables use no package, so nothing can scale them or break them across pages. They are measured here instead:
// a table takes the largest type that fits, then wraps its widest cells, and is cut into parts that fit on a page.
const (
	lineWidth   = 340.0 // in points; that of the class article is 345
	columnGap   = 6.0
	linesOnPage = 36
	mostColumns = 12 // a table with more is cut into parts, each with the first column
)

// TraditionalFont is LaTeX that takes a font for Traditional Chinese, if it is there. That of TeX Live lacks such
// characters as 淨.
const TraditionalFont = `\ifdefined\CJKfontspec\IfFontExistsTF{Noto Serif CJK TC}{\CJKfontspec{Noto Serif CJK TC}}{}\fi`

// A font is a size in points, and its em, which is twice the width of a digit.
type font struct{ size, em float64 }

var fonts = []font{{10, 10}, {9, 9.25}, {8, 8.5}}

var (
	latexText = strings.NewReplacer("α", `$\alpha$`, "Δ", `$\Delta$`, "θ", `$\theta$`, "·", `$\cdot$`, "×", `$\times$`,
		"≤", `$\le$`, "≥", `$\ge$`, "<", "$<$", ">", "$>$", "--", "-{}-", "%", `\%`, "&", `\&`, "#", `\#`, "_", `\_`,
		"$", `\$`, "{", `\{`, "}", `\}`, "^", `\^{}`, "~", `\~{}`, `\`, `\textbackslash{}`)
	latexNumber = spelling.Pattern(`(-?\d[\d.]*)(?:e\+?(-?)0*(\d+))?`)
)

func latexCell(cell string) string {
	return latexNumber().ReplaceAllStringFunc(latexText.Replace(cell), func(number string) string {
		parts := latexNumber().FindStringSubmatch(number)
		if parts[3] != "" {
			return fmt.Sprintf(`$%s{\times}10^{%s%s}$`, parts[1], parts[2], parts[3])
		}
		return "$" + number + "$"
	})
}

// width returns the points that a text takes, or a little more.
func (f font) width(text string) float64 {
	ems := float64(strings.Count(text, "e-") + strings.Count(text, "e+")) // for ×10
	for _, r := range text {
		switch {
		case unicode.IsDigit(r):
			ems += 0.5
		case strings.ContainsRune(".,;·il", r):
			ems += 0.3
		case strings.ContainsRune(" ()rt", r):
			ems += 0.42
		case r > unicode.MaxLatin1:
			ems++
		case unicode.IsLower(r) && r != 'm' && r != 'w':
			ems += 0.57
		default:
			ems += 0.85
		}
	}
	return ems * f.em
}

// height returns the lines that a text takes in a column.
func (f font) height(text string, column float64) int {
	lines, used := 1, 0.0
	for word := range strings.FieldsSeq(text) {
		if used > 0 && used+f.width(word) > column {
			lines, used = lines+1, 0
		}
		used += f.width(word + " ")
	}
	return lines
}

// A layout is a font, and the width of each column.
type layout struct {
	font
	widths []float64
	wraps  []bool
}

// lay fits a table with no column wider than limit, unless one of its words is.
func (f font) lay(lines [][]string, limit float64) (l layout, fits bool) {
	l = layout{font: f}
	total := -columnGap
	for j := range lines[0] {
		var widestCell, widestWord float64
		for _, cells := range lines {
			widestCell = max(widestCell, f.width(cells[j]))
			for word := range strings.FieldsSeq(cells[j]) {
				widestWord = max(widestWord, f.width(word))
			}
		}
		width := max(widestWord, min(widestCell, limit))
		l.widths, l.wraps = append(l.widths, width), append(l.wraps, width < widestCell)
		total += width + columnGap
	}
	return l, total <= lineWidth
}

func chooseLayout(lines [][]string) (l layout, fits bool) {
	for _, f := range fonts {
		if l, fits = f.lay(lines, lineWidth); fits {
			return l, true
		}
	}
	for limit := lineWidth / 2; !fits && limit > 20; limit *= 0.85 {
		l, fits = l.lay(lines, limit)
	}
	return l, fits
}

func (l layout) rowHeight(cells []string) int {
	lines := 1
	for j, cell := range cells {
		if l.wraps[j] {
			lines = max(lines, l.height(cell, l.widths[j]))
		}
	}
	return lines
}

func writeLaTeX(w io.Writer, lines [][]string) {
	if columns := len(lines[0]); columns > mostColumns {
		for first := 1; first < columns; first += mostColumns - 1 {
			part := make([][]string, len(lines))
			for i, cells := range lines {
				part[i] = slices.Concat(cells[:1], cells[first:min(first+mostColumns-1, columns)])
			}
			writeLaTeX(w, part)
		}
		return
	}
	l, fits := chooseLayout(lines)
	if !fits || slices.ContainsFunc(lines, func(cells []string) bool { return l.rowHeight(cells) > linesOnPage }) {
		writeParagraphs(w, lines)
		return
	}
	for rest := lines[1:]; len(rest) > 0; {
		rows, height := 0, 0
		for ; rows < len(rest) && height+l.rowHeight(rest[rows]) <= linesOnPage; rows++ {
			height += l.rowHeight(rest[rows])
		}
		l.writeTabular(w, lines[0], rest[:rows])
		rest = rest[rows:]
	}
}

func (l layout) writeTabular(w io.Writer, headings []string, rows [][]string) {
	columns := slices.Repeat([]string{"r"}, len(headings))
	for j, wraps := range l.wraps {
		if wraps {
			columns[j] = fmt.Sprintf("p{%.1fpt}", l.widths[j])
		}
	}
	writeRow := func(cells []string) {
		set := make([]string, len(cells))
		for j, cell := range cells {
			if set[j] = latexCell(cell); l.wraps[j] {
				set[j] = `\raggedleft ` + set[j]
			}
		}
		fmt.Fprintln(w, strings.Join(set, " & "), `\tabularnewline`)
	}
	fmt.Fprintf(w, "\\begin{center}\\linespread{1}\\fontsize{%g}{%g}\\selectfont\\setlength{\\tabcolsep}{%gpt}\n",
		l.size, l.size+2, columnGap/2)
	fmt.Fprintf(w, "\\begin{tabular}{@{}%s@{}}\n\\hline\n", strings.Join(columns, ""))
	writeRow(headings)
	fmt.Fprintln(w, `\hline`)
	for _, cells := range rows {
		writeRow(cells)
	}
	fmt.Fprint(w, "\\hline\n\\end{tabular}\n\\end{center}\n\n")
}

// writeParagraphs gives a paragraph to each row that no table could hold, since a paragraph breaks across pages.
func writeParagraphs(w io.Writer, lines [][]string) {
	fmt.Fprintln(w, `\begin{flushleft}\footnotesize\setlength{\parskip}{1ex}`)
	for _, cells := range lines[1:] {
		for j, cell := range cells {
			// TeX reads lines of limited length.
			fmt.Fprintf(w, "\\textbf{%s} %s\\quad\n", latexCell(lines[0][j]), strings.ReplaceAll(latexCell(cell), " ", "\n"))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprint(w, "\\end{flushleft}\n\n")
}
