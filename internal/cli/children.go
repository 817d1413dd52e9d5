package cli

import (
	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/cluster"
	"github.com/perceptron/perceptron/internal/python"
)

// workerCommand is the process that Spark starts on each executor.
func (c *call) workerCommand() *cobra.Command {
	return c.command(&cobra.Command{Use: "worker", Hidden: true, Args: takesAtMost(0)}, func() error {
		return cluster.Work(c.ctx, c.stdin, c.stdout)
	})
}

// pythonCommand is the child process of the Python package.
func (c *call) pythonCommand() *cobra.Command {
	return c.command(&cobra.Command{Use: "python", Hidden: true, Args: takesAtMost(0)}, func() error {
		return python.Serve(c.ctx, c.Language, c.stdin, c.stdout)
	})
}
