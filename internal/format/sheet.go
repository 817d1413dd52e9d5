package format

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type sheetReader struct {
	textReader
	layout *layout.Layout
	row    func() ([]string, error)
	ahead  []record
	line   int
	ended  bool

	transposed bool // whether its rows are the columns of a file, and so have no lines
}

// NewSheet returns a reader of the table on a sheet, which it finds as in delimited text.
// Row returns the next row, whose cells the reader keeps, or io.EOF. An empty row counts.
func NewSheet(source string, row func() ([]string, error), opt Options) (table.Reader, error) {
	s := &sheetReader{row: row}
	if opt.Samples == table.InColumns {
		return transpose(source, "xlsx", func() ([]record, error) {
			b, err := s.next(nil, blockSize)
			return b.records, err
		}, opt)
	}
	return s, s.open(source, "xlsx", opt)
}

func (s *sheetReader) open(source, format string, opt Options) error {
	s.start(s, table.Info{Source: source, Format: format}, nil, Options{})
	s.opt = opt
	head, err := s.next(nil, sampleCells*cellCost)
	if err != nil {
		return err
	}
	s.ahead = head.records
	if s.layout, err = s.findLayout(slices.Clone(s.ahead), true, s.ended); err == nil && s.layout.Top != nil {
		s.ahead = s.ahead[s.layout.Top.Line:]
	}
	return err
}

func (s *sheetReader) fetch() (record, error) {
	cells, err := s.row()
	for j := range cells {
		cells[j] = spelling.Trim(cells[j])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	s.line++
	return record{Cells: cells, Line: s.line}, err
}

func (s *sheetReader) settle(kinds []table.Kind) error {
	return s.planColumns(s.layout.Columns, kinds, "")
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
		b.records, want = append(b.records, s.ahead[0]), want-costOf(s.ahead[0])
	}
	for want > 0 && !s.ended {
		r, err := s.fetch()
		if s.ended = errors.Is(err, io.EOF); s.ended {
			break
		} else if err != nil {
			return b, err
		}
		b.records, want = append(b.records, r), want-costOf(r)
	}
	b.lines = len(b.records)
	return b, nil
}

func (s *sheetReader) parse(b block, rows *batch) error {
	for _, r := range b.records {
		// A sheet's own numbers have a point, whatever those stored as text have.
		for j, c := range rows.columns[:min(len(rows.columns), len(r.Cells))] {
			hasCommas := c.notation == spelling.Comma && c.kind == table.Number
			if cell := r.Cell(s.layout.Left + j); hasCommas && s.info.Format == "xlsx" && spelling.IsPlain(cell) {
				r.Cells[s.layout.Left+j] = strings.Replace(cell, ".", ",", 1)
			}
		}
		if err := addLaidOut(rows, s.layout, r.Cells, r.Line); err != nil {
			return err
		}
	}
	return nil
}

// cellCost is about the memory that a cell of a record takes.
const cellCost = 32

func costOf(r record) int { return max(cellCost*len(r.Cells), 1) }
