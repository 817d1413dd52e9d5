package format

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
)

// namedDelimiter reads Options.Delimiter.
func namedDelimiter(name string) (delimiter, bool) {
	switch strings.ToLower(name) {
	case "tab", `\t`:
		return "\t", true
	case "space", "spaces":
		return spaces, true
	case string(oneColumn):
		return oneColumn, true
	case "comma":
		return ",", true
	case "semicolon":
		return ";", true
	}
	return delimiter(name), utf8.RuneCountInString(name) == 1 && utf8.ValidString(name) && !strings.ContainsAny(name, "\"\r\n0123456789.+-eE")
}

// marks are the delimiters that are tried beside spaces, from the least likely to be text.
var marks = []delimiter{"\t", ";", ",", "|", "，", "；"}

// sniffedRows is how many rows settle the delimiter.
const sniffedRows = 200

// sniffDialect picks the delimiter that fits a header and every row, or else the one that cuts most rows of head to one width
// and frees the most numbers. Of two that do as well, the one less likely to be text wins.
func sniffDialect(head string, opt Options) dialect {
	chosen := newDialect(head, oneColumn, opt)
	switch lines, _ := chosen.records(head, 1, sniffedRows); {
	case isKnownColumn(lines, opt):
		return chosen
	case areTuples(layout.WithoutComments(lines), opt):
		return dialect{delimiter: tuples, quoting: unquoted}
	}
	best, bestFit := oneColumn, fit{}
	for _, d := range slices.Concat(marks, []delimiter{spaces}) {
		if !strings.Contains(head, string(d)) && (d != spaces || best != "\t") {
			continue
		}
		candidate := newDialect(head, d, opt)
		records, err := candidate.records(head, 1, sniffedRows)
		if errors.Is(err, errTooWide) && best == oneColumn {
			return candidate
		}
		f := measure(records)
		switch {
		case f.width < 2, opt.KnownText && !cutsColumns(head, d, records, f, opt):
		case d == spaces && bestFit.even && (best == "\t" || !f.even): // The spaces are within cells.
		case bestFit.headed && !f.even:
		case d == spaces && best != oneColumn && best != "\t" && inWords(records, best):
		case f.headed && !bestFit.even && d != spaces,
			f.numbers > bestFit.numbers, f.numbers == bestFit.numbers && f.rows > bestFit.rows && (d != spaces || best == oneColumn):
			chosen, best, bestFit = candidate, d, f
		}
	}
	return chosen
}

// areTuples reports whether the lines under any title and header are tuples, which are no categories of a model.
func areTuples(lines []record, opt Options) bool {
	rows := lines[len(lines)/2:]
	isOther := func(r record) bool { return !spelling.IsTupleRow(r.Cells[0]) }
	return len(rows) > 0 && !slices.ContainsFunc(rows, isOther) &&
		!opt.KnownText && !slices.ContainsFunc(opt.KnownValues, spelling.IsTupleRow)
}

// cutsColumns reports whether d parts columns, and is not just the spaces or the punctuation of lines of free text.
func cutsColumns(head string, d delimiter, records []record, f fit, opt Options) bool {
	const enough = 5 // rows, for their one width to be no accident
	names, values := foldedSet(opt.KnownNames), foldedSet(opt.KnownValues)
	has := func(known map[string]bool, r record) bool {
		return len(r.Cells) > 1 && slices.ContainsFunc(r.Cells, func(cell string) bool { return known[spelling.Fold(cell)] })
	}
	labelled, punctuated := 0, 0
	for _, r := range records {
		if has(values, r) {
			labelled++
		}
		if strings.Contains(head[r.Start:][:strings.IndexByte(head[r.Start:], '\n')], string(d)+" ") {
			punctuated++
		}
	}
	switch {
	case d == spaces || d == "，" || d == "；":
		return false
	case slices.ContainsFunc(records[:min(len(records), enough)], func(r record) bool { return has(names, r) }):
		return true
	case d != "\t" && punctuated == len(records): // as in a sentence
		return labelled == len(records) && (labelled >= enough || !opt.EveryRow)
	}
	return f.even && (d == "\t" || f.rows >= enough) || 2*f.rows > len(records) && has(values, records[0])
}

// inWords reports whether d stands in a cell of records that is not a number, so that it is more than a decimal mark.
func inWords(records []record, d delimiter) bool {
	return slices.ContainsFunc(records[len(records)/2:], func(r record) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.Contains(cell, string(d)) && !spelling.IsNumeric(cell) })
	})
}

// isKnownColumn reports whether lines are the one column that a model reads, whose cells may hold spaces or decimal commas.
func isKnownColumn(lines []record, opt Options) bool {
	if opt.KnownWidth != 1 || len(lines) == 0 {
		return false
	}
	names, values := foldedSet(opt.KnownNames), foldedSet(opt.KnownValues)
	if names[spelling.Fold(lines[0].Cells[0])] {
		return !slices.ContainsFunc(lines[1:], func(r record) bool {
			return strings.ContainsAny(r.Cells[0], ",;\t\"") && !spelling.IsNumeric(r.Cells[0])
		})
	}
	return slices.ContainsFunc(lines, func(r record) bool { return values[spelling.Fold(r.Cells[0])] })
}

// A fit is how well a delimiter cuts some rows.
type fit struct {
	width   int  // the commonest
	rows    int  // of that width
	numbers int  // in those rows
	even    bool // whether every row has that width
	headed  bool // whether, besides, the first has no digit
}

func measure(records []record) fit {
	records = layout.WithoutComments(records)
	f := fit{width: layout.CommonWidth(records)}
	for _, r := range records {
		if len(r.Cells) != f.width {
			continue
		}
		f.rows++
		for _, cell := range r.Cells {
			if spelling.IsNumeric(cell) {
				f.numbers++
			}
		}
	}
	f.even = f.rows == len(records)
	f.headed = f.even && f.rows > 2 && !strings.ContainsAny(strings.Join(records[0].Cells, ""), "0123456789")
	return f
}

func foldedSet(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[spelling.Fold(text)] = true
	}
	return set
}
