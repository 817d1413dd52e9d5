package fitting

import (
	"math"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/frequency"
	"github.com/perceptron/perceptron/internal/kernel"
)

// mostListed is how many numbers of frequencies a file lists, so that any program can read them. They take 3 MB.
const mostListed = 1 << 18

// randomFourier draws Fourier inputs.
// Once scaled, the plain inputs have d columns and overall variance v; the frequencies are
// then normal with variance 2/(d·v), which is the RBF kernel of scikit-learn's SVC.
func randomFourier(e *feature.Encoder, r feature.RandomFourier, rows Rows, seed uint64) (*feature.Fourier, error) {
	moments, err := rows.Moments()
	if err != nil {
		return nil, err
	}
	n, d := int(r), e.PlainWidth()
	if n > MaxAdded || n > frequency.Most/d {
		return nil, tooManyAdded(r, min(MaxAdded, frequency.Most/d))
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

	frequencies, turns := frequency.Draw(seed, n, spread, scaler.Factor)
	f := &feature.Fourier{Amplitude: 3 * math.Sqrt(2/float64(n)), Frequencies: frequencies}
	for k, omega := range frequencies {
		f.Phases = append(f.Phases, float64(2*math.Pi*turns[k])-kernel.Dot(omega, scaler.Centre))
	}
	if n*d > mostListed {
		f.Seed, f.Spread, f.Factors = seed, spread, scaler.Factor
	}
	return f, nil
}
