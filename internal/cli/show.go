package cli

import (
	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
)

func (c *call) showCommand() *cobra.Command {
	return c.command(&cobra.Command{
		Use:     "show MODEL",
		Example: "  perceptron show model.json --plot network.png",
		Args:    takes("cli:a_model_file"),
	}, c.show)
}

func (c *call) show() error {
	if err := checkFigure(c.Value("plot")); err != nil {
		return err
	}
	m, err := perceptron.Load(c.args[0])
	if err != nil {
		return err
	}
	network := func() (*chart.Figure, error) { return chart.Network(m, c.ChartOptions()) }
	if err := c.draw(c.Value("plot"), network); err != nil {
		return err
	}
	r, err := c.Model(m)
	if err != nil {
		return err
	}
	return c.print(r)
}
