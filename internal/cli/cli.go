// Package cli is the command line: flags in, library calls, a report out.
//
// The commands are listed in commands.go. Their flags come from package option, and what they print from package report.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/table"
)

// The exit statuses.
const (
	exitDone        = 0
	exitBadData     = 1
	exitBadUsage    = 2
	exitInterrupted = 130
)

// version is set by the release build.
var version = ""

func init() { cobra.EnableCommandSorting = false }

// Run runs one command and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	p := message.Printer{Language: languageFor(args), Spell: request.Spell}
	c := &call{
		Request: request.New("", request.Values{}), Form: report.Form{Printer: p},
		ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr,
	}
	if isTerminal(stderr) {
		c.bar = newProgressBar(stderr, p)
		defer c.bar.hide()
		c.stdout, c.stderr = c.bar.above(stdout), c.bar.above(stderr)
	}
	root := c.rootCommand(args)

	// Whatever fails before a command starts is a matter of usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		started = true
		return c.begin(cmd.Name(), args, stdout)
	}
	cmd, err := execute(ctx, root, args)
	status, next := exitBadData, p.Hint(err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errAbandoned), errors.Is(err, context.Canceled) && next != "":
		err, status = message.New("cli:interrupted"), exitInterrupted
	case errors.Is(err, context.Canceled):
		err, status = message.New("cli:interrupted_unchanged"), exitInterrupted
	case !started && next == "":
		status, next = exitBadUsage, p.Text("cli:see_help", "command", cmd.CommandPath())
	case !started, isUsage(err):
		status = exitBadUsage
	}
	fmt.Fprintln(c.stderr, report.Printable(strings.TrimSpace(p.Text("cli:error", "cause", err)), "\n\t"))
	if next != "" {
		fmt.Fprintln(c.stderr, report.Printable(p.Text("cli:hint", "text", next), "\n"))
	}
	return status
}

// isUsage reports whether the fault is in the command line, and not in a file.
func isUsage(err error) bool {
	return errors.Is(err, request.AsUsage(nil)) || errors.Is(err, table.ErrUnused) ||
		errors.As(err, new(*perceptron.OptionError))
}

// rootCommand returns the program's commands. A small job would spend a twelfth of its time on the flags and the help
// of them all, so only a command that args may name gets its flags, and the help waits until it is asked for.
func (c *call) rootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use: "perceptron",
		Example: `  perceptron train flowers.csv -o model.json
  perceptron predict model.json new.csv
  perceptron train points.csv --rule online --trace`,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	for _, cmd := range c.commands() {
		if slices.Contains(args, cmd.Name()) {
			addFlags(cmd, c.Values)
		}
		root.AddCommand(cmd)
	}
	root.PersistentFlags().Var(new(languageFlag), "lang", "")
	root.SetArgs(append([]string{}, args...))
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		describe(root, c.Printer)
		fmt.Fprint(c.stdout, helpOf(cmd, c.Printer))
	})
	if named, _, _ := root.Find(args); named == root { // It may be help, the version or a shell's completion.
		root.InitDefaultHelpCmd()
		root.InitDefaultCompletionCmd()
		describe(root, c.Printer)
	}
	return root
}
