package prepare

import (
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// A Store is a [rows.Store] for a table.
type Store struct {
	shape  *table.Table
	arrays []*rows.Store
}

// NewStore takes over t, if there is room for so many copies at a time.
func NewStore(t *table.Table, copies int, spill bool) (*Store, error) {
	s, shapes, need := new(Store), arraysOf(t), int64(0)
	for k, all := range shapes {
		store := rows.NewStore(all, copies, spill)
		if store.Spill == nil {
			need += int64(copies) * all.Size()
		}
		s.arrays, shapes[k] = append(s.arrays, store), all.WithRoom(0, 0)
	}
	s.shape, *t = withArrays(t, shapes), table.Table{}
	if err := ReserveSplit(s.shape, memory.Bytes(need)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Split is [Split] for a copy of the table. After free, its memory serves another copy.
func (s *Store) Split(held []int32) (rest, taken *table.Table, free func(), err error) {
	n := len(s.arrays)
	kept, out, frees := make([]*rows.Block, n), make([]*rows.Block, n), make([]func(), n)
	for k, store := range s.arrays {
		if kept[k], out[k], frees[k], err = store.Split(held); err != nil {
			return nil, nil, nil, err
		}
	}
	return withArrays(s.shape, kept), withArrays(s.shape, out), func() {
		for _, free := range frees {
			free()
		}
	}, nil
}

// Close removes any files.
func (s *Store) Close() {
	for _, store := range s.arrays {
		store.Close()
	}
}
