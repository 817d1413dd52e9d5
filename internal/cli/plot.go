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
	d, predicted, err := pipeline.LoadFor(c.ctx, m, c.dataSource())
	if err != nil {
		return err
	}
	return c.draw(output, func() (*chart.Figure, error) {
		if predicted {
			opt := c.ChartOptions()
			opt.Title, opt.Predicted = c.Value("title"), true
			return chart.Boundary(m, d.Dataset, opt)
		}
		return c.BoundaryFigure(c.ctx, m, d, c.Value("title"))
	})
}
