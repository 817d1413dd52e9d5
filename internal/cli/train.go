package cli

import (
	"cmp"

	"github.com/perceptron/perceptron/chart"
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
	verdict, err := pipeline.Explain(c.ctx, run)
	if err != nil {
		return err
	}

	// The model comes first, so that no other output can cost the run.
	output := c.Value("output")
	if output != "" {
		if err := c.writeOutput(output, run.Model.Write); err != nil {
			return err
		}
	}
	notSaved := steps.save(run.Result)
	notDrawn := c.draw(c.Value("plot"), func() (*chart.Figure, error) { return c.RunFigure(c.ctx, run, recording) })
	r, err := c.Run(job, run, verdict)
	if err = cmp.Or(notSaved, notDrawn, err); err != nil {
		if output != "" {
			return c.addHint(err, message.New("cli:model_is_saved", "file", output))
		}
		return err
	}
	r.Saved, r.DefaultRule = output, !c.Given("rule")
	if c.printsSteps() {
		r.Trace = steps.kept
	}
	return c.print(r)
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
