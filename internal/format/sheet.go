package format

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Sheet yields the rows of a spreadsheet.
type Sheet interface {
	// Next returns the next row, whose cells the caller keeps, or io.EOF. An empty row counts.
	Next() ([]string, error)
	Close() error
}

type sheetReader struct {
	textReader
	*layout
	sheet Sheet
	ahead []record
	line  int
	ended bool

	transposed bool // whether its rows are the columns of a file, and so have no lines
}

// NewSheet returns a reader of the table on a sheet, which it finds as in delimited text.
func NewSheet(source string, sheet Sheet, opt Options, notices ...*message.Message) (table.Reader, error) {
	if opt.Samples != table.InColumns {
		return newSheet(source, "xlsx", sheet, opt, notices...)
	}
	s, err := transpose(source, "xlsx", (&sheetReader{sheet: sheet}).fetch, opt)
	if err != nil {
		return nil, err
	}
	s.builder.notices = slices.Concat(notices, s.builder.notices)
	return s, sheet.Close()
}

func newSheet(source, format string, sheet Sheet, opt Options, notices ...*message.Message) (*sheetReader, error) {
	s := &sheetReader{sheet: sheet}
	s.start(s, table.Info{Source: source}, nil, Options{})
	head, err := s.next(nil, sampleCells*cellCost)
	if err != nil {
		return nil, err
	}
	s.ahead = head.records
	all := s.ended
	if s.layout, err = findLayout(source, slices.Clone(s.ahead), true, all, opt); err != nil {
		return nil, err
	}
	if err := s.checkOrientation(opt); err != nil && all {
		return nil, err
	}
	if s.top != nil {
		s.ahead = s.ahead[s.top.line:]
	}
	s.builder = builder{opt: opt, notices: slices.Concat(notices, s.layout.notices),
		info: table.Info{Source: source, Format: format, Names: s.names, Header: s.header, HeaderGuessed: opt.Header == nil}}
	s.info.Sample = s.firstCells
	return s, nil
}

func (s *sheetReader) fetch() (record, error) {
	cells, err := s.sheet.Next()
	for j := range cells {
		cells[j] = spelling.Trim(cells[j])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	s.line++
	return record{cells: cells, line: s.line}, err
}

func (s *sheetReader) settle(kinds []table.Kind) error {
	p, notices, err := s.newPlan(s.info, s.opt, kinds, "")
	s.plan, s.builder.notices = p, slices.Concat(s.builder.notices, notices)
	return err
}

// Read tells of a column of the file, if its rows are those.
func (s *sheetReader) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	t, err := s.textReader.Read(ctx, kinds, limit)
	if fault, ok := errors.AsType[*table.Error](err); ok && s.transposed && fault.Line > 0 {
		fault.Cause, fault.Line = message.New("table:in_column", "cause", fault.Cause, "column", fault.Line), 0
	}
	if err == nil && s.transposed {
		t.Lines = nil
	}
	return t, err
}

func (s *sheetReader) next(_ []byte, want int) (b block, _ error) {
	for ; want > 0 && len(s.ahead) > 0; s.ahead = s.ahead[1:] {
		b.records, want = append(b.records, s.ahead[0]), want-s.ahead[0].cost()
	}
	for want > 0 && !s.ended {
		r, err := s.fetch()
		if s.ended = errors.Is(err, io.EOF); s.ended {
			break
		} else if err != nil {
			return b, err
		}
		b.records, want = append(b.records, r), want-r.cost()
	}
	b.lines = len(b.records)
	return b, nil
}

func (s *sheetReader) parse(b block, rows *batch) error {
	for _, r := range b.records {
		// A sheet's own numbers have a point, whatever those stored as text have.
		for j, c := range rows.columns[:min(len(rows.columns), len(r.cells))] {
			if cell := cellAt(r.cells, s.left+j); c.notation == spelling.Comma && c.kind == table.Number && s.info.Format == "xlsx" && spelling.IsPlain(cell) {
				r.cells[s.left+j] = strings.Replace(cell, ".", ",", 1)
			}
		}
		if err := s.layout.add(rows, r.cells, r.line); err != nil {
			return err
		}
	}
	return nil
}

// cellCost is about the memory that a cell of a record takes.
const cellCost = 32

func (r record) cost() int { return max(cellCost*len(r.cells), 1) }

func (s *sheetReader) Close() error { return s.sheet.Close() }
