package prepare

import (
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// Raw makes one pass over labelled rows as they were read, a table at a time. Every pass gives the same rows.
type Raw func(Visit) error

// A Visit is given labelled rows, and what their columns are for.
type Visit func(Roles, *table.Table) error

// Select returns a copy of some rows of t, if there is room for it.
func Select(t *table.Table, picked []int32) (*table.Table, error) {
	if err := ReserveSplit(t, memory.Bytes(Size(t)/int64(t.Rows)*int64(len(picked)))); err != nil {
		return nil, err
	}
	arrays := arraysOf(t)
	for k, all := range arrays {
		arrays[k] = rows.Select(all, picked)
	}
	return withArrays(t, arrays), nil
}

// Split is [rows.Block.Split] for a table, which it leaves empty.
func Split(t *table.Table, picked []int32) (rest, taken *table.Table) {
	kept, out := arraysOf(t), arraysOf(t)
	for k, all := range kept {
		kept[k], out[k] = all.Split(picked)
	}
	rest, taken = withArrays(t, kept), withArrays(t, out)
	*t = table.Table{} // Otherwise it would keep the arrays of rest alive.
	return rest, taken
}

// ReserveSplit returns an error if there is no room for what sharing out the rows of t needs.
func ReserveSplit(t *table.Table, need memory.Amount) error {
	err := memory.Reserve(need, message.New("pipeline:task_split"), message.New("pipeline:use_stream_and_test"))
	if err != nil {
		return message.At(t.Source, err)
	}
	return nil
}

// Size returns the bytes that t holds, without its texts.
func Size(t *table.Table) (size int64) {
	for _, arrays := range arraysOf(t) {
		size += arrays.Size()
	}
	return size
}

// release lets go of all that encoded rows do not share with t.
func release(t *table.Table) {
	for _, codes := range arraysOf(t)[0].Y {
		memory.Release(codes)
	}
	*t = table.Table{}
}

// arraysOf lends the memory of t to blocks, so that tables and blocks are cut by the same code.
// The first has the numbers, the lines and the codes of texts. The second has any sparse inputs.
func arraysOf(t *table.Table) []*rows.Block {
	dense := &rows.Block{X: t.Numbers, FileRows: t.FileRows, First: t.Before}
	if t.Lines != nil {
		dense.Y = append(dense.Y, t.Lines)
	}
	for _, column := range t.Columns {
		if column.Codes != nil {
			dense.Y = append(dense.Y, column.Codes)
		}
	}
	if t.Sparse == nil {
		return []*rows.Block{dense}
	}
	return []*rows.Block{dense, {X: t.Sparse}}
}

// withArrays is the reverse of [arraysOf]. The new table has the columns of like.
func withArrays(like *table.Table, arrays []*rows.Block) *table.Table {
	t, dense := *like, arrays[0]
	t.Rows, t.Numbers, t.FileRows = dense.X.Rows, dense.X, dense.FileRows
	t.Columns = slices.Clone(t.Columns)
	codes := dense.Y
	if t.Lines != nil {
		t.Lines, codes = codes[0], codes[1:]
	}
	for j := range t.Columns {
		if t.Columns[j].Codes != nil {
			t.Columns[j].Codes, codes = codes[0], codes[1:]
		}
	}
	if t.Sparse != nil {
		t.Sparse = arrays[1].X
	}
	return &t
}
