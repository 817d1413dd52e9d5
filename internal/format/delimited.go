package format

import (
	"cmp"
	"errors"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// The layout and kinds come from the first headSize bytes, or more where those
// hold under headLines lines or leave a column with only gaps.
const (
	headSize     = 256 << 10
	headLines    = 64
	mostHeadSize = 4 << 20
)

type delimited struct {
	textReader
	layout *layout.Layout
	dialect.Dialect
}

// NewDelimited returns a reader of UTF-8 text whose cells are set apart by a delimiter.
func NewDelimited(source string, r io.Reader, opt Options) (table.Reader, error) {
	d := &delimited{}
	d.start(d, table.Info{Source: source, Format: "csv"}, r, opt)
	s := d.stream
	head, all, err := d.peekHead()
	if err != nil {
		return nil, err
	}
	if line := firstLines(head, 1); 4*strings.Count(line, "\x00") > len(line) {
		return nil, Fault(source, 0, "table:not_text")
	}
	if err := checkFirstLine(source, head, opt); err != nil {
		return nil, err
	}
	if head, err = d.chooseDialect(head, opt); err != nil {
		return nil, err
	}
	if opt.Samples == table.InColumns {
		return transpose(source, "csv", d.nextRecords, opt)
	}
	records, fault := d.Records(head, s.line+1, math.MaxInt)
	if fault != nil {
		mayCloseLater := errors.Is(fault.Cause, dialect.ErrOpenQuote) && !all && len(records) > 0
		if !mayCloseLater {
			return nil, d.located(fault)
		}
	}
	var labels, rowNames []int
	if d.Delimiter == dialect.Tuples {
		labels, rowNames = layout.SpreadTuples(records)
	}
	if d.layout, err = d.findLayout(records, false, all); err != nil {
		return nil, err
	}
	d.info.Labels = append(d.info.Labels, labels...)
	if !d.info.Header { // A column with a heading is judged as any other.
		d.info.RowNames = rowNames
	}
	if top := d.layout.Top; top != nil {
		s.skip(firstLines(head, top.Line-s.line-1+strings.Count(top.Text, "\n")))
	}
	return d, nil
}

// peekHead is [stream.peek] for enough lines to settle the layout.
func (d *delimited) peekHead() (head string, all bool, err error) {
	for size := headSize; ; size *= 2 {
		head, all, err = d.stream.peek(size)
		if err != nil || all || size == mostHeadSize || strings.Count(head, "\n") >= headLines {
			return head, all, err
		}
	}
}

// firstLines returns the first n lines of text, or as many whole ones as it has.
func firstLines(text string, n int) string {
	end := 0
	for range n {
		length := strings.IndexByte(text[end:], '\n') + 1
		if length == 0 {
			break
		}
		end += length
	}
	return text[:end]
}

// nextRecords returns the rows of the next block, or nil at the end.
func (d *delimited) nextRecords() ([]record, error) {
	b, err := d.next(nil, blockSize)
	if err := cmp.Or(err, checkUTF8(d.stream.source, b.text(), b.line)); err != nil || len(b.data) == 0 {
		return nil, err
	}
	records, fault := d.Records(b.text(), b.line, math.MaxInt)
	if fault != nil {
		return nil, d.located(fault)
	}
	return append(records, record{}), nil // A block may be all blank lines.
}

// checkFirstLine refuses a file that is too wide before its cells take any memory.
func checkFirstLine(source, head string, opt Options) error {
	line, _, _ := strings.Cut(head, "\n")
	cells := 1 + max(strings.Count(line, ","), strings.Count(line, ";"), strings.Count(line, "\t"))
	if cells > MaxColumns {
		return &table.Error{Source: source, Line: 1, Cause: dialect.ErrTooWide}
	}
	return CheckWidth(opt, source, cells)
}

// chooseDialect sets the dialect, and returns head without Excel's line that names it.
func (d *delimited) chooseDialect(head string, opt Options) (string, error) {
	if _, known := dialect.Quotings[opt.Quote]; !known && opt.Quote != "" {
		return "", Fault("", 0, "table:bad_quote", "value", opt.Quote)
	}
	name := opt.Delimiter
	line := firstLines(head, 1)
	if mark := separatorLine(line); mark != "" {
		d.stream.skip(line)
		head, name = head[len(line):], cmp.Or(name, mark)
	}
	switch named, ok := namedDelimiter(name); {
	case name == "":
		d.Dialect = layout.FindDialect(head, opt.Hints())
	case ok:
		d.Dialect = layout.FindQuoting(head, named, opt.Hints())
	default:
		return "", Fault("", 0, "table:bad_delimiter", "name", name)
	}
	return head, layout.CheckQuotes(d.Dialect, head, d.info.Source)
}

// separatorLine returns the delimiter that a line such as sep=; names, or "". More of that delimiter may follow.
func separatorLine(line string) string {
	key, marks, _ := strings.Cut(strings.Trim(line, "\ufeff\"\r\n"), "=")
	if !strings.EqualFold(key, "sep") || marks == "" || strings.Trim(marks, marks[:1]+" ") != "" {
		return ""
	}
	return marks[:1]
}

// located gives the file's name to an error of package dialect.
func (d *delimited) located(fault *table.Error) error {
	fault.Source = d.info.Source
	return fault
}

func (d *delimited) next(buf []byte, want int) (block, error) {
	return d.stream.next(buf, want, d.WholeRows)
}

func (d *delimited) settle(kinds []table.Kind) error {
	l := d.layout
	for j := range min(len(kinds), len(l.Columns)) {
		if kinds[j] == table.Auto && l.Columns[j].Empty() && !d.stream.ended {
			head, _, err := d.stream.peek(mostHeadSize)
			if err != nil {
				return err
			}
			records, _ := d.Records(head, 0, math.MaxInt) // Reading the rows reports any fault.
			newMissing(d.opt).blank(records)
			l.Resample(records)
			break
		}
	}
	err := d.planColumns(l.Columns, kinds, d.Delimiter)
	l.Rows, l.Columns, l.Top = nil, nil, nil
	return err
}

func (d *delimited) parse(b block, rows *batch) error {
	text, line := b.text(), b.line
	var cells []string
	isOther, year := d.layout.MayOpenOtherRow, d.layout.FirstYear()
	fast := !d.careful && d.layout.Left == 0 && len(d.Delimiter) == 1 && d.Delimiter != dialect.OneColumn
	for at := 0; at < len(text); {
		mayBeHeader := year != "" && strings.HasPrefix(strings.TrimLeft(text[at:], ` "`), year)
		if fast && len(rows.blanks) == 0 && !mayBeHeader {
			if next := plainRow(&d.Dialect, b, at, line, rows, isOther); next > 0 {
				at, line = next, line+1
				continue
			}
		}
		var rest string
		var cause *message.Message
		if cells, rest, cause = d.Split(cells[:0], text[at:]); cause != nil {
			return &table.Error{Source: d.info.Source, Line: line, Cause: cause}
		}
		var err error
		row := text[at : len(text)-len(rest)]
		if predicting(d.opt) && len(d.info.Names) == 1 && spelling.Trim(row) == `""` { // pandas writes a lone gap so.
			err = rows.addRow(nil, line)
		} else {
			err = addLaidOut(rows, d.layout, cells, line)
		}
		if err != nil && !d.layout.Fits(cells) && strings.ContainsAny(row, `"'`) {
			fault := d.layout.Misfit(cells, line)
			fault.Cause = message.WithHint(fault.Cause, message.New("table:name_quote"))
			return fault
		}
		if err != nil {
			return err
		}
		at, line = at+len(row), line+strings.Count(row, "\n")
	}
	return nil
}

// namedDelimiter reads Options.Delimiter.
func namedDelimiter(name string) (dialect.Delimiter, bool) {
	switch strings.ToLower(name) {
	case "tab", `\t`:
		return "\t", true
	case "space", "spaces":
		return dialect.Spaces, true
	case string(dialect.OneColumn):
		return dialect.OneColumn, true
	case "comma":
		return ",", true
	case "semicolon":
		return ";", true
	}
	isCharacter := utf8.RuneCountInString(name) == 1 && utf8.ValidString(name)
	return dialect.Delimiter(name), isCharacter && !strings.ContainsAny(name, "\"\r\n0123456789.+-eE")
}
