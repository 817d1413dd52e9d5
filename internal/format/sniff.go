package format

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/spelling"
)

// namedDelimiter reads Options.Delimiter.
func namedDelimiter(name string) (delimiter, bool) {
	switch strings.ToLower(name) {
	case "tab", `\t`:
		return "\t", true
	case "space", "spaces":
		return spaces, true
	case "comma":
		return ",", true
	case "semicolon":
		return ";", true
	}
	return delimiter(name), utf8.RuneCountInString(name) == 1 && utf8.ValidString(name) && !strings.ContainsAny(name, "\"\r\n0123456789.+-eE")
}

// sniffDialect picks the delimiter that cuts most rows of head to one width
// and frees the most numbers. Of two that do as well, the one less likely to be text wins.
func sniffDialect(head string, opt Options) dialect {
	const rows = 200
	chosen := newDialect(head, oneColumn, opt)
	if lines, _ := chosen.records(head, 1, rows); isKnownColumn(lines, opt) {
		return chosen
	}
	best, bestFit := oneColumn, fit{}
	for _, d := range []delimiter{"\t", ";", ",", "|", "，", "；", spaces} {
		if !strings.Contains(head, string(d)) && (d != spaces || best != "\t") {
			continue
		}
		candidate := newDialect(head, d, opt)
		records, err := candidate.records(head, 1, rows)
		if errors.Is(err, errTooWide) && best == oneColumn {
			return candidate
		}
		f := measure(records)
		switch {
		case f.width < 2, opt.KnownText && !cutsColumns(d, records, f, opt):
		case d == spaces && best == "\t" && bestFit.even: // Tabs cut every row alike, so spaces are within cells.
		case d == spaces && best != oneColumn && best != "\t" && inWords(records, best):
		case f.numbers > bestFit.numbers, f.numbers == bestFit.numbers && f.rows > bestFit.rows && (d != spaces || best == oneColumn):
			chosen, best, bestFit = candidate, d, f
		}
	}
	return chosen
}

// cutsColumns reports whether d parts columns, and is not just the spaces or the punctuation of lines of free text.
func cutsColumns(d delimiter, records []record, f fit, opt Options) bool {
	const enough = 5 // rows, for their one width to be no accident
	names, values := foldedSet(opt.KnownNames), foldedSet(opt.KnownValues)
	has := func(known map[string]bool, r record) bool {
		return len(r.cells) > 1 && slices.ContainsFunc(r.cells, func(cell string) bool { return known[spelling.Fold(cell)] })
	}
	switch {
	case d == spaces || d == "，" || d == "；":
		return false
	case slices.ContainsFunc(records[:min(len(records), enough)], func(r record) bool { return has(names, r) }):
		return true
	}
	return f.even && (d == "\t" || f.rows >= enough) || 2*f.rows > len(records) && has(values, records[0])
}

// inWords reports whether d stands in a cell of records that is not a number, so that it is more than a decimal mark.
func inWords(records []record, d delimiter) bool {
	return slices.ContainsFunc(records[len(records)/2:], func(r record) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, string(d)) && !spelling.IsNumeric(cell) })
	})
}

// isKnownColumn reports whether lines are the one column that a model reads, whose cells may hold spaces or decimal commas.
func isKnownColumn(lines []record, opt Options) bool {
	if opt.KnownWidth != 1 || len(lines) == 0 {
		return false
	}
	names, values := foldedSet(opt.KnownNames), foldedSet(opt.KnownValues)
	if names[spelling.Fold(lines[0].cells[0])] {
		return !slices.ContainsFunc(lines[1:], func(r record) bool {
			return strings.ContainsAny(r.cells[0], ",;\t\"") && !spelling.IsNumeric(r.cells[0])
		})
	}
	return slices.ContainsFunc(lines, func(r record) bool { return values[spelling.Fold(r.cells[0])] })
}

// A fit is how well a delimiter cuts some rows.
type fit struct {
	width   int  // the commonest
	rows    int  // of that width
	numbers int  // in those rows
	even    bool // whether every row has that width
}

func measure(records []record) fit {
	records = withoutComments(records)
	f := fit{width: commonWidth(records)}
	for _, r := range records {
		if len(r.cells) != f.width {
			continue
		}
		f.rows++
		for _, cell := range r.cells {
			if spelling.IsNumeric(cell) {
				f.numbers++
			}
		}
	}
	f.even = f.rows == len(records)
	return f
}

// commonWidth returns the number of cells that most records have. Later rows
// count for a little more, since titles come first; of two rows, the wider wins.
func commonWidth(records []record) int {
	votes, best := map[int]int{}, 0
	for i, r := range records {
		width := len(r.cells)
		votes[width] += len(records) + i
		if votes[width] > votes[best] {
			best = width
		}
	}
	if len(records) == 2 {
		return max(best, len(records[0].cells))
	}
	return best
}

// looksCommented reports whether a row starts as a comment or a code fence does.
func looksCommented(cells []string) bool {
	first := cellAt(cells, 0)
	if first == "" || !strings.ContainsAny(first[:1], "#%/`") {
		return false
	}
	return first[0] == '#' && (!spelling.IsGap(first) || strings.HasPrefix(first, "##")) || first[0] == '%' || strings.HasPrefix(first, "//") || strings.HasPrefix(first, "```")
}

// withoutComments returns the records that surely are not comments, or all of them if that leaves none.
func withoutComments(records []record) []record {
	kept := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return looksCommented(r.cells) })
	if len(kept) < 2 && len(records) > len(kept) && commonWidth(records) == len(records[0].cells) || len(kept) == 0 {
		return records
	}
	return kept
}

func foldedSet(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[spelling.Fold(text)] = true
	}
	return set
}
