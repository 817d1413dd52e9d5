package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
)

// mostWrongRows is how many are listed in the text. JSON has them all.
const mostWrongRows = 40

// addFewest gives the fewest errors that check found, with one best plane and the rows that it gets wrong.
func (l *lines) addFewest(f *Finding, c *Check) {
	best, boundary := f.Fewest, explain.Boundary(c.check.Data.X.Cols, c.check.Job.Options.NoBias)
	if best == nil || best.AtMost == 0 {
		return
	}
	l.add("cli:fewest", "text", describeFewest(best, boundary, c.Rows))
	var plane any = fmt.Sprintf("w = (%s), b = %s", strings.Join(best.Weights, ", "), best.Bias)
	if len(best.Weights) >= mostProofNumbers || tooLong(best.Bias) || slices.ContainsFunc(best.Weights, tooLong) {
		plane = message.New("cli:many_numbers", "n", len(best.Weights)+1)
	}
	if best.AtLeast == best.AtMost {
		l.add("cli:one_best", "boundary", boundary, "plane", plane)
	} else {
		l.add("cli:best_so_far", "boundary", boundary, "plane", plane)
	}
	l.add("cli:wrong_rows", "rows", message.FirstRowNumbers(best.Wrong, mostWrongRows))
}

func describeFewest(f *certificate.Fewest, boundary *message.Message, rows int) *message.Message {
	if f.AtLeast < f.AtMost {
		return message.New("cli:fewest_between", "boundary", boundary, "least", f.AtLeast, "most", f.AtMost, "rows", rows)
	}
	return message.New("cli:fewest_exactly", "boundary", boundary, "n", f.AtMost, "rows", rows)
}

// addFewestOfRun says how far a run is from the fewest errors. It returns the next step, if that is clear.
func (l *lines) addFewestOfRun(r *Run) (next *message.Message) {
	boundary := explain.Boundary(r.model.Encoder.Width(), r.model.Training.Settings.NoBias)
	for _, f := range r.verdict.Fewest {
		best, wrong := f.Fewest(), r.run.Score.Rows-r.run.Score.Right
		text := describeFewest(best, boundary, r.Rows)
		switch {
		case best.AtMost == 0:
			continue
		case len(r.model.Bias) > 1: // The model's errors are not those of one neuron.
			text = message.At(f.Subject(), text)
		case wrong < best.AtLeast: // It has a row right by the tie at 0, which no proof counts.
			text = message.New("cli:model_has_ties", "text", text)
		case wrong == best.AtMost:
			text = message.New("cli:model_is_best", "text", text)
		default:
			text = message.New("cli:model_is_worse", "text", text, "n", wrong)
			if r.Rule == perceptron.Pocket {
				next = nextLine(message.New("verdict:use_fewest"))
			}
		}
		l.add("cli:fewest", "text", text)
		if r.Rule == perceptron.FewestErrors {
			l.add("cli:wrong_rows", "rows", message.FirstRowNumbers(best.Wrong, mostWrongRows))
		}
	}
	return next
}
