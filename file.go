package perceptron

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/jsonfile"
	"github.com/perceptron/perceptron/internal/message"
)

// modelFormat names the model file, and gives the version that this release writes.
var modelFormat = jsonfile.Header{Format: "perceptron-model", Version: 3}

type modelFile struct {
	jsonfile.Header
	*Model
}

// Write writes m as JSON that reads back bit for bit.
func (m *Model) Write(w io.Writer) error {
	if err := m.Validate(); err != nil {
		return err
	}
	return jsonfile.Write(w, modelFile{modelFormat, m})
}

// Save writes m to a file, whole or not at all.
func (m *Model) Save(path string) error { return atomicfile.Write(path, m.Write) }

// Read reads a model that [Model.Write] wrote, in this release or an earlier one.
func Read(r io.Reader) (*Model, error) {
	f := modelFile{Model: new(Model)}
	if err := jsonfile.Read(r, modelFormat, &f, f.Validate); err != nil {
		return nil, err
	}
	return f.Model, nil
}

// Load reads a model file.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	return load(path, f, err, Read)
}

// LoadFS reads a model file from a file system such as an [embed.FS].
func LoadFS(fsys fs.FS, path string) (*Model, error) {
	f, err := fsys.Open(path)
	return load(path, f, err, Read)
}

// load reads the file f, unless opening it gave err, and names it in any error.
func load[T any](path string, f io.ReadCloser, err error, read func(io.Reader) (*T, error)) (m *T, _ error) {
	if err == nil {
		defer f.Close()
		m, err = read(f)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, message.At(path, err)
	}
	return m, nil
}
