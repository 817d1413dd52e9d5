package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// textbookJob returns the job of a hand calculation, whose rule is the textbook's unless another is named.
func textbookJob(command string, values request.Values) (pipeline.Job, error) {
	if !values.Given("rule") {
		values["rule"] = []string{string(perceptron.Online)}
	}
	job, err := request.New(command, values).Training(nil)
	return job, cmp.Or(err, exercise.ByHand(job.Options))
}

func (c *call) exercise() error {
	folder, format := c.Value("out"), cmp.Or(trace.Format(c.Value("to")), trace.Markdown)
	job, err := textbookJob("exercise", c.Values)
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
	files, err := exercise.Files(c.ctx, set, format, c.Printer)
	if err != nil {
		return err
	}
	if err := c.writeFolder(folder, files); err != nil {
		return err
	}
	written := c.Text("cli:exercises", "n", len(set), "folder", folder, "sheet", "sheet."+format, "key", "key."+format)
	next := c.Text("cli:to_mark", "folder", request.Join(folder))
	if shape.Inseparable {
		next = c.Text("cli:to_check", "file", request.Join(filepath.Join(folder, files[0].Name)))
	}
	_, err = fmt.Fprintf(c.stdout, "%s\n%s\n", report.Printable(written, ""), report.Printable(next, ""))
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
