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

// A reading is what came of a file. It has the names of the columns even
// after a failure, for a wrong choice of label is the likeliest cause.
type reading struct {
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

func read(ctx context.Context, f *File) (any, error) {
	got := &reading{Names: []string{}, Refs: []string{}, Flags: Flags{}, Notices: []Text{}}
	maps.Copy(got.Flags, f.Flags)
	if f.Typed {
		f.Bytes = []byte(plainRows(string(f.Bytes)))
	}
	f.notify = func(notice *message.Message) { got.Notices = append(got.Notices, Tell(notice)) }
	p, err := f.points(ctx)
	var info table.Info
	if r, err := f.open(); err == nil {
		info = r.Info()
		_ = r.Close()
	}
	if len(info.Names) <= 2*maxColumns {
		got.name(info)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errors.ErrUnsupported):
		return nil, err
	case err != nil:
		got.Failure = failureOf(err)
	default:
		got.Data, got.Axes, got.Origin = p.Data, p.firstAxes(), p.origin(File{Name: f.Name, Flags: got.Flags})
		if got.Settings = p.scriptSettings(ctx); len(got.Settings) > 0 {
			got.Origin = nil // Read by the command, the script would undo changes to them.
		}
	}
	return got, nil
}

// scriptSettings returns the settings that train would take from a script.
func (p *points) scriptSettings(ctx context.Context) Settings {
	if p.loaded.Info.Script == nil {
		return nil
	}
	run, err := pipeline.Learn(ctx, p.loaded, pipeline.Job{Options: perceptron.Options{MaxUpdates: 1}})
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
func (r *reading) name(info table.Info) {
	r.Names, r.Refs = append(r.Names, info.Names...), append(r.Refs, refsOf(info)...)
	for _, flag := range columnFlags {
		columns, err := schema.FindColumns(info, flag, r.Flags[flag])
		if err != nil {
			continue
		}
		delete(r.Flags, flag)
		for _, j := range columns {
			r.Flags.add(flag, r.Refs[j])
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

// origin names the label in f's flags, since leaving columns out could change a guess.
func (p *points) origin(f File) *origin {
	o := &origin{File: f, Refs: refsOf(p.loaded.Info), OneHot: p.oneHot}
	for _, c := range p.loaded.Encoder.Columns {
		o.Positions = append(o.Positions, c.Position-1)
	}
	if len(f.Flags["label"]) == 0 && len(p.loaded.Info.Labels) == 0 {
		o.Flags = maps.Clone(f.Flags)
		for _, l := range p.loaded.Labels {
			o.Flags.add("label", o.Refs[l.Position-1])
		}
	}
	return o
}
