package matlab

import (
	"math"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
)

// A matrix is a value of the evaluator. Its cells are never changed.
type matrix struct {
	rows, columns int
	cells         []format.Cell // row by row
}

// set makes v that matrix.
func (m matrix) set(v *arrays.Variable) {
	v.Dims, v.Refusal = []int{m.rows, m.columns}, nil
	if m.hasText() {
		texts := make([]string, len(m.cells))
		for k, c := range m.cells {
			texts[k] = c.String()
		}
		v.SetTexts(false, func() ([]string, error) { return texts, nil })
		return
	}
	values := make(arrays.Held, len(m.cells))
	for k, c := range m.cells {
		values[k] = c.Value
	}
	v.SetDense(false, func() (arrays.Values, error) { return values, nil })
}

func (m matrix) transposed() matrix {
	t := matrix{m.columns, m.rows, make([]format.Cell, len(m.cells))}
	for k, c := range m.cells {
		t.cells[k%m.columns*m.rows+k/m.columns] = c
	}
	return t
}

// stack puts parts under each other.
func stack(parts []matrix) (all matrix, _ error) {
	for _, part := range parts {
		if len(part.cells) == 0 {
			continue
		}
		if all.rows > 0 && part.columns != all.columns {
			return all, message.New("mat:ragged", "row", all.rows+1, "n", part.columns, "want", all.columns)
		}
		all = matrix{all.rows + part.rows, part.columns, append(all.cells, part.cells...)}
	}
	return all, nil
}

// beside puts parts side by side.
func beside(parts []matrix) (matrix, error) {
	for k := range parts {
		parts[k] = parts[k].transposed()
	}
	all, err := stack(parts)
	if err != nil {
		return all, errNotConstant
	}
	return all.transposed(), nil
}

func filled(rows, columns int, at func(i, j int) float64) matrix {
	m := matrix{rows, columns, make([]format.Cell, rows*columns)}
	for k := range m.cells {
		m.cells[k] = format.Cell{Value: at(k/columns, k%columns), IsNumber: true}
	}
	return m
}

func scalar(value float64) matrix { return matrix{1, 1, []format.Cell{{Value: value, IsNumber: true}}} }

func (m matrix) hasText() bool {
	return slices.ContainsFunc(m.cells, func(c format.Cell) bool { return !c.IsNumber })
}

// addsOnesTo reports whether m is old with a row of 1 or -1 above or below it.
func (m matrix) addsOnesTo(old matrix) bool {
	if m.rows != old.rows+1 || m.columns != old.columns || m.columns < 2 {
		return false
	}
	added := m.cells[:m.columns]
	if slices.Equal(m.cells[:len(old.cells)], old.cells) {
		added = m.cells[len(old.cells):]
	}
	return math.Abs(added[0].Value) == 1 && len(slices.Compact(slices.Clone(added))) == 1
}

func (m matrix) isScalar() bool { return len(m.cells) == 1 && !m.hasText() }

// at returns a number of m. A scalar has the same in every place.
func (m matrix) at(i, j int) float64 { return m.cells[min(i*m.columns+j, len(m.cells)-1)].Value }

func (m matrix) negated() (matrix, error) {
	if m.hasText() {
		return m, errNotConstant
	}
	return filled(m.rows, m.columns, func(i, j int) float64 { return 0 - m.at(i, j) }), nil
}

// combine applies an operator value by value. It refuses the products and quotients of linear algebra.
func combine(left matrix, op string, right matrix) (matrix, error) {
	size := left
	if left.isScalar() {
		size = right
	}
	sameSize := size.rows == right.rows && size.columns == right.columns
	algebra := op == "/" || op == "*" && !left.isScalar()
	if left.hasText() || right.hasText() || !right.isScalar() && (algebra || !sameSize) {
		return left, errNotConstant
	}
	apply := operations[op[len(op)-1]]
	m := filled(size.rows, size.columns, func(i, j int) float64 { return decimal(apply(left.at(i, j), right.at(i, j))) })
	if slices.ContainsFunc(m.cells, func(c format.Cell) bool { return !kernel.Finite(c.Value) }) {
		return m, errNotConstant
	}
	return m, nil
}

var operations = map[byte]func(a, b float64) float64{
	'+': func(a, b float64) float64 { return a + b },
	'-': func(a, b float64) float64 { return a - b },
	'*': func(a, b float64) float64 { return a * b },
	'/': func(a, b float64) float64 { return a / b },
}

// decimal drops the last bits of a result that is all but a short decimal, so that 3*0.1 is 0.3, as it is by hand.
func decimal(v float64) float64 {
	if v == math.Trunc(v) {
		return v + 0
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64)
	if math.Abs(short-v) <= 1e-14*math.Abs(v) {
		return short
	}
	return v
}
