package parquet

import (
	"cmp"
	"errors"
	"sync"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/memory"
)

// A columnSpill bounds the memory of a file that is read in parts, when every column is open at once and each
// may hold megabytes. Past its budget, a column of numbers is decoded to a temporary file a row group at a time.
type columnSpill struct {
	mu      sync.Mutex
	budget  int64 // bytes
	temp    *memory.Temp
	size    int64 // of temp, that is given out
	spilled int   // columns that use it
}

func newColumnSpill(opt format.Options) *columnSpill {
	const most = 96 << 20
	return &columnSpill{budget: min(most, cmp.Or(opt.Memory/8, most))}
}

// hold returns c, or a cursor that reads it by way of the temporary file.
func (s *columnSpill) hold(c *numberCursor) format.Cursor[float64] {
	const pageAndDictionary, small = 2 << 20, 16 << 10
	var rows, size int64
	for group, about := range c.file.Metadata().RowGroups {
		rows, size = max(rows, about.NumRows), max(size, min(c.about(group).TotalUncompressedSize, pageAndDictionary))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.budget -= size; s.budget >= 0 || size < small {
		return c
	}
	held := &spilled{numberCursor: c, spill: s, start: s.size}
	if s.spilled == 0 {
		s.temp, held.err = memory.NewTemp()
	}
	if held.err == nil {
		s.size, s.spilled = s.size+8*min(rows, c.file.NumRows()), s.spilled+1
	}
	return held
}

type spilled struct {
	*numberCursor
	spill          *columnSpill
	err            error // that making the file gave
	start, at, end int64 // in the file
	groups         int   // that have been decoded
}

func (s *spilled) Read(values []float64) error {
	for len(values) > 0 && s.err == nil {
		if s.at == s.end {
			if err := s.decodeGroup(); err != nil {
				return err
			}
		}
		n := min(int64(len(values)), (s.end-s.at)/8)
		if _, err := s.spill.temp.ReadAt(memory.BytesOf(values[:n]), s.at); err != nil {
			return err
		}
		values, s.at = values[n:], s.at+8*n
	}
	return s.err
}

func (s *spilled) decodeGroup() error {
	groups := s.file.RowGroups()
	if s.groups == len(groups) {
		return format.Fault(s.source, 0, "table:damaged", "format", "Parquet")
	}
	s.at, s.end = s.start, s.start
	values := make([]float64, 1<<13)
	for left := groups[s.groups].NumRows(); left > 0; left -= int64(len(values)) {
		values = values[:min(left, int64(len(values)))]
		if err := s.numberCursor.Read(values); err != nil {
			return err
		}
		if _, err := s.spill.temp.WriteAt(memory.BytesOf(values), s.end); err != nil {
			return err
		}
		s.end += 8 * int64(len(values))
	}
	s.groups++
	s.spread, s.decode = nil, nil
	return s.numberCursor.Close()
}

func (s *spilled) Close() error {
	err := s.numberCursor.Close()
	s.spill.mu.Lock()
	defer s.spill.mu.Unlock()
	if s.err == nil {
		if s.spill.spilled--; s.spill.spilled == 0 {
			err = errors.Join(err, s.spill.temp.Close())
		}
	}
	return err
}
