package format

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// headerSample is how many rows under a possible header are compared with it.
const headerSample = 1000

// A headerTest tells a header from data, by the rows under it and what a model knows.
type headerTest struct {
	opt           Options
	names, values map[string]bool
	width         int
}

// A contrast counts how a row differs from the rows under it.
type contrast struct {
	words, numbers int // that it has over columns of numbers
	recurring      int // text columns in which its cell comes again
	repeating      int // text columns in which any cell comes again
	labelled       bool
}

func (j headerTest) contrast(row []string, body []record, surveys []survey) contrast {
	var c contrast
	for k, s := range surveys {
		switch cell := cellAt(row, k); {
		case spelling.IsGap(cell):
		case s.numeric() && (spelling.IsNumeric(cell) || spelling.IsInfinite(cell)):
			c.numbers++
		case s.numeric():
			c.words++
		default:
			key, written, seen := spelling.Fold(cell), map[string]bool{}, map[string]bool{}
			for _, r := range body {
				if other := cellAt(r.cells, k); !written[other] {
					written[other], seen[spelling.Fold(other)] = true, true
				}
			}
			if seen[key] {
				c.recurring++
			}
			if len(seen) < len(body) || seen[key] {
				c.repeating++
			}
			c.labelled = c.labelled || !seen[key] && (key == "label" || key == "class" || key == "target")
		}
	}
	return c
}

// isHeader reports whether row names the columns of body.
func (j headerTest) isHeader(row []string, body []record) bool {
	if j.opt.Header != nil {
		return *j.opt.Header
	}
	named, known := false, false
	for _, cell := range row {
		key := spelling.Fold(cell)
		known = known || j.values[key] && !spelling.IsNumeric(cell)
		named = named || j.names[key] && !j.values[key] && !spelling.IsGap(cell) && !spelling.IsNumeric(cell)
	}
	if named {
		return true
	}
	body = body[:min(len(body), headerSample, 1+MaxColumns/max(j.width, 1))]
	body = j.withoutRepeats(row, body)
	surveys := surveyColumns(body, j.width)
	if j.countsColumns(row, body, surveys) || j.namesYears(row, body, surveys) {
		return true
	}
	switch c := j.contrast(row, body, surveys); {
	case c.labelled && !known:
		return true
	case c.words > 0 && c.numbers == 0:
		// One stray word in a row that is otherwise data is a typo.
		typo := !slices.ContainsFunc(row, func(cell string) bool { return cell != "" && !spelling.IsDigit(cell[0]) && !j.recurs(cell, body) })
		return !typo
	case c.words > 0:
		return c.recurring == 0 && (c.words > c.numbers || c.numbers > 1 && isSeries(row))
	case c.numbers > 0:
		return c.recurring == 0 && c.repeating > 0 && c.numbers > 2 && isSeries(row)
	case known || predicting(j.opt) || slices.ContainsFunc(row, spelling.IsNumeric) && len(body) == 0:
		return false
	default:
		return len(body) != 1 && (c.recurring == 0 || 2*c.recurring < c.repeating)
	}
}

// sameRow ignores the quotes that a byte-order mark keeps on a first cell.
func sameRow(a, b []string) bool {
	return slices.EqualFunc(a, b, func(a, b string) bool { return strings.Trim(a, `"`) == strings.Trim(b, `"`) })
}

// withoutRepeats takes the copies of row out of body if they look like the headers of joined files:
// they share no text with the other rows, and stand over numbers or over texts that mix freely.
func (j headerTest) withoutRepeats(row []string, body []record) []record {
	rest := slices.DeleteFunc(slices.Clone(body), func(r record) bool { return sameRow(r.cells, row) })
	copies := len(body) - len(rest)
	if copies == 0 {
		return body
	}
	c := j.contrast(row, rest, surveyColumns(rest, j.width))
	rare := 2*copies <= len(rest) && !sameRow(body[0].cells, row)
	if c.recurring == 0 && (c.words > 1 || rare && (c.words > 0 || c.numbers == 0 && mixingColumns(rest, j.width) > 1) || isYears(row)) {
		return rest
	}
	return body
}

// mixingColumns counts the columns that vary, and in which one value comes in rows that differ.
func mixingColumns(rows []record, width int) (n int) {
	whole := map[string]bool{}
	for _, r := range rows {
		whole[strings.Join(r.cells, "\n")] = true
	}
	for k := range width {
		values := map[string]bool{}
		for _, r := range rows {
			values[cellAt(r.cells, k)] = true
		}
		if 1 < len(values) && len(values) < len(whole) {
			n++
		}
	}
	return n
}

func isYear(cell string) bool {
	return len(cell) == 4 && isCount(cell) && "1800" <= cell && cell <= "2100"
}

// isCount reports whether cell is only digits.
func isCount(cell string) bool {
	digits, rest := spelling.CutDigits(cell)
	return digits != "" && rest == ""
}

// isYears reports whether the numbers of row are a series of years.
func isYears(row []string) bool {
	numbers := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !spelling.IsNumeric(cell) })
	return len(numbers) > 1 && !slices.ContainsFunc(numbers, func(cell string) bool { return !isYear(cell) }) && isSeries(row)
}

// namesYears reports whether row is a series of years, one of which a model knows as a name or has no year under it.
func (j headerTest) namesYears(row []string, body []record, surveys []survey) bool {
	if !isYears(row) || j.contrast(row, body, surveys).recurring > 0 {
		return false
	}
	for k, cell := range row {
		if isYear(cell) && (j.names[cell] || len(body) > 1 && !predicting(j.opt) &&
			!slices.ContainsFunc(body, func(r record) bool { return len(cellAt(r.cells, k)) == 4 && isCount(r.cells[k]) })) {
			return true
		}
	}
	return false
}

func (j headerTest) recurs(cell string, body []record) bool {
	return slices.ContainsFunc(body, func(r record) bool { return slices.Contains(r.cells, cell) })
}

// isSeries reports whether the numbers of row go up or down in equal steps,
// as years and wavelengths do, and its other cells are words.
func isSeries(row []string) bool {
	var series []float64
	for _, cell := range row {
		if value, ok := spelling.ParseNumber(cell); ok {
			series = append(series, value)
		} else if cell != "" && !startsWithLetter(cell) {
			return false
		}
	}
	for i := 1; i < len(series); i++ {
		step := (series[i] - series[i-1]) / (series[1] - series[0])
		if !(0.9 < step && step < 1.1) || len(series) == 2 && series[1] != series[0]+1 {
			return false
		}
	}
	return true
}

// countsColumns reports whether row is the header 0, 1, 2, … that pandas gives unnamed columns.
// A short row like that is data unless the rows under it are of another sort.
func (j headerTest) countsColumns(row []string, body []record, surveys []survey) bool {
	first := 0
	if cellAt(row, 0) == "" {
		first = 1
	}
	n := len(row) - first
	for k := range n {
		if row[first+k] != strconv.Itoa(k) {
			return false
		}
	}
	switch {
	case n < 2 || len(body) == 0:
		return false
	case n >= 5, first == 1 && cellAt(body[0].cells, 0) != "", j.names["0"] && j.names["1"]:
		return true
	}
	for k := first; k < min(len(row), len(surveys)); k++ {
		whole := func(r record) bool { return !strings.ContainsAny(cellAt(r.cells, k), ".,") }
		if surveys[k].words > surveys[k].numbers || len(body) >= 4 && n > 2 && !slices.ContainsFunc(body, whole) {
			return true
		}
	}
	return false
}

// isCaption reports whether row has words over several columns of numbers, and
// no number: a row of units or of group names, next to the header.
func (j headerTest) isCaption(row []string, body []record) bool {
	body = body[:min(len(body), headerSample, 1+MaxColumns/max(j.width, 1))]
	c := j.contrast(row, body, surveyColumns(body, j.width))
	return c.words >= 2 && c.numbers == 0 && c.recurring == 0 &&
		!slices.ContainsFunc(row, func(cell string) bool { return cell != "" && spelling.IsDigit(cell[0]) })
}

// uniqueNames composes accents, numbers the second and later columns of one name, and tells of that.
func uniqueNames(names []string) (notices []*message.Message) {
	taken, next := make(map[string]bool, len(names)), map[string]int{}
	for j, name := range names {
		names[j] = norm.NFC.String(spelling.Unguarded(name))
		taken[names[j]] = true
	}
	for j, name := range names {
		if next[name]++; next[name] == 1 || name == "" {
			continue
		}
		for taken[name+"_"+strconv.Itoa(next[name])] {
			next[name]++
		}
		names[j] = name + "_" + strconv.Itoa(next[name])
		taken[names[j]] = true
		if len(notices) < 3 {
			notices = append(notices, message.New("table:renamed", "column", j+1, "name", name, "new", names[j]))
		}
	}
	return notices
}

// NumberedNames returns x1, x2, … for n columns.
func NumberedNames(n int) []string {
	names := make([]string, n)
	for j := range names {
		names[j] = "x" + strconv.Itoa(j+1)
	}
	return names
}

func startsWithLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}
