package arrays

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// chooseSeveral lays several inputs side by side if there are targets, or if a model needs them all.
// Otherwise each is a class.
func (c *chooser) chooseSeveral() (choice, error) {
	if c.namedTargets {
		return c.chooseBeside()
	}
	classes, err := c.chooseClasses()
	if err != nil && c.opt.KnownWidth > 0 {
		if beside, err := c.chooseBeside(); err == nil {
			return beside, nil
		}
	}
	return classes, err
}

// chooseBeside lays each of the inputs so that it has as many samples as the first, and as the targets.
func (c *chooser) chooseBeside() (chosen choice, _ error) {
	first := c.inputs[0]
	samples := slices.MaxFunc(first.views(c.opt.Samples), func(a, b view) int { return a.samples() - b.samples() }).samples()
	if c.namedTargets {
		pair, ok := c.fit(first, c.targets[0], 0)
		if !ok {
			return chosen, format.Fault(c.Source, 0, "arrays:differ", "inputs", first, "targets", c.targets[0])
		}
		chosen.targets, samples = pair.targets, pair.targets.samples()
	}
	width := 0
	for _, v := range c.inputs {
		views := v.views(c.opt.Samples)
		k := slices.IndexFunc(views, func(v view) bool { return v.samples() == samples })
		switch {
		case v.Kind == Sparse:
			return chosen, format.Fault(c.Source, 0, "arrays:sparse_beside", "name", v)
		case k < 0:
			return chosen, format.Fault(c.Source, 0, "arrays:differ", "inputs", v, "targets", cmp.Or(chosen.targets.Variable, first))
		}
		chosen.inputs, width = append(chosen.inputs, views[k]), width+views[k].width()
	}
	if c.opt.KnownWidth > 0 && width != c.opt.KnownWidth {
		return chosen, format.Fault(c.Source, 0, "arrays:other_width", "name", message.And(c.inputs), "n", c.opt.KnownWidth)
	}
	return chosen, nil
}

// chooseClasses lays a matrix for each class the one way in which they have the same inputs, or that gives more samples.
func (c *chooser) chooseClasses() (best choice, _ error) {
	most := 0
	for _, first := range c.inputs[0].views(c.opt.Samples) {
		way := choice{perClass: true}
		samples, fits := 0, c.opt.KnownWidth == 0 || first.width() == c.opt.KnownWidth || first.Kind == Sparse
		for _, v := range c.inputs {
			in := view{v, first.inColumns}
			way.inputs, samples = append(way.inputs, in), samples+in.samples()
			fits = fits && in.width() == first.width() && v.Kind == first.Kind
		}
		switch {
		case fits && samples == most:
			return best, format.Fault(c.Source, 0, "arrays:which_way", "name", first.Variable)
		case fits && samples > most:
			best, most = way, samples
		}
	}
	if most == 0 {
		return best, format.Fault(c.Source, 0, "arrays:classes_differ", "variables", message.And(c.inputs))
	}
	return best, nil
}

var trainWord = spelling.Pattern(`(?i)train(ing)?`)

// twin returns the variable that holds the test rows of v, as x_test does for x_train or x, or nil.
func (s *Set) twin(v *Variable) *Variable {
	for _, name := range []string{trainWord().ReplaceAllString(v.Name, "test"), v.Name + "_test", v.Name + "test"} {
		if twin := s.find(name); twin != nil && twin != v && twin.isReadable() {
			return twin
		}
	}
	return nil
}

// wantsTest reports whether test rows are to be read in place of the chosen ones, if the file has any.
// Only a prediction needs no targets for them.
func (c *chooser) wantsTest(chosen choice) bool {
	switch {
	case c.opt.Test:
		return true
	case c.namedInputs || c.namedTargets:
		return false
	}
	return c.opt.EveryRow || c.opt.Scored && chosen.targets.Variable != nil && c.twin(chosen.targets.Variable) != nil
}

// chooseTest returns the test rows that a file keeps beside the chosen ones, or these if it has none.
func (c *chooser) chooseTest(chosen choice) (choice, error) {
	test := &chooser{Set: c.Set, opt: c.opt, namedInputs: true, several: c.several}
	for _, in := range chosen.inputs {
		twin := c.twin(in.Variable)
		if twin == nil || !twin.isNumeric() {
			return chosen, nil
		}
		test.inputs = append(test.inputs, twin)
	}
	if chosen.targets.Variable != nil {
		if twin := c.twin(chosen.targets.Variable); twin != nil {
			test.targets, test.namedTargets = []*Variable{twin}, true
		} else if !c.opt.EveryRow {
			return chosen, format.Fault(c.Source, 0, "arrays:no_targets_for", "name", test.inputs[0])
		}
	}
	return test.choose()
}
