package lesson

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/separate"
)

// A Page is a lesson as it is told. Every number on it was computed for it.
type Page struct {
	Blocks  []Block
	Files   []string // the example files that it reads: see [Data]
	Figures []Figure
}

// A Block is one of a paragraph, a table with its headings first, and a command.
type Block struct {
	Text    string
	Table   [][]string
	Command *Command
}

// A Command repeats a step of the lesson: perceptron VERB FILE FLAGS…
type Command struct {
	Verb, File string
	Flags      []string
	Test       string // an example file to follow --test; "" for none

	// What the lesson got, from train or from check.
	Run     *pipeline.Run
	Verdict *separate.Result
}

// A Figure is drawn only if it is wanted.
type Figure struct {
	File string
	Draw func() (*chart.Figure, error)
}

// Tell runs the lesson.
func (l Lesson) Tell(ctx context.Context, language message.Language) (*Page, error) {
	t := &teller{ctx: ctx, Printer: message.Printer{Language: language}, language: chart.Language(language)}
	if err := l.tell(t, l.Setup); err != nil {
		return nil, message.At(l.Name, err)
	}
	return &t.Page, nil
}

// A teller fills a page in one language.
type teller struct {
	Page
	message.Printer
	ctx      context.Context
	language chart.Language
}

// A run is a finished Setup, with all that happened on the way.
type run struct {
	*pipeline.Run
	setup     Setup
	steps     []step
	layers    []perceptron.Layer // after each pass
	recording *chart.Recording
}

// A step is what the first neuron made of one row.
type step struct {
	pass, row                  int
	net, output, target, error float64
	margin                     float64
	after                      perceptron.Layer
	alpha                      []float64 // after an update by the dual rule
}

func (t *teller) train(setups ...Setup) ([]run, error) {
	runs := make([]run, len(setups))
	for i, setup := range setups {
		r, job := &runs[i], setup.Job()
		job.Options.OnEpoch = func(_ perceptron.Pass, l perceptron.Layer) { r.layers = append(r.layers, l.Clone()) }
		job.Options.OnStep = func(s perceptron.Step) {
			made := step{s.Pass, s.Row, s.Net[0], s.Output[0], s.Target[0], s.Error[0], s.Margin[0], s.After.Clone(), nil}
			if s.Updated && s.Alpha != nil {
				made.alpha = slices.Clone(s.Alpha[0])
			}
			r.steps = append(r.steps, made)
		}
		r.setup, r.recording = setup, chart.Record(&job.Options)
		var err error
		if r.Run, err = pipeline.Train(t.ctx, setup.Source(), job); err != nil {
			return nil, err
		}
		t.reads(setup.File)
	}
	return runs, nil
}

func (t *teller) reads(file string) {
	if !slices.Contains(t.Files, file) {
		t.Files = append(t.Files, file)
	}
}

// say adds a paragraph.
func (t *teller) say(id string, args ...any) {
	t.Blocks = append(t.Blocks, Block{Text: t.Text(id, args...)})
}

// headings returns those of a table, which one message holds with tabs between them.
func (t *teller) headings(id string) []string { return strings.Split(t.Text(id), "\t") }

func (t *teller) table(rows [][]string) { t.Blocks = append(t.Blocks, Block{Table: rows}) }

// repeat adds the command of a run.
func (t *teller) repeat(r run, more ...string) *Command {
	flags := append(request.Flags(r.setup.Job(), r.Score.Rows), more...)
	c := &Command{Verb: "train", File: r.setup.File, Flags: flags, Run: r.Run}
	t.Blocks = append(t.Blocks, Block{Command: c})
	return c
}

func (t *teller) repeatCheck(r run, verdict *separate.Result) {
	t.Blocks = append(t.Blocks, Block{Command: &Command{Verb: "check", File: r.setup.File, Verdict: verdict}})
}

// figure adds a figure of a run: the standard one or, as a GIF, its animation.
func (t *teller) figure(file string, r run, opt chart.Options) {
	opt.Language = t.language
	t.Figures = append(t.Figures, Figure{file, func() (*chart.Figure, error) {
		if strings.HasSuffix(file, ".gif") {
			return r.recording.Animate(r.Result, r.Data.Dataset, opt)
		}
		return chart.Training(r.Result, r.Data.Dataset, opt)
	}})
}

func (t *teller) network(file string, r run, inputs ...string) {
	opt := chart.Options{Language: t.language, InputNames: inputs}
	t.Figures = append(t.Figures, Figure{file, func() (*chart.Figure, error) { return chart.Network(r.Model, opt) }})
}

func (t *teller) epochs(r run) string { return t.Text("lesson:epochs", "n", r.Epochs) }

func (r run) row(i int) []float64 {
	values, _ := r.Data.X.Row(i)
	return values
}

// answer returns the net inputs for a row, and the class of each label.
func answer(m *perceptron.Model, row []float64) (nets []float64, classes []string) {
	x := &matrix.Matrix{Rows: 1, Cols: len(row), Values: row}
	places, nets, _ := m.ClassifyRows(x, 1, true) // A lesson's numbers are small.
	for k, place := range places {
		classes = append(classes, m.Labels[k].Classes[place])
	}
	return nets, classes
}

// number rounds to four significant digits, which also hides the last bit of a sum such as 0.1 + 0.2.
func number(v float64) string { return strconv.FormatFloat(v+0, 'g', 4, 64) }

func numbers(values []float64) []string {
	cells := make([]string, len(values))
	for i, v := range values {
		cells[i] = number(v)
	}
	return cells
}

func tuple(values []float64) string { return "(" + strings.Join(numbers(values), ", ") + ")" }

// weights gives those of the first neuron.
func weights(l perceptron.Layer) string {
	return "w = " + tuple(l.Weights[0]) + ", b = " + number(l.Bias[0])
}
