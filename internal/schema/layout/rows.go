package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Kind says what a row under the header is.
type Kind uint8

// The kinds of row.
const (
	Data Kind = iota
	Comment
	Blank
	Totals
	Header // again, as where files were joined end to end
	Gaps   // a blank row that a model must predict, if data follows
	Misfit
)

// Judge returns the kind of a row and, of data, the cells from the table's left edge.
func (l *Layout) Judge(cells []string) (Kind, []string) {
	if l.heading != nil && sameRow(cells, l.heading) {
		return Header, cells
	}
	if end := l.Left + l.width; l.margin && cellAt(cells, end) == "" {
		cells = cells[:min(end, len(cells))]
	}
	switch {
	case Filled(cells) == 0 && l.opt.forModel() && l.spansTable(cells):
		return Gaps, cells
	case Filled(cells) == 0:
		return Blank, cells
	case l.isComment(cells):
		return Comment, cells
	case l.isTotal(cells):
		return Totals, cells
	case !l.Fits(cells):
		return Misfit, cells
	}
	return Data, cells[min(l.Left, len(cells)):]
}

// spansTable reports whether a blank row has a cell for each column, and is no mere empty line.
func (l *Layout) spansTable(cells []string) bool {
	if l.opt.Ragged {
		return l.width == 1 || l.opt.EveryRow
	}
	return l.width == 1 || len(cells) >= l.width
}

// MayOpenOtherRow reports whether a first cell that is text could be that of a comment, of totals or of the header.
func (l *Layout) MayOpenOtherRow(cell string) bool {
	return LooksCommented([]string{cell}) || namesTotal(cell) || l.heading != nil && cell == l.heading[0]
}

// FirstYear returns the year that starts the header, or "". A row that starts with it may be the header again.
func (l *Layout) FirstYear() string {
	if first := cellAt(l.heading, 0); isYear(first) {
		return first
	}
	return ""
}

// watchFor notes the header's row, unless a row of data could be the same.
func (l *Layout) watchFor(row []string) {
	worded := !spelling.IsNumeric(row[0]) && slices.ContainsFunc(row, profile.StartsWithLetter)
	if len(row) > 1 && (worded || isYears(row)) {
		for _, cell := range row {
			l.heading = append(l.heading, strings.Clone(cell))
		}
	}
}

// Fits reports whether a row has the table's width, but for empty cells at its end.
func (l *Layout) Fits(cells []string) bool {
	end := l.Left + l.width
	if len(cells) < end {
		return l.opt.Ragged
	}
	return Filled(cells[:l.Left]) == 0 && (Filled(cells[end:]) == 0 || l.margin && cells[end] == "")
}

// Misfit returns the error for a row that does not fit.
func (l *Layout) Misfit(cells []string, line int) *table.Error {
	switch end := l.Left + l.width; {
	case l.opt.Ragged || len(cells) >= l.Left && Filled(cells[:l.Left]) > 0:
		return l.fault(line, "table:outside")
	case len(cells) > end:
		return l.fault(line, "table:more_cells", "n", len(cells), "want", end)
	default:
		return l.fault(line, "table:fewer_cells", "n", len(cells), "want", end)
	}
}

// LooksCommented reports whether a row starts as a comment or a code fence does.
func LooksCommented(cells []string) bool {
	first := cellAt(cells, 0)
	if strings.HasPrefix(first, "#") { // #N/A is a gap.
		return strings.HasPrefix(first, "##") || !spelling.IsGap(first)
	}
	return strings.HasPrefix(first, "%") || strings.HasPrefix(first, "//") || strings.HasPrefix(first, "```")
}

func unmarked(cell string) string { return spelling.Trim(strings.TrimLeft(cell, "#%/")) }

// withoutComments returns the records that surely are not comments, or all of them if that leaves none.
func withoutComments(records []profile.Record) []profile.Record {
	kept := without(records, func(r record) bool { return LooksCommented(r.Cells) })
	if len(kept) == 0 || len(kept) == 1 && commonWidth(records) == len(records[0].Cells) {
		return records
	}
	return kept
}

var fence = spelling.Pattern("^```[a-z]*$")

// countRemarks returns how many of rows, at the top, reach down to a header. Remarks there are comments, though they fit.
func (l *Layout) countRemarks(rows []record) int {
	const most = 50
	n := 0
	for n < min(len(rows)-1, most) && (LooksCommented(rows[n].Cells) || Filled(rows[n].Cells) < min(l.width, 2)) {
		n++
	}
	if !slices.ContainsFunc(rows[:n], func(r record) bool { return dialect.IsRemark(r.Cell(0)) }) {
		return 0
	}
	for ; n >= 0; n-- {
		others := slices.Concat(without(rows[:n], func(r record) bool { return !l.Fits(r.Cells) }), rows[n+1:])
		if cells := uncomment(rows[n].Cells, l.width); l.Fits(cells) && l.isHeader(cells, others) {
			return n + 1
		}
	}
	return 0
}

// isComment reports whether a row is a comment. One that starts like a comment is data if its cells fit their
// columns, since a text may start with anything. Among numbers, a mark puts the row out of use: #9,9,c.
func (l *Layout) isComment(cells []string) bool {
	if !LooksCommented(cells) {
		return false
	}
	alone := Filled(cells) == 1
	mayStandAlone := l.width == 1 || l.hashIsText && l.opt.EveryRow && l.opt.KnownWidth == 1
	switch first := cells[0]; {
	case !l.Fits(cells) || alone && (!mayStandAlone || fence().MatchString(first)):
		return true
	case l.hashIsText:
		return dialect.IsRemark(first) && l.wordAmongNumbers(cells)
	case len(cells) == 1:
		return !spelling.IsGap(first) || !l.opt.EveryRow
	case spelling.IsGap(first): // as ####, which Excel shows in a narrow column
		return l.wordAmongNumbers(cells)
	default:
		return dialect.IsRemark(first) || spelling.IsNumeric(unmarked(first)) || !l.hasNumbers(cells)
	}
}

// wordAmongNumbers reports whether a row has a word, past its first cell, where the other rows have numbers.
func (l *Layout) wordAmongNumbers(cells []string) bool {
	for j := 1; j < min(len(cells), len(l.numeric)); j++ {
		if l.numeric[j] && isWord(cells[j]) {
			return true
		}
	}
	return false
}

func (l *Layout) hasNumbers(cells []string) bool {
	return hasNumber(cells[1:]) && !l.wordAmongNumbers(cells)
}

func isWord(cell string) bool { return !spelling.IsNumeric(cell) && !spelling.IsGap(cell) }

// A totalRule says when a row that starts with a word such as Total is a sum of other rows, and no sample.
type totalRule uint8

const (
	totalIsData totalRule = iota
	totalIfSparse
	totalAlways
)

func namesTotal(cell string) bool {
	switch cell {
	case "Total", "TOTAL", "total", "Total:", "Totals", "Grand Total", "Grand total", "Sum", "SUM", "合计", "总计", "合計", "總計":
		return true
	}
	return false
}

// findTotals chooses the rule by the first rows of data.
func (l *Layout) findTotals(rows []record) totalRule {
	isTotal := func(r record) bool { return namesTotal(r.Cell(l.Left)) }
	others, summed := rows, false
	if n := len(rows) - 1; n > 0 && isTotal(rows[n]) {
		others, summed = rows[:n], areSums(rows[n], rows[:n], l.Left+1)
	}
	firsts := &profile.Columns(others[:min(len(others), profile.SampleRows)], l.Left+1)[l.Left]
	isInput := !l.Info.Header || l.opt.KnownNames[spelling.Fold(l.Info.Names[0])]
	couldBeData := firsts.Words > 0 || !isInput
	switch {
	case slices.ContainsFunc(others, isTotal), l.opt.EveryRow && couldBeData && !summed:
		return totalIsData
	case firsts.Words == 0, len(others) > 2 && firsts.Cells().Distinct() == len(firsts.Cells()):
		return totalAlways
	}
	return totalIfSparse // The word may be one of the first column's categories.
}

// areSums reports whether each number in last, from column first on, is the sum of several rows.
func areSums(last record, rows []record, first int) bool {
	value := func(cell string) float64 {
		s, ok := spelling.Point.Plain(cell)
		if !ok {
			s, _ = spelling.Comma.Plain(cell)
		}
		v, _ := spelling.ParseNumber(s)
		return v
	}
	for j := first; j < len(last.Cells); j++ {
		sum := 0.0
		for _, r := range rows {
			sum += value(r.Cell(j))
		}
		if spelling.IsNumeric(last.Cells[j]) && math.Abs(sum-value(last.Cells[j])) > 0.001*math.Abs(sum)+1e-9 {
			return false
		}
	}
	return len(rows) > 1
}

func (l *Layout) isTotal(cells []string) bool {
	if l.totals == totalIsData || !namesTotal(cellAt(cells, l.Left)) {
		return false
	}
	rest := cells[l.Left+1:]
	return hasNumber(rest) && !slices.ContainsFunc(rest, isWord) && (l.totals == totalAlways || Filled(rest) < l.width-1)
}
