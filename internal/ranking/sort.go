package ranking

import (
	"cmp"
	"container/heap"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
)

// usualRun is how many scores are sorted at once.
const usualRun = 1 << 18

// end follows every key.
const end = math.MaxUint64

// keyOf returns a whole number that is the smaller, the larger the score.
func keyOf(score float64) uint64 {
	bits := math.Float64bits(score + 0) // -0 + 0 is 0.
	if score < 0 {
		return bits
	}
	return bits ^ math.MaxInt64
}

// scoreOf is the reverse of [keyOf].
func scoreOf(key uint64) float64 {
	if key > math.MaxInt64 {
		return math.Float64frombits(key)
	}
	return math.Float64frombits(key ^ math.MaxInt64)
}

// A sorter holds keys: the latest as they came, and the others in sorted runs.
type sorter struct {
	runLength   int // 0: usualRun
	count       int
	keys, spare []uint64
	runs        []*run
	file        *memory.Temp
}

// A run is sorted keys: those at hand, then those still in the file.
type run struct {
	keys, buffer []uint64
	rest         *io.SectionReader
}

func (s *sorter) add(score float64) {
	if len(s.keys) == cmp.Or(s.runLength, usualRun) {
		s.sort()
		s.runs, s.keys = append(s.runs, s.store()), s.keys[:0]
	}
	s.keys = append(s.keys, keyOf(score))
	s.count++
}

// store writes the keys to the file. Where there is no room on disk, they stay in memory.
func (s *sorter) store() *run {
	if s.file == nil {
		s.file, _ = memory.NewTemp()
	}
	if s.file != nil {
		from := s.file.Size()
		if binary.Write(s.file, binary.NativeEndian, s.keys) == nil {
			return &run{rest: io.NewSectionReader(s.file, from, s.file.Size()-from)}
		}
	}
	return &run{keys: slices.Clone(s.keys)}
}

func (s *sorter) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}

// sort is a radix sort, since sorting by comparisons would take longer than reading and scoring the rows.
// The high bits tell nearly all scores apart, and only those that share them are compared.
func (s *sorter) sort() {
	const digit, mask, low = 11, 1<<11 - 1, 64 - 3*11
	s.spare = slices.Grow(s.spare[:0], len(s.keys))[:len(s.keys)]
	for shift := low; shift < 64; shift += digit {
		var places [mask + 1]int
		for _, key := range s.keys {
			places[key>>shift&mask]++
		}
		before := 0
		for d, n := range places {
			places[d], before = before, before+n
		}
		for _, key := range s.keys {
			d := key >> shift & mask
			s.spare[places[d]] = key
			places[d]++
		}
		s.keys, s.spare = s.spare, s.keys
	}
	for from, to := 0, 1; to <= len(s.keys); to++ {
		if to < len(s.keys) && s.keys[to]>>low == s.keys[from]>>low {
			continue
		}
		if to-from > 1 {
			slices.Sort(s.keys[from:to])
		}
		from = to
	}
}

// A merger gives the keys of all the runs in order. It is a heap of them, by their next key.
type merger struct {
	runs []*run
	err  error
}

func (s *sorter) merge() *merger {
	s.sort()
	m := &merger{runs: append(s.runs, &run{keys: s.keys})}
	for _, r := range m.runs {
		m.refill(r)
	}
	heap.Init(m)
	return m
}

func (m *merger) next() uint64 { return m.runs[0].keys[0] }

// take passes over the next keys that equal key, and counts them.
func (m *merger) take(key uint64) (count int) {
	for ; m.next() == key; count++ {
		first := m.runs[0]
		first.keys = first.keys[1:]
		if len(first.keys) == 0 {
			m.refill(first)
		}
		if len(m.runs) > 1 {
			heap.Fix(m, 0)
		}
	}
	return count
}

// refill sees that a run has a key at hand. After its last one, that is end.
func (m *merger) refill(r *run) {
	if len(r.keys) > 0 {
		return
	}
	r.keys = []uint64{end}
	if r.rest == nil || m.err != nil {
		return
	}
	done, _ := r.rest.Seek(0, io.SeekCurrent)
	if n := int(min(2048, (r.rest.Size()-done)/8)); n > 0 {
		r.buffer = slices.Grow(r.buffer[:0], n)[:n]
		r.keys, m.err = r.buffer, binary.Read(r.rest, binary.NativeEndian, r.buffer)
	}
}

func (m *merger) Len() int           { return len(m.runs) }
func (m *merger) Less(i, j int) bool { return m.runs[i].keys[0] < m.runs[j].keys[0] }
func (m *merger) Swap(i, j int)      { m.runs[i], m.runs[j] = m.runs[j], m.runs[i] }

// Runs never join or leave the heap.
func (m *merger) Push(any) {}
func (m *merger) Pop() any { return nil }
