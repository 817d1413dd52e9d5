package schema

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// CellCounts count the cells that did not become inputs just as they were written.
type CellCounts struct {
	Filled  int // gaps among numbers, which got the training mean
	Blank   int // gaps among categories, which set none
	Rounded int // numbers with more digits than a float64 keeps
	Unseen  int // categories or indices that no training row had

	FilledIn, BlankIn, UnseenIn []Example
}

// An Example is a value in a column.
type Example struct{ Value, Column string }

// Merge adds the counts of later rows.
func (o *CellCounts) Merge(later CellCounts) {
	o.Filled, o.Blank = o.Filled+later.Filled, o.Blank+later.Blank
	o.Rounded, o.Unseen = o.Rounded+later.Rounded, o.Unseen+later.Unseen
	for _, example := range later.FilledIn {
		addExample(&o.FilledIn, example)
	}
	for _, example := range later.BlankIn {
		addExample(&o.BlankIn, example)
	}
	for _, example := range later.UnseenIn {
		addExample(&o.UnseenIn, example)
	}
}

func addExample(examples *[]Example, example Example) {
	if len(*examples) < 100 && !slices.Contains(*examples, example) {
		*examples = append(*examples, example)
	}
}

func (o *CellCounts) describe(e *feature.Encoder) (notices []*message.Message) {
	if o.Filled > 0 {
		notices = append(notices, message.New("columns:filled", "n", o.Filled, "examples", listExamples(o.FilledIn)))
	}
	if o.Blank > 0 {
		var names []string
		for _, example := range o.BlankIn {
			names = append(names, message.Quote(example.Column))
		}
		notices = append(notices, message.New("columns:blank", "n", o.Blank, "names", message.List(names)))
	}
	switch {
	case o.Unseen == 0:
	case e.Indexed != nil:
		notices = append(notices, message.New("columns:unseen_index", "n", o.Unseen))
	default:
		notices = append(notices, message.New("columns:unseen_category", "n", o.Unseen, "examples", listExamples(o.UnseenIn)))
	}
	return notices
}

func listExamples(examples []Example) *message.Message {
	var told []*message.Message
	for _, e := range examples {
		told = append(told, message.New("columns:value_in", "value", e.Value, "name", e.Column))
	}
	return message.List(told)
}

// Encode returns the plain inputs of t's rows; see [Encoder.Lift] for the rest.
// To save a copy it may overwrite the input columns of t, which must not be used again.
func (b *Binding) Encode(t *table.Table) *matrix.Matrix {
	if b.encoder.Indexed != nil {
		return b.encodeIndexed(t.Sparse)
	}
	sources := make([]source, len(b.columns))
	width := 0
	for k, j := range b.columns {
		sources[k] = newSource(&b.encoder.Columns[k], &t.Columns[j], width, b.Threads)
		_, sources[k].keepsGaps = slices.BinarySearch(b.encoder.Gaps, width)
		width += b.encoder.Columns[k].Width()
	}
	x := &matrix.Matrix{Rows: t.Rows, Cols: width}
	switch storageOf(b.encoder) {
	case inPlace:
		x = encodeInPlace(sources, t.Numbers)
	case dense:
		x.Values = memory.Floats(t.Rows * width)
		encodeCategories(sources, t, x, b.Threads)
	default:
		x.Start = rowStarts(sources, t.Rows)
		x.Values, x.Index = memory.Full[float64](x.Start[t.Rows]), memory.Full[int32](x.Start[t.Rows])
		encodeCategories(sources, t, x, b.Threads)
	}
	for k := range sources {
		sources[k].report(&b.CellCounts)
	}
	return x
}

// A storage is the way that plain inputs are held.
type storage uint8

const (
	inPlace storage = iota // where they were read to
	dense
	sparse
)

func storageOf(e *feature.Encoder) storage {
	switch {
	case !slices.ContainsFunc(e.Columns, func(c feature.Column) bool { return !c.Numeric() }):
		return inPlace
	case !e.HasText() && 2*e.PlainWidth() <= 3*len(e.Columns): // A stored value takes 12 bytes to a dense one's 8.
		return dense
	}
	return sparse
}

// EncodedSize returns the bytes that [Binding.Encode] allocates for t, whose own it releases meanwhile.
func (b *Binding) EncodedSize(t *table.Table) int {
	switch storageOf(b.encoder) {
	case dense:
		return t.Rows * 8 * b.encoder.PlainWidth()
	case sparse:
		size := t.Rows * (12*len(b.columns) + 8)
		for k, j := range b.columns {
			if b.encoder.Columns[k].Kind == feature.Text {
				size += 16 * mostInputs(t.Columns[j].Levels)
			}
		}
		return size
	}
	return 0
}

// A source is one column on its way to becoming inputs.
type source struct {
	column *feature.Column
	cells  *table.Column
	first  int           // its first input
	places []int         // the category of each level; gap; or -1 for one never seen
	rows   []int         // how many have each level; nil if every level is a category
	terms  [][]int32     // of free text: the inputs that each level has
	filled *atomic.Int64 // gaps among its numbers

	keepsGaps bool // for the lift to mark
}

const gap = -2

func newSource(c *feature.Column, cells *table.Column, first, threads int) source {
	s := source{column: c, cells: cells, first: first, filled: new(atomic.Int64)}
	switch c.Kind {
	case feature.Text:
		texts := make([]string, len(cells.Levels)) // A part of a table has the levels of the other rows too.
		for _, level := range cells.Codes {
			texts[level] = cells.Levels[level]
		}
		s.terms = inputsOf(c.Vocabulary, texts, threads)
	case feature.Category:
		categories := spelling.NewMatcher(c.Categories)
		s.places = make([]int, len(cells.Levels))
		for level, name := range cells.Levels {
			if s.places[level] = categories.Find(name); s.places[level] < 0 && spelling.IsGap(name) {
				s.places[level] = gap
			}
		}
		if slices.ContainsFunc(s.places, func(place int) bool { return place < 0 }) {
			s.rows = rowsByLevel(cells)
		}
	}
	return s
}

// fill returns what a gap among its numbers becomes.
func (s *source) fill() float64 {
	if s.keepsGaps {
		return math.NaN()
	}
	return s.column.Fill
}

func (s *source) report(o *CellCounts) {
	o.Rounded += s.cells.Rounded
	if filled := int(s.filled.Load()); filled > 0 {
		o.Filled += filled
		addExample(&o.FilledIn, Example{fmt.Sprintf("%.6g", s.column.Fill), s.column.Name})
	}
	for level, rows := range s.rows {
		switch {
		case rows == 0 || s.places[level] >= 0:
		case s.places[level] == gap:
			o.Blank += rows
			addExample(&o.BlankIn, Example{Column: s.column.Name})
		case !s.column.Partial:
			o.Unseen += rows
			addExample(&o.UnseenIn, Example{message.Quote(s.cells.Levels[level]), s.column.Name})
		}
	}
}

// encodeInPlace fills the gaps of x, and keeps only the wanted columns, in their wanted order.
func encodeInPlace(sources []source, x *matrix.Matrix) *matrix.Matrix {
	out := &matrix.Matrix{Rows: x.Rows, Cols: len(sources), Values: x.Values[:x.Rows*len(sources)]}
	asIs := x.Cols == out.Cols
	for k := range sources {
		asIs = asIs && sources[k].cells.At == k
	}
	complete := func(values []float64) bool {
		return asIs && !math.IsNaN(kernel.Dot(values, values)) // Only a gap makes a sum of squares NaN.
	}
	if complete(out.Values) {
		return out
	}
	encoded, gaps := make([]float64, out.Cols), make([]int64, out.Cols)
	for i := range x.Rows {
		row, _ := x.Row(i)
		if complete(row) {
			continue
		}
		for k := range sources {
			if encoded[k] = row[sources[k].cells.At]; math.IsNaN(encoded[k]) {
				encoded[k] = sources[k].fill()
				gaps[k]++
			}
		}
		copy(out.Values[i*out.Cols:], encoded)
	}
	for k, n := range gaps {
		sources[k].filled.Add(n)
	}
	return out
}

// encodeIndexed turns the indices of x into inputs, and drops those that training never saw.
func (b *Binding) encodeIndexed(x *matrix.Matrix) *matrix.Matrix {
	in := b.encoder.Indexed
	if b.unseenInputs == nil {
		b.unseenInputs = bitset.New(in.Count)
		for _, run := range in.Unseen {
			b.unseenInputs.AddRange(run[0]-in.First, run[1]-in.First+1)
		}
	}
	index, values, unseen, first, count := x.Index, x.Values, b.unseenInputs, int32(in.First), uint(in.Count)
	kept, from := 0, 0
	for i, end := range x.Start[1:] {
		for k := from; k < end; k++ {
			if j := index[k] - first; uint(j) < count && !unseen.Has(int(j)) {
				if index[kept] = j; kept != k {
					values[kept] = values[k]
				}
				kept++
			}
		}
		from, x.Start[i+1] = end, kept
	}
	b.Unseen += len(x.Values) - kept
	return &matrix.Matrix{Rows: x.Rows, Cols: in.Count, Values: x.Values[:kept], Index: x.Index[:kept], Start: x.Start}
}
