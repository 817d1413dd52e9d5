package engine

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/trace"
)

type practiceRequest struct {
	Setup json.RawMessage   `json:"setup"`
	Step  int               `json:"step"`  // the last that is done
	Cells map[string]string `json:"cells"` // to mark: what was typed, by field
}

// A task is the next step, for a student to work out.
type task struct {
	Pass   int      `json:"pass"`
	Row    int      `json:"row"`    // from 0; negative for the update of a batch
	Fields []string `json:"fields"` // to fill in, named as the columns of a trace are
	Rule   []Text   `json:"rule"`

	Values map[string][]float64 `json:"values"` // of the fields, and of what is given: p, and t or y
}

// A marking names the first field that is wrong, if any is.
type marking struct {
	Field      string `json:"field,omitempty"`
	Unreadable bool   `json:"unreadable,omitempty"`
	Slip       Text   `json:"slip,omitempty"`
}

// A turn is a task with what it takes to mark it.
type turn struct {
	task
	problem exercise.Problem
	before  perceptron.Layer
	row     int // that the step belongs to; the update of a batch is with its last
}

// task answers with nothing once the run is over.
func (e *Engine) task(ctx context.Context, request *practiceRequest) (any, error) {
	t, err := e.turnAfter(ctx, request)
	if t == nil {
		return nil, err
	}
	return t.task, err
}

func (e *Engine) turnAfter(ctx context.Context, request *practiceRequest) (*turn, error) {
	r, err := e.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	t := &turn{problem: exercise.Problem{Data: r.Dataset, Options: r.job.Options}, before: *r.steps[0].after}
	if _, err := t.mark(ctx, map[string]string{"n": ""}); err != nil { // It refuses what cannot be worked by hand.
		return nil, err
	}
	if request.Step < 0 || request.Step >= len(r.steps)-1 {
		return nil, nil
	}
	next := r.steps[request.Step+1]
	t.Pass, t.Row, t.before = int(next.pass), int(next.row), *r.steps[request.Step].after
	if t.row = t.Row; next.row == batchStep {
		t.row = r.X.Rows - 1
	}
	for _, sentence := range t.problem.Rule() {
		t.Rule = append(t.Rule, Tell(sentence))
	}
	t.Values = map[string][]float64{}
	var o perceptron.Options
	err = r.replay(ctx, &o, func(s perceptron.Step, _ bool) (more bool) {
		if s.Pass != t.Pass || s.Row != t.row {
			return true
		}
		names, values := trace.Columns(o, 0, s)
		for j, name := range names {
			t.Values[fieldOfColumn(name)] = append(t.Values[fieldOfColumn(name)], values[j])
		}
		return false
	})
	if t.Row >= 0 {
		t.Fields = slices.DeleteFunc([]string{"n", "a", "e", "margin"}, func(name string) bool { return t.Values[name] == nil })
	}
	if updates := !r.byEpochs() || next.row == batchStep; updates {
		t.Fields = append(t.Fields, "w", "b")
	}
	return t, err
}

// fieldOfColumn takes the numbers off a name such as w2_1.
func fieldOfColumn(name string) string { return strings.TrimRight(name, "0123456789_") }

func (t *turn) mark(ctx context.Context, cells map[string]string) (*exercise.Mistake, error) {
	return t.problem.MarkStep(ctx, t.before, t.row, cells)
}

// canRead reports whether what was typed has the numbers that a field needs.
func (t *turn) canRead(ctx context.Context, field, typed string) bool {
	_, err := t.mark(ctx, map[string]string{field: typed})
	return err == nil && strings.ContainsFunc(typed, unicode.IsDigit)
}

// mark takes weights that are left empty as unchanged. Every other field must hold numbers.
func (e *Engine) mark(ctx context.Context, request *practiceRequest) (any, error) {
	t, err := e.turnAfter(ctx, request)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, errDamaged
	}
	unchanged := map[string][]float64{"w": slices.Concat(t.before.Weights...), "b": t.before.Bias}
	cells := map[string]string{}
	for _, field := range t.Fields {
		typed := strings.TrimSpace(request.Cells[field])
		if typed == "" {
			typed = (&trace.Digits{Exact: true}).Tuples(", ", unchanged[field])
		}
		if !t.canRead(ctx, field, typed) {
			return marking{Field: field, Unreadable: true}, nil
		}
		cells[field] = typed
	}
	mistake, err := t.mark(ctx, cells)
	if mistake == nil {
		return marking{}, err
	}
	found := marking{Field: fieldOfColumn(mistake.Column)}
	if mistake.Cause != "" {
		found.Slip = Tell(mistake.Cause.Message())
	}
	return found, err
}

type exerciseRequest struct {
	Settings Settings `json:"settings"`
	Seed     uint64   `json:"seed"`
}

// An exercisePoints is a problem with two inputs and two classes.
type exercisePoints struct {
	Rows    [][]float64 `json:"rows"`
	Y       []int32     `json:"y"`
	Classes []string    `json:"classes"`
}

// freshExercise returns the first problem that the command exercise sets for a rule and a seed.
func freshExercise(ctx context.Context, request *exerciseRequest) (any, error) {
	job, err := request.Settings.job()
	if err != nil {
		return nil, err
	}
	job.Options.Seed = request.Seed
	set, err := exercise.Generate(ctx, job.Options, exercise.Shape{}, 1)
	if err != nil {
		return nil, err
	}
	d := set[0].Data
	points := exercisePoints{Y: d.Y[0], Classes: d.Labels[0].Classes}
	for i := range d.X.Rows {
		points.Rows = append(points.Rows, d.X.DenseRow(make([]float64, d.X.Cols), i))
	}
	return points, nil
}
