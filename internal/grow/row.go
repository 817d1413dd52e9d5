package grow

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/text"
)

// A Coder is the memory for encoding rows. One goroutine may use it again and again.
type Coder struct {
	// Found are the columns, or the indexed inputs, for which the last row had a late input.
	Found []int

	plain    feature.Row
	late     []stored
	inputs   []int32
	values   []float64
	splitter text.Splitter
}

type stored struct {
	input int32
	value float64
}

// Encode is [feature.Encoder.Encode] with the late inputs. A dense row is padded to that width.
// A plain row is read by its cells if it has them, and else has the plain inputs of Start.
func (in *Inputs) Encode(row *feature.Row, plain feature.Row, width int, c *Coder) error {
	c.late, c.Found = c.late[:0], c.Found[:0]
	if len(plain.Cells) > 0 {
		plain = in.fromCells(plain.Cells, c)
	}
	if err := in.Start.Encode(row, plain); err != nil {
		return err
	}
	for k := 0; len(in.indices) > 0 && k < len(plain.Values); k++ {
		if place, found := in.indices[plain.Input(k)]; found && counts(plain.Values[k]) {
			c.late = append(c.late, stored{int32(in.width) + place, plain.Values[k]})
			c.Found = append(c.Found, plain.Input(k))
		}
	}
	slices.SortFunc(c.late, func(a, b stored) int { return cmp.Compare(a.input, b.input) })
	if row.Index == nil {
		row.Values = append(row.Values, make([]float64, width-in.width)...)
	}
	for _, s := range c.late {
		if row.Index == nil {
			row.Values[s.input] = s.value
		} else {
			row.Values, row.Index = append(row.Values, s.value), append(row.Index, s.input)
		}
	}
	return nil
}

// fromCells returns the plain inputs of Start that some cells give, and leaves the late ones in c.
func (in *Inputs) fromCells(cells []feature.Cell, c *Coder) feature.Row {
	values, index := c.plain.Values[:0], slices.Grow(c.plain.Index[:0], 1)
	for k := range min(len(cells), len(in.columns)) {
		own, before := &in.columns[k], len(c.late)
		store := func(input int, value float64) {
			if input >= in.width {
				c.late = append(c.late, stored{int32(input), value})
			} else if input >= 0 {
				values, index = append(values, value), append(index, int32(input))
			}
		}
		switch {
		case own.terms != nil:
			c.inputs = own.terms.AppendInputs(c.inputs[:0], cells[k].Text, &c.splitter)
			c.values = own.terms.AppendValues(c.values[:0], c.inputs)
			started := in.Start.Columns[k].Width()
			for at, term := range c.inputs {
				if late := int(term) - started; late >= 0 {
					store(in.width+int(own.late[late]), c.values[at])
				} else {
					store(own.first+int(term), c.values[at])
				}
			}
		case own.byKey != nil:
			store(in.category(k, cells[k].Text), 1)
		default:
			store(own.first, cells[k].Number)
		}
		if len(c.late) > before {
			c.Found = append(c.Found, k)
		}
	}
	c.plain.Values, c.plain.Index = values, index
	return feature.Row{Values: values, Index: index}
}
