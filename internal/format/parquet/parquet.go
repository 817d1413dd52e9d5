// Package parquet reads the flat columns of an Apache Parquet file, and its lists of numbers of one length.
package parquet

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
	metadata "github.com/parquet-go/parquet-go/format"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

// New returns a reader of a Parquet file.
func New(source string, r *io.SectionReader, opt format.Options) (_ table.Reader, err error) {
	defer format.Explain(source, "Parquet", &err)
	f, err := parquet.OpenFile(r, r.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	if f.NumRows() > format.MaxRows {
		return nil, format.Fault(source, 0, "table:too_many_rows", "most", format.MaxRows)
	}
	info := table.Info{Source: source, Format: "parquet", Header: true}
	pandas, _ := f.Lookup("pandas")
	index, spill := IndexNames(pandas), newColumnSpill(opt)
	leaves := slices.DeleteFunc(slices.Clone(f.Metadata().Schema), func(e metadata.SchemaElement) bool { return e.NumChildren.V > 0 })
	var fields []format.Field
	var notices []*message.Message
	for _, top := range f.Root().Columns() {
		c, err := newColumn(source, f, top, leaves)
		if err != nil {
			return nil, err
		}
		if c == nil {
			notices = append(notices, message.New("table:nested", "name", top.Name()))
			continue
		}
		if err := format.CheckWidth(opt, source, len(info.Names)+c.width); err != nil {
			return nil, err
		}
		if slices.Contains(index, top.Name()) {
			info.RowNames = append(info.RowNames, len(info.Names))
		}
		fields, info.Names = append(fields, c.field(spill)), append(info.Names, c.names()...)
	}
	if len(fields) == 0 {
		return nil, format.Fault(source, 0, "table:all_nested")
	}
	return format.Columns{Info: info, Rows: int(f.NumRows()), Fields: fields, Notices: notices}.Reader(opt), nil
}

// IndexNames returns the columns that hold a data frame's index, by the metadata under the key "pandas".
func IndexNames(pandas string) (names []string) {
	var frame struct {
		Index []any `json:"index_columns"` // a range of numbers is an object, and has no column
	}
	_ = json.Unmarshal([]byte(pandas), &frame) // Without the metadata there is no index.
	for _, column := range frame.Index {
		if name, ok := column.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// A column is a plain column of the file, or a list of numbers.
type column struct {
	source, name string
	file         *parquet.File
	leaf         *parquet.Column
	cell         func(parquet.Value) format.Cell
	isList       bool
	width        int
}

// newColumn returns nil for a column that cannot be read.
func newColumn(source string, f *parquet.File, top *parquet.Column, leaves []metadata.SchemaElement) (*column, error) {
	c := &column{source: source, name: top.Name(), file: f, leaf: top, width: 1}
	for !c.leaf.Leaf() && len(c.leaf.Columns()) == 1 {
		c.leaf = c.leaf.Columns()[0]
	}
	if !c.leaf.Leaf() {
		return nil, nil
	}
	c.cell = converter(c.leaf.Type())
	if _, ok := leaves[c.leaf.Index()].LogicalType.Value.(*metadata.Float16Type); ok { // The library gives it no type.
		c.cell = half
	}
	c.isList = c.leaf.MaxRepetitionLevel() == 1 && isNumber(c.leaf.Type())
	if !c.isList && (c.leaf != top || top.Repeated()) {
		return nil, nil
	}
	if !c.isList {
		return c, nil
	}
	var err error
	if c.width, err = c.listLength(); c.width == 0 {
		return nil, err
	}
	return c, err
}

// listLength returns the one length of the first lists that are not empty, or else 0.
func (c *column) listLength() (length int, err error) {
	p := c.pages()
	defer p.Close()
	if err := p.next(); err != nil {
		return 0, nil //nolint:nilerr // The other columns tell of any damage.
	}
	repeats, defined := p.page.RepetitionLevels(), p.page.DefinitionLevels()
	for start, end := 0, 1; end <= len(repeats); end++ {
		if end < len(repeats) && repeats[end] > 0 {
			continue
		}
		n := end - start
		isEmpty := n == 1 && int(defined[start]) < c.leaf.MaxDefinitionLevel()
		mayGoOn := end == len(repeats) && n < length // in the next page
		if !isEmpty && !mayGoOn && length != 0 && n != length {
			return 0, nil
		}
		if start = end; !isEmpty {
			length = max(length, n)
		}
	}
	return length, nil
}

// names gives v[0], v[1], … for a list.
func (c *column) names() []string {
	if !c.isList {
		return []string{c.name}
	}
	names := make([]string, c.width)
	for k := range names {
		names[k] = c.name + "[" + strconv.Itoa(k) + "]"
	}
	return names
}

func (c *column) field(spill *columnSpill) format.Field {
	field := format.Field{Width: c.width, Unsampled: c.isList}
	if !c.isList {
		field.Cells = func() format.Cursor[format.Cell] { return &cellCursor{pages: c.pages()} }
	}
	if isNumber(c.leaf.Type()) {
		field.Kind = table.Number
		field.Numbers = func(inParts bool) format.Cursor[float64] {
			numbers := &numberCursor{pages: c.pages()}
			if inParts && !c.isList {
				return spill.hold(numbers)
			}
			return numbers
		}
	}
	return field
}
