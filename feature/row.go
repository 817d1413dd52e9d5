package feature

import (
	"math"
	"slices"
	"sort"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/matrix"
)

// A Row is the inputs of one sample. It is dense if Index is nil. Otherwise it
// stores Values for the inputs in Index, which rise from 0, and all others are 0.
type Row struct {
	Values []float64
	Index  []int32
	Cells  []Cell // one for each column, if the row was made from raw values

	spare     []int32 // the memory of Index while the row is dense
	splitter  text.Splitter
	projected bool // whether [Fourier.project] has put its products where the Fourier inputs go
}

// A Cell is what a row had in one column.
type Cell struct {
	Number float64 // NaN is a gap
	Text   string  // a category, or free text
	Unseen bool    // whether it is no gap, and yet gave no input
}

// set makes r a copy of from, in its own memory.
func (r *Row) set(from Row) {
	if r.Index != nil {
		r.spare = r.Index
	}
	r.Values, r.Index = append(r.Values[:0], from.Values...), nil
	if from.Index != nil {
		r.Index = append(slices.Grow(r.spare[:0], 1), from.Index...)
	}
}

func rowOf(x *matrix.Matrix, i int) (r Row) {
	r.Values, r.Index = x.Row(i)
	return r
}

// makeSparse has a dense row store each of its inputs.
func (r *Row) makeSparse() {
	if r.Index == nil {
		r.Index = slices.Grow(r.spare[:0], len(r.Values)+1)
		for j := range r.Values {
			r.Index = append(r.Index, int32(j))
		}
	}
}

// Input returns the input that the kth stored value belongs to.
func (r *Row) Input(k int) int {
	if r.Index == nil {
		return k
	}
	return int(r.Index[k])
}

// add stores input j, which follows all that r has.
func (r *Row) add(j int, v float64) {
	r.Values = append(r.Values, v)
	if r.Index != nil {
		r.Index = append(r.Index, int32(j))
	}
}

// extend stores n inputs from first on, which follow all that r has, and returns their values for the caller to set.
func (r *Row) extend(first, n int) []float64 {
	for k := 0; r.Index != nil && k < n; k++ {
		r.Index = append(r.Index, int32(first+k))
	}
	from := len(r.Values)
	r.Values = slices.Grow(r.Values, n)[:from+n]
	return r.Values[from:]
}

// At returns input j. A sparse row must be in order.
func (r *Row) At(j int) float64 {
	if r.Index == nil {
		return r.Values[j]
	}
	return r.search(j)
}

func (r *Row) search(j int) float64 {
	if k, stored := slices.BinarySearch(r.Index, int32(j)); stored {
		return r.Values[k]
	}
	return 0
}

func (r *Row) dot(w []float64) float64 {
	if r.Index == nil {
		return kernel.Dot(w, r.Values)
	}
	return kernel.SparseDot(w, r.Values, r.Index)
}

// sort puts the inputs of a sparse row in order, and refuses one that is there twice. Users count them from first.
func (r *Row) sort(first int) error {
	if !slices.IsSorted(r.Index) {
		sort.Sort((*byIndex)(r))
	}
	for k := 1; k < len(r.Index); k++ {
		if r.Index[k] == r.Index[k-1] {
			return message.New("model:index_twice", "index", int(r.Index[k])+first)
		}
	}
	return nil
}

type byIndex Row

func (r *byIndex) Len() int           { return len(r.Index) }
func (r *byIndex) Less(a, b int) bool { return r.Index[a] < r.Index[b] }

func (r *byIndex) Swap(a, b int) {
	r.Index[a], r.Index[b] = r.Index[b], r.Index[a]
	r.Values[a], r.Values[b] = r.Values[b], r.Values[a]
}

// Encode sets row to all the inputs for one row of plain ones, which may be *row itself. NaN is a gap.
// The result is sparse if plain is, whose inputs may then be in any order, and if e has ferns.
func (e *Encoder) Encode(row *Row, plain Row) error {
	width := e.PlainWidth()
	switch {
	case plain.Index == nil && len(plain.Values) != width:
		return message.New("model:row_length", "n", len(plain.Values), "want", width,
			"names", message.List(e.plainNames()))
	case plain.Index != nil && len(plain.Values) != len(plain.Index):
		return message.New("model:sparse_lengths", "indices", len(plain.Index), "values", len(plain.Values))
	}
	row.set(plain)
	if err := e.dropUnseen(row, width); err != nil {
		return err
	}
	if e.Ferns.Width() > 0 {
		row.makeSparse()
	}
	return e.addInputs(row, width)
}

// dropUnseen puts a row in order, and takes out the indexed inputs that no training row had.
func (e *Encoder) dropUnseen(row *Row, width int) error {
	in := e.Indexed
	if row.Index == nil {
		if in != nil {
			for _, run := range in.Unseen {
				clear(row.Values[run[0]-in.First : run[1]-in.First+1])
			}
		}
		return nil
	}
	if err := row.sort(0); err != nil {
		return err
	}
	kept := 0
	for k, j := range row.Index {
		if j < 0 || in == nil && int(j) >= width {
			return message.New("model:no_such_input", "index", j, "last", width-1)
		}
		if in == nil || in.Seen(int(j)) {
			row.Index[kept], row.Values[kept] = j, row.Values[k]
			kept++
		}
	}
	row.Index, row.Values = row.Index[:kept], row.Values[:kept]
	return nil
}

func (e *Encoder) fillGaps(row *Row) error {
	column, end := -1, 0 // the last column that had a gap, and where its inputs end
	for k, v := range row.Values {
		if math.Abs(v) <= math.MaxFloat64 {
			continue
		}
		switch j := row.Input(k); {
		case math.IsInf(v, 0):
			return message.New("model:infinite", "name", e.Namer()(j), "value", v)
		case e.Indexed != nil:
			row.Values[k] = 0
		default:
			for end <= j {
				column++
				end += e.Columns[column].Width()
			}
			row.Values[k] = e.Columns[column].Fill
		}
	}
	return nil
}
