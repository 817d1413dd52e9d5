package matlab

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/perceptron/perceptron/internal/format/arrays"
)

// The types of data element.
const (
	miInt8       = 1
	miUint8      = 2
	miInt16      = 3
	miUint16     = 4
	miInt32      = 5
	miUint32     = 6
	miSingle     = 7
	miDouble     = 9
	miInt64      = 12
	miUint64     = 13
	miMatrix     = 14
	miCompressed = 15
	miUTF8       = 16
	miUTF16      = 17
	miUTF32      = 18
)

// types gives how the values of each type are stored.
var types = map[uint32]arrays.Type{
	miInt8: {Letter: 'i', Size: 1}, miUint8: {Letter: 'u', Size: 1}, miUTF8: {Letter: 'u', Size: 1},
	miInt16: {Letter: 'i', Size: 2}, miUint16: {Letter: 'u', Size: 2}, miUTF16: {Letter: 'u', Size: 2},
	miInt32: {Letter: 'i', Size: 4}, miUint32: {Letter: 'u', Size: 4}, miUTF32: {Letter: 'u', Size: 4},
	miInt64: {Letter: 'i', Size: 8}, miUint64: {Letter: 'u', Size: 8},
	miSingle: {Letter: 'f', Size: 4}, miDouble: {Letter: 'f', Size: 8},
}

var errDamaged = errors.New("its parts do not fit together")

// A cursor reads data elements in order.
type cursor struct {
	r     io.Reader
	order binary.ByteOrder
	at    int64
}

// A tag starts each element. A small element has its data in the tag's second half.
type tag struct {
	typ  uint32
	size int64
	next int64 // where the following element starts
}

func (c *cursor) read(n int64) ([]byte, error) {
	// A false size must not cost memory, so a long buffer grows as the bytes come.
	data, err := io.ReadAll(io.LimitReader(c.r, n))
	if c.at += int64(len(data)); err == nil && int64(len(data)) < n {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func (c *cursor) word() (uint32, error) {
	var data [4]byte
	_, err := io.ReadFull(c.r, data[:])
	c.at += 4
	return c.order.Uint32(data[:]), err
}

func (c *cursor) skipTo(at int64) (err error) {
	if at < c.at {
		return errDamaged
	}
	if seeker, ok := c.r.(io.Seeker); ok {
		_, err = seeker.Seek(at-c.at, io.SeekCurrent)
	} else {
		_, err = io.CopyN(io.Discard, c.r, at-c.at)
	}
	c.at = at
	return err
}

// tag leaves c at the element's data.
func (c *cursor) tag() (tag, error) {
	typ, err := c.word()
	if small := int64(typ >> 16); err != nil || small > 0 {
		if small > 4 {
			err = errDamaged
		}
		return tag{typ & 0xffff, small, c.at + 4}, err
	}
	size, err := c.word()
	t := tag{typ, int64(size), c.at + int64(size)}
	if typ != miCompressed {
		t.next += -t.size & 7
	}
	return t, err
}

// element returns a whole element of at most limit bytes.
func (c *cursor) element(limit int64) (tag, []byte, error) {
	t, err := c.tag()
	if err != nil {
		return t, nil, err
	}
	if t.size > limit {
		return t, nil, errDamaged
	}
	data, err := c.read(t.size)
	if err != nil {
		return t, nil, err
	}
	return t, data, c.skipTo(t.next)
}

// numbers returns the values of a short element.
func (c *cursor) numbers(limit int64) ([]float64, error) {
	t, data, err := c.element(limit)
	if err != nil || types[t.typ].Size == 0 {
		return nil, errors.Join(err, errDamaged)
	}
	values := make([]float64, len(data)/types[t.typ].Size)
	types[t.typ].Decode(values, data, c.order)
	return values, nil
}

// array passes over an element, whose values can be read later. The cursor must read a section.
func (c *cursor) array() (*arrays.Stored, error) {
	r := c.r.(*io.SectionReader)
	t, err := c.tag()
	if err != nil {
		return nil, err
	}
	if types[t.typ].Size == 0 || c.at+t.size > r.Size() {
		return nil, errDamaged
	}
	a := &arrays.Stored{File: r, Order: c.order, Type: types[t.typ], Start: c.at, Len: int(t.size) / types[t.typ].Size}
	return a, c.skipTo(t.next)
}
