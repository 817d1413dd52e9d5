package format

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// missing are the spellings of a gap that the user adds. A number matches however it is written.
type missing struct {
	words   map[string]bool // folded
	numbers []float64
}

// newMissing returns nil if there are none.
func newMissing(opt Options) *missing {
	if len(opt.Missing) == 0 {
		return nil
	}
	m := &missing{words: foldedSet(opt.Missing)}
	for _, word := range opt.Missing {
		if value, err := spelling.ParseShown(word); err == nil {
			m.numbers = append(m.numbers, value)
		}
	}
	return m
}

func (m *missing) has(cell string) bool {
	if m == nil {
		return false
	}
	value, isNumber := spelling.ParseNumber(cell)
	return isNumber && slices.Contains(m.numbers, value) || m.words[spelling.Fold(cell)]
}

// blank writes such cells of a sample as a gap that is known.
func (m *missing) blank(sample []record) {
	if m == nil {
		return
	}
	for _, r := range sample {
		for j, cell := range r.Cells {
			if cell != "" && m.has(cell) {
				r.Cells[j] = "?"
			}
		}
	}
}

// blankTable makes gaps of such numbers, and empties such texts.
func (m *missing) blankTable(t *table.Table) {
	if m == nil {
		return
	}
	for i, value := range t.Numbers.Values {
		if slices.Contains(m.numbers, value) {
			t.Numbers.Values[i] = math.NaN()
		}
	}
	for j := range t.Columns {
		c := &t.Columns[j]
		if !slices.ContainsFunc(c.Levels, m.has) {
			continue
		}
		var kept dictionary
		codes := make([]int32, len(c.Levels))
		for old, level := range c.Levels {
			if m.has(level) {
				level = ""
			}
			codes[old], _ = kept.code(level, false)
		}
		for i, old := range c.Codes {
			c.Codes[i] = codes[old]
		}
		c.Levels = kept.levels
	}
}
