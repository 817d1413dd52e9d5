package python

import (
	"cmp"
	"io"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// trainingJob returns the rows and the job of fit. A model that comes with the call is the one to go on from.
func (c *call) trainingJob(from *perceptron.Model) (pipeline.Source, pipeline.Job, error) {
	values, err := c.values()
	if err != nil {
		return pipeline.Source{}, pipeline.Job{}, err
	}
	job, err := request.AsEstimator(values, from)
	if c.ClassWeights != nil {
		job.Options.ClassWeights = c.ClassWeights
	}
	src := c.source(&job)
	return src, job, cmp.Or(err, job.Validate())
}

func (c *call) train() error {
	src, job, err := c.trainingJob(c.model)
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
	c.made = &held{model: run.Model}
	c.describe(run.Model)
	c.reply["spellings"] = c.spellings(run.Model)
	return c.attach(run.Model.Write)
}

// spellings returns what a model calls each class that Python sent. One that went on from a file may have +1 for 1.
func (c *call) spellings(m *perceptron.Model) (all [][]string) {
	for _, column := range c.Table.Columns {
		if !column.Label {
			continue
		}
		own, names := m.Labels[len(all)].Classes, slices.Clone(column.Texts)
		matcher := spelling.NewMatcher(own)
		for k, name := range names {
			if class := matcher.Find(name); class >= 0 {
				names[k] = own[class]
			}
		}
		all = append(all, names)
	}
	return all
}

// trace repeats a run, whose notices Python has had, and replies with its steps as CSV.
func (c *call) trace() error {
	src, job, err := c.trainingJob(c.model)
	if err != nil {
		return err
	}
	steps := trace.Record(&job.Options)
	run, err := pipeline.Train(c.ctx, src, job)
	if err != nil {
		return err
	}
	c.warnings = nil
	c.warn(steps.Notice())
	return c.attach(func(w io.Writer) error { return steps.Write(w, trace.CSV, run.Result, c.form.Printer) })
}

// learn is partial_fit after its first call. The learner stays here, under the key of the model that it becomes.
func (c *call) learn() error {
	src, job, err := c.trainingJob(nil)
	if err != nil {
		return err
	}
	l := c.held.learner
	if l == nil {
		if l, err = c.held.model.Learner(); err != nil {
			return err
		}
	}
	if len(c.Changed) > 0 {
		if err := l.Configure(func(o *perceptron.Options) { request.CopyOptions(o, job.Options, c.Changed) }); err != nil {
			return err
		}
	}
	c.made = &held{learner: l}
	c.reply = map[string]any{"epochs": 1, "updates": 0, "stop": perceptron.EpochLimit}
	return pipeline.Update(c.ctx, l, src, job)
}
