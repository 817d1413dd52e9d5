package cli

import (
	"fmt"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// A tracer shows the steps of a run, as --trace and --trace-file ask.
type tracer struct {
	c     *call
	w     io.Writer // nil if no steps are to be printed
	table trace.Table
	lines report.Grid
	long  bool         // whether some lines have been printed
	kept  *trace.Trace // nil unless a file or JSON is to hold them
}

func checkTraceFile(path string) error {
	if _, err := trace.FormatOf(path); path != "" && err != nil {
		return request.AsUsage(err)
	}
	return nil
}

// printsSteps reports whether the steps are to be printed, as they are if --trace-updates has no file to go to.
func (c *call) printsSteps() bool {
	return c.On("trace") || c.On("trace-updates") && c.Value("trace-file") == ""
}

// watchSteps adds the hooks that the trace needs. With --json, standard output holds the one object alone.
func (c *call) watchSteps(o *perceptron.Options) *tracer {
	t := &tracer{c: c}
	updatesOnly := c.On("trace-updates")
	if c.Value("trace-file") != "" || c.printsSteps() && c.JSON {
		t.kept = trace.Record(o)
		t.kept.UpdatesOnly = updatesOnly
	}
	if !c.printsSteps() {
		return t
	}
	t.w = c.stdout
	if c.JSON {
		t.w = c.stderr
	}
	t.table, t.lines = trace.Table{Printer: c.Printer, UpdatesOnly: updatesOnly}, report.Grid{Left: 16}
	trace.Watch(o, &t.table.Options, t.add)
	return t
}

func (t *tracer) add(s perceptron.Step, endsPass bool) {
	for _, cells := range t.table.Add(s, endsPass) {
		t.lines.Add(cells...)
	}
	// A short run is aligned as a whole; a long one is not held in memory.
	const mostHeld = 500
	if t.lines.Len() >= mostHeld {
		t.printLines()
		t.long = true
	}
}

func (t *tracer) printLines() {
	if !t.long {
		for _, text := range t.table.Preface() {
			fmt.Fprintln(t.w, text)
		}
	}
	fmt.Fprint(t.w, t.lines.Take())
}

// end prints the last of the steps, and the Gram matrix: before them if that is still possible.
func (t *tracer) end(run *pipeline.Run) {
	if t.long {
		t.printSteps()
	}
	if run != nil && !t.c.JSON {
		t.printGram(run.Result)
	}
	if !t.long && t.lines.Len() > 0 {
		t.printSteps()
	}
}

func (t *tracer) printSteps() {
	t.printLines()
	for _, text := range t.table.Notes() {
		fmt.Fprintln(t.w, text)
	}
	fmt.Fprintln(t.w)
}

// printGram prints the Gram matrix of the dual rule, if it fits on a screen or the steps were asked for.
func (t *tracer) printGram(res *perceptron.Result) {
	const mostRows = 12
	if res.Gram == nil || len(res.Gram) > mostRows && t.w == nil {
		return
	}
	table, lines := trace.Table{Printer: t.c.Printer}, report.Grid{}
	for _, cells := range table.Gram(res) {
		lines.Add(cells...)
	}
	fmt.Fprintf(t.c.stdout, "%s\n%s\n", t.c.Text("trace:gram"), lines.Take())
}

// save writes the trace file, if one was asked for.
func (t *tracer) save(res *perceptron.Result) error {
	if t.kept != nil {
		t.c.note(t.kept.Notice())
	}
	path := t.c.Value("trace-file")
	if path == "" {
		return nil
	}
	format, _ := trace.FormatOf(path)
	return t.c.writeOutput(path, func(w io.Writer) error { return t.kept.Write(w, format, res, t.c.Printer) })
}
