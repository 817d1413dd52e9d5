package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/cluster"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/python"
	"github.com/perceptron/perceptron/internal/request"
)

// commands returns every command, in the order of the help.
func (c *call) commands() []*cobra.Command {
	return []*cobra.Command{
		command("train DATA", c.train, c.takesData(),
			"flowers.csv -o model.json",
			"flowers.csv --label species --holdout 0.3",
			"points.csv --rule batch --rate 0.2 --trace"),
		command("predict MODEL DATA", c.withModel(c.predict), c.takesData("cli:a_model_file"),
			"model.json new.csv",
			"model.json new.csv --keep id --scores -o predictions.csv"),
		command("eval MODEL DATA", c.withModel(c.eval), c.takesData("cli:a_model_file"),
			"model.json test.csv --plot confusion.png"),
		command("show MODEL", c.withModel(c.show), takes("cli:a_model_file"),
			"model.json --plot network.png"),
		command("check DATA", c.check, c.takesData(),
			"xor.csv",
			"flowers.csv --max-margin",
			"flowers.csv --fewest-errors",
			"flowers.csv --certificate proof.json"),
		command("verify CERTIFICATE DATA", c.verify, c.takesData("cli:a_certificate"),
			"proof.json flowers.csv"),
		command("plot MODEL DATA -o FILE", c.plot, c.takesData("cli:a_model_file"),
			"model.json flowers.csv -o flowers.png"),
		command("export MODEL --to onnx|c|go|matlab -o FILE", c.export, takes("cli:a_model_file"),
			"model.json --to onnx -o iris.onnx",
			"model.json --to c -o iris.h",
			"model.json --to go -o iris/iris.go",
			"model.json --to matlab -o iris.m"),
		command("demo [LESSON]", c.demo, takesAtMost(1),
			"xor",
			"all --out lessons --lang zh-Hans"),
		command("exercise -o DIR", c.exercise, takesAtMost(0),
			"--count 30 --seed 7 -o week3",
			"--rule margin --multiclass all-rivals --classes 3 -o week4",
			"--inseparable --to tex --lang zh-Hans -o week5"),
		command("mark DATA ANSWER", c.mark, c.takesAnswer,
			"week3/01.m mine.csv",
			"points.csv answers --rule margin --rate 0.5",
			"week3 answers"),
		command("lab [DATA]", c.lab, takesAtMost(1),
			"",
			"flowers.csv --label species",
			"--addr 127.0.0.1:9000 --no-open"),
		command("spark DATA -o MODEL [-- SPARK-SUBMIT OPTIONS]", c.spark, takesPattern,
			`big.csv -o model.json --master "local[*]"`,
			"hdfs:///clicks -o model.json --master yarn -- --num-executors 100",
			"hdfs:///clicks -o model.json --master yarn --resume"),

		// Spark starts a worker on each executor, and the Python package starts its child process.
		command("worker", func() error { return cluster.Work(c.ctx, c.stdin, c.stdout) }, takesAtMost(0)),
		command("python", func() error { return python.Serve(c.ctx, c.Language, c.stdin, c.stdout) }, takesAtMost(0)),
	}
}

// command makes one command. Each example is what follows its name. One with no example is not for people.
func command(use string, run func() error, args cobra.PositionalArgs, examples ...string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Args: args, Hidden: examples == nil}
	cmd.RunE = func(*cobra.Command, []string) error { return run() }
	for k, example := range examples {
		examples[k] = "  " + strings.TrimSpace("perceptron "+cmd.Name()+" "+example)
	}
	cmd.Example = strings.Join(examples, "\n")
	return cmd
}

// addFlags gives a command its options from the table, to be parsed into values.
func addFlags(cmd *cobra.Command, values request.Values) {
	name := cmd.Name()
	for _, o := range option.Of(name) {
		flag := cmd.Flags().VarPF(flagValue{o, values}, o.Name, o.Short, "")
		flag.Hidden = o.HiddenBy(name)
		switch {
		case o.Kind == option.Switch:
			flag.NoOptDefVal = "true"
		case o.Name == "rule" && option.ByHand(name):
			flag.DefValue = string(perceptron.Online)
		}
	}
	if name == "demo" {
		cmd.ValidArgs = lessonNames()
	}
}

// A flagValue keeps what package pflag parses for an option among the values of a request.
type flagValue struct {
	option.Option
	values request.Values
}

func (f flagValue) Set(text string) error { return f.values.Set(f.Name, text) }
func (f flagValue) String() string        { return f.values.Value(f.Name) }
func (f flagValue) Type() string          { return string(f.Kind) }
