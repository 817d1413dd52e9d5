package matlab

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/klauspost/compress/zlib"

	"github.com/perceptron/perceptron/internal/format"
)

// The classes of array. Those from mxDouble to mxUint64 are numeric.
const (
	mxCell   = 1
	mxStruct = 2
	mxChar   = 4
	mxSparse = 5
	mxDouble = 6
	mxUint64 = 15
	mxOpaque = 17 // a table, a string or a categorical array, in a form that is not published
)

const mostNesting = 4 // of structs whose fields are looked at

// A variable is an array's description, and the place of its data.
type variable struct {
	name             string // a struct's field has a name such as data.X
	class            int
	complex, logical bool
	dims             []int

	holder     *io.SectionReader // the data of the top-level element
	compressed bool
	start, end int64 // in that data, once inflated
}

func (v *variable) isMatrix() bool {
	return len(v.dims) == 2 && v.dims[0] > 0 && v.dims[1] > 0
}

func (v *variable) isNumeric() bool {
	return v.isMatrix() && !v.complex && mxSparse <= v.class && v.class <= mxUint64
}

func (v *variable) isText() bool {
	return v.isMatrix() && (v.class == mxChar || v.class == mxCell && min(v.dims[0], v.dims[1]) == 1)
}

// describe reads the start of the miMatrix element that t began.
func (c *cursor) describe(t tag) (*variable, error) {
	v := &variable{class: mxDouble, dims: []int{0, 0}, start: c.at, end: c.at + t.size}
	if t.typ != miMatrix {
		return nil, errDamaged
	}
	if t.size == 0 {
		return v, nil
	}
	flags, err := c.numbers(8)
	if err != nil || len(flags) != 2 {
		return nil, errors.Join(err, errDamaged)
	}
	bits := int(flags[0])
	v.class, v.complex, v.logical, v.dims = bits&0xff, bits&0x800 != 0, bits&0x200 != 0, nil
	if v.class != mxOpaque {
		dims, err := c.numbers(256)
		if err != nil {
			return nil, err
		}
		for _, n := range dims {
			if !(0 <= n && n <= format.MaxRows) {
				return nil, errDamaged
			}
			v.dims = append(v.dims, int(n))
		}
	}
	_, name, err := c.element(1 << 12)
	v.name, v.start = printable(name), c.at
	if err == nil && v.start > v.end {
		err = errDamaged
	}
	return v, err
}

// printable returns a name as it can be shown.
func printable(name []byte) string {
	name, _, _ = bytes.Cut(name, []byte{0})
	quoted := strconv.Quote(string(name))
	return quoted[1 : len(quoted)-1]
}

// list finds the variables, which follow a header of 128 bytes.
func (f *file) list() error {
	c := &cursor{r: f.r, order: f.order}
	for next := int64(headerSize); next < f.r.Size(); {
		if err := c.skipTo(next); err != nil {
			return err
		}
		t, err := c.tag()
		if err != nil {
			return err
		}
		if next = t.next; c.at+t.size > f.r.Size() {
			return io.ErrUnexpectedEOF
		}
		top := variable{holder: io.NewSectionReader(f.r, c.at, t.size), compressed: t.typ == miCompressed}
		inner, err := f.cursor(&top)
		if err == nil && top.compressed {
			t, err = inner.tag()
		}
		if err == nil {
			err = f.listElement(inner, t, &top, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cursor returns a cursor at the start of the top-level element that holds v.
func (f *file) cursor(v *variable) (c *cursor, err error) {
	c = &cursor{r: io.NewSectionReader(v.holder, 0, v.holder.Size()), order: f.order}
	if v.compressed {
		c.r, err = zlib.NewReader(bufio.NewReaderSize(c.r, int(min(v.holder.Size(), 1<<16))))
	}
	return c, err
}

// listElement adds a variable or, for a single struct, its fields. Place gives its holder, and its name if it is a field.
func (f *file) listElement(c *cursor, t tag, place *variable, depth int) error {
	v, err := c.describe(t)
	if err != nil {
		return err
	}
	if v.holder, v.compressed = place.holder, place.compressed; depth > 0 {
		v.name = place.name
	}
	if v.name == "" { // MATLAB keeps the insides of objects in a nameless variable.
		return nil
	}
	if v.logical && v.isNumeric() { // Octave gives a sparse logical the class of a full one.
		if first, err := c.tag(); err == nil && first.typ == miInt32 {
			v.class = mxSparse
		}
	}
	if v.class != mxStruct || !v.isMatrix() || v.dims[0]*v.dims[1] != 1 || depth == mostNesting || v.end > format.MaxUnpacked {
		return f.Add(f.variable(v))
	}
	length, err := c.numbers(4)
	if err != nil || len(length) != 1 || !(length[0] >= 1 && length[0] <= 1<<12) {
		return errors.Join(err, errDamaged)
	}
	_, names, err := c.element(1 << 20)
	for n := int(length[0]); err == nil && len(names) >= n; names = names[n:] {
		field := *v
		field.name += "." + printable(names[:n])
		if t, err = c.tag(); err == nil && t.next > v.end {
			err = errDamaged
		}
		if err == nil {
			err = f.listElement(c, t, &field, depth+1)
		}
		if err == nil && len(names) >= 2*n {
			err = c.skipTo(t.next)
		}
	}
	return err
}
