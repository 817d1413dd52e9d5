package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// dataFiles are a command's last argument, DATA. It may be several files, or be left out for --inputs.
type dataFiles struct {
	first string // "" if it is left out
	more  []string
}

// dataCommand is [call.command] for a command that takes DATA, after one argument for each of the ids in before.
func (c *call) dataCommand(cmd *cobra.Command, run func() error, before ...string) *cobra.Command {
	n := len(before)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch samples, quote := c.Value("samples"), c.Value("quote"); {
		case !slices.Contains([]table.Orientation{"", table.InRows, table.InColumns}, table.Orientation(samples)):
			return request.Usage("table:bad_samples", "value", samples)
		case !slices.Contains([]string{"", "none", "double", "backslash", "single"}, quote):
			return request.Usage("table:bad_quote", "value", quote)
		case len(args) == n && c.Value("inputs") != "":
			return nil
		case len(args) == n && c.Value("targets") != "":
			return request.Usage("cli:targets_alone")
		case len(args) > n+1 && slices.Contains(args[n:], "-"):
			return request.Usage("cli:stdin_among_files")
		}
		return takes(append(before, "cli:a_data_file")...)(cmd, args[:min(n+1, len(args))])
	}
	return c.command(cmd, func() error {
		if len(c.args) > n {
			c.data = dataFiles{first: c.args[n], more: c.args[n+1:]}
		}
		err := run()
		if errors.Is(err, table.ErrUnused) {
			return request.AsUsage(err)
		}
		return err
	})
}

// source returns the file at path, where "-" is standard input.
func (c *call) source(path string) pipeline.Source {
	src := c.Source
	src.Name, src.Notify = path, c.notify
	typedIn := path == "-" && isTerminal(c.stdin)
	if c.bar != nil && !typedIn {
		src.Progress = c.bar.report
	}
	if path == "-" {
		src.Name, src.Reader = c.Text("cli:standard_input"), interruptible(c.ctx, c.stdin)
	}
	return src
}

// dataSource returns DATA.
func (c *call) dataSource() pipeline.Source {
	src, test := c.source(c.data.first), c.Value("test")
	// A flag that DATA does not use may be meant for a test file of another kind.
	src.Options.Strict = test == "" || filepath.Ext(test) == filepath.Ext(c.data.first)
	src.Options.More = c.data.more
	return src
}

// testSource returns the file of --test, or nil.
func (c *call) testSource() *pipeline.Source {
	path := c.Value("test")
	if path == "" {
		return nil
	}
	src := c.source(path)
	src.Notify = func(notice *message.Message) { c.note(message.At(path, notice)) }
	if c.data.first == "" { // The inputs and targets stand in place of DATA, and name nothing in this file.
		src.Options.Inputs, src.Options.Targets = "", ""
	}
	return &src
}

// interruptible returns a reader of r that Ctrl-C ends even while it waits.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	return out
}
