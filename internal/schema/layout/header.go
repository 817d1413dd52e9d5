package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A contrast counts how a row differs from the rows under it.
type contrast struct {
	words, numbers int  // that it has over columns of numbers
	recurring      int  // text columns in which its cell comes again
	repeating      int  // text columns in which any cell comes again
	labelled       bool // whether it heads a text column as the label
	columns        []profile.Column
}

func (l *Layout) contrast(row []string, body []record) contrast {
	c := contrast{columns: profile.Columns(body, l.width)}
	for j := range c.columns {
		switch cell, column := cellAt(row, j), &c.columns[j]; {
		case spelling.IsGap(cell):
		case column.Numeric() && (spelling.IsNumeric(cell) || spelling.IsInfinite(cell)):
			c.numbers++
		case column.Numeric():
			c.words++
		default:
			key, seen := spelling.Fold(cell), map[string]bool{}
			for other := range profile.Cells(profile.Sample(body, j)).Counts() {
				seen[spelling.Fold(other)] = true
			}
			if seen[key] {
				c.recurring++
			}
			if seen[key] || len(seen) < len(body) {
				c.repeating++
			}
			c.labelled = c.labelled || !seen[key] && (key == "label" || key == "class" || key == "target")
		}
	}
	return c
}

// firstOf returns as many rows as are compared with a possible header.
func (l *Layout) firstOf(body []record) []record {
	const fewestRows, mostRows, mostCells = 20, 1000, 1 << 16
	return body[:min(len(body), mostRows, max(fewestRows, mostCells/max(l.width, 1)))]
}

// isHeader reports whether row names the columns of body.
func (l *Layout) isHeader(row []string, body []record) bool {
	if l.opt.Header != nil {
		return *l.opt.Header
	}
	hasKnownValue := false
	for _, cell := range row {
		switch key := spelling.Fold(cell); {
		case spelling.IsNumeric(cell):
		case l.opt.KnownValues[key]:
			hasKnownValue = true
		case l.opt.KnownNames[key] && !spelling.IsGap(cell):
			return true
		}
	}
	body = l.withoutCopies(row, l.firstOf(body))
	c := l.contrast(row, body)
	switch {
	case c.labelled && !hasKnownValue, l.countsColumns(row, body, c), c.recurring == 0 && l.namesYears(row, body):
		return true
	case c.words > 0 && c.numbers == 0: // A slip such as 1.4.2, in a row that is otherwise data, is no name.
		isName := func(cell string) bool { return cell != "" && !startsWithDigit(cell) && !recurs(cell, body) }
		return slices.ContainsFunc(row, isName)
	case c.words > 0:
		return c.recurring == 0 && (c.words > c.numbers || c.numbers > 1 && isSeries(row))
	case c.numbers > 0:
		return c.recurring == 0 && c.repeating > 0 && c.numbers > 2 && isSeries(row)
	case l.opt.forModel() || hasKnownValue: // A header would have had one of the model's names.
		return false
	case len(body) < 2:
		return len(body) == 0 && !hasNumber(row)
	}
	return c.recurring == 0 || 2*c.recurring < c.repeating // All is text, and names seldom come again as values.
}

// withoutCopies takes the copies of row out of body if they look like the headers of joined files:
// they share no text with the other rows, and stand over numbers or over texts that mix freely.
func (l *Layout) withoutCopies(row []string, body []record) []record {
	rest := without(body, func(r record) bool { return sameRow(r.Cells, row) })
	copies := len(body) - len(rest)
	if copies == 0 {
		return body
	}
	rare := 2*copies <= len(rest) && !sameRow(body[0].Cells, row)
	switch c := l.contrast(row, rest); {
	case c.recurring > 0:
	case c.words > 1, isYears(row), rare && c.words > 0, rare && c.numbers == 0 && mixFreely(rest, c.columns):
		return rest
	}
	return body
}

// mixFreely reports whether several columns vary, and have a value that comes in rows which differ.
func mixFreely(rows []record, columns []profile.Column) bool {
	var whole profile.Cells
	for _, r := range rows {
		whole = append(whole, strings.Join(r.Cells, "\n"))
	}
	different, mixing := whole.Distinct(), 0
	for j := range columns {
		if n := columns[j].Cells().Distinct(); 1 < n && n < different {
			mixing++
		}
	}
	return mixing > 1
}

// sameRow ignores the quotes that a byte-order mark keeps on a first cell.
func sameRow(a, b []string) bool {
	return slices.EqualFunc(a, b, func(a, b string) bool { return strings.Trim(a, `"`) == strings.Trim(b, `"`) })
}

// countsColumns reports whether row is the header 0, 1, 2, … that pandas gives unnamed columns.
// A short row like that is data unless the rows under it are of another sort.
func (l *Layout) countsColumns(row []string, body []record, c contrast) bool {
	const long, several = 5, 4
	first := 1 - Filled(row[:1]) // The index has no name.
	n := len(row) - first
	for k := range n {
		if row[first+k] != strconv.Itoa(k) {
			return false
		}
	}
	switch {
	case n < 2 || len(body) == 0:
		return false
	case n >= long, first == 1 && body[0].Cell(0) != "", l.opt.KnownNames["0"] && l.opt.KnownNames["1"]:
		return true
	}
	isFraction := func(cell string) bool { return strings.ContainsAny(cell, ".,") }
	return slices.ContainsFunc(c.columns[first:min(len(row), l.width)], func(column profile.Column) bool {
		return column.Words > column.Numbers || n > 2 && column.Numbers >= several && column.Cells().All(isFraction)
	})
}

// namesYears reports whether row is a series of years, one of which a model knows as a name or has no year under it.
func (l *Layout) namesYears(row []string, body []record) bool {
	if !isYears(row) {
		return false
	}
	for j, cell := range row {
		overYears := slices.ContainsFunc(body, func(r record) bool { return len(r.Cell(j)) == 4 && isCount(r.Cell(j)) })
		if isYear(cell) && (l.opt.KnownNames[cell] || len(body) > 1 && !l.opt.forModel() && !overYears) {
			return true
		}
	}
	return false
}

// isYears reports whether the numbers of row are a series of years.
func isYears(row []string) bool {
	numbers := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !spelling.IsNumeric(cell) })
	return len(numbers) > 1 && profile.Cells(numbers).All(isYear) && isSeries(row)
}

// isSeries reports whether the numbers of row go up or down in equal steps,
// as years and wavelengths do, and its other cells are words.
func isSeries(row []string) bool {
	var series []float64
	for _, cell := range row {
		if value, ok := spelling.ParseNumber(cell); ok {
			series = append(series, value)
		} else if cell != "" && !profile.StartsWithLetter(cell) {
			return false
		}
	}
	for i := 1; i < len(series); i++ {
		step := (series[i] - series[i-1]) / (series[1] - series[0])
		if !(0.9 < step && step < 1.1) {
			return false
		}
	}
	return len(series) != 2 || series[1] == series[0]+1
}

func isYear(cell string) bool {
	return len(cell) == 4 && isCount(cell) && "1800" <= cell && cell <= "2100"
}

func isCount(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

func startsWithDigit(cell string) bool { return cell != "" && spelling.IsDigit(cell[0]) }

func recurs(cell string, body []record) bool {
	return slices.ContainsFunc(body, func(r record) bool { return slices.Contains(r.Cells, cell) })
}
