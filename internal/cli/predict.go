package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) predictCommand() *cobra.Command {
	return c.dataCommand(&cobra.Command{
		Use: "predict MODEL DATA",
		Example: `  perceptron predict model.json new.csv
  perceptron predict model.json new.csv --keep id --scores -o predictions.csv`,
	}, c.predict, "cli:a_model_file")
}

func (c *call) predict() error {
	m, err := perceptron.Load(c.args[0])
	if err != nil {
		return err
	}
	return c.writeOutput(c.Value("output"), func(w io.Writer) error {
		return pipeline.Predict(c.ctx, m, c.dataSource(), c.Output, w)
	})
}
