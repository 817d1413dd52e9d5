package feature

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// Fourier inputs are Amplitude·cos(Frequencies[k]·x + Phases[k]), of the plain
// inputs x in their own units (Rahimi and Recht, 2007).
type Fourier struct {
	Amplitude   float64     `json:"amplitude"`
	Frequencies [][]float64 `json:"frequencies"`
	Phases      []float64   `json:"phases"`
}

// Width implements [Lift].
func (f *Fourier) Width() int {
	if f == nil {
		return 0
	}
	return len(f.Phases)
}

// Stored implements [Lift].
func (f *Fourier) Stored() int { return f.Width() }

// Describe implements [Lift].
func (f *Fourier) Describe([]string) *message.Message {
	return message.New("model:added_fourier", "n", f.Width())
}

func (f *Fourier) apply(row *Row, first int, plain Row) {
	from := len(row.Values)
	row.Values = slices.Grow(row.Values, f.Width())[:from+f.Width()]
	added := row.Values[from:]
	if !row.projected || math.IsNaN(added[0]) { // A gap was not yet filled when the row was projected.
		for k, omega := range f.Frequencies {
			added[k] = plain.dot(omega)
		}
	}
	kernel.Cosines(added, f.Phases, f.Amplitude)
	for k := 0; row.Index != nil && k < len(added); k++ {
		row.Index = append(row.Index, int32(first+k))
	}
}

// project writes Frequencies[k]·p for some plain rows to the last values of those rows in x, where apply finds them.
// Each frequency meets many rows in turn, and so is fetched once for them all.
func (f *Fourier) project(x, plain *matrix.Matrix, from, to int) {
	together := 1024
	if !plain.Sparse() {
		together = min(together, 4+1<<12/plain.Cols) // They stay in the cache.
	}
	var ends [1024]int // of the rows in x
	var room [1024]float64
	for first := from; first < to; first += together {
		products := room[:min(together, to-first)]
		for i := range products {
			ends[i] = (first + i + 1) * x.Cols
			if x.Sparse() {
				ends[i] = x.Start[first+i+1]
			}
		}
		for k, omega := range f.Frequencies {
			dots(products, plain, first, omega)
			for i, product := range products {
				x.Values[ends[i]-len(f.Frequencies)+k] = product
			}
		}
	}
}

// dots sets dst to the products of w with the rows of x from first on.
func dots(dst []float64, x *matrix.Matrix, first int, w []float64) {
	if !x.Sparse() {
		kernel.Dots(dst, x.Values[first*x.Cols:], w, &w[0])
		return
	}
	kernel.Prefetch(w[:min(len(w), x.Start[first+len(dst)]-x.Start[first])])
	for i := range dst {
		values, index := x.Row(first + i)
		dst[i] = kernel.SparseDot(w, values, index)
	}
}

func (f *Fourier) appendNames(names []string) []string {
	for k := range f.Phases {
		names = append(names, numbered("cos", k+1))
	}
	return names
}

// scale makes the plain inputs together weigh as one. At full size many would drown the Fourier inputs.
func (*Fourier) scale(s *Scaler, _, plain int, _ *Moments, _ bool) {
	for j := range plain {
		s.Factor[j] /= math.Sqrt(float64(plain))
	}
}

func (f *Fourier) fits(_, plain int) bool {
	misfit := func(omega []float64) bool { return len(omega) != plain }
	return len(f.Frequencies) == len(f.Phases) && !slices.ContainsFunc(f.Frequencies, misfit)
}

// RandomFourier is the recipe for that many [Fourier] inputs.
type RandomFourier int

const maxFrequencies = 1 << 26 // added inputs × plain inputs

func (r RandomFourier) String() string { return numbered("fourier:", int(r)) }

// Stored implements [Recipe].
func (r RandomFourier) Stored(*Encoder) int { return min(int(r), MaxAdded) }

// Fit implements [Recipe].
func (r RandomFourier) Fit(e *Encoder, rows Rows, seed uint64) error {
	moments, err := rows.Moments()
	if err != nil {
		return err
	}
	return e.AddFourier(int(r), seed, moments)
}

// AddFourier adds n random Fourier inputs. The moments are those of the plain inputs.
// Once scaled these have d columns and overall variance v; the frequencies are
// then normal with variance 2/(d·v), which is the RBF kernel of scikit-learn's SVC.
func (e *Encoder) AddFourier(n int, seed uint64, moments *Moments) error {
	d := e.PlainWidth()
	if n > MaxAdded || n > maxFrequencies/d {
		return tooManyAdded(RandomFourier(n), min(MaxAdded, maxFrequencies/d))
	}
	scaler := e.plainScaler(moments, d, true)
	var sum, squares float64
	for j := range d {
		mean := (moments.Mean[j] - scaler.Centre[j]) * scaler.Factor[j]
		deviation := moments.Deviation[j] * scaler.Factor[j]
		sum += float64(mean)
		squares += float64(mean*mean) + float64(deviation*deviation)
	}
	spread := 1.0
	if dv := squares - sum*sum/float64(d); dv > 0 {
		spread = math.Sqrt(2 / dv)
	}

	rng := rand.New(rand.NewPCG(seed, 0xF0))
	f := &Fourier{Amplitude: 3 * math.Sqrt(2/float64(n))}
	for omega := range slices.Chunk(memory.Floats(n*d), d) {
		for j := range omega {
			// Rounding drops the last bits, in which the sampler's logarithm differs between CPUs.
			omega[j] = float64(float32(rng.NormFloat64())) * spread * scaler.Factor[j]
		}
		f.Frequencies = append(f.Frequencies, omega)
		f.Phases = append(f.Phases, float64(2*math.Pi*rng.Float64())-kernel.Dot(omega, scaler.Centre))
	}
	e.Fourier = f
	return nil
}
