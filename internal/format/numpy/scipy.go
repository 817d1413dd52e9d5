package numpy

import (
	"cmp"
	"io"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
)

// sciPyMatrix returns the sparse matrix whose parts scipy.sparse.save_npz wrote.
func sciPyMatrix(source string, parts map[string]array) (*arrays.Variable, error) {
	shape, letters := parts["shape"].sequence(), parts["format"].sequence()
	v := &arrays.Variable{Name: format.Stem(source), Type: "sparse", FromZero: true}
	v.Dims = []int{shape.Place(format.MaxRows), shape.Place(format.MaxRows)}
	layout := string([]byte{byte(letters.Next()), byte(letters.Next()), byte(letters.Next())})
	if err := cmp.Or(shape.Err, letters.Err); err != nil {
		return nil, err
	}
	if layout != "csr" && layout != "csc" && layout != "coo" {
		return nil, format.Fault(source, 0, "numpy:layout", "layout", layout)
	}
	rows, columns := v.Dims[0], v.Dims[1]
	v.SetSparse(source, func(visit func(row, column int, value float64)) error {
		data := parts["data"].sequence()
		starts, places := parts["indptr"].sequence(), parts["indices"].sequence()
		switch layout {
		case "csr":
			return arrays.ScanCompressed(starts, places, data, rows, columns, visit)
		case "csc":
			byColumns := func(column, row int, value float64) { visit(row, column, value) }
			return arrays.ScanCompressed(starts, places, data, columns, rows, byColumns)
		}
		row, column := parts["row"].sequence(), parts["col"].sequence()
		for k := 0; k < data.Len && cmp.Or(row.Err, column.Err, data.Err) == nil; k++ {
			visit(row.Place(rows), column.Place(columns), data.Next())
		}
		return cmp.Or(row.Err, column.Err, data.Err)
	})
	return v, nil
}

func (a array) sequence() *arrays.Sequence {
	s := &arrays.Sequence{Len: a.length, Err: io.ErrUnexpectedEOF}
	if a.values != nil {
		s.Values, s.Err = a.values()
	}
	return s
}
