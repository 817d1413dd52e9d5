package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
)

// A Spill keeps rows in a temporary file.
type Spill struct {
	file   *memory.Temp
	out    *bufio.Writer
	starts []int64 // of each page, and then the end of the last
	like   *Block
	rows   int

	pageSize, blockSize int
}

// NewSpill returns a spill with no rows. The caller must close it.
// The sizes are in bytes: a page is read at once, and a block is shuffled together.
func NewSpill(pageSize, blockSize int) (*Spill, error) {
	file, err := memory.NewTemp()
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriterSize(file, 256<<10)
	return &Spill{file: file, out: out, starts: []int64{0}, pageSize: pageSize, blockSize: blockSize}, nil
}

// Close removes the file.
func (s *Spill) Close() error { return s.file.Close() }

// Add appends the rows of b.
func (s *Spill) Add(b *Block) error {
	s.like = cmp.Or(s.like, b.WithRoom(0, 0))
	s.rows += b.X.Rows
	for from, to := 0, 0; from < b.X.Rows; from = to {
		for size := 0; to < b.X.Rows && size < s.pageSize; to++ {
			values, index := b.X.Row(to)
			size += 8*len(values) + 4*len(index) + 4*len(b.Y) + 8
		}
		if err := b.Write(s.out, from, to); err != nil {
			return err
		}
		s.starts = append(s.starts, s.file.Size()+int64(s.out.Buffered()))
	}
	return s.out.Flush()
}

// Stream returns the rows added so far.
func (s *Spill) Stream() Stream {
	size, count := s.file.Size(), len(s.starts)-1
	var buffers [2]*Block
	var page []byte
	fill := func(pages []int, buffer int) (*Block, error) {
		if buffers[buffer] == nil {
			buffers[buffer] = s.like.WithRoom(0, (int(min(size, int64(s.blockSize)))+2*s.pageSize)/8)
		}
		b := buffers[buffer].emptied()
		buffers[buffer] = b
		for _, k := range pages {
			length := int(s.starts[k+1] - s.starts[k])
			page = slices.Grow(page[:0], length)[:length]
			if _, err := s.file.ReadAt(page, s.starts[k]); errors.Is(err, io.EOF) {
				return nil, io.ErrUnexpectedEOF
			} else if err != nil {
				return nil, err
			}
			if err := b.Read(bytes.NewReader(page)); err != nil {
				return nil, err
			}
		}
		return b, nil
	}
	// Pages that end a block are short, so a block of full ones must still fit its buffer.
	blocks := 1 + int((size-1)/int64(s.blockSize))
	if blocks > 1 {
		blocks = max(blocks, 1+count/(s.blockSize/s.pageSize))
	}
	return Stream{Rows: s.rows, Blocks: blocks, fill: fill, pages: count}
}
