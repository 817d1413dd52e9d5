// Package python is the child process of the Python package. It answers calls on its standard streams.
package python

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/table"
)

// Serve answers calls until Python hangs up or ctx ends, after which Python starts another child.
func Serve(ctx context.Context, language message.Language, r io.Reader, w io.Writer) error {
	memory.Serve()
	form := report.Form{Printer: message.Printer{Language: language, Spell: spellKeyword}, JSON: true}
	ended := make(chan error, 1)
	go func() { ended <- serve(context.WithoutCancel(ctx), form, newConn(r, w)) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

// A call is one request from Python, and the reply as it is made.
type call struct {
	frame
	Call         string
	Flags        [][2]string
	ClassWeights map[string]float64 `json:"class_weights"`
	Table        sentTable
	Force        bool
	Threads      int

	// Python knows a model by a key, and sends its file only to a child that does not have it.
	Model, Made int
	Forget      []int
	IsLearner   bool     `json:"is_learner"`
	Changed     []string // the options that differ from those that the learner has

	Want, Path, Title, Message, To, Name string
	Width                                int
	Arguments                            []any

	ctx               context.Context
	form              report.Form
	held, made        *held
	model             *perceptron.Model // that of held
	notices, warnings []string
	reply             map[string]any
	results           [][]byte
}

// A held model is one that Python knows by a key. Its classes stay in the order of its file.
type held struct {
	learner *perceptron.Learner // nil until partial_fit goes on from the model
	model   *perceptron.Model   // nil if there is a learner
}

// snapshot returns the model of the rows so far, or nil if nothing is held.
func (h *held) snapshot() (*perceptron.Model, error) {
	switch {
	case h == nil:
		return nil, nil
	case h.learner != nil:
		return h.learner.Model()
	}
	return h.model, nil
}

func serve(ctx context.Context, form report.Form, conn *conn) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	models := map[int]*held{}
	// A notebook may be idle for hours after a large job.
	idle := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	defer idle.Stop()
	for {
		c := &call{ctx: ctx, form: form, reply: map[string]any{}}
		if err := conn.Read(c); err != nil {
			return unlessGone(err)
		}
		idle.Stop()
		stop := conn.Pulse(cancel)
		c.answer(models)
		stop()
		if err := conn.Write(c.reply, c.results); err != nil {
			return unlessGone(err)
		}
		idle.Reset(2 * time.Second)
	}
}

func unlessGone(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

// note keeps a routine notice for the reply, and warn one that Python is to raise as a warning.
func (c *call) note(notice any) { c.notices = c.told(c.notices, notice) }
func (c *call) warn(notice any) { c.warnings = c.told(c.warnings, notice) }

func (c *call) told(texts []string, notice any) []string {
	if text := c.form.Print(notice); text != "" {
		return append(texts, text)
	}
	return texts
}

// unlike are the notices that say that rows are unlike those of training.
var unlike = []string{
	"columns:other_range", "columns:other_categories", "columns:shifted", "columns:drifted", "columns:crowded",
}

func (c *call) notify(notice *message.Message) {
	isUnlike := func(id string) bool { return errors.Is(notice, &message.Message{ID: id}) }
	if slices.ContainsFunc(unlike, isUnlike) {
		c.warn(notice)
	} else {
		c.note(notice)
	}
}

func (c *call) answer(models map[int]*held) {
	for _, key := range c.Forget {
		delete(models, key)
	}
	c.held = models[c.Model]
	if c.Call == "learn" { // Its learner moves on, even if the call fails half way.
		delete(models, c.Model)
	}
	err := c.NoRoom
	if err == nil {
		err = c.run()
	}
	if c.notices != nil {
		c.reply["notices"] = c.notices
	}
	if c.warnings != nil {
		c.reply["warnings"] = c.warnings
	}
	switch {
	case err != nil:
		c.reply["error"] = strings.TrimSpace(c.form.Print(byIndex(err)) + "\n" + c.form.Hint(err))
		c.reply["kind"] = c.exceptionFor(err)
	case c.made != nil:
		models[c.Made] = c.made
	}
}

func (c *call) exceptionFor(err error) string {
	switch {
	case errors.Is(err, &message.Message{ID: "memory:short"}):
		return "memory"
	case c.Call == "save", errors.As(err, new(*fs.PathError)):
		return "file"
	}
	return "value"
}

// byIndex returns an error in a table's row with that row counted from 0, as Python does.
func byIndex(err error) error {
	fault, ok := errors.AsType[*table.Error](err)
	if ok && fault.Cause != nil && fault.Cause.ID == "common:in_data_row" {
		row, _ := fault.Cause.Arg("row").(int)
		fault.Cause = message.New("python:at_index", "cause", fault.Cause.Arg("cause"), "index", row-1)
	}
	return err
}

// spellKeyword returns an option as a keyword argument.
func spellKeyword(o message.Option) string {
	name := strings.ReplaceAll(o.Name, "-", "_")
	_, notNumber := strconv.ParseFloat(o.Value, 64)
	switch {
	case o == message.Option{Name: "force"}, o == message.Option{Name: "calibrate"}:
		return name + "=True"
	case o.Value == "":
		return name
	case slices.Contains([]string{"true", "false"}, o.Value):
		return name + "=" + strings.ToUpper(o.Value[:1]) + o.Value[1:]
	case notNumber == nil:
		return name + "=" + o.Value
	}
	return name + "=" + strconv.Quote(o.Value)
}
