// Package feature turns the columns of a table into a perceptron's inputs and
// classes: it fills gaps, one-hot encodes categories, lifts and scales. All of
// it is fitted once, on the training rows, and stored in the model.
package feature

import (
	"sort"
	"strconv"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/message"
)

// An Encoder makes the inputs of one row. The plain inputs come first, from
// Columns or from Indexed, and then those of the Lifts. It must not change once it has read a row by name.
type Encoder struct {
	// Header and FileColumns describe the training file. They let a file with no names be matched by position.
	Header      bool `json:"header"`
	FileColumns int  `json:"file_columns"`
	// Weight names the column of sample weights. A run that goes on from the model reads it, if its file has it.
	Weight string `json:"weight_column,omitempty"`
	// Missing are further spellings of a gap, which hold for every file and for rows that are given by name.
	Missing []string `json:"missing,omitempty"`

	Columns []Column `json:"columns,omitempty"`
	Indexed *Indexed `json:"indexed,omitempty"`
	Lifts

	categories atomic.Value // a []names.Matcher, one for each column, once a row has been read by name
}

// A Kind says what a column holds.
type Kind string

// The kinds of column.
const (
	Number   Kind = "number"   // one input
	Category Kind = "category" // an input for each category, which is 1 or 0
	Text     Kind = "text"     // free text: an input for each term of its vocabulary
)

// A Column is the source of one or more plain inputs.
type Column struct {
	Name       string   `json:"name"`
	Kind       Kind     `json:"kind,omitempty"`
	Position   int      `json:"position"`             // in the training file, from 1
	Fill       float64  `json:"fill,omitempty"`       // stands in for a gap among numbers
	Categories []string `json:"categories,omitempty"` // a gap or any other text sets none of them

	// Damping, from 0 to 0.9, shrinks the column's inputs when they are scaled, if they seem mostly noise.
	Damping float64 `json:"damping,omitzero"`

	Vocabulary *Vocabulary `json:"vocabulary,omitempty"`

	// How the training file wrote its numbers; see [Column.Parse].
	Decimal string `json:"decimal,omitempty"` // "," for decimal commas
	Unit    string `json:"unit,omitempty"`
	Date    string `json:"date,omitempty"` // the layout, as package time writes it, of dates that count days

	// What the training file held, if it had rows enough to tell. A file that is unlike it can then be refused.
	Range   []float64 `json:"range,omitempty"`   // the least and the greatest number
	Closed  bool      `json:"closed,omitempty"`  // whether new categories had ceased to come
	Partial bool      `json:"partial,omitempty"` // whether Categories are only the common ones
}

// Indexed inputs are those of a sparse file, known by number alone.
type Indexed struct {
	First  int      `json:"first"` // the index of input 0
	Count  int      `json:"count"`
	Unseen [][2]int `json:"unseen,omitempty"` // the runs of indices, ends included, that no training row had
}

func numbered(stem string, n int) string { return stem + strconv.Itoa(n) }

// Numeric reports whether c holds numbers.
func (c *Column) Numeric() bool { return c.Kind == Number }

// Width is the number of inputs that c gives.
func (c *Column) Width() int {
	if c.Vocabulary != nil {
		return c.Vocabulary.Width()
	}
	return max(1, len(c.Categories))
}

// PlainWidth is the number of inputs before any lift.
func (e *Encoder) PlainWidth() int {
	if e.Indexed != nil {
		return e.Indexed.Count
	}
	n := 0
	for j := range e.Columns {
		n += e.Columns[j].Width()
	}
	return n
}

// Width is the number of inputs.
func (e *Encoder) Width() int { return e.PlainWidth() + e.added() }

// Names returns the name of each input, such as height, colour=red, p1*p2 or cos7.
func (e *Encoder) Names() []string {
	names := e.plainNames()
	for l := range e.all() {
		names = l.appendNames(names)
	}
	return names
}

// Namer returns a function that gives one of [Encoder.Names]. It spares a wide sparse model the list of them all.
func (e *Encoder) Namer() func(input int) string {
	if e.Indexed != nil && !e.Lifted() {
		return func(input int) string { return numbered("x", e.Indexed.First+input) }
	}
	names := e.Names()
	return func(input int) string { return names[input] }
}

// plainNames returns the names of the plain inputs alone.
func (e *Encoder) plainNames() []string {
	names := make([]string, 0, e.PlainWidth())
	if e.Indexed != nil {
		for j := range e.Indexed.Count {
			names = append(names, numbered("x", e.Indexed.First+j))
		}
	}
	for _, c := range e.Columns {
		if c.Numeric() {
			names = append(names, c.Name)
		}
		for _, category := range c.Categories {
			names = append(names, c.Name+"="+category)
		}
		for j := 0; c.Kind == Text && j < c.Width(); j++ {
			term, _ := c.Vocabulary.Term(j)
			names = append(names, c.Name+":"+term)
		}
	}
	return names
}

// Restore brings up to date an encoder from a file of that version. In version 1 a column's kind was implied.
func (e *Encoder) Restore(version int) error {
	for j := 0; version == 1 && j < len(e.Columns); j++ {
		c := &e.Columns[j]
		c.Kind = Number
		if len(c.Categories) > 0 {
			c.Kind = Category
		}
	}
	return nil
}

// Validate checks that the parts of e fit together, as they may not in a damaged file.
func (e *Encoder) Validate() error {
	if (e.Indexed == nil) == (len(e.Columns) == 0) {
		return message.New("model:columns_or_indexed")
	}
	if in := e.Indexed; in != nil && !in.valid() {
		return message.New("model:bad_indexed", "count", in.Count, "first", in.First)
	}
	last := 0
	for _, c := range e.Columns {
		if c.Position <= last || c.Position > e.FileColumns {
			return message.New("model:bad_position", "name", c.Name, "position", c.Position, "columns", e.FileColumns)
		}
		if !c.valid() {
			return message.New("model:bad_kind", "name", c.Name, "kind", c.Kind)
		}
		last = c.Position
	}
	first := e.PlainWidth()
	for l := range e.all() {
		besideFerns := l != &e.Gaps && l != e.Ferns && e.Ferns.Width() > 0
		if besideFerns || !l.fits(first, e.PlainWidth()) {
			return message.New("model:bad_lift", "n", e.PlainWidth())
		}
		first += l.width()
	}
	return nil
}

func (c *Column) valid() bool {
	if c.Kind == Text || c.Vocabulary != nil {
		return c.Kind == Text && c.Vocabulary != nil && c.Vocabulary.Valid() && c.Categories == nil && c.Range == nil &&
			!c.Closed && !c.Spelt()
	}
	if c.Kind == Number {
		return len(c.Categories) == 0 && !c.Closed && (c.Range == nil || len(c.Range) == 2)
	}
	return c.Kind == Category && len(c.Categories) > 0 && c.Range == nil && !c.Spelt() && 0 <= c.Damping && c.Damping < 1
}

// Seen reports whether input j is one that a training row had.
func (in *Indexed) Seen(j int) bool {
	index := j + in.First
	k := sort.Search(len(in.Unseen), func(k int) bool { return in.Unseen[k][1] >= index })
	return 0 <= j && j < in.Count && (k == len(in.Unseen) || index < in.Unseen[k][0])
}

func (in *Indexed) valid() bool {
	next := in.First
	for _, run := range in.Unseen {
		if run[0] < next || run[1] < run[0] || run[1] >= in.First+in.Count {
			return false
		}
		next = run[1] + 1
	}
	return (in.First == 0 || in.First == 1) && 0 < in.Count && in.Count <= MaxInputs
}

// A Scaler maps input j to (x - Centre[j])·Factor[j]. A product is first made that of the centred inputs.
// A sparse matrix must store, in every row, each input whose centre is not 0.
type Scaler struct {
	Centre []float64 `json:"centre"`
	Factor []float64 `json:"factor"`
}
