package feature

import (
	"cmp"
	"context"
	"iter"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// MaxInputs is the most plain inputs of a model.
const MaxInputs = 1 << 26

// A lift is a fixed layer in front of the one that learns. It adds inputs, each a function of
// one row's plain inputs alone, with the same bits on any CPU and for a dense or a sparse row.
// Once fitted it never changes, so goroutines may share it, and its exported fields are all its state.
//
// A new lift has a file of its own, a field in [Lifts], a [Recipe], and its steps in packages fitting and export.
type lift interface {
	// width is the number of inputs that the lift adds.
	width() int
	// apply adds the stored values to row in rising order, as the inputs from first on. It allocates nothing else.
	apply(row *Row, first int, plain Row)
	// appendNames adds a name for each input to those of the inputs before them.
	appendNames(names []string) []string
	// fits reports whether apply is safe after those inputs, as it may not be in a damaged file.
	fits(first, plain int) bool
}

// Lifts are those of one model: at most one of each kind. Their inputs follow the plain ones, in this order.
// Ferns go with no other lift but Gaps.
type Lifts struct {
	Gaps     Gaps     `json:"gaps,omitempty"`
	Ranks    Ranks    `json:"ranks,omitempty"`
	Products Products `json:"products,omitempty"`
	Fourier  *Fourier `json:"fourier,omitempty"`
	Ferns    *Ferns   `json:"ferns,omitempty"`

	NoLift bool `json:"no_lift,omitzero"` // whether the user wants none, so that later rows add no ranks
}

// all yields the lifts that add any input.
func (l *Lifts) all() iter.Seq[lift] {
	return func(yield func(lift) bool) {
		for _, one := range [...]lift{&l.Gaps, &l.Ranks, &l.Products, l.Fourier, l.Ferns} {
			if one.width() > 0 && !yield(one) {
				return
			}
		}
	}
}

// Lifted reports whether any input is added to the plain ones.
func (l *Lifts) Lifted() bool { return l.added() > 0 }

// added is the number of inputs that the lifts add.
func (l *Lifts) added() int {
	return len(l.Gaps) + len(l.Ranks) + len(l.Products) + l.Fourier.width() + l.Ferns.width()
}

// stored is how many of the added inputs a sparse row stores. Of a fern's inputs, all but one are 0.
func (l *Lifts) stored() int {
	if l.Ferns.Width() == 0 {
		return l.added()
	}
	return l.added() - l.Ferns.Added + len(l.Ferns.Tests)
}

// addInputs fills the gaps in a row of that many plain inputs, and adds the lifts' inputs.
// It refuses an infinite value.
func (e *Encoder) addInputs(row *Row, first int) error {
	stored := len(row.Values)
	e.Gaps.apply(row, first, *row)
	err := e.fillGaps(row)
	plain := Row{Values: row.Values[:stored], Index: row.Index[:min(stored, len(row.Index))]}
	for l := range e.all() {
		if l != &e.Gaps {
			l.apply(row, first, plain)
		}
		first += l.width()
	}
	return err
}

// LiftedSize returns about how many bytes [Encoder.Lift] allocates for so many rows, which store so many values.
func (e *Encoder) LiftedSize(rows, values int) int64 {
	if e.liftsSparse(e.Width()) {
		return 12 * (int64(values) + int64(rows)*int64(e.stored()))
	}
	return 8 * int64(rows) * int64(e.Width())
}

// liftsSparse reports whether lifted rows of that width are smaller sparse, at 12 bytes a value, than dense at 8.
// Rows with products stay dense, since scaling a product looks up its factors.
func (e *Encoder) liftsSparse(width int) bool {
	smaller := 12*(len(e.Columns)+e.stored()) < 8*width
	return e.Ferns.Width() > 0 || smaller && len(e.Products) == 0
}

// Lift is [Encoder.Encode] for a block of rows. It returns them with the added inputs, dense or sparse as takes
// less memory. Plain may also lack only the inputs of ferns. If it lacks none, the result is plain itself.
// An infinite value stays, and shows in the net input. The only error is that of ctx.
//
// The result is dst, whose memory is reused, or a new matrix if dst is nil. If dst is plain, the memory of the
// plain rows is given up as they are read, so nothing else may share it.
func (e *Encoder) Lift(ctx context.Context, dst, plain *matrix.Matrix, threads int) (*matrix.Matrix, error) {
	plainWidth := e.PlainWidth()
	width := plainWidth + e.added()
	if plain.Cols == width {
		return plain, nil
	}
	lacksAll := plain.Cols == plainWidth // else only the inputs of ferns
	useUp := dst == plain
	if useUp {
		plain = new(*plain)
		*dst = matrix.Matrix{}
	}
	x := cmp.Or(dst, new(matrix.Matrix))
	x.Rows, x.Cols = plain.Rows, width
	e.makeRoom(x, plain, lacksAll)
	const valuesAJob = 1 << 19
	rowsAJob := 1 + int(int64(x.Rows)*valuesAJob/int64(1+len(x.Values)))
	return x, kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		from, to := job*rowsAJob, min((job+1)*rowsAJob, x.Rows)
		e.liftRows(x, plain, lacksAll, from, to)
		if useUp {
			release(plain, from, to)
		}
		return ctx.Err()
	})
}

// liftRows fills some rows of x from those of plain.
func (e *Encoder) liftRows(x, plain *matrix.Matrix, lacksAll bool, from, to int) {
	row := Row{projected: lacksAll && e.Fourier.width() > 0}
	if row.projected {
		e.Fourier.project(x, plain, from, to)
	}
	for i := from; i < to; i++ {
		row.Values, row.Index = x.Row(i) // The row grows in its own place.
		if x.Sparse() {
			row.set(rowOf(plain, i))
			row.makeSparse()
		} else {
			row.Values = plain.DenseRow(row.Values, i)
		}
		if lacksAll {
			_ = e.addInputs(&row, plain.Cols)
		} else {
			e.Ferns.apply(&row, plain.Cols, Row{})
		}
	}
}

// release gives the memory of some rows back to the system.
func release(x *matrix.Matrix, from, to int) {
	if x.Sparse() {
		memory.Release(x.Values[x.Start[from]:x.Start[to]])
		memory.Release(x.Index[x.Start[from]:x.Start[to]])
	} else {
		memory.Release(x.Values[from*x.Cols : to*x.Cols])
	}
}

// makeRoom gives x, whose size is set, room for the rows of plain once lifted.
func (e *Encoder) makeRoom(x, plain *matrix.Matrix, lacksAll bool) {
	if !e.liftsSparse(x.Cols) {
		x.Values, x.Index, x.Start = resized(x.Values, x.Rows*x.Cols), nil, nil
		return
	}
	stored := e.stored()
	if !lacksAll {
		stored = len(e.Ferns.Tests)
	}
	x.Start = resized(x.Start, x.Rows+1)
	x.Start[0] = 0
	for i := range x.Rows {
		own, _ := plain.Row(i)
		x.Start[i+1] = x.Start[i] + len(own) + stored
	}
	x.Values, x.Index = resized(x.Values, x.Start[x.Rows]), resized(x.Index, x.Start[x.Rows])
}

// resized returns n values, in the memory of s if that is large enough.
func resized[T memory.Plain](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return memory.Make[T](n)
}
