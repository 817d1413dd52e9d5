package cli

import (
	"cmp"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) train() error {
	job, err := c.trainingJob()
	if err != nil {
		return err
	}
	steps := c.watchSteps(&job.Options)
	var recording *chart.Recording
	if format, _ := report.FigureFormat(c.Value("plot")); format == chart.GIF {
		recording = chart.Record(&job.Options)
	}
	src := c.dataSource()
	stopNotes := c.noteBounds(&src)
	run, err := pipeline.Train(c.ctx, src, job)
	stopNotes()
	steps.end(run)
	if err != nil {
		return err
	}
	for _, notice := range run.Notices() {
		c.note(notice)
	}

	// The model comes first, so that no other output can cost the run.
	var verdict *pipeline.Verdict
	var notExplained error
	explained := kernel.Beside(job.Options.Threads, func() { verdict, notExplained = pipeline.Explain(c.ctx, run) })
	err = c.save(run.Model)
	explained()
	if err != nil {
		return err
	}
	if notExplained != nil {
		return c.afterSaving(notExplained)
	}
	notSaved := steps.save(run.Result)
	notDrawn := c.draw(c.Value("plot"), func() (*chart.Figure, error) { return c.RunFigure(c.ctx, run, recording) })
	r, err := c.Run(job, run, verdict)
	if err = cmp.Or(notSaved, notDrawn, err); err != nil {
		return c.afterSaving(err)
	}
	r.Saved, r.DefaultRule = c.Value("output"), !c.Given("rule")
	if c.printsSteps() {
		r.Trace = steps.kept
	}
	return c.print(r)
}

// save writes the model, if a file is named for it.
func (c *call) save(m *perceptron.Model) error {
	if output := c.Value("output"); output != "" {
		return c.writeOutput(output, m.Write)
	}
	return nil
}

// afterSaving adds to an error that any model is saved.
func (c *call) afterSaving(err error) error {
	if output := c.Value("output"); output != "" {
		return c.addHint(err, message.New("cli:model_is_saved", "file", output))
	}
	return err
}

func (c *call) trainingJob() (pipeline.Job, error) {
	job, err := c.Training(c.notify)
	switch {
	case err != nil:
		return job, err
	case c.Value("output") == "-":
		return job, request.Usage("cli:model_to_stdout")
	case c.data[0] == "-" && c.Value("test") == "-":
		return job, request.Usage("cli:stdin_twice")
	}
	job.Test = c.testSource()
	return job, job.Validate()
}
