package schema

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// rowStarts returns where each of so many sparse rows starts. A row stores even a zero number, so that it can be centred.
func rowStarts(sources []source, rows int) []int {
	starts, inEach := memory.Make[int](rows+1), 0
	lengths := starts[1:]
	for k := range sources {
		switch s := &sources[k]; {
		case s.terms != nil:
			for i, level := range s.cells.Codes {
				lengths[i] += len(s.terms[level])
			}
		case s.rows != nil:
			for i, level := range s.cells.Codes {
				if s.places[level] >= 0 {
					lengths[i]++
				}
			}
		default:
			inEach++
		}
	}
	for i := range rows {
		starts[i+1] += starts[i] + inEach
	}
	return starts
}

// encodeCategories writes t to x, dense or sparse, and gives back the memory of t as it goes.
// Each thread takes a band of rows, which stays in its cache while the columns are written in turn.
func encodeCategories(sources []source, t *table.Table, x *matrix.Matrix, threads int) {
	const releaseStep, bandCells, fewestRows = 1 << 21, 1 << 12, 16
	stretch, bandRows := 1+releaseStep/len(sources), max(fewestRows, bandCells/len(sources))
	for from := 0; from < t.Rows; from += stretch {
		releaseRows(sources, t, from)
		to := min(from+stretch, t.Rows)
		_ = kernel.Parallel(threads, (to-from+bandRows-1)/bandRows, func(n int) error {
			b := band{x: x, first: from + n*bandRows}
			b.rows = min(bandRows, to-b.first)
			if x.Sparse() {
				b.ends = slices.Clone(x.Start[b.first:][:b.rows])
			}
			for k := range sources {
				b.add(&sources[k], t.Numbers)
			}
			return nil
		})
	}
}

// A band is some rows of x that are being written.
type band struct {
	x           *matrix.Matrix
	first, rows int
	ends        []int // of what each sparse row has so far
}

// add writes the inputs of one column.
func (b *band) add(s *source, numbers *matrix.Matrix) {
	switch {
	case s.terms != nil:
		for i, level := range s.cells.Codes[b.first:][:b.rows] {
			inputs, at := s.terms[level], b.ends[i]
			for k, j := range inputs {
				b.x.Index[at+k] = int32(s.first) + j
			}
			b.ends[i] = len(s.column.Vocabulary.AppendValues(b.x.Values[:at], inputs))
		}
	case s.places != nil:
		for i, level := range s.cells.Codes[b.first:][:b.rows] {
			if place := s.places[level]; place >= 0 {
				b.set(i, s.first+place, 1)
			}
		}
	default:
		gaps := 0
		for i := range b.rows {
			v := numbers.Values[(b.first+i)*numbers.Cols+s.cells.At]
			if math.IsNaN(v) {
				v = s.fill()
				gaps++
			}
			b.set(i, s.first, v)
		}
		s.filled.Add(int64(gaps))
	}
}

// set writes input j of row i of the band.
func (b *band) set(i, j int, v float64) {
	if b.ends == nil {
		b.x.Values[(b.first+i)*b.x.Cols+j] = v
		return
	}
	at := b.ends[i]
	b.x.Values[at], b.x.Index[at], b.ends[i] = v, int32(j), at+1
}

// releaseRows gives back the memory of the first rows of t.
func releaseRows(sources []source, t *table.Table, rows int) {
	if t.Numbers != nil {
		memory.Release(t.Numbers.Values[:rows*t.Numbers.Cols])
	}
	for k := range sources {
		if codes := sources[k].cells.Codes; codes != nil {
			memory.Release(codes[:rows])
		}
	}
}
