package numpy

import (
	"cmp"
	"io"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
)

// sciPyMatrix returns the sparse matrix whose parts scipy.sparse.save_npz wrote.
func sciPyMatrix(source string, parts map[string]array) (*arrays.Variable, error) {
	shape, letters := parts["shape"].reader(), parts["format"].reader()
	v := &arrays.Variable{Name: format.Stem(source), Type: "sparse", FromZero: true}
	v.Dims = []int{shape.place(format.MaxRows), shape.place(format.MaxRows)}
	layout := string([]byte{byte(letters.next()), byte(letters.next()), byte(letters.next())})
	if err := cmp.Or(shape.err, letters.err); err != nil {
		return nil, err
	}
	if layout != "csr" && layout != "csc" && layout != "coo" {
		return nil, format.Fault(source, 0, "numpy:layout", "layout", layout)
	}
	rows, columns := v.Dims[0], v.Dims[1]
	v.SetSparse(source, func(visit func(row, column int, value float64)) error {
		data := parts["data"].reader()
		switch layout {
		case "csr":
			return scanCompressed(parts, rows, columns, visit)
		case "csc":
			return scanCompressed(parts, columns, rows, func(column, row int, value float64) { visit(row, column, value) })
		}
		row, column := parts["row"].reader(), parts["col"].reader()
		for data.done < data.length && cmp.Or(row.err, column.err, data.err) == nil {
			visit(row.place(rows), column.place(columns), data.next())
		}
		return cmp.Or(row.err, column.err, data.err)
	})
	return v, nil
}

// scanCompressed visits a matrix that is stored line by line, where a line is a row or a column of that length.
func scanCompressed(parts map[string]array, lines, length int, visit func(line, place int, value float64)) error {
	starts, places, data := parts["indptr"].reader(), parts["indices"].reader(), parts["data"].reader()
	starts.place(1)
	for line := range lines {
		for end := starts.place(data.length + 1); data.done < end; {
			visit(line, places.place(length), data.next())
		}
	}
	return cmp.Or(starts.err, places.err, data.err)
}

// A reader gives the values of an array one by one. After a fault it gives zeros.
type reader struct {
	array
	source arrays.Values
	block  []float64
	done   int
	err    error
}

const blockSize = 1 << 13

func (a array) reader() *reader {
	r := &reader{array: a, err: io.ErrUnexpectedEOF, block: make([]float64, blockSize)}
	if a.values != nil {
		r.source, r.err = a.values()
	}
	return r
}

func (r *reader) next() float64 {
	switch {
	case r.err != nil:
	case r.done == r.length:
		r.err = io.ErrUnexpectedEOF
	case r.done%blockSize == 0:
		r.err = r.source.Read(r.block[:min(blockSize, r.length-r.done)], r.done)
	}
	if r.done++; r.err != nil {
		return 0
	}
	return r.block[(r.done-1)%blockSize]
}

// place returns the next value, which must be at least 0 and below end.
func (r *reader) place(end int) int {
	value := r.next()
	if 0 <= value && value < float64(end) {
		return int(value)
	}
	r.err = cmp.Or(r.err, io.ErrUnexpectedEOF)
	return 0
}
