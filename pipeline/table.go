package pipeline

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/spelling"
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
}

func (c *Column) rows() int {
	if c.Codes != nil {
		return len(c.Codes)
	}
	return len(c.Numbers) + len(c.Texts)
}

// place returns where the text of row i is.
func (c *Column) place(i int) int {
	if c.Codes != nil {
		return int(c.Codes[i])
	}
	return i
}

func (c *Column) valid(rows int) bool {
	outside := func(code int32) bool { return code < 0 || int(code) >= len(c.Texts) }
	return c.rows() == rows && (len(c.Numbers) == 0 || len(c.Texts) == 0) && !slices.ContainsFunc(c.Codes, outside)
}

// spoiltNumbers reports whether a column is texts only because of a few that are no numbers, such as ? for a gap.
// Texts that are all numbers were made texts on purpose.
func (c *Column) spoiltNumbers() bool {
	numbers, gaps, words := 0, 0, 0
	for _, text := range c.Texts {
		text = strings.TrimSpace(text)
		_, isNumber := spelling.ParseNumber(text)
		switch {
		case c.Declared || 10*words > len(c.Texts):
			return false
		case text == "":
		case spelling.IsGap(text):
			gaps++
		case isNumber:
			numbers++
		default:
			words++
		}
	}
	return gaps+words > 0 && numbers > 9*words
}

// A tableReader reads a [Table] as a file is read.
type tableReader struct {
	*Table
	info       table.Info
	inMatrix   int   // how many of the named columns the matrix has
	firstIndex int32 // of a sparse matrix's first column
	threads    int
	rows, done int
}

func (t *Table) open(source string, m *perceptron.Model, threads int) (table.Reader, error) {
	r := &tableReader{Table: t, info: table.Info{Source: source, Format: "table"}, firstIndex: 1, threads: threads}
	if m != nil && m.Encoder.Indexed != nil {
		r.firstIndex = int32(m.Encoder.Indexed.First)
	}
	switch x := t.Matrix; {
	case x != nil:
		if err := x.Validate(); err != nil {
			return nil, err
		}
		r.rows, r.info.Sparse = x.Rows, x.Sparse()
		if !x.Sparse() {
			r.inMatrix = x.Cols
		}
	case len(t.Columns) > 0:
		r.rows = t.Columns[0].rows()
	}
	if t.Names != nil && len(t.Names) != r.inMatrix {
		return nil, message.New("pipeline:table_names", "names", len(t.Names), "n", r.inMatrix)
	}
	names := make([]string, r.inMatrix, r.inMatrix+len(t.Columns))
	copy(names, t.Names)
	r.info.Declared = map[int][]string{}
	for _, c := range t.Columns {
		if !c.valid(r.rows) {
			return nil, message.New("pipeline:table_length", "name", c.Name, "n", r.rows)
		}
		if c.Declared {
			r.info.Declared[len(names)] = slices.DeleteFunc(slices.Clone(c.Texts), func(text string) bool { return text == "" })
		}
		names = append(names, c.Name)
	}
	r.info.Names, r.info.Header = names, !slices.Contains(names, "")
	for j, name := range names {
		if name == "" {
			names[j] = "x" + strconv.Itoa(j+1)
		}
	}
	r.info.Sample = r.firstCells
	return r, nil
}

func (r *tableReader) firstCells(j int) []string {
	if j < r.inMatrix && r.Names == nil {
		return nil
	}
	const fewest, most, inAll = 64, 4000, 1 << 15
	levels, codes := r.levels(j, 0, min(r.rows, most, max(fewest, inAll/len(r.info.Names))))
	cells := make([]string, len(codes))
	for i, code := range codes {
		cells[i] = levels[code]
	}
	return cells
}

func (r *tableReader) Info() table.Info  { return r.info }
func (*tableReader) Notices() []*Message { return nil }
func (*tableReader) Close() error        { return nil }

// texts returns column j, or nil if it holds numbers.
func (r *tableReader) texts(j int) *Column {
	if j < r.inMatrix || len(r.Columns[j-r.inMatrix].Texts) == 0 {
		return nil
	}
	return &r.Columns[j-r.inMatrix]
}

// numbers returns memory that starts with column j, and how far apart its rows lie.
func (r *tableReader) numbers(j int) (values []float64, apart int) {
	if j < r.inMatrix {
		return r.Matrix.Values[min(j, len(r.Matrix.Values)):], r.inMatrix
	}
	return r.Columns[j-r.inMatrix].Numbers, 1
}

func (r *tableReader) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	if r.done == r.rows {
		return nil, io.EOF
	}
	t := &table.Table{Source: r.info.Source, Before: r.done, Rows: r.rows - r.done}
	if limit > 0 {
		rowSize := 8 * len(kinds)
		if r.info.Sparse {
			rowSize += 12 * len(r.Matrix.Values) / r.rows
		}
		t.Rows = min(t.Rows, 1+limit/(1+rowSize))
	}
	r.done += t.Rows
	var numeric []int
	for j, kind := range kinds {
		c := table.Column{Name: r.info.Names[j], Kind: kind}
		switch {
		case kind == table.Text || kind == table.Auto && r.texts(j) != nil && !r.texts(j).spoiltNumbers():
			c.Kind = table.Text
			c.Levels, c.Codes = r.levels(j, t.Before, r.done)
		case kind != table.Skip:
			c.Kind, c.At, numeric = table.Number, len(numeric), append(numeric, j)
		}
		t.Columns = append(t.Columns, c)
	}
	if err := r.fillNumbers(t, numeric); err != nil {
		return nil, err
	}
	if r.info.Sparse {
		return t, r.fillSparse(t)
	}
	return t, ctx.Err()
}

// levels returns the distinct cells of some rows of column j, spelt as a file's are, and each row's place among them.
func (r *tableReader) levels(j, from, to int) (levels []string, codes []int32) {
	byText := map[string]int32{}
	place := func(cell string) int32 {
		cell = norm.NFC.String(strings.TrimSpace(cell))
		code, known := byText[cell]
		if !known {
			code = int32(len(levels))
			byText[cell], levels = code, append(levels, cell)
		}
		return code
	}
	codes = make([]int32, to-from)
	switch c := r.texts(j); {
	case c == nil:
		byNumber := map[uint64]int32{}
		numbers, apart := r.numbers(j)
		for i := range codes {
			value := numbers[(from+i)*apart]
			code, known := byNumber[math.Float64bits(value)]
			if !known {
				code = place(spelling.FormatNumber(value))
				byNumber[math.Float64bits(value)] = code
			}
			codes[i] = code
		}
	case c.Codes == nil:
		for i := range codes {
			codes[i] = place(c.Texts[from+i])
		}
	default:
		byCode := slices.Repeat([]int32{-1}, len(c.Texts))
		for i, code := range c.Codes[from:to] {
			if byCode[code] < 0 {
				byCode[code] = place(c.Texts[code])
			}
			codes[i] = byCode[code]
		}
	}
	return levels, codes
}

func (r *tableReader) fillNumbers(t *table.Table, columns []int) error {
	leading := 0 // the columns that lie in the matrix as they are wanted
	for leading < min(len(columns), r.inMatrix) && columns[leading] == leading {
		leading++
	}
	width := len(columns)
	t.Numbers = &matrix.Matrix{Rows: t.Rows, Cols: width}
	inPlace := r.Disposable && leading > 0 && leading == width && leading == r.inMatrix
	if inPlace {
		t.Numbers.Values = r.Matrix.Values[t.Before*width : r.done*width : r.done*width]
	} else {
		t.Numbers.Values = memory.Reused(t.Rows * width)
	}

	// A band of rows stays in the cache while it is filled column by column.
	band := 8 + 1<<14/(1+width)
	return kernel.Parallel(r.threads, (t.Rows+band-1)/band, func(n int) error {
		from, to := n*band, min((n+1)*band, t.Rows)
		values := t.Numbers.Values[from*width : to*width]
		for i := from; i < to && leading > 0 && !inPlace; i++ {
			copy(values[(i-from)*width:][:leading], r.Matrix.Values[(t.Before+i)*r.inMatrix:])
		}
		for k := leading; k < width; k++ {
			if bad := r.fillColumn(values[k:], width, columns[k], t.Before+from, t.Before+to); bad >= 0 {
				c := r.texts(columns[k])
				return t.ErrorAt(bad-t.Before, r.info.Names[columns[k]], notFinite(c.Texts[c.place(bad)]))
			}
		}
		if kernel.AllFinite(values) {
			return nil
		}
		for at, value := range values {
			if math.Abs(value) > math.MaxFloat64 {
				return t.ErrorAt(from+at/width, r.info.Names[columns[at%width]], notFinite(value))
			}
		}
		return nil
	})
}

// fillColumn writes some rows of column j to dst, a stride apart. It returns the first that is no number, or -1.
func (r *tableReader) fillColumn(dst []float64, stride, j, from, to int) (bad int) {
	c := r.texts(j)
	if c == nil {
		numbers, apart := r.numbers(j)
		for i := from; i < to; i++ {
			dst[(i-from)*stride] = numbers[i*apart]
		}
		return -1
	}
	for i := from; i < to; i++ {
		cell := strings.TrimSpace(c.Texts[c.place(i)])
		value, ok := spelling.ParseNumber(cell)
		if spelling.IsGap(cell) {
			value, ok = math.NaN(), true
		}
		if !ok {
			return i
		}
		dst[(i-from)*stride] = value
	}
	return -1
}

func notFinite(value any) *Message { return message.New("pipeline:not_finite", "value", value) }

func (r *tableReader) fillSparse(t *table.Table) error {
	t.Sparse = new(*r.Matrix)
	if !r.Disposable || t.Rows < r.rows {
		all := &rows.Block{X: r.Matrix}
		part := all.WithRoom(t.Rows, r.Matrix.Start[r.done]-r.Matrix.Start[t.Before])
		part.AppendRange(all, t.Before, r.done)
		t.Sparse = part.X
	}
	t.Sparse.Cols += int(r.firstIndex)
	for i := range t.Rows {
		values, index := t.Sparse.Row(i)
		for k, value := range values {
			index[k] += r.firstIndex
			if !(math.Abs(value) <= math.MaxFloat64) {
				return t.ErrorAt(i, "x"+strconv.Itoa(int(index[k])), notFinite(value))
			}
		}
	}
	return nil
}
