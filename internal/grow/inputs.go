// Package grow gives a model the inputs that later rows bring: words, categories and sparse inputs. It widens the
// ranges of its numbers too. A run on a file and a learner of single rows grow their models in this one way.
//
// A late input has a weight of its own, and feeds no lift. While a model grows, late inputs follow all those that it
// started with, so that adding one moves no other. [Inputs.Settled] then puts each with its column.
package grow

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/internal/train"
)

// maxCategories is the most that a column may grow to, as in a first file.
const maxCategories = 100_000

// Inputs are those of a model that grows. Goroutines may share them while none adds anything.
type Inputs struct {
	// Start is the encoder that they started as, but with the ranges so far.
	Start *feature.Encoder
	// Classes is how many the model has. Many leave less room for inputs.
	Classes int

	width   int // of Start
	late    []Late
	columns []column
	indices map[int]int32 // the place in late of each late indexed input
	count   int           // of the indexed inputs, up to the highest
	texts   int           // columns of free text
}

// A Late input is a category or a term of a column, or else an indexed input.
type Late struct {
	Column   int        `json:"column,omitzero"` // from 0
	Category string     `json:"category,omitempty"`
	Term     *text.Term `json:"term,omitempty"` // only in [Inputs.Saved]
	Index    int        `json:"index,omitzero"` // less Indexed.First
}

type column struct {
	first int     // its first input in Start
	late  []int32 // the places of its late inputs

	terms      *text.Growing
	categories spelling.Matcher // those of Start
	byKey      map[string]int32 // the place of each late category
}

// New starts from e, which does not change.
func New(e *feature.Encoder, classes int) *Inputs {
	in := &Inputs{Start: clone(e), Classes: classes, width: e.Width(), indices: map[int]int32{}}
	if e.Indexed != nil {
		in.count = e.Indexed.Count
	}
	first := 0
	in.columns = make([]column, len(e.Columns))
	for k := range e.Columns {
		c, own := &e.Columns[k], &in.columns[k]
		own.first = first
		first += c.Width()
		switch c.Kind {
		case feature.Text:
			own.terms = text.NewGrowing(c.Vocabulary)
			in.texts++
		case feature.Category:
			own.categories, own.byKey = spelling.NewMatcher(c.Categories), map[string]int32{}
		}
	}
	return in
}

// clone returns a copy of e whose columns may be changed, with their ranges.
func clone(e *feature.Encoder) *feature.Encoder {
	columns := slices.Clone(e.Columns)
	for k := range columns {
		columns[k].Range = slices.Clone(columns[k].Range)
	}
	return &feature.Encoder{
		Header: e.Header, FileColumns: e.FileColumns, Weight: e.Weight, Missing: e.Missing,
		Columns: columns, Indexed: e.Indexed, Lifts: e.Lifts,
	}
}

// Started is the width of Start.
func (in *Inputs) Started() int { return in.width }

// Width is the number of inputs, with the late ones.
func (in *Inputs) Width() int { return in.width + len(in.late) }

// SettledWidth is the width of [Inputs.Settled]. Indexed inputs take a place for every index up to the highest.
func (in *Inputs) SettledWidth() int {
	if in.Start.Indexed != nil {
		return in.width - in.Start.Indexed.Count + in.count
	}
	return in.Width()
}

// mostInputs returns how many the model has room for. Ferns see inputs only through their tests, so they get no more.
func (in *Inputs) mostInputs() int {
	if in.Start.Ferns.Width() > 0 {
		return 0
	}
	if in.Classes <= 2 {
		return feature.MaxInputs
	}
	return train.MaxWeights / in.Classes
}

// Stopped returns the notice for a model that has had no room for some input.
func (in *Inputs) Stopped() *message.Message {
	if in.Start.Ferns.Width() > 0 {
		return message.New("resume:ferns_fixed")
	}
	return message.New("resume:full")
}

// Widen takes two numbers into the range of column k, if it has one. NaN is none.
func (in *Inputs) Widen(k int, low, high float64) {
	r := in.Start.Columns[k].Range
	if r != nil && low < r[0] {
		r[0] = low
	}
	if r != nil && high > r[1] {
		r[1] = high
	}
}

// category returns the input of a cell of column k, or -1.
func (in *Inputs) category(k int, cell string) int {
	c := &in.columns[k]
	if category := c.categories.Find(cell); category >= 0 {
		return c.first + category
	}
	if place, found := c.byKey[spelling.NameKey(cell)]; found {
		return in.width + int(place)
	}
	return -1
}

// Each of the methods that add inputs reports whether there was room.

// AddCategory adds what so many rows have in column k. One that lists only its common categories takes no rare one.
func (in *Inputs) AddCategory(k int, cell string, rows int) (roomy bool) {
	const common = 5
	c, own := &in.Start.Columns[k], &in.columns[k]
	switch {
	case in.category(k, cell) >= 0, spelling.IsGap(cell), c.Partial && rows < common:
		return true
	case len(c.Categories)+len(own.late) >= maxCategories || in.Width() >= in.mostInputs():
		c.Closed = false // The model has learnt from rows that have others.
		return false
	}
	own.byKey[spelling.NameKey(cell)] = in.add(Late{Column: k, Category: cell})
	return true
}

// AddTexts adds the terms that some texts of column k have.
func (in *Inputs) AddTexts(k int, texts *text.Counter) (roomy bool) {
	defer in.listTerms(k)
	return in.columns[k].terms.Merge(texts.Vocabulary(text.MostTerms(in.Classes, in.texts)), in.mostTerms(k))
}

func (in *Inputs) mostTerms(k int) int {
	return min(text.MostTerms(in.Classes, in.texts), in.columns[k].terms.Width()+in.mostInputs()-in.Width())
}

// listTerms makes late inputs of the terms that column k has just gained.
func (in *Inputs) listTerms(k int) {
	c := &in.columns[k]
	for range c.terms.Width() - in.Start.Columns[k].Width() - len(c.late) {
		in.add(Late{Column: k})
	}
}

// AddIndex adds indexed input j. That is -1 for the index 0, where the model's count from 1.
func (in *Inputs) AddIndex(j int) (roomy bool) {
	indexed := in.Start.Indexed
	if _, known := in.indices[j]; known || indexed.Seen(j) {
		return true
	}
	count := max(in.count, j+1)
	if max(in.SettledWidth()+count-in.count, in.Width()) >= in.mostInputs() {
		return false
	}
	in.count, in.indices[j] = count, in.add(Late{Index: j})
	return true
}

func (in *Inputs) add(l Late) (place int32) {
	place = int32(len(in.late))
	in.late = append(in.late, l)
	if in.Start.Indexed == nil {
		in.columns[l.Column].late = append(in.columns[l.Column].late, place)
	}
	return place
}

// AddRow adds all that a plain row brings. The row is one that [Inputs.Encode] takes.
func (in *Inputs) AddRow(plain feature.Row) (roomy bool) {
	roomy = true
	if in.Start.Indexed != nil {
		for k, v := range plain.Values {
			roomy = (!counts(v) || in.AddIndex(plain.Input(k))) && roomy
		}
		return roomy
	}
	for k := range in.columns {
		switch c := &in.columns[k]; {
		case len(plain.Cells) == 0:
			if in.Start.Columns[k].Range != nil {
				v := plain.At(c.first)
				in.Widen(k, v, v)
			}
		case c.terms != nil:
			roomy = c.terms.Learn(plain.Cells[k].Text, in.mostTerms(k)) && roomy
			in.listTerms(k)
		case c.byKey != nil:
			roomy = in.AddCategory(k, plain.Cells[k].Text, 1) && roomy
		default:
			in.Widen(k, plain.Cells[k].Number, plain.Cells[k].Number)
		}
	}
	return roomy
}

// counts reports whether the value of a late indexed input is one to learn from.
func counts(v float64) bool { return v != 0 && kernel.Finite(v*v) }

// Sibling returns an input of Start that is scaled as a late one should be, or -1 for an indexed input.
func (in *Inputs) Sibling(input int) int {
	if in.Start.Indexed != nil {
		return -1
	}
	return in.columns[in.late[input-in.width].Column].first
}
