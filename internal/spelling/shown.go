package spelling

import (
	"strings"

	"github.com/perceptron/perceptron/internal/message"
)

// ParseShown reads one number as people and spreadsheets show it, such as $1,234.50, 1,5 or 50%.
// With no column to settle it, a comma that could mark decimals or thousands is an error.
func ParseShown(cell string) (float64, error) {
	cell = Trim(cell)
	text, ok := Point.Plain(cell)
	if other, alsoOK := Comma.Plain(cell); alsoOK && strings.Contains(cell, ",") {
		if ok {
			return 0, message.New("table:comma_ambiguous", "cell", cell)
		}
		text = other
	}
	if value, ok := ParseNumber(text); ok {
		return value, nil
	}
	return 0, message.New("table:not_number", "cell", cell)
}

// IsPercent reports whether a number has a per cent sign.
func IsPercent(cell string) bool { return strings.Contains(cell, "%") || strings.Contains(cell, "％") }

// Boolean reads true as 1 and false as 0, in any case.
func Boolean(cell string) (value float64, ok bool) {
	if strings.EqualFold(cell, "true") {
		return 1, true
	}
	return 0, strings.EqualFold(cell, "false")
}
