package feature

import (
	"database/sql/driver"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// Row turns raw values, by column name, into plain inputs, just as for the cells of a file.
// A value may be a string, a number or anything else that prints as its cell would; nil is a gap.
// A pointer stands for what it points to, and a [driver.Valuer], such as sql.NullFloat64, for its value.
// Other names are passed over. Indexed inputs are named 7 or x7, and are 0 if absent.
func (e *Encoder) Row(values map[string]any) ([]float64, error) {
	var row Row
	if err := e.Named(&row, values); err != nil {
		return nil, err
	}
	plain := make([]float64, e.PlainWidth())
	for k, j := range row.Index {
		if int(j) < len(plain) {
			plain[j] = row.Values[k]
		}
	}
	return plain, nil
}

// Named is [Encoder.Row] into a sparse row, whose memory it reuses. Its cost follows the values, not the model's width.
func (e *Encoder) Named(row *Row, values map[string]any) error {
	row.set(Row{Index: []int32{}})
	row.Cells = slices.Grow(row.Cells[:0], len(e.Columns))[:len(e.Columns)]
	if e.Indexed != nil {
		return e.Indexed.named(row, values)
	}
	cells, first := namedCells{values: values}, 0
	for j := range e.Columns {
		c := &e.Columns[j]
		value, found := cells.find(c.Name)
		if !found {
			return message.New("model:no_value", "name", c.Name)
		}
		value, err := underlying(value)
		if err != nil {
			return message.At(message.Quote(c.Name), err)
		}
		spelt := func(word string) bool { return spelling.NameKey(word) == spelling.NameKey(cellOf(value)) }
		if slices.ContainsFunc(e.Missing, spelt) {
			value = nil
		}
		cell, before := Cell{}, len(row.Values)
		switch c.Kind {
		case Number:
			if cell.Number, err = c.numberOf(value); err != nil {
				return err
			}
			row.add(first, cell.Number)
		case Text:
			cell.Text = cellOf(value)
			row.addText(c.Vocabulary, cell.Text, first)
		default:
			cell.Text = cellOf(value)
			if category := e.matchers()[j].Find(cell.Text); category >= 0 {
				row.add(first+category, 1)
			}
		}
		cell.Unseen = len(row.Values) == before && !spelling.IsGap(cell.Text)
		row.Cells[j] = cell
		first += c.Width()
	}
	return nil
}

// matchers returns one for the categories of each column.
func (e *Encoder) matchers() []spelling.Matcher {
	matchers, made := e.categories.Load().([]spelling.Matcher)
	if !made {
		for _, c := range e.Columns {
			matchers = append(matchers, spelling.NewMatcher(c.Categories))
		}
		e.categories.Store(matchers)
	}
	return matchers
}

// namedCells finds values by name. It looks at other spellings only once a name is not there as written.
type namedCells struct {
	values  map[string]any
	keys    []string
	matcher spelling.Matcher
}

func (c *namedCells) find(name string) (any, bool) {
	if value, found := c.values[name]; found {
		return value, true
	}
	if c.keys == nil {
		c.keys = slices.Collect(maps.Keys(c.values))
		c.matcher = spelling.NewMatcher(c.keys)
	}
	if at := c.matcher.Find(name); at >= 0 {
		return c.values[c.keys[at]], true
	}
	return nil, false
}

func (in *Indexed) named(row *Row, values map[string]any) error {
	for name, value := range values {
		index, err := strconv.Atoi(strings.TrimPrefix(name, "x"))
		if err != nil {
			return message.New("model:not_an_index", "name", name)
		}
		if j := index - in.First; 0 <= j && j < MaxInputs {
			value, err := underlying(value)
			if err != nil {
				return message.At(message.Quote(name), err)
			}
			v, err := (&Column{Name: name}).numberOf(value)
			if err != nil {
				return err
			}
			row.add(j, v)
		}
	}
	return row.sort(in.First)
}

// underlying returns what a pointer points to, or what a database type holds. Nil is a gap.
func underlying(value any) (any, error) {
	switch value.(type) {
	case nil, string, float64, int:
		return value, nil
	}
	v := reflect.ValueOf(value)
	isPointer := v.Kind() == reflect.Pointer
	if isPointer && v.IsNil() {
		return nil, nil
	}
	if valuer, ok := value.(driver.Valuer); ok {
		return valuer.Value()
	}
	_, printsItself := value.(fmt.Stringer)
	if _, isTime := value.(*time.Time); isPointer && (isTime || !printsItself) {
		return underlying(v.Elem().Interface())
	}
	return value, nil
}

func cellOf(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return spelling.Composed(strings.TrimSpace(v))
	case []byte:
		return cellOf(string(v))
	case time.Time:
		return v.Format(time.DateTime)
	}
	return cellOf(fmt.Sprint(value))
}

func (c *Column) numberOf(value any) (float64, error) {
	switch v := value.(type) {
	case int:
		return float64(v), nil
	case float64:
		if !math.IsInf(v, 0) {
			return v, nil
		}
	}
	way := *c
	if _, written := value.(string); !written { // Go prints a number with a point.
		way.Decimal = ""
	}
	v, err := way.Parse(cellOf(value))
	if err != nil {
		return 0, message.At(message.Quote(c.Name), err)
	}
	return v, nil
}
