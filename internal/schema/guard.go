package schema

import (
	"math"
	"time"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// The guard compares a file with the rows that a model has learnt from. It stops only where a column cannot be the
// same quantity: its numbers are off by a factor of ten, most of its cells are not among a closed set of categories,
// or its indices count from elsewhere. Only values that training did not have count, so no model refuses its own rows.
// Any other difference is drift, which gets a notice.

// Leniency says what becomes of a file that does not suit a model.
type Leniency uint8

// Each allows all that the one before it does.
const (
	Refuse Leniency = iota
	Warn            // the guard gives a notice, and never an error
	Force           // a cell that cannot be read, and a column that is absent, are gaps
)

// One or two strange rows are a question, not a file in other terms.
const leastNumbers, leastTexts = 2, 3

// A comparison counts how the rows of a file differ from those that the model has learnt from.
type comparison struct {
	numbers Survey
	columns []strange // for each of the encoder's, and then each label
	zeros   int       // sparse rows that have index 0
	beyond  int       // and that have the index after the model's last
}

// strange counts the cells of one column that are outside its range, or not among its categories.
type strange struct {
	cells, of int
	example   string

	sum, least, greatest float64 // of the sizes of such numbers
	far                  string  // one that is outside the range by over half its width
}

// most reports whether most cells are strange, and at least so many.
func (s *strange) most(least int) bool { return s.cells >= least && 2*s.cells > s.of }

// Compare is the guard. Its error names a column in which the rows so far cannot be what they were in training.
// It must see t before [Binding.Encode] does.
func (b *Binding) Compare(t *table.Table) error {
	c := &b.compared
	if c.columns == nil {
		c.columns = make([]strange, len(b.columns)+len(b.Labels))
	}
	c.numbers.addNumbers(t)
	for k, j := range b.columns {
		switch column := &b.encoder.Columns[k]; {
		case column.Range != nil:
			c.columns[k].addNumbers(t, j, &c.numbers.Columns[j], column)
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
	if faults, _ := b.differences(); faults != nil && b.leniency == Refuse {
		return &table.Error{Source: t.Source, Cause: faults[0]}
	}
	return nil
}

// addNumbers counts those outside the range. Zero is the same in every unit, and so tells nothing.
func (s *strange) addNumbers(t *table.Table, j int, tally *Tally, column *feature.Column) {
	s.of = tally.Count
	low, high := column.Range[0], column.Range[1]
	if low <= tally.Low && tally.High <= high {
		return
	}
	margin := high/2 - low/2
	for i := range t.Rows {
		v := t.Numbers.Values[i*t.Numbers.Cols+t.Columns[j].At]
		if outside := v < low || v > high; !outside || v == 0 {
			continue
		}
		size := math.Abs(v)
		if s.cells == 0 {
			s.example, s.least = written(column, v), size
		}
		if s.far == "" && (v < low-margin || v > high+margin) {
			s.far = written(column, v)
		}
		s.cells++
		s.sum, s.least, s.greatest = s.sum+size, min(s.least, size), max(s.greatest, size)
	}
}

// written returns a number of a column as a message shows it.
func written(c *feature.Column, v float64) string {
	if c.Date != "" {
		const day = 24 * 60 * 60
		return time.Unix(int64(v*day), 0).UTC().Format(time.DateOnly)
	}
	return spelling.FormatNumber(v)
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
			if s.cells == 0 {
				s.example = name
			}
			s.cells, s.of = s.cells+rows, s.of+rows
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

// Differences returns all that the guard has found.
func (b *Binding) Differences() []*message.Message {
	faults, drift := b.differences()
	return append(faults, drift...)
}

// differences returns the columns that cannot be the same quantity as in training, and those that have only drifted.
func (b *Binding) differences() (faults, drift []*message.Message) {
	c := &b.compared
	var moved, crowded, far []*message.Message
	for k, s := range c.columns {
		if k >= len(b.columns) {
			if label := b.labels[k-len(b.columns)]; s.most(leastTexts) {
				faults = append(faults, s.unknown(label.Name, label.Classes))
			}
			continue
		}
		column, tally := &b.encoder.Columns[k], &c.numbers.Columns[b.columns[k]]
		switch {
		case column.Range == nil:
			if s.most(leastTexts) {
				faults = append(faults, s.unknown(column.Name, column.Categories))
			}
		case s.most(leastNumbers) && s.inOtherUnit(column):
			faults = append(faults, message.New("columns:other_range", "name", column.Name, "n", s.cells, "of", s.of,
				"example", s.example, "low", column.Range[0], "high", column.Range[1]))
		case s.most(1):
			moved = append(moved, ranges(column, tally))
		case crowds(column, tally):
			crowded = append(crowded, ranges(column, tally))
		case s.far != "":
			far = append(far, message.New("columns:value_in", "value", s.far, "name", column.Name))
		}
	}
	if shift := c.shift(b.encoder.Indexed); shift != nil {
		faults = append(faults, shift)
	}
	if moved != nil {
		drift = append(drift, message.New("columns:drifted", "examples", message.List(moved)))
	}
	if crowded != nil {
		drift = append(drift, message.New("columns:crowded", "examples", message.List(crowded)))
	}
	if far != nil {
		drift = append(drift, message.New("columns:far_values", "examples", message.List(far)))
	}
	return faults, drift
}

func ranges(c *feature.Column, tally *Tally) *message.Message {
	return message.New("columns:ranges", "name", c.Name, "from", written(c, tally.Low), "to", written(c, tally.High),
		"low", written(c, c.Range[0]), "high", written(c, c.Range[1]))
}

func (s *strange) unknown(column string, known []string) *message.Message {
	return message.New("columns:other_categories", "name", column, "n", s.cells, "of", s.of,
		"example", s.example, "known", message.List(known))
}

// inOtherUnit reports whether the strange numbers are ten times as large as those of training, or a tenth as large,
// both in their mean and at their extreme. Drift can move the one, and a slip the other.
func (s *strange) inOtherUnit(c *feature.Column) bool {
	const factor = 9.5 // Two samples of one quantity differ a little.
	low, high := c.Range[0], c.Range[1]
	least, greatest := max(low, -high, 0), max(-low, high)
	mean, trained := s.sum/float64(s.cells), math.Abs(c.Fill)
	larger := s.greatest >= factor*greatest && mean >= factor*trained
	smaller := s.least <= least/factor && mean <= trained/factor
	return larger || smaller
}

// crowds reports whether many numbers all lie within a tenth of the way from one end of the range to the mean.
func crowds(c *feature.Column, tally *Tally) bool {
	low, high := c.Range[0], c.Range[1]
	atOneEnd := tally.High-low < (c.Fill-low)/10 || high-tally.Low < (high-c.Fill)/10
	return tally.Count >= telling && len(tally.Few) > 2 && atOneEnd
}

// shift returns the error for a sparse file that counts its indices from 0 where training counted from 1, or the reverse.
func (c *comparison) shift(in *feature.Indexed) *message.Message {
	often := func(rows int) bool { return rows >= 2 && 100*rows >= c.numbers.Rows }
	switch {
	case in == nil:
	case in.First == 1 && often(c.zeros):
		return message.New("columns:shifted", "from", 0, "trained", 1, "shift", "+1")
	case in.First == 0 && c.zeros == 0 && often(c.beyond):
		return message.New("columns:shifted", "from", 1, "trained", 0, "shift", "-1")
	}
	return nil
}
