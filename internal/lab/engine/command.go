package engine

import (
	"context"
	"encoding/csv"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
)

const modelSuffix = "-model.json"

// An origin is a file that has the points, without its bytes: the user's own, or the data download.
type origin struct {
	File
	Refs   []string `json:"refs"`   // how a flag names each of the data's columns; nil if they are indices
	OneHot bool     `json:"oneHot"` // whether its targets are one label under argmax, and else several
}

// using returns the file, with flags that leave out all of the data's columns but the inputs.
func (o origin) using(inputs []int) *File {
	f := File{Name: o.Name, Flags: Flags{}}
	maps.Copy(f.Flags, o.Flags)
	var unused []string
	for j, ref := range o.Refs {
		if !slices.Contains(inputs, j) {
			unused = append(unused, ref)
		}
	}
	isUnused := func(ref string) bool { return slices.Contains(unused, ref) }
	for _, flag := range columnFlags {
		f.Flags[flag] = slices.DeleteFunc(slices.Clone(f.Flags[flag]), isUnused)
	}
	f.Flags.add("ignore", unused...)
	return &f
}

// written returns the data download. Its flags leave nothing to a guess.
func (d *Data) written() origin {
	flags := Flags{"missing": d.Missing}
	if d.Positive != "" {
		flags.add("positive", d.Positive)
	}
	if d.Declared && len(d.Labels) == 1 {
		flags.add("classes", d.classList())
	}
	if d.isIndexed() {
		return origin{File: File{Name: d.fileName(".libsvm"), Flags: flags}}
	}
	for _, l := range d.Labels {
		flags.add("label", l.Name)
		flags.add("categorical", l.Name)
	}
	for j, name := range d.Columns {
		switch {
		case d.Categories[j] == nil:
			flags.add("numeric", name)
		case d.Common[j] == 0: // Else the flag would make an input of each rare value.
			flags.add("categorical", name)
		}
	}
	for _, at := range d.Blanks {
		flags.add("ignore", blankName(at))
	}
	delimiter, decimal := d.marks()
	maps.Copy(flags, Flags{
		"format": {"csv"}, "header": {"true"}, "delimiter": {string(delimiter)}, "decimal": {decimal}, "case": {"keep"},
	})
	return origin{File: File{Name: d.fileName(".csv"), Flags: flags}, Refs: d.Columns}
}

// classList returns the classes as the option classes takes them.
func (d *Data) classList() string {
	var names []string
	for _, c := range d.Classes {
		names = append(names, c.Values[0])
	}
	var list strings.Builder
	_ = csv.NewWriter(&list).WriteAll([][]string{names})
	return strings.TrimSuffix(list.String(), "\n")
}

// file returns the one that the command names: the user's own while the points are still those of it.
// The data download goes without the flags that only confirm what train would guess.
func (s *setup) file(ctx context.Context) *File {
	if s.Origin != nil {
		return s.Origin.using(s.Inputs)
	}
	f := s.Data.written().using(s.Inputs)
	brief := &File{Name: f.Name, Flags: Flags{}}
	for _, flag := range []string{"missing", "label", "ignore", "classes", "positive"} {
		brief.Flags[flag] = f.Flags[flag]
	}
	roles := func(f *File) any {
		d, err := s.Data.load(ctx, f, pipeline.Job{})
		if err != nil {
			return err
		}
		return []any{d.Labels, d.Encoder.Columns, d.Y}
	}
	if s.Data.isPlain() && reflect.DeepEqual(roles(brief), roles(f)) {
		return brief
	}
	return f
}

var plainTexts = spelling.Pattern(`^\pL[-+.\pL\pN_ ]*$`)

// isPlain reports whether a reader can make out the data download untold: it has words over plain numbers.
func (d *Data) isPlain() bool {
	return len(d.Categories)+len(d.Notations) == 0 && plainTexts().MatchString(strings.Join(d.texts(), " "))
}

// command returns the shell command that makes the model.
func (t *trainingSet) command(ctx context.Context) string {
	f := t.setup.file(ctx)
	if strings.HasPrefix(f.Name, "-") {
		f.Name = "./" + f.Name
	}
	words := []string{request.Join("perceptron", "train", f.Name)}
	for _, o := range option.Table {
		values := f.Flags[o.Name]
		if slices.Contains(columnFlags, o.Name) && len(values) > 2 && !strings.Contains(strings.Join(values, ""), ",") {
			values = []string{strings.Join(values, ",")}
		}
		for _, value := range values {
			if o.Kind == option.Switch {
				value = strings.ToLower(value)
			}
			words = append(words, request.Spell(message.Option{Name: o.Name, Value: value}))
		}
	}
	flags := append(request.Flags(t.job, t.X.Rows), "-o", t.setup.Data.fileName(modelSuffix))
	return strings.Join(append(words, request.Join(flags...)), " ")
}
