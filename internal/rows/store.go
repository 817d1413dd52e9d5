package rows

import (
	"io"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// A Store keeps rows of which several runs each use up a copy. Goroutines may share it.
type Store struct {
	Spilled bool // whether the rows wait in a temporary file, so that only a copy takes memory

	rows *Block // once spilled, only their shape
	file *memory.Temp

	spare chan *matrix.Matrix // the memory of earlier copies, which is quicker to fill than new memory
}

// NewStore takes over b, for so many copies at a time. It spills the rows if asked, and if the disk has room.
// The caller must close the store.
func NewStore(b *Block, copies int, spill bool) *Store {
	s := &Store{rows: b, spare: make(chan *matrix.Matrix, copies)}
	if spill && s.write() == nil {
		s.Spilled, s.rows = true, b.WithRoom(0, 0)
		s.rows.X.Rows, s.rows.X.Start = b.X.Rows, b.X.Start
		s.spare <- b.X
	}
	return s
}

func (s *Store) write() (err error) {
	const inCache = 16 // A part is this much smaller than usual, so that it is still in the cache when it is copied.
	rows := s.rows.X.Rows
	step := 1 + PartLength(rows, 1+s.rows.Size())/inCache
	s.file, err = memory.NewTemp()
	for from := 0; from < rows && err == nil; from += step {
		err = s.rows.Write(s.file, from, min(from+step, rows))
	}
	return err
}

// Close removes any file.
func (s *Store) Close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}

// Split is [Block.Split] for a copy of the rows. After free, its memory serves another copy.
func (s *Store) Split(held []int32) (rest, taken *Block, free func(), err error) {
	all, values := s.rows, offset(s.rows.X, s.rows.X.Rows)
	var room *matrix.Matrix
	select {
	case room = <-s.spare:
	default:
		room = all.WithRoom(0, values).X
	}
	rest, taken = all.WithRoom(all.X.Rows-len(held), 0), all.WithRoom(len(held), 0)
	kept := values - storedIn(all.X, held)
	rest.X.Values, taken.X.Values = room.Values[:0:kept], room.Values[kept:kept]
	if all.X.Sparse() {
		rest.X.Index, taken.X.Index = room.Index[:0:kept], room.Index[kept:kept]
	}
	part, in := all, io.Reader(nil)
	if s.Spilled {
		part, in = all.WithRoom(0, 0), io.NewSectionReader(s.file, 0, s.file.Size())
	}
	for first := 0; first < all.X.Rows; first += part.X.Rows {
		if s.Spilled {
			part = part.Emptied()
			if err := part.Read(in); err != nil {
				return nil, nil, nil, err
			}
		}
		next := 0
		for ; len(held) > 0 && int(held[0]) < first+part.X.Rows; held = held[1:] {
			i := int(held[0]) - first
			rest.AppendRange(part, next, i)
			taken.AppendRange(part, i, i+1)
			next = i + 1
		}
		rest.AppendRange(part, next, part.X.Rows)
	}
	return rest, taken, func() { s.spare <- room }, nil
}
