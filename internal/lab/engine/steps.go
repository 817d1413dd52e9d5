package engine

import (
	"context"
	"encoding/json"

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

type stepsRequest struct {
	Setup    json.RawMessage  `json:"setup"`
	Step     int              `json:"step"` // as for a frame
	Language message.Language `json:"language"`
}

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

func (e *Engine) steps(ctx context.Context, request *stepsRequest) (any, error) {
	r, err := e.runs.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	if len(r.ends) == 0 {
		return tablePart{To: len(r.steps) - 1}, nil
	}
	at := r.ends[len(r.ends)-1]
	if request.Step >= 0 {
		at = max(1, min(at, request.Step))
	}
	printer := message.Printer{Language: request.Language, Spell: func(o message.Option) string {
		return message.Printer{Language: request.Language}.Print(fieldOf(o))
	}}
	return r.tableAt(ctx, r.lineAt(at), printer)
}

// tableAt returns the part that has a line or, if the table ends sooner, its last part.
func (r *recording) tableAt(ctx context.Context, line int, p message.Printer) (part tablePart, err error) {
	size := r.partSize()
	first := line - line%size
	if part.To = len(r.steps) - 1; first > 0 {
		part.From = r.stepOf(first-1) + 1
	}
	table, reached := trace.Table{Printer: p}, 0
	err = r.replay(ctx, &table.Options, func(s perceptron.Step, endsPass bool) (more bool) {
		s.Row = r.setup.Data.fileRow(s.Row)
		switch {
		case reached < first:
			table.Skip(s, endsPass)
		case reached == first+size:
			part.To = r.stepOf(reached - 1)
			return false
		default:
			for _, cells := range table.Add(s, endsPass) {
				if part.Headings == nil {
					part.Headings = cells
				} else {
					part.Lines = append(part.Lines, tableLine{r.stepOf(reached), cells})
				}
			}
		}
		if endsPass || !r.byEpochs() {
			reached++
		}
		return !table.Ended()
	})
	if err == nil && table.Ended() && part.Lines == nil {
		return r.tableAt(ctx, reached-1, p)
	}
	part.Preface, part.Notes = table.Preface(), table.Notes()
	return part, err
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

// byEpochs reports whether the table has a line for each epoch, and not for each step.
func (r *recording) byEpochs() bool { return r.job.Options.Rule == perceptron.Batch }

// lineAt returns the line, from 0, that tells of a step.
func (r *recording) lineAt(at int) int {
	if r.byEpochs() {
		return int(r.steps[at].pass) - 1
	}
	return at - 1
}

// stepOf returns the step that completes a line.
func (r *recording) stepOf(line int) int {
	if r.byEpochs() {
		return r.ends[line]
	}
	return line + 1
}

func (r *recording) partSize() int {
	numbers := 2 * r.layerSize()
	if r.byEpochs() || r.job.Options.Rule == perceptron.Dual { // A line has numbers for every row.
		numbers += r.X.Rows * len(r.layerAt(0).Bias)
	}
	return max(1, min(partLines, partNumbers/numbers))
}
