package feature

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// Limits on the size of a model's inputs.
const (
	MaxInputs = 1 << 26 // plain inputs
	MaxAdded  = 200_000 // values that a lift adds to a row
)

// A Lift is a fixed layer in front of the one that learns. It adds inputs, each a function of
// one row's plain inputs alone, with the same bits on any CPU and for a dense or a sparse row.
// Once fitted it never changes, so goroutines may share it, and its exported fields are all its state.
//
// A new lift has a file of its own, with its [Recipe]; a field in [Lifts]; and its steps in package export.
type Lift interface {
	// Width is the number of inputs that the lift adds.
	Width() int
	// Stored is how many of them a sparse row stores. The others are 0.
	Stored() int
	// Describe says what was added, given the names of the plain inputs.
	Describe(plain []string) *message.Message

	// apply adds the stored values to row in rising order, as the inputs from first on. It allocates nothing else.
	apply(row *Row, first int, plain Row)
	// appendNames adds a name for each input to those of the inputs before them.
	appendNames(names []string) []string
	// scale sets the part of s from first on, given the moments of all inputs. It may weigh the plain ones anew.
	scale(s *Scaler, first, plain int, m *Moments, centre bool)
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
}

// All yields the lifts that add any input.
func (l *Lifts) All() iter.Seq[Lift] {
	return func(yield func(Lift) bool) {
		for _, lift := range [...]Lift{&l.Gaps, &l.Ranks, &l.Products, l.Fourier, l.Ferns} {
			if lift.Width() > 0 && !yield(lift) {
				return
			}
		}
	}
}

// Lifted reports whether any input is added to the plain ones.
func (l *Lifts) Lifted() bool {
	for range l.All() {
		return true
	}
	return false
}

// A Recipe is a lift that is yet to be fitted.
type Recipe interface {
	// Fit gives e the lift. The result depends on nothing but e, the rows and the seed.
	Fit(e *Encoder, rows Rows, seed uint64) error
	// Stored is the most values that the lift will add to a row of e's plain inputs, or 0 if only Fit can tell.
	Stored(e *Encoder) int
	// String is the text that [ParseRecipe] reads.
	String() string
}

// Rows are the plain inputs of the training rows, be they in memory, in blocks on disk or on a cluster.
// Each call may cost a pass over them.
type Rows interface {
	// Moments sums up all the rows.
	Moments() (*Moments, error)
	// Sample returns up to n rows from all over the data, and for each label their classes.
	Sample(n int) (x *matrix.Matrix, y [][]int32, err error)
}

// ParseRecipe reads poly:N, fourier:N, ferns or ferns:N.
func ParseRecipe(s string) (Recipe, bool) {
	kind, size, _ := strings.Cut(s, ":")
	n, err := strconv.Atoi(size)
	switch {
	case s == "ferns":
		return DefaultFerns, true
	case err != nil || n < 1:
	case kind == "ferns":
		return RandomFerns(n), true
	case kind == "poly" && n <= MaxDegree:
		return Polynomial(n), true
	case kind == "fourier":
		return RandomFourier(n), true
	}
	return nil, false
}

func tooManyAdded(r Recipe, limit int) error {
	return message.New("model:lift_too_large", "lift", r, "limit", limit)
}

// added describes a lift by the names of its inputs.
func added(l Lift, plain []string) *message.Message {
	const mostNamed = 24 // as many as fit on a few lines
	names := l.appendNames(slices.Clip(plain))[len(plain):]
	if len(names) <= mostNamed {
		return message.New("model:added", "inputs", message.Join("common:comma", names))
	}
	return message.New("model:added", "inputs", message.List(names))
}

// lift fills the gaps in a row of that many plain inputs, and adds the lifts' inputs. It refuses an infinite value.
func (e *Encoder) lift(row *Row, first int) error {
	stored := len(row.Values)
	e.Gaps.apply(row, first, *row)
	err := e.fillGaps(row)
	plain := Row{Values: row.Values[:stored], Index: row.Index[:min(stored, len(row.Index))]}
	for l := range e.All() {
		if l != &e.Gaps {
			l.apply(row, first, plain)
		}
		first += l.Width()
	}
	return err
}

// LiftedSize returns about how many bytes [Encoder.Lift] allocates for so many rows, which store so many values.
func (e *Encoder) LiftedSize(rows, values int) int64 {
	if e.liftsSparse() {
		return 12 * (int64(values) + int64(rows)*int64(e.stored()))
	}
	return 8 * int64(rows) * int64(e.Width())
}

func (e *Encoder) stored() (n int) {
	for l := range e.All() {
		n += l.Stored()
	}
	return n
}

// liftsSparse reports whether lifted rows are smaller sparse, at 12 bytes a value, than dense at 8.
// Rows with products stay dense, since scaling a product looks up its factors.
func (e *Encoder) liftsSparse() bool {
	return e.Ferns.Width() > 0 || len(e.Products) == 0 && 3*(len(e.Columns)+e.stored()) < 2*e.Width()
}

// Lift is [Encoder.Encode] for a block of rows. It returns them with the added inputs, dense or sparse as takes
// less memory. Plain may also lack only the inputs of ferns. If it lacks none, the result is plain itself.
// An infinite value stays, and shows in the net input. The only error is that of ctx.
//
// The result is dst, whose memory is reused, or a new matrix if dst is nil. If dst is plain, the memory of the
// plain rows is given up as they are read, so nothing else may share it.
func (e *Encoder) Lift(ctx context.Context, dst, plain *matrix.Matrix, threads int) (*matrix.Matrix, error) {
	if plain.Cols == e.Width() {
		return plain, nil
	}
	useUp := dst == plain
	if useUp {
		plain = new(*plain)
		*dst = matrix.Matrix{}
	}
	x := cmp.Or(dst, new(matrix.Matrix))
	e.makeRoom(x, plain)
	const valuesAJob = 1 << 18
	rowsAJob := 1 + int(int64(x.Rows)*valuesAJob/int64(1+len(x.Values)))
	return x, kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		from, to := job*rowsAJob, min((job+1)*rowsAJob, x.Rows)
		e.liftRows(x, plain, from, to)
		if useUp {
			release(plain, from, to)
		}
		return ctx.Err()
	})
}

// liftRows fills some rows of x from those of plain.
func (e *Encoder) liftRows(x, plain *matrix.Matrix, from, to int) {
	lacksAll := plain.Cols == e.PlainWidth() // else only the inputs of ferns
	row := Row{projected: lacksAll && e.Fourier.Width() > 0}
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
			_ = e.lift(&row, plain.Cols)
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

// makeRoom gives x the shape that the rows of plain have once lifted.
func (e *Encoder) makeRoom(x, plain *matrix.Matrix) {
	x.Rows, x.Cols = plain.Rows, e.Width()
	if !e.liftsSparse() {
		x.Values, x.Index, x.Start = resized(x.Values, x.Rows*x.Cols), nil, nil
		return
	}
	stored := e.stored()
	if plain.Cols > e.PlainWidth() {
		stored = e.Ferns.Stored()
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
