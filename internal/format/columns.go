package format

import (
	"context"
	"errors"
	"io"
	"slices"
	"sort"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Columns are a table of typed values: a Parquet file, some matrices, or a program's own memory.
type Columns struct {
	Info    table.Info
	Rows    int
	Fields  []Field     // which give the columns of Info.Names, in order
	Sparse  *SparseRows // or nil
	Notices []*message.Message
}

// A columnReader reads every format whose values are typed.
type columnReader struct {
	builder
	fields []field
	sparse *SparseRows
	total  int
}

// A field is a Field while it is read.
type field struct {
	Field
	first int    // of its columns
	spans []span // those that are read as numbers
	texts []int  // and as text

	cellCursor   Cursor[Cell]
	numberCursor Cursor[float64]
}

// A span is neighbouring columns of a field, which lie in a table's numbers from column at on.
type span struct{ first, width, at int }

// isAll reports whether f, just as it is, makes up the numbers of a table that has width of them.
func (f *field) isAll(width int) bool {
	return f.Width == width && f.spans != nil && f.spans[0].width == width
}

// Reader returns a reader of c.
func (c Columns) Reader(opt Options) table.Reader {
	for j, name := range c.Info.Names {
		c.Info.Names[j] = spelling.Trim(name)
	}
	notices := slices.Concat(c.Notices, layout.UniqueNames(c.Info.Names))
	r := &columnReader{builder: builder{info: c.Info, opt: opt, notices: notices}, sparse: c.Sparse, total: c.Rows}
	r.info.Sparse = c.Sparse != nil
	first := 0
	for _, f := range c.Fields {
		r.fields, first = append(r.fields, field{Field: f, first: first}), first+f.Width
		if !f.Unsampled {
			r.info.Sample = r.sample
		}
	}
	return r
}

func (c *columnReader) fieldOf(j int) *field {
	return &c.fields[sort.Search(len(c.fields), func(k int) bool { return c.fields[k].first > j })-1]
}

// sample is [table.Info.Sample]. It leaves any fault for Read to find.
func (c *columnReader) sample(j int) (texts []string) {
	const fewest, inAll = 64, 1 << 15
	f := c.fieldOf(j)
	if f.Unsampled {
		return nil
	}
	cells := make([]Cell, min(c.total, profile.SampleRows, max(fewest, inAll/len(c.info.Names))))
	cursor := f.cells(j-f.first, 0)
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
	columns, guesses := make([]profile.Column, len(c.info.Names)), make([]table.Kind, 0, len(c.info.Names))
	for _, f := range c.fields {
		guesses = append(guesses, slices.Repeat([]table.Kind{f.Kind}, f.Width)...)
		if j := f.first; f.Kind == table.Auto && j < len(kinds) && kinds[j] != table.Skip {
			if columns[j], err = c.profileTop(f.cells(0, 0)); err != nil {
				return err
			}
			guesses[j] = columns[j].Kind()
		}
	}
	if c.plan, err = newPlan(c.info, c.opt, kinds, func(j int) table.Kind { return guesses[j] }); err != nil {
		return err
	}
	marks, err := c.notations(columns, "")
	c.heed(columns, marks)
	return err
}

// profileTop looks at the first cells of a column, past any number of gaps.
func (c *columnReader) profileTop(cursor Cursor[Cell]) (p profile.Column, err error) {
	defer cursor.Close()
	cells, typed := make([]Cell, min(c.total, profile.SampleRows)), false
	var sample []record
	for done := 0; err == nil && done < c.total && !typed && p.Empty(); done += len(cells) {
		part := cells[:min(len(cells), c.total-done)]
		err, sample = cursor.Read(part), sample[:0]
		for _, cell := range part {
			typed, sample = typed || cell.IsNumber, append(sample, record{Cells: []string{spelling.Trim(cell.Text)}})
		}
		newMissing(c.opt).blank(sample)
		p = profile.Columns(sample, 1)[0]
	}
	return p, err
}

// place sorts the columns of each field by how the plan reads them.
func (c *columnReader) place() {
	for k := range c.fields {
		f := &c.fields[k]
		for j, p := range c.plan.columns[f.first:][:f.Width] {
			switch last := len(f.spans) - 1; {
			case p.kind == table.Text:
				f.texts = append(f.texts, j)
			case p.kind == table.Skip:
			case last >= 0 && f.spans[last].first+f.spans[last].width == j:
				f.spans[last].width++
			default:
				f.spans = append(f.spans, span{j, 1, p.at})
			}
		}
	}
}

func (c *columnReader) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	return c.read(ctx, kinds, limit, c.total)
}

// read returns no more than so many rows.
func (c *columnReader) read(ctx context.Context, kinds []table.Kind, limit, rows int) (*table.Table, error) {
	if c.before >= c.total {
		return nil, io.EOF
	}
	if c.plan == nil {
		if err := c.settle(kinds); err != nil {
			return nil, err
		}
		c.place()
	}
	f := &filling{columnReader: c, t: c.newTable(limit, rows)}
	if c.sparse != nil {
		if err := f.fillSparse(limit); err != nil {
			return nil, err
		}
	}
	if err := f.spend(c.fixedCost() + int64(f.t.Rows)*int64(c.plan.rowSize())); err != nil {
		return nil, err
	}
	threads := kernel.Threads(max(c.opt.Threads, 0))
	if err := f.fillHeld(threads); err != nil {
		return nil, err
	}
	// Each thread takes a few fields from top to bottom, so that few pages of a file are in memory at once.
	const together = 8 // So many numbers fill a cache line.
	n := len(c.fields)
	groups := (len(c.info.Names) + together - 1) / together
	if groups > threads { // Each thread then gets as many.
		groups = (groups + threads - 1) / threads * threads
	}
	groups = min(groups, n)
	fill := func(k int) error { return f.fill(ctx, c.fields[k*n/groups:(k+1)*n/groups]) }
	if err := kernel.Parallel(threads, groups, fill); err != nil {
		return nil, err
	}
	c.before += f.t.Rows
	c.plan.missing.blankTable(f.t)
	return f.t, nil
}

// newTable returns the next table, with no values yet.
func (c *columnReader) newTable(limit, rows int) *table.Table {
	t := &table.Table{Source: c.info.Source, Rows: min(rows, c.total-c.before), Before: c.before, Columns: c.plan.newColumns()}
	if size := c.plan.rowSize(); limit > 0 {
		if c.sparse != nil {
			size += 12 * (c.sparse.Stored / c.total)
		}
		t.Rows = min(t.Rows, 1+limit/size)
	}
	return t
}

func closeFields(fields []field) (err error) {
	for k, f := range fields {
		if f.cellCursor != nil {
			err = errors.Join(err, f.cellCursor.Close())
		}
		if f.numberCursor != nil {
			err = errors.Join(err, f.numberCursor.Close())
		}
		fields[k].cellCursor, fields[k].numberCursor = nil, nil
	}
	return err
}

func (c *columnReader) Close() error { return closeFields(c.fields) }
