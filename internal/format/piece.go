package format

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// HeadSize is enough of a file's start to settle all that its reader decides.
const HeadSize = mostHeadSize + headSize

// A piece reads some rows of a file as the reader of the whole file would.
type piece struct {
	table.Reader
	enter func(kinds []table.Kind) error // settles the columns on the head, and moves on to the piece
}

func (p *piece) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	if p.enter != nil {
		if err := p.enter(kinds); err != nil {
			return nil, err
		}
		p.enter = nil
	}
	return p.Reader.Read(ctx, kinds, limit)
}

// NewDelimitedPiece returns a reader of some whole lines of a file that starts with head, which settles
// the delimiter, header and kinds. Lines count from the start of the piece. A piece that opens a file,
// be it that one or another part of the same table, must have head's header.
func NewDelimitedPiece(source string, head, lines io.Reader, opensFile bool, opt Options) (table.Reader, error) {
	head, err := Decode(head, opt)
	if err != nil {
		return nil, err
	}
	if lines, err = Decode(lines, opt); err != nil {
		return nil, err
	}
	r, err := NewDelimited(source, head, opt)
	if err != nil {
		return nil, err
	}
	d := r.(*delimited)
	return &piece{d, func(kinds []table.Kind) error {
		top, above := d.layout.Top, d.stream.line
		if err := d.settle(kinds); err != nil {
			return err
		}
		if d.stream = newStream(source, lines, Options{}); !opensFile || above == 0 {
			return nil
		}
		return d.skipTop(top, above)
	}}, nil
}

// skipTop passes over the lines above the data, which end with the row top if there is one.
func (d *delimited) skipTop(top *record, lines int) error {
	text, _, err := d.stream.peek(mostHeadSize)
	if err != nil || spelling.Trim(text) == "" {
		return err
	}
	above := firstLines(text, lines)
	same := strings.Contains(strings.ToLower(above), "sep=")
	if top != nil {
		records, _ := d.Records(above, 1, lines) // What cannot be split is not the header.
		same = len(records) > 0 && slices.Equal(records[len(records)-1].Cells, top.Cells)
	}
	switch {
	case same:
		d.stream.skip(above)
	case d.info.Header:
		return Fault(d.stream.source, top.Line, "table:other_header", "header", strings.Join(d.info.Names, ","))
	}
	return nil
}

// A cellLines reads lines of typed cells.
type cellLines struct {
	textReader
	head  *columnReader
	split func(line string, cells []Cell) error
}

// NewCellsPiece returns a reader of some rows of a file of [Columns], each of which split takes from a line.
// Head is the top of each column, and settles the kinds.
func NewCellsPiece(info table.Info, head [][]Cell, lines io.Reader, split func(string, []Cell) error, opt Options) table.Reader {
	top := Columns{Info: info, Rows: len(head[0])}
	for _, cells := range head {
		open := func() Cursor[Cell] { return &heldCells{at: func(i int) Cell { return cells[i] }} }
		top.Fields = append(top.Fields, Field{Width: 1, Cells: open})
	}
	c := &cellLines{head: top.Reader(opt).(*columnReader), split: split}
	c.start(c, c.head.info, lines, opt)
	c.notices = c.head.notices
	return c
}

func (c *cellLines) settle(kinds []table.Kind) error {
	err := c.head.settle(kinds)
	c.plan = c.head.plan
	return err
}

func (c *cellLines) parse(b block, rows *batch) error {
	cells := make([]Cell, len(c.info.Names))
	for line := range strings.Lines(b.text()) {
		if err := c.split(line, cells); err != nil {
			return err
		}
		for j, cell := range cells {
			if rows.columns[j].kind == table.Number && cell.isFiniteOrGap() {
				rows.values = append(rows.values, cell.Value)
			} else if err := rows.addCell(j, cell.String(), 0); err != nil {
				return inRow(err, b.line+len(rows.lines))
			}
		}
		rows.lines = append(rows.lines, 0)
	}
	return nil
}

// EndsInQuotes reports whether err may mean that a piece was cut within a quoted cell.
func EndsInQuotes(err error) bool {
	return errors.Is(err, dialect.ErrOpenQuote)
}
