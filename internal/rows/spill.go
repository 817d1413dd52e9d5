package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
)

// A Spill keeps rows in a temporary file.
type Spill struct {
	file   *memory.Temp
	out    *bufio.Writer
	starts []int64 // of each page, and then the end of the last
	like   *Block
}

// NewSpill returns a spill with no rows. The caller must close it.
func NewSpill() (*Spill, error) {
	file, err := memory.NewTemp()
	if err != nil {
		return nil, err
	}
	return &Spill{file: file, out: bufio.NewWriterSize(file, 256<<10), starts: []int64{0}}, nil
}

// Close removes the file.
func (s *Spill) Close() error { return s.file.Close() }

// Add appends the rows of b.
func (s *Spill) Add(b *Block) error {
	s.like = cmp.Or(s.like, b.WithRoom(0, 0))
	for from, to := 0, 0; from < b.X.Rows; from = to {
		for size := 0; to < b.X.Rows && size < PageSize; to++ {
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

// Pages returns the rows added so far.
func (s *Spill) Pages() Pages {
	size, count := s.file.Size(), len(s.starts)-1
	var buffers [2]*Block
	var page []byte
	fill := func(pages []int, buffer int) (*Block, error) {
		if buffers[buffer] == nil {
			buffers[buffer] = s.like.WithRoom(0, (int(min(size, int64(Size)))+2*PageSize)/8)
		}
		b := buffers[buffer].Emptied()
		buffers[buffer] = b
		for _, k := range pages {
			length := int(s.starts[k+1] - s.starts[k])
			page = slices.Grow(page[:0], length)[:length]
			if _, err := s.file.ReadAt(page, s.starts[k]); err != nil {
				return nil, err
			}
			if err := b.Read(bytes.NewReader(page)); err != nil {
				return nil, err
			}
		}
		return b, nil
	}
	// Pages that end a block are short, so a block of full ones must still fit its buffer.
	blocks := 1 + int((size-1)/int64(Size))
	if blocks > 1 {
		blocks = max(blocks, 1+count/(Size/PageSize))
	}
	return Pages{Count: count, Blocks: blocks, Fill: fill}
}
