package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// takesData is [takes] for a command whose last argument is DATA. That may be several files, or be left out for --inputs.
func (c *call) takesData(before ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		n := len(before)
		switch {
		case len(args) == n && c.Value("inputs") != "":
			c.data = []string{""}
			return nil
		case len(args) == n && c.Value("targets") != "":
			return request.Usage("cli:targets_alone")
		case len(args) <= n:
			return takes(append(before, "cli:a_data_file")...)(cmd, args)
		case len(args) > n+1 && slices.Contains(args[n:], "-"):
			return request.Usage("cli:stdin_among_files")
		}
		c.data = args[n:]
		return nil
	}
}

// source returns the file at path, where "-" is standard input.
func (c *call) source(path string) pipeline.Source {
	src := c.Source
	src.Name, src.Notify = c.nameOf(path), c.notify
	typedIn := path == "-" && isTerminal(c.stdin)
	if c.bar != nil && !typedIn {
		src.Progress = c.bar.report
	}
	if path == "-" {
		src.Reader = interruptible(c.ctx, c.stdin)
	}
	return src
}

func (c *call) nameOf(path string) string {
	if path == "-" {
		return c.Text("cli:standard_input")
	}
	return path
}

// open opens a file, or standard input for "-".
func (c *call) open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return interruptible(c.ctx, c.stdin), nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, message.WithHint(err, message.New("cli:check_name"))
	}
	return f, nil
}

// dataSource returns DATA.
func (c *call) dataSource() pipeline.Source {
	src, test := c.source(c.data[0]), c.Value("test")
	// A flag that DATA does not use may be meant for a test file of another kind.
	src.Options.Strict = test == "" || filepath.Ext(test) == filepath.Ext(c.data[0])
	src.Options.More = c.data[1:]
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
	if slices.Contains(c.data, "") { // The inputs and targets stand in place of DATA, and name nothing in this file.
		src.Options.Inputs, src.Options.Targets = "", ""
	}
	return &src
}

// interruptible returns a reader of r that Ctrl-C ends even while it waits.
func interruptible(ctx context.Context, r io.Reader) io.ReadCloser {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	return out
}
