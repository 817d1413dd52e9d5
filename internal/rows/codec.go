package rows

import (
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// The binary format is a header of ints, and then the arrays of the rows as they lie in memory.
// It lasts only for a run, whose readers and writers are one binary, so they agree on the order of the bytes.
const (
	headerRows = iota
	headerCols
	headerValues
	headerLabels
	headerFirst
	headerStarts   // 0 for dense rows
	headerWeights  // 0 if there are none
	headerFileRows // 0 if they run on from the first
	headerLength
)

// arrays returns the memory of the rows from to to-1. What the block lacks is empty.
func (b *Block) arrays(from, to int) [][]byte {
	x, start, end := b.X, offset(b.X, from), offset(b.X, to)
	all := [][]byte{
		bytesOf(x.Values, start, end), bytesOf(x.Index, start, end), bytesOf(x.Start, from, to+1),
		bytesOf(b.Weights, from, to), bytesOf(b.FileRows, from, to),
	}
	for _, y := range b.Y {
		all = append(all, bytesOf(y, from, to))
	}
	return all
}

func bytesOf[T memory.Plain](s []T, from, to int) []byte {
	if len(s) == 0 {
		return nil
	}
	return memory.BytesOf(s[from:to])
}

// Write writes the rows from to to-1.
func (b *Block) Write(w io.Writer, from, to int) error {
	header := []int{
		headerRows: to - from, headerCols: b.X.Cols, headerValues: offset(b.X, to) - offset(b.X, from),
		headerLabels: len(b.Y), headerFirst: b.First + from,
		headerStarts: len(b.X.Start), headerWeights: len(b.Weights), headerFileRows: len(b.FileRows),
	}
	for _, array := range slices.Insert(b.arrays(from, to), 0, memory.BytesOf(header)) {
		if _, err := w.Write(array); err != nil {
			return err
		}
	}
	return nil
}

// Read adds to b the rows of one call of [Block.Write]. The zero block takes their shape.
// It returns io.EOF if there are no more.
func (b *Block) Read(r io.Reader) error {
	in := &arrayReader{r: r}
	header := read[int](in, nil, headerLength)
	if in.err != nil {
		return in.err
	}
	rows, values, sparse := header[headerRows], header[headerValues], header[headerStarts] > 0
	if b.X == nil {
		b.X = &matrix.Matrix{Cols: header[headerCols], Values: memory.Floats(values)[:0]}
		b.Y, b.First = make([][]int32, header[headerLabels]), header[headerFirst]
	}
	x := b.X
	x.Values = read(in, x.Values, values)
	if sparse {
		x.Index, x.Start = read(in, x.Index, values), read(in, x.Start[:x.Rows], rows+1)
		shift := len(x.Values) - x.Start[x.Rows+rows]
		for i := range x.Start[x.Rows:] {
			x.Start[x.Rows+i] += shift
		}
	}
	x.Rows += rows
	if header[headerWeights] > 0 {
		b.Weights = read(in, b.Weights, rows)
	}
	if header[headerFileRows] > 0 {
		b.FileRows = read(in, b.FileRows, rows)
	}
	for i := header[headerFirst]; len(b.FileRows) < x.Rows; i++ {
		b.FileRows = append(b.FileRows, int32(i))
	}
	for k := range b.Y {
		b.Y[k] = read(in, b.Y[k], rows)
	}
	if in.err == io.EOF { //nolint:errorlint // io.ReadFull does not wrap it.
		return io.ErrUnexpectedEOF
	}
	return in.err
}

// An arrayReader keeps its first error.
type arrayReader struct {
	r   io.Reader
	err error
}

// read appends the next n values to all.
func read[T memory.Plain](in *arrayReader, all []T, n int) []T {
	all = slices.Grow(all, n)[:len(all)+n]
	if in.err == nil {
		_, in.err = io.ReadFull(in.r, memory.BytesOf(all[len(all)-n:]))
	}
	return all
}
