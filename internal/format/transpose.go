package format

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/table"
)

// A transposed is a sheet whose rows are the columns of some records.
type transposed struct {
	records []record
	done    int
}

func (t *transposed) Next() ([]string, error) {
	if t.done == len(t.records[0].Cells) {
		return nil, io.EOF
	}
	cells := make([]string, len(t.records))
	for i, r := range t.records {
		cells[i] = cellAt(r.Cells, t.done)
	}
	t.done++
	return cells, nil
}

func (*transposed) Close() error { return nil }

// transpose reads all the rows that next gives, and returns a reader of their columns.
func transpose(source, format string, next func() (record, error), opt Options) (*sheetReader, error) {
	var records []record
	for size := int64(0); ; {
		r, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		size += int64(costOf(r))
		if err := cmp.Or(err, checkHeld(opt, source, size), CheckWidth(opt, source, len(records))); err != nil {
			return nil, err
		}
		if layout.Filled(r.Cells) > 0 && !layout.LooksCommented(r.Cells) {
			records = append(records, r)
		}
	}
	if len(records) == 0 {
		return nil, Fault(source, 0, "table:empty")
	}
	width := len(slices.MaxFunc(records, func(a, b record) int { return len(a.Cells) - len(b.Cells) }).Cells)
	for _, r := range records {
		if format == "csv" && len(r.Cells) < width {
			return nil, Fault(source, r.Line, "table:fewer_cells", "n", len(r.Cells), "want", width)
		}
	}
	records[0].Cells = append(records[0].Cells, make([]string, width-len(records[0].Cells))...)
	opt.Samples = table.InRows
	s, err := newSheet(source, format, &transposed{records: records}, opt)
	if err == nil {
		s.transposed = true
	}
	return s, err
}

// checkHeld returns an error if a file that must be held whole to be turned is past opt.Memory.
func checkHeld(opt Options, source string, size int64) error {
	if err := CheckMemory(opt, source, size); err != nil {
		return message.WithHint(err, message.New("table:save_in_rows"))
	}
	return nil
}
