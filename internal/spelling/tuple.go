package spelling

import (
	"slices"
	"strings"
)

// Books print a sample as a tuple beside its class, as in x1 = (0.5, 1/2)ᵀ, y1 = 1, or as a row of a truth table: 0 1 → 1.

const (
	tupleItem  = `[-+−]?[\d.]+(?:[eE][-+]?\d+|/[\d.]+)?`
	tupleItems = ` *` + tupleItem + `(?:[,，;； ]+` + tupleItem + `)+`
	arrow      = `(?:[-=]+>|→| \| )`
)

var (
	tuple       = Pattern(`[(（\[]` + tupleItems + ` *[)）\]]|^` + tupleItems + ` *` + arrow)
	loneArrow   = Pattern(`^ ?` + arrow + ` ?$`)
	punctuation = Pattern(arrow + `|\pL[\w₀-₉]* *=|[)）\]](?:ᵀ|\^T|')?|[(（\[{},，;；:：]`)
)

// IsTupleRow reports whether a line is such samples: tuples of numbers, each with at most a name and a class beside it.
func IsTupleRow(line string) bool {
	const mostBeside = 2
	has := func(mark string) bool { return strings.Contains(line, mark) }
	if has(`"`) || !slices.ContainsFunc([]string{"(", "（", "[", ">", "→", " | "}, has) {
		return false
	}
	all := tuple().FindAllString(line, -1)
	if all == nil {
		return false
	}
	_, isDebit := Point.Plain(all[0]) // as (1,234)
	cell, beforeBar := strings.CutSuffix(all[0], " | ")
	if isDebit || beforeBar && IsNumeric(Trim(cell)) { // Bars may be the delimiter, as in 1,5 | a.
		return false
	}
	return len(tupleCells(tuple().ReplaceAllString(line, " "))) <= mostBeside*len(all)
}

// IsArrow reports whether a cell is what leads from a tuple to its class.
func IsArrow(cell string) bool { return loneArrow().MatchString(" " + cell + " ") }

// CutTuple returns the cells before, in and after the tuple of a line. If it has none, they are all before it.
// It reports false for a line that has several.
func CutTuple(line string) (before, numbers, after []string, ok bool) {
	at := tuple().FindStringIndex(line)
	if at == nil {
		return tupleCells(line), nil, nil, true
	}
	inner, rest := line[at[0]:at[1]], line[at[1]:]
	if strings.Contains(inner, ";") { // as (0,5; 1,5)
		inner = strings.ReplaceAll(inner, ",", ".")
	}
	return tupleCells(line[:at[0]]), tupleCells(inner), tupleCells(")" + rest), !tuple().MatchString(rest)
}

// tupleCells returns the words and numbers of a text, with its fractions worked out.
func tupleCells(line string) []string {
	cells := strings.Fields(punctuation().ReplaceAllString(Trim(line)+" ", " "))
	for k, cell := range cells {
		above, below, _ := strings.Cut(cell, "/")
		numerator, isNumber := ParseNumber(above)
		if denominator, _ := ParseNumber(below); isNumber && denominator != 0 {
			cells[k] = FormatNumber(numerator / denominator)
		}
	}
	return cells
}
