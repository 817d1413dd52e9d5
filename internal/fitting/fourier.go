package fitting

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
)

// randomFourier draws Fourier inputs.
// Once scaled, the plain inputs have d columns and overall variance v; the frequencies are
// then normal with variance 2/(d·v), which is the RBF kernel of scikit-learn's SVC.
func randomFourier(e *feature.Encoder, r feature.RandomFourier, rows Rows, seed uint64) (*feature.Fourier, error) {
	const maxFrequencies = 1 << 26 // added inputs × plain inputs
	moments, err := rows.Moments()
	if err != nil {
		return nil, err
	}
	n, d := int(r), e.PlainWidth()
	if n > MaxAdded || n > maxFrequencies/d {
		return nil, tooManyAdded(r, min(MaxAdded, maxFrequencies/d))
	}
	scaler := plainScaler(e, moments, d, true)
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
	f := &feature.Fourier{Amplitude: 3 * math.Sqrt(2/float64(n))}
	for omega := range slices.Chunk(memory.Floats(n*d), d) {
		for j := range omega {
			// Rounding drops the last bits, in which the sampler's logarithm differs between CPUs.
			omega[j] = float64(float32(rng.NormFloat64())) * spread * scaler.Factor[j]
		}
		f.Frequencies = append(f.Frequencies, omega)
		f.Phases = append(f.Phases, float64(2*math.Pi*rng.Float64())-kernel.Dot(omega, scaler.Centre))
	}
	return f, nil
}
