package arrays

import (
	"cmp"
	"io"
)

// ScanCompressed visits a sparse matrix that is stored line by line, where a line is a row or a column of that length.
// Starts says where each line starts among places and data.
func ScanCompressed(starts, places, data *Sequence, lines, length int, visit func(line, place int, value float64)) error {
	starts.Place(1)
	for line := range lines {
		end := starts.Place(places.Len + 1)
		if starts.Err != nil || end < places.done {
			return cmp.Or(starts.Err, io.ErrUnexpectedEOF)
		}
		for places.done < end {
			visit(line, places.Place(length), data.Next())
		}
	}
	return cmp.Or(places.Err, data.Err)
}

// A Sequence gives Len values one by one. After a fault it gives zeros.
type Sequence struct {
	Values Values
	Len    int
	Err    error

	block [1 << 13]float64
	done  int
}

// Next returns the next value.
func (s *Sequence) Next() float64 {
	at := s.done % len(s.block)
	switch {
	case s.Err != nil:
	case s.done == s.Len:
		s.Err = io.ErrUnexpectedEOF
	case at == 0:
		s.Err = s.Values.Read(s.block[:min(len(s.block), s.Len-s.done)], s.done)
	}
	if s.done++; s.Err != nil {
		return 0
	}
	return s.block[at]
}

// Place returns the next value, which must be at least 0 and below end.
func (s *Sequence) Place(end int) int {
	value := s.Next()
	if 0 <= value && value < float64(end) {
		return int(value)
	}
	s.Err = cmp.Or(s.Err, io.ErrUnexpectedEOF)
	return 0
}
