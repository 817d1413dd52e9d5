package format

import (
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
)

// newDialect returns the dialect of head with that delimiter: the quoting that is named, or else the one that fits best.
func newDialect(head string, d delimiter, opt Options) dialect {
	best := dialect{delimiter: d, quoting: quotings[opt.Quote]}
	best.keepsSingles = slices.ContainsFunc(opt.KnownValues, inSingleQuotes)
	if opt.Quote != "" {
		return best
	}
	if d == "\t" {
		lines, _ := dialect{delimiter: d, quoting: unquoted}.records(head, 1, 200)
		best.tabs = max(layout.CommonWidth(lines)-1, 0)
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

// A rowTest tells whether a line is like the rows of the sample, in the columns of numbers or of a few values.
type rowTest struct {
	numeric []bool
	values  []map[string]bool
}

func newRowTest(l *layout.Layout) rowTest {
	const few = 12
	t := rowTest{make([]bool, len(l.Columns)), make([]map[string]bool, len(l.Columns))}
	for j, c := range l.Columns {
		if t.numeric[j] = c.Numeric(); t.numeric[j] {
			continue
		}
		values := map[string]bool{}
		for i := 0; i < len(l.Rows) && len(values) <= few; i++ {
			if cell := l.Rows[i].Cell(j); !values[cell] {
				values[strings.Clone(cell)] = true
			}
		}
		if len(values) <= min(few, len(l.Rows)/2) {
			t.values[j] = values
		}
	}
	return t
}

// swallowsRows reports whether a row of several lines is more likely as many rows, which two stray quotes have joined.
func (d *delimited) swallowsRows(row string) bool {
	plain, tested := dialect{delimiter: d.delimiter, quoting: unquoted}, false
	for line := range strings.Lines(row) {
		cells, _, err := plain.split(nil, line)
		if err != nil || !d.layout.Fits(cells) {
			return false
		}
		for j, numeric := range d.rowTest.numeric {
			cell, values := cells[d.layout.Left+j], d.rowTest.values[j]
			switch {
			case strings.Contains(cell, `"`) && !numeric:
			case numeric && !spelling.IsNumeric(cell) && !spelling.IsGap(cell), values != nil && !values[cell]:
				return false
			case numeric || values != nil:
				tested = true
			}
		}
	}
	return tested
}
