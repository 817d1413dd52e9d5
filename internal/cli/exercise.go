package cli

import (
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) exerciseCommand() *cobra.Command {
	return c.textbookCommand(&cobra.Command{
		Use: "exercise -o DIR",
		Example: `  perceptron exercise --count 30 --seed 7 -o week3
  perceptron exercise --rule margin --multiclass all-rivals --classes 3 -o week4
  perceptron exercise --inseparable --to tex --lang zh-Hans -o week5`,
		Args: takesAtMost(0),
	}, c.exercise)
}

// textbookCommand is [call.command] for one whose help gives the textbook rule as the default.
func (c *call) textbookCommand(cmd *cobra.Command, run func() error) *cobra.Command {
	c.command(cmd, run).Flags().Lookup("rule").DefValue = string(perceptron.Online)
	return cmd
}

// textbookJob returns the job of a hand calculation, whose rule is the textbook's unless another is named.
func (c *call) textbookJob() (pipeline.Job, error) {
	if !c.Given("rule") {
		c.Values["rule"], c.Job.Options.Rule = []string{string(perceptron.Online)}, perceptron.Online
	}
	job, err := c.Training(c.notify)
	if err != nil {
		return job, err
	}
	rule := job.Options
	rule.From = job.From
	return job, exercise.ByHand(rule)
}

func (c *call) exercise() error {
	folder, format := c.Value("out"), trace.Markdown
	if c.Given("to") {
		format = trace.Format(c.Value("to"))
	}
	if err := c.checkExercise(folder, format); err != nil {
		return err
	}
	job, err := c.textbookJob()
	if err != nil {
		return err
	}
	shape := exercise.Shape{Inputs: c.size("inputs"), Classes: c.size("classes"), Inseparable: c.On("inseparable")}
	set, err := exercise.Generate(c.ctx, job.Options, shape, c.Int("count"))
	if err != nil {
		return err
	}
	rule := set[0].Options
	rule.Seed = 1 // It chose the problems, and is no part of the rule.
	flags := request.Join(request.Flags(pipeline.Job{Options: rule}, 1)...)
	note := message.New("cli:key_commands", "flags", flags)
	if shape.Inseparable {
		note = message.New("cli:key_check")
	}
	files, err := exercise.Files(c.ctx, set, format, c.Printer, note)
	if err != nil {
		return err
	}
	if err := c.writeFolder(folder, files); err != nil {
		return err
	}
	return c.print(c.Exercises(folder, files, note))
}

func (c *call) checkExercise(folder string, format trace.Format) error {
	switch {
	case folder == "":
		return request.Usage("cli:exercise_folder")
	case format != trace.Markdown && format != trace.LaTeX:
		return request.Usage("cli:exercise_format", "value", format)
	case c.Given("sample-weight"):
		return request.Usage("exercise:not_by_hand", "option", message.Option{Name: "sample-weight"})
	}
	for _, name := range []string{"weights", "bias", "rate"} { // There is no script to hold a variable.
		if _, err := matlab.Evaluate(c.Value(name)); err != nil {
			return request.Usage("cli:bad_start", "flag", message.Option{Name: name}, "value", c.Value(name))
		}
	}
	return nil
}

// size returns the number that an option was given: 0 if there is none, and -1 if it is no size.
func (c *call) size(name string) int {
	n, _ := strconv.Atoi(c.Value(name))
	if c.Given(name) && n < 1 {
		return -1
	}
	return n
}

// writeFolder writes no file unless all of them can be written.
func (c *call) writeFolder(folder string, files []exercise.File) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return message.WithHint(err, message.New("cli:other_out"))
	}
	for _, f := range files {
		if err := c.checkOutput(filepath.Join(folder, f.Name), nil); err != nil {
			return err
		}
	}
	for _, f := range files {
		err := c.writeOutput(filepath.Join(folder, f.Name), func(w io.Writer) error {
			_, err := w.Write(f.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
