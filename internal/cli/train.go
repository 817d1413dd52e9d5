package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) trainCommand() *cobra.Command {
	return c.dataCommand(&cobra.Command{
		Use: "train DATA",
		Example: `  perceptron train flowers.csv -o model.json
  perceptron train flowers.csv --label species --holdout 0.3
  perceptron train points.csv --rule batch --rate 0.2 --trace`,
	}, c.train)
}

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
	case job.Stream && c.printsSteps():
		return job, cannotStream("--trace", "cli:instead_of_trace")
	case job.Stream && c.Value("trace-file") != "":
		return job, cannotStream("--trace-file", "cli:instead_of_trace")
	case job.Stream && c.Given("plot"):
		return job, cannotStream("--plot", "cli:instead_of_plot")
	case c.Value("output") == "-":
		return job, request.Usage("cli:model_to_stdout")
	case c.data.first == "-" && c.Value("test") == "-":
		return job, request.Usage("cli:stdin_twice")
	}
	job.Test = c.testSource()
	return job, cmp.Or(job.Validate(), checkFigure(c.Value("plot")), checkTraceFile(c.Value("trace-file")))
}

// cannotStream refuses a flag that needs all the rows at once. Instead is the id of what to do.
func cannotStream(flag, instead string) error {
	return request.Usage("pipeline:cannot_stream", "option", flag, "instead", message.New(instead))
}
