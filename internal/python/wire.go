package python

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"time"
	"unsafe"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// Each request and each reply is a frame: the length of a JSON object in 8 bytes, that object, and then arrays as raw
// memory, whose sizes in bytes the object lists under "sizes". Its other fields name an array by its place in that list.
// Both ends are on one machine, and every platform that has a wheel is little-endian.

// A conn is the command's end of the two pipes.
type conn struct {
	in  *bufio.Reader
	out *bufio.Writer
}

// newConn returns the connection over in and out.
func newConn(in io.Reader, out io.Writer) *conn {
	for _, end := range []any{in, out} {
		if pipe, ok := end.(*os.File); ok {
			widen(pipe)
		}
	}
	return &conn{bufio.NewReaderSize(in, 1<<16), bufio.NewWriterSize(out, 1<<16)}
}

// A frame is the part that all requests share, and their arrays.
type frame struct {
	Sizes []int `json:"sizes"`

	Arrays [][]byte `json:"-"`
	NoRoom error    `json:"-"` // why the arrays were passed over, if they were
}

// Read reads a frame into a call. It returns io.EOF once Python has gone.
func (c *conn) Read(request *call) error {
	var length uint64
	if err := binary.Read(c.in, binary.LittleEndian, &length); err != nil {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(c.in, int64(length)))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(head, request); err != nil {
		return err
	}
	f, total := &request.frame, int64(0)
	for _, size := range f.Sizes {
		total += int64(size)
	}
	if f.NoRoom = memory.Reserve(memory.Bytes(total), message.New("python:task_copy"), nil); f.NoRoom != nil {
		_, err := io.CopyN(io.Discard, c.in, total)
		return err
	}
	for _, size := range f.Sizes {
		// Room made for numbers is aligned for any type.
		array := bytesOf(memory.Floats((size + 7) / 8))[:size]
		if _, err := io.ReadFull(c.in, array); err != nil {
			return err
		}
		f.Arrays = append(f.Arrays, array)
	}
	return nil
}

// Pulse writes an empty frame ten times a second until stop is called, and calls gone if Python is no longer there.
// Each one also wakes Python to see to a Ctrl-C, which does not end a read on Windows or once polars is imported.
func (c *conn) Pulse(gone func()) (stop func()) {
	const period = 100 * time.Millisecond
	stopping := make(chan struct{})
	timer := time.AfterFunc(period, func() {
		for {
			_, _ = c.out.Write(make([]byte, 8))
			if c.out.Flush() != nil {
				gone()
			}
			select {
			case <-stopping:
				return
			case <-time.After(period):
			}
		}
	})
	return func() {
		if !timer.Stop() {
			stopping <- struct{}{}
		}
	}
}

// Write sends a reply.
func (c *conn) Write(fields map[string]any, arrays [][]byte) error {
	sizes := make([]int, len(arrays))
	for k, array := range arrays {
		sizes[k] = len(array)
	}
	fields["sizes"] = sizes
	head, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	for _, part := range append([][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(head))), head}, arrays...) {
		_, _ = c.out.Write(part) // The writer keeps its error.
	}
	return c.out.Flush()
}

type element interface{ float64 | int32 | int }

// bytesOf returns the memory of an array.
func bytesOf[T element](array []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), len(array)*int(unsafe.Sizeof(T(0))))
}

// view returns the array at a place in a frame, or nil if no place is given.
func view[T element](f *frame, place *int) []T {
	if place == nil {
		return nil
	}
	array := f.Arrays[*place]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(array))), len(array)/int(unsafe.Sizeof(T(0))))
}
