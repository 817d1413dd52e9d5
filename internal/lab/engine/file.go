package engine

import (
	"bytes"
	"context"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
	"github.com/perceptron/perceptron/table/file"
)

// A File is the bytes of a data file, and how to read them.
type File struct {
	Name  string `json:"name"` // gives the format by its extension, and is never opened
	Bytes []byte `json:"bytes,omitempty"`
	Typed bool   `json:"typed,omitempty"` // whether it is a problem that was typed into the page
	Flags Flags  `json:"flags"`
}

// Flags are the reading and column flags of train, by name.
type Flags map[string][]string

func (flags Flags) add(flag string, values ...string) { flags[flag] = append(flags[flag], values...) }

// columnFlags are those whose values are columns, in the order of a command.
var columnFlags = []string{"label", "ignore", "numeric", "categorical"}

// source returns the file for one reading, and the roles that its flags give the columns.
func (f *File) source() (src pipeline.Source, columns pipeline.Columns, err error) {
	if len(f.Bytes) > MaxUpload {
		return src, columns, TooLarge(MaxUpload)
	}
	values := request.Values{}
	for name, texts := range f.Flags {
		o := option.Find(name)
		for _, text := range texts {
			switch {
			case !o.Is(option.Lab) || !o.ConcernsData():
				return src, columns, message.New("lab:no_such_field", "name", name)
			case values.Set(name, text) != nil: // The header is the only one that is not text.
				return src, columns, message.New("lab:bad_header", "text", text)
			}
		}
	}
	r := request.New("", values)
	src = pipeline.Source{Name: f.Name, Reader: bytes.NewReader(f.Bytes), Options: r.Source.Options}
	src.Options.Memory, src.Options.Size, src.Options.Strict = maxTable, int64(len(f.Bytes)), true
	job, err := r.Encoding()
	return src, job.Columns, err
}

// load reads the file as train does, with the columns of its flags in place of the job's. Notify may be nil.
func (f *File) load(ctx context.Context, job pipeline.Job, notify func(*message.Message)) (*pipeline.Data, error) {
	src, columns, err := f.source()
	if err != nil {
		return nil, err
	}
	src.Notify, job.Columns = notify, columns
	return pipeline.Load(ctx, src, job)
}

// open returns a reader of the file's cells.
func (f *File) open() (table.Reader, error) {
	src, _, err := f.source()
	if err != nil {
		return nil, err
	}
	return file.Read(src.Name, src.Reader, src.Options)
}
