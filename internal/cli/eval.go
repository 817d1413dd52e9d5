package cli

import (
	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) evalCommand() *cobra.Command {
	return c.dataCommand(&cobra.Command{
		Use:     "eval MODEL DATA",
		Example: "  perceptron eval model.json test.csv --plot confusion.png",
	}, c.eval, "cli:a_model_file")
}

func (c *call) eval() error {
	if err := checkFigure(c.Value("plot")); err != nil {
		return err
	}
	m, err := perceptron.Load(c.args[0])
	if err != nil {
		return err
	}
	score, err := pipeline.Evaluate(c.ctx, m, c.dataSource())
	if err != nil {
		return err
	}
	if err := c.draw(c.Value("plot"), func() (*chart.Figure, error) { return c.ScoreFigure(score, nil) }); err != nil {
		return err
	}
	return c.print(c.Score(score, m))
}
