package export

import (
	"bufio"
	"embed"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/template"

	"github.com/perceptron/perceptron/internal/message"
)

// maxSourceNumbers keeps a file below what takes a compiler many gigabytes.
const maxSourceNumbers = 1 << 23

//go:embed templates
var templates embed.FS

// A language is a target that is source code.
type language struct {
	template string
	reserved string              // the words that cannot be the name
	literal  func(string) string // writes text as an expression
	comment  func(string) string // writes text, in quotes, for a comment
	indent   string
	lineEnd  string            // what lets a list go on in the next line
	check    func(*plan) error // refuses what the language cannot express; may be nil
}

var languages = map[Target]language{
	C: {template: "c.tmpl", literal: cLiteral, comment: cComment, indent: "    ", check: checkC},
	Go: {template: "go.tmpl", literal: strconv.Quote, comment: strconv.Quote, indent: "\t",
		reserved: `break case chan const continue default defer else fallthrough for func go goto if import interface
			map package range return select struct switch type var init documentation`},
	MATLAB: {template: "matlab.tmpl", literal: matlabLiteral, comment: strconv.Quote, indent: "  ", lineEnd: " ...",
		reserved: matlabReserved},
}

func (l language) write(w io.Writer, p *plan) error {
	if !p.FreeText() && p.size() > maxSourceNumbers {
		return message.New("export:source_size", "n", p.size(), "most", maxSourceNumbers)
	}
	if l.check != nil {
		if err := l.check(p); err != nil {
			return err
		}
	}
	t, err := template.New(l.template).Funcs(template.FuncMap{
		"literal": l.literal,
		"comment": l.comment,
		"number":  formatNumber,
		"numbers": func(depth int, values []float64) string { return list(l, depth, values, formatNumber) },
		"ints":    func(depth int, values []int) string { return list(l, depth, values, strconv.Itoa) },
		"int32s": func(depth int, values []int32) string {
			return list(l, depth, values, func(v int32) string { return strconv.Itoa(int(v)) })
		},
		"texts": func(depth int, values []string) string { return list(l, depth, values, l.literal) },
		"folds": func(depth int, form string, folds []fold) string {
			return list(l, depth, folds, func(f fold) string { return fmt.Sprintf(form, l.literal(f.From), l.literal(f.To)) })
		},
		"usage": func(item string, first int) []string { return p.usage(l.comment, item, first) },
		"add":   func(a, b int) int { return a + b },
		"upper": strings.ToUpper,
	}).ParseFS(templates, "templates/"+l.template, "templates/probabilities.tmpl", "templates/ferns.tmpl", "templates/gotext.tmpl")
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(w)
	if err := t.Execute(buffer, p); err != nil {
		return err
	}
	return buffer.Flush()
}

// formatNumber returns the shortest decimal that reads back as x.
func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// list joins items with commas. Lines after the first are indented to the given depth.
func list[T any](l language, depth int, items []T, format func(T) string) string {
	const width = 90
	var b strings.Builder
	lineStart := 0
	for k, item := range items {
		text := format(item)
		switch {
		case k == 0:
		case b.Len()-lineStart+len(text) > width:
			b.WriteString("," + l.lineEnd + "\n" + strings.Repeat(l.indent, depth))
			lineStart = b.Len()
		default:
			b.WriteString(", ")
		}
		b.WriteString(text)
	}
	return b.String()
}
