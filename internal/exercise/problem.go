// Package exercise sets problems that can be worked by hand, and marks a student's table of steps.
//
// It has no learning step of its own. Each step that it expects, and each slip, is a run of [perceptron.Train].
package exercise

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/separate"
)

// A Problem is rows, and the rule and the start to learn them by.
type Problem struct {
	Data    *perceptron.Dataset
	Options perceptron.Options

	witness *separate.Result // if it was set as one that cannot be separated
}

// A Shape is the kind of problem to set. Inputs or Classes of 0 are those of the start weights, or else 2.
type Shape struct {
	Inputs, Classes int
	Inseparable     bool
}

// What a set may be asked for, and what keeps a problem small enough to work by hand.
const (
	mostProblems, mostInputs, mostClasses = 1000, 6, 4

	fewestUpdates, mostUpdates = 2, 12
	mostPasses                 = 6 // with the one that confirms
	largestInput               = 3
	mostDigits                 = 4  // of any number in the key
	largestDenominator         = 12 // in a witness

	mostDraws = 5000 // for one problem
)

func refusal(id string, args ...any) error {
	return &perceptron.OptionError{Cause: message.New(id, args...)}
}

// ByHand returns an error unless a student can take the steps of a rule on paper.
func ByHand(o perceptron.Options) error {
	o = o.WithDefaults(1)
	rules := []perceptron.Rule{perceptron.Online, perceptron.Batch, perceptron.Margin, perceptron.Dual}
	if !slices.Contains(rules, o.Rule) {
		return refusal("exercise:other_rule", "rule", o.Rule, "rules", message.Or(rules))
	}
	for _, option := range []struct {
		name  string
		given bool
	}{
		{"scale", *o.Scale},
		{"shuffle", *o.Shuffle},
		{"normalize", o.Normalize},
		{"penalty", o.Penalty != ""},
		{"class-weight", o.Balanced || len(o.ClassWeights) > 0},
		{"init", o.RandomStart || o.From != nil},
		{"arithmetic", o.Arithmetic == perceptron.Float64},
	} {
		if option.given {
			return refusal("exercise:not_by_hand", "option", message.Option{Name: option.name})
		}
	}
	return o.Validate()
}

// Generate returns count different problems for a rule. Its Seed chooses them, and a larger set begins with a smaller.
func Generate(ctx context.Context, rule perceptron.Options, shape Shape, count int) ([]Problem, error) {
	shape, rule.Start = shape.fit(rule.Start)
	err := cmp.Or(ByHand(rule), within("count", count, 1, mostProblems),
		within("inputs", shape.Inputs, 1, mostInputs), within("classes", shape.Classes, 2, mostClasses))
	if err != nil {
		return nil, err
	}
	random, seen := rand.New(rand.NewPCG(rule.Seed, 0xe8)), map[string]bool{}
	var set []Problem
	for draws := 0; len(set) < count; draws++ {
		if draws == mostDraws {
			return nil, refusal("exercise:too_few", "n", len(set), "count", count)
		}
		rows, classes := shape.draw(random)
		key := identity(rows, classes)
		if seen[key] || !varied(rows) {
			continue
		}
		seen[key] = true
		p, suits, err := shape.try(ctx, rule, rows, classes)
		if err != nil {
			return nil, err
		}
		if suits {
			set, draws = append(set, p), 0
		}
	}
	return set, nil
}

func within(name string, n, least, most int) error {
	if least <= n && n <= most {
		return nil
	}
	return refusal("exercise:out_of_range", "option", message.Option{Name: name}, "least", least, "most", most)
}

// fit completes the shape by the start, and turns a lone neuron's weights into a row.
func (s Shape) fit(start *perceptron.Layer) (Shape, *perceptron.Layer) {
	if start != nil && len(start.Weights) > 0 {
		if len(start.Weights[0]) == 1 && s.Classes <= 2 {
			start = &perceptron.Layer{Weights: [][]float64{slices.Concat(start.Weights...)}, Bias: start.Bias}
		}
		s.Inputs, s.Classes = cmp.Or(s.Inputs, len(start.Weights[0])), cmp.Or(s.Classes, max(2, len(start.Weights)))
	}
	s.Inputs, s.Classes = cmp.Or(s.Inputs, 2), cmp.Or(s.Classes, 2)
	return s, start
}

// draw returns rows of small whole numbers, and a class for each from 0. Two classes need inputs + 2 rows to overlap.
func (s Shape) draw(random *rand.Rand) (rows [][]float64, classes []int) {
	count := max(4, s.Inputs+1, s.Classes)
	if s.Inseparable {
		count = max(4, s.Inputs+s.Classes)
	}
	for i := range count {
		row := make([]float64, s.Inputs)
		for j := range row {
			row[j] = float64(random.IntN(2*largestInput+1) - largestInput)
		}
		class := i
		if i >= s.Classes {
			class = random.IntN(2)
		}
		rows, classes = append(rows, row), append(classes, class)
	}
	random.Shuffle(count, func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	return rows, classes
}

// identity is the same for two problems that differ only in the order of their rows.
func identity(rows [][]float64, classes []int) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprint(row, classes[i])
	}
	slices.Sort(lines)
	return strings.Join(lines, ";")
}

// varied reports whether the rows all differ, and no input is constant.
func varied(rows [][]float64) bool {
	for i, row := range rows {
		if slices.ContainsFunc(rows[:i], func(other []float64) bool { return slices.Equal(row, other) }) {
			return false
		}
	}
	for j, first := range rows[0] {
		if !slices.ContainsFunc(rows, func(row []float64) bool { return row[j] != first }) {
			return false
		}
	}
	return true
}

// try makes a problem of some rows, and reports whether it suits the shape and a hand calculation.
func (s Shape) try(ctx context.Context, rule perceptron.Options, rows [][]float64, classes []int) (Problem, bool, error) {
	targets := make([]int, len(classes))
	for i, class := range classes {
		targets[i] = s.target(rule, class)
	}
	d, err := perceptron.NewDataset(rows, targets)
	if err != nil {
		return Problem{}, false, err
	}
	p := Problem{Data: d, Options: rule}
	if misfit := (train.Start{Given: rule.Start}).Misfit(p.neurons(), s.Inputs); misfit != nil {
		return p, false, &perceptron.OptionError{Cause: misfit}
	}
	if s.Inseparable {
		p.witness, err = overlap(ctx, d)
		return p, p.witness != nil, err
	}
	suits, err := p.isShort(ctx)
	return p, suits, err
}

// target returns a class as the rule's books write it.
func (s Shape) target(rule perceptron.Options, class int) int {
	switch {
	case s.Classes > 2:
		return class + 1
	case rule.Transfer == perceptron.Hardlims || rule.UsesMargin():
		return 2*class - 1
	}
	return class
}

// isShort reports whether the run ends soon, and has only short numbers.
func (p Problem) isShort(ctx context.Context) (bool, error) {
	o := p.Options
	limit := o.WithDefaults(1).Epochs
	o.Epochs = min(limit, mostPasses)
	res, err := perceptron.Train(ctx, p.Data, o)
	if err != nil {
		return false, err
	}
	confirmed := res.Epochs < o.Epochs
	ended := confirmed || limit <= mostPasses || o.MaxUpdates > 0 && res.Updates == o.MaxUpdates
	if !ended || res.Arithmetic != perceptron.Exact || res.Updates < fewestUpdates || res.Updates > mostUpdates {
		return false, nil
	}
	steps, _, err := run(ctx, p.Data, p.Options)
	isLong := func(v float64) bool {
		return len(strings.NewReplacer("-", "", ".", "").Replace(trace.Number(v, true))) > mostDigits
	}
	return !slices.ContainsFunc(steps.Steps, func(s perceptron.Step) bool {
		return slices.ContainsFunc(slices.Concat(s.Net, s.After.Bias, slices.Concat(s.After.Weights...)), isLong)
	}), err
}

// overlap returns a witness in simple fractions that the first two classes overlap, or nil.
// Then no plane parts them, whatever the rule does with the bias and the other classes.
func overlap(ctx context.Context, d *perceptron.Dataset) (*separate.Result, error) {
	var opt separate.Options
	second := make([]bool, d.X.Rows)
	for i, class := range d.Y[0] {
		if second[i] = class == 1; class <= 1 {
			opt.Rows = append(opt.Rows, i)
		}
	}
	found, err := separate.Neuron(ctx, d.X, second, opt)
	if err != nil || found.Separable {
		return nil, err
	}
	for _, s := range found.Witness {
		if denominator := s.Share.Denom(); !denominator.IsInt64() || denominator.Int64() > largestDenominator {
			return nil, nil
		}
	}
	return found, nil
}

func run(ctx context.Context, d *perceptron.Dataset, o perceptron.Options) (*trace.Trace, *perceptron.Result, error) {
	o.OnStart, o.OnStep, o.OnEpoch = nil, nil, nil
	steps := trace.Record(&o)
	res, err := perceptron.Train(ctx, d, o)
	return steps, res, err
}

func (p Problem) neurons() int { return layer.Neurons(p.Data.Labels) }

func (p Problem) start() perceptron.Layer {
	return train.Start{Given: p.Options.Start}.Layer(p.neurons(), p.Data.X.Cols)
}

func (p Problem) input(row int) []float64 {
	return p.Data.X.DenseRow(make([]float64, p.Data.X.Cols), row)
}

// competes reports whether the neurons are classes that vie for each row.
func (p Problem) competes() bool {
	return layer.ManyClasses(p.Data.Labels) && p.Options.WithDefaults(1).Multiclass != perceptron.OneVsRest
}

func (p Problem) isBatch() bool { return p.Options.Rule == perceptron.Batch }
