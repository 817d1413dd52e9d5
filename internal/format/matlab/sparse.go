package matlab

import (
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/format/arrays"
)

// A sparse is a matrix that is stored by columns.
type sparse struct {
	*variable
	rows, starts, values *arrays.Stored
}

func (f *file) newSparse(v *variable, data *io.SectionReader) (s *sparse, err error) {
	s = &sparse{variable: v}
	c := &cursor{r: data, order: f.order}
	for _, a := range []**arrays.Stored{&s.rows, &s.starts, &s.values} {
		if *a, err = c.array(data); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// scan visits the stored values in the order of the file.
func (s *sparse) scan(visit func(row, column int, value float64)) error {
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
			last = int(row)
			visit(last, j, values[k-from])
		}
	}
	return nil
}
