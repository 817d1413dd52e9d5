package engine

import (
	"context"
	"strings"

	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/spelling"
)

// evaluate returns the rows of a number or a matrix that was typed into a field, or none if it is neither.
func evaluate(_ context.Context, typed *struct{ Text string }) (any, error) {
	rows, _ := matlab.Evaluate(typed.Text)
	return rows, nil
}

var quotient = spelling.Pattern(`[\d.]+(/[\d.]+)+`)

// plainRows works out the fractions in the rows of a table that was typed.
func plainRows(text string) string {
	if matlab.LooksLikeListing(text, false) {
		return text
	}
	return quotient().ReplaceAllStringFunc(text, func(formula string) string {
		rows, err := matlab.Evaluate(formula)
		if isDate := strings.Count(formula, "/") > 1; isDate || err != nil {
			return formula
		}
		return spelling.FormatNumber(rows[0][0])
	})
}
