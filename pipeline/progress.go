package pipeline

import (
	"cmp"
	"context"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

// Progress says how far a task has come. The zero value says that none is under way.
type Progress struct {
	Task        *Message
	Done, Total int64 // Total is 0 if it is not known
	Bytes       bool  // whether they count bytes, not rows

	Proved *Message // in place of all else: the interval that a search for the fewest errors has reached
}

// The tasks. Each is one value, so a watcher can tell by == when another begins.
var (
	reading  = message.New("pipeline:reading")
	copying  = message.New("pipeline:copying")
	encoding = message.New("pipeline:encoding")
	checking = message.New("pipeline:checking")
	training = message.New("pipeline:training")
	scoring  = message.New("pipeline:scoring")
)

// A watcher is [Source.Progress]. It may be nil.
type watcher func(Progress)

func (w watcher) report(p Progress) {
	if w != nil {
		w(p)
	}
}

func (w watcher) end() { w.report(Progress{}) }

// as gives another name to the tasks that w hears of.
func (w watcher) as(task *Message) watcher {
	if w == nil {
		return nil
	}
	return func(p Progress) {
		if p.Task != nil {
			p.Task = task
		}
		w(p)
	}
}

// training reports the rows shown so far, out of those that the epoch limit allows.
func (w watcher) training(opt perceptron.Options, rows int, shown int64) {
	const mostEpochs = 1 << 31
	epochs := min(opt.WithDefaults(rows).Epochs, mostEpochs)
	w.report(Progress{Task: training, Done: shown, Total: int64(rows) * int64(epochs)})
}

// epochs returns opt with a hook that reports each pass over that many rows, out of the settled limit.
func (w watcher) epochs(opt, settled perceptron.Options, rows int) perceptron.Options {
	if w == nil || opt.Rule.Solves() {
		return opt
	}
	w.training(settled, rows, 0)
	hooked := opt
	hooked.OnEpoch = func(p perceptron.Pass, l perceptron.Layer) {
		if opt.OnEpoch != nil {
			opt.OnEpoch(p, l)
		}
		w.training(settled, rows, int64(rows)*int64(p.Number))
	}
	return hooked
}

// A watchedReader ends its task when it is closed.
type watchedReader struct {
	table.Reader
	progress watcher
}

func (r watchedReader) Close() error {
	r.progress.end()
	return r.Reader.Close()
}

// A watchedCopy reports the bytes that are read, and stops when ctx is done.
type watchedCopy struct {
	io.Reader
	ctx      context.Context
	progress watcher
	done     int64
}

func (r *watchedCopy) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.done += int64(n)
	r.progress.report(Progress{Task: copying, Done: r.done, Bytes: true})
	return n, cmp.Or(r.ctx.Err(), err)
}
