package pipeline

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// A WitnessRow is one row of a witness, in the user's terms.
type WitnessRow struct {
	Index int    `json:"-"`   // in the Data's matrix, from 0
	Row   int    `json:"row"` // among the file's data rows, from 1
	Share string `json:"share"`
	Class string `json:"class"`
	Rival string `json:"rival,omitempty"` // for the argmax machine: the class that the row must beat
}

// Witness returns the rows that prove a no, or nil for any other finding.
func (f *Finding) Witness() []WitnessRow {
	if f.Proof == nil {
		return nil
	}
	var rows []WitnessRow
	for _, s := range f.Proof.Witness {
		row := WitnessRow{Index: s.Row, Row: f.data.RowNumber(s.Row), Share: s.Share.RatString(), Class: f.classOf(s.Row)}
		if f.Neuron == perceptron.AllClasses {
			row.Rival = f.Label().Classes[s.Rival]
		}
		rows = append(rows, row)
	}
	return rows
}

func (f *Finding) labelIndex() int {
	if len(f.data.Labels) > 1 {
		return f.Neuron
	}
	return 0
}

// Label returns the label that the finding is about.
func (f *Finding) Label() *feature.Label { return &f.data.Labels[f.labelIndex()] }

func (f *Finding) classOf(row int) string { return f.Label().Classes[f.data.Y[f.labelIndex()][row]] }

// Positive returns the class that the neuron fires for, or "" for the argmax machine.
func (f *Finding) Positive() string {
	if f.Neuron == perceptron.AllClasses {
		return ""
	}
	_, class := layer.TargetRows(f.data.Labels, f.data.Y, f.Neuron)
	return f.Label().Classes[class]
}

// Subject names the question, as in "setosa against the rest".
func (f *Finding) Subject() *Message {
	label := f.Label()
	switch {
	case f.Neuron == perceptron.AllClasses:
		return message.New("verdict:by_argmax")
	case len(f.data.Labels) > 1:
		return message.New("verdict:of_label", "name", label.Name)
	case len(label.Classes) > 2 || label.Rest:
		return message.New("verdict:against_rest", "class", f.Positive())
	}
	return message.New("verdict:against", "class", label.Classes[1], "other", label.Classes[0])
}

func (f *Finding) boundary() *Message { return explain.Boundary(f.data.X.Cols, f.noBias) }

// Reason tells the witness in words, or returns nil if there is none.
func (f *Finding) Reason() *Message {
	if !f.Refuted() || f.Proof.Witness == nil {
		return nil
	}
	sides := f.sides()
	var names []*Message
	for _, s := range sides {
		names = append(names, f.name(s))
	}
	var overlap *Message
	switch {
	case f.Proof.Point != nil:
		overlap = f.overlap(sides[0], sides[1])
	case len(f.Proof.Witness) == 1:
		return message.New("verdict:at_origin", "a", names[0])
	case f.Neuron == perceptron.AllClasses:
		return message.New("verdict:leads_cancel", "rows", message.And(names))
	case len(sides) == 1:
		return message.New("verdict:around_origin", "a", names[0], "boundary", f.boundary())
	default:
		overlap = message.New("verdict:same_direction", "a", names[0], "b", names[1])
	}
	return message.New("verdict:cannot_split", "overlap", overlap, "boundary", f.boundary())
}

// A side is the part of a witness that is of one class or, for a neuron, of one target.
type side []separate.Share

func (s side) even() bool {
	return !slices.ContainsFunc(s, func(other separate.Share) bool { return !sameRat(other.Share, s[0].Share) })
}

// sameRat spares the long products of Cmp.
func sameRat(a, b *big.Rat) bool { return a.Num().Cmp(b.Num()) == 0 && a.Denom().Cmp(b.Denom()) == 0 }

// sides returns the sides in the order of their first rows.
func (f *Finding) sides() []side {
	var sides []side
	for _, share := range f.Proof.Witness {
		k := slices.IndexFunc(sides, func(s side) bool { return s[0].Class == share.Class })
		if k < 0 {
			k, sides = len(sides), append(sides, nil)
		}
		sides[k] = append(sides[k], share)
	}
	return sides
}

// overlap says how two sides share a point.
func (f *Finding) overlap(a, b side) *Message {
	if len(b) == 1 && len(a) > 1 {
		a, b = b, a
	}
	id := "verdict:same_weighted_mean"
	switch {
	case len(b) == 1:
		id = "verdict:same_inputs"
	case len(a) == 1 && len(b) == 2 && b.even():
		id = "verdict:halfway"
	case len(a) == 1 && len(b) == 2:
		id = "verdict:between"
	case len(a) == 1:
		id = "verdict:average_of"
	case a.even() && b.even():
		id = "verdict:same_mean"
	}
	return message.New(id, "a", f.name(a), "b", f.name(b), "point", describePoint(f.Proof.Point))
}

// name returns, for example, "rows 1 and 4 (class 0)".
func (f *Finding) name(s side) *Message {
	label, class := f.Label(), f.classOf(s[0].Row)
	var described any = class
	switch {
	case slices.ContainsFunc(s, func(other separate.Share) bool { return f.classOf(other.Row) != class }):
		described = message.New("verdict:other_classes")
	case len(f.data.Labels) > 1:
		described = label.Name + " = " + class
	case !label.Rest || class != label.Classes[0]:
		described = message.New("verdict:class", "class", class)
	}
	var rows []int
	for _, share := range s {
		rows = append(rows, f.data.RowNumber(share.Row))
	}
	return message.New("verdict:rows_of", "rows", message.RowNumbers(slices.Compact(rows)), "class", described)
}

func describePoint(point []float64) any {
	const most = 8
	if len(point) > most {
		return message.New("verdict:same_point")
	}
	parts := make([]string, len(point))
	for j, v := range point {
		parts[j] = strconv.FormatFloat(v+0, 'f', -1, 64)
		if len(parts[j]) > 14 {
			parts[j] = strconv.FormatFloat(v, 'g', 6, 64)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
