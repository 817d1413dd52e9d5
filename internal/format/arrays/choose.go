package arrays

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A choice is the inputs and the targets, which may be absent. Several inputs lie side by side, unless perClass.
type choice struct {
	perClass bool // whether each of inputs is a class
	inputs   []view
	targets  view
	either   bool // whether the samples would fit the other way too
}

// usualNames are the names of inputs and targets that need no asking, in the order tried.
var usualNames = [][2]string{
	{"p", "t"}, {"x", "y"}, {"x", "t"}, {"x", "d"}, {"p", "d"}, {"p", "y"}, {"inputs", "targets"},
	{"data", "labels"}, {"data", "label"}, {"data", "target"}, {"features", "labels"},
	{"xtrain", "ytrain"}, {"x_train", "y_train"},
}

// A chooser finds the inputs and the targets among their candidates.
type chooser struct {
	*Set
	opt                       format.Options
	inputs, targets           []*Variable
	namedInputs, namedTargets bool
	several                   bool // whether all of inputs are to be read
}

// newChooser takes as candidates the variables that opt names, or else all that could serve.
func newChooser(s *Set, opt format.Options) (c *chooser, err error) {
	c = &chooser{Set: s, opt: opt, namedInputs: opt.Inputs != "", namedTargets: opt.Targets != ""}
	c.several = strings.Contains(opt.Inputs, ",")
	if c.inputs, err = c.candidates("inputs", opt.Inputs, (*Variable).isNumeric); err != nil {
		return nil, err
	}
	c.targets, err = c.candidates("targets", opt.Targets, (*Variable).isReadable)
	return c, err
}

func (c *chooser) candidates(option, names string, usable func(*Variable) bool) (found []*Variable, _ error) {
	if names == "" {
		return slices.DeleteFunc(slices.Clone(c.Variables), func(v *Variable) bool { return !usable(v) }), nil
	}
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name)
		v := c.find(name)
		if v == nil {
			return nil, c.ask(message.New("arrays:no_variable", "option", message.Option{Name: option}, "name", name))
		}
		if !usable(v) {
			return nil, c.refuse(v)
		}
		found = append(found, v)
	}
	return found, nil
}

// find returns the variable of that name, or else of that name in any letter case, or else such a field, or nil.
func (s *Set) find(name string) *Variable {
	for _, matches := range []func(*Variable) bool{
		func(v *Variable) bool { return v.Name == name },
		func(v *Variable) bool { return strings.EqualFold(v.Name, name) },
		func(v *Variable) bool { return v.is(name) },
	} {
		if k := slices.IndexFunc(s.Variables, matches); k >= 0 {
			return s.Variables[k]
		}
	}
	return nil
}

// fit returns the way of pairing two variables that gives the most samples.
// Width, if above zero, is how many inputs a dense sample must have.
func (c *chooser) fit(inputs, targets *Variable, width int) (best choice, ok bool) {
	most := 0
	for _, crossed := range []bool{false, true} {
		for _, in := range inputs.views(c.opt.Samples) {
			t := view{targets, in.inColumns != crossed}
			n, labels := t.shape()
			manyFit := !crossed && targets.Kind != Letters && len(targets.Dims) <= 2 && (labels <= n || width > 0)
			widthFits := width == 0 || in.width() == width || inputs.Kind == Sparse
			if n != in.samples() || labels > 1 && !manyFit || !widthFits {
				continue
			}
			if n > most {
				best, most = choice{inputs: []view{in}, targets: t}, n
			} else if n == most && n > 1 && in != best.inputs[0] {
				best.either = true
			}
		}
	}
	return best, most > 0 && inputs != targets
}

func (c *chooser) choose() (choice, error) {
	if c.several {
		return c.chooseSeveral()
	}
	usual, likely := c.pairs()
	if len(usual) == 1 {
		return usual[0], nil
	}
	if err := c.checkUsual(); err != nil && len(usual) == 0 {
		return choice{}, err
	}
	switch {
	case len(likely) == 1:
		return likely[0], nil
	case c.namedTargets && len(likely) == 0:
		return choice{}, c.misfit()
	case !c.namedTargets && (c.opt.KnownWidth > 0 || len(likely) == 0):
		return c.chooseAlone()
	}
	return choice{}, c.ask(message.New("arrays:which_pair"))
}

// pairs returns up to two of the pairs that have the most usual names, and two of those that are likely by their sizes.
func (c *chooser) pairs() (usual, likely []choice) {
	rank := 2 * len(usualNames)
	for _, in := range c.inputs {
		for _, t := range c.targets {
			pair, ok := c.fit(in, t, c.opt.KnownWidth)
			if !ok {
				continue
			}
			k := slices.IndexFunc(usualNames, func(names [2]string) bool {
				return in.is(names[0]) && (t.is(names[1]) || c.namedTargets)
			})
			if k *= 2; strings.Contains(in.Name+t.Name, ".") { // A struct's fields come after variables of their names.
				k++
			}
			if 0 <= k && k < rank {
				usual, rank = nil, k
			}
			if k == rank && len(usual) < 2 {
				usual = append(usual, pair)
			}
			// Unless they are named, the targets are the narrower of the two, and there are several samples.
			n, labels := pair.targets.shape()
			narrow := n > 1 && labels <= min(pair.inputs[0].width(), n)
			if (narrow || c.namedInputs && c.namedTargets) && len(likely) < 2 {
				likely = append(likely, pair)
			}
		}
	}
	return usual, likely
}

// checkUsual returns an error if the file has variables of the usual names that cannot serve:
// other variables, such as weights, must not be taken in their place.
func (c *chooser) checkUsual() error {
	find := func(name string, candidates []*Variable, named bool) *Variable {
		if named {
			return candidates[0]
		}
		return c.find(name)
	}
	for _, names := range usualNames {
		in, t := find(names[0], c.inputs, c.namedInputs), find(names[1], c.targets, c.namedTargets)
		switch {
		case in == nil || t == nil || in == t:
		case !in.isNumeric():
			return c.refuse(in)
		case c.opt.KnownWidth > 0 && !c.namedTargets:
		case !t.isReadable():
			return c.refuse(t)
		case !c.namedInputs && !c.namedTargets:
			if _, ok := c.fit(in, t, 0); !ok {
				return c.ask(message.New("arrays:differ", "inputs", in.Name, "targets", t.Name))
			}
		}
	}
	return nil
}

// misfit explains why the targets that were named go with no inputs.
func (c *chooser) misfit() error {
	if len(c.inputs) != 1 {
		return c.ask(message.New("arrays:no_targets", "name", c.targets[0]))
	}
	if _, ok := c.fit(c.inputs[0], c.targets[0], 0); ok && c.opt.KnownWidth > 0 {
		return format.Fault(c.Source, 0, "arrays:other_width", "name", c.inputs[0], "n", c.opt.KnownWidth)
	}
	return format.Fault(c.Source, 0, "arrays:differ", "inputs", c.inputs[0], "targets", c.targets[0])
}

// chooseAlone finds a variable to be read alone, as a table that may have a label among its columns.
func (c *chooser) chooseAlone() (choice, error) {
	if c.opt.KnownWidth > 0 {
		return c.chooseForModel()
	}
	matrices := slices.DeleteFunc(slices.Clone(c.inputs), func(v *Variable) bool {
		rows, columns := v.size()
		return min(rows, columns) < 2 && !c.namedInputs
	})
	unread := slices.IndexFunc(c.Variables, func(v *Variable) bool { return v.Refusal != nil })
	switch {
	case len(matrices) == 0 && unread >= 0:
		return choice{}, c.refuse(c.Variables[unread])
	case len(matrices) != 1 || !c.namedInputs && slices.ContainsFunc(c.targets, longerThanSample(matrices[0])):
		return choice{}, c.ask(message.New("arrays:which_pair"))
	case matrices[0].Kind == Sparse || len(matrices[0].Dims) > 2:
		return choice{}, format.Fault(c.Source, 0, "arrays:no_targets_for", "name", matrices[0])
	}
	v, err := c.orient(matrices[0])
	return choice{inputs: []view{v}}, err
}

// longerThanSample returns a test for a variable that may be the targets of m, but has the wrong length.
func longerThanSample(m *Variable) func(*Variable) bool {
	return func(v *Variable) bool {
		return v != m && v.Kind != Letters && slices.Max(v.Dims) > slices.Min(m.Dims)
	}
}

// orient finds how the samples lie in a matrix that has their labels too.
func (c *chooser) orient(v *Variable) (view, error) {
	views := v.views(c.opt.Samples)
	if rows, columns := v.size(); len(views) == 1 || rows >= columns {
		return view{v, len(views) == 1 && views[0].inColumns}, nil
	}
	var endsInLabels [2]bool
	for k, way := range []view{{v, false}, {v, true}} {
		if way.width() > format.MaxColumns {
			continue
		}
		var last []string
		err := way.each(func(sample []float64) bool {
			last = append(last, spelling.FormatNumber(sample[len(sample)-1]))
			return len(last) < 10_000
		})
		if err != nil {
			return view{}, err
		}
		endsInLabels[k] = profile.CouldBeTargets(last)
	}
	if endsInLabels[0] && endsInLabels[1] {
		return view{}, format.Fault(c.Source, 0, "arrays:which_way", "name", v)
	}
	return view{v, !endsInLabels[0]}, nil
}

// chooseForModel finds the variable whose samples have a model's inputs, and perhaps a label.
func (c *chooser) chooseForModel() (choice, error) {
	var found []choice
	for _, v := range c.inputs {
		views := v.views(c.opt.Samples)
		having := func(width int) []view {
			return slices.DeleteFunc(slices.Clone(views), func(v view) bool { return v.width() != width })
		}
		fitting := having(c.opt.KnownWidth)
		switch {
		case len(fitting) > 0 || len(c.inputs) > 1:
		case v.Kind == Sparse:
			fitting = views[:1]
		default:
			fitting = having(c.opt.KnownWidth + 1)
		}
		if len(fitting) > 0 {
			found = append(found, choice{inputs: fitting[:1], either: len(fitting) > 1 && c.opt.KnownWidth > 1})
		}
	}
	usual := slices.DeleteFunc(slices.Clone(found), func(c choice) bool {
		return !slices.ContainsFunc([]string{"p", "x", "xtrain", "x_train"}, c.inputs[0].is)
	})
	if len(usual) == 1 {
		found = usual
	}
	switch {
	case len(found) == 0 && len(c.inputs) == 1:
		return choice{}, format.Fault(c.Source, 0, "arrays:other_width", "name", c.inputs[0], "n", c.opt.KnownWidth)
	case len(found) == 0:
		return choice{}, c.ask(message.New("arrays:no_width", "n", c.opt.KnownWidth))
	case len(found) > 1:
		return choice{}, c.ask(message.New("arrays:which_inputs"))
	case found[0].either && found[0].inputs[0].Unoriented:
		return choice{}, format.Fault(c.Source, 0, "arrays:which_way", "name", found[0].inputs[0].Variable)
	}
	return found[0], nil
}

func (c *chooser) refuse(v *Variable) error {
	return cmp.Or[error](v.Refusal, format.Fault(c.Source, 0, "arrays:not_real", "variable", v))
}

// ask returns an error that lists the variables.
func (c *chooser) ask(cause *message.Message) error {
	if len(c.Variables) == 0 {
		return format.Fault(c.Source, 0, "arrays:none")
	}
	return format.Fault(c.Source, 0, "arrays:ask", "cause", cause, "variables", message.List(c.Variables))
}
