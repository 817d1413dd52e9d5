// Package numpy lists the arrays in NumPy's .npy and .npz files.
package numpy

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/spelling"
)

// List returns the one array of a .npy file.
func List(source string, r *io.SectionReader) (_ *arrays.Set, err error) {
	defer format.Explain(source, "NumPy", &err)
	a, err := describe(source, format.Stem(source), r, r.Size(), func() (io.ReaderAt, error) { return r, nil })
	return &arrays.Set{Source: source, Format: "npy", Variables: []*arrays.Variable{a.Variable}}, err
}

// ListArchive returns the arrays of a .npz file. Those that are packed are unpacked only when they are read.
func ListArchive(source string, r *io.SectionReader) (_ *arrays.Set, err error) {
	defer format.Explain(source, "NumPy", &err)
	archive, err := zip.NewReader(r, r.Size())
	if err != nil {
		return nil, err
	}
	s := &arrays.Set{Source: source, Format: "npz"}
	byName := map[string]array{}
	for _, f := range archive.File {
		size := int64(min(f.UncompressedSize64, 1<<62))
		data := sync.OnceValues(func() (io.ReaderAt, error) {
			if f.Method == zip.Store {
				start, err := f.DataOffset()
				return io.NewSectionReader(r, start, size), err
			}
			member, err := f.Open()
			if err != nil {
				return nil, err
			}
			defer member.Close()
			return s.Unpack(member, size)
		})
		member, err := f.Open()
		if err != nil {
			return nil, err
		}
		a, err := describe(source, strings.TrimSuffix(f.Name, ".npy"), member, size, data)
		if err = errors.Join(err, member.Close()); err == nil {
			byName[a.Name], err = a, s.Add(a.Variable)
		}
		if err != nil {
			return nil, err
		}
	}
	if byName["format"].Variable != nil && byName["shape"].Variable != nil && byName["data"].Variable != nil {
		v, err := sciPyMatrix(source, byName)
		s.Variables = []*arrays.Variable{v}
		return s, err
	}
	return s, nil
}

// A header is what the Python dict at the start of an array says.
type header struct {
	descr   string
	fortran bool
	shape   []int
	size    int // in bytes, with all that comes before the dict
}

var (
	descrEntry   = spelling.Pattern(`['"]descr['"]\s*:\s*u?(?:['"]([^'"]*)['"]|(\[.*\]))`)
	fortranEntry = spelling.Pattern(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeEntry   = spelling.Pattern(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
	plainType    = spelling.Pattern(`^([<>|=]?)([biufSU])(\d{1,4})$`)
)

// readHeader takes a dict in any order and spacing, as the format allows.
func readHeader(r io.Reader) (h header, _ error) {
	const magic, longest = "\x93NUMPY", 1 << 16
	head, err := io.ReadAll(io.LimitReader(r, longest))
	if err != nil || len(head) < 12 || !bytes.HasPrefix(head, []byte(magic)) {
		return h, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	if h.size = 10 + int(binary.LittleEndian.Uint16(head[8:])); head[6] > 1 {
		h.size = 12 + int(min(binary.LittleEndian.Uint32(head[8:]), longest))
	}
	dict := string(head[:min(h.size, len(head))])
	descr, fortran := descrEntry().FindStringSubmatch(dict), fortranEntry().FindStringSubmatch(dict)
	shape := shapeEntry().FindStringSubmatch(dict)
	if h.size > len(head) || descr == nil || fortran == nil || shape == nil {
		return h, io.ErrUnexpectedEOF
	}
	h.descr, h.fortran = descr[1]+descr[2], fortran[1] == "True"
	for word := range strings.FieldsFuncSeq(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return h, err
		}
		h.shape = append(h.shape, n)
	}
	return h, nil
}

// An array is a variable, and its values as they are stored.
type array struct {
	*arrays.Variable
	values func() (arrays.Values, error) // nil if they cannot be read
	length int
}

// describe reads the header of an array of size bytes. Data gives all of those bytes.
func describe(source, name string, r io.Reader, size int64, data func() (io.ReaderAt, error)) (array, error) {
	about, err := readHeader(r)
	if err != nil {
		return array{}, err
	}
	v := &arrays.Variable{Name: name, Dims: about.shape, FromZero: true}
	parts := plainType().FindStringSubmatch(about.descr)
	if parts == nil || about.fortran && len(v.Dims) > 2 {
		v.Refusal = format.Fault(source, 0, "numpy:type", "variable", v, "type", about.descr)
		return array{Variable: v}, nil
	}
	stored := arrays.Stored{Order: binary.LittleEndian, Start: int64(about.size)}
	if parts[1] == ">" {
		stored.Order = binary.BigEndian
	}
	letter := parts[2][0]
	length, _ := strconv.Atoi(parts[3])
	isText := letter == 'S' || letter == 'U'
	switch {
	case isText && length > 0 && len(v.Dims) <= 2:
		stored.Type, stored.Len = arrays.Type{Letter: 'u', Size: map[byte]int{'S': 1, 'U': 4}[letter]}, length
	case !isText && slices.Contains([]int{1, 2, 4, 8}, length):
		stored.Type, stored.Len = arrays.Type{Letter: letter, Size: length}, 1
	default:
		return array{Variable: v}, nil
	}
	if err := stored.Fit(v.Dims, size); err != nil {
		return array{}, err
	}
	values := func() (_ arrays.Values, err error) {
		own := stored
		own.File, err = data()
		return &own, err
	}
	v.SetDense(about.fortran, values)
	if isText {
		v.Type = "str"
		v.SetTexts(about.fortran, func() (texts []string, _ error) {
			source, err := values()
			units := make([]float64, length)
			for first := 0; first < stored.Len && err == nil; first += length {
				err = source.Read(units, first)
				texts = append(texts, arrays.Text(units, 1, letter == 'S'))
			}
			return texts, err
		})
	}
	return array{v, values, stored.Len}, nil
}
