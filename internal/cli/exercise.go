package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// textbookJob returns the job of a hand calculation, whose rule is the textbook's unless another is named.
func (c *call) textbookJob() (pipeline.Job, error) {
	if !c.Given("rule") {
		c.Values["rule"], c.Job.Options.Rule = []string{string(perceptron.Online)}, perceptron.Online
	}
	job, err := c.Training(c.notify)
	if err != nil {
		return job, err
	}
	if job.Columns.Weight != "" {
		return job, request.Usage("exercise:not_by_hand", "option", message.Option{Name: "sample-weight"})
	}
	rule := job.Options
	rule.From = job.From
	return job, exercise.ByHand(rule)
}

func (c *call) exercise() error {
	folder, format := c.Value("out"), cmp.Or(trace.Format(c.Value("to")), trace.Markdown)
	job, err := c.textbookJob()
	switch {
	case folder == "":
		return request.Usage("cli:exercise_folder")
	case format != trace.Markdown && format != trace.LaTeX:
		return request.Usage("cli:exercise_format", "value", format)
	case err != nil:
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
	written := c.Text("cli:exercises", "n", len(set), "folder", folder, "sheet", "sheet."+format, "key", "key."+format)
	_, err = fmt.Fprintf(c.stdout, "%s\n%s\n", report.Printable(written, ""), c.Print(note))
	return err
}

// size returns the number that an option was given: 0 if there is none, and -1 if it is no size.
func (c *call) size(name string) int {
	n, _ := strconv.Atoi(c.Value(name))
	if c.Given(name) && n < 1 {
		return -1
	}
	return n
}
