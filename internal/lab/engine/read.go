package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// A Reading is what came of a file. It has the names of the columns even
// after a failure, for a wrong choice of label is the likeliest cause.
type Reading struct {
	Names   []string `json:"names"`
	Refs    []string `json:"refs"`  // how a flag names each
	Flags   Flags    `json:"flags"` // as they were given, but with one of Refs in each value that names columns
	Notices []Text   `json:"notices"`
	Failure *failure `json:"failure,omitempty"`

	Data     *Data    `json:"data,omitempty"`
	Origin   *origin  `json:"origin,omitempty"`
	Settings Settings `json:"settings,omitempty"` // those that a script sets
	Axes     []int    `json:"axes,omitempty"`     // the columns to show first
}

// read tells the page of a failure along with the reading, unless this build lacks the reader.
func read(ctx context.Context, f *File) (*Reading, error) {
	r, err := f.Read(ctx)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		r.Data, r.Failure, err = nil, failureOf(err), nil
	}
	return r, err
}

// Read opens the file. Beside an error it returns what it has found so far.
func (f *File) Read(ctx context.Context) (*Reading, error) {
	r := &Reading{Names: []string{}, Refs: []string{}, Flags: Flags{}, Notices: []Text{}}
	maps.Copy(r.Flags, f.Flags)
	if f.Typed {
		f.Bytes = []byte(plainRows(string(f.Bytes)))
	}
	if cells, err := f.open(); err == nil {
		r.name(cells.Info())
		_ = cells.Close()
	}
	loaded, err := f.load(ctx, pipeline.Job{}, func(m *message.Message) { r.Notices = append(r.Notices, Tell(m)) })
	if err != nil {
		return r, err
	}
	own := origin{File: File{Name: f.Name, Flags: maps.Clone(r.Flags)}}
	if len(loaded.Info.Labels) > 1 { // A long file opens with a rule that makes one label of one-hot targets.
		merged, err := f.load(ctx, pipeline.Job{Options: perceptron.Options{Multiclass: perceptron.Argmax}}, nil)
		if own.OneHot = err == nil && len(merged.Labels) < len(loaded.Labels); own.OneHot && merged.X.Rows > byHand {
			loaded = merged
		}
	}
	if r.Data, err = f.points(ctx, loaded); err != nil {
		return r, err
	}
	refs := refsOf(loaded.Info)
	for _, c := range loaded.Encoder.Columns {
		own.Refs = append(own.Refs, refs[c.Position-1])
	}
	if len(f.Flags["label"]) == 0 && len(loaded.Info.Labels) == 0 { // Leaving columns out could change the guess.
		own.Flags.add("label", refs[loaded.Labels[0].Position-1])
	}
	// Read by the command, a script would undo changes to its settings.
	if r.Axes, r.Settings = r.Data.firstAxes(), scriptSettings(ctx, loaded); len(r.Settings) == 0 {
		r.Origin = &own
	}
	return r, nil
}

// scriptSettings returns the settings that train would take from a script.
func scriptSettings(ctx context.Context, loaded *pipeline.Data) Settings {
	if loaded.Info.Script == nil {
		return nil
	}
	run, err := pipeline.Learn(ctx, loaded, pipeline.Job{Options: perceptron.Options{MaxUpdates: 1}})
	if err != nil {
		return nil
	}
	taken := run.Model.Training.Settings
	taken.Epochs = min(taken.Epochs, maxEpochs)
	s := SettingsOf(pipeline.Job{Options: taken})
	maps.DeleteFunc(s, func(key string, _ any) bool { return key != "start" && run.FromScript[key] == "" })
	return s
}

// name lists the file's columns, and finds those that the flags name.
func (r *Reading) name(info table.Info) {
	if len(info.Names) > 2*maxColumns {
		return
	}
	r.Names, r.Refs = append(r.Names, info.Names...), append(r.Refs, refsOf(info)...)
	for _, flag := range columnFlags {
		if columns, err := schema.FindColumns(info, flag, r.Flags[flag]); err == nil {
			delete(r.Flags, flag)
			for _, j := range columns {
				r.Flags.add(flag, r.Refs[j])
			}
		}
	}
}

// refsOf returns each column's heading, or its number if it has none of its own.
func refsOf(info table.Info) []string {
	refs, headings := slices.Clone(info.Names), spelling.NewMatcher(info.Names)
	for j, name := range refs {
		if !info.Header || name == "" || headings.Find(name) != j {
			refs[j] = strconv.Itoa(j + 1)
		}
	}
	return refs
}
