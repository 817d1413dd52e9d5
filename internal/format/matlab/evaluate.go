package matlab

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

const (
	mostComputed = 1 << 20 // values that are not written out, in one script; a long one may have one more for each byte
	deepest      = 16      // brackets within brackets
)

var (
	errNotConstant = errors.New("not a constant matrix")

	// ErrUnknownName is the error for a name that is no variable with a known value.
	ErrUnknownName = errors.New("unknown name")
)

// Evaluate returns the rows of a matrix of numbers that a user typed. Its brackets may be left out, as in 1,2;3,4.
func Evaluate(text string) ([][]float64, error) {
	return (&evaluator{allowed: mostComputed}).numbers(text)
}

// An evaluator works out constant matrices: numbers, quoted texts, variables, ones, zeros, eye, ranges, brackets,
// transposes, and + - * / value by value. It runs no loop and calls nothing else.
type evaluator struct {
	variable   func(name string) *matrix // nil, or a nil result: unknown
	nestedRows bool                      // [[1, 2], [3, 4]] has two rows, as in Python; in MATLAB it has one
	tuples     bool                      // (1, 2) is a row, as a trace prints it
	allowed    int                       // how many more values it may compute

	rest   string
	depth  int
	inList bool // whether a space ends a value
}

func (e evaluator) numbers(text string) (rows [][]float64, _ error) {
	e.nestedRows, e.tuples = true, true
	m, err := e.evaluate("[" + typography.Replace(text) + "]")
	if err != nil || len(m.cells) == 0 {
		return nil, err
	}
	for row := range slices.Chunk(m.cells, m.columns) {
		values := make([]float64, len(row))
		for j, c := range row {
			if !c.IsNumber || math.IsNaN(c.Value) {
				return nil, errNotConstant
			}
			values[j] = c.Value
		}
		rows = append(rows, values)
	}
	return rows, nil
}

func (e *evaluator) evaluate(text string) (matrix, error) {
	e.rest, e.depth, e.inList = text, 0, false
	m, err := e.expression()
	if err == nil && strings.TrimSpace(e.rest) != "" {
		err = errNotConstant
	}
	return m, err
}

// spend allows a matrix of that size to be made.
func (e *evaluator) spend(rows, columns float64) error {
	if !(max(rows, 1)*max(columns, 1) <= float64(e.allowed)) {
		return message.New("mat:computes_too_much", "most", mostComputed)
	}
	e.allowed -= int(rows * columns)
	return nil
}

// cut passes over prefix, if the rest starts with it.
func (e *evaluator) cut(prefix string) (found bool) {
	e.rest, found = strings.CutPrefix(e.rest, prefix)
	return found
}

func (e *evaluator) skipSpaces() { e.rest = strings.TrimLeft(e.rest, " \t") }

// operator passes over the next of some operators, and returns it or "". In [1 -2] the sign starts a value.
func (e *evaluator) operator(operators ...string) string {
	next := strings.TrimLeft(e.rest, " \t")
	for _, op := range operators {
		after, found := strings.CutPrefix(next, op)
		if !found {
			continue
		}
		hugsValue := len(next) < len(e.rest) && strings.TrimLeft(after, " \t") == after
		if e.inList && hugsValue && (op == "+" || op == "-") {
			return ""
		}
		e.rest = after
		return op
	}
	return ""
}

// expression reads a sum, or a range of the form first:last or first:step:last.
func (e *evaluator) expression() (matrix, error) {
	m, err := e.sum()
	var bounds []float64
	for err == nil {
		goesOn := e.operator(":") != ""
		if !goesOn && bounds == nil {
			break
		}
		if !m.isScalar() || len(bounds) == 3 {
			return m, errNotConstant
		}
		if bounds = append(bounds, m.cells[0].Value); !goesOn {
			return e.count(bounds)
		}
		m, err = e.sum()
	}
	return m, err
}

func (e *evaluator) count(bounds []float64) (matrix, error) {
	first, step, last := bounds[0], 1.0, bounds[len(bounds)-1]
	if len(bounds) == 3 {
		step = bounds[1]
	}
	n := 0.0
	if step != 0 {
		n = max(0, math.Floor(decimal(decimal(last-first)/step))+1)
	}
	if err := e.spend(1, n); err != nil {
		return matrix{}, err
	}
	return filled(1, int(n), func(_, j int) float64 { return decimal(first + decimal(float64(j)*step)) }), nil
}

func (e *evaluator) sum() (matrix, error)     { return e.chain(e.product, "+", "-") }
func (e *evaluator) product() (matrix, error) { return e.chain(e.signed, "*", "/", ".*", "./") }

// chain reads operands with operators between them, and works from the left.
func (e *evaluator) chain(operand func() (matrix, error), operators ...string) (matrix, error) {
	left, err := operand()
	for err == nil {
		op := e.operator(operators...)
		if op == "" {
			break
		}
		var right matrix
		if right, err = operand(); err == nil {
			err = e.spend(1, float64(max(len(left.cells), len(right.cells))))
		}
		if err == nil {
			left, err = combine(left, op, right)
		}
	}
	return left, err
}

// signed reads a value with its signs and transposes.
func (e *evaluator) signed() (matrix, error) {
	negative, transposed := false, false
	for e.skipSpaces(); strings.HasPrefix(e.rest, "-") || strings.HasPrefix(e.rest, "+"); e.skipSpaces() {
		negative, e.rest = negative != (e.rest[0] == '-'), e.rest[1:]
	}
	m, err := e.value()
	if err != nil {
		return m, err
	}
	if !e.inList {
		e.skipSpaces()
	}
	for e.cut("'") || e.cut(".'") {
		transposed = !transposed
	}
	if transposed {
		m = m.transposed()
	}
	if negative {
		return m.negated()
	}
	return m, nil
}

func (e *evaluator) value() (matrix, error) {
	switch {
	case e.rest == "" || e.depth > deepest:
		return matrix{}, errNotConstant
	case e.cut("["):
		return e.list("]")
	case e.cut("{"):
		return e.list("}")
	case e.tuples && e.cut("("):
		return e.list(")")
	case e.cut("("):
		inner, err := e.arguments()
		if len(inner) != 1 {
			return matrix{}, cmp.Or(err, errNotConstant)
		}
		return inner[0], err
	case e.rest[0] == '\'' || e.rest[0] == '"':
		return e.text()
	case e.rest[0] == '.' || spelling.IsDigit(e.rest[0]):
		return e.number()
	}
	return e.named()
}

func (e *evaluator) text() (matrix, error) {
	quote, n := e.rest[:1], quotedLength(e.rest)
	text, closed := strings.CutSuffix(e.rest[1:n], quote)
	e.rest = e.rest[n:]
	if !closed || !utf8.ValidString(text) {
		return matrix{}, errNotConstant
	}
	return matrix{1, 1, []format.Cell{{Text: strings.ReplaceAll(text, quote+quote, quote)}}}, nil
}

func (e *evaluator) number() (matrix, error) {
	after := strings.TrimLeft(e.rest, "0123456789")
	if !strings.HasPrefix(after, ".*") && !strings.HasPrefix(after, "./") {
		after = strings.TrimLeft(after, ".0123456789")
	}
	if strings.HasPrefix(after, "e") || strings.HasPrefix(after, "E") {
		after = strings.TrimLeft(strings.TrimLeft(after[1:], "+-"), "0123456789")
	}
	value, ok := spelling.ParseNumber(e.rest[:len(e.rest)-len(after)])
	if e.rest = after; !ok {
		return matrix{}, errNotConstant
	}
	return scalar(value), nil
}

var (
	leadingName = spelling.Pattern(`^` + namePattern)
	constants   = map[string]float64{"true": 1, "false": 0, "NaN": math.NaN(), "nan": math.NaN(), "NA": math.NaN()}
	generators  = map[string]struct{ diagonal, other float64 }{"zeros": {0, 0}, "ones": {1, 1}, "eye": {1, 0}}
)

const namePattern = `[A-Za-z]\w*(?:\.[A-Za-z]\w*)*`

func (e *evaluator) named() (matrix, error) {
	name := leadingName().FindString(e.rest)
	e.rest = e.rest[len(name):]
	if e.variable != nil {
		if m := e.variable(name); m != nil {
			return *m, e.spend(1, float64(len(m.cells)))
		}
	}
	if value, found := constants[name]; found {
		return scalar(value), nil
	}
	if _, found := generators[name]; found && e.cut("(") {
		return e.generate(name)
	}
	if name == "changem" && e.cut("(") {
		return e.recode()
	}
	if name == "" || strings.HasPrefix(e.rest, "(") {
		return matrix{}, errNotConstant
	}
	return matrix{}, ErrUnknownName
}

// generate reads the size in ones(2), ones(2, 3) or ones([2 3]), and makes the matrix.
func (e *evaluator) generate(name string) (matrix, error) {
	arguments, err := e.arguments()
	if err != nil {
		return matrix{}, err
	}
	size, err := beside(arguments)
	isFraction := func(c format.Cell) bool { return !c.IsNumber || c.Value != math.Trunc(c.Value) }
	if err != nil || len(size.cells) == 0 || len(size.cells) > 2 || slices.ContainsFunc(size.cells, isFraction) {
		return matrix{}, errNotConstant
	}
	rows, columns := max(0, size.cells[0].Value), max(0, size.cells[len(size.cells)-1].Value)
	if err := e.spend(rows, columns); err != nil {
		return matrix{}, err
	}
	values := generators[name]
	return filled(int(rows), int(columns), func(i, j int) float64 {
		if i == j {
			return values.diagonal
		}
		return values.other
	}), nil
}

// recode reads the arguments of changem(T, new, old), and returns T with the one value in place of the other.
func (e *evaluator) recode() (matrix, error) {
	arguments, err := e.arguments()
	if len(arguments) != 3 || arguments[0].hasText() || !arguments[1].isScalar() || !arguments[2].isScalar() {
		return matrix{}, cmp.Or(err, errNotConstant)
	}
	m, replacement, old := arguments[0], arguments[1].at(0, 0), arguments[2].at(0, 0)
	return filled(m.rows, m.columns, func(i, j int) float64 {
		if m.at(i, j) == old {
			return replacement
		}
		return m.at(i, j)
	}), nil
}

// enter goes within brackets, until leave is called.
func (e *evaluator) enter(inList bool) (leave func()) {
	outer := e.inList
	e.depth, e.inList = e.depth+1, inList
	return func() { e.depth, e.inList = e.depth-1, outer }
}

// arguments reads what follows an opening parenthesis.
func (e *evaluator) arguments() (all []matrix, _ error) {
	defer e.enter(false)()
	for {
		m, err := e.expression()
		if err != nil {
			return nil, err
		}
		all = append(all, m)
		switch e.operator(",", ")") {
		case ")":
			return all, nil
		case "":
			return nil, errNotConstant
		}
	}
}

// list reads what follows an opening bracket.
func (e *evaluator) list(closing string) (matrix, error) {
	defer e.enter(true)()
	var rows, row []matrix
	nested := e.nestedRows
	for {
		e.rest = strings.TrimLeft(e.rest, " \t,")
		closed := e.cut(closing)
		if !closed && !e.cut(";") && !e.cut("\n") {
			bracketed := strings.HasPrefix(e.rest, "[") || e.tuples && strings.HasPrefix(e.rest, "(")
			m, err := e.expression()
			if err != nil {
				return m, err
			}
			if e.rest != "" && !strings.ContainsAny(e.rest[:1], " \t\n,;"+closing) {
				return m, errNotConstant
			}
			row, nested = append(row, m), nested && bracketed && m.rows == 1 && m.columns > 1
			continue
		}
		if nested {
			rows = append(rows, row...)
		} else if m, err := beside(row); err == nil {
			rows = append(rows, m)
		} else {
			return m, err
		}
		if row, nested = row[:0], e.nestedRows; closed {
			return stack(rows)
		}
	}
}
