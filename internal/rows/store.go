package rows

import (
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
)

// A Store keeps rows in a temporary file, from which any of them can be copied.
type Store struct {
	*memory.Temp
	shape *Block // has no rows, but the starts of sparse ones
}

// NewStore writes the rows of b. Close removes them.
func NewStore(b *Block) (*Store, error) {
	file, err := memory.NewTemp()
	if err != nil {
		return nil, err
	}
	const inCache = 16 // A part is this much smaller than usual, so that it is still in the cache when it is copied.
	step := 1 + PartLength(b.X.Rows, 1+b.Size())/inCache
	for from := 0; from < b.X.Rows; from += step {
		if err := b.Write(file, from, min(from+step, b.X.Rows)); err != nil {
			_ = file.Close()
			return nil, err
		}
	}
	s := &Store{file, b.WithRoom(0, 0)}
	s.shape.X.Start = b.X.Start
	return s, nil
}

// Select returns a copy of some rows, which must rise.
func (s *Store) Select(rows []int32) (*Block, error) {
	out, part := roomFor(s.shape, rows), s.shape.WithRoom(0, 0)
	in := io.NewSectionReader(s, 0, s.Size())
	var inPart []int32
	for first := int32(0); len(rows) > 0; first += int32(part.X.Rows) {
		part = part.Emptied()
		if err := part.Read(in); err != nil {
			return nil, err
		}
		n, _ := slices.BinarySearch(rows, first+int32(part.X.Rows))
		inPart = inPart[:0]
		for _, i := range rows[:n] {
			inPart = append(inPart, i-first)
		}
		Append(out, part, inPart)
		rows = rows[n:]
	}
	return out, nil
}
