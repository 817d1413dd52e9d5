package jsonfile

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"unsafe"

	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A packedList stands for a long list of numbers, bit for bit, in one of two forms.
type packedList struct {
	Length int `json:"length"`

	// A sparse list has Values at the places in Index, and Default at all others. Each may be packed in turn.
	Default float64   `json:"default,omitzero"`
	Index   []int32   `json:"index,omitempty"`
	Values  []float64 `json:"values,omitempty"`

	// Any other is bytes, in one of the encodings below.
	Encoding string `json:"encoding,omitempty"`
	Blob     blob   `json:"base64,omitempty"`
}

// A blob yields bytes that the file holds in base64. All parts but the last have a multiple of three bytes.
// It goes round encoding/json, which would take ten times as long.
type blob = iter.Seq[[]byte]

// partSize is the most bytes of a blob that are encoded at once.
const partSize = 3 << 12

const (
	longTable = 4096 // numbers in a list, or in a list of lists, from which it is packed
	shortRow  = 16   // numbers up to which a row of a long table stays as it is
)

// The encodings of a list as bytes.
const (
	float64s = "float64" // little-endian
	float32s = "float32" // the same, where that loses nothing
	deltas   = "deltas"  // whole numbers: each less the one before, as a signed varint
)

var errBadList = message.New("saved:bad_list")

// pack returns the packed form of a long list of numbers, and nil for any other value.
func pack(list any, inLongTable bool) *packedList {
	isLong := func(n int) bool { return n >= longTable || inLongTable && n > shortRow }
	switch list := list.(type) {
	case []float64:
		if isLong(len(list)) {
			return packFloats(list)
		}
	case []int32:
		if isLong(len(list)) {
			return packIntegers(list)
		}
	case []int:
		if isLong(len(list)) {
			return packIntegers(list)
		}
	case [][2]int: // Pairs lie end to end.
		if isLong(2 * len(list)) {
			return packIntegers(unsafe.Slice(&list[0][0], 2*len(list)))
		}
	}
	return nil
}

func packFloats(values []float64) *packedList {
	if l := sparse(values); l != nil {
		return l
	}
	if !kernel.AllFinite(values) {
		return nil // encoding/json will refuse it.
	}
	l := &packedList{Length: len(values)}
	l.Encoding, l.Blob = encodeFloats(values)
	return l
}

// sparse returns the sparse form of values, or nil unless that is clearly shorter.
func sparse(values []float64) *packedList {
	const sampled = 64
	counts, common := map[uint64]int{}, uint64(0)
	for k := range sampled {
		bits := math.Float64bits(values[int64(k)*int64(len(values))/sampled])
		counts[bits]++
		if counts[bits] > counts[common] {
			common = bits
		}
	}
	if counts[common] < sampled/3 || common == 1<<63 { // A default of -0 would be left out of the file.
		return nil
	}
	l := &packedList{Length: len(values), Default: math.Float64frombits(common), Index: others(values, common).List()}
	l.Values = make([]float64, len(l.Index))
	for k, j := range l.Index {
		l.Values[k] = values[j]
	}
	return l
}

// others returns the places of the values that have other bits than these.
func others(values []float64, common uint64) bitset.Set {
	places := bitset.New(len(values))
	for k := range places {
		var word uint64
		for j, v := range values[64*k : min(64*k+64, len(values))] {
			apart := math.Float64bits(v) ^ common
			word |= (apart | -apart) >> 63 << (j & 63) // A branch would be guessed wrongly too often.
		}
		places[k] = word
	}
	return places
}

func encodeFloats(values []float64) (encoding string, parts blob) {
	encoding = float32s
	if slices.ContainsFunc(values, func(v float64) bool { return float64(float32(v)) != v }) {
		encoding = float64s
	}
	return encoding, func(yield func([]byte) bool) {
		data, wide := make([]byte, 0, min(partSize, 8*len(values))), encoding == float64s
		for some := range slices.Chunk(values, partSize/8) {
			data = data[:0]
			for _, v := range some {
				if wide {
					data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
				} else {
					data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(v)))
				}
			}
			if !yield(data) {
				return
			}
		}
	}
}

func packIntegers[T int | int32](values []T) *packedList {
	data, last := make([]byte, 0, len(values)*9/8), int64(0)
	for _, v := range values {
		data, last = binary.AppendVarint(data, int64(v)-last), int64(v)
	}
	return &packedList{Length: len(values), Encoding: deltas, Blob: slices.Chunk(data, partSize)}
}

// floats fills dst, which is zero, from l and the bytes of its blob.
func (l *packedList) floats(dst []float64, data []byte) error {
	switch {
	case l.Encoding == float64s && len(data) == 8*len(dst):
		for k := range dst {
			dst[k] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*k:]))
		}
	case l.Encoding == float32s && len(data) == 4*len(dst):
		for k := range dst {
			dst[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
		}
	case l.Encoding == "" && len(l.Index) == len(l.Values):
		return l.scatter(dst)
	default:
		return errBadList
	}
	if !kernel.AllFinite(dst) {
		return errBadList
	}
	return nil
}

func (l *packedList) scatter(dst []float64) error {
	if fill := l.Default; fill != 0 {
		for j := range dst {
			dst[j] = fill
		}
	}
	last := int32(-1)
	for k, j := range l.Index {
		if j <= last || int(j) >= len(dst) {
			return errBadList
		}
		dst[j], last = l.Values[k], j
	}
	return nil
}

// unpack sets the list that dst points to from l and the bytes of its blob.
func (l *packedList) unpack(dst any, data []byte) (err error) {
	switch dst := dst.(type) {
	case *[]float64:
		*dst = memory.Floats(l.Length)
		err = l.floats(*dst, data)
	case *[]int32:
		*dst, err = unpackIntegers[int32](l, data)
	case *[]int:
		*dst, err = unpackIntegers[int](l, data)
	case *[][2]int:
		ends, err := unpackIntegers[int](l, data)
		if err != nil || len(ends)%2 != 0 {
			return errBadList
		}
		*dst = unsafe.Slice((*[2]int)(unsafe.Pointer(unsafe.SliceData(ends))), len(ends)/2)
	default:
		err = errBadList
	}
	return err
}

func unpackIntegers[T int | int32](l *packedList, data []byte) ([]T, error) {
	dst, value := memory.Sums[T](l.Length), int64(0)
	for k := range dst {
		delta, size := binary.Varint(data)
		value += delta
		if size <= 0 || int64(T(value)) != value {
			return nil, errBadList
		}
		dst[k], data = T(value), data[size:]
	}
	if l.Encoding != deltas || len(data) > 0 {
		return nil, errBadList
	}
	return dst, nil
}
