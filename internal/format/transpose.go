package format

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// CouldBeTargets reports whether cells are a few whole numbers, or a few words, that recur.
func CouldBeTargets(cells []string) bool {
	const most = 10
	classes, words := map[string]bool{}, 0
	for _, cell := range cells {
		value, isNumber := spelling.ParseNumber(cell)
		switch {
		case isNumber && value == math.Trunc(value):
			cell = spelling.FormatNumber(value)
		case spelling.IsNumeric(cell) || spelling.IsGap(cell):
			return false
		default:
			words++
		}
		if classes[cell] = true; len(classes) > min(most, max(2, len(cells)/2)) {
			return false
		}
	}
	return len(classes) > 1 && (words == 0 || words == len(cells))
}

// checkOrientation refuses a whole table that could as well have a sample in each column: it has
// no header and fewer rows than columns, and numbers stand over a last row that could be the targets.
func (l *layout) checkOrientation(opt Options) error {
	rows := len(l.sample)
	if opt.Samples != "" || l.header || predicting(opt) || rows < 2 || rows >= len(l.names) {
		return nil
	}
	last := l.sample[rows-1].cells
	above := l.sample[:rows-1]
	if startsWithLetter(last[0]) && len(last) > 1 && spelling.IsNumeric(last[1]) { // Each row may start with its name.
		last = last[1:]
	}
	if !CouldBeTargets(last) || slices.ContainsFunc(surveyColumns(above, len(l.names))[1:], func(s survey) bool { return s.words > 0 }) {
		return nil
	}
	return Fault(l.source, 0, "table:which_way", "rows", rows, "columns", len(l.names))
}

// A transposed is a sheet whose rows are the columns of some records.
type transposed struct {
	records []record
	done    int
}

func (t *transposed) Next() ([]string, error) {
	if t.done == len(t.records[0].cells) {
		return nil, io.EOF
	}
	cells := make([]string, len(t.records))
	for i, r := range t.records {
		cells[i] = cellAt(r.cells, t.done)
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
		size += int64(r.cost())
		if err := cmp.Or(err, checkHeld(opt, source, size), CheckWidth(opt, source, len(records))); err != nil {
			return nil, err
		}
		if filled(r.cells) > 0 && !looksCommented(r.cells) {
			records = append(records, r)
		}
	}
	if len(records) == 0 {
		return nil, Fault(source, 0, "table:empty")
	}
	width := len(slices.MaxFunc(records, func(a, b record) int { return len(a.cells) - len(b.cells) }).cells)
	for _, r := range records {
		if format == "csv" && len(r.cells) < width {
			return nil, Fault(source, r.line, "table:fewer_cells", "n", len(r.cells), "want", width)
		}
	}
	records[0].cells = append(records[0].cells, make([]string, width-len(records[0].cells))...)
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
