package arrays

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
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
	if err == nil && c.wantsTest(chosen) {
		chosen, err = c.chooseTest(chosen)
	}
	if err != nil {
		return nil, err
	}
	return c.read(chosen)
}

// Apart returns a reader of inputs and targets that come from sets of their own. Targets may be nil.
// Several sets of inputs with no targets are one for each class. Inputs with no values stand for a table that the caller reads:
// the reader then gives the targets alone, and inColumns says how the samples of that table lie.
func Apart(inputs []*Set, targets *Set, opt format.Options) (_ table.Reader, inColumns bool, err error) {
	all := &Set{Source: inputs[0].Source, Format: inputs[0].Format}
	defer format.Explain(all.Source, strings.ToUpper(all.Format), &err)
	c := &chooser{Set: all, opt: opt, namedInputs: true, namedTargets: targets != nil, several: len(inputs) > 1}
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
	if c.inputs[0].open == nil && c.inputs[0].Columns != nil {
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

// read returns a reader of the chosen variables.
func (c *chooser) read(chosen choice) (table.Reader, error) {
	all := format.Columns{Info: table.Info{Source: c.Source, Format: c.Format}, Notices: c.notices(chosen)}
	stacks, width := slices.Collect(slices.Chunk(chosen.inputs, 1)), 0
	if chosen.perClass {
		stacks = [][]view{chosen.inputs}
	}
	for _, in := range stacks[0] {
		all.Rows += in.samples()
	}
	for _, views := range stacks {
		if views[0].Kind != Sparse && views[0].open != nil {
			width += views[0].width()
		}
		if err := format.CheckWidth(c.opt, c.Source, width+chosen.targets.width()); err != nil {
			return nil, err
		}
		if err := c.addInputs(&all, views); err != nil {
			return nil, err
		}
	}
	all.Info.Names = layout.NumberedNames(width)
	if c.Script != nil {
		all.Info.Script = c.Script(width)
		if c.opt.OneHotByDefault && all.Info.Script.Textbook {
			c.opt.OneHot = false
		}
	}
	switch {
	case chosen.perClass:
		classes := format.Field{Width: 1}
		for k, in := range chosen.inputs {
			classes.Texts = append(classes.Texts, in.Name)
			classes.Codes = append(classes.Codes, slices.Repeat([]int32{int32(k)}, in.samples())...)
		}
		addLabels(&all, []string{"class"}, classes)
	case chosen.targets.Variable != nil:
		if err := c.addTargets(&all, chosen.targets); err != nil {
			return nil, err
		}
	}
	return all.Reader(c.opt), nil
}

// addInputs adds the samples of views, one after another.
func (c *chooser) addInputs(all *format.Columns, views []view) error {
	if views[0].open == nil {
		return nil
	}
	inputs, err := c.open(views...)
	switch {
	case err != nil:
	case views[0].Kind == Sparse:
		all.Sparse = &format.SparseRows{Width: inputs.width + 1, Stored: inputs.stored(), Next: inputs.pairs}
	default:
		all.Fields = append(all.Fields, inputs.field(table.Number))
	}
	return err
}

func addLabels(all *format.Columns, names []string, fields ...format.Field) {
	for _, name := range names {
		all.Info.Names, all.Info.Labels = append(all.Info.Names, name), append(all.Info.Labels, len(all.Info.Names))
	}
	for _, f := range fields {
		f.Kind, f.Unsampled = table.Text, true
		all.Fields = append(all.Fields, f)
	}
}

// addTargets adds a label for each of the targets, or one for all if they are one-hot.
func (c *chooser) addTargets(all *format.Columns, t view) error {
	name := cmp.Or(t.Label, t.Name)
	var numbers, labels []string
	for k := range t.width() {
		if !t.FromZero {
			k++
		}
		numbers, labels = append(numbers, strconv.Itoa(k)), append(labels, name+strconv.Itoa(k))
	}
	switch {
	case t.Columns != nil && !t.inColumns:
		numbers, labels = t.Columns, t.Columns
	case t.width() == 1:
		labels = []string{name}
	}
	if c.opt.OneHot && t.width() > 1 {
		var codes []int32
		err := t.each(func(sample []float64) bool {
			codes = append(codes, int32(marked(sample)))
			return codes[len(codes)-1] >= 0
		})
		if err != nil {
			return err
		}
		if codes[len(codes)-1] >= 0 {
			all.Notices = append(all.Notices, message.New("arrays:one_hot", "name", t.Name, "classes", message.List(numbers)))
			addLabels(all, []string{name}, format.Field{Width: 1, Texts: numbers, Codes: codes})
			return nil
		}
	}
	fields, err := c.labelFields(t)
	addLabels(all, labels, fields...)
	return err
}

func (c *chooser) labelFields(t view) ([]format.Field, error) {
	if t.Texts == nil {
		targets, err := c.open(t)
		if err != nil {
			return nil, err
		}
		return []format.Field{targets.field(table.Text)}, nil
	}
	texts, err := t.Texts(t.inColumns)
	fields := slices.Repeat([]format.Field{{Width: 1}}, t.width())
	for k, text := range texts {
		f := &fields[k%len(fields)]
		f.Texts = append(f.Texts, text)
	}
	return fields, err
}

// marked returns the place of the only 1 among values that are otherwise 0 or -1, or else -1.
func marked(values []float64) int {
	place := slices.Index(values, 1)
	for k, value := range values {
		if k != place && value != 0 && value != -1 {
			return -1
		}
	}
	return place
}

func (c *chooser) notices(chosen choice) []*message.Message {
	first, inputs, targets := chosen.inputs[0], message.And(chosen.inputs), chosen.targets
	read := message.New("arrays:read_inputs", "inputs", inputs)
	if chosen.perClass {
		read = message.New("arrays:read_classes", "inputs", inputs)
	} else if targets.Variable != nil {
		read = message.New("arrays:read_both", "inputs", inputs, "targets", targets)
	}
	way, other := "arrays:in_rows", table.InColumns
	if first.inColumns {
		way, other = "arrays:in_columns", table.InRows
	}
	read = message.New(way, "read", read)
	if chosen.either && !first.FromZero {
		read = message.New("arrays:or_else", "read", read, "other", string(other))
	}
	notices := []*message.Message{read}
	for _, v := range append(slices.Clone(chosen.inputs), targets) {
		if v.Variable != nil {
			notices = append(notices, v.Notices...)
		}
	}
	return notices
}
