package format

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A filling is one table while the threads of a [columnReader] fill it.
type filling struct {
	*columnReader
	t    *table.Table
	size atomic.Int64 // in bytes

	mu   sync.Mutex
	done int64 // cells
}

func (f *filling) spend(size int64) error {
	return checkMemory(f.opt, f.info.Source, f.size.Add(size))
}

// report tells of progress, as a share of the file's size.
func (f *filling) report(cells int) {
	if f.opt.Progress == nil {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.done += int64(cells)
	rows := float64(f.before) + float64(f.done)/float64(len(f.info.Names))
	f.opt.Progress(int64(float64(f.opt.Size)*(rows/float64(f.total))), f.opt.Size)
}

// fault puts a row of the table into an error.
func (f *filling) fault(err *table.Error, row int) error { return inRow(err, f.before+row+1) }

func inRow(err *table.Error, row int) error {
	err.Cause = message.New("common:in_data_row", "cause", err.Cause, "row", row)
	return err
}

// fillSparse reads the sparse inputs. If the rows are longer than most, it makes the table shorter to fit the limit.
func (f *filling) fillSparse(limit int) error {
	s, rows := f.sparse, f.t.Rows
	room := int(float64(s.Stored) * (float64(rows) / float64(f.total)))
	if err := f.spend(12*int64(room) + 8*int64(rows)); err != nil {
		return err
	}
	x := &matrix.Matrix{Cols: s.Width + int(s.First), Start: make([]int, 1, 1+rows)}
	if s.Disposable != nil && rows == f.total {
		x.Index, x.Values = s.Disposable.Index[:0], s.Disposable.Values[:0]
	} else {
		x.Index, x.Values = memory.Indices(room)[:0], memory.Floats(room)[:0]
	}
	for ; x.Rows < rows && (limit == 0 || 12*len(x.Values) <= limit); x.Rows++ {
		index, values, err := s.Next()
		if err != nil {
			return err
		}
		n := len(x.Values)
		toIndex := slices.Grow(x.Index, len(values))[:n+len(values)]
		toValues := slices.Grow(x.Values, len(values))[:n+len(values)]
		for k, value := range values {
			j := index[k] + s.First
			if !kernel.Finite(value) {
				return f.fault(Fault(f.info.Source, 0, "table:input_not_finite", "index", j, "value", value), x.Rows)
			}
			if value != 0 {
				toIndex[n], toValues[n] = j, value
				n++
			}
		}
		x.Index, x.Values, x.Start = toIndex[:n], toValues[:n], append(x.Start, n)
	}
	f.t.Sparse, f.t.Rows = x, x.Rows
	return nil
}

// fillHeld makes room for the numbers, and copies those that are in memory. A band of rows stays in the cache meanwhile.
func (f *filling) fillHeld(threads int) error {
	rows, width := f.t.Rows, f.plan.numbers
	f.t.Numbers = &matrix.Matrix{Rows: rows, Cols: width}
	var held []*field
	for k := range f.fields {
		if c := &f.fields[k]; c.Held != nil && c.spans != nil {
			held = append(held, c)
		}
	}
	if len(held) == 1 && held[0].Disposable && held[0].isAll(width) {
		f.t.Numbers.Values = slices.Clip(held[0].Held[f.before*width:][:rows*width])
	} else {
		f.t.Numbers.Values = memory.Reused(rows * width)
	}
	if held == nil {
		return nil
	}
	band := 8 + 1<<14/width
	return kernel.Parallel(threads, (rows+band-1)/band, func(n int) error {
		row := n * band
		for _, c := range held {
			if err := f.putNumbers(c, row, c.Held[(f.before+row)*c.Width:][:min(band, rows-row)*c.Width]); err != nil {
				return err
			}
		}
		return nil
	})
}

// putNumbers copies some rows of c to the table's numbers, unless they lie there already.
func (f *filling) putNumbers(c *field, row int, numbers []float64) error {
	width := f.t.Numbers.Cols
	for _, s := range c.spans {
		from, to := numbers[s.first:], f.t.Numbers.Values[row*width+s.at:]
		switch {
		case &from[0] == &to[0]:
		case s.width == 1:
			for i, at := 0, 0; i < len(from); i, at = i+c.Width, at+width {
				to[at] = from[i]
			}
		default:
			for i, at := 0, 0; i < len(from); i, at = i+c.Width, at+width {
				copy(to[at:], from[i:][:s.width])
			}
		}
	}
	finite := kernel.AllFinite(numbers)
	for i := 0; !finite && i < len(numbers); i++ {
		if !math.IsInf(numbers[i], 0) {
			continue
		}
		switch j := c.first + i%c.Width; {
		case f.plan.columns[j].kind != table.Number:
		case f.plan.force:
			f.t.Numbers.Values[(row+i/c.Width)*width+f.plan.columns[j].at] = math.NaN()
		default:
			return f.fault(f.plan.notNumber(j, Cell{Value: numbers[i], IsNumber: true}.String()), row+i/c.Width)
		}
	}
	return nil
}

// fill reads the rest of the columns of some fields, a few rows of each in turn.
func (f *filling) fill(ctx context.Context, fields []field) error {
	width, read := 0, 1 // columns, and those that take memory as they are read
	for _, c := range fields {
		if width += c.Width; c.Held == nil {
			read += c.Width
		}
	}
	const cached, fewRows, mostCells = 1 << 12, 64, 1 << 18
	step := min(f.t.Rows, max(cached/read, min(fewRows, mostCells/read), 1))
	w := &filler{filling: f, cells: make([]Cell, step), texts: map[int]*textColumn{}}
	for row := 0; row < f.t.Rows; row += step {
		n := min(step, f.t.Rows-row)
		for k := range fields {
			if err := w.read(&fields[k], row, n); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		f.report(n * width)
	}
	for j, text := range w.texts {
		f.t.Columns[j].Levels, f.t.Columns[j].Crowded = text.levels, text.crowded
	}
	if f.before+f.t.Rows < f.total {
		return nil
	}
	return closeFields(fields)
}

// A filler is one thread's means of filling columns.
type filler struct {
	*filling
	texts   map[int]*textColumn
	cells   []Cell
	numbers []float64
}

type textColumn struct {
	dictionary
	recoded []int32 // for each of Field.Texts, one more than its code, or 0 until a row has it
}

// read adds n rows of c to the table, from that row on.
func (w *filler) read(c *field, row, n int) error {
	asText := len(c.texts) == c.Width
	switch {
	case c.spans == nil && c.texts == nil:
		return nil
	case c.Held != nil:
		return w.putTextNumbers(c, c.Held[(w.before+row)*c.Width:][:n*c.Width])
	case c.Codes != nil && asText:
		w.putCodes(c, c.Codes[w.before+row:][:n])
		return nil
	case c.Numbers == nil || c.Cells != nil && asText:
		return w.readCells(c, row, n)
	}
	if c.numberCursor == nil {
		c.numberCursor = c.Numbers(w.t.Rows < w.total)
	}
	var numbers []float64
	if c.isAll(w.t.Numbers.Cols) {
		numbers = w.t.Numbers.Values[row*c.Width:][:n*c.Width]
		prepareAhead(w.t.Numbers.Values[:row*c.Width], len(numbers))
	} else {
		w.numbers = slices.Grow(w.numbers[:0], n*c.Width)
		numbers = w.numbers[:n*c.Width]
	}
	if err := c.numberCursor.Read(numbers); err != nil {
		return err
	}
	if err := w.putNumbers(c, row, numbers); err != nil {
		return err
	}
	return w.putTextNumbers(c, numbers)
}

func (w *filler) readCells(c *field, row, n int) error {
	if c.cellCursor == nil {
		c.cellCursor = c.cells(0, w.before)
	}
	cells := w.cells[:n]
	if err := c.cellCursor.Read(cells); err != nil {
		return err
	}
	if c.texts != nil {
		return w.putTexts(c.first, cells)
	}
	return w.putParsed(c.first, row, cells)
}

// putTextNumbers adds those columns of some rows of c that are read as text.
func (w *filler) putTextNumbers(c *field, numbers []float64) error {
	for _, k := range c.texts {
		w.cells = w.cells[:0]
		for i := k; i < len(numbers); i += c.Width {
			w.cells = append(w.cells, Cell{Value: numbers[i], IsNumber: true})
		}
		if err := w.putTexts(c.first+k, w.cells); err != nil {
			return err
		}
	}
	return nil
}

func (w *filler) text(j int) *textColumn {
	if w.texts[j] == nil {
		w.texts[j], w.t.Columns[j].Codes = &textColumn{}, make([]int32, 0, w.t.Rows)
	}
	return w.texts[j]
}

// putTexts adds cells to a column of texts.
func (w *filler) putTexts(j int, cells []Cell) error {
	text, capped := w.text(j), w.plan.columns[j].guessed
	codes, size := w.t.Columns[j].Codes, 0
	for _, cell := range cells {
		code, added := text.code(cell.String(), capped)
		codes, size = append(codes, code), size+added
	}
	w.t.Columns[j].Codes = codes
	return w.spend(int64(size))
}

// putCodes is putTexts for texts that are told apart already: each is looked up once.
func (w *filler) putCodes(c *field, places []int32) {
	text := w.text(c.first)
	if text.recoded == nil {
		text.recoded = make([]int32, len(c.Texts))
	}
	column, recoded := &w.t.Columns[c.first], text.recoded
	done := len(column.Codes)
	column.Codes = column.Codes[:done+len(places)]
	codes := column.Codes[done:]
	for i, place := range places {
		if recoded[place] == 0 {
			code, _ := text.code(Cell{Text: c.Texts[place]}.String(), false)
			recoded[place] = code + 1
		}
		codes[i] = recoded[place] - 1
	}
}

// putParsed adds cells to a column of numbers. Numbers that are stored as text count as numbers.
func (w *filler) putParsed(j, row int, cells []Cell) error {
	x, column := w.t.Numbers, &w.t.Columns[j]
	for i, cell := range cells {
		value := cell.Value
		if !cell.isFiniteOrGap() {
			parsed, rounded, err := w.plan.number(j, cell.String())
			if err != nil {
				return w.fault(err, row+i)
			}
			if value = parsed; rounded {
				column.Rounded++
			}
		}
		x.Values[(row+i)*x.Cols+column.At] = value
	}
	return nil
}
