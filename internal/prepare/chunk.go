package prepare

import (
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// A Chunk is labelled rows as they were read.
type Chunk struct {
	*table.Table
	FileRows []int32 // as in [rows.Block]
}

// blocks returns the arrays of c: first the numbers with the lines and the codes of texts, then any sparse inputs.
func (c Chunk) blocks() []*rows.Block {
	dense := &rows.Block{X: c.Numbers, FileRows: c.FileRows, First: c.Before}
	if c.Lines != nil {
		dense.Y = append(dense.Y, c.Lines)
	}
	for _, column := range c.Columns {
		if column.Codes != nil {
			dense.Y = append(dense.Y, column.Codes)
		}
	}
	if c.Sparse == nil {
		return []*rows.Block{dense}
	}
	return []*rows.Block{dense, {X: c.Sparse}}
}

// with returns a chunk with the columns of c, and other rows.
func (c Chunk) with(parts []*rows.Block) Chunk {
	t, dense := *c.Table, parts[0]
	t.Rows, t.Numbers, t.Columns = dense.X.Rows, dense.X, slices.Clone(t.Columns)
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
		t.Sparse = parts[1].X
	}
	return Chunk{&t, dense.FileRows}
}

// Select returns a copy of some rows.
func (c Chunk) Select(picked []int32) Chunk {
	parts := c.blocks()
	for k, part := range parts {
		parts[k] = rows.Select(part, picked)
	}
	return c.with(parts)
}

// Split is [rows.Block.Split].
func (c Chunk) Split(rows []int32) (rest, taken Chunk) {
	kept, out := c.blocks(), c.blocks()
	for k, part := range kept {
		kept[k], out[k] = part.Split(rows)
	}
	return c.with(kept), c.with(out)
}

// Size returns the bytes that c holds, without its texts.
func (c Chunk) Size() (size int64) {
	for _, part := range c.blocks() {
		size += part.Size()
	}
	return size
}

// release lets go of all that encoded rows do not share with c.
func (c Chunk) release() {
	for _, codes := range c.blocks()[0].Y {
		memory.Release(codes)
	}
	*c.Table = table.Table{}
}
