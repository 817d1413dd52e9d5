package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// FindQuoting returns the dialect of head with that delimiter: the quoting that is named, or else the one that fits best.
func FindQuoting(head string, d dialect.Delimiter, opt Options) dialect.Dialect {
	best := dialect.Dialect{Delimiter: d, Quoting: dialect.Quotings[opt.Quote]}
	best.KeepsSingles = opt.knowsValue(dialect.InSingleQuotes)
	if opt.Quote != "" {
		return best
	}
	if plain := best; d != dialect.OneColumn {
		test := sync.OnceValue(func() rowTest { return newRowTest(plain, head) })
		best.IsRow = func(line string) bool { return strings.Contains(line, string(d)) && test()(line) }
	}
	// Double quotes that enclose cells rule out single ones.
	opensCell := func(quote string) bool { return strings.Contains(head, string(d)+quote) }
	var others []dialect.Quoting
	if strings.Contains(head, `\"`) {
		others = append(others, dialect.Backslashed)
	}
	if (opensCell("'") || strings.Contains(head, "\n'")) && !opensCell(`"`) {
		others = append(others, dialect.Single)
	}
	for _, quoting := range others {
		other := best
		if other.Quoting = quoting; misfits(other, head) < misfits(best, head) {
			best = other
		}
	}
	return best
}

// misfits counts the lines of head that d does not cut into rows of one width.
func misfits(d dialect.Dialect, head string) int {
	records, _ := d.Records(head, 1, math.MaxInt) // The lines that are left count.
	width := commonWidth(records)
	return strings.Count(head, "\n") - len(without(records, func(r record) bool { return len(r.Cells) != width }))
}

// CheckQuotes refuses a file in which a pair of quotes is taken for text, though it could as well make one row of two
// lines, and nothing but their widths tells.
func CheckQuotes(d dialect.Dialect, head, source string) error {
	if d.IsRow == nil || d.Delimiter == "\t" || !hasQuote(head) {
		return nil
	}
	lines, _ := d.Records(head, 1, sniffedRows)
	d.IsRow = nil
	rows, err := d.Records(head, 1, sniffedRows)
	at := slices.IndexFunc(rows, func(r record) bool { return lineEnds(r) > 0 })
	couldJoinTwo := err == nil && at >= 0 && lineEnds(rows[at]) == 1 && oneWidth(rows)
	if !couldJoinTwo || lineEnds(lines[at]) > 0 || len(cellTests(lines)) > 0 {
		return nil
	}
	return &table.Error{Source: source, Line: rows[at].Line, Cause: message.New("table:quote_doubt")}
}

func lineEnds(r record) int { return strings.Count(strings.Join(r.Cells, ""), "\n") }

// A rowTest reports whether a line, without its end, is a whole row by itself.
type rowTest func(line string) bool

// newRowTest returns the test for a file that starts with head. Between tabs, where quotes are often only text,
// a row's width is enough. Otherwise its cells must fit their columns, and no line passes if a cell of head
// does span lines: then its writer took care over quotes.
func newRowTest(d dialect.Dialect, head string) rowTest {
	if d.Delimiter == "\t" {
		lines, _ := dialect.Dialect{Delimiter: d.Delimiter, Quoting: dialect.Unquoted}.Records(head, 1, sniffedRows)
		tabs := commonWidth(lines) - 1
		d.IsRow = func(string) bool { return false }
		if rows, err := d.Records(head, 1, sniffedRows); err == nil && oneWidth(rows) && !oneWidth(lines) {
			return d.IsRow // Only its quotes make a table of it.
		}
		return func(line string) bool { return tabs > 0 && strings.Count(line, "\t") == tabs }
	}
	alone := d
	alone.IsRow = func(string) bool { return true }
	lines, _ := alone.Records(head, 1, 5*sniffedRows)
	width, tests := commonWidth(lines), cellTests(lines)
	// Where no column tells, the width must do, unless the writer has quoted other cells.
	byWidth := len(tests) == 0 && !quotesWholeCell(d, head)
	d.IsRow = func(line string) bool {
		cells, _, _ := alone.Split(nil, line+"\n")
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
	rows, _ := d.Records(head, 1, math.MaxInt)
	if slices.ContainsFunc(rows, func(r record) bool { return lineEnds(r) > 0 }) {
		return func(string) bool { return false }
	}
	return d.IsRow
}

// quotesWholeCell reports whether some cell of head needs its quotes, and has them both on one line.
func quotesWholeCell(d dialect.Dialect, head string) bool {
	mark := regexp.QuoteMeta(string(d.Delimiter))
	return regexp.MustCompile(`(?m)(^|` + mark + `) *"[^"\n]*(` + mark + `|"")[^\n]*" *(` + mark + `|\r?$)`).MatchString(head)
}

func oneWidth(rows []record) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return len(r.Cells) != len(rows[0].Cells) })
}

func hasQuote(cell string) bool { return strings.Contains(cell, `"`) }

// cellTests returns, for the columns of rows that have a few values or numbers, whether a cell is like theirs.
func cellTests(rows []record) map[int]func(cell string) bool {
	width := commonWidth(rows)
	rows = without(rows[min(1, len(rows)):], func(r record) bool { // The first may be a header.
		return len(r.Cells) != width || slices.ContainsFunc(r.Cells, hasQuote)
	})
	tests := map[int]func(string) bool{}
	for j, c := range profile.Columns(rows, width) {
		values := profile.Cells(profile.Sample(rows, j)).Counts()
		switch recur := len(values) <= len(rows)/4; {
		case c.Numeric() && !recur:
			tests[j] = func(cell string) bool { return spelling.IsNumeric(cell) || spelling.IsGap(cell) }
		case recur || len(values) == 2:
			tests[j] = func(cell string) bool { return values[cell] > 0 }
		}
	}
	return tests
}
