package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
)

// findHeader returns the column names, or nil, and how many rows stand above the data.
// Those are titles, then the header, then captions; any may be absent.
func (l *Layout) findHeader(rows []record) (heading []string, above int) {
	const mostCaptions = 2
	at := l.countSizes(rows)
	at += l.countTitles(rows[at:])
	above = at
	switch row := rows[at].Cells; {
	case l.namesAllButRows(rows[at:]):
		heading, above = append([]string{""}, row...), at+1
		l.tell("table:row_names", "n", len(row), "width", l.width)
	case l.isHeader(row, rows[at+1:]):
		heading, above = row, at+1
		for end := min(len(rows)-1, above+mostCaptions); above < end && l.isCaption(rows[above:]); above++ {
			if next := rows[above].Cells; distinct(next) > distinct(heading) { // The row above names groups.
				heading, at = next, above
			} else {
				l.tell("table:caption", "line", rows[above].Line)
			}
		}
	}
	if heading != nil {
		l.watchFor(rows[at].Cells)
	}
	if at > 0 {
		l.tell("table:titles", "n", at, "line", rows[at].Line)
	}
	return heading, above
}

// countSizes returns how many rows at the top give the size of the table: a few short rows
// of counts, or one such as "150,4,setosa,versicolor,virginica". One of them must give the number of rows.
func (l *Layout) countSizes(rows []record) int {
	const most = 4
	if l.opt.Header != nil || len(rows) < 3 {
		return 0
	}
	n := 0
	for n < min(most, len(rows)-2) && isCount(rows[n].Cells[0]) && !l.Fits(rows[n].Cells) {
		n++
	}
	first := rows[0].Cells
	namesClasses := len(first) > 3 && !hasNumber(first[2:]) && spelling.IsNumeric(rows[1].Cell(2))
	if n == 0 && namesClasses && first[1] == strconv.Itoa(l.width-1) {
		n = 1
	}
	for _, r := range rows[:n] {
		count, _ := strconv.Atoi(r.Cells[0]) // What is no count is 0.
		if count == len(rows)-n && l.opt.Whole || count > len(rows)-n && !l.opt.Whole {
			return n
		}
	}
	return 0
}

// countTitles returns how many rows at the top are no part of the table. Rows much emptier than the data
// are titles if a header follows them. Without one, only a lone text that is no cell of the table is.
func (l *Layout) countTitles(rows []record) int {
	const most = 50
	var fills []int
	for _, r := range rows[len(rows)/2:] {
		fills = append(fills, Filled(r.Cells))
	}
	slices.Sort(fills)
	usual := fills[len(fills)/2]
	sparse := func(cells []string) bool {
		return !l.Fits(cells) || 2*Filled(cells) <= usual || Filled(cells) <= 2 && usual > 2
	}
	headed := func(at int) bool { return l.isHeader(rows[at].Cells, rows[at+1:]) }

	n := 0
	for n < min(len(rows)-1, most) && sparse(rows[n].Cells) && !l.namesAllButRows(rows[n:]) {
		n++
	}
	toldOfFirst := l.opt.Header != nil && Filled(rows[0].Cells) > 1 && l.Fits(rows[0].Cells)
	if n == 0 || !toldOfFirst && headed(n) {
		return n
	}
	lone := 0
	for lone < n && l.isLoneTitle(rows[lone].Cells, rows[lone+1:]) {
		lone++
	}
	if lone > 0 && l.isShortHeader(rows[lone-1].Cells) && !headed(lone) {
		lone--
	}
	return lone
}

func (l *Layout) isShortHeader(cells []string) bool {
	return !l.opt.Ragged && Filled(cells) > 1 && len(cells) < l.width
}

func (l *Layout) isLoneTitle(cells []string, body []record) bool {
	switch {
	case hasNumber(cells):
		return false
	case !l.Fits(cells):
		return true
	case l.hashIsText && l.opt.forModel(): // It may be a row to predict, whose other cells are gaps.
		return false
	}
	return Filled(cells) == 1 && !spelling.IsGap(cells[0]) && !recurs(cells[0], body)
}

// namesAllButRows reports whether the first row is a header that is one name
// short, as R writes it over a first column of distinct row names.
func (l *Layout) namesAllButRows(rows []record) bool {
	row, body := rows[0].Cells, rows[1:]
	oneShort := len(body) > 0 && len(row) == l.width-1 && len(body[0].Cells) == l.width
	couldBeTitle := l.width <= 2 && !l.opt.forModel()
	if l.opt.Ragged || !oneShort || couldBeTitle || hasNumber(row) || isEmptyColumn(body, l.width-1) {
		return false
	}
	seen := map[string]bool{}
	for _, r := range body {
		// R calls a second copy of row 7 "7.1". Any other fraction is a measurement.
		name := r.Cells[0]
		whole, _, cut := strings.Cut(strings.Replace(name, ",", ".", 1), ".")
		if seen[name] || cut && spelling.IsNumeric(name) && !seen[whole] {
			return false
		}
		seen[name] = true
	}
	return l.isHeader(append([]string{""}, row...), body) && (l.opt.Header != nil || !l.isHeader(body[0].Cells, body[1:]))
}

// isCaption reports whether the first of rows, which follows a header, is no data: it is
// a line of dashes, or has words such as units over several columns of numbers, and no number.
func (l *Layout) isCaption(rows []record) bool {
	row, body := rows[0].Cells, rows[1:]
	dashes := Filled(row) > 1 && strings.Trim(strings.Join(row, ""), "-–—=:") == ""
	switch {
	case !l.Fits(row) || slices.ContainsFunc(row, startsWithDigit):
		return false
	case dashes: // The file may write its gaps so.
		return !l.opt.EveryRow || row[0] == "" || !recurs(row[0], body)
	}
	c := l.contrast(row, l.firstOf(body))
	return c.words >= 2 && c.numbers == 0 && c.recurring == 0
}

// uncomment takes the comment mark off a header.
func uncomment(cells []string, width int) []string {
	switch first := unmarked(cells[0]); {
	case !LooksCommented(cells):
	case first != "":
		return append([]string{first}, cells[1:]...)
	case len(cells) > width:
		return cells[1:]
	}
	return cells
}

// distinct counts the different names in a row.
func distinct(cells []string) int {
	return profile.WithoutGaps(slices.Clone(cells)).Distinct()
}

// UniqueNames composes accents, numbers the second and later columns of one name, and tells of that.
func UniqueNames(names []string) (notices []*message.Message) {
	taken, next := make(map[string]bool, len(names)), map[string]int{}
	for j, name := range names {
		names[j] = spelling.Composed(spelling.Unguarded(name))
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
