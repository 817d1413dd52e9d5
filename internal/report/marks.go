package report

import (
	"slices"

	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/message"
)

// Marks are those of one student's table.
type Marks struct {
	*exercise.Marks
	form Form
}

// Marks returns the report of mark on one file.
func (f Form) Marks(m *exercise.Marks) Marks { return Marks{m, f} }

// Text gives the verdict, then a line for each mistake.
func (m Marks) Text() string {
	return slices.Concat(lines{m.verdict()}, m.mistakes(), m.remarks()).text(m.form)
}

func (m Marks) verdict() *message.Message {
	if m.Right {
		return message.New("cli:marked_right")
	}
	return message.New("cli:marked_wrong", "n", len(m.Mistakes))
}

func (m Marks) mistakes() (l lines) {
	for _, d := range m.Mistakes {
		if m.Ending != "" && d.Column == "step" && int(d.Given) == m.Steps { // The remarks tell of it.
			continue
		}
		what := message.New("cli:wrong_value", "column", d.Column, "given", number(d.Given), "expected", number(d.Expected))
		if d.Column == "updated" {
			what = message.New("cli:update_missed")
			if d.Expected == 0 {
				what = message.New("cli:update_needless")
			}
		}
		if d.Cause != "" {
			what = message.Clauses(what, d.Cause.Message())
		}
		l.add("cli:mistake", "step", d.Step, "pass", d.Pass, "row", d.Row, "what", what)
	}
	return l
}

func (m Marks) remarks() (l lines) {
	switch m.Ending {
	case exercise.StopsEarly:
		l.add("cli:stops_early", "n", m.Steps)
	case exercise.GoesOn:
		l.add("cli:goes_on")
	}
	if len(m.Unmarked) > 0 {
		l.add("cli:unmarked", "names", message.List(m.Unmarked))
	}
	if m.OtherRule && !m.Right {
		l.add("cli:other_rule")
	}
	return l
}

// A Class is the marks of each file of a folder.
type Class struct {
	Right bool         `json:"right"` // whether all are
	Files []markedFile `json:"files"`

	form Form
}

type markedFile struct {
	File string `json:"file"`
	*exercise.Marks
	Error string `json:"error,omitempty"` // why it has no marks
}

// Class returns the report of mark on a folder, with no file yet.
func (f Form) Class() *Class { return &Class{Right: true, form: f} }

// Add adds the marks of a file, or the reason that it has none.
func (c *Class) Add(name string, m *exercise.Marks, err error) {
	c.Right = c.Right && err == nil && m.Right
	c.Files = append(c.Files, markedFile{name, m, c.form.withNextStep(err)})
}

// Text has a line for each file, with its first mistake.
func (c *Class) Text() string {
	g := Grid{Left: 3}
	for _, f := range c.Files {
		if f.Marks == nil {
			g.Add(f.File, c.form.Text("cli:not_marked"), f.Error)
			continue
		}
		m := Marks{f.Marks, c.form}
		first := m.mistakes()
		first = append(first[:min(1, len(first))], m.remarks()...)
		g.Add(f.File, c.form.Print(m.verdict()), c.form.Print(message.Clauses(first...)))
	}
	return g.Take()
}
