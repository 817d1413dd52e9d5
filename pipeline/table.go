package pipeline

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A Table is rows in memory, which a [Source] can give in place of a file.
// Its columns are those of Matrix and then Columns, and they get their roles as a file's do.
type Table struct {
	// Matrix may be nil. If it is sparse, it holds all the inputs, and its first column is the index 1 of a LIBSVM
	// file, or the index 0 for a model that has one.
	Matrix *matrix.Matrix
	// Names are those of a dense Matrix's columns.
	// Unless every column has a name, they are all matched to a model's by position.
	Names []string

	Columns []Column

	// Disposable lets the pipeline overwrite Matrix, which saves a copy. Otherwise a table is never modified.
	Disposable bool
}

// A Column holds either numbers, where NaN is a gap, or texts, where "" is.
type Column struct {
	Name    string
	Numbers []float64
	Texts   []string
	Codes   []int32 // if not nil, each row's place in Texts, which then need hold each value only once

	// Declared makes Texts categories just as they are written, even those that no row has.
	Declared bool
	// Ordered makes Texts the classes of a label, in that order. Of two, the last is positive.
	Ordered bool
}

func (c *Column) rows() int {
	if c.Codes != nil {
		return len(c.Codes)
	}
	return len(c.Numbers) + len(c.Texts)
}

func (c *Column) valid(rows int) bool {
	outside := func(code int32) bool { return code < 0 || int(code) >= len(c.Texts) }
	return c.rows() == rows && (len(c.Numbers) == 0 || len(c.Texts) == 0) && !slices.ContainsFunc(c.Codes, outside)
}

func (c *Column) field() format.Field {
	if len(c.Texts) == 0 {
		return format.Field{Width: 1, Kind: table.Number, Held: c.Numbers}
	}
	return format.Field{Width: 1, Texts: c.Texts, Codes: c.Codes}
}

// open returns a reader of t, as of a file.
func (t *Table) open(source string, m *perceptron.Model, threads int) (table.Reader, error) {
	all := format.Columns{Info: table.Info{Source: source, Format: "table", Declared: map[int][]string{}}}
	all.Info.Classes = map[int][]string{}
	var names []string
	switch x := t.Matrix; {
	case x != nil:
		if err := x.Validate(); err != nil {
			return nil, err
		}
		if all.Rows = x.Rows; x.Sparse() {
			all.Sparse = t.sparseRows(m)
		} else if names = make([]string, x.Cols); x.Cols > 0 {
			all.Fields = []format.Field{
				{Width: x.Cols, Kind: table.Number, Held: x.Values, Disposable: t.Disposable, Unsampled: t.Names == nil},
			}
		}
	case len(t.Columns) > 0:
		all.Rows = t.Columns[0].rows()
	}
	if t.Names != nil && len(t.Names) != len(names) {
		return nil, message.New("pipeline:table_names", "names", len(t.Names), "n", len(names))
	}
	copy(names, t.Names)
	for _, c := range t.Columns {
		if !c.valid(all.Rows) {
			return nil, message.New("pipeline:table_length", "name", c.Name, "n", all.Rows)
		}
		if c.Declared {
			all.Info.Declared[len(names)] = slices.DeleteFunc(slices.Clone(c.Texts), func(text string) bool { return text == "" })
		}
		if c.Ordered {
			all.Info.Classes[len(names)] = c.Texts
		}
		names, all.Fields = append(names, c.Name), append(all.Fields, c.field())
	}
	all.Info.Names, all.Info.Header = names, !slices.Contains(names, "")
	for j, name := range names {
		if name == "" {
			names[j] = "x" + strconv.Itoa(j+1)
		}
	}
	return all.Reader(format.Options{Options: table.Options{Threads: threads}}), nil
}

func (t *Table) sparseRows(m *perceptron.Model) *format.SparseRows {
	x, done := t.Matrix, 0
	s := &format.SparseRows{Width: x.Cols, Stored: len(x.Values), First: 1}
	s.Next = func() ([]int32, []float64, error) {
		values, index := x.Row(done)
		done++
		return index, values, nil
	}
	if m != nil && m.Encoder.Indexed != nil {
		s.First = int32(m.Encoder.Indexed.First)
	}
	if t.Disposable {
		s.Disposable = x
	}
	return s
}
