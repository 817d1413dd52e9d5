package prepare

import (
	"cmp"
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// A File is one that can be opened more than once, and what the user says of its columns.
type File struct {
	Open   func(again bool) (table.Reader, error)
	Spec   feature.Spec
	From   *perceptron.Model
	Learns bool // whether its rows are to be learnt, and so have weights
	Notify Notify

	Leniency schema.Leniency // toward a file that does not suit From

	Threads  int                 // that may encode its rows; 0: every core
	Transfer perceptron.Transfer // "": that of the file's script, if it has one
}

// Raw returns the labelled rows of the file, in tables of about limit bytes, or in one if that is 0.
// The first pass tells what it passed over. A later one refuses a file that has changed.
func (f File) Raw(ctx context.Context, limit int) Raw {
	var first *firstPass
	return func(visit Visit) error {
		if first != nil {
			return f.readAgain(ctx, limit, first, visit)
		}
		first = new(firstPass)
		roles, reading, err := f.ReadPart(ctx, limit, func(roles Roles, t *table.Table) error {
			if first.kinds == nil {
				first.kinds = kindsOf(t)
			}
			return visit(roles, t)
		})
		if err != nil {
			return err
		}
		first.roles, first.rows = roles, reading.Rows
		return reading.Tell(roles, f.Notify)
	}
}

// ReadPart makes one pass over a file that may be a part of the data, and tells nothing.
func (f File) ReadPart(ctx context.Context, limit int, visit Visit) (Roles, Reading, error) {
	r, err := f.Open(false)
	if err != nil {
		return Roles{}, Reading{}, err
	}
	defer r.Close()
	if f.Learns && f.From != nil && slices.Contains(r.Info().Names, f.From.Encoder.Weight) {
		f.Spec.Weight = cmp.Or(f.Spec.Weight, f.From.Encoder.Weight)
	}
	roles, err := NewRoles(r.Info(), f.Spec, f.From, f.Leniency)
	if err != nil {
		return roles, Reading{}, err
	}
	if script := roles.Info.Script; script != nil && f.Transfer == "" {
		f.Transfer = perceptron.Transfer(script.Settings["transfer"])
	}
	roles.Threads, roles.Bipolar = f.Threads, f.Transfer == perceptron.Hardlims
	reading, err := roles.read(ctx, r, limit, visit)
	return roles, reading, err
}

// A firstPass is what later passes over a file must find again.
type firstPass struct {
	roles Roles
	kinds []table.Kind
	rows  int
}

func kindsOf(t *table.Table) []table.Kind {
	kinds := make([]table.Kind, len(t.Columns))
	for j := range kinds {
		kinds[j] = t.Columns[j].Kind
	}
	return kinds
}

func (f File) readAgain(ctx context.Context, limit int, first *firstPass, visit Visit) error {
	r, err := f.Open(true)
	if err != nil {
		return err
	}
	defer r.Close()
	changed := &table.Error{Source: first.roles.Info.Source, Cause: message.New("pipeline:changed")}
	if !slices.Equal(r.Info().Names, first.roles.Info.Names) {
		return changed
	}
	reading, err := first.roles.read(ctx, r, limit, func(roles Roles, t *table.Table) error {
		if !slices.Equal(kindsOf(t), first.kinds) {
			return changed
		}
		return visit(roles, t)
	})
	if err == nil && reading.Rows != first.rows {
		return changed
	}
	return err
}
