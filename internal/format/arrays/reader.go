package arrays

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Reader returns a reader of the inputs and targets among the variables of s. Closing it leaves s open.
func (s *Set) Reader(opt format.Options) (_ table.Reader, err error) {
	defer format.Explain(s.Source, strings.ToUpper(s.Format), &err)
	c, err := newChooser(s, opt)
	if err != nil {
		return nil, err
	}
	chosen, err := c.choose()
	if err != nil {
		return nil, err
	}
	return c.read(chosen)
}

// Apart returns a reader of inputs and targets that come from sets of their own. Targets may be nil.
// Several sets of inputs are one for each class. Inputs whose Open is nil stand for a table that the caller reads:
// the reader then gives the targets alone, and inColumns says how the samples of that table lie.
func Apart(inputs []*Set, targets *Set, opt format.Options) (_ table.Reader, inColumns bool, err error) {
	all := &Set{Source: inputs[0].Source, Format: inputs[0].Format}
	defer format.Explain(all.Source, strings.ToUpper(all.Format), &err)
	c := &chooser{Set: all, opt: opt, namedInputs: true, namedTargets: targets != nil, perClass: len(inputs) > 1}
	for _, s := range inputs {
		v, err := s.only(0, (*Variable).isNumeric)
		if err != nil {
			return nil, false, err
		}
		c.inputs = append(c.inputs, v)
	}
	if targets != nil {
		v, err := targets.only(1, (*Variable).isReadable)
		if err != nil {
			return nil, false, err
		}
		c.targets = []*Variable{v}
	}
	if c.inputs[0].Open == nil && c.inputs[0].Columns != nil {
		c.opt.KnownWidth = 0 // A model finds its columns by name.
	}
	chosen, err := c.choose()
	if err != nil {
		return nil, false, err
	}
	r, err := c.read(chosen)
	return r, chosen.inputs[0].inColumns, err
}

// only returns the one variable of s that is usable or, of several, the one that has a usual name for its role.
func (s *Set) only(role int, usable func(*Variable) bool) (*Variable, error) {
	c := chooser{Set: s}
	found, _ := c.candidates("", "", usable)
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(v *Variable) bool {
			return !slices.ContainsFunc(usualNames, func(names [2]string) bool { return v.is(names[role]) })
		})
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(s.Variables) == 1:
		return nil, c.refuse(s.Variables[0])
	}
	return nil, format.Fault(s.Source, 0, "arrays:not_alone", "variables", message.List(s.Variables))
}

// rows yields the samples of a choice.
type rows struct {
	*Set
	choice
	formatName      string
	perClass        bool
	inputs, targets Sampler
	class           int           // the place of inputs in the choice
	left            int           // of its samples
	classes         []string      // if the targets are one-hot: the class of each
	marks           []format.Cell // the one-hot targets of a sample
}

func (c *chooser) read(chosen choice) (table.Reader, error) {
	first := chosen.inputs[0]
	if err := format.CheckWidth(c.opt, c.Source, chosen.targets.width()); err != nil {
		return nil, err
	}
	info := table.Info{Source: c.Source, Format: c.Format, Sparse: first.Kind == Sparse}
	if !info.Sparse && first.Open != nil {
		if err := format.CheckWidth(c.opt, c.Source, first.width()+chosen.targets.width()); err != nil {
			return nil, err
		}
		info.Names = format.NumberedNames(first.width())
	}
	r := &rows{Set: c.Set, choice: chosen, formatName: strings.ToUpper(c.Format), perClass: c.perClass}
	if err := r.openInputs(); err != nil {
		return nil, err
	}
	labels, err := r.openTargets(c.opt.OneHot)
	if err != nil {
		return nil, err
	}
	for _, name := range labels {
		info.Names, info.Labels = append(info.Names, name), append(info.Labels, len(info.Names))
	}
	total := 0
	for _, in := range chosen.inputs {
		total += in.samples()
	}
	return format.NewCells(info, r, total, c.opt, r.notices()...), nil
}

func (r *rows) openInputs() (err error) {
	in := r.choice.inputs[r.class]
	r.left = in.samples()
	if in.Open != nil {
		r.inputs, err = in.Open(in.inColumns)
	}
	return err
}

// openTargets returns the names of the labels.
func (r *rows) openTargets(oneHot bool) (labels []string, err error) {
	t := r.choice.targets
	switch {
	case r.perClass:
		return []string{"class"}, nil
	case t.Variable == nil:
		return nil, nil
	}
	oneHot = oneHot && t.width() > 1
	if oneHot {
		if err := t.each(func(cells []format.Cell) bool { oneHot = marked(cells) >= 0; return oneHot }); err != nil {
			return nil, err
		}
	}
	name, numbers := cmp.Or(t.Label, t.Name), make([]string, t.width())
	for k := range numbers {
		numbers[k] = strconv.Itoa(k + 1)
		if t.FromZero {
			numbers[k] = strconv.Itoa(k)
		}
		labels = append(labels, name+numbers[k])
	}
	switch {
	case t.Columns != nil && !t.inColumns:
		numbers, labels = t.Columns, t.Columns
	case t.width() == 1:
		labels = []string{name}
	}
	if oneHot {
		labels, r.classes, r.marks = []string{name}, numbers, make([]format.Cell, t.width())
	}
	r.targets, err = t.Open(t.inColumns)
	return labels, err
}

// marked returns the place of the only 1 among cells that are otherwise 0 or -1, or else -1.
func marked(cells []format.Cell) int {
	place := -1
	for k, cell := range cells {
		value, ok := cell.Value, cell.IsNumber
		if !ok {
			value, ok = spelling.ParseNumber(cell.Text)
		}
		switch {
		case ok && value == 1 && place < 0:
			place = k
		case !ok || value != 0 && value != -1:
			return -1
		}
	}
	return place
}

func (r *rows) notices() []*message.Message {
	first, targets := r.choice.inputs[0], r.choice.targets
	read := message.New("arrays:read_inputs", "inputs", first)
	if r.perClass {
		read = message.New("arrays:read_classes", "inputs", message.And(r.choice.inputs))
	} else if targets.Variable != nil {
		read = message.New("arrays:read_both", "inputs", first, "targets", targets)
	}
	way, other := "arrays:in_rows", table.InColumns
	if first.inColumns {
		way, other = "arrays:in_columns", table.InRows
	}
	read = message.New(way, "read", read)
	if r.either && !first.FromZero {
		read = message.New("arrays:or_else", "read", read, "other", string(other))
	}
	notices := []*message.Message{read}
	for _, v := range append(slices.Clone(r.choice.inputs), targets) {
		if v.Variable != nil {
			notices = append(notices, v.Notices...)
		}
	}
	if r.classes != nil {
		notices = append(notices, message.New("arrays:one_hot", "name", targets.Name, "classes", message.List(r.classes)))
	}
	return notices
}

func (r *rows) Next(row *format.Row) (err error) {
	if r.left == 0 && r.class == len(r.choice.inputs)-1 {
		return io.EOF
	}
	defer format.Explain(r.Source, r.formatName, &err)
	if r.left == 0 {
		r.class++
		if err := r.openInputs(); err != nil {
			return err
		}
	}
	r.left--
	switch inputs := r.inputs.(type) {
	case *Dense:
		row.Numbers, err = inputs.numbers()
	case SparseSampler:
		row.Index, row.Values, err = inputs.Pairs()
		row.Width = r.choice.inputs[0].width() + 1
	}
	labels := row.Cells[len(row.Numbers):]
	switch {
	case err != nil:
	case r.perClass:
		labels[0] = format.Cell{Text: r.choice.inputs[r.class].Name}
	case r.classes != nil:
		if err = r.targets.Next(r.marks); err == nil {
			labels[0] = format.Cell{Text: r.classes[marked(r.marks)]}
		}
	case r.targets != nil:
		err = r.targets.Next(labels)
	}
	return err
}
