package pipeline

import (
	"context"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// On a problem of classroom size the fewest errors are sought unasked, with so much work for all neurons together.
const (
	classroomValues    = 1500
	classroomCheckWork = 400e6
	classroomTrainWork = 60e6
)

func (d *Data) classroom() bool { return d.X.Rows*d.X.Cols <= classroomValues && d.Weights == nil }

// seekFewest adds the fewest errors to the proof of a neuron. If they were not asked for, it adds only an exact answer.
func (f *Finding) seekFewest(ctx context.Context, opt separate.Options) error {
	switch {
	case f.Proof == nil:
		return nil
	case f.Proof.Separable:
		f.Proof.Fewest = &separate.Fewest{Plane: f.Proof.Planes[0]}
		return nil
	}
	asked := opt.FewestErrors
	opt.FewestErrors, opt.Guess = true, nil
	again, err := f.data.find(ctx, f.Neuron, opt)
	if err != nil {
		return err
	}
	if again.Proof != nil {
		again.Undecided = again.Proof.Fewest.Stopped
	}
	if asked {
		f.Undecided = again.Undecided
	}
	if again.Proof != nil && (asked || again.Undecided == nil) {
		f.Proof.Fewest = again.Proof.Fewest
	}
	return nil
}

// Fewest returns the bounds on a neuron's errors and one best plane, with the file's numbers for its rows.
// It returns nil if they were not sought. Only a certificate has the proof of the lower bound.
func (f *Finding) Fewest() *certificate.Fewest {
	if f.Proof == nil || f.Proof.Fewest == nil {
		return nil
	}
	fewest := f.data.fileProof(&separate.Result{Fewest: f.Proof.Fewest}).Fewest
	fewest.Tree = nil
	return fewest
}

// bounds reports how far the search for a neuron's fewest errors has come.
func (w watcher) bounds(d *Data, neuron, atLeast, atMost int) {
	subject := (&Finding{Neuron: neuron, data: d}).Subject()
	w.report(Progress{Proved: message.New("verdict:closing", "subject", subject, "least", atLeast, "most", atMost)})
}
