package feature

import (
	"math"
	"time"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// Spelt reports whether the cells of c are more than numbers: dates, or quantities with a unit.
func (c *Column) Spelt() bool { return c.Unit != "" || c.Date != "" }

// Parse reads a cell of a column of numbers, written as in the training file or as a plain number. A gap is NaN.
func (c *Column) Parse(cell string) (float64, error) {
	if spelling.IsGap(cell) {
		return math.NaN(), nil
	}
	if value, ok := spelling.Boolean(spelling.Trim(cell)); ok && !c.Spelt() {
		return value, nil
	}
	if c.Date != "" {
		for _, layout := range []string{c.Date, time.DateOnly} {
			if days, ok := spelling.Days(layout, cell); ok {
				return days, nil
			}
		}
		example := time.Date(2024, 12, 31, 0, 0, 0, 0, time.UTC).Format(c.Date)
		return 0, message.New("columns:not_date", "cell", cell, "example", example)
	}
	number := cell
	if c.Unit != "" {
		var unit string
		number, unit = spelling.CutUnit(cell)
		if unit != "" && spelling.UnitKey(unit) != spelling.UnitKey(c.Unit) {
			return 0, message.New("columns:other_unit", "cell", cell, "unit", c.Unit)
		}
	}
	notation := spelling.Unsettled
	if c.Decimal == "," {
		notation = spelling.Comma
	} else if c.Unit != "" {
		notation = spelling.Point
	}
	if plain, ok := notation.Plain(number); ok {
		number = plain
	}
	return spelling.ParseShown(number)
}
