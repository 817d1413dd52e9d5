//go:build !light

package file

import (
	"io"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/format/numpy"
	"github.com/perceptron/perceptron/internal/format/parquet"
	"github.com/perceptron/perceptron/internal/format/xlsx"
	"github.com/perceptron/perceptron/table"
)

// The binary formats, whose libraries are large.
var (
	binaryReaders = map[string]func(string, *io.SectionReader, format.Options) (table.Reader, error){
		"xlsx": xlsx.New, "parquet": parquet.New,
	}
	binaryListers = map[string]func(string, *io.SectionReader) (*arrays.Set, error){
		"mat": matlab.List, "npy": numpy.List, "npz": numpy.ListArchive, "idx": arrays.ListIDX,
	}
)
