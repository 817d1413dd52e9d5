package python

import (
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/pipeline"
)

// A sentTable is a [pipeline.Table] whose numbers lie in a frame's arrays.
type sentTable struct {
	Rows   int
	Names  []string // of the inputs, which are the matrix's columns or else the first of Columns; may be empty
	Matrix *struct {
		Cols                 int
		Values, Index, Start *int
	}
	Columns []struct {
		Name            string
		Numbers, Codes  *int
		Texts           []string
		Label, Declared bool
	}
}

// Open returns the table, and the names of its label columns.
func (t *sentTable) Open(f *frame) (opened *pipeline.Table, labels []string) {
	opened = &pipeline.Table{Disposable: true}
	names := t.Names
	if m := t.Matrix; m != nil {
		opened.Matrix = &matrix.Matrix{
			Rows: t.Rows, Cols: m.Cols,
			Values: view[float64](f, m.Values), Index: view[int32](f, m.Index), Start: view[int](f, m.Start),
		}
		if len(names) > 0 {
			opened.Names, names = names, nil
		}
	}
	for j, c := range t.Columns {
		if j < len(names) {
			c.Name = names[j]
		}
		if c.Label {
			labels = append(labels, c.Name)
		}
		opened.Columns = append(opened.Columns, pipeline.Column{
			Name: c.Name, Numbers: view[float64](f, c.Numbers), Texts: c.Texts, Codes: view[int32](f, c.Codes),
			Declared: c.Declared || c.Label, Ordered: c.Label,
		})
	}
	return opened, labels
}
