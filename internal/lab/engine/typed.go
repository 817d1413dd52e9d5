package engine

import (
	"context"
	"regexp"
	"strings"

	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/spelling"
)

// evaluate returns the rows of a number or a matrix that was typed into a field, or none if it is neither.
func evaluate(_ context.Context, typed *struct{ Text string }) (any, error) {
	rows, _ := matlab.Evaluate(typed.Text)
	return rows, nil
}

var (
	tupleRow    = regexp.MustCompile(`(?m)^[ \t]*(\pL[\w₀-₉]* *= *)?[(（][-+−\d. ]`)
	punctuation = regexp.MustCompile(`\pL[\w₀-₉]* *=|[)）](ᵀ|\^T|')?|[(（,，;；:：→]`)
	quotient    = regexp.MustCompile(`[\d.]+(/[\d.]+)+`)
)

// plainRows turns rows as a book prints them, such as x1 = (0.5, 1/2), y1 = 1, into those of a table.
func plainRows(text string) string {
	if matlab.LooksLikeListing(text, false) {
		return text
	}
	if tupleRow.MatchString(text) {
		text = strings.ReplaceAll(punctuation.ReplaceAllString(text, " "), "\t", " ")
	}
	return quotient.ReplaceAllStringFunc(text, func(formula string) string {
		rows, err := matlab.Evaluate(formula)
		if isDate := strings.Count(formula, "/") > 1; isDate || err != nil {
			return formula
		}
		return spelling.FormatNumber(rows[0][0])
	})
}
