package arrays

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/perceptron/perceptron/internal/format"
)

// Values are the numbers of a matrix, in the order in which it is stored.
type Values interface {
	// Read fills values from place first on.
	Read(values []float64, first int) error
}

// Held are values in memory.
type Held []float64

func (h Held) Read(values []float64, first int) error {
	copy(values, h[first:])
	return nil
}

// A Type is how a number is stored.
type Type struct {
	Letter byte // f for floating point, i for signed, u for unsigned
	Size   int  // in bytes; 0 for no type
}

// Stored are values that stay in a file.
type Stored struct {
	File  io.ReaderAt
	Order binary.ByteOrder
	Type  Type
	Start int64
	Len   int
	data  []byte
}

// Fit multiplies Len by each of dims, and checks that a file of that size holds so many values.
func (s *Stored) Fit(dims []int, size int64) error {
	for _, n := range dims {
		if n < 0 || n > format.MaxRows || n > 0 && int64(s.Len) > (size-s.Start)/int64(s.Type.Size)/int64(n) {
			return io.ErrUnexpectedEOF
		}
		s.Len *= n
	}
	return nil
}

func (s *Stored) Read(values []float64, first int) error {
	const step = 1 << 13
	if first+len(values) > s.Len {
		return io.ErrUnexpectedEOF
	}
	size := s.Type.Size
	if s.data == nil {
		s.data = make([]byte, min(step, s.Len)*size)
	}
	for len(values) > 0 {
		n := min(step, len(values))
		if _, err := s.File.ReadAt(s.data[:n*size], s.Start+int64(first)*int64(size)); err != nil {
			return err
		}
		s.Type.Decode(values[:n], s.data, s.Order)
		values, first = values[n:], first+n
	}
	return nil
}

// Decode fills values from data, which it may change.
func (t Type) Decode(values []float64, data []byte, order binary.ByteOrder) {
	if order == binary.BigEndian && t.Size > 1 {
		for i := range values {
			slices.Reverse(data[i*t.Size:][:t.Size])
		}
	}
	le := binary.LittleEndian
	switch t {
	case Type{'f', 8}:
		for i := range values {
			values[i] = math.Float64frombits(le.Uint64(data[8*i:]))
		}
	case Type{'f', 4}:
		for i := range values {
			values[i] = float64(math.Float32frombits(le.Uint32(data[4*i:])))
		}
	case Type{'f', 2}:
		for i := range values {
			values[i] = format.Float16(le.Uint16(data[2*i:]))
		}
	case Type{'u', 1}:
		for i := range values {
			values[i] = float64(data[i])
		}
	default:
		spare := uint(64 - 8*t.Size)
		for i := range values {
			var word [8]byte
			copy(word[:], data[i*t.Size:][:t.Size])
			values[i] = float64(le.Uint64(word[:]))
			if t.Letter == 'i' {
				values[i] = float64(int64(le.Uint64(word[:])<<spare) >> spare)
			}
		}
	}
}

// blockValues is how many numbers of a dense variable are held at once.
const blockValues = 1 << 18

// A dense reads a matrix as a [format.Cursor] of its samples.
type dense struct {
	values         Values
	samples, width int
	together       bool // whether the values of a sample are stored side by side
	done           int  // samples

	block       []float64
	first, held int // of the samples in the block
}

// SetDense makes v a matrix of values, which are stored column by column or else row by row.
func (v *Variable) SetDense(byColumns bool, values func() (Values, error)) {
	v.Kind, v.Texts = Numbers, nil
	v.open = func(inColumns bool) (sampler, error) {
		source, err := values()
		samples, width := view{v, inColumns}.shape()
		return &dense{values: source, samples: samples, width: width, together: byColumns == inColumns}, err
	}
}

// Read fills values with the next samples. Many that lie together go straight there, and others by way of the block.
func (d *dense) Read(values []float64) error {
	const many = 1 << 10
	if d.together && len(values) >= many && d.done >= d.first+d.held {
		first := d.done * d.width
		d.done += len(values) / d.width
		return d.values.Read(values, first)
	}
	for sample := range slices.Chunk(values, d.width) {
		if d.done >= d.first+d.held {
			if err := d.load(); err != nil {
				return err
			}
		}
		if i := d.done - d.first; d.together {
			copy(sample, d.block[i*d.width:])
		} else {
			for j := range sample {
				sample[j] = d.block[i+j*d.held]
			}
		}
		d.done++
	}
	return nil
}

func (d *dense) load() error {
	d.first, d.held = d.done, min(1+blockValues/d.width, d.samples-d.done)
	d.block = slices.Grow(d.block[:0], d.held*d.width)[:d.held*d.width]
	if d.together {
		return d.values.Read(d.block, d.first*d.width)
	}
	for j := range d.width {
		if err := d.values.Read(d.block[j*d.held:][:d.held], j*d.samples+d.first); err != nil {
			return err
		}
	}
	return nil
}

// SetTexts makes v a matrix of texts, which are stored column by column or else row by row.
func (v *Variable) SetTexts(byColumns bool, stored func() ([]string, error)) {
	v.Kind, v.Texts = Texts, func(inColumns bool) ([]string, error) {
		texts, err := stored()
		if err != nil || byColumns == inColumns {
			return texts, err
		}
		samples, width := view{v, inColumns}.shape()
		turned := make([]string, len(texts))
		for k := range turned {
			turned[k] = texts[k%width*samples+k/width]
		}
		return turned, nil
	}
}

// Text returns the text of every stride-th of units. They are bytes of UTF-8, or else characters, whole or as in UTF-16.
func Text(units []float64, stride int, areBytes bool) string {
	var narrow []byte
	var wide []uint16
	for i := 0; i < len(units); i += stride {
		switch unit := units[i]; {
		case areBytes:
			narrow = append(narrow, byte(unit))
		case unit > math.MaxUint16:
			wide = utf16.AppendRune(wide, rune(unit))
		default:
			wide = append(wide, uint16(unit))
		}
	}
	return strings.ToValidUTF8(string(narrow), "\ufffd") + string(utf16.Decode(wide))
}
