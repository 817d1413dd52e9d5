package spelling

import "strings"

// Books print a sample as a tuple beside its class, as in x1 = (0.5, 1/2)ᵀ, y1 = 1.

const tupleItem = `[-+−]?[\d.]+(?:[eE][-+]?\d+|/[\d.]+)?`

var (
	tuple       = Pattern(`[(（\[] *` + tupleItem + `(?:[,，;； ]+` + tupleItem + `)+ *[)）\]]`)
	punctuation = Pattern(`[-=]+>|\pL[\w₀-₉]* *=|[)）\]](?:ᵀ|\^T|')?|[(（\[{},，;；:：→]`)
)

// IsTupleRow reports whether a line is such samples: tuples of numbers, each with at most a name and a class beside it.
func IsTupleRow(line string) bool {
	const mostBeside = 2
	has := func(mark string) bool { return strings.Contains(line, mark) }
	if bracketed := has("(") || has("（") || has("["); !bracketed || has(`"`) {
		return false
	}
	all := tuple().FindAllString(line, -1)
	_, isDebit := Point.Plain(tuple().FindString(line)) // as (1,234)
	return all != nil && !isDebit && len(tupleCells(tuple().ReplaceAllString(line, " "))) <= mostBeside*len(all)
}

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
	cells := strings.Fields(punctuation().ReplaceAllString(Trim(line), " "))
	for k, cell := range cells {
		above, below, _ := strings.Cut(cell, "/")
		numerator, isNumber := ParseNumber(above)
		if denominator, _ := ParseNumber(below); isNumber && denominator != 0 {
			cells[k] = FormatNumber(numerator / denominator)
		}
	}
	return cells
}
