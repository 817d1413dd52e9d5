package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A layout is where the table lies among the rows of a text file or a sheet.
type layout struct {
	source       string
	names        []string
	header       bool
	left         int    // empty columns before the table
	ragged       bool   // whether a row may leave out empty cells at its end
	keepsBlanks  bool   // whether a row of empty cells amid the data is a row of gaps
	margin       bool   // whether notes stand to the right of the table, past an empty column
	hashIsText   bool   // whether a first cell such as #ff0000 is data
	numeric      []bool // the columns that seem to hold numbers
	totals       totalRule
	everyRow     bool   // as in Options
	knownDecimal string // as in Options
	needsFirst   bool   // whether a model may read the first column

	heading   []string // the header's row, if no row of data could be the same
	yearFirst bool     // whether that starts with a number

	top       *record  // the last row above the data, or nil
	sample    []record // the first rows of data, from the table's left edge
	surveys   []survey
	notations []spelling.Notation
	notices   []*message.Message
}

// mostTitles is how many rows may stand above the header, comments aside.
const mostTitles = 50

// findLayout works out the layout from the first records of a file. Rows of a sheet are ragged.
// Whole says that the file has no more.
func findLayout(source string, records []record, ragged, whole bool, opt Options) (*layout, error) {
	l := &layout{source: source, ragged: ragged, everyRow: opt.EveryRow, knownDecimal: opt.KnownDecimal}
	if m := newMissing(opt); m != nil {
		records = slices.Clone(records)
		for i := range records {
			records[i].cells = slices.Clone(records[i].cells)
		}
		m.blank(records)
	}
	all := records
	records = slices.DeleteFunc(slices.Clone(all), func(r record) bool { return filled(r.cells) == 0 })
	if len(records) == 0 {
		return nil, Fault(source, 0, "table:empty")
	}
	sure := withoutComments(records)
	width := commonWidth(sure)
	if ragged {
		width = len(slices.MaxFunc(sure, func(a, b record) int { return len(a.cells) - len(b.cells) }).cells)
	}
	for _, s := range surveyColumns(sure[len(sure)/2:][:min(len(sure)-len(sure)/2, 20)], width) {
		l.numeric = append(l.numeric, s.numeric())
	}
	l.hashIsText = !surveyColumns(sure, 1)[0].numeric()
	l.names = make([]string, width)
	rows := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return l.isComment(r.cells) })
	if len(rows) == 0 {
		return nil, Fault(source, 0, "table:only_comments")
	}

	j := headerTest{opt: opt, names: foldedSet(opt.KnownNames), values: foldedSet(opt.KnownValues), width: width}
	if n := l.countLines(rows, whole); n > 0 && opt.Header == nil {
		l.notices = append(l.notices, message.New("table:titles", "n", n, "line", rows[n].line))
		l.top, rows = &rows[n-1], rows[n:]
	}
	heading, first := l.findHeader(j, rows)
	if first > 0 {
		l.top = &rows[first-1]
	}
	if first > 0 && heading == nil { // Empty rows under a title are not rows of gaps.
		l.top = &all[slices.IndexFunc(all, func(r record) bool { return r.line == rows[first].line })-1]
	}
	// The header may be a comment, as NumPy writes it, or only look like one: #,Name,Type.
	if at := slices.IndexFunc(records, func(r record) bool { return r.line == rows[0].line }); first == 0 && at > 0 && l.top == nil {
		if cells := uncomment(records[at-1].cells, width); len(cells) == width && j.isHeader(cells, rows) {
			heading, l.top = cells, &records[at-1]
		}
	} else if heading != nil && len(heading) == width {
		heading = uncomment(heading, width)
	}
	l.sample = rows[first:]
	l.name(heading, width, opt)
	l.keepsBlanks = predicting(opt)
	return l, l.settleNotations(opt)
}

// countLines returns how many rows at the top give the size of the table, as in "150,4,setosa,versicolor,virginica".
func (l *layout) countLines(rows []record, whole bool) int {
	const most = 4
	width := strconv.Itoa(len(l.names) - 1)
	n := 0
	for n < min(most, len(rows)-2) && isCount(rows[n].cells[0]) && !l.fits(rows[n].cells) {
		n++
	}
	if first := rows[0].cells; n == 0 && len(first) > 3 && first[1] == width && !slices.ContainsFunc(first[2:], spelling.IsNumeric) &&
		len(rows) > 2 && spelling.IsNumeric(cellAt(rows[1].cells, 2)) {
		n = 1
	}
	for _, r := range rows[:n] {
		count, _ := strconv.Atoi(r.cells[0]) // What is no count is 0.
		if count == len(rows)-n && whole || count > len(rows)-n && !whole {
			return n
		}
	}
	return 0
}

// uncomment takes the comment mark off a header.
func uncomment(cells []string, width int) []string {
	if !looksCommented(cells) {
		return cells
	}
	first := spelling.Trim(strings.TrimLeft(cells[0], "#%/"))
	switch {
	case first != "":
		return append([]string{first}, cells[1:]...)
	case len(cells) > width:
		return cells[1:]
	}
	return cells
}

// findHeader returns the column names, or nil, and the place of the first row of data.
func (l *layout) findHeader(j headerTest, rows []record) (heading []string, first int) {
	fills := make([]int, len(rows))
	for i, r := range rows {
		fills[i] = filled(r.cells)
	}
	usual := slices.Sorted(slices.Values(fills[len(fills)/2:]))[(len(fills)-len(fills)/2)/2]

	// Rows much emptier than the data are titles if a header follows them.
	at := 0
	for at < min(len(rows)-1, mostTitles) && !l.namesAllButRows(rows[at:], j) &&
		(!l.fits(rows[at].cells) || 2*fills[at] <= usual || fills[at] <= 2 && usual > 2) {
		at++
	}
	if at > 0 && (j.opt.Header != nil && fills[0] > 1 && l.fits(rows[0].cells) || !j.isHeader(rows[at].cells, rows[at+1:])) {
		// Without one, only a lone text that is no cell of the table is a title.
		most := at
		for at = 0; at < most && l.isLoneTitle(rows[at].cells, rows[at+1:], j); {
			at++
		}
	}
	if at > 0 && !l.ragged && isShortHeader(rows[at-1].cells, j.width) && !j.isHeader(rows[at].cells, rows[at+1:]) && fills[at-1] > 1 {
		at--
	}
	first = at
	if row := rows[at].cells; l.namesAllButRows(rows[at:], j) {
		heading, first = append([]string{""}, row...), at+1
		l.notices = append(l.notices, message.New("table:row_names", "n", len(row), "width", j.width))
	} else if j.isHeader(row, rows[at+1:]) {
		heading, first = row, at+1
		for first < min(len(rows)-1, at+3) && l.fits(rows[first].cells) && (l.isRule(rows[first].cells, rows[first+1:], j) || j.isCaption(rows[first].cells, rows[first+1:])) {
			if next := rows[first].cells; distinct(next) > distinct(heading) {
				heading, at = next, first
			} else {
				l.notices = append(l.notices, message.New("table:caption", "line", rows[first].line))
			}
			first++
		}
	}
	if heading != nil {
		l.watchFor(rows[at].cells)
	}
	if at > 0 {
		l.notices = append(l.notices, message.New("table:titles", "n", at, "line", rows[at].line))
	}
	return heading, first
}

// watchFor notes the header's row, which comes again where files were joined end to end.
func (l *layout) watchFor(row []string) {
	if len(row) > 1 && (!spelling.IsNumeric(row[0]) && slices.ContainsFunc(row, startsWithLetter) || isYears(row)) {
		for _, cell := range row {
			l.heading = append(l.heading, strings.Clone(cell))
		}
		l.yearFirst = spelling.IsNumeric(row[0])
	}
}

func (l *layout) repeatsHeader(cells []string) bool {
	return l.heading != nil && sameRow(cells, l.heading)
}

// isRule reports whether a row is only dashes, as a line under a header is, or a row of no units.
func (l *layout) isRule(cells []string, body []record, j headerTest) bool {
	if l.everyRow && cells[0] != "" && j.recurs(cells[0], body) { // The file writes its gaps so.
		return false
	}
	return filled(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "-–—=:") != "" })
}

func isShortHeader(cells []string, width int) bool {
	return len(cells) < width && !slices.ContainsFunc(cells, spelling.IsNumeric)
}

// fits reports whether a row has the table's width, but for empty cells at its end.
func (l *layout) fits(cells []string) bool {
	end := l.left + len(l.names)
	if len(cells) < end {
		return l.ragged
	}
	return filled(cells[:l.left]) == 0 && (filled(cells[end:]) == 0 || l.margin && cells[end] == "")
}

func (l *layout) isLoneTitle(cells []string, body []record, j headerTest) bool {
	if slices.ContainsFunc(cells, spelling.IsNumeric) {
		return false
	}
	if !l.fits(cells) {
		return true
	}
	title := cells[slices.IndexFunc(cells, func(cell string) bool { return cell != "" })]
	return filled(cells) == 1 && cells[0] != "" && !spelling.IsGap(title) && !j.recurs(title, body) && (!l.hashIsText || !predicting(j.opt))
}

// namesAllButRows reports whether the first row is a header that is one name
// short, as R writes it over a first column of distinct row names, or that
// lacks only the delimiter which ends each row.
func (l *layout) namesAllButRows(rows []record, j headerTest) bool {
	if l.ragged || len(rows) < 2 || len(rows[0].cells) != j.width-1 || len(rows[1].cells) != j.width || rows[1].cells[j.width-1] == "" && endsEmpty(rows[1:], j.width) {
		return false
	}
	seen := map[string]bool{}
	for _, r := range rows[1:] {
		// R calls a second copy of row 7 "7.1". Any other fraction is a measurement.
		if whole, _, cut := strings.Cut(strings.Replace(r.cells[0], ",", ".", 1), "."); cut && spelling.IsNumeric(r.cells[0]) && !seen[whole] {
			return false
		}
		seen[r.cells[0]] = true
	}
	return len(seen) == len(rows)-1 && (j.width > 2 || predicting(j.opt)) && !slices.ContainsFunc(rows[0].cells, spelling.IsNumeric) &&
		j.isHeader(append([]string{""}, rows[0].cells...), rows[1:]) && (j.opt.Header != nil || !j.isHeader(rows[1].cells, rows[2:]))
}

// endsEmpty reports whether no row has anything in the last of width columns.
func endsEmpty(rows []record, width int) bool { return isEmptyColumn(rows, width-1) }

func isEmptyColumn(rows []record, j int) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return cellAt(r.cells, j) != "" })
}

// distinct counts the different names in a row.
func distinct(cells []string) int {
	set := foldedSet(cells)
	delete(set, "")
	return len(set)
}

// name sets the column names, without the empty columns on either side.
func (l *layout) name(heading []string, width int, opt Options) {
	l.header = heading != nil
	if l.header && !l.ragged && len(heading) < width && !endsEmpty(l.sample, width) {
		heading = l.lengthen(heading, width)
	}
	if l.header && !l.ragged {
		// A header with more names than the rows have cells makes each row an error.
		for width < len(heading) && filled(heading[width:]) > 0 {
			width++
		}
	}
	empty := func(j int) bool { return cellAt(heading, j) == "" && isEmptyColumn(l.sample, j) }
	for width > 1 && (l.header || width > opt.KnownWidth) && empty(width-1) {
		width--
	}
	if l.ragged && !l.header {
		width = max(width, opt.KnownWidth)
	}
	for l.left < width-1 && (l.header || l.ragged && width-l.left > opt.KnownWidth) && empty(l.left) {
		l.left++
	}
	if l.header || !predicting(opt) {
		width = l.cutMargin(heading, width, foldedSet(opt.KnownNames))
	}
	l.names = NumberedNames(width - l.left)
	if l.header {
		for j := range l.names {
			l.names[j] = strings.Join(strings.Fields(cellAt(heading, l.left+j)), " ")
			l.names[j] = strings.Clone(l.names[j])
		}
		l.notices = append(l.notices, uniqueNames(l.names)...)
	}
	l.needsFirst = !l.header || foldedSet(opt.KnownNames)[spelling.Fold(l.names[0])]
	l.setSample(l.sample)
}

// lengthen places a header that has too few names. If it lacks one, and only
// the first column is text, that is a class which the header leaves out.
func (l *layout) lengthen(heading []string, width int) []string {
	surveys, side := surveyColumns(l.sample, width), "last"
	if len(heading) == width-1 && surveys[0].words > 0 && !slices.ContainsFunc(surveys[1:], func(s survey) bool { return s.words > 0 }) {
		side = "first"
	}
	l.notices = append(l.notices, message.New("table:unnamed."+side, "n", len(heading), "width", width))
	if side == "first" {
		return append([]string{"x1"}, heading...)
	}
	return heading
}

// cutMargin returns the width without an empty column and the few scattered cells past it.
func (l *layout) cutMargin(heading []string, width int, known map[string]bool) int {
	fills := make([]int, width)
	for _, r := range l.sample {
		for j, cell := range r.cells[:min(width, len(r.cells))] {
			fills[j] += min(len(cell), 1)
		}
	}
	end := width
	for j := width - 1; j > l.left+1 && 2*fills[j] <= len(l.sample) && !known[spelling.Fold(cellAt(heading, j))]; j-- {
		if fills[j] == 0 && cellAt(heading, j) == "" && (l.header || l.ragged) {
			end = j
		}
	}
	if l.margin = end < width; l.margin {
		l.notices = append(l.notices, message.New("table:margin", "column", end+1))
	}
	return end
}

func (l *layout) setSample(rows []record) {
	l.findTotals(rows)
	l.sample = make([]record, 0, len(rows))
	for _, r := range rows {
		if l.fits(r.cells) && !l.isComment(r.cells) && !l.isTotal(r.cells) && !l.repeatsHeader(r.cells) {
			r.cells = r.cells[min(l.left, len(r.cells)):]
			l.sample = append(l.sample, r)
		}
	}
	l.surveys = surveyColumns(l.sample, len(l.names))
}

func (l *layout) settleNotations(opt Options) error {
	switch opt.Decimal {
	case "":
	case ".":
		l.notations = slices.Repeat([]spelling.Notation{spelling.Point}, len(l.names))
	case ",":
		l.notations = slices.Repeat([]spelling.Notation{spelling.Comma}, len(l.names))
	default:
		return Fault("", 0, "table:bad_decimal", "mark", opt.Decimal)
	}
	return nil
}

// newPlan settles the notation and kind of each column from the sample.
func (l *layout) newPlan(info table.Info, opt Options, kinds []table.Kind, d delimiter) (_ *plan, notices []*message.Message, _ error) {
	marks := l.notations
	if marks == nil {
		surveys := slices.Clone(l.surveys)
		for j := range min(len(kinds), len(surveys)) {
			if kinds[j] == table.Skip {
				surveys[j].either = ""
			}
		}
		var doubt string
		known := l.knownDecimal
		if d == "," { // Decimal commas would have needed quotes.
			known = ""
		}
		marks, doubt = notations(surveys, known)
		switch grouped := strings.Contains(doubt, ","); {
		case grouped && d == "," && !slices.Contains(marks, spelling.Comma):
			marks = slices.Repeat([]spelling.Notation{spelling.Point}, len(marks))
			notices = append(notices, message.New("table:comma_groups", "cell", doubt))
		case !grouped && doubt != "" && (d == ";" || slices.Contains(marks, spelling.Comma)):
			notices = append(notices, message.New("table:point_marks", "cell", doubt))
		}
	}
	p, err := newPlan(info, opt, kinds, marks, func(j int) table.Kind { return guessKind(l.sample, j, l.surveys[j]) })
	for j := 0; err == nil && j < len(kinds); j++ {
		p.columns[j].percent = l.surveys[j].percent()
		if s := l.surveys[j]; kinds[j] == table.Auto && p.columns[j].kind == table.Text && s.numeric() {
			notices = append(notices, message.New("table:words_among_numbers", "name", l.names[j]))
		}
	}
	return p, notices, err
}

// firstCells is [table.Info.Sample].
func (l *layout) firstCells(j int) []string { return cellsOf(l.sample, j) }

// isComment reports whether a row is a comment. One that starts like a comment, but fills the table and has
// its numbers, is data. It is a comment still if it is a row whose first number has been marked: #9,9,c.
func (l *layout) isComment(cells []string) bool {
	if !looksCommented(cells) {
		return false
	}
	first := cells[0]
	switch {
	case !l.fits(cells) || strings.HasPrefix(first, "```") || filled(cells) == 1 && len(l.names) > 1:
		return true
	case l.hashIsText:
		return isRemark(first) && (!l.everyRow || !l.hasNumbers(cells))
	case len(cells) == 1:
		return !spelling.IsGap(first) || !l.everyRow
	}
	marked := spelling.Trim(strings.TrimLeft(first, "#%/"))
	if spelling.IsGap(first) { // as ####, which Excel shows in a narrow column
		return l.wordAmongNumbers(cells)
	}
	return isRemark(first) || spelling.IsNumeric(marked) || !l.hasNumbers(cells)
}

// wordAmongNumbers reports whether a row has a word, past its first cell, where the other rows have numbers.
func (l *layout) wordAmongNumbers(cells []string) bool {
	for j := 1; j < min(len(cells), len(l.numeric)); j++ {
		if l.numeric[j] && !spelling.IsGap(cells[j]) && !spelling.IsNumeric(cells[j]) {
			return true
		}
	}
	return false
}

func (l *layout) hasNumbers(cells []string) bool {
	return slices.ContainsFunc(cells[1:], spelling.IsNumeric) && !l.wordAmongNumbers(cells)
}

// add appends a row of the file to rows, unless it is empty or a comment.
func (l *layout) add(rows *batch, cells []string, line int) error {
	if l.repeatsHeader(cells) {
		rows.passed.headers++
		return nil
	}
	if end := l.left + len(l.names); l.margin && cellAt(cells, end) == "" {
		cells = cells[:min(end, len(cells))]
	}
	switch {
	case filled(cells) == 0:
		if l.keepsBlanks && (len(l.names) == 1 || l.ragged && l.everyRow || !l.ragged && len(cells) >= len(l.names)) {
			rows.blanks = append(rows.blanks, int32(line))
		} else if len(cells) > 1 {
			rows.passed.blanks++
		}
		return nil
	case l.isComment(cells):
		rows.passed.comments++
		return nil
	case l.isTotal(cells):
		rows.passed.totals++
		return nil
	case !l.fits(cells):
		return l.misfit(cells, line)
	}
	return rows.addRow(cells[min(l.left, len(cells)):], line)
}

func (l *layout) misfit(cells []string, line int) *table.Error {
	if l.ragged || len(cells) >= l.left && filled(cells[:l.left]) > 0 {
		return Fault(l.source, line, "table:outside")
	}
	width := l.left + len(l.names)
	if len(cells) > width {
		return Fault(l.source, line, "table:more_cells", "n", len(cells), "want", width)
	}
	return Fault(l.source, line, "table:fewer_cells", "n", len(cells), "want", width)
}

// filled counts the cells that are not empty.
func filled(cells []string) int {
	n := 0
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}
