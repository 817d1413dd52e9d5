package pipeline

import (
	"context"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// LoadFor is [Load] with the inputs and classes of a model. Rows that have no labels get the classes that it predicts.
func LoadFor(ctx context.Context, m *perceptron.Model, src Source) (_ *Data, predicted bool, _ error) {
	discard, err := src.keep(ctx)
	if err != nil {
		return nil, false, err
	}
	defer discard()
	d, err := Load(ctx, src, Job{From: m})
	if !errors.Is(err, message.New("columns:missing_label", "name", "")) {
		return d, false, err
	}
	src.rewind()
	d, err = loadPredicted(ctx, m, src)
	return d, true, err
}

func loadPredicted(ctx context.Context, m *perceptron.Model, src Source) (*Data, error) {
	r, err := src.open(m, reading)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	b, err := schema.Bind(m.Encoder, m.Labels, r.Info(), false, src.leniency())
	if err != nil {
		return nil, err
	}
	d := &Data{Dataset: &perceptron.Dataset{Labels: m.Labels, Encoder: m.Encoder}, Info: r.Info()}
	err = prepare.EachTable(ctx, r, b.Kinds, 0, func(t *table.Table) error {
		if err := b.Ready(t); err != nil {
			return err
		}
		block := &rows.Block{X: b.Encode(t), Y: make([][]int32, len(m.Labels))}
		classes, _, err := m.ClassifyRows(block.X, src.Options.Threads, false)
		if err != nil {
			return err
		}
		for at, class := range classes {
			label := at % len(m.Labels)
			block.Y[label] = append(block.Y[label], int32(class))
		}
		d = d.with(block)
		return d.lift(ctx, Job{From: m})
	})
	if err == nil && d.X == nil {
		err = &table.Error{Source: d.Info.Source, Cause: message.New("pipeline:no_rows")}
	}
	prepare.Notify(src.Notify).Tell(append(r.Notices(), b.Notices()...)...)
	return d, err
}
