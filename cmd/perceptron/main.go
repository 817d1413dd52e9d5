// Command perceptron trains, runs, proves and draws single-layer perceptrons.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/perceptron/perceptron/internal/cli"
	"github.com/perceptron/perceptron/internal/memory"
)

func main() {
	memory.Steer()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)         // A second Ctrl-C ends the process at once.
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup it stays ignored.
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP) // It is caught to the end, as a closing terminal may send two.
	}
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
