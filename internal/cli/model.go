package cli

import (
	"cmp"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// withModel returns a command that runs on the model that its first argument names.
func (c *call) withModel(run func(*perceptron.Model) error) func() error {
	return func() error {
		m, err := perceptron.Load(c.args[0])
		if err != nil {
			return err
		}
		return run(m)
	}
}

func (c *call) predict(m *perceptron.Model) error {
	return c.writeOutput(c.Value("output"), func(w io.Writer) error {
		return pipeline.Predict(c.ctx, m, c.dataSource(), c.Output, w)
	})
}

func (c *call) eval(m *perceptron.Model) error {
	score, err := pipeline.Evaluate(c.ctx, m, c.dataSource())
	if err != nil {
		return err
	}
	if err := c.draw(c.Value("plot"), func() (*chart.Figure, error) { return c.ScoreFigure(score, nil) }); err != nil {
		return err
	}
	return c.print(c.Score(score, m))
}

func (c *call) show(m *perceptron.Model) error {
	notDrawn := c.draw(c.Value("plot"), func() (*chart.Figure, error) { return chart.Network(m, c.ChartOptions()) })
	r, err := c.Model(m)
	if err := cmp.Or(notDrawn, err); err != nil {
		return err
	}
	return c.print(r)
}

func (c *call) plot() error {
	output := c.Value("output")
	if output == "" {
		return request.Usage("cli:plot_needs_file")
	}
	m, err := perceptron.Load(c.args[0])
	if err := cmp.Or(checkFigure(output), err); err != nil {
		return err
	}
	d, predicted, err := pipeline.LoadFor(c.ctx, m, c.dataSource())
	if err != nil {
		return err
	}
	return c.draw(output, func() (*chart.Figure, error) { return c.BoundaryFigure(c.ctx, m, d, c.Value("title"), predicted) })
}
