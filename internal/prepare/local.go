package prepare

import (
	"context"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
)

// A Local is a [Source] on this machine.
type Local interface {
	Source
	Rows() *Encoded
}

// Encoded is the rows of a [Local] source once they are encoded.
type Encoded struct {
	rows.Pages
	Total int         // rows
	Whole *rows.Block // all of them, if they are held in memory

	ctx context.Context
}

// Rows implements [Local].
func (e *Encoded) Rows() *Encoded { return e }

// Moments implements [Source].
func (e *Encoded) Moments() (*fitting.Moments, error) {
	moments := new(fitting.Moments)
	return moments, e.Each(nil, func(b *rows.Block) error {
		moments.Merge(fitting.Measure(b.X))
		return e.ctx.Err()
	})
}

// Sample implements [Source].
func (e *Encoded) Sample(oneIn int) (parts []*rows.Block, err error) {
	if e.Whole != nil && oneIn == 1 {
		return []*rows.Block{e.Whole}, nil
	}
	reserve := memory.Meter(message.New("memory:task_sample"), memory.UseMore)
	err = e.Each(nil, func(b *rows.Block) error {
		if err := reserve(2 * b.Size() / int64(oneIn)); err != nil {
			return err
		}
		parts = append(parts, Sample(b, oneIn))
		return e.ctx.Err()
	})
	return parts, err
}

// Hold returns rows that are encoded already.
func Hold(ctx context.Context, b *rows.Block) Encoded {
	all := func([]int, int) (*rows.Block, error) { return b, nil }
	return Encoded{rows.Pages{Count: 1, Blocks: 1, Fill: all}, b.X.Rows, b, ctx}
}

type inMemory struct {
	Encoded
	roles Roles
	chunk Chunk
}

// InMemory returns the source of all the rows of c, which it uses up.
func InMemory(ctx context.Context, roles Roles, c Chunk) Local {
	return &inMemory{Encoded{ctx: ctx}, roles, c}
}

func (s *inMemory) Survey() (Roles, *schema.Survey, error) {
	survey := new(schema.Survey)
	s.roles.Survey(survey, s.chunk.Table)
	return s.roles, survey, s.ctx.Err()
}

func (s *inMemory) Encode(f *Features) error {
	// A row's classes and weight, and its place in this epoch's order and the next.
	perRow := int64(s.chunk.Rows) * int64(4*len(f.Labels)+8*min(f.Weight+1, 1)+8)
	encoded := int64(f.Binding.EncodedSize(s.chunk.Table))
	need := memory.Amount{Resident: perRow + max(0, encoded-s.chunk.Size()), Mapped: perRow + encoded}
	if err := memory.Reserve(need, message.New("pipeline:task_encode"), UseStream); err != nil {
		return message.At(f.Info.Source, err)
	}
	b, err := f.Encode(s.chunk)
	if err != nil {
		return err
	}
	s.chunk.release()
	s.Encoded = Hold(s.ctx, b)
	return s.ctx.Err()
}

// UseStream is the next step when rows do not fit in memory.
var UseStream = message.New("pipeline:use_stream")
