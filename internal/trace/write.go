package trace

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
)

// A Format is a kind of trace file, named by its ending.
type Format string

// The formats.
const (
	CSV      Format = "csv"
	Markdown Format = "md"
	LaTeX    Format = "tex"
)

// FormatOf returns the format that the name of a file asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if !slices.Contains([]Format{CSV, Markdown, LaTeX}, format) {
		return "", message.New("trace:unknown_format", "file", path)
	}
	return format, nil
}

// Write writes the trace of the run that gave res. CSV is the same in every language, and has every digit.
func (t *Trace) Write(w io.Writer, format Format, res *perceptron.Result, p message.Printer) error {
	out := bufio.NewWriter(w)
	if format == CSV {
		t.writeCSV(out)
		return out.Flush()
	}
	group := format == LaTeX && p.Language == message.Traditional
	if group {
		fmt.Fprint(out, "\\begingroup\n", TraditionalFont, "\n")
	}
	table := Table{Options: t.options, Printer: p, UpdatesOnly: t.UpdatesOnly}
	if gram := table.Gram(res); gram != nil {
		format.WriteText(out, p.Text("trace:gram"))
		format.WriteTable(out, gram)
	}
	var lines [][]string
	for k, s := range t.Steps {
		lines = append(lines, table.Add(s, t.endsPass[k])...)
	}
	format.WriteText(out, table.Preface()...)
	format.WriteTable(out, lines)
	format.WriteText(out, table.Notes()...)
	if group {
		fmt.Fprintln(out, `\endgroup`)
	}
	return out.Flush()
}

// WriteText writes paragraphs of plain text, in Markdown or LaTeX.
func (f Format) WriteText(w io.Writer, paragraphs ...string) {
	for _, text := range paragraphs {
		if f == LaTeX {
			text = `\begin{flushleft}` + latexText.Replace(text) + `\end{flushleft}`
		}
		fmt.Fprintf(w, "%s\n\n", text)
	}
}

// WriteTable writes cells of plain text under their headings, in Markdown or in LaTeX that fits A4 with no package.
func (f Format) WriteTable(w io.Writer, lines [][]string) {
	switch {
	case len(lines) == 0:
	case f == LaTeX:
		writeLaTeX(w, lines)
	default:
		rule := slices.Repeat([]string{"---"}, len(lines[0]))
		for _, cells := range slices.Concat(lines[:1], [][]string{rule}, lines[1:]) {
			fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
		}
		fmt.Fprintln(w)
	}
}
