package engine

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

const modelSuffix = "-model.json"

// An origin is a file that has the points: the user's own, or the one that [Data.written] makes.
type origin struct {
	File
	Refs      []string `json:"refs"`      // how a flag names each column of the file
	Positions []int    `json:"positions"` // the place among those of each of the data's columns; nil if it is sparse
	OneHot    bool     `json:"oneHot"`    // whether its targets are one label under argmax, and else several
}

// using returns the file, with flags that leave out all of the data's columns but the inputs.
func (o *origin) using(inputs []int) *File {
	f := o.File
	f.Flags = Flags{}
	maps.Copy(f.Flags, o.Flags)
	var unused []string
	for j, at := range o.Positions {
		if _, used := slices.BinarySearch(inputs, j); !used {
			unused = append(unused, o.Refs[at])
		}
	}
	for _, flag := range columnFlags {
		isUnused := func(ref string) bool { return slices.Contains(unused, ref) }
		f.Flags[flag] = slices.DeleteFunc(slices.Clone(f.Flags[flag]), isUnused)
	}
	f.Flags["ignore"] = o.shortened(append(f.Flags["ignore"], unused...))
	f.Flags["numeric"] = o.shortened(f.Flags["numeric"])
	return &f
}

// shortened returns many refs as one list of numbers, unless a column's name could be taken for a number.
func (o *origin) shortened(refs []string) []string {
	var numbers []string
	for at, ref := range o.Refs {
		number := strconv.Itoa(at + 1)
		if ref != number && !strings.ContainsFunc(ref, unicode.IsLetter) {
			return refs
		}
		if slices.Contains(refs, ref) {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) <= 2 {
		return refs
	}
	return []string{strings.Join(numbers, ",")}
}

// file returns the one that the command names: the user's own, whose bytes are given, while the points are still
// those of it, and else the data download.
func (b *bench) file(own []byte) *File {
	s := b.setup
	if s.Origin != nil {
		f := s.Origin.using(s.Inputs)
		f.Bytes = own
		return f
	}
	f := new(s.Data.written()).using(s.Inputs)
	f.Bytes = s.Data.bytes()
	return f
}

// command returns the shell command that makes b's model.
func (b *bench) command(ctx context.Context) string {
	f := b.file(nil)
	if b.setup.Origin == nil {
		f.unpin(ctx)
	}
	if strings.HasPrefix(f.Name, "-") {
		f.Name = "./" + f.Name
	}
	words := []string{request.Join("perceptron", "train", f.Name)}
	for _, o := range option.Table {
		for _, value := range f.Flags[o.Name] {
			if o.Kind == option.Switch {
				value = strings.ToLower(value)
			}
			words = append(words, request.Spell(message.Option{Name: o.Name, Value: value}))
		}
	}
	flags := append(request.Flags(b.job, b.X.Rows), "-o", b.setup.Data.fileName(modelSuffix))
	return strings.Join(append(words, request.Join(flags...)), " ")
}

// unpin drops those of the [pins] that change nothing in the way f is read.
func (f *File) unpin(ctx context.Context) {
	reading := func() any {
		d, err := f.load(ctx, pipeline.Job{})
		if err != nil {
			return err
		}
		return []any{d.Labels, d.Encoder.Columns, d.Y}
	}
	pinned := reading()
	for _, flag := range pins {
		values := f.Flags[flag]
		if delete(f.Flags, flag); !reflect.DeepEqual(reading(), pinned) {
			f.Flags[flag] = values
		}
	}
}
