//go:build light

package file

import (
	"errors"
	"io"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/table"
)

// The binary formats are left out of the engine that the lab's static site loads first.
var (
	binaryReaders = map[string]func(string, *io.SectionReader, format.Options) (table.Reader, error){
		"xlsx": unsupported, "parquet": unsupported,
	}
	binaryListers = map[string]func(string, *io.SectionReader) (*arrays.Set, error){
		"mat": unlisted, "npy": unlisted, "npz": unlisted, "idx": arrays.ListIDX,
	}
)

func unsupported(string, *io.SectionReader, format.Options) (table.Reader, error) {
	return nil, errors.ErrUnsupported
}

func unlisted(string, *io.SectionReader) (*arrays.Set, error) { return nil, errors.ErrUnsupported }
