package format

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A Cursor yields the values of a field from the top, row by row.
type Cursor[T any] interface {
	// Read fills all of values.
	Read(values []T) error
	Close() error
}

// A Field is a column of a file that is stored by columns, or several that are stored together.
type Field struct {
	Width int
	Cells func() Cursor[Cell] // nil if Width is that of a list
	// Numbers is nil unless the field is stored as numbers. With inParts, every field stays open until the last row.
	Numbers func(inParts bool) Cursor[float64]
}

// A field is a Field while it is read.
type field struct {
	Field
	first   int // of its columns
	cells   Cursor[Cell]
	numbers Cursor[float64]
}

type columnReader struct {
	builder
	fields []field
	total  int
}

// NewColumns returns a reader of total rows that are stored by columns. Numbers that are stored as text count as numbers.
func NewColumns(info table.Info, fields []Field, total int, opt Options, notices ...*message.Message) table.Reader {
	for j, name := range info.Names {
		info.Names[j] = spelling.Trim(name)
	}
	notices = slices.Concat(notices, uniqueNames(info.Names))
	c := &columnReader{builder: builder{info: info, opt: opt, notices: notices}, total: total}
	first := 0
	for _, f := range fields {
		c.fields, first = append(c.fields, field{Field: f, first: first}), first+f.Width
	}
	c.info.Sample = c.firstCells
	return c
}

// firstCells is [table.Info.Sample]. It leaves any fault for Read to find.
func (c *columnReader) firstCells(j int) (texts []string) {
	const fewest, inAll = 64, 1 << 15
	k, found := slices.BinarySearchFunc(c.fields, j, func(f field, j int) int { return f.first - j })
	if !found || c.fields[k].Cells == nil {
		return nil
	}
	cells, cursor := make([]Cell, min(c.total, sampleRows, max(fewest, inAll/len(c.fields)))), c.fields[k].Cells()
	defer cursor.Close()
	if cursor.Read(cells) != nil {
		return nil
	}
	for _, cell := range cells {
		texts = append(texts, cell.String())
	}
	return texts
}

// settle works out the kinds from the top of each column.
func (c *columnReader) settle(kinds []table.Kind) (err error) {
	surveys, guesses := make([]survey, len(c.info.Names)), slices.Repeat([]table.Kind{table.Number}, len(c.info.Names))
	for _, f := range c.fields {
		if j := f.first; f.Numbers == nil && j < len(kinds) && kinds[j] != table.Skip {
			if surveys[j], guesses[j], err = c.surveyTop(f.Cells()); err != nil {
				return err
			}
		}
	}
	marks, _ := notations(surveys, c.opt.KnownDecimal)
	if mark, told := map[string]spelling.Notation{".": spelling.Point, ",": spelling.Comma}[c.opt.Decimal]; told {
		marks = slices.Repeat([]spelling.Notation{mark}, len(marks))
	}
	c.plan, err = newPlan(c.info, c.opt, kinds, marks, func(j int) table.Kind { return guesses[j] })
	return err
}

// surveyTop looks at the first cells of a column, past any number of gaps.
func (c *columnReader) surveyTop(cursor Cursor[Cell]) (s survey, kind table.Kind, err error) {
	defer cursor.Close()
	cells, typed := make([]Cell, min(c.total, sampleRows)), false
	var sample []record
	for done := 0; err == nil && done < c.total && !typed && s.numbers+s.words == 0; done += len(cells) {
		part := cells[:min(len(cells), c.total-done)]
		err, sample = cursor.Read(part), sample[:0]
		for _, cell := range part {
			typed, sample = typed || cell.IsNumber, append(sample, record{cells: []string{spelling.Trim(cell.Text)}})
		}
		newMissing(c.opt).blank(sample)
		s = surveyColumns(sample, 1)[0]
	}
	return s, guessKind(sample, 0, s), err
}

// Read takes a few columns at a time from top to bottom, so that few pages of the file are in memory at once.
func (c *columnReader) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	rows := c.total - c.before
	if rows <= 0 {
		return nil, io.EOF
	}
	if c.plan == nil {
		if err := c.settle(kinds); err != nil {
			return nil, err
		}
	}
	if limit > 0 {
		rows = min(rows, 1+limit/c.plan.rowSize())
	}
	run := &columnRun{columnReader: c, inParts: rows < c.total}
	if err := run.spend(c.fixedCost() + int64(rows)*int64(c.plan.rowSize())); err != nil {
		return nil, err
	}
	run.t = &table.Table{Source: c.info.Source, Rows: rows, Before: c.before, Columns: make([]table.Column, len(kinds)),
		Numbers: &matrix.Matrix{Rows: rows, Cols: c.plan.numbers, Values: memory.Reused(rows * c.plan.numbers)}}
	const together = 8 // So many numbers fill a cache line.
	threads, n := kernel.Threads(max(c.opt.Threads, 0)), len(c.fields)
	groups := (n + together - 1) / together
	if groups > threads { // Each thread then gets as many.
		groups = (groups + threads - 1) / threads * threads
	}
	fill := func(k int) error { return run.fill(ctx, c.fields[k*n/groups:(k+1)*n/groups]) }
	if err := kernel.Parallel(threads, groups, fill); err != nil {
		return nil, err
	}
	c.before += rows
	c.plan.missing.blankTable(run.t)
	return run.t, nil
}

// A columnRun is what the threads that fill one table share.
type columnRun struct {
	*columnReader
	t       *table.Table
	inParts bool
	size    atomic.Int64

	mu   sync.Mutex
	done int // fields
}

func (r *columnRun) spend(size int64) error {
	return CheckMemory(r.opt, r.info.Source, r.size.Add(size))
}

// fill reads the columns of some fields.
func (r *columnRun) fill(ctx context.Context, fields []field) error {
	first, last := fields[0].first, fields[len(fields)-1]
	width := last.first + last.Width - first
	step := min(r.t.Rows, 1+4096/width)
	w := &columnWriter{columnRun: r, first: first, texts: make([]dictionary, width),
		cellBuffer: make([]Cell, step), numberBuffer: make([]float64, step*width)}
	for row := 0; row < r.t.Rows; row += step {
		for k := range fields {
			if err := w.read(&fields[k], row, min(step, r.t.Rows-row)); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for k := range w.texts {
		column, p := &r.t.Columns[first+k], r.plan.columns[first+k]
		column.Name, column.Kind = r.info.Names[first+k], p.kind
		if column.Levels, column.Crowded = w.texts[k].levels, w.texts[k].crowded; p.kind == table.Number {
			column.At, column.Decimal = p.at, p.decimal()
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done += len(fields)
	reportRows(r.opt, r.before+int(int64(r.t.Rows)*int64(r.done)/int64(len(r.fields))), r.total)
	if r.before+r.t.Rows < r.total {
		return nil
	}
	return closeFields(fields)
}

// A columnWriter is one thread's means of filling columns, from column first on.
type columnWriter struct {
	*columnRun
	first        int
	texts        []dictionary
	cellBuffer   []Cell
	numberBuffer []float64
}

// read adds n rows of f to the table, from that row on.
func (w *columnWriter) read(f *field, row, n int) error {
	plans, cells := w.plan.columns[f.first:][:f.Width], w.cellBuffer[:n]
	if !slices.ContainsFunc(plans, func(p columnPlan) bool { return p.kind != table.Skip }) {
		return nil
	}
	if f.Numbers == nil || f.Cells != nil && plans[0].kind == table.Text {
		if f.cells == nil {
			f.cells = f.Cells()
		}
		if err := f.cells.Read(cells); err != nil {
			return err
		}
		return w.putCells(f.first, row, cells)
	}
	if f.numbers == nil {
		f.numbers = f.Numbers(w.inParts)
	}
	numbers := w.numberBuffer[:n*f.Width]
	if err := f.numbers.Read(numbers); err != nil {
		return err
	}
	for k, p := range plans {
		if p.kind == table.Skip || p.kind == table.Number && w.putNumbers(p.at, row, numbers[k:], f.Width) {
			continue
		}
		for i := range cells {
			cells[i] = Cell{Value: numbers[i*f.Width+k], IsNumber: true}
		}
		if err := w.putCells(f.first+k, row, cells); err != nil {
			return err
		}
	}
	return nil
}

// putNumbers writes every stride-th of numbers down a column of the table's numbers. It gives up at an infinity.
func (w *columnWriter) putNumbers(at, row int, numbers []float64, stride int) bool {
	values, width := w.t.Numbers.Values, w.t.Numbers.Cols
	for i, to := 0, row*width+at; i < len(numbers); i, to = i+stride, to+width {
		if isInfinite(numbers[i]) {
			return false
		}
		values[to] = numbers[i]
	}
	return true
}

func (w *columnWriter) putCells(j, row int, cells []Cell) error {
	column, p := &w.t.Columns[j], w.plan.columns[j]
	if p.kind == table.Text {
		column.Codes = slices.Grow(column.Codes, w.t.Rows-row)
		size := 0
		for _, cell := range cells {
			code, added := w.texts[j-w.first].code(cell.String(), p.guessed)
			column.Codes, size = append(column.Codes, code), size+added
		}
		return w.spend(int64(size))
	}
	for i, cell := range cells {
		if !cell.isFiniteOrGap() {
			value, rounded, err := w.plan.number(j, cell.String())
			if err != nil {
				return inRow(err, w.before+row+i+1)
			}
			if cell.Value = value; rounded {
				column.Rounded++
			}
		}
		w.t.Numbers.Values[(row+i)*w.t.Numbers.Cols+p.at] = cell.Value
	}
	return nil
}

func closeFields(fields []field) (err error) {
	for k, f := range fields {
		if f.cells != nil {
			err = errors.Join(err, f.cells.Close())
		}
		if f.numbers != nil {
			err = errors.Join(err, f.numbers.Close())
		}
		fields[k].cells, fields[k].numbers = nil, nil
	}
	return err
}

func (c *columnReader) Close() error { return closeFields(c.fields) }
