package matlab

import (
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
)

// A sparse reads a matrix that is stored by columns. It gathers a band of samples
// in each pass over the file, and the bands are so wide that the passes are few.
type sparse struct {
	*variable
	inColumns            bool
	rows, starts, values *arrays.Stored
	counts               []int32 // of the stored values in each sample

	index  []int32 // of the band's values, from 1
	stored []float64
	end    int // of the band's samples
	done   int
	at     int
}

const (
	bandValues = 2 << 20
	mostBands  = 12
)

func (f *file) newSparse(v *variable, inColumns bool, data *io.SectionReader) (s *sparse, err error) {
	if max(v.dims[0], v.dims[1]) > format.MaxIndex {
		return nil, format.Fault(f.Source, 0, "mat:too_large", "variable", v.name, "most", format.MaxIndex)
	}
	s = &sparse{variable: v, inColumns: inColumns}
	c := &cursor{r: data, order: f.order}
	for _, a := range []**arrays.Stored{&s.rows, &s.starts, &s.values} {
		if *a, err = c.array(data); err != nil {
			return nil, err
		}
	}
	s.counts = make([]int32, v.samples(inColumns))
	return s, s.scan(func(sample, _ int, _ float64) { s.counts[sample]++ })
}

// scan visits the stored values in the order of the file.
func (s *sparse) scan(visit func(sample, input int, value float64)) error {
	const step = 1 << 13
	starts, rows, values := make([]float64, step+1), make([]float64, step), slices.Repeat([]float64{1}, step)
	k, from, to := 0, 0, 0 // rows and values hold the entries from..to
	for j := range s.dims[1] {
		if j%step == 0 {
			if err := s.starts.Read(starts[:min(step, s.dims[1]-j)+1], j); err != nil {
				return err
			}
		}
		end := starts[j%step+1]
		if starts[j%step] != float64(k) || !(float64(k) <= end && end <= float64(s.rows.Len)) {
			return errDamaged
		}
		for last := -1; k < int(end); k++ {
			if k == to {
				if from, to = k, min(k+step, s.rows.Len); !s.logical { // MATLAB gives a logical's values the wrong type.
					to = max(k+1, min(to, s.values.Len))
					if err := s.values.Read(values[:to-from], from); err != nil {
						return err
					}
				}
				if err := s.rows.Read(rows[:to-from], from); err != nil {
					return err
				}
			}
			row := rows[k-from]
			if !(float64(last+1) <= row && row < float64(s.dims[0])) {
				return errDamaged
			}
			if last = int(row); s.inColumns {
				visit(j, last, values[k-from])
			} else {
				visit(last, j, values[k-from])
			}
		}
	}
	return nil
}

// load gathers the next band.
func (s *sparse) load() error {
	var places []int32
	size := 0
	for room := max(bandValues, s.rows.Len/mostBands); s.end < len(s.counts) && size < room; s.end++ {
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

func (s *sparse) Stored() int { return s.rows.Len }

// Pairs returns the stored values of the next sample.
func (s *sparse) Pairs() (index []int32, values []float64, err error) {
	if s.done == s.end {
		if err := s.load(); err != nil {
			return nil, nil, err
		}
	}
	from := s.at
	s.at += int(s.counts[s.done])
	s.done++
	return s.index[from:s.at], s.stored[from:s.at], nil
}

func (s *sparse) Next(cells []format.Cell) error {
	index, values, err := s.Pairs()
	for j := range cells {
		cells[j] = format.Cell{IsNumber: true}
	}
	for k, j := range index {
		cells[j-1].Value = values[k]
	}
	return err
}
