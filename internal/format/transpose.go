package format

import (
	"cmp"
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/table"
)

// transpose reads rows until next gives none, and returns a reader of their columns.
func transpose(source, format string, next func() ([]record, error), opt Options) (table.Reader, error) {
	var records []record
	for size, more := int64(0), true; more; {
		rows, err := next()
		more = rows != nil
		for _, r := range rows {
			if size += int64(costOf(r)); layout.Filled(r.Cells) > 0 && !layout.LooksCommented(r.Cells) {
				records = append(records, r)
			}
		}
		if err := cmp.Or(err, checkHeld(opt, source, size), CheckWidth(opt, source, len(records))); err != nil {
			return nil, err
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
	done := 0
	s := &sheetReader{transposed: true, row: func() ([]string, error) {
		if done++; done > width {
			return nil, io.EOF
		}
		return profile.ColumnOf(records, done-1), nil
	}}
	opt.Samples = table.InRows
	return s, s.open(source, format, opt)
}

// checkHeld returns an error if a file that must be held whole to be turned is past opt.Memory.
func checkHeld(opt Options, source string, size int64) error {
	if err := checkMemory(opt, source, size); err != nil {
		return message.WithHint(err, message.New("table:save_in_rows"))
	}
	return nil
}
