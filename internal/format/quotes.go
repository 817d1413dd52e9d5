package format

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
)

// newDialect returns the dialect of head with that delimiter: the quoting that is named, or else the one that fits best.
func newDialect(head string, d delimiter, opt Options) dialect {
	best := dialect{delimiter: d, quoting: quotings[opt.Quote]}
	best.keepsSingles = slices.ContainsFunc(opt.KnownValues, inSingleQuotes)
	if opt.Quote != "" {
		return best
	}
	if plain := best; d != oneColumn {
		test := sync.OnceValue(func() rowTest { return plain.newRowTest(head) })
		best.isRow = func(line string) bool { return test()(line) }
	}
	fewest := -1
	for q, sign := range [...]string{backslashed: `\"`, single: string(d) + "'"} {
		if sign == "" || !strings.Contains(head, sign) && (q != int(single) || !strings.Contains(head, "\n'")) {
			continue
		}
		if fewest < 0 {
			fewest = best.misfits(head)
		}
		other := best
		other.quoting = quoting(q)
		// Double quotes that enclose cells rule out single ones.
		if n := other.misfits(head); n < fewest && (q != int(single) || !strings.Contains(head, string(d)+`"`)) {
			best, fewest = other, n
		}
	}
	return best
}

// misfits counts the lines of head that d does not cut into rows of one width.
func (d dialect) misfits(head string) int {
	records, _ := d.records(head, 1, math.MaxInt) // The lines that are left count.
	width, n := layout.CommonWidth(records), strings.Count(head, "\n")
	for _, r := range records {
		if len(r.Cells) == width {
			n--
		}
	}
	return n
}

// A rowTest reports whether a line, without its end, is a whole row by itself.
type rowTest func(line string) bool

// newRowTest returns the test for a file that starts with head. Between tabs, where quotes are often only text,
// a row's width is enough. Otherwise its cells must fit their columns, and no line passes if a cell of head
// does span lines: then its writer took care over quotes.
func (d dialect) newRowTest(head string) rowTest {
	if d.delimiter == "\t" {
		lines, _ := dialect{delimiter: d.delimiter, quoting: unquoted}.records(head, 1, sniffedRows)
		tabs := layout.CommonWidth(lines) - 1
		d.isRow = func(string) bool { return false }
		if rows, err := d.records(head, 1, sniffedRows); err == nil && oneWidth(rows) && !oneWidth(lines) {
			return d.isRow // Only its quotes make a table of it.
		}
		return func(line string) bool { return tabs > 0 && strings.Count(line, "\t") == tabs }
	}
	alone := d
	alone.isRow = func(string) bool { return true }
	lines, _ := alone.records(head, 1, 5*sniffedRows)
	width := layout.CommonWidth(lines)
	tests := cellTests(slices.DeleteFunc(lines[min(1, len(lines)):], func(r record) bool { // The first may be a header.
		return len(r.Cells) != width || slices.ContainsFunc(r.Cells, hasQuote)
	}), width)
	// Where no column tells, the width must do, unless the writer has quoted other cells.
	byWidth := len(tests) == 0 && !d.quotesWholeCell(head)
	d.isRow = func(line string) bool {
		cells, _, _ := alone.split(nil, line+"\n")
		if len(cells) != width {
			return false
		}
		tested := byWidth
		for j, fits := range tests {
			// What would fit but for a quote is a quoted cell that lacks the other.
			if fits(strings.Trim(cells[j], `"`)) == hasQuote(cells[j]) {
				return false
			}
			tested = tested || !hasQuote(cells[j])
		}
		return tested
	}
	rows, _ := d.records(head, 1, math.MaxInt)
	if slices.ContainsFunc(rows, func(r record) bool { return strings.Contains(strings.Join(r.Cells, ""), "\n") }) {
		return func(string) bool { return false }
	}
	return d.isRow
}

// quotesWholeCell reports whether some cell of head needs its quotes, and has them both on one line.
func (d dialect) quotesWholeCell(head string) bool {
	mark := regexp.QuoteMeta(string(d.delimiter))
	return regexp.MustCompile(`(?m)(^|` + mark + `) *"[^"\n]*(` + mark + `|"")[^\n]*" *(` + mark + `|\r?$)`).MatchString(head)
}

func oneWidth(rows []record) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return len(r.Cells) != len(rows[0].Cells) })
}

func hasQuote(cell string) bool { return strings.Contains(cell, `"`) }

// cellTests returns, for the columns of rows that have a few values or numbers, whether a cell is like theirs.
func cellTests(rows []record, width int) map[int]func(cell string) bool {
	tests := map[int]func(string) bool{}
	for j, c := range profile.Columns(rows, width) {
		values := map[string]bool{}
		for _, r := range rows {
			values[r.Cells[j]] = true
		}
		switch recur := len(values) <= len(rows)/4; {
		case c.Numeric() && !recur:
			tests[j] = func(cell string) bool { return spelling.IsNumeric(cell) || spelling.IsGap(cell) }
		case recur || len(values) == 2:
			tests[j] = func(cell string) bool { return values[cell] }
		}
	}
	return tests
}
