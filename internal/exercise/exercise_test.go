package exercise

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomProblem mixes the rule's choices. Its numbers are exact in binary, as the naive student needs.
func randomProblem(t *testing.T, r *rand.Rand) Problem {
	o := perceptron.Options{
		Rule:     pick(r, perceptron.Online, perceptron.Online, perceptron.Margin, perceptron.Batch, perceptron.Dual),
		Transfer: pick(r, perceptron.Hardlim, perceptron.Hardlims),
		Rate:     pick(r, 1, 0.5, 2), Strict: r.IntN(3) == 0, Seed: r.Uint64(),
	}
	o.HasMargin = o.Rule == perceptron.Batch && r.IntN(2) == 0
	if o.UsesMargin() {
		o.Margin = pick(r, 0.0, 0, 1)
	}
	shape := Shape{Inputs: pick(r, 2, 2, 3), Classes: pick(r, 2, 2, 3)}
	if o.Rule != perceptron.Dual {
		o.Multiclass = pick(r, perceptron.OneVsRest, perceptron.Argmax, perceptron.AllRivals)
		o.NoBias = r.IntN(6) == 0
		if shape.Classes == 2 && !o.NoBias && r.IntN(2) == 0 {
			o.Start = &perceptron.Layer{Weights: [][]float64{[]float64{1, -0.5, 2}[:shape.Inputs]}, Bias: []float64{-1}}
			o.FixedBias = r.IntN(3) == 0
		}
	}
	set, err := Generate(t.Context(), o, shape, 1)
	if err != nil {
		t.Fatalf("%+v %+v: %v", o, shape, err)
	}
	return set[0]
}

// plus returns a + factor·b.
func plus(a []float64, factor float64, b []float64) []float64 {
	sum := slices.Clone(a)
	for j, v := range b {
		sum[j] += factor * v
	}
	return sum
}

// A way is a slip as the naive student makes it.
type way struct {
	cause Cause
	other bool // the bias is left out of n, and not of the update; or e is a - t
}

var ways = []way{
	{ZeroConvention, false}, {ForgottenBias, false}, {ForgottenBias, true}, {FlippedSign, false}, {FlippedSign, true},
	{MissingRate, false}, {OtherTransfer, false},
}

// naiveStep works out a row's signals, and adds its update to after.
func naiveStep(p Problem, before, after perceptron.Layer, row int, w way) perceptron.Step {
	o := p.Options.WithDefaults(1)
	s, off, rate := perceptron.Step{Row: row, Input: p.input(row)}, 0.0, o.Rate
	if (o.Transfer == perceptron.Hardlims) != (w.cause == OtherTransfer) {
		off = -1
	}
	level := map[bool]float64{true: 1, false: off}
	due := func(lead float64) bool { return lead < o.Margin || lead == o.Margin && w.cause != ZeroConvention }
	for k, weights := range before.Weights {
		n, y := before.Bias[k], p.sign(k, row)
		if w == (way{ForgottenBias, true}) {
			n = 0
		}
		for j, v := range s.Input {
			n += weights[j] * v
		}
		a := level[n > 0 || n == 0 && o.Strict == (w.cause == ZeroConvention)]
		e := level[y > 0] - a
		if o.UsesMargin() {
			e = map[bool]float64{true: y}[due(y*n)]
		}
		s.Net, s.Y, s.Margin = append(s.Net, n), append(s.Y, y), append(s.Margin, y*n)
		s.Output, s.Target, s.Factor = append(s.Output, a), append(s.Target, level[y > 0]), append(s.Factor, e)
	}
	if p.competes() {
		own, size := slices.Index(s.Y, 1), map[bool]float64{true: 1, false: 1 - off}[o.UsesMargin()]
		rivals := slices.Clone(s.Net)
		rivals[own] = -1e9
		best := slices.Index(rivals, slices.Max(rivals))
		s.Margin, s.Factor = []float64{s.Net[own] - s.Net[best]}, make([]float64, len(rivals))
		for k := range rivals {
			if (k == best || o.Multiclass == perceptron.AllRivals) && due(s.Net[own]-rivals[k]) {
				s.Factor[own], s.Factor[k] = size, -size
			}
		}
	}
	switch w {
	case way{FlippedSign, true}:
		s.Factor = plus(make([]float64, len(s.Factor)), -1, s.Factor)
	case way{FlippedSign, false}:
		rate = -rate
	case way{MissingRate, false}:
		rate = 1
	}
	for k, e := range s.Factor {
		s.Updated, after.Weights[k] = s.Updated || e != 0, plus(after.Weights[k], rate*e, s.Input)
		if !o.NoBias && !o.FixedBias && w != (way{ForgottenBias, false}) {
			after.Bias[k] += rate * e
		}
	}
	s.Error = s.Factor
	return s
}

// naiveRun returns the lines of a student who slips at one step or, under the batch rule, in that step's pass.
// It is nil if the run does not end.
func naiveRun(p Problem, at int, w way) (names []string, lines [][]float64) {
	rows, weights := p.Data.X.Rows, p.start().Clone()
	for pass := range 40 {
		after, updated := weights.Clone(), false
		for row := range rows {
			k, now := pass*rows+row, way{}
			if k == at || p.isBatch() && pass == at/rows {
				now = w
			}
			s := naiveStep(p, weights, after, row, now)
			if !p.isBatch() || row == rows-1 {
				weights = after.Clone()
			}
			s.Pass, s.After, updated = pass+1, weights, updated || s.Updated
			var values []float64
			names, values = trace.Columns(p.Options, k, s)
			lines = append(lines, values)
		}
		if !updated {
			return names, lines
		}
	}
	return names, nil
}

func answerOf(names []string, lines [][]float64, updatesOnly bool, without ...string) *Answer {
	a := new(Answer)
	kept := func(name string) bool { return !slices.Contains(without, stem(name)) }
	a.Headings = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !kept(name) })
	for _, values := range lines {
		var cells []string
		for j, v := range values {
			if kept(names[j]) {
				cells = append(cells, fmt.Sprint(v))
			}
		}
		if !updatesOnly || values[slices.Index(names, "updated")] == 1 {
			a.Lines = append(a.Lines, cells)
		}
	}
	return a
}

func TestOneSlipIsNamedOnce(t *testing.T) {
	r, named := rand.New(rand.NewPCG(1, 2)), map[Cause]int{}
	for range 800 {
		p := randomProblem(t, r)
		names, right := naiveRun(p, 0, way{})
		at, w := r.IntN(len(right)-p.Data.X.Rows), pick(r, ways...)
		_, lines := naiveRun(p, at, w)
		if lines == nil {
			continue
		}
		updatesOnly := !p.isBatch() && r.IntN(2) == 0
		without := pick(r, nil, []string{"step"}, []string{"step", "pass", "p", "updated"},
			[]string{"step", "pass", "row", "p", "updated"})
		// shown returns the cells of a run's step that the table has, up to some column.
		shown := func(run [][]float64, step, columns int) [][]string {
			if step >= len(run) || updatesOnly && run[step][slices.Index(names, "updated")] == 0 {
				return nil
			}
			return answerOf(names[:columns], [][]float64{run[step][:columns]}, false, without...).Lines
		}
		first := 0
		for first < len(right) && reflect.DeepEqual(shown(right, first, len(names)), shown(lines, first, len(names))) {
			first++
		}
		answer := answerOf(names, lines, updatesOnly, without...)
		marks, err := p.Mark(t.Context(), answer)
		if err != nil {
			t.Fatal(err)
		}
		fail := func() {
			t.Helper()
			t.Fatalf("%v at step %d of\n%s%+v\n%v\ngot %+v", w, first+1, p.script(), p.Options, answer, marks)
		}
		// With no pass, an update that comes just a pass late leaves the very table that the right run has.
		if reflect.DeepEqual(answer, answerOf(names, right, updatesOnly, without...)) {
			if !marks.Right {
				fail()
			}
			continue
		}
		if len(marks.Mistakes) != 1 || marks.Mistakes[0].Step != first+1 {
			fail()
		}
		// Another slip may give the same line, or leave it out too. Each row of a batch is judged without its weights.
		signals := slices.Index(names, "updated") + 1
		if !p.isBatch() || reflect.DeepEqual(shown(right, first, signals), shown(lines, first, signals)) {
			signals = len(names)
		}
		alone := !slices.ContainsFunc(ways, func(other way) bool {
			_, others := naiveRun(p, first, other)
			if other.cause == w.cause || others == nil {
				return other.cause != w.cause
			}
			return reflect.DeepEqual(shown(others, first, signals), shown(lines, first, signals))
		})
		cause := marks.Mistakes[0].Cause
		if named[cause]++; cause != w.cause && (alone || cause != "") {
			fail()
		}
	}
	for _, w := range ways {
		if named[w.cause] < 5 {
			t.Errorf("too few of %s were tried: %v", w.cause, named)
		}
	}
}

func TestARightTablePassesInAnyForm(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		p := randomProblem(t, r)
		language := pick(r, message.English, message.Simplified, message.Traditional)
		files, err := Files(t.Context(), []Problem{randomProblem(t, r), p}, trace.Markdown, message.Printer{Language: language})
		if err != nil {
			t.Fatal(err)
		}
		key, err := ReadAnswer(t.Context(), "key.md", bytes.NewReader(files[3].Text), "02.m", "")
		if err != nil {
			t.Fatal(err)
		}
		names, lines := naiveRun(p, 0, way{})
		all := strings.Fields("step pass row p y n a t e margin updated")
		some := slices.DeleteFunc(slices.Clone(all), func(string) bool { return r.IntN(2) == 0 })
		for _, a := range []*Answer{key, answerOf(names, lines, false, some...), answerOf(names, lines, !p.isBatch(), some...)} {
			if marks, err := p.Mark(t.Context(), a); err != nil || !marks.Right || marks.Unmarked != nil {
				t.Fatalf("%s%+v\n%v\ngot %+v, %v", p.script(), p.Options, a, marks, err)
			}
		}
		last := len(lines) - p.Data.X.Rows
		for lines[last][slices.Index(names, "updated")] == 0 {
			last--
		}
		extra := slices.Clone(lines[len(lines)-p.Data.X.Rows])
		for ending, lines := range map[Ending][][]float64{StopsEarly: lines[:last], GoesOn: append(lines, extra)} {
			a := answerOf(names, lines, false, "step", "pass")
			if marks, err := p.Mark(t.Context(), a); err != nil || marks.Right || marks.Ending != ending {
				t.Fatalf("%s%+v\n%v\ngot %+v, %v; want %s", p.script(), p.Options, a, marks, err, ending)
			}
		}
	}
}

func TestASetIsSmallVariedAndRepeatable(t *testing.T) {
	set, err := Generate(t.Context(), perceptron.Options{Seed: 5}, Shape{}, 200)
	fewer, _ := Generate(t.Context(), perceptron.Options{Seed: 5}, Shape{}, 3)
	other, _ := Generate(t.Context(), perceptron.Options{Seed: 6}, Shape{}, 3)
	if err != nil || !bytes.Equal(set[2].script(), fewer[2].script()) || bytes.Equal(set[2].script(), other[2].script()) {
		t.Fatal("the seed does not choose the set", err)
	}
	seen := map[string]bool{}
	for _, p := range set {
		names, lines := naiveRun(p, 0, way{})
		updates := len(answerOf(names, lines, true).Lines)
		if updates < 2 || updates > 12 || seen[string(p.script())] {
			t.Errorf("%d updates, or met before:\n%s", updates, p.script())
		}
		seen[string(p.script())] = true
	}
}

func TestMarkStep(t *testing.T) {
	d, _ := perceptron.NewDataset([][]float64{{1, 2}, {3, -1}}, []int{1, 0})
	p := Problem{Data: d, Options: perceptron.Options{Rate: 0.1}}
	before := perceptron.Layer{Weights: [][]float64{{0.1, 0.2}}, Bias: []float64{-0.1}}
	for typed, want := range map[[4]string]string{
		{"0", "1", "(−1/5, 0.3)", "-0.1 - 0.1 = -0.2"}: "<nil>",
		{"0", "0", "0.1 0.2", "-0.1"}:                  "&{2 a 0 1 zero-convention 1 2}",
		{"0", "1", "（－0.2，0.3）", "不变"}:                 "&{2 b -0.1 -0.2 forgotten-bias 1 2}",
		{"0", "1", "[-2.9; 1.2]", "-1.1"}:              "&{2 w1 -2.9 -0.2 missing-rate 1 2}",
		{"7", "1", "-0.2, 0.3", "-0,2"}:                "&{2 n 7 0  1 2}",
	} {
		cells := map[string]string{"n": typed[0], "a": typed[1], "w": typed[2], "b": typed[3]}
		if got, err := p.MarkStep(t.Context(), before, 1, cells); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v; want %s", typed, got, err, want)
		}
	}
	if _, err := p.MarkStep(t.Context(), before, 1, map[string]string{"w": "1"}); err == nil {
		t.Error("one weight passed for two")
	}
}
