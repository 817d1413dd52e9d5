// Package matlab lists the matrices in level-5 MAT files, in Octave's text files and in MATLAB code.
package matlab

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/message"
)

const headerSize = 128

var saveAgain, convertHint = message.New("mat:save_again"), message.New("mat:convert")

type file struct {
	*arrays.Set
	r     *io.SectionReader
	order binary.ByteOrder
}

// List returns the variables of a MAT file.
func List(source string, r *io.SectionReader) (_ *arrays.Set, err error) {
	defer format.Explain(source, "MAT", &err)
	f := &file{Set: &arrays.Set{Source: source, Format: "mat"}, r: io.NewSectionReader(r, 0, r.Size())}
	if err := f.readHeader(); err != nil {
		return nil, err
	}
	return f.Set, f.list()
}

func (f *file) readHeader() error {
	data := make([]byte, headerSize)
	n, err := f.r.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	cause := "mat:not_level5"
	switch header := string(data[:n]); {
	case strings.HasSuffix(header, "\x00\x01IM") && n == headerSize:
		f.order = binary.LittleEndian
		return nil
	case strings.HasSuffix(header, "\x01\x00MI") && n == headerSize:
		f.order = binary.BigEndian
		return nil
	case strings.HasPrefix(header, "MATLAB 7.3"), strings.HasPrefix(header, "\x89HDF"):
		cause = "mat:hdf5"
	case strings.HasPrefix(header, "Octave-1-"):
		cause = "mat:octave_binary"
	}
	return format.Fault(f.Source, 0, cause, "hint", saveAgain)
}

// variable returns v as package arrays knows it.
func (f *file) variable(v *variable) *arrays.Variable {
	out := &arrays.Variable{Name: v.name, Dims: v.dims}
	out.Type = map[int]string{mxCell: "cell", mxStruct: "struct", mxChar: "char", mxSparse: "sparse"}[v.class]
	data := sync.OnceValues(func() (*io.SectionReader, error) { return f.data(v) })
	open := func() (*cursor, error) {
		all, err := data()
		if err != nil {
			return nil, err
		}
		return &cursor{r: io.NewSectionReader(all, 0, all.Size()), order: f.order}, nil
	}
	switch {
	case v.isNumeric() && v.class == mxSparse:
		out.SetSparse(f.Source, func(visit func(row, column int, value float64)) error {
			c, err := open()
			if err != nil {
				return err
			}
			return c.scan(v, visit)
		})
	case v.isNumeric():
		out.SetDense(true, func() (arrays.Values, error) {
			c, err := open()
			if err != nil {
				return nil, err
			}
			return c.dense(v)
		})
	case v.isText():
		if out.Kind = arrays.Texts; v.class == mxChar {
			out.Kind = arrays.Letters
		}
		out.Texts = func(inColumns bool) ([]string, error) {
			switch c, err := open(); {
			case err != nil:
				return nil, err
			case v.class == mxCell:
				return c.labels(v, f.Source)
			case inColumns:
				return c.chars(v, v.dims[1])
			default:
				return c.chars(v, v.dims[0])
			}
		}
	default:
		if v.complex {
			out.Type = "complex"
		} else if out.Type == "" && (v.class < mxDouble || v.class > mxUint64) {
			out.Type = "object"
		}
		out.Refusal = format.Fault(f.Source, 0, "arrays:not_real", "variable", out, "hint", convertHint)
	}
	return out
}

// data returns the elements of v that follow its name.
func (f *file) data(v *variable) (*io.SectionReader, error) {
	if !v.compressed {
		return io.NewSectionReader(v.holder, v.start, v.end-v.start), nil
	}
	c, err := f.cursor(v)
	if err == nil {
		err = c.skipTo(v.start)
	}
	if err != nil {
		return nil, err
	}
	return f.Unpack(c.r, v.end-v.start)
}
