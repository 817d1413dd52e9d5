package report

import (
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// leaks are what may make a run's scores look better than its model is.
type leaks struct {
	RepeatedRows int      `json:"repeated_rows"` // scored rows whose inputs equal a training row's
	Columns      []string `json:"columns"`       // that alone give a label

	// EarlierModel is set if the rows that were set aside may have been learnt by the model that the run went on from.
	EarlierModel bool `json:"earlier_model,omitempty"`

	// If some rows are repeats, these are of the other scored rows.
	OtherRows     *int     `json:"other_rows,omitempty"`
	OtherAccuracy *measure `json:"other_accuracy,omitempty"`
}

// leaksOf returns nil if there are none.
func leaksOf(job pipeline.Job, run *pipeline.Run) *leaks {
	l := &leaks{Columns: append([]string{}, run.Leaks...), EarlierModel: job.From != nil && run.Test != nil && job.Test == nil}
	if s := run.Test; s != nil && s.Repeated > 0 {
		others := s.Rows - s.Repeated
		l.RepeatedRows, l.OtherRows = s.Repeated, &others
		l.OtherAccuracy = new(measure(s.Right-s.RepeatedRight) / measure(others))
	}
	if l.RepeatedRows == 0 && len(l.Columns) == 0 && !l.EarlierModel {
		return nil
	}
	return l
}

// warnings returns those of the leaks, the gravest first, each with its next step.
func (l *leaks) warnings(accuracy measure) (all []*message.Message) {
	if l == nil {
		return nil
	}
	if l.EarlierModel {
		all = append(all, message.New("judge:earlier_model"))
	}
	if len(l.Columns) > 0 {
		warning := message.New("judge:gives_label", "n", len(l.Columns), "names", quoted(l.Columns))
		all = append(all, message.WithHint(warning, message.New("judge:ignore_leak", "name", l.Columns[0])))
	}
	switch {
	case l.RepeatedRows == 0:
	case *l.OtherRows == 0:
		all = append(all, message.WithHint(message.New("judge:all_repeats", "n", l.RepeatedRows), dropRepeats))
	case !l.harmlessRepeats(accuracy):
		all = append(all, message.WithHint(l.repeats(), dropRepeats))
	}
	return all
}

var dropRepeats = message.New("judge:drop_repeats")

func (l *leaks) repeats() *message.Message {
	return message.New("judge:repeats", "n", l.RepeatedRows, "others", *l.OtherRows, "percent", percent(*l.OtherAccuracy))
}

// harmlessRepeats reports whether there are repeats that hardly raise the accuracy, as is usual with few categories.
func (l *leaks) harmlessRepeats(accuracy measure) bool {
	const noticeable = 0.02
	return l != nil && l.RepeatedRows > 0 && accuracy <= *l.OtherAccuracy+noticeable
}
