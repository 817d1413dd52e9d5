package cli

import (
	"cmp"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/export"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

func (c *call) export() error {
	output := c.Value("output")
	target, err := exportTarget(c.Value("to"), output)
	if err != nil {
		return err
	}
	name, err := exportName(c.Printer, target, c.Value("name"), output)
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

func exportTarget(to, output string) (export.Target, error) {
	implied := export.TargetOf(output)
	if to == "" && implied == "" {
		return "", request.Usage("cli:export_to_what")
	}
	target, err := export.ParseTarget(cmp.Or(to, string(implied)))
	switch {
	case err != nil:
		return "", err
	case implied != "" && implied != target:
		return "", request.Usage("cli:export_ending", "file", output, "implied", implied, "target", target)
	case target == export.ONNX && output == "":
		return "", request.Usage("cli:onnx_is_binary")
	}
	return target, nil
}

func exportName(p message.Printer, target export.Target, name, output string) (string, error) {
	if output == "" || output == "-" || target == export.MATLAB && export.TargetOf(output) != target {
		name = cmp.Or(name, export.DefaultName)
		return name, target.CheckName(name)
	}
	implied := target.NameFor(output)
	if target == export.MATLAB {
		if err := target.CheckName(implied); err != nil {
			return "", message.WithHint(request.AsUsage(err), message.New("cli:matlab_file_name", "advice", p.Hint(err)))
		}
		if name != "" && name != implied {
			return "", request.Usage("cli:matlab_name", "file", output, "implied", implied, "name", name)
		}
	}
	name = cmp.Or(name, implied)
	return name, target.CheckName(name)
}
