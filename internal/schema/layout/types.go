package layout

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/schema/profile"
)

// Orange writes two rows under the header. The first gives each column's type, or lists its values.
// The second has its role and any key=value notes, and is blank if every column is a plain input.
var (
	typeWords = []string{"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
	roleWords = []string{"c", "class", "m", "meta", "w", "weight", "i", "ignore"}
)

// typeRows returns the types and the roles, if those are the first of rows, and how many rows they take.
func (l *Layout) typeRows(rows []record) (types, roles []string, n int) {
	if len(rows) < 2 || l.width < 2 || !l.Fits(rows[0].Cells) {
		return nil, nil, 0
	}
	types, roles = rows[0].Cells, rows[1].Cells
	isTypeWord := func(cell string) bool { return slices.Contains(typeWords, cell) }
	isType := func(cell string) bool { return isTypeWord(cell) || cell == "" || strings.Contains(cell, " ") }
	isRole := func(word string) bool { return slices.Contains(roleWords, word) || strings.Contains(word, "=") }
	hasRoles := profile.Cells(strings.Fields(strings.Join(roles, " "))).All(isRole)
	lettersOnly := profile.Cells(roles).All(func(cell string) bool { return len(cell) == 1 }) // as data may be
	switch {
	case !profile.Cells(types).All(isType):
	case hasRoles && (slices.Contains(roles, "class") || !lettersOnly && slices.ContainsFunc(types, isTypeWord)):
		return types, roles, 2
	case rows[1].Line == rows[0].Line+2 && profile.Cells(types).All(isTypeWord) && !recurs(types[0], rows[1:]):
		return types, nil, 1
	}
	return nil, nil, 0
}

// declare notes what the type rows say of each column.
func (l *Layout) declare(types, roles []string) {
	l.Info.Declared = map[int][]string{}
	for j := range l.width {
		kind := cellAt(types, l.Left+j)
		if kind == "d" || kind == "discrete" || strings.Contains(kind, " ") {
			l.Info.Declared[j] = []string{}
		}
		for role := range strings.FieldsSeq(cellAt(roles, l.Left+j)) {
			if role == "c" || role == "class" {
				l.Info.Labels = append(l.Info.Labels, j)
			} else if slices.Contains(roleWords, role) {
				l.Info.Unused = append(l.Info.Unused, j)
			}
		}
	}
}
