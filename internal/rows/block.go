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
	x := &matrix.Matrix{Cols: b.X.Cols, Values: memory.Full[float64](values)[:0]}
	out := &Block{X: x, FileRows: memory.Indices(rows)[:0]}
	if b.X.Sparse() {
		x.Index, x.Start = memory.Full[int32](values)[:0], memory.Make[int](rows + 1)[:1]
	}
	for range b.Y {
		out.Y = append(out.Y, memory.Indices(rows)[:0])
	}
	if b.Weights != nil {
		out.Weights = memory.Floats(rows)[:0]
	}
	return out
}

// emptied returns a block with no rows, which will fill the memory of b.
func (b *Block) emptied() *Block {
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

// appendRows adds to b a copy of some rows of src. If they rise, b may be filling the memory of src.
func appendRows[I Index](b, src *Block, rows []I) {
	for rest := rows; len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run] == rest[run-1]+1 {
			run++
		}
		appendInputs(b.X, src.X, int(rest[0]), int(rest[0])+run)
		rest = rest[run:]
	}
	for k, y := range src.Y {
		b.Y[k] = appendAt(b.Y[k], y, rows)
	}
	if src.Weights != nil {
		b.Weights = appendAt(b.Weights, src.Weights, rows)
	}
	for _, i := range rows {
		b.FileRows = append(b.FileRows, int32(src.FileRow(int(i))))
	}
}

// appendInputs adds to x the rows from to to-1 of src.
func appendInputs(x, src *matrix.Matrix, from, to int) {
	start, end := offset(src, from), offset(src, to)
	if x.Sparse() {
		for _, next := range src.Start[from+1 : to+1] {
			x.Start = append(x.Start, len(x.Values)+next-start)
		}
		x.Index = append(x.Index, src.Index[start:end]...)
	}
	x.Values, x.Rows = append(x.Values, src.Values[start:end]...), x.Rows+to-from
}

func appendAt[T any, I Index](dst, src []T, places []I) []T {
	for _, i := range places {
		dst = append(dst, src[i])
	}
	return dst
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
	appendRows(out, b, rows)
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

// Split returns b without some rows, which must rise, and those rows. It uses b up, and takes little more memory.
func (b *Block) Split(rows []int32) (rest, taken *Block) {
	const mostTwice = 4 << 20 // values that may be held twice, since memory that is given back is slow to use again
	values := storedIn(b.X, rows)
	rest, taken = b.emptied(), b.WithRoom(len(rows), values)
	step := PartLength(b.X.Rows, 1+b.Size())
	for from := 0; from < b.X.Rows; from += step {
		to := min(from+step, b.X.Rows)
		end := offset(b.X, to)
		share(rest, taken, b, from, to, rows)
		if values > mostTwice || to == b.X.Rows {
			memory.Release(b.X.Values[len(rest.X.Values):end])
			if b.X.Sparse() {
				memory.Release(b.X.Index[len(rest.X.Index):end])
			}
		}
	}
	return rest, taken
}

// share deals out the rows from to to-1 of src, which follow those that rest and taken have.
// Taken gets those that held lists, by their places among all the rows.
func share(rest, taken, src *Block, from, to int, held []int32) {
	held, before := held[taken.X.Rows:], rest.X.Rows+taken.X.Rows
	kept, out := make([]int32, 0, to-from), []int32(nil)
	for i := from; i < to; i++ {
		if len(out) < len(held) && int(held[len(out)]) == before+i-from {
			out = append(out, int32(i))
		} else {
			kept = append(kept, int32(i))
		}
	}
	appendRows(taken, src, out)
	appendRows(rest, src, kept)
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
		appendRows(all, part, All(part.X.Rows))
	}
	return all
}
