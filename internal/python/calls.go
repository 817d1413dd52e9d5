package python

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/internal/wire"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) run() error {
	switch c.Call {
	case "train":
		return c.train()
	case "learn":
		return c.learn()
	case "trace":
		return c.trace()
	case "predict":
		return c.predict()
	case "check":
		return c.check()
	case "plot":
		return c.plot()
	case "save":
		return c.save(c.model.Write)
	case "describe":
		c.describe(c.model)
		c.describeColumns(c.model.Encoder)
	case "layer":
		c.layer()
	case "say":
		c.reply["text"] = c.form.Text(c.Message, c.Arguments...)
	}
	return nil
}

// request returns what the flags that Python sent ask of a command.
func (c *call) request(command string) (*request.Request, error) {
	values := request.Values{}
	for _, flag := range c.Flags {
		if values.Set(flag[0], flag[1]) != nil {
			return nil, message.New("python:bad_value", "option", message.Option{Name: flag[0]}, "value", flag[1])
		}
	}
	r := request.New(command, values)
	return r, r.CheckApplies(true)
}

// source returns the rows that Python sent, and gives them their roles in a job.
func (c *call) source(job *pipeline.Job) pipeline.Source {
	src := pipeline.Source{Name: "X", Force: c.Force, Notify: c.notify}
	src.Table, job.Columns.Labels = c.Table.Open(&c.Frame)
	src.Options.Threads, job.Columns.AsGiven = max(0, c.Threads), true
	return src
}

func (c *call) trainingJob() (pipeline.Source, pipeline.Job, error) {
	r, err := c.request("train")
	if err != nil {
		return pipeline.Source{}, pipeline.Job{}, err
	}
	job, err := r.Training(c.notify)
	err = cmp.Or(err, job.Validate())
	if c.ClassWeights != nil {
		job.Options.ClassWeights = c.ClassWeights
	}
	src := c.source(&job)
	return src, job, err
}

func (c *call) train() error {
	src, job, err := c.trainingJob()
	if err != nil {
		return err
	}
	run, err := pipeline.Train(c.ctx, src, job)
	if err != nil {
		return err
	}
	for _, notice := range run.Notices() {
		c.note(notice)
	}
	return c.deliver(run.Model)
}

// trace repeats a run, whose notices Python has had, and replies with its steps as CSV.
func (c *call) trace() error {
	src, job, err := c.trainingJob()
	if err != nil {
		return err
	}
	steps := trace.Record(&job.Options)
	run, err := pipeline.Train(c.ctx, src, job)
	if err != nil {
		return err
	}
	c.notices = nil
	c.note(steps.Notice())
	return c.attach(func(w io.Writer) error { return steps.Write(w, trace.CSV, run.Result, c.form.Printer) })
}

// learn is partial_fit. Its first call is a run of one epoch, which fits the inputs and their scaling too.
func (c *call) learn() error {
	if c.model == nil {
		c.Flags = append(c.Flags, [2]string{"epochs", "1"})
		return c.train()
	}
	src, job, err := c.trainingJob()
	if err != nil {
		return err
	}
	l, err := c.learner()
	if err != nil {
		return err
	}
	if err := pipeline.Update(c.ctx, l, src, job); err != nil {
		return err
	}
	m, err := l.Model()
	if err != nil {
		return err
	}
	return cmp.Or(c.deliver(m), c.attach(l.Write))
}

func (c *call) learner() (*perceptron.Learner, error) {
	if c.Learner == nil {
		return c.model.Learner()
	}
	return perceptron.ReadLearner(bytes.NewReader(c.Arrays[*c.Learner]))
}

// deliver replies with a new model.
func (c *call) deliver(m *perceptron.Model) error {
	c.made = m
	c.describe(m)
	return c.attach(m.Write)
}

func (c *call) attach(write func(io.Writer) error) error {
	var file bytes.Buffer
	err := write(&file)
	c.results = append(c.results, file.Bytes())
	return err
}

func (c *call) describe(m *perceptron.Model) {
	var labels []string
	var classes [][]string
	for _, l := range m.Labels {
		labels, classes = append(labels, l.Name), append(classes, l.Classes)
	}
	t := m.Training
	c.reply = map[string]any{
		"labels": labels, "classes": classes, "calibrated": m.Calibration != nil,
		"rule": t.Settings.Rule, "epochs": t.Epochs, "updates": t.Updates, "stop": t.Stop,
	}
}

func (c *call) describeColumns(e *feature.Encoder) {
	columns := []string{}
	for _, column := range e.Columns {
		columns = append(columns, column.Name)
	}
	c.reply["columns"], c.reply["named"] = columns, e.Header && len(columns) > 0
}

// layer replies with the weights. A sparse model lacks those of its last columns if no training row had them.
func (c *call) layer() {
	e := c.model.Encoder
	names, plain, lacking := e.Names(), e.PlainWidth(), []string{}
	for j := plain; e.Indexed != nil && j < c.Width; j++ {
		lacking = append(lacking, "x"+strconv.Itoa(e.Indexed.First+j))
	}
	var weights []float64
	for _, w := range c.model.Weights {
		weights = append(weights, slices.Concat(w[:plain], make([]float64, len(lacking)), w[plain:])...)
	}
	c.reply["names"] = slices.Insert(names, plain, lacking...)
	c.results = [][]byte{wire.Bytes(weights), wire.Bytes(c.model.Bias)}
}

func (c *call) predict() error {
	m, want := c.model, pipeline.Output{Scores: c.Want == "scores", Probabilities: c.Want == "probabilities"}
	var result []byte
	var shares []float64
	err := pipeline.Classify(c.ctx, m, c.source(new(pipeline.Job)), want, func(p *pipeline.Predictions) error {
		part := wire.Bytes(p.Classes)
		switch {
		case want.Scores:
			part = wire.Bytes(p.Scores)
		case want.Probabilities:
			shares = shares[:0]
			for nets := range slices.Chunk(p.Scores, len(m.Bias)) {
				shares = m.Probabilities(shares, nets)
			}
			part = wire.Bytes(shares)
		}
		result = append(slices.Grow(result, len(part)/p.Rows*c.Table.Rows-len(result)), part...)
		return nil
	})
	c.results = [][]byte{result}
	return err
}

func (c *call) check() error {
	r, err := c.request("check")
	if err != nil {
		return err
	}
	check, err := r.Check()
	if err != nil {
		return err
	}
	src := c.source(&check.Job)
	src.Options.Threads = check.Job.Options.Threads
	if err := check.Load(c.ctx, src); err != nil {
		return err
	}
	if err := check.Decide(c.ctx, c.notify); err != nil {
		return err
	}
	c.note(check.Undecided())
	found := c.form.Check(check)
	c.reply["check"], c.reply["deciding"] = found, found.Deciding
	return nil
}

func (c *call) plot() error {
	d, err := pipeline.Load(c.ctx, c.source(new(pipeline.Job)), pipeline.Job{From: c.model})
	if err != nil {
		return err
	}
	figure, err := c.form.BoundaryFigure(c.ctx, c.model, d, c.Title)
	if err != nil {
		return err
	}
	if c.Path == "" {
		return c.attach(func(w io.Writer) error {
			notice, err := figure.Write(w, chart.PNG)
			c.note(notice)
			return err
		})
	}
	format, err := report.FigureFormat(c.Path)
	if err != nil {
		return err
	}
	return c.save(func(w io.Writer) error {
		_, err := figure.Write(w, format)
		return err
	})
}

// save writes the file that Python named, unless the call is interrupted.
func (c *call) save(write func(io.Writer) error) error {
	return atomicfile.Write(c.Path, func(w io.Writer) error { return cmp.Or(write(w), c.ctx.Err()) })
}
