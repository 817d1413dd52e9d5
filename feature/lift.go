package feature

import (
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

// Lifter returns a function that sets a row to all the inputs of row i of x, which is as for [Encoder.Lift].
// An infinite value stays, and shows in the net input. The function is for one goroutine, and for rows in rising order.
func (e *Encoder) Lifter(x *matrix.Matrix) func(row *Row, i int) { return e.lifter(x, x.Rows) }

// lifter is [Encoder.Lifter] for the rows before end.
func (e *Encoder) lifter(x *matrix.Matrix, end int) func(row *Row, i int) {
	sparse, plain, all := e.liftsSparse(), e.PlainWidth(), e.Width()
	var block *fourierBlock
	if e.Fourier.Width() > 0 && x.Cols == plain {
		block, e = new(fourierBlock), &Encoder{Columns: e.Columns, Indexed: e.Indexed, Lifts: e.Lifts}
		e.Fourier = &Fourier{e.Fourier.Amplitude, e.Fourier.Frequencies, e.Fourier.Phases, block}
	}
	return func(row *Row, i int) {
		if block != nil {
			block.seek(e.Fourier, x, i, end)
		}
		if sparse {
			row.set(rowOf(x, i))
			row.makeSparse()
		} else {
			row.Values, row.Index = x.DenseRow(slices.Grow(row.Values[:0], x.Cols), i), nil
		}
		if x.Cols == plain {
			_ = e.lift(row, plain)
		} else if x.Cols < all {
			e.Ferns.apply(row, x.Cols, Row{})
		}
	}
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

// Lift returns the plain inputs with the added ones after them, dense or sparse as takes less memory.
// Plain may also lack only the inputs of ferns. If it lacks none, the result is plain itself.
// The only error is that of ctx.
func (e *Encoder) Lift(ctx context.Context, plain *matrix.Matrix, threads int) (*matrix.Matrix, error) {
	return e.liftAll(ctx, plain, false, threads)
}

// LiftUsingUp is [Encoder.Lift] in less memory, for plain rows that are not needed again.
func (e *Encoder) LiftUsingUp(ctx context.Context, plain *matrix.Matrix, threads int) (*matrix.Matrix, error) {
	return e.liftAll(ctx, plain, true, threads)
}

func (e *Encoder) liftAll(ctx context.Context, plain *matrix.Matrix, useUp bool, threads int) (*matrix.Matrix, error) {
	if plain.Cols == e.Width() {
		return plain, nil
	}
	x := e.roomToLift(plain)
	rowsAJob := 1 + int(int64(x.Rows)<<18/int64(1+len(x.Values)))
	return x, kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		var row Row
		from, to := job*rowsAJob, min((job+1)*rowsAJob, x.Rows)
		lift := e.lifter(plain, to)
		for i := from; i < to; i++ {
			row = rowOf(x, i) // It grows in place.
			lift(&row, i)
		}
		switch {
		case useUp && plain.Sparse():
			memory.Release(plain.Values[plain.Start[from]:plain.Start[to]])
			memory.Release(plain.Index[plain.Start[from]:plain.Start[to]])
		case useUp:
			memory.Release(plain.Values[from*plain.Cols : to*plain.Cols])
		}
		return ctx.Err()
	})
}

func (e *Encoder) roomToLift(plain *matrix.Matrix) *matrix.Matrix {
	x := &matrix.Matrix{Rows: plain.Rows, Cols: e.Width()}
	if !e.liftsSparse() {
		x.Values = memory.Floats(x.Rows * x.Cols)
		return x
	}
	stored := e.stored()
	if plain.Cols > e.PlainWidth() {
		stored = e.Ferns.Stored()
	}
	x.Start = make([]int, x.Rows+1)
	for i := range x.Rows {
		own, _ := plain.Row(i)
		x.Start[i+1] = x.Start[i] + len(own) + stored
	}
	x.Values, x.Index = memory.Floats(x.Start[x.Rows]), memory.Indices(x.Start[x.Rows])
	return x
}
