package cli

import (
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/export"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

func (c *call) export() error {
	output := c.Value("output")
	target, name, err := request.Export(c.Value("to"), c.Value("name"), output)
	if err != nil {
		return err
	}
	m, err := perceptron.Load(c.args[0])
	if err != nil {
		return err
	}
	if err := report.ReserveListing(m); err != nil {
		return err
	}
	return c.writeOutput(output, func(w io.Writer) error { return export.Write(w, m, target, name) })
}
