package matlab

import (
	"bufio"
	"cmp"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/spelling"
)

// dense returns the values of a full matrix of numbers.
func (c *cursor) dense(v *variable) (arrays.Values, error) {
	values, err := c.array()
	if err == nil && int64(values.Len) != int64(v.dims[0])*int64(v.dims[1]) {
		err = errDamaged
	}
	return values, err
}

// scan visits the stored values of a sparse matrix, column by column.
func (c *cursor) scan(v *variable, visit func(row, column int, value float64)) error {
	var parts [3]arrays.Sequence
	for k := range parts {
		stored, err := c.array()
		if err != nil {
			return err
		}
		parts[k].Values, parts[k].Len = stored, stored.Len
	}
	rows, starts, values := &parts[0], &parts[1], &parts[2]
	if v.logical { // MATLAB gives a logical's values the wrong type.
		values.Values, values.Len = ones{}, rows.Len
	}
	byColumns := func(column, row int, value float64) { visit(row, column, value) }
	return arrays.ScanCompressed(starts, rows, values, v.dims[1], v.dims[0], byColumns)
}

type ones struct{}

func (ones) Read(values []float64, _ int) error {
	for k := range values {
		values[k] = 1
	}
	return nil
}

// labels returns those of a cell array in which each cell is one.
func (c *cursor) labels(v *variable, source string) (labels []string, _ error) {
	c.r = bufio.NewReader(c.r)
	for range max(v.dims[0], v.dims[1]) {
		t, err := c.tag()
		if err != nil {
			return nil, err
		}
		label, ok, err := c.label(t)
		if err == nil && !ok {
			err = format.Fault(source, 0, "mat:cell", "name", v.name, "hint", convertHint)
		}
		if err := cmp.Or(err, c.skipTo(t.next)); err != nil {
			return nil, err
		}
		labels = append(labels, label)
	}
	return labels, nil
}

// label reads the cell that t began, if it is empty, one text or one number.
func (c *cursor) label(t tag) (label string, ok bool, _ error) {
	v, err := c.describe(t)
	switch {
	case err != nil:
		return "", false, err
	case v.isText() && v.class == mxChar && v.dims[0] == 1:
		texts, err := c.chars(v, 1)
		return strings.Join(texts, ""), true, err
	case v.isNumeric() && v.class != mxSparse && v.dims[0]*v.dims[1] == 1:
		values, err := c.numbers(8)
		if len(values) != 1 {
			return "", false, cmp.Or(err, errDamaged)
		}
		return spelling.FormatNumber(values[0]), true, nil
	}
	return "", !v.isMatrix() && len(v.dims) == 2, nil
}

// chars returns n texts: the rows of a char matrix, or the letters of a char row.
func (c *cursor) chars(v *variable, n int) ([]string, error) {
	const mostBytes = 32 << 20
	t, data, err := c.element(mostBytes)
	typ, size := types[t.typ], v.dims[0]*v.dims[1]
	if err != nil || typ.Size == 0 {
		return nil, cmp.Or(err, errDamaged)
	}
	units := make([]float64, len(data)/typ.Size)
	typ.Decode(units, data, c.order)
	areBytes := typ.Size == 1 && len(data) == size
	if typ.Size == 1 && !areBytes { // The size counts characters.
		units = units[:0]
		for _, r := range string(data) {
			units = append(units, float64(r))
		}
	}
	if len(units) != size && n > 1 {
		return nil, errDamaged
	}
	texts := make([]string, n)
	for i := range texts {
		texts[i] = arrays.Text(units[i:], n, areBytes)
	}
	return texts, nil
}
