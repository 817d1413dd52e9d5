// Package arrays makes a table of named matrices, as MATLAB and NumPy keep them:
// it finds the inputs and the targets, and which way the samples lie.
package arrays

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Set is the variables of one file.
type Set struct {
	Source, Format string
	Variables      []*Variable
	Script         func(inputs int) *table.Script // nil unless the file is code
	unpacked       []*memory.Spool
}

// maxVariables is the most that a file may hold.
const maxVariables = 1 << 12

// Add appends a variable.
func (s *Set) Add(v *Variable) error {
	if len(s.Variables) == maxVariables {
		return format.Fault(s.Source, 0, "arrays:too_many", "most", maxVariables)
	}
	s.Variables = append(s.Variables, v)
	return nil
}

// Unpack keeps size bytes of r, so that they can be read in any order until s is closed.
func (s *Set) Unpack(r io.Reader, size int64) (*io.SectionReader, error) {
	if err := format.CheckUnpacked(s.Source, size); err != nil {
		return nil, err
	}
	data, err := memory.NewSpool(io.LimitReader(r, size), size)
	if err != nil {
		return nil, err
	}
	s.unpacked = append(s.unpacked, data)
	_, err = io.Copy(io.Discard, io.LimitReader(r, format.MaxUnpacked)) // A checksum is at the end.
	return data.SectionReader, err
}

// Close frees what was unpacked.
func (s *Set) Close() (err error) {
	for _, data := range s.unpacked {
		err = errors.Join(err, data.Close())
	}
	return err
}

// A Kind is what a variable holds.
type Kind uint8

// The kinds of variable.
const (
	Other   Kind = iota // nothing that can be read
	Numbers             // as SetDense makes it
	Sparse              // as SetSparse makes it
	Texts               // a text in each place
	Letters             // a text in each row, or a letter in each column of a single row
)

// A Variable is a matrix in a file.
type Variable struct {
	Name       string // a struct's field has a name such as data.X
	Kind       Kind
	Dims       []int    // with more than two, a sample is all that lies at one place on the first
	Type       string   // the format's own word, if it is not plain numbers
	Columns    []string // the names of its columns, if it has a header
	Label      string   // its name as a label, if Name is only that of its file
	FromZero   bool     // whether its program counts from 0
	Unoriented bool     // whether neither a name nor a format says how its samples usually lie

	// Texts returns the texts of each sample in turn. It is nil unless Kind is Texts or Letters.
	Texts func(inColumns bool) ([]string, error)
	open  func(inColumns bool) (sampler, error) // may be called again

	Refusal error              // why a variable of kind Other cannot be read, and what to do
	Notices []*message.Message // to tell if it is read
}

// A sampler fills values with the next samples of a variable of numbers.
type sampler interface {
	Read(values []float64) error
}

// String gives the name and size, as in "P (2×4)".
func (v *Variable) String() string {
	size := make([]string, len(v.Dims))
	for k, n := range v.Dims {
		size[k] = strconv.Itoa(n)
	}
	if about := strings.TrimSpace(strings.Join(size, "×") + " " + v.Type); about != "" {
		return v.Name + " (" + about + ")"
	}
	return v.Name
}

// size returns the rows and columns. Columns past the limit of a table count as just past it.
func (v *Variable) size() (rows, columns int) {
	if len(v.Dims) == 0 {
		return 0, 0
	}
	if len(v.Dims) == 2 {
		return v.Dims[0], v.Dims[1]
	}
	columns = 1
	for _, n := range v.Dims[1:] {
		columns = int(min(int64(columns)*int64(n), format.MaxColumns+1))
	}
	return v.Dims[0], columns
}

func (v *Variable) isReadable() bool {
	rows, columns := v.size()
	return v.Kind != Other && rows > 0 && columns > 0
}

func (v *Variable) isNumeric() bool { return v.isReadable() && (v.Kind == Numbers || v.Kind == Sparse) }

// is reports whether v, or the field that it is, has a name in any letter case.
func (v *Variable) is(name string) bool {
	return strings.EqualFold(v.Name[strings.LastIndexByte(v.Name, '.')+1:], name)
}

// A view is a variable, and which way its samples lie. The zero view is no variable.
type view struct {
	*Variable
	inColumns bool
}

// views returns the ways to read v, the more usual first: the toolbox's P has a sample in each column.
func (v *Variable) views(samples table.Orientation) []view {
	switch {
	case len(v.Dims) > 2:
		return []view{{v, false}}
	case samples != "":
		return []view{{v, samples == table.InColumns}}
	case v.Columns != nil:
		return []view{{v, false}}
	}
	return []view{{v, v.is("p")}, {v, !v.is("p")}}
}

// shape returns the number of samples, and of values in each.
func (v view) shape() (samples, width int) {
	if v.Variable == nil {
		return 0, 0
	}
	rows, columns := v.size()
	switch {
	case v.inColumns:
		return columns, rows
	case v.Kind == Letters:
		return rows, 1
	}
	return rows, columns
}

func (v view) samples() int { n, _ := v.shape(); return n }
func (v view) width() int   { _, n := v.shape(); return n }

// each visits the samples of v as numbers, until visit returns false.
func (v view) each(visit func(sample []float64) bool) error {
	const atOnce = 1 << 12 // values
	samples, err := v.numbers()
	width := v.width()
	block := make([]float64, (1+atOnce/width)*width)
	for left := v.samples(); left > 0 && err == nil; left -= len(block) / width {
		block = block[:min(len(block)/width, left)*width]
		err = samples.Read(block)
		for sample := range slices.Chunk(block, width) {
			if err != nil || !visit(sample) {
				return err
			}
		}
	}
	return err
}

// numbers opens v, even if it holds texts. One that is no number is NaN.
func (v view) numbers() (sampler, error) {
	if v.Texts == nil {
		return v.open(v.inColumns)
	}
	texts, err := v.Texts(v.inColumns)
	values := slices.Repeat(Held{math.NaN()}, len(texts))
	for k, text := range texts {
		if value, ok := spelling.ParseNumber(text); ok {
			values[k] = value
		}
	}
	return &bySample{values: values}, err
}
