package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

// A call is one use of the program: what its user asks for, and where the answer goes.
type call struct {
	*request.Request
	report.Form
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	bar            *progressBar // nil unless standard error is a terminal

	args []string
	data []string // the files of the argument DATA
}

// begin takes the parsed command line, and refuses what can be refused before any work.
// Standard output is as the process has it, without the progress bar's wrapping.
func (c *call) begin(name string, args []string, stdout io.Writer) error {
	c.Request, c.args = request.New(name, c.Values), args
	c.JSON = c.On("json")
	return cmp.Or(c.CheckApplies(len(args) > 0), c.guardFiles(stdout),
		checkFigure(c.Value("plot")), checkTraceFile(c.Value("trace-file")))
}

// print writes a command's result.
func (c *call) print(r report.Report) error { return c.Write(c.stdout, r) }

// note tells the user something that is not a result.
func (c *call) note(notice any) {
	if text := c.Print(notice); text != "" {
		fmt.Fprintln(c.stderr, report.Printable(c.Text("cli:note", "text", text), ""))
	}
}

// notify is note in the form that the library takes.
func (c *call) notify(notice *message.Message) { c.note(notice) }

// addHint returns err with a further next step after its own.
func (c *call) addHint(err error, next *message.Message) error {
	if own := c.Hint(err); own != "" {
		next = message.Join("common:semicolon", []any{own, next})
	}
	return message.WithHint(err, next)
}
