// Package rows holds encoded rows a block at a time, in memory or in a temporary file, and shares them out into folds.
package rows

import (
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// A Block is rows of inputs with their classes and weights.
type Block struct {
	X       *matrix.Matrix
	Y       [][]int32 // for each label, the class of each row
	Weights []float64 // may be nil

	// FileRows is the place of each row among the file's, from 0. If it is nil, the places run on from First.
	FileRows []int32
	First    int
}

// FileRow returns the place of row i among the file's data rows, from 0.
func (b *Block) FileRow(i int) int {
	if b.FileRows != nil {
		return int(b.FileRows[i])
	}
	return b.First + i
}

// Size returns the bytes that b holds.
func (b *Block) Size() (size int64) {
	for _, array := range b.arrays(0, b.X.Rows) {
		size += int64(len(array))
	}
	return size
}

// offset returns the place in x.Values at which row i starts.
func offset(x *matrix.Matrix, i int) int {
	if x.Sparse() {
		return x.Start[i]
	}
	return i * x.Cols
}

// WithRoom returns a block like b with no rows, and room for that many rows and values.
func (b *Block) WithRoom(rows, values int) *Block {
	x := &matrix.Matrix{Cols: b.X.Cols, Values: memory.Floats(values)[:0]}
	out := &Block{X: x, FileRows: memory.Indices(rows)[:0]}
	if b.X.Sparse() {
		x.Index, x.Start = memory.Indices(values)[:0], memory.Make[int](rows + 1)[:1]
	}
	for range b.Y {
		out.Y = append(out.Y, memory.Indices(rows)[:0])
	}
	if b.Weights != nil {
		out.Weights = memory.Floats(rows)[:0]
	}
	return out
}

// Emptied returns a block with no rows, which will fill the memory of b.
func (b *Block) Emptied() *Block {
	x := &matrix.Matrix{Cols: b.X.Cols, Values: b.X.Values[:0], Index: b.X.Index[:0]}
	if b.X.Sparse() {
		x.Start = b.X.Start[:1]
	}
	out := &Block{X: x, Weights: b.Weights[:0], FileRows: slices.Grow(b.FileRows[:0], b.X.Rows)}
	for _, y := range b.Y {
		out.Y = append(out.Y, y[:0])
	}
	return out
}

// AppendRange adds a copy of the rows from to to-1 of src.
func (b *Block) AppendRange(src *Block, from, to int) {
	x, start, end := b.X, offset(src.X, from), offset(src.X, to)
	if x.Sparse() {
		for _, next := range src.X.Start[from+1 : to+1] {
			x.Start = append(x.Start, len(x.Values)+next-start)
		}
		x.Index = append(x.Index, src.X.Index[start:end]...)
	}
	x.Values, x.Rows = append(x.Values, src.X.Values[start:end]...), x.Rows+to-from
	for k, y := range src.Y {
		b.Y[k] = append(b.Y[k], y[from:to]...)
	}
	if src.Weights != nil {
		b.Weights = append(b.Weights, src.Weights[from:to]...)
	}
	for i := from; i < to; i++ {
		b.FileRows = append(b.FileRows, int32(src.FileRow(i)))
	}
}

// An Index is the place of a row. Long lists of them are int32, to save memory.
type Index interface{ int | int32 }

// storedIn returns how many values some rows of x store.
func storedIn[I Index](x *matrix.Matrix, rows []I) (values int) {
	for _, i := range rows {
		values += offset(x, int(i)+1) - offset(x, int(i))
	}
	return values
}

// Select returns a copy of some rows, in the order given.
func Select[I Index](b *Block, rows []I) *Block {
	out := b.WithRoom(len(rows), storedIn(b.X, rows))
	for len(rows) > 0 {
		run := 1
		for run < len(rows) && rows[run] == rows[run-1]+1 {
			run++
		}
		out.AppendRange(b, int(rows[0]), int(rows[0])+run)
		rows = rows[run:]
	}
	return out
}

// SelectInputs is [Select] for a matrix alone.
func SelectInputs[I Index](x *matrix.Matrix, rows []I) *matrix.Matrix {
	return Select(&Block{X: x}, rows).X
}

// Sample returns a copy of about one in so many rows, chosen by their places in the file alone.
func (b *Block) Sample(oneIn int) *Block {
	var picked []int
	for i := range b.X.Rows {
		if Deal(int(uint32(b.FileRow(i))), oneIn) == 0 {
			picked = append(picked, i)
		}
	}
	return Select(b, picked)
}

// PartLength returns how many rows take a few megabytes, if so many take that size.
func PartLength(rows int, size int64) int {
	const partSize = 4 << 20
	return 1 + int(int64(rows)*partSize/size)
}

// Split returns b without some rows, which must rise, and those rows. It uses b up, and takes no more memory.
func (b *Block) Split(rows []int32) (rest, taken *Block) {
	const releaseStep = 1 << 20 // values
	rest, taken = b.Emptied(), b.WithRoom(len(rows), storedIn(b.X, rows))
	next, released := 0, 0
	for _, i := range rows {
		taken.AppendRange(b, int(i), int(i)+1)
		end := offset(b.X, int(i)+1)
		rest.AppendRange(b, next, int(i))
		next = int(i) + 1
		if end-released >= releaseStep {
			memory.Release(b.X.Values[len(rest.X.Values):end])
			if b.X.Sparse() {
				memory.Release(b.X.Index[len(rest.X.Index):end])
			}
			released = end
		}
	}
	rest.AppendRange(b, next, b.X.Rows)
	return rest, taken
}

// Join returns the rows of all the parts, of which there must be one or more.
func Join(parts []*Block) *Block {
	if len(parts) == 1 {
		return parts[0]
	}
	rows, values := 0, 0
	for _, part := range parts {
		rows, values = rows+part.X.Rows, values+len(part.X.Values)
	}
	all := parts[0].WithRoom(rows, values)
	for _, part := range parts {
		all.AppendRange(part, 0, part.X.Rows)
	}
	return all
}
