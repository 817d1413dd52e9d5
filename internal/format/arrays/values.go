package arrays

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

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

// A Dense reads a matrix a block of samples at a time.
type Dense struct {
	values         Values
	samples, width int
	together       bool // whether the values of a sample are stored side by side

	block, sample     []float64
	first, held, done int // samples: the block's first, those in it, and those read
}

// SetDense makes v a matrix of values, which are stored column by column or else row by row.
func (v *Variable) SetDense(byColumns bool, values func() (Values, error)) {
	v.Kind = Numbers
	v.Open = func(inColumns bool) (Sampler, error) {
		source, err := values()
		if err != nil {
			return nil, err
		}
		samples, width := view{v, inColumns}.shape()
		block := make([]float64, min(samples, 1+blockValues/width)*width)
		return &Dense{values: source, samples: samples, width: width, together: byColumns == inColumns,
			block: block, sample: make([]float64, width)}, nil
	}
}

// numbers returns the next sample, which holds until the next call.
func (d *Dense) numbers() ([]float64, error) {
	if d.done == d.first+d.held {
		if err := d.load(); err != nil {
			return nil, err
		}
	}
	i := d.done - d.first
	d.done++
	if d.together {
		return d.block[i*d.width:][:d.width], nil
	}
	for j := range d.sample {
		d.sample[j] = d.block[i+j*d.held]
	}
	return d.sample, nil
}

func (d *Dense) load() error {
	d.first, d.held = d.done, min(len(d.block)/d.width, d.samples-d.done)
	if d.together {
		return d.values.Read(d.block[:d.held*d.width], d.first*d.width)
	}
	for j := range d.width {
		if err := d.values.Read(d.block[j*d.held:][:d.held], j*d.samples+d.first); err != nil {
			return err
		}
	}
	return nil
}

// Next implements [Sampler].
func (d *Dense) Next(cells []format.Cell) error {
	values, err := d.numbers()
	for j, value := range values {
		cells[j] = format.Cell{Value: value, IsNumber: true}
	}
	return err
}

// SetTexts makes v a matrix of texts. At gives the text in a row and a column.
func (v *Variable) SetTexts(at func(i, j int) string) {
	v.Kind = Texts
	v.Open = func(inColumns bool) (Sampler, error) { return &texts{at: at, inColumns: inColumns}, nil }
}

type texts struct {
	at        func(i, j int) string
	inColumns bool
	done      int
}

func (t *texts) Next(cells []format.Cell) error {
	for k := range cells {
		i, j := t.done, k
		if t.inColumns {
			i, j = j, i
		}
		cells[k] = format.Cell{Text: t.at(i, j)}
	}
	t.done++
	return nil
}
