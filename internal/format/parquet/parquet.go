// Package parquet reads the flat columns of an Apache Parquet file, and its lists of numbers or labels.
package parquet

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"
	metadata "github.com/parquet-go/parquet-go/format"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/spelling"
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
	return format.SpreadLists(func() (table.Reader, []int, error) { return open(source, f, r, opt) }, opt)
}

// open is a [format.ListOpener].
func open(source string, f *parquet.File, r io.ReaderAt, opt format.Options) (_ table.Reader, lists []int, _ error) {
	all := format.Columns{Info: table.Info{Source: source, Format: "parquet", Header: true}, Rows: int(f.NumRows())}
	info, known := &all.Info, format.KnownLabels(opt)
	pandas, _ := f.Lookup("pandas")
	index, spill := IndexNames(pandas), newColumnSpill(opt)
	leaves := slices.DeleteFunc(slices.Clone(f.Metadata().Schema), func(e metadata.SchemaElement) bool { return e.NumChildren.V > 0 })
	for _, top := range f.Root().Columns() {
		c := &column{source: source, name: top.Name(), file: f, bytes: r, leaf: top, width: 1}
		if !c.describe(leaves, known[c.name] != nil) {
			all.Notices = append(all.Notices, format.PassOver(info, c.name))
			continue
		}
		if err := format.CheckWidth(opt, source, len(info.Names)+c.width); err != nil {
			return nil, nil, err
		}
		if slices.Contains(index, c.name) {
			info.RowNames = append(info.RowNames, len(info.Names))
		}
		if c.isLabels {
			lists = append(lists, len(info.Names))
		}
		all.Fields, info.Names = append(all.Fields, c.field(spill)), append(info.Names, c.names()...)
	}
	if len(all.Fields) == 0 {
		return nil, nil, format.Fault(source, 0, "table:all_nested")
	}
	return all.Reader(opt), lists, nil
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

// A column is a plain column of the file, or a list.
type column struct {
	source, name     string
	file             *parquet.File
	bytes            io.ReaderAt
	leaf             *parquet.Column
	cell             func(parquet.Value) format.Cell
	isList, isLabels bool
	width            int
}

// describe finds how to read a column, and reports whether it can be read. Labelled is whether a model has its labels.
func (c *column) describe(leaves []metadata.SchemaElement, labelled bool) bool {
	top := c.leaf
	for !c.leaf.Leaf() && len(c.leaf.Columns()) == 1 {
		c.leaf = c.leaf.Columns()[0]
	}
	if !c.leaf.Leaf() {
		return false
	}
	typ := c.leaf.Type()
	c.cell = converter(typ)
	if _, ok := leaves[c.leaf.Index()].LogicalType.Value.(*metadata.Float16Type); ok { // The library gives it no type.
		c.cell = half
	}
	if c.isList = c.leaf.MaxRepetitionLevel() == 1; !c.isList {
		c.isLabels = labelled
		return c.leaf == top
	}
	if isNumber(typ) && !labelled {
		if length := c.listLength(); length > 0 {
			c.width = length
			return true
		}
	}
	c.isLabels = typ.Kind() == parquet.ByteArray || typ.Kind() == parquet.Int32 || typ.Kind() == parquet.Int64
	return c.isLabels
}

// listLength returns the one length of the first lists that are not empty, or else 0.
func (c *column) listLength() (length int) {
	p := c.pages()
	defer p.Close()
	if err := p.next(); err != nil {
		return 0 // The other columns tell of any damage.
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
			return 0
		}
		if start = end; !isEmpty {
			length = max(length, n)
		}
	}
	return length
}

// hasFractions reports whether the least or the greatest of the first values is one. The column then holds measurements,
// and no page need be unpacked twice to see that it is no counter or code.
func (c *column) hasFractions() bool {
	if kind := c.leaf.Type().Kind(); kind != parquet.Double && kind != parquet.Float || len(c.file.RowGroups()) == 0 {
		return false
	}
	low, high, ok := c.file.RowGroups()[0].ColumnChunks()[c.leaf.Index()].(*parquet.FileColumnChunk).Bounds()
	isFraction := func(v parquet.Value) bool { return math.Mod(math.Abs(plain(v).Value), 1) > 0 }
	return ok && (isFraction(low) || isFraction(high))
}

func (c *column) names() []string {
	if c.isList && !c.isLabels {
		return spelling.ItemNames(c.name, c.width)
	}
	return []string{c.name}
}

func (c *column) field(spill *columnSpill) format.Field {
	isLabels, isVector := c.isList && c.isLabels, c.isList && !c.isLabels
	field := format.Field{Width: c.width, Unsampled: isVector || c.hasFractions()}
	if !isVector {
		field.Cells = func() format.Cursor[format.Cell] { return &cellCursor{pages: c.pages()} }
	}
	if isNumber(c.leaf.Type()) && !isLabels {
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
