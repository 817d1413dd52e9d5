package prepare

import (
	"cmp"
	"context"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// UseStream is the next step when rows do not fit in memory.
var UseStream = message.New("pipeline:use_stream")

// A Local is the [Source] of rows on this machine. It passes over them twice: to survey them, and to encode them.
type Local struct {
	Encoded rows.Stream // is set by [Local.Encode]
	Grows   bool        // whether the rows may add to the inputs of a model that they are read for

	growth *schema.Growth

	// Inspect, if set, sees each table with its classes, just before it is encoded.
	Inspect func(f *Features, t *table.Table, y [][]int32)

	ctx      context.Context
	raw      Raw
	spill    *rows.Spill // nil if the rows stay in memory
	mostText int         // bytes for the distinct texts of rows that are spilled
}

// InMemory returns the source of one table, which it uses up.
func InMemory(ctx context.Context, roles Roles, t *table.Table) *Local {
	return &Local{ctx: ctx, raw: func(visit Visit) error { return visit(roles, t) }}
}

// Spilled returns a source that keeps its encoded rows in a spill, and so many bytes of distinct texts in memory.
func Spilled(ctx context.Context, raw Raw, spill *rows.Spill, mostText int) *Local {
	return &Local{ctx: ctx, raw: raw, spill: spill, mostText: mostText}
}

// Survey implements [Source].
func (s *Local) Survey() (roles Roles, survey *schema.Survey, err error) {
	survey = new(schema.Survey)
	err = s.raw(func(r Roles, t *table.Table) error {
		roles = r
		roles.Survey(survey, t)
		if s.Grows && r.binding != nil {
			if s.growth == nil {
				s.growth = r.binding.Growth()
			}
			return cmp.Or(s.growth.Add(t), s.ctx.Err())
		}
		if s.spill != nil {
			roles.Trim(survey, s.mostText)
		}
		return s.ctx.Err()
	})
	return roles, survey, err
}

// Encode implements [Source].
func (s *Local) Encode(f *Features) error {
	f.inspect = s.Inspect
	if s.spill == nil {
		return s.raw(func(_ Roles, t *table.Table) error { return s.hold(f, t) })
	}
	err := s.raw(func(_ Roles, t *table.Table) error {
		b, err := f.Encode(t)
		if err != nil {
			return err
		}
		return s.spill.Add(b)
	})
	s.Encoded = s.spill.Stream()
	return err
}

// hold encodes all the rows as one block, if there is room for it.
func (s *Local) hold(f *Features, t *table.Table) error {
	perRow := 4*len(f.Labels) + 8 // its classes, and its place in this epoch's order and the next
	if f.Weight >= 0 {
		perRow += 8
	}
	lists, inputs := int64(t.Rows)*int64(perRow), int64(f.Binding.EncodedSize(t))
	need := memory.Amount{Resident: lists + max(0, inputs-Size(t)), Mapped: lists + inputs}
	if err := memory.Reserve(need, message.New("pipeline:task_encode"), UseStream); err != nil {
		return message.At(f.Info.Source, err)
	}
	b, err := f.Encode(t)
	if err != nil {
		return err
	}
	release(t)
	s.Encoded = b.Stream()
	return s.ctx.Err()
}

// Moments implements [Measurer].
func (s *Local) Moments() (*fitting.Moments, error) {
	moments := new(fitting.Moments)
	return moments, s.Encoded.Each(nil, func(b *rows.Block) error {
		moments.Merge(fitting.Measure(b.X))
		return s.ctx.Err()
	})
}

// Sample implements [Measurer].
func (s *Local) Sample(oneIn int) (parts []*rows.Block, err error) {
	if s.Encoded.Whole != nil && oneIn == 1 {
		return []*rows.Block{s.Encoded.Whole}, nil
	}
	reserve := memory.Meter(message.New("memory:task_sample"), memory.UseMore)
	err = s.Encoded.Each(nil, func(b *rows.Block) error {
		if err := reserve(2 * b.Size() / int64(oneIn)); err != nil {
			return err
		}
		parts = append(parts, b.Sample(oneIn))
		return s.ctx.Err()
	})
	return parts, err
}
