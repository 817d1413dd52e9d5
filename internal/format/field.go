package format

import (
	"math"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A Cell is a value in a file that knows numbers from text. The zero Cell is a gap.
type Cell struct {
	Text     string
	Value    float64
	IsNumber bool
}

func (c Cell) String() string {
	if c.IsNumber {
		return spelling.FormatNumber(c.Value)
	}
	return spelling.Trim(c.Text)
}

// isFiniteOrGap reports whether c can go into a column of numbers as it is.
func (c Cell) isFiniteOrGap() bool { return c.IsNumber && !math.IsInf(c.Value, 0) }

// A Cursor yields the values of a field from the top, row by row.
type Cursor[T any] interface {
	// Read fills all of values, which are whole rows.
	Read(values []T) error
	Close() error
}

// A Field is a column of typed values, or several that are stored together, such as a matrix.
// Its values come from a file by way of Cells or Numbers, or are in memory as Held or Texts.
type Field struct {
	Width     int
	Kind      table.Kind // what the source says that it holds; Auto leaves that to its first cells
	Unsampled bool       // whether [table.Info.Sample] leaves it out, as it must unless Width is 1 or it is Held

	Cells func() Cursor[Cell] // of one column
	// Numbers is nil unless the field is stored as numbers. With inParts, every field stays open until the last row.
	Numbers func(inParts bool) Cursor[float64]

	Held       []float64 // row by row
	Disposable bool      // whether a table may take Held as its own

	Texts []string
	Codes []int32 // if not nil, each row's place in Texts
}

// cells returns a cursor of the field's cells or, if it is in memory, of those of its column k from a row on.
func (f *Field) cells(k, row int) Cursor[Cell] {
	switch {
	case f.Cells != nil:
		return f.Cells()
	case f.Held != nil:
		return &heldCells{row, func(i int) Cell { return Cell{Value: f.Held[i*f.Width+k], IsNumber: true} }}
	case f.Codes != nil:
		return &heldCells{row, func(i int) Cell { return Cell{Text: f.Texts[f.Codes[i]]} }}
	}
	return &heldCells{row, func(i int) Cell { return Cell{Text: f.Texts[i]} }}
}

type heldCells struct {
	row int
	at  func(row int) Cell
}

func (h *heldCells) Read(cells []Cell) error {
	for i := range cells {
		cells[i] = h.at(h.row + i)
	}
	h.row += len(cells)
	return nil
}

func (*heldCells) Close() error { return nil }

// SparseRows are inputs that are known by index.
type SparseRows struct {
	Width  int   // more than any index
	Stored int   // how many values all the rows hold
	First  int32 // is added to the indices, and to Width
	// Next returns the next row, with rising indices.
	Next func() (index []int32, values []float64, err error)
	// Disposable is the matrix that Next reads, if a table may take its memory.
	Disposable *matrix.Matrix
}

// Float16 returns the value of a half-precision number.
func Float16(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
