package engine

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// A long table comes in parts, of at most so many lines and about so many numbers.
const (
	partLines   = 500
	partNumbers = 100_000
)

// A tablePart is the part of train's table of steps that has the line of some step.
type tablePart struct {
	Headings []string    `json:"headings,omitempty"`
	Lines    []tableLine `json:"lines,omitempty"`
	Preface  []string    `json:"preface,omitempty"`
	Notes    []string    `json:"notes,omitempty"`
	From     int         `json:"from"` // the first and the last step that this is the part for
	To       int         `json:"to"`
}

type tableLine struct {
	Step  int      `json:"step"` // that completes it
	Cells []string `json:"cells"`
}

func (e *Engine) steps(ctx context.Context, request *runRequest) (any, error) {
	r, err := e.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	if len(r.course.Ends) == 0 {
		return tablePart{To: r.course.Steps}, nil
	}
	at := slices.Max(r.course.Ends)
	if request.Step >= 0 {
		at = min(at, request.Step)
	}
	return r.tableAt(ctx, at, printer(request.Language))
}

// tableAt returns the part that tells of a step or, if the table ends sooner, its last part.
func (r *recording) tableAt(ctx context.Context, wanted int, p message.Printer) (tablePart, error) {
	size := r.partSteps()
	skipped := max(0, wanted-1) / size * size
	part, table, at := tablePart{To: r.course.Steps}, trace.Table{Printer: p}, 0
	err := r.replay(ctx, &table.Options, func(s perceptron.Step, endsPass bool) (more bool) {
		if at++; endsPass {
			at = r.course.Ends[s.Pass-1] // The update of a batch comes with its last row.
		}
		switch s.Row = r.setup.Data.fileRow(s.Row); {
		case at <= skipped:
			table.Skip(s, endsPass)
			part.From = at + 1
		case at > skipped+size:
			part.To = skipped + size
			return false
		default:
			for _, cells := range table.Add(s, endsPass) {
				part.Lines = append(part.Lines, tableLine{at, cells})
			}
		}
		return !table.Ended()
	})
	switch {
	case err != nil:
		return part, err
	case part.Lines == nil:
		return r.tableAt(ctx, at, p)
	}
	part.Headings, part.Lines = part.Lines[0].Cells, part.Lines[1:]
	part.Preface, part.Notes = table.Preface(), table.Notes()
	return part, nil
}

// replay trains again, for as long as show wants more steps.
func (r *recording) replay(ctx context.Context, settled *perceptron.Options, show func(perceptron.Step, bool) (more bool)) error {
	wanted, stop := context.WithCancel(ctx)
	defer stop()
	job := r.job
	trace.Watch(&job.Options, settled, func(s perceptron.Step, endsPass bool) {
		if wanted.Err() == nil && !show(s, endsPass) {
			stop()
		}
	})
	if _, err := pipeline.Learn(wanted, r.Data, job); wanted.Err() == nil {
		return err
	}
	return ctx.Err()
}

// partSteps returns how many steps a part of the table tells of.
func (r *recording) partSteps() int {
	numbers, stepsALine := 2*(r.X.Cols+1), 1
	if r.byEpochs() {
		stepsALine += r.X.Rows
	}
	if r.byEpochs() || r.job.Options.Rule == perceptron.Dual { // A line has numbers for every row.
		numbers += r.X.Rows
	}
	return stepsALine * max(1, min(partLines, partNumbers/(numbers*len(r.course.Last.Bias))))
}
