package rows

import "github.com/perceptron/perceptron/matrix"

// A Store keeps rows of which several runs each use up a copy. Goroutines may share it.
type Store struct {
	Spill *Spill // nil if the rows are in memory

	rows  *Block              // once spilled, only their shape
	spare chan *matrix.Matrix // the memory of earlier copies, which is quicker to fill than new memory
}

// NewStore takes over b, for so many copies at a time. It spills the rows if asked, and if the disk has room.
func NewStore(b *Block, copies int, spill bool) *Store {
	const page, block = 256 << 10, 512 << 10 // A block is still in the cache when it is copied.
	s := &Store{rows: b, spare: make(chan *matrix.Matrix, copies)}
	if !spill {
		return s
	}
	if file, err := NewSpill(page, block); err == nil && file.Add(b) == nil {
		s.Spill, s.rows = file, b.WithRoom(0, 0)
		s.rows.X.Rows, s.rows.X.Start = b.X.Rows, b.X.Start
		s.spare <- b.X
	} else if err == nil {
		_ = file.Close()
	}
	return s
}

// Close removes any spill.
func (s *Store) Close() {
	if s.Spill != nil {
		_ = s.Spill.Close()
	}
}

// Split is [Block.Split] for a copy of the rows. After free, its memory serves another copy.
func (s *Store) Split(held []int32) (rest, taken *Block, free func(), err error) {
	all, values, parts := s.rows, offset(s.rows.X, s.rows.X.Rows), s.rows.Stream()
	if s.Spill != nil {
		parts = s.Spill.Stream()
	}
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
	return rest, taken, func() { s.spare <- room }, parts.Each(nil, func(part *Block) error {
		share(rest, taken, part, 0, part.X.Rows, held)
		return nil
	})
}
