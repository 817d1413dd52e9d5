package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// grace is how long a command gets to end by itself once it is interrupted.
const grace = 500 * time.Millisecond

// errAbandoned ends a command that may have written some of its files.
var errAbandoned = message.New("cli:interrupted")

// execute runs the command that args name. Most work heeds ctx. That which cannot, such as a read from a silent pipe
// or the drawing of a figure, is left behind for the end of the process to stop. Only Spark is always waited for,
// since it has a cluster's executors to give back. Work that has run out of memory is left behind too.
func execute(ctx context.Context, root *cobra.Command, args []string) (*cobra.Command, error) {
	named, _, _ := root.Find(args)
	var cmd *cobra.Command
	var err error
	waits, done := named.Name() == "spark", make(chan struct{})
	go func() {
		defer close(done)
		cmd, err = root.ExecuteContextC(ctx)
	}()
	var overdue <-chan time.Time
	for interrupted := ctx.Done(); ; {
		select {
		case <-done:
			return cmd, err
		case <-interrupted:
			interrupted = nil
			if !waits {
				overdue = time.After(grace)
			}
		case err := <-memory.Exhausted():
			atomicfile.Abandon()
			return named, err
		case <-overdue:
			atomicfile.Abandon()
			return named, errAbandoned
		}
	}
}
