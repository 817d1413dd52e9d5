// Package layout finds the table in a text file or a sheet: whether there is one or only prose, its delimiter and quotes,
// what stands above and beside it, its header, and which of its rows are no data. It judges by the profiles of the columns.
package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type record = profile.Record

// Options are what is known of a file besides its rows.
type Options struct {
	Source string
	Header *bool // as in [table.Options]
	Quote  string
	Ragged bool // whether a row may leave out empty cells at its end, as on a sheet
	Whole  bool // whether the file has no more than its first rows

	// These are of a model that the file is read for: its names and values, both folded, and how many columns it reads.
	KnownNames, KnownValues map[string]bool
	KnownWidth              int
	// The model reads one text and nothing else; and it learnt from lines that start with their label.
	KnownText, KnownFirstWord bool
	// EveryRow keeps a row that might be a comment or one of totals, unless it surely is.
	EveryRow bool
}

func (o Options) forModel() bool { return o.KnownWidth > 0 || len(o.KnownNames) > 0 }

func (o Options) knowsValue(is func(string) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(o.KnownValues)), is)
}

// A Layout is where a table lies.
type Layout struct {
	Info    table.Info       // but for its Format
	Top     *record          // the last row above the data, or nil
	Left    int              // empty columns before the table
	Rows    []record         // the first rows of data, from the table's left edge
	Columns []profile.Column // of Rows
	Notices []*message.Message

	opt        Options
	width      int      // of the table, from Left on
	margin     bool     // whether notes stand to the right of the table, past an empty column
	numeric    []bool   // the columns that seem to hold numbers
	hashIsText bool     // whether a first cell such as #ff0000 is data
	heading    []string // the header's row, if no row of data could be the same
	totals     totalRule
}

// Find works out the layout from the first records of a file.
func Find(records []record, opt Options) (*Layout, error) {
	l := &Layout{opt: opt, Info: table.Info{Source: opt.Source, HeaderGuessed: opt.Header == nil}}
	written := without(records, func(r record) bool { return Filled(r.Cells) == 0 })
	if len(written) == 0 {
		return nil, l.fault(0, "table:empty")
	}
	l.measure(withoutComments(written))
	top := l.countRemarks(written)
	rows := without(written, func(r record) bool {
		atTop := top > 0 && r.Line <= written[top-1].Line
		return atTop && dialect.IsRemark(r.Cell(0)) || l.isComment(r.Cells)
	})
	if len(rows) == 0 {
		return nil, l.fault(0, "table:only_comments")
	}
	heading, above := rows[0].Cells, 1
	types, roles, typed := l.typeRows(rows[1:])
	if above += typed; typed == 0 {
		heading, above = l.findHeader(rows)
	}
	switch {
	case typed == 1, heading == nil && above > 0: // Blank rows under these are not rows of gaps.
		l.Top = before(records, rows[above])
	case heading != nil:
		heading, l.Top = uncomment(heading, l.width), &rows[above-1]
	default: // The header may be a comment, as NumPy writes it, or only look like one: #,Name,Type.
		if comment := before(written, rows[0]); comment != nil {
			if cells := uncomment(comment.Cells, l.width); len(cells) == l.width && l.isHeader(cells, rows) {
				heading, l.Top = cells, comment
			}
		}
	}
	l.name(heading, rows[above:])
	if typed > 0 {
		l.declare(types, roles)
	}
	l.Resample(rows[above:])
	l.Info.Sample = func(j int) []string { return profile.Sample(l.Rows, j) }
	return l, nil
}

// measure takes a first look at rows that are no comments. The later ones count most, since titles come first.
func (l *Layout) measure(rows []record) {
	const enough = 20
	l.width = commonWidth(rows)
	if l.opt.Ragged {
		l.width = len(slices.MaxFunc(rows, func(a, b record) int { return len(a.Cells) - len(b.Cells) }).Cells)
	}
	later := rows[len(rows)/2:]
	for _, c := range profile.Columns(later[:min(len(later), enough)], l.width) {
		l.numeric = append(l.numeric, c.Numeric())
	}
	l.hashIsText = !profile.Columns(rows, 1)[0].Numeric()
}

// commonWidth returns the number of cells that most records have. Later rows
// count for a little more, since titles come first; of two rows, the wider wins.
func commonWidth(records []record) int {
	votes, best := map[int]int{}, 0
	for i, r := range records {
		width := len(r.Cells)
		votes[width] += len(records) + i
		if votes[width] > votes[best] {
			best = width
		}
	}
	if len(records) == 2 {
		return max(best, len(records[0].Cells))
	}
	return best
}

// name sets the table's edges, without the empty columns on either side, and the names of its columns.
func (l *Layout) name(heading []string, rows []record) {
	header, ragged, known := heading != nil, l.opt.Ragged, l.opt.KnownWidth
	end := l.width
	if header && !ragged {
		heading = l.lengthen(heading, rows)
		for end < len(heading) && Filled(heading[end:]) > 0 { // More names than cells make each row an error.
			end++
		}
	}
	// With no header a model finds its columns by position, so those that it needs stay, even if they are empty.
	spare := func(j int) bool { return cellAt(heading, j) == "" && isEmptyColumn(rows, j) }
	for end > 1 && (header || end > known) && spare(end-1) {
		end--
	}
	if ragged && !header {
		end = max(end, known)
	}
	for l.Left < end-1 && (header || ragged && end-l.Left > known) && spare(l.Left) {
		l.Left++
	}
	if header || ragged && !l.opt.forModel() {
		end = l.cutMargin(heading, rows, end)
	}
	l.width = end - l.Left
	l.Info.Header, l.Info.Names = header, NumberedNames(l.width)
	if header {
		for j := range l.width {
			l.Info.Names[j] = strings.Clone(strings.Join(strings.Fields(cellAt(heading, l.Left+j)), " "))
		}
		l.Notices = append(l.Notices, UniqueNames(l.Info.Names)...)
	}
}

// lengthen places a header that has too few names. If it lacks one, and only
// the first column is text, that is a class which the header leaves out.
func (l *Layout) lengthen(heading []string, rows []record) []string {
	if len(heading) >= l.width || isEmptyColumn(rows, l.width-1) {
		return heading
	}
	columns := profile.Columns(rows, l.width)
	if len(heading) == l.width-1 && hasWords(columns[:1]) && !hasWords(columns[1:]) {
		l.tell("table:unnamed.first", "n", len(heading), "width", l.width)
		return append([]string{"x1"}, heading...)
	}
	l.tell("table:unnamed.last", "n", len(heading), "width", l.width)
	return heading
}

// cutMargin returns where the table ends, without an empty column and the few scattered cells past it.
func (l *Layout) cutMargin(heading []string, rows []record, end int) int {
	for j := end - 1; j > l.Left+1 && !l.opt.KnownNames[spelling.Fold(cellAt(heading, j))]; j-- {
		filled := len(without(rows, func(r record) bool { return r.Cell(j) == "" }))
		if 2*filled > len(rows) {
			break
		}
		if filled == 0 && cellAt(heading, j) == "" {
			end, l.margin = j, true
		}
	}
	if l.margin {
		l.tell("table:margin", "column", end+1)
	}
	return end
}

// Resample profiles the columns by these first rows under the header.
func (l *Layout) Resample(rows []record) {
	l.totals = l.findTotals(rows)
	l.Rows = make([]record, 0, len(rows))
	for _, r := range rows {
		if kind, cells := l.Judge(r.Cells); kind == Data {
			l.Rows = append(l.Rows, record{Cells: cells, Line: r.Line})
		}
	}
	l.Columns = profile.Columns(l.Rows, l.width)
}

// CheckOrientation refuses a whole table that could as well have a sample in each column: it has
// no header and fewer rows than columns, and numbers stand over a last row that could be the targets.
func (l *Layout) CheckOrientation() error {
	n := len(l.Rows)
	if !l.opt.Whole || l.Info.Header || l.opt.forModel() || n < 2 || n >= l.width {
		return nil
	}
	last := l.Rows[n-1].Cells
	if profile.StartsWithLetter(last[0]) && spelling.IsNumeric(cellAt(last, 1)) { // Each row may start with its name.
		last = last[1:]
	}
	if !profile.CouldBeTargets(last) || hasWords(profile.Columns(l.Rows[:n-1], l.width)[1:]) {
		return nil
	}
	return l.fault(0, "table:which_way", "rows", n, "columns", l.width)
}

func (l *Layout) tell(id string, args ...any) {
	l.Notices = append(l.Notices, message.New(id, args...))
}

func (l *Layout) fault(line int, id string, args ...any) *table.Error {
	return &table.Error{Source: l.opt.Source, Line: line, Cause: message.New(id, args...)}
}

// Filled counts the cells that are not empty.
func Filled(cells []string) (n int) {
	for _, cell := range cells {
		n += min(len(cell), 1)
	}
	return n
}

func cellAt(cells []string, j int) string { return record{Cells: cells}.Cell(j) }

// without returns the rows that are not dropped, which may share the memory of rows.
func without(rows []record, drop func(record) bool) []record {
	if !slices.ContainsFunc(rows, drop) {
		return slices.Clip(rows)
	}
	return slices.DeleteFunc(slices.Clone(rows), drop)
}

// before returns the one of rows that comes before r, or nil.
func before(rows []record, r record) *record {
	if at := slices.IndexFunc(rows, func(other record) bool { return other.Line == r.Line }); at > 0 {
		return &rows[at-1]
	}
	return nil
}

func isEmptyColumn(rows []record, j int) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return r.Cell(j) != "" })
}

func hasWords(columns []profile.Column) bool {
	return slices.ContainsFunc(columns, func(c profile.Column) bool { return c.Words > 0 })
}

func hasNumber(cells []string) bool { return slices.ContainsFunc(cells, spelling.IsNumeric) }
