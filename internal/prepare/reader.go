package prepare

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// Roles say what each column of a file is for.
type Roles struct {
	*schema.Plan

	// If the file is read for a model:
	Classes []feature.Label // its labels, with any classes that the user adds
	binding *schema.Binding
}

// NewRoles finds the columns of a model in a file or, if from is nil, plans them afresh.
func NewRoles(info table.Info, spec feature.Spec, from *perceptron.Model, leniency schema.Leniency) (Roles, error) {
	if from == nil {
		plan, err := schema.NewPlan(info, spec)
		return Roles{Plan: plan}, err
	}
	labels, err := schema.WithClasses(from.Labels, spec.Classes)
	if err != nil {
		return Roles{}, err
	}
	b, err := schema.Bind(from.Encoder, labels, info, true, leniency)
	if err != nil {
		return Roles{}, err
	}
	plan, err := b.Plan(info, spec)
	return Roles{plan, labels, b}, err
}

// Bind returns what encodes the file's rows as those inputs and classes: the model's, or those fitted to the file.
func (r Roles) Bind(e *feature.Encoder, labels []feature.Label) *schema.Binding {
	if r.binding != nil {
		b := r.binding.Fresh(e)
		b.Threads = r.Threads
		return b
	}
	return r.Plan.Bind(&schema.Fit{Encoder: e, Labels: labels})
}

// ReadAhead marks a reader that [EachTable] may have read the next part while the one before is in use.
type ReadAhead struct{ table.Reader }

// EachTable visits the rest of a file, about limit bytes at a time, or all at once if that is 0.
func EachTable(ctx context.Context, r table.Reader, kinds []table.Kind, limit int, visit func(*table.Table) error) error {
	if _, ahead := r.(ReadAhead); ahead && limit > 0 {
		return rows.Ahead(func() (*table.Table, error) { return r.Read(ctx, kinds, limit) }, visit)
	}
	for {
		t, err := r.Read(ctx, kinds, limit)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(t)
		}
		if err != nil {
			return err
		}
	}
}

// read is [EachTable] for the rows that have every label.
func (r Roles) read(ctx context.Context, file table.Reader, limit int, visit Visit) (Reading, error) {
	var reading Reading
	err := EachTable(ctx, file, r.Kinds, limit, func(t *table.Table) error {
		if err := r.Ready(t); err != nil {
			return err
		}
		if labelled := r.Labelled(t, &reading.Skipped); labelled != nil {
			t, _ = Split(t, rows.Others(labelled, t.Rows))
		}
		reading.Rows += t.Rows
		if t.Rows == 0 {
			return nil
		}
		return visit(r, t)
	})
	reading.Notices = file.Notices()
	return reading, err
}

// A Reading sums up one pass over a file, or over a part of one.
type Reading struct {
	Rows    int // with every label
	Skipped schema.Unlabelled
	Notices []*message.Message
}

// Merge adds the reading of a later part.
func (r *Reading) Merge(later Reading) {
	const mostNotices = 10
	r.Rows += later.Rows
	r.Skipped.Merge(later.Skipped)
	for _, notice := range later.Notices {
		same := func(other *message.Message) bool { return other.String() == notice.String() }
		if len(r.Notices) < mostNotices && !slices.ContainsFunc(r.Notices, same) {
			r.Notices = append(r.Notices, notice)
		}
	}
}

// Tell gives the notices of a whole file, and refuses one that has too few rows with a label.
func (r Reading) Tell(roles Roles, notify Notify) error {
	skipped, err := roles.Skipped(r.Skipped, r.Rows)
	notify.Tell(slices.Concat(r.Notices, skipped)...)
	if err == nil && r.Rows == 0 {
		return &table.Error{Source: roles.Info.Source, Cause: message.New("pipeline:no_rows")}
	}
	return err
}

// Notify hears what was assumed, changed or passed over. It may be nil.
type Notify func(notice *message.Message)

// Tell passes notices on.
func (n Notify) Tell(notices ...*message.Message) {
	for _, notice := range notices {
		if n != nil {
			n(notice)
		}
	}
}
