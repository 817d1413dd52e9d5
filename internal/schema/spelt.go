package schema

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// readNumbers turns into numbers the text columns of t that hold dates or quantities, given how each is spelt.
// In a strict column every number but 0 must bear the unit.
func readNumbers(t *table.Table, spelt map[int]*feature.Column, strict func(j int) bool, leniency Leniency) error {
	if len(spelt) == 0 {
		return nil
	}
	at := t.Numbers.Cols
	x := &matrix.Matrix{Rows: t.Rows, Cols: at + len(spelt), Values: memory.Floats(t.Rows * (at + len(spelt)))}
	for i := range t.Rows {
		copy(x.Values[i*x.Cols:], t.Numbers.Values[i*at:][:at])
	}
	for _, j := range slices.Sorted(maps.Keys(spelt)) {
		c, way := &t.Columns[j], *spelt[j]
		if c.Decimal != "" { // The whole file shows more than the column does.
			way.Decimal = strings.Trim(c.Decimal, ".")
		}
		values := make([]float64, len(c.Levels))
		for code, cell := range c.Levels {
			value, err := way.Parse(cell)
			_, unit := spelling.CutUnit(cell)
			lacksUnit := unit == "" && way.Unit != "" && value != 0 && !math.IsNaN(value)
			if err == nil && lacksUnit && strict(j) {
				err = message.New("columns:other_unit", "cell", cell, "unit", way.Unit)
			}
			if err != nil && leniency == Force {
				value = math.NaN()
			} else if err != nil {
				return t.ErrorAt(slices.Index(c.Codes, int32(code)), c.Name, message.New("common:cause", "cause", err))
			}
			values[code] = value
		}
		for i, code := range c.Codes {
			x.Values[i*x.Cols+at] = values[code]
		}
		*c = table.Column{Name: c.Name, Kind: table.Number, At: at, Decimal: way.Decimal}
		at++
	}
	t.Numbers = x
	return nil
}
