package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
)

const (
	maxCString = 4095    // bytes in a literal: all that C99 promises
	maxCRow    = 1 << 18 // inputs of a dense row, which lives on the stack
)

func checkC(p *plan) error {
	if !p.Sparse() && p.Inputs > maxCRow {
		return message.New("export:c_row", "n", p.Inputs, "most", maxCRow)
	}
	names := p.classes()
	for _, column := range p.Texts {
		for _, c := range column.Spellings() {
			names = append(names, c.Key)
		}
	}
	next := message.New("export:rename")
	for _, name := range names {
		if strings.Contains(name, "\x00") {
			return message.New("export:c_nul", "name", name, "hint", next)
		}
		if len(name) > maxCString {
			return message.New("export:c_long", "name", name, "most", maxCString, "hint", next)
		}
	}
	return nil
}

// CFolds returns the folds of the characters that a C string can hold.
func (p *plan) CFolds() []fold {
	return slices.DeleteFunc(slices.Clone(p.Folds), func(f fold) bool { return f.From == "\x00" })
}

// cLiteral writes s in ASCII, so that its bytes do not depend on the compiler's character set.
func cLiteral(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\' || c == '?': // Two question marks start a trigraph.
			b.WriteString(`\` + string(c))
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// cComment quotes s so that it can neither end a comment, start one nor hold a trigraph.
func cComment(s string) string {
	s = strings.ReplaceAll(strconv.Quote(s), "*/", `*\x2f`)
	s = strings.ReplaceAll(s, "/*", `\x2f*`)
	return strings.ReplaceAll(s, "??", `?\x3f`)
}
