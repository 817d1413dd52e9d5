package schema

import (
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A twin is the label under other names: each class has a value of its own in that column, in every row.
// A model that learnt from it would score perfectly, and know nothing.

// A Pairing gives the value that a column has in the rows of each class.
type Pairing map[string]string

// noteTwins keeps those of the survey's twins that the rows of t bear out. It comes before the rows are counted.
func (p *Plan) noteTwins(s *Survey, t *table.Table) {
	if len(p.Labels) > 1 || t.Rows == 0 || s.Rows > 0 && len(s.Twins) == 0 {
		return
	}
	label := &t.Columns[p.Labels[0]]
	firsts := slices.Repeat([]int{-1}, len(label.Levels)) // the first row of each class
	for i, class := range slices.Backward(label.Codes) {
		firsts[class] = i
	}
	twins := map[int]Pairing{}
	for j, c := range p.columns {
		unnamedNumbers := !p.Info.Header && t.Columns[j].Kind == table.Number
		if p.isInput(j) && c.option == "" && !c.vouched && !c.text && !p.isInner(j) && !unnamedNumbers {
			if pairs := pairing(t, j, label, firsts); pairs != nil {
				twins[j] = pairs
			}
		}
	}
	s.mergeTwins(twins)
}

// pairing returns nil unless column j of t has a different value for each class, and only one.
func pairing(t *table.Table, j int, label *table.Column, firsts []int) Pairing {
	c := &t.Columns[j]
	key := func(i int) uint64 { return uint64(c.Codes[i]) }
	cell := func(i int) string { return c.Levels[c.Codes[i]] }
	if c.Kind == table.Number {
		key = func(i int) uint64 { return math.Float64bits(t.Numbers.Values[i*t.Numbers.Cols+c.At]) }
		cell = func(i int) string { return spelling.FormatNumber(math.Float64frombits(key(i))) }
	}
	if last := slices.Max(firsts); last > 0 && key(last) == key(0) {
		return nil // This spares a pass over a constant.
	}
	for i, class := range label.Codes {
		if key(i) != key(firsts[class]) {
			return nil
		}
	}
	pairs := Pairing{}
	for class, first := range firsts {
		if first >= 0 {
			pairs[label.Levels[class]] = cell(first)
		}
	}
	return pairs
}

// mergeTwins takes in the twins of later rows, before those are counted.
func (s *Survey) mergeTwins(later map[int]Pairing) {
	if s.Rows == 0 {
		s.Twins = later
		return
	}
	for j, pairs := range s.Twins {
		agree := later[j] != nil
		for class, value := range later[j] {
			earlier, known := pairs[class]
			agree = agree && (!known || earlier == value)
			pairs[class] = value
		}
		if !agree {
			delete(s.Twins, j)
		}
	}
}

// leaveOutTwins takes them out of a fit, unless they are its only inputs. A short exercise keeps them,
// and so does a truth table, whose function may well be one of its inputs.
func (p *Plan) leaveOutTwins(f *Fit, s *Survey) {
	if p.Spec.AsGiven || p.Spec.Version2 || s.Rows < telling {
		return
	}
	var twins []int
	truthTable := true
	for _, c := range f.Encoder.Columns {
		j := c.Position - 1
		values := cells(slices.Collect(maps.Values(s.Twins[j])))
		if len(values) > 1 && values.Distinct() == len(values) && 2*len(values) <= s.Rows {
			twins = append(twins, j)
		}
		truthTable = truthTable && c.Numeric() && len(s.Columns[j].Few) <= 2
	}
	if truthTable || len(twins) == len(f.Encoder.Columns) {
		return
	}
	for _, j := range twins {
		f.Encoder.Columns = slices.DeleteFunc(f.Encoder.Columns, func(c feature.Column) bool { return c.Position == j+1 })
		f.LeftOut = append(f.LeftOut, p.name(j))
		f.Notices = append(f.Notices, p.whyLeftOut(j, "columns:twin", "categorical"))
	}
}
