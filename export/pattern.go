package export

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
)

const (
	gridSize   = 10 * 10 // categories: RE2 is fast only on patterns of a few hundred characters of text
	maxPattern = 40_000  // bytes for one category: RE2 compiles ten of these within its default memory
)

// patterns write the spellings of a category as an RE2 expression, the one way that ONNX has to match text loosely.
// They map each plain form, nothing and the space among them, to the characters that fold to it.
type patterns map[string]string

func newPatterns(folds []fold) patterns {
	p := patterns{}
	for _, f := range folds {
		p[f.To] += f.From
	}
	return p
}

// grid lays the categories out row by row in a square, and returns a pattern for each row and each column.
// A text is the category where its row and column cross. A pattern for each would take a runtime too long to load.
func (p patterns) grid(categories []category) (across, down []string) {
	width := int(math.Ceil(math.Sqrt(float64(len(categories)))))
	columns := make([][]string, width)
	for chunk := range slices.Chunk(categories, width) {
		var row []string
		for j, c := range chunk {
			row = append(row, p.of(c))
			columns[j] = append(columns[j], row[j])
		}
		across = append(across, strings.Join(row, "|"))
	}
	for _, column := range columns {
		down = append(down, strings.Join(column, "|"))
	}
	return across, down
}

// of matches any spelling of c.
func (p patterns) of(c category) string {
	pattern := p.spelt(c)
	for _, other := range c.others {
		pattern += "|" + p.spelt(other)
	}
	return pattern
}

func (p patterns) spelt(c category) string {
	if c.Exact {
		return escapeRE2(c.Key)
	}
	unseen, padding := anyOf(p[""])+"*", p.padding()
	parts := []string{padding}
	for _, r := range c.Key {
		if r == ' ' {
			parts = append(parts, anyOf(" "+p[" "]), padding)
		} else {
			parts = append(parts, anyOf(string(r)+p[string(r)]), unseen)
		}
	}
	var endings []string
	if cutStop(spelling.Fold(c.Key)) == c.Key {
		endings = append(endings, "")
	}
	for _, stop := range stops {
		if cutStop(c.Key+stop) == c.Key {
			endings = append(endings, anyOf(stop+p[stop]))
		}
	}
	if parts = append(parts, "(?:", strings.Join(endings, "|"), ")", padding); c.Code {
		parts = append(parts, "|", escapeRE2(c.Name))
	}
	return strings.Join(parts, "")
}

func (p patterns) padding() string { return anyOf(" "+p[" "]+p[""]) + "*" }

// number matches the numbers that a Cast is sure to read: it skips only ASCII spaces, and fails out of range.
func (p patterns) number() string {
	return `[ \t\r\n]*[+-]?([0-9]{1,100}(\.[0-9]{0,100})?|\.[0-9]{1,100})([eE][+-]?0*[0-9]{1,2})?` + p.padding()
}

func anyOf(characters string) string { return "[" + escapeRE2(characters) + "]" }

func escapeRE2(s string) string {
	var b strings.Builder
	for _, r := range s {
		if r > '~' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\x%02x`, r)
		}
	}
	return b.String()
}
