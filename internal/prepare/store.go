package prepare

import (
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// A Store keeps a table from which several runs each copy some rows. A large one waits in temporary files,
// so that only a copy takes memory.
type Store struct {
	table *table.Table // without its rows, if there are files
	files []*rows.Store
	size  int64
}

// NewStore takes over t. It stays in memory if it has at most so many bytes, or if there is no room on disk.
func NewStore(t *table.Table, most int64) *Store {
	s := &Store{table: t, size: Size(t)}
	if s.size <= most {
		return s
	}
	arrays := arraysOf(t)
	for k, all := range arrays {
		file, err := rows.NewStore(all)
		if err != nil {
			s.Close()
			return s
		}
		s.files, arrays[k] = append(s.files, file), all.WithRoom(0, 0)
	}
	s.table = withArrays(t, arrays)
	s.table.Rows = t.Rows
	*t = table.Table{}
	return s
}

// Select returns a copy of some rows, which must rise, if there is room for it.
func (s *Store) Select(picked []int32) (t *table.Table, err error) {
	if s.files == nil {
		return Select(s.table, picked)
	}
	if err := ReserveSplit(s.table, memory.Bytes(s.size/int64(s.table.Rows)*int64(len(picked)))); err != nil {
		return nil, err
	}
	arrays := make([]*rows.Block, len(s.files))
	for k, file := range s.files {
		if arrays[k], err = file.Select(picked); err != nil {
			return nil, err
		}
	}
	return withArrays(s.table, arrays), nil
}

// All returns the table, and uses the store up.
func (s *Store) All() (*table.Table, error) {
	defer s.Close()
	if s.files == nil {
		return s.table, nil
	}
	return s.Select(rows.All(s.table.Rows))
}

// Close removes any files.
func (s *Store) Close() {
	for _, file := range s.files {
		_ = file.Close()
	}
	s.files = nil
}
