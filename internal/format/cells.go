package format

import (
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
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
func (c *Cell) isFiniteOrGap() bool { return c.IsNumber && !math.IsInf(c.Value, 0) }

func inRow(err *table.Error, row int) error {
	err.Cause = message.New("common:in_data_row", "cause", err.Cause, "row", row)
	return err
}

// A Row is one sample of a matrix.
type Row struct {
	Cells   []Cell    // one for each of Info.Names
	Numbers []float64 // stand for the first of Cells, if those are all numbers

	Index  []int32 // of the sparse inputs, rising
	Values []float64
	Width  int // more than any index
}

// Cells yields the rows of a matrix.
type Cells interface {
	// Next fills in the next row, or returns io.EOF.
	Next(row *Row) error
}

type cellReader struct {
	builder
	cells       Cells
	row         Row
	done, total int
}

// NewCells returns a reader of total rows, in which all but the labels are numbers.
func NewCells(info table.Info, cells Cells, total int, opt Options, notices ...*message.Message) table.Reader {
	notices = slices.Concat(notices, uniqueNames(info.Names))
	return &cellReader{builder: builder{info: info, opt: opt, notices: notices}, cells: cells, total: total, row: Row{Cells: make([]Cell, len(info.Names))}}
}

func (c *cellReader) Read(ctx context.Context, kinds []table.Kind, limit int) (_ *table.Table, err error) {
	if c.plan == nil {
		guess := func(j int) table.Kind {
			if _, label := slices.BinarySearch(c.info.Labels, j); label {
				return table.Text
			}
			return table.Number
		}
		if c.plan, err = newPlan(c.info, c.opt, kinds, nil, guess); err != nil {
			return nil, err
		}
	}
	return c.readRows(ctx, c.step, c.total, limit)
}

func (c *cellReader) step(rows *batch) error {
	if err := c.cells.Next(&c.row); err != nil {
		return err
	}
	c.done++
	first := len(c.row.Numbers)
	if first <= c.plan.leading && !hasInfinity(c.row.Numbers) {
		rows.values = append(rows.values, c.row.Numbers...)
	} else {
		for j, value := range c.row.Numbers {
			c.row.Cells[j] = Cell{Value: value, IsNumber: true}
		}
		first = 0
	}
	for j := first; j < len(c.row.Cells); j++ {
		switch cell, kind := &c.row.Cells[j], rows.columns[j].kind; {
		case kind == table.Skip:
		case kind == table.Number && cell.isFiniteOrGap():
			rows.values = append(rows.values, cell.Value)
		default:
			if err := rows.addCell(j, cell.String(), 0); err != nil {
				return inRow(err, c.done)
			}
		}
	}
	for k, value := range c.row.Values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return inRow(Fault(c.info.Source, 0, "table:input_not_finite", "index", c.row.Index[k], "value", value), c.done)
		}
		if value != 0 {
			rows.index, rows.stored = append(rows.index, c.row.Index[k]), append(rows.stored, value)
		}
	}
	rows.lines, rows.ends, rows.width = append(rows.lines, 0), append(rows.ends, len(rows.index)), c.row.Width
	return nil
}

func hasInfinity(values []float64) bool {
	return !(kernel.Dot(values, values) <= math.MaxFloat64) && slices.ContainsFunc(values, isInfinite)
}

func isInfinite(value float64) bool { return math.Float64bits(value)<<1 == 0x7ff<<53 }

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
