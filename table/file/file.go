// Package file opens a data file of any format that package table can hold.
package file

import (
	"io"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/file"
	"github.com/perceptron/perceptron/table"
)

// Open returns a reader of the file at path, or of the files in a folder or that match a pattern.
// With no path, it reads the files or matrices in opt.Inputs and opt.Targets.
func Open(path string, opt table.Options) (table.Reader, error) {
	return file.Open(path, format.Options{Options: opt})
}

// Read returns a reader of r. Name gives the extension, and is used in messages.
// Options.Size, if set, is the length of r, which is then read in any order if it can be.
func Read(name string, r io.Reader, opt table.Options) (table.Reader, error) {
	return file.Read(name, r, format.Options{Options: opt})
}
