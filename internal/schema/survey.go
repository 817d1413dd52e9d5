package schema

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// MaxCategories is the most distinct values that a text column may have.
const MaxCategories = table.MaxLevels

// A Survey is all that fitting needs to know of the training rows. It can be
// made in parts, which merge. The zero value is a survey of no rows.
type Survey struct {
	Rows    int
	Columns []Tally
	Twins   map[int]Pairing // the columns that follow the label so far
	Indices bitset.Set      // of a sparse file: those that any row has
	Width   int             // one more than the highest index, even if its values are all 0
}

// A Tally sums up one column.
type Tally struct {
	Kind table.Kind

	Count           int       // Number: cells that are not gaps
	Mean, Low, High float64   // of those cells
	Few             []float64 // the first distinct ones, up to one more than a dozen
	Decimal         string    // as in [table.Column]

	Levels  []string // Text: as written, in order of first appearance
	Counts  []int
	Crowded bool // whether there were more than MaxCategories, and so some are not listed

	Terms *text.Counter // of free text, which has no Levels

	sum    float64 // of each number less the first, times share
	places map[string]int
}

// Survey adds to s the rows of t, which follow those surveyed so far. Where the tables end changes no result.
func (p *Plan) Survey(s *Survey, t *table.Table) {
	if p.binding != nil { // The columns of a model are settled.
		s.Rows += t.Rows
		return
	}
	p.noteTwins(s, t)
	p.surveyValues(s, t)
	for j, c := range p.columns {
		if c.text {
			s.Columns[j].addTexts(&t.Columns[j], p.Threads)
		}
	}
	s.addIndices(t)
}

func (s *Survey) addIndices(t *table.Table) {
	if t.Sparse != nil {
		s.Width = max(s.Width, t.Sparse.Cols)
		s.Indices = s.Indices.Grown(s.Width)
		s.Indices.Add(t.Sparse.Index)
	}
}

// surveyValues adds the numbers and categories of t to s, and counts its rows.
func (p *Plan) surveyValues(s *Survey, t *table.Table) {
	s.addNumbers(t)
	for j := range t.Columns {
		if c := &t.Columns[j]; c.Kind == table.Text && !p.columns[j].text {
			counts := rowsByLevel(c)
			if c.Crowded {
				counts[len(counts)-1] = 1 // It stands for all the rest.
			}
			s.Columns[j].addLevels(c.Levels, counts, c.Crowded)
		}
	}
}

func rowsByLevel(c *table.Column) []int {
	counts := make([]int, len(c.Levels))
	for _, code := range c.Codes {
		counts[code]++
	}
	return counts
}

// Summing from a value of the column keeps the mean of a constant exact.
// A share that is a power of two keeps the sum from overflowing, and rounds nothing.
const share = 0x1p-32

// addNumbers surveys the rows of t, but not their texts.
func (s *Survey) addNumbers(t *table.Table) {
	if s.Columns == nil {
		s.Columns = make([]Tally, len(t.Columns))
	}
	var tallies []*Tally
	if t.Numbers != nil {
		tallies = make([]*Tally, t.Numbers.Cols)
	}
	for j, c := range t.Columns {
		s.Columns[j].Kind = c.Kind
		if c.Kind == table.Number {
			s.Columns[j].Decimal, tallies[c.At] = c.Decimal, &s.Columns[j]
		}
	}
	if len(tallies) > 0 {
		tallyNumbers(tallies, t.Numbers, s.Rows)
	}
	s.Rows += t.Rows
}

func tallyNumbers(tallies []*Tally, x *matrix.Matrix, before int) {
	const sampled = 2000
	r := kernel.NewRanges(x.Cols, share)
	for j, c := range tallies {
		for i := 0; i < x.Rows && (before+i < sampled || c.Few == nil) && len(c.Few) <= dozen; i++ {
			c.note(x.Values[i*x.Cols+j])
		}
		if c.Few != nil {
			r.Origin[j], r.Sum[j], r.Low[j], r.High[j] = c.Few[0]*share, c.sum, c.Low, c.High
		}
	}
	r.Add(x.Values[:x.Rows*x.Cols])
	for j, c := range tallies {
		if c.Count += int(r.Count[j]); c.Count > 0 {
			c.sum, c.Low, c.High, c.Mean = r.Sum[j], r.Low[j], r.High[j], (r.Origin[j]+r.Sum[j]/float64(c.Count))/share
		}
	}
}

// note adds a number to Few, if it belongs there. The first starts the range.
func (c *Tally) note(v float64) {
	if len(c.Few) > dozen || math.IsNaN(v) || slices.Contains(c.Few, v) {
		return
	}
	if c.Few == nil {
		c.Low, c.High = v, v
	}
	c.Few = append(c.Few, v)
}

// Merge adds to s a survey of later rows, whose columns are of the same kinds.
func (s *Survey) Merge(later *Survey) {
	if later.Rows > 0 {
		s.mergeTwins(later.Twins)
	}
	s.Rows += later.Rows
	if s.Columns == nil {
		s.Columns = make([]Tally, len(later.Columns))
	}
	for j := range later.Columns {
		s.Columns[j].merge(&later.Columns[j])
	}
	s.Indices, s.Width = s.Indices.Union(later.Indices), max(s.Width, later.Width)
}

func (c *Tally) merge(later *Tally) {
	c.Kind, c.Decimal = later.Kind, later.Decimal
	for _, v := range later.Few {
		c.note(v)
	}
	if later.Count > 0 {
		c.Count, c.Low, c.High = c.Count+later.Count, min(c.Low, later.Low), max(c.High, later.High)
		part := float64(later.Count) / float64(c.Count)
		c.Mean += float64(later.Mean*part) - float64(c.Mean*part)
		c.sum = (float64(c.Mean*share) - float64(c.Few[0]*share)) * float64(c.Count)
	}
	if c.Terms == nil {
		c.Terms = later.Terms
	} else if later.Terms != nil {
		c.Terms.Merge(later.Terms)
	}
	c.addLevels(later.Levels, later.Counts, later.Crowded)
}

func (c *Tally) addLevels(levels []string, counts []int, crowded bool) {
	if c.places == nil && len(levels) > 0 {
		c.places = map[string]int{}
		for place, level := range c.Levels {
			c.places[level] = place
		}
	}
	for k, level := range levels {
		switch place, known := c.places[level]; {
		case counts[k] == 0:
		case known:
			c.Counts[place] += counts[k]
		case c.Crowded || len(c.Levels) == MaxCategories:
			c.Crowded = true
		default:
			c.places[level] = len(c.Levels)
			c.Levels, c.Counts = append(c.Levels, level), append(c.Counts, counts[k])
		}
	}
	c.Crowded = c.Crowded || crowded
}

// withRows returns a tally of the texts that at least so many rows have.
func (c *Tally) withRows(least int) *Tally {
	common := &Tally{Kind: c.Kind, Crowded: c.Crowded}
	for k, n := range c.Counts {
		if n >= least {
			common.Levels, common.Counts = append(common.Levels, c.Levels[k]), append(common.Counts, n)
		}
	}
	return common
}

// Trim bounds the memory of a survey's texts. It keeps only the commonest of a column that has too many to be
// categories: more than the limit or, once texts take more than most bytes, the largest column whose cells seldom recur.
func (p *Plan) Trim(s *Survey, most int) {
	const kept, overhead = 1000, 80
	for {
		var largest *Tally
		total, largestSize := 0, 0
		for j := range s.Columns {
			c, size := &s.Columns[j], 0
			guessed := p.isInput(j) && !p.columns[j].vouched && len(c.Levels) > kept
			if guessed && c.Crowded {
				c.keepCommonest(kept)
			}
			commonest := 0 // which may be a gap
			for k, level := range c.Levels {
				size, commonest = size+len(level)+overhead, max(commonest, c.Counts[k])
			}
			total += size
			if guessed && !c.Crowded && 2*len(c.Levels) > s.Rows-commonest && size > largestSize {
				largest, largestSize = c, size
			}
		}
		if total <= most || largest == nil {
			return
		}
		largest.keepCommonest(kept)
	}
}

func (c *Tally) keepCommonest(n int) {
	least := slices.Sorted(slices.Values(c.Counts))[len(c.Counts)-n]
	kept, ties := Tally{Kind: c.Kind, Crowded: true}, n-len(c.withRows(least+1).Levels)
	for k, rows := range c.Counts {
		if rows == least {
			ties--
		}
		if rows > least || rows == least && ties >= 0 {
			kept.Levels, kept.Counts = append(kept.Levels, c.Levels[k]), append(kept.Counts, rows)
		}
	}
	*c = kept
}
