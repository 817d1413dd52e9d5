package arrays

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/internal/format"
)

// A Scan visits the stored values of a sparse matrix, in any order. Those in one place add up.
type Scan func(visit func(row, column int, value float64)) error

// A sparse gathers a band of samples in each scan, and the bands are so wide that the scans are few.
type sparse struct {
	scan   Scan // by sample and input
	width  int
	counts []int32 // of the stored values in each sample
	size   int     // their sum

	index  []int32 // of the band's values, from 1
	stored []float64
	end    int // of the band's samples
	done   int
	at     int
}

// SetSparse makes v a sparse matrix.
func (v *Variable) SetSparse(source string, scan Scan) {
	v.Kind = Sparse
	v.open = func(inColumns bool) (sampler, error) {
		if slices.Max(v.Dims) > format.MaxIndex {
			return nil, format.Fault(source, 0, "mat:too_large", "variable", v.Name, "most", format.MaxIndex)
		}
		s := &sparse{scan: scan, width: view{v, inColumns}.width(), counts: make([]int32, view{v, inColumns}.samples())}
		if inColumns {
			s.scan = func(visit func(int, int, float64)) error {
				return scan(func(row, column int, value float64) { visit(column, row, value) })
			}
		}
		return s, s.scan(func(sample, _ int, _ float64) {
			s.counts[sample]++
			s.size++
		})
	}
}

// load gathers the next band.
func (s *sparse) load() error {
	const bandValues, mostBands = 2 << 20, 12
	var places []int32
	size := 0
	for room := max(bandValues, s.size/mostBands); s.end < len(s.counts) && size < room; s.end++ {
		places = append(places, int32(size))
		size += int(s.counts[s.end])
	}
	s.index, s.stored, s.at = slices.Grow(s.index[:0], size)[:size], slices.Grow(s.stored[:0], size)[:size], 0
	return s.scan(func(sample, input int, value float64) {
		if i := sample - s.done; 0 <= i && i < len(places) {
			s.index[places[i]], s.stored[places[i]] = int32(input+1), value
			places[i]++
		}
	})
}

// pairs returns the stored values of the next sample, with rising indices.
func (s *sparse) pairs() (index []int32, values []float64, err error) {
	if s.done == s.end {
		if err := s.load(); err != nil {
			return nil, nil, err
		}
	}
	from := s.at
	s.at += int(s.counts[s.done])
	s.done++
	index, values = s.index[from:s.at], s.stored[from:s.at]
	for k := 1; k < len(index); k++ {
		if index[k] <= index[k-1] {
			index, values = inOrder(index, values)
			break
		}
	}
	return index, values, nil
}

// inOrder sorts the values of a sample, and adds up those that share an index.
func inOrder(index []int32, values []float64) (sorted []int32, sums []float64) {
	order := make([]int, len(index))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(index[a], index[b]) })
	for _, k := range order {
		if last := len(sorted) - 1; last >= 0 && sorted[last] == index[k] {
			sums[last] += values[k]
		} else {
			sorted, sums = append(sorted, index[k]), append(sums, values[k])
		}
	}
	return sorted, sums
}

// Read fills values with the next samples, zeros and all.
func (s *sparse) Read(values []float64) error {
	clear(values)
	for sample := range slices.Chunk(values, s.width) {
		index, stored, err := s.pairs()
		if err != nil {
			return err
		}
		for k, j := range index {
			sample[j-1] = stored[k]
		}
	}
	return nil
}
