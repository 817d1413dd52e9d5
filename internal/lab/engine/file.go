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

	oneHot bool                   // as in [table.Options]
	notify func(*message.Message) // may be nil
}

// Flags are the reading and column flags of train, by name.
type Flags map[string][]string

// columnFlags are those whose values are columns, in the order of a command.
var columnFlags = []string{"label", "ignore", "numeric", "categorical"}

// parse returns what the flags ask of the reader and of the columns.
func (flags Flags) parse() (table.Options, pipeline.Columns, error) {
	values := request.Values{}
	for name, texts := range flags {
		o := option.Find(name)
		for _, text := range texts {
			switch {
			case !o.Is(option.Lab) || !o.ConcernsData():
				return table.Options{}, pipeline.Columns{}, message.New("lab:no_such_field", "name", name)
			case values.Set(name, text) != nil: // The header is the only one that is not text.
				return table.Options{}, pipeline.Columns{}, message.New("lab:bad_header", "text", text)
			}
		}
	}
	r := request.New("", values)
	job, err := r.Encoding()
	return r.Source.Options, job.Columns, err
}

// source returns the file for one reading, and the roles that its flags give the columns.
func (f *File) source() (pipeline.Source, pipeline.Columns, error) {
	if len(f.Bytes) > MaxUpload {
		return pipeline.Source{}, pipeline.Columns{}, TooLarge(MaxUpload)
	}
	options, columns, err := f.Flags.parse()
	options.Memory, options.Size, options.Strict, options.OneHot = maxTable, int64(len(f.Bytes)), true, f.oneHot
	return pipeline.Source{Name: f.Name, Reader: bytes.NewReader(f.Bytes), Options: options}, columns, err
}

// load reads the file as train does, with the columns of its flags in place of the job's.
func (f *File) load(ctx context.Context, job pipeline.Job) (*pipeline.Data, error) {
	src, columns, err := f.source()
	if err != nil {
		return nil, err
	}
	src.Notify, job.Columns = f.notify, columns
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
