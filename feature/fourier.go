package feature

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/frequency"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// Fourier inputs are Amplitude·cos(Frequencies[k]·x + Phases[k]), of the plain
// inputs x in their own units (Rahimi and Recht, 2007).
type Fourier struct {
	Amplitude   float64     `json:"amplitude"`
	Frequencies [][]float64 `json:"frequencies,omitempty"`
	Phases      []float64   `json:"phases"`

	// If there are Factors, a file keeps these in place of the frequencies, which are drawn again when it is read.
	// A frequency's value j is normal, with the deviation Spread·Factors[j]. Clear Factors if you change a frequency.
	Seed    uint64    `json:"seed,omitzero"`
	Spread  float64   `json:"spread,omitzero"`
	Factors []float64 `json:"factors,omitempty"`
}

// Shortened returns f as a file keeps it.
func (f *Fourier) Shortened() any {
	short := *f
	if len(f.Factors) > 0 {
		short.Frequencies = nil
	}
	return short
}

// Restore draws the frequencies that a file left out, unless they are more than a model may have.
func (f *Fourier) Restore(int) error {
	if len(f.Factors) == 0 || len(f.Phases) > frequency.Most/len(f.Factors) {
		return nil
	}
	err := memory.ReserveSaved(8 * int64(len(f.Phases)*len(f.Factors)))
	if err == nil {
		f.Frequencies, _ = frequency.Draw(f.Seed, len(f.Phases), f.Spread, f.Factors)
	}
	return err
}

func (f *Fourier) width() int {
	if f == nil {
		return 0
	}
	return len(f.Phases)
}

func (f *Fourier) apply(row *Row, first int, plain Row) {
	added := row.extend(first, f.width())
	if !row.projected || math.IsNaN(added[0]) { // A gap was not yet filled when the row was projected.
		for k, omega := range f.Frequencies {
			added[k] = plain.dot(omega)
		}
	}
	kernel.Cosines(added, f.Phases, f.Amplitude)
}

// project writes Frequencies[k]·p for some plain rows to the last values of those rows in x, where apply finds them.
// Each frequency meets many rows in turn, and so is fetched once for them all.
func (f *Fourier) project(x, plain *matrix.Matrix, from, to int) {
	added := func(i int) []float64 {
		values, _ := x.Row(i)
		return values[len(values)-f.width():]
	}
	if plain.Sparse() {
		f.projectSparse(added, plain, from, to)
		return
	}
	together := min(1024, 4+1<<12/plain.Cols) // They stay in the cache.
	rows, room := make([][]float64, together), make([]float64, together)
	for first := from; first < to; first += together {
		products := room[:min(together, to-first)]
		for i := range products {
			rows[i] = added(first + i)
		}
		for k, omega := range f.Frequencies {
			kernel.Dots(products, plain.Values[first*plain.Cols:], omega, &omega[0])
			for i, product := range products {
				rows[i][k] = product
			}
		}
	}
}

func (f *Fourier) projectSparse(added func(row int) []float64, plain *matrix.Matrix, from, to int) {
	first := plain.Start[from]
	rows := kernel.NewSparseRows(plain.Index[first:plain.Start[to]], plain.Cols)
	var products [kernel.TileNeurons]float64
	for k := 0; k < f.width(); k += len(products) {
		rows.Meet(f.Frequencies[k:min(k+len(products), f.width())])
		for i := from; i < to; i++ {
			values, _ := plain.Row(i)
			rows.Dots(&products, values, plain.Start[i]-first)
			copy(added(i)[k:], products[:])
		}
	}
}

func (f *Fourier) appendNames(names []string) []string {
	for k := range f.Phases {
		names = append(names, numbered("cos", k+1))
	}
	return names
}

func (f *Fourier) fits(_, plain int) bool {
	misfit := func(omega []float64) bool { return len(omega) != plain }
	return len(f.Frequencies) == len(f.Phases) && !slices.ContainsFunc(f.Frequencies, misfit)
}
