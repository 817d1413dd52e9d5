package python

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/export"
	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) run() (err error) {
	// These calls need no snapshot of a learner's weights.
	switch c.Call {
	case "open":
		return c.open()
	case "learn":
		return c.learn()
	case "learner":
		return c.attach(c.held.learner.Write)
	}
	if c.model, err = c.held.snapshot(); err != nil {
		return err
	}
	switch c.Call {
	case "save":
		return c.save(c.model.Write)
	case "export":
		return c.export()
	case "train":
		return c.train()
	case "trace":
		return c.trace()
	case "predict":
		return c.predict()
	case "check":
		return c.check()
	case "plot":
		return c.plot()
	case "describe":
		c.describe(c.model)
		c.describeColumns(c.model.Encoder)
	case "layer":
		c.layer()
	case "names":
		c.names()
	case "importances":
		c.importances()
	case "say":
		c.reply["text"] = c.form.Text(c.Message, c.Arguments...)
	}
	return nil
}

// open reads the file that Python sent.
func (c *call) open() (err error) {
	c.made = new(held)
	if file := bytes.NewReader(c.Arrays[0]); c.IsLearner {
		c.made.learner, err = perceptron.ReadLearner(file)
	} else {
		c.made.model, err = perceptron.Read(file)
	}
	return err
}

// values returns the flags that Python sent.
func (c *call) values() (request.Values, error) {
	values := request.Values{}
	for _, flag := range c.Flags {
		name, text := flag[0], flag[1]
		if wanted := values.Set(name, text); wanted != nil {
			return nil, message.New("python:bad_value", "option", message.Option{Name: name}, "value", text, "hint", wanted)
		}
	}
	return values, nil
}

// source returns the rows that Python sent, and gives them their roles in a job.
func (c *call) source(job *pipeline.Job) pipeline.Source {
	src := pipeline.Source{Name: "X", Warn: true, Force: c.Force, Notify: c.notify}
	src.Table, job.Columns.Labels = c.Table.Open(&c.frame)
	src.Options.Threads, job.Columns.AsGiven = max(0, c.Threads), true
	return src
}

func (c *call) attach(write func(io.Writer) error) error {
	var file bytes.Buffer
	err := write(&file)
	c.results = append(c.results, file.Bytes())
	return err
}

func (c *call) predict() error {
	m := c.model
	want := pipeline.Output{Scores: c.Want == "scores", Probabilities: c.Want == "probabilities", Explain: c.Want == "reasons"}
	var result []byte
	var values []float64
	var reasons []string
	err := pipeline.Classify(c.ctx, m, c.source(new(pipeline.Job)), want, func(p *pipeline.Predictions) error {
		part := bytesOf(p.Classes)
		switch {
		case want.Scores:
			part = bytesOf(p.Scores)
		case want.Probabilities:
			values = values[:0]
			for nets := range slices.Chunk(p.Scores, len(m.Bias)) {
				values = m.Probabilities(values, nets)
			}
			part = bytesOf(values)
		case want.Explain:
			values = values[:0]
			for _, reason := range p.Reasons {
				reasons, values = append(reasons, reason.Input), append(values, reason.Effect)
			}
			part = bytesOf(values)
		}
		result = append(slices.Grow(result, len(part)/p.Rows*c.Table.Rows-len(result)), part...)
		return nil
	})
	c.results, c.reply["reasons"] = [][]byte{result}, reasons
	return err
}

func (c *call) check() error {
	values, err := c.values()
	if err != nil {
		return err
	}
	r := request.New("check", values)
	check, err := r.Check()
	if err := cmp.Or(r.CheckApplies(true), err); err != nil {
		return err
	}
	src := c.source(&check.Job)
	src.Options.Threads = check.Job.Options.Threads
	if err := check.Load(c.ctx, src); err != nil {
		return err
	}
	if err := check.Decide(c.ctx, func(caveat *message.Message) { c.warn(caveat) }); err != nil {
		return err
	}
	c.warn(check.Undecided())
	found := c.form.Check(check)
	c.reply["check"], c.reply["deciding"] = found, found.Deciding
	return nil
}

func (c *call) plot() error {
	d, err := pipeline.Load(c.ctx, c.source(new(pipeline.Job)), pipeline.Job{From: c.model})
	if err != nil {
		return err
	}
	figure, err := c.form.BoundaryFigure(c.ctx, c.model, d, c.Title, false)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		notice, err := report.WriteFigure(w, cmp.Or(c.Path, ".png"), figure)
		c.warn(notice)
		return err
	}
	if c.Path == "" {
		return c.attach(write)
	}
	return c.save(write)
}

func (c *call) export() error {
	target, name, err := request.Export(c.To, c.Name, c.Path)
	if err != nil {
		return err
	}
	return c.save(func(w io.Writer) error { return export.Write(w, c.model, target, name) })
}

// save writes the file that Python named, unless the call is interrupted.
func (c *call) save(write func(io.Writer) error) error {
	return atomicfile.Write(c.Path, func(w io.Writer) error { return cmp.Or(write(w), c.ctx.Err()) })
}
