package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/cupwriter"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// patience is how long a command must have been silent before a bar appears.
const patience = 500 * time.Millisecond

// A progressBar shows long work on a terminal. Whatever else is written takes it away first.
type progressBar struct {
	terminal io.Writer
	printer  message.Printer

	mu      sync.Mutex
	spoke   time.Time // when something was last written
	midLine bool      // whether that left a line open
	last    pipeline.Progress
	started time.Time // of the last task

	display *mpb.Progress // nil while no bar is shown
	bar     *mpb.Bar
}

func newProgressBar(terminal io.Writer, p message.Printer) *progressBar {
	return &progressBar{terminal: terminal, printer: p, spoke: time.Now()}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && cupwriter.New(f, false).IsTerminal()
}

func (b *progressBar) report(p pipeline.Progress) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.Task != b.last.Task || p.Done < b.last.Done {
		b.erase()
		b.started = time.Now()
	}
	b.last = p
	silent := !b.midLine && time.Since(b.spoke) >= patience
	hasRate := time.Since(b.started) >= patience/5 // A rate needs a while to be measured.
	if b.bar == nil && p.Task != nil && silent && hasRate {
		b.draw(p, b.started)
	}
	if b.bar != nil {
		b.bar.SetCurrent(p.Done)
	}
}

func (b *progressBar) draw(p pipeline.Progress, started time.Time) {
	b.display = mpb.New(mpb.WithConsoleWriter(console{cupwriter.New(b.terminal, false)}))
	style := mpb.BarFillerBuilder(mpb.BarStyle())
	if p.Total == 0 {
		style = mpb.NopStyle()
	}
	// A bar made with no total never completes, and so stays until it is erased.
	b.bar = b.display.New(0, style,
		mpb.PrependDecorators(decor.Name(b.printer.Print(p.Task))),
		mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
			p.Done = s.Current
			return b.printer.Print(describeProgress(p, time.Since(started)))
		})))
	b.bar.SetTotal(p.Total, false)
}

func describeProgress(p pipeline.Progress, elapsed time.Duration) *message.Message {
	amount := func(n float64) *message.Message {
		switch {
		case p.Bytes:
			return message.New("cli:megabytes", "n", n/1e6)
		case n >= 1e6:
			return message.New("cli:million_rows", "n", n/1e6)
		}
		return message.New("cli:some_rows", "n", n)
	}
	rate := float64(p.Done) / elapsed.Seconds()
	if p.Total == 0 || p.Done == 0 {
		return message.New("cli:progress", "done", amount(float64(p.Done)), "rate", amount(rate))
	}
	const longest = 1e9 // seconds that a Duration can hold
	left := time.Duration(min(float64(max(0, p.Total-p.Done))/rate, longest)+0.5) * time.Second
	done := min(100, 100*float64(p.Done)/float64(p.Total))
	return message.New("cli:progress_left", "percent", done, "rate", amount(rate), "left", left)
}

func (b *progressBar) erase() {
	if b.bar != nil {
		b.bar.Abort(true)
		b.display.Wait()
		b.display, b.bar = nil, nil
	}
}

func (b *progressBar) hide() { b.report(pipeline.Progress{}) }

// above returns a writer to w that the bar makes way for. Only a regular file is surely not on the screen.
func (b *progressBar) above(w io.Writer) io.Writer {
	if info := statOf(w); info != nil {
		otherDevice := info.Mode()&os.ModeCharDevice != 0 && !isTerminal(w)
		if info.Mode().IsRegular() || otherDevice {
			return w
		}
	}
	return screenWriter{w, b}
}

type screenWriter struct {
	io.Writer
	bar *progressBar
}

func (w screenWriter) Write(p []byte) (int, error) {
	w.bar.mu.Lock()
	defer w.bar.mu.Unlock()
	w.bar.erase()
	n, err := w.Writer.Write(p)
	if n > 0 {
		w.bar.spoke, w.bar.midLine = time.Now(), p[n-1] != '\n'
	}
	return n, err
}

// A console gives a size to a terminal that has none, on which mpb would draw nothing.
type console struct{ *cupwriter.Writer }

func (c console) GetTermSize() (width, height int, _ error) {
	if width, height, err := c.Writer.GetTermSize(); err == nil && width > 0 && height > 0 {
		return width, height, nil
	}
	return 80, 24, nil
}
