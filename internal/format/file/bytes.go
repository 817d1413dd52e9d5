package file

import (
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/memory"
)

// unpack undoes gzip or bzip2.
func (in *input) unpack(packed *meter) error {
	head, err := in.head(10)
	size := int64(0)
	u := &unpacker{source: in.name, packed: packed}
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		if u.r, err = gzip.NewReader(in.r); err != nil {
			return u.fault(err)
		}
		size = in.gzipSize()
	case strings.HasPrefix(head, "BZh") && strings.HasSuffix(head, "1AY&SY"):
		u.r = bzip2.NewReader(in.r)
	default:
		return err
	}
	in.setReader(u)
	in.at, in.opt.Size = nil, size
	return nil
}

// gzipSize returns the unpacked size that ends a gzip file, or 0 if it is out of reach or unlikely. It saves a copy of the rows.
func (in *input) gzipSize() int64 {
	const mostGrowth = 16
	var end [4]byte
	if in.at != nil {
		_, _ = in.at.ReadAt(end[:], in.opt.Size-4) // Unpacking tells of any fault.
	}
	if size := int64(binary.LittleEndian.Uint32(end[:])); size <= mostGrowth*in.opt.Size {
		return size
	}
	return 0
}

// An unpacker holds a packed stream to [format.MaxPacking], and explains its faults.
type unpacker struct {
	source string
	r      io.Reader
	packed *meter
	size   int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if err != nil {
		return n, u.fault(err)
	}
	u.size += int64(n)
	return n, format.CheckPacking(u.source, u.packed.done, u.size)
}

func (u *unpacker) fault(err error) error {
	if errors.Is(err, io.EOF) || u.packed.err != nil && errors.Is(err, u.packed.err) {
		return err
	}
	return format.Fault(u.source, 0, "table:packed_damaged")
}

// spool makes the bytes readable in any order.
func (in *input) spool() error {
	if in.at != nil {
		return nil
	}
	f, err := memory.NewSpool(io.LimitReader(in.r, format.MaxUnpacked+1), in.opt.Size)
	if err != nil {
		return err
	}
	in.closers = append(in.closers, f.Close)
	in.at, in.opt.Size, in.opt.Progress = f, f.Size(), nil
	return format.CheckUnpacked(in.name, f.Size())
}
