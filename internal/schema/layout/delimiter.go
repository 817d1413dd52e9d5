package layout

import (
	"errors"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/spelling"
)

// marks are the delimiters that are tried beside spaces, from the least likely to be text.
var marks = []dialect.Delimiter{"\t", ";", ",", "|", "，", "；"}

// sniffedRows is how many rows settle the delimiter.
const sniffedRows = 200

// FindDialect picks the delimiter that fits a header and every row, or else the one that cuts most rows of head to one width
// and frees the most numbers. Of two that do as well, the one less likely to be text wins.
func FindDialect(head string, opt Options) dialect.Dialect {
	chosen := FindQuoting(head, dialect.OneColumn, opt)
	switch lines, _ := chosen.Records(head, 1, sniffedRows); {
	case isKnownColumn(lines, opt):
		return chosen
	case areTuples(withoutComments(lines), opt):
		return dialect.Dialect{Delimiter: dialect.Tuples, Quoting: dialect.Unquoted}
	}
	top := topOf(head)
	best, bestFit := dialect.OneColumn, fit{}
	for _, d := range slices.Concat(marks, []dialect.Delimiter{dialect.Spaces}) {
		if !strings.Contains(head, string(d)) && (d != dialect.Spaces || best != "\t") {
			continue
		}
		candidate := FindQuoting(head, d, opt)
		records, err := candidate.Records(top, 1, sniffedRows)
		if err != nil && errors.Is(err.Cause, dialect.ErrTooWide) && best == dialect.OneColumn {
			return candidate
		}
		f := measureFit(records)
		cutsCells := d == dialect.Spaces && best != dialect.OneColumn && best != "\t" && inWords(records, best)
		if f.width > 1 && !cutsCells && f.beats(bestFit, d, best) && (!opt.KnownText || cutsColumns(d, records, f, opt)) {
			chosen, best, bestFit = candidate, d, f
		}
	}
	return chosen
}

// topOf returns enough lines of head to settle its delimiter, which is fewer if they are very long.
func topOf(head string) string {
	const fewestLines, enough = 20, 128 << 10
	end, lines := 0, 0
	for line := range strings.Lines(head) {
		if end, lines = end+len(line), lines+1; lines >= fewestLines && end >= enough {
			break
		}
	}
	return head[:end]
}

// areTuples reports whether most lines under any title and header are tuples,
// unless a model has such tuples or their arrows as categories.
func areTuples(lines []record, opt Options) bool {
	rows := lines[len(lines)/2:]
	others := without(rows, func(r record) bool { return spelling.IsTupleRow(r.Cells[0]) })
	isPart := func(value string) bool { return spelling.IsTupleRow(value) || spelling.IsArrow(value) }
	return len(rows) > 0 && 2*len(others) <= len(rows) && !opt.KnownText && !opt.knowsValue(isPart)
}

// SpreadTuples gives a header that has one name for the tuples a name for each of their numbers.
// What stands before them is the class or, if that stands after them, the name of the row. It returns its column.
func SpreadTuples(records []record) (labels, rowNames []int) {
	at := slices.IndexFunc(records, func(r record) bool { return spelling.IsTupleRow(r.Text) })
	if at < 0 {
		return nil, nil
	}
	before, numbers, after, _ := spelling.CutTuple(records[at].Text)
	if k := len(before); at > 0 && len(records[at-1].Cells) == k+1+len(after) {
		names := &records[at-1].Cells
		*names = slices.Replace(*names, k, k+1, spelling.ItemNames((*names)[k], len(numbers))...)
	}
	switch {
	case len(before) == 0:
		return nil, nil
	case len(after) == 0:
		return []int{len(before) - 1}, nil
	}
	return nil, []int{0}
}

// cutsColumns reports whether d parts columns, and is not just the spaces or the punctuation of lines of free text.
func cutsColumns(d dialect.Delimiter, records []record, f fit, opt Options) bool {
	const enough = 5 // rows, for their one width to be no accident
	names, values := opt.KnownNames, opt.KnownValues
	has := func(known map[string]bool, r record) bool {
		return len(r.Cells) > 1 && slices.ContainsFunc(r.Cells, func(cell string) bool { return known[spelling.Fold(cell)] })
	}
	labelled, punctuated := 0, 0
	for _, r := range records {
		if has(values, r) {
			labelled++
		}
		if strings.Contains(r.Text, string(d)+" ") {
			punctuated++
		}
	}
	switch {
	case d == dialect.Spaces || d == "，" || d == "；":
		return false
	case slices.ContainsFunc(records[:min(len(records), enough)], func(r record) bool { return has(names, r) }):
		return true
	case d != "\t" && punctuated == len(records): // as in a sentence
		return labelled == len(records) && (labelled >= enough || !opt.EveryRow)
	}
	return f.even && (d == "\t" || f.rows >= enough) || 2*f.rows > len(records) && has(values, records[0])
}

// inWords reports whether d stands in a cell of records that is not a number, so that it is more than a decimal mark.
func inWords(records []record, d dialect.Delimiter) bool {
	isWord := func(cell string) bool { return strings.Contains(cell, string(d)) && !spelling.IsNumeric(cell) }
	return slices.ContainsFunc(records[len(records)/2:], func(r record) bool {
		return slices.ContainsFunc(r.Cells, isWord)
	})
}

// isKnownColumn reports whether lines are the one column that a model reads, whose cells may hold spaces or decimal commas.
func isKnownColumn(lines []record, opt Options) bool {
	if opt.KnownWidth != 1 || len(lines) == 0 {
		return false
	}
	names, values := opt.KnownNames, opt.KnownValues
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

// beats reports whether f, the fit of d, is better than that of a rival which is less likely to be text.
func (f fit) beats(other fit, d, rival dialect.Delimiter) bool {
	bySpaces := d == dialect.Spaces
	switch {
	case bySpaces && other.even && (rival == "\t" || !f.even): // The spaces are within cells.
		return false
	case other.headed && !f.even:
		return false
	case f.headed && !other.even && !bySpaces:
		return true
	case f.numbers != other.numbers:
		return f.numbers > other.numbers
	}
	return f.rows > other.rows && (!bySpaces || rival == dialect.OneColumn)
}

func measureFit(records []record) fit {
	records = withoutComments(records)
	f := fit{width: commonWidth(records)}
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
