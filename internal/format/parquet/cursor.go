package parquet

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	metadata "github.com/parquet-go/parquet-go/format"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

// pages yields the pages of one column, through every row group.
type pages struct {
	*column
	group  int           // the next to begin
	chunk  parquet.Pages // nil between row groups
	left   int64         // of its values
	page   parquet.Page  // nil where the values are all null
	values int           // in the page, nulls included
}

func (c *column) pages() pages { return pages{column: c} }

// about describes the column in a row group.
func (c *column) about(group int) *metadata.ColumnMetaData {
	return &c.file.Metadata().RowGroups[group].Columns[c.leaf.Index()].MetaData
}

// next moves to the next page.
func (p *pages) next() (err error) {
	p.release()
	for p.left <= 0 {
		if err := p.Close(); err != nil || p.group == len(p.file.RowGroups()) {
			return cmp.Or(err, io.ErrUnexpectedEOF)
		}
		about := p.about(p.group)
		if about.Codec == metadata.Lz4 || about.Codec == metadata.LZO {
			return format.Fault(p.source, 0, "parquet:codec", "codec", about.Codec.String())
		}
		// The library cannot decode the empty page that some writers leave for nulls alone.
		if p.left = about.NumValues; p.isList || about.Statistics.NullCount != p.left {
			if err := p.checkPages(about); err != nil {
				return err
			}
			p.chunk = p.file.RowGroups()[p.group].ColumnChunks()[p.leaf.Index()].Pages()
		}
		p.group++
	}
	p.values = int(min(p.left, 1<<12))
	if p.chunk != nil {
		if p.page, err = p.chunk.ReadPage(); err != nil {
			return p.pageFault(err)
		}
		p.values = int(p.page.NumValues())
	}
	p.left -= int64(p.values)
	return nil
}

func (p *pages) pageFault(err error) error {
	if strings.Contains(err.Error(), "decompressing data page v2") {
		return format.Fault(p.source, 0, "parquet:page", "name", p.name)
	}
	return err
}

func (p *pages) release() {
	if p.page != nil {
		parquet.Release(p.page)
	}
	p.page = nil
}

func (p *pages) Close() (err error) {
	p.release()
	if p.chunk != nil {
		err = p.chunk.Close()
	}
	p.chunk = nil
	return err
}

// A cellCursor reads a column of any type. Of a list of labels it makes one cell.
type cellCursor struct {
	pages
	reader  parquet.ValueReader // nil where the cells are looked up
	buffer  [128]parquet.Value
	ahead   []parquet.Value // in buffer
	indices []int32         // of the page's values in the dictionary
	known   parquet.Dictionary
	cells   []format.Cell // of that dictionary, each made when it is first needed

	defined, repeats []byte // the levels of the page's values, if it has any
	done             int    // of those values
}

func (c *cellCursor) Read(cells []format.Cell) (err error) {
	defer format.Explain(c.source, "Parquet", &err)
	for i := 0; i < len(cells) && err == nil; i++ {
		if c.isList {
			cells[i], err = c.nextList()
		} else {
			cells[i], err = c.nextCell()
		}
	}
	return err
}

func (c *cellCursor) nextList() (format.Cell, error) {
	var labels []string
	for {
		cell, err := c.nextCell()
		if label := cell.String(); label != "" {
			labels = append(labels, label)
		}
		endsGroup := c.done == c.values && c.left <= 0
		if err == nil && !endsGroup {
			err = c.enter()
		}
		if err != nil || endsGroup || c.repeats[c.done] == 0 {
			return format.Cell{Text: format.ListCell(labels)}, err
		}
	}
}

func (c *cellCursor) nextCell() (format.Cell, error) {
	if c.done == c.values {
		if err := c.enter(); err != nil {
			return format.Cell{}, err
		}
	}
	c.done++
	switch {
	case c.reader != nil:
		return c.convert()
	case c.page == nil || len(c.defined) > 0 && int(c.defined[c.done-1]) < c.leaf.MaxDefinitionLevel():
		return format.Cell{}, nil
	}
	k := c.indices[0]
	if cell := &c.cells[k]; cell.Text == "" && !cell.IsNumber {
		*cell = c.cell(c.known.Index(k))
	}
	c.indices = c.indices[1:]
	return c.cells[k], nil
}

// enter moves on to a page that has a value left.
func (c *cellCursor) enter() error {
	const mostKept = 1 << 14
	for c.done == c.values {
		err := c.next()
		if c.done, c.reader = 0, nil; err != nil || c.page == nil {
			return err
		}
		c.defined, c.repeats = c.page.DefinitionLevels(), c.page.RepetitionLevels()
		dictionary := c.page.Dictionary()
		if dictionary == nil || dictionary.Len() > mostKept {
			c.reader = c.page.Values()
			continue
		}
		if dictionary != c.known {
			c.known, c.cells = dictionary, make([]format.Cell, dictionary.Len())
		}
		data := c.page.Data()
		c.indices = data.Int32()
	}
	return nil
}

// convert makes a cell of the reader's next value.
func (c *cellCursor) convert() (cell format.Cell, _ error) {
	if len(c.ahead) == 0 {
		n, err := c.reader.ReadValues(c.buffer[:])
		if n == 0 {
			return cell, cmp.Or(err, io.ErrNoProgress)
		}
		c.ahead = c.buffer[:n]
	}
	if !c.ahead[0].IsNull() {
		cell = c.cell(c.ahead[0])
	}
	c.ahead = c.ahead[1:]
	return cell, nil
}

// A numberCursor reads a column of plain numbers, or of lists of them, straight from its pages.
type numberCursor struct {
	pages
	decode func(values []float64, first int) // of the page's values that are not null
	done   int                               // of those that decode gives
	spread []float64                         // a page with its nulls, which decode then gives
	inList int                               // values of the last list so far
}

func (c *numberCursor) Read(values []float64) (err error) {
	defer format.Explain(c.source, "Parquet", &err)
	for len(values) > 0 {
		if c.done == c.values {
			if err := c.enter(); err != nil {
				return err
			}
		}
		n := min(len(values), c.values-c.done)
		c.decode(values[:n], c.done)
		values, c.done = values[n:], c.done+n
	}
	return nil
}

func (c *numberCursor) enter() error {
	if err := c.next(); err != nil {
		return err
	}
	c.done = 0
	if c.page == nil {
		c.spread, c.decode = slices.Repeat([]float64{math.NaN()}, c.values), c.fromSpread
		return nil
	}
	c.decode = decoder(c.page)
	if !c.isList && c.page.NumNulls() == 0 {
		return nil
	}
	return c.spreadOut()
}

func (c *numberCursor) fromSpread(values []float64, first int) { copy(values, c.spread[first:]) }

// spreadOut gives each null a gap, and an empty or null list a gap in every place.
func (c *numberCursor) spreadOut() error {
	defined, repeats, full := c.page.DefinitionLevels(), c.page.RepetitionLevels(), byte(c.leaf.MaxDefinitionLevel())
	c.spread = c.spread[:0]
	stored := 0
	for i := 0; i < len(defined); {
		end := i + 1
		for end < len(defined) && defined[end] == defined[i] && (!c.isList || repeats[end] > 0) {
			end++
		}
		n := end - i
		if c.isList {
			starts := repeats[i] == 0
			if starts && n == 1 && defined[i] < full && (end == len(defined) || repeats[end] == 0) {
				n = c.width
			}
			if starts != (c.inList == 0) || c.inList+n > c.width || len(c.spread) > 1<<27 {
				return c.uneven()
			}
			c.inList = (c.inList + n) % c.width
		}
		c.spread = slices.Grow(c.spread, n)[:len(c.spread)+n]
		run := c.spread[len(c.spread)-n:]
		if defined[i] == full {
			c.decode(run, stored)
			stored += n
		} else {
			for k := range run {
				run[k] = math.NaN()
			}
		}
		i = end
	}
	if c.left <= 0 && c.inList > 0 {
		return c.uneven()
	}
	c.values, c.decode = len(c.spread), c.fromSpread
	return nil
}

func (c *column) uneven() error {
	return &table.Error{Source: c.source, Column: c.name, Cause: message.New("table:list_length", "n", c.width)}
}

// decoder returns a function that fills values with those of a page that are not null, from place first on.
func decoder(page parquet.Page) func(values []float64, first int) {
	data := page.Data()
	var indices []int32
	if dictionary := page.Dictionary(); dictionary != nil {
		indices, data = data.Int32(), dictionary.Page().Data()
	}
	switch page.Type().Kind() {
	case parquet.Double:
		return decoderOf(data.Double(), indices)
	case parquet.Float:
		return decoderOf(data.Float(), indices)
	case parquet.Int32:
		return decoderOf(data.Int32(), indices)
	}
	return decoderOf(data.Int64(), indices)
}

func decoderOf[T float64 | float32 | int32 | int64](stored []T, indices []int32) func([]float64, int) {
	if indices != nil {
		return func(values []float64, first int) {
			for i, k := range indices[first:][:len(values)] {
				values[i] = float64(stored[k])
			}
		}
	}
	return func(values []float64, first int) {
		for i, value := range stored[first:][:len(values)] {
			values[i] = float64(value)
		}
	}
}
