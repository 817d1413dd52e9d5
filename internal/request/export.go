package request

import (
	"cmp"

	"github.com/perceptron/perceptron/export"
	"github.com/perceptron/perceptron/internal/message"
)

// Export settles the target and the name of an export. Either may be "", for the output's name to give.
func Export(to, name, output string) (export.Target, string, error) {
	target, err := exportTarget(to, output)
	if err == nil {
		name, err = exportName(target, name, output)
	}
	return target, name, err
}

func exportTarget(to, output string) (export.Target, error) {
	implied := export.TargetOf(output)
	if to == "" && implied == "" {
		return "", Usage("cli:export_to_what")
	}
	target, err := export.ParseTarget(cmp.Or(to, string(implied)))
	switch {
	case err != nil:
		return "", err
	case implied != "" && implied != target:
		return "", Usage("cli:export_ending", "file", output, "implied", implied, "target", target)
	case target == export.ONNX && output == "":
		return "", Usage("cli:onnx_is_binary")
	}
	return target, nil
}

func exportName(target export.Target, name, output string) (string, error) {
	if output == "" || output == "-" || target == export.MATLAB && export.TargetOf(output) != target {
		name = cmp.Or(name, export.DefaultName)
		return name, target.CheckName(name)
	}
	implied := target.NameFor(output)
	if target == export.MATLAB {
		if err := target.CheckName(implied); err != nil {
			return "", message.WithHint(AsUsage(err), message.New("cli:matlab_file_name", "cause", err))
		}
		if name != "" && name != implied {
			return "", Usage("cli:matlab_name", "file", output, "implied", implied, "name", name)
		}
	}
	name = cmp.Or(name, implied)
	return name, target.CheckName(name)
}
