package arrays

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/sys/cpu"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/memory"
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

// Read puts the stored bytes at the end of values, and decodes them where they lie.
func (s *Stored) Read(values []float64, first int) error {
	if first+len(values) > s.Len {
		return io.ErrUnexpectedEOF
	}
	data := memory.BytesOf(values)[(8-s.Type.Size)*len(values):]
	if _, err := s.File.ReadAt(data, s.Start+int64(first)*int64(s.Type.Size)); err != nil {
		return err
	}
	if asInMemory := s.Type == (Type{'f', 8}) && s.Order == binary.LittleEndian && !cpu.IsBigEndian; !asInMemory {
		s.Type.Decode(values, data, s.Order)
	}
	return nil
}

// Decode fills values from data, which it may change, and which may be the end of their own memory.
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

// SetDense makes v a matrix of values, which are stored column by column or else row by row.
func (v *Variable) SetDense(byColumns bool, values func() (Values, error)) {
	v.Kind, v.Texts = Numbers, nil
	v.open = func(inColumns bool) (sampler, error) {
		source, err := values()
		samples, width := view{v, inColumns}.shape()
		if byColumns == inColumns || width == 1 {
			return &bySample{values: source}, err
		}
		return &byInput{values: source, samples: samples, width: width}, err
	}
}

// A bySample reads a matrix that is stored sample by sample.
type bySample struct {
	values Values
	done   int
}

func (m *bySample) Read(values []float64) error {
	first := m.done
	m.done += len(values)
	return m.values.Read(values, first)
}

// A byInput reads a matrix that is stored input by input, by way of a block of its samples.
type byInput struct {
	values         Values
	samples, width int
	done           int // samples

	block       []float64
	first, held int // of the samples in the block
}

func (m *byInput) Read(values []float64) error {
	for sample := range slices.Chunk(values, m.width) {
		if m.done == m.first+m.held {
			if err := m.load(); err != nil {
				return err
			}
		}
		inputs, held := m.block[m.done-m.first:], m.held
		for j := range sample {
			sample[j] = inputs[j*held]
		}
		m.done++
	}
	return nil
}

func (m *byInput) load() error {
	const blockValues = 1 << 18
	m.first, m.held = m.done, min(1+blockValues/m.width, m.samples-m.done)
	m.block = slices.Grow(m.block[:0], m.held*m.width)[:m.held*m.width]
	for j := range m.width {
		if err := m.values.Read(m.block[j*m.held:][:m.held], j*m.samples+m.first); err != nil {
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
