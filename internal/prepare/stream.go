package prepare

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// A File is one that can be opened more than once, and what the user says of its columns.
type File struct {
	Open   func(again bool) (table.Reader, error)
	Spec   feature.Spec
	From   *perceptron.Model
	Notify Notify

	Threads int // that may encode its rows; 0: every core
}

// Read visits the labelled rows of the file, as [Roles.Read] does, and tells what it passed over.
func (f File) Read(ctx context.Context, limit int, visit func(Roles, Chunk) error) (Roles, error) {
	roles, reading, err := f.ReadPart(ctx, limit, visit)
	if err != nil {
		return roles, err
	}
	return roles, reading.Tell(roles, f.Notify)
}

// ReadPart is [File.Read] for one part of the data, and tells nothing.
func (f File) ReadPart(ctx context.Context, limit int, visit func(Roles, Chunk) error) (Roles, Reading, error) {
	r, err := f.Open(false)
	if err != nil {
		return Roles{}, Reading{}, err
	}
	defer r.Close()
	roles, err := NewRoles(r.Info(), f.Spec, f.From)
	if err != nil {
		return roles, Reading{}, err
	}
	roles.Threads = f.Threads
	reading, err := roles.Read(ctx, r, limit, func(c Chunk) error { return visit(roles, c) })
	return roles, reading, err
}

type streamed struct {
	Encoded
	file   File
	spill  *rows.Spill
	survey schema.Survey
}

// Streamed returns a source that reads a file twice: to survey it, and to encode its rows into a spill.
func Streamed(ctx context.Context, file File, spill *rows.Spill) Local {
	return &streamed{Encoded: Encoded{ctx: ctx}, file: file, spill: spill}
}

func (s *streamed) Survey() (Roles, *schema.Survey, error) {
	roles, err := s.file.Read(s.ctx, ChunkSize, func(roles Roles, c Chunk) error {
		roles.Survey(&s.survey, c.Table)
		roles.Trim(&s.survey, mostText)
		return nil
	})
	return roles, &s.survey, err
}

func (s *streamed) Encode(f *Features) error {
	r, err := s.file.Open(true)
	if err != nil {
		return err
	}
	defer r.Close()
	changed := &table.Error{Source: f.Info.Source, Cause: message.New("pipeline:changed")}
	if !slices.Equal(r.Info().Names, f.Info.Names) {
		return changed
	}
	reading, err := f.Read(s.ctx, r, ChunkSize, func(c Chunk) error {
		for j := range s.survey.Columns {
			if c.Columns[j].Kind != s.survey.Columns[j].Kind {
				return changed
			}
		}
		b, err := f.Encode(c)
		if err != nil {
			return err
		}
		return s.spill.Add(b)
	})
	if err == nil && reading.Rows != f.Rows {
		return changed
	}
	s.Pages, s.Total, s.survey = s.spill.Pages(), f.Rows, schema.Survey{}
	return err
}

// mostText is the memory, in bytes, for the distinct texts of all columns.
var mostText = 48 << 20
