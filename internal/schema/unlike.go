package schema

import (
	"math"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A comparison counts how the rows of a file differ from those that the model was trained on.
type comparison struct {
	rows    int
	numbers Survey
	columns []strange // for each of the encoder's, and then each label
	zeros   int       // sparse rows that have index 0
	beyond  int       // and that have the index after the model's last
}

// strange counts the cells of one column that are far outside its range or not among its categories.
type strange struct {
	cells, of int
	example   string
}

func (s *strange) add(cells int, example func() string) {
	if s.cells == 0 {
		s.example = example()
	}
	s.cells += cells
}

// most reports whether most cells are strange, and at least so many.
func (s *strange) most(least int) bool { return s.cells >= least && 2*s.cells > s.of }

// Compare returns an error, which names a column, if the rows so far are unlike those of the training file.
// With force that is a notice. It must see t before [Binding.Encode] does.
func (b *Binding) Compare(t *table.Table, force bool) error {
	c := &b.compared
	if c.columns == nil {
		c.columns = make([]strange, len(b.columns)+len(b.Labels))
	}
	c.rows += t.Rows
	c.numbers.addNumbers(t)
	for k, j := range b.columns {
		switch column := &b.encoder.Columns[k]; {
		case column.Range != nil:
			c.columns[k].addNumbers(t, j, &c.numbers.Columns[j], column.Range[0], column.Range[1])
		case column.Closed:
			c.columns[k].addTexts(&t.Columns[j], column.Categories)
		}
	}
	for k, j := range b.Labels {
		if !b.labels[k].Rest {
			c.columns[len(b.columns)+k].addTexts(&t.Columns[j], b.labels[k].Classes)
		}
	}
	if in := b.encoder.Indexed; in != nil {
		c.addIndices(t, in.First+in.Count)
	}
	if faults, _ := b.differences(); faults != nil && !force {
		return &table.Error{Source: t.Source, Cause: faults[0]}
	}
	return nil
}

// addNumbers counts as far a number that lies outside the range by over half its width,
// or that is positive like all the range but under a tenth of its least.
func (s *strange) addNumbers(t *table.Table, j int, tally *Tally, low, high float64) {
	s.of = tally.Count
	margin := high/2 - low/2
	if low-margin <= tally.Low && tally.High <= high+margin && (low <= 0 || low/10 <= tally.Low) {
		return
	}
	for i := range t.Rows {
		v := t.Numbers.Values[i*t.Numbers.Cols+t.Columns[j].At]
		if v < low-margin || v > high+margin || 0 < v && v < low/10 {
			s.add(1, func() string { return spelling.FormatNumber(v) })
		}
	}
}

func (s *strange) addTexts(c *table.Column, known []string) {
	matcher := spelling.NewMatcher(known)
	for level, rows := range rowsByLevel(c) {
		name := c.Levels[level]
		switch {
		case rows == 0:
		case matcher.Find(name) >= 0:
			s.of += rows
		case !spelling.IsGap(name):
			s.of += rows
			s.add(rows, func() string { return name })
		}
	}
}

func (c *comparison) addIndices(t *table.Table, beyond int) {
	for i := range t.Rows {
		_, index := t.Sparse.Row(i)
		if len(index) > 0 && index[0] == 0 {
			c.zeros++
		}
		if len(index) > 0 && int(index[len(index)-1]) == beyond {
			c.beyond++
		}
	}
}

// differences returns the ways in which most of a column differs from training, and those in which a few rows do.
func (b *Binding) differences() (faults, notices []*message.Message) {
	const leastNumbers, leastTexts = 2, 3 // One or two strange rows are a question, not a file in other terms.
	c := &b.compared
	var few []*message.Message
	for k, s := range c.columns {
		if k >= len(b.columns) {
			if label := b.labels[k-len(b.columns)]; s.most(leastTexts) {
				faults = append(faults, s.unknown(label.Name, label.Classes))
			}
			continue
		}
		column := &b.encoder.Columns[k]
		if column.Range == nil {
			if s.most(leastTexts) {
				faults = append(faults, s.unknown(column.Name, column.Categories))
			}
			continue
		}
		tally := &c.numbers.Columns[b.columns[k]]
		if shrunk(column, tally) {
			s = strange{tally.Count, tally.Count, spelling.FormatNumber(tally.High)}
		}
		if s.most(leastNumbers) {
			faults = append(faults, message.New("columns:other_range", "name", column.Name, "n", s.cells, "of", s.of,
				"example", s.example, "low", column.Range[0], "high", column.Range[1]))
		} else if s.cells > 0 {
			few = append(few, message.New("columns:value_in", "value", s.example, "name", column.Name))
		}
	}
	if shift := c.shift(b.encoder.Indexed); shift != nil {
		faults = append(faults, shift)
	}
	if few != nil {
		notices = append(notices, message.New("columns:far_values", "examples", message.List(few)))
	}
	return faults, notices
}

func (s *strange) unknown(column string, known []string) *message.Message {
	return message.New("columns:other_categories", "name", column, "n", s.cells, "of", s.of,
		"example", s.example, "known", message.List(known))
}

// shrunk reports whether many numbers all lie in a sliver of the range next to 0, as fractions do among percentages.
// It says nothing of a column with a long tail, most of whose own values lie there.
func shrunk(c *feature.Column, tally *Tally) bool {
	longTail := c.Fill < c.Range[1]/5
	return tally.Count >= telling && len(tally.Few) > dozen && !longTail && math.Max(tally.High, -tally.Low) < c.Fill/20
}

// shift returns the error for a sparse file that counts its indices from 0 where training counted from 1, or the reverse.
func (c *comparison) shift(in *feature.Indexed) *message.Message {
	often := func(rows int) bool { return rows >= 2 && 100*rows >= c.rows }
	switch {
	case in == nil:
	case in.First == 1 && often(c.zeros):
		return message.New("columns:shifted", "from", 0, "trained", 1, "shift", "+1")
	case in.First == 0 && c.zeros == 0 && often(c.beyond):
		return message.New("columns:shifted", "from", 1, "trained", 0, "shift", "-1")
	}
	return nil
}
