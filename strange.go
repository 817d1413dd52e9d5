package perceptron

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/feature"
)

// findStrange lists the columns in which a plain row is unlike all that e was fitted to.
// It passes over the columns or indexed inputs in which a learner has since met the row's value.
func (p *Prediction) findStrange(e *feature.Encoder, plain feature.Row, met []int) {
	p.Unseen, p.OutOfRange = p.Unseen[:0], p.OutOfRange[:0]
	if in := e.Indexed; in != nil {
		for k, v := range plain.Values {
			if j := plain.Input(k); v != 0 && !in.Seen(j) && !slices.Contains(met, j) {
				p.Unseen = append(p.Unseen, p.nameOf(in.First+j))
			}
		}
		return
	}
	first := 0
	for k := range e.Columns {
		c := &e.Columns[k]
		if c.Range != nil {
			if v := plain.At(first); v < c.Range[0] || v > c.Range[1] {
				p.OutOfRange = append(p.OutOfRange, c.Name)
			}
		} else if k < len(plain.Cells) && plain.Cells[k].Unseen && !c.Partial && !slices.Contains(met, k) {
			p.Unseen = append(p.Unseen, c.Name)
		}
		first += c.Width()
	}
}

// nameOf returns the name of an index. It remembers some, as sparse rows often have the same unseen ones.
func (p *Prediction) nameOf(index int) string {
	const most = 4096
	name, known := p.names[index]
	if !known {
		if p.names == nil || len(p.names) == most {
			p.names = map[int]string{}
		}
		name = "x" + strconv.Itoa(index)
		p.names[index] = name
	}
	return name
}
