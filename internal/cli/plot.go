package cli

import (
	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) plotCommand() *cobra.Command {
	return c.dataCommand(&cobra.Command{
		Use:     "plot MODEL DATA -o FILE",
		Example: "  perceptron plot model.json flowers.csv -o flowers.png",
	}, c.plot, "cli:a_model_file")
}

func (c *call) plot() error {
	output := c.Value("output")
	if output == "" {
		return request.Usage("cli:plot_needs_file")
	}
	if err := checkFigure(output); err != nil {
		return err
	}
	m, err := perceptron.Load(c.args[0])
	if err != nil {
		return err
	}
	d, err := pipeline.Load(c.ctx, c.dataSource(), pipeline.Job{From: m})
	if err != nil {
		return err
	}
	return c.draw(output, func() (*chart.Figure, error) { return c.BoundaryFigure(c.ctx, m, d, c.Value("title")) })
}
