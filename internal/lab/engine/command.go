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

// command returns the shell command that makes b's model: from the user's own file while the points are still
// those of it, and else from the data download.
func (b *bench) command(ctx context.Context) string {
	var f *File
	if b.setup.Origin != nil {
		f = b.setup.Origin.using(b.setup.Inputs)
	} else {
		f = b.unpinned(ctx)
	}
	words := []string{"perceptron", "train", f.Name}
	if strings.HasPrefix(f.Name, "-") {
		words[2] = "./" + f.Name
	}
	line := request.Join(words...)
	namesColumns := func(flag string) bool { return slices.Contains(columnFlags, flag) }
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(f.Flags)), namesColumns)
	for _, flag := range slices.Concat(others, columnFlags) {
		for _, value := range f.Flags[flag] {
			if flag == "header" {
				line += " " + request.Spell(message.Option{Name: flag, Value: strings.ToLower(value)})
			} else {
				line += " " + request.Join("--"+flag, value)
			}
		}
	}
	job := b.job
	job.Columns = pipeline.Columns{}
	words = append(request.Flags(job, b.X.Rows), "-o", b.setup.Data.fileName(modelSuffix))
	return line + " " + request.Join(words...)
}

// unpinned returns b's file without those of its [pins] that change nothing in the way it is read.
func (b *bench) unpinned(ctx context.Context) *File {
	f := *b.file
	drop := func(flags ...string) bool {
		fewer := f
		fewer.Flags = maps.Clone(f.Flags)
		maps.DeleteFunc(fewer.Flags, func(flag string, _ []string) bool { return slices.Contains(flags, flag) })
		d, _, err := fewer.load(ctx, pipeline.Job{}, nil)
		alike := err == nil && reflect.DeepEqual(d.Labels, b.Labels) &&
			reflect.DeepEqual(d.Encoder.Columns, b.Encoder.Columns) && reflect.DeepEqual(d.Y, b.Y)
		if alike {
			f = fewer
		}
		return alike
	}
	if !drop(pins...) {
		for _, flag := range pins {
			drop(flag)
		}
	}
	return &f
}
