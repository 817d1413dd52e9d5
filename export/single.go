package export

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// SuitsFloat32 reports whether the C header gives the model's labels where a double has 32 bits.
// Every number must be in range, and trial rows must get the same classes in both precisions.
func (p *plan) SuitsFloat32() bool {
	inexactCode := func(c category) bool { return c.Code && (c.Value != math.Trunc(c.Value) || math.Abs(c.Value) >= 1<<24) }
	if slices.ContainsFunc(p.Texts, func(c textColumn) bool { return slices.ContainsFunc(c.Categories, inexactCode) }) {
		return false
	}
	tables := append([][]float64{p.Bias}, p.Weights...)
	for _, c := range p.Numbers {
		tables = append(tables, []float64{c.Fill})
	}
	for _, r := range p.Ranks {
		tables = append(tables, r.Values)
	}
	if p.Ferns != nil {
		tables = slices.Concat(tables, p.FernWeights, p.Ferns.Slants, [][]float64{p.Ferns.Thresholds})
	}
	if p.Fourier != nil {
		tables = append(tables, p.Fourier.Frequencies...)
	}
	outOfRange := func(x float64) bool { return math.Abs(x) > math.MaxFloat32 || x != 0 && math.Abs(x) < 0x1p-126 }
	return !slices.ContainsFunc(tables, func(t []float64) bool { return slices.ContainsFunc(t, outOfRange) }) && p.passesTrial()
}

func (p *plan) passesTrial() bool {
	const mostRows, mostProducts = 10_000, 1 << 26
	m, rng := p.model, rand.New(rand.NewPCG(1, 32))
	var row feature.Row
	var exact perceptron.Prediction
	nets, want, got := make([]float64, len(m.Bias)), make([]int, len(m.Labels)), make([]int, len(m.Labels))
	for k := range min(mostRows, max(100, mostProducts/p.size())) {
		// Half the rows are whole numbers, as in an exercise, where a net input is often 0 on paper.
		plain := p.trialRow(rng, k%2 == 0)
		if k%4 == 3 {
			p.addGaps(rng, plain)
		}
		if m.PredictInto(&exact, plain) != nil {
			return false
		}
		for j, x := range plain {
			plain[j] = float64(float32(x))
		}
		if m.Encoder.Encode(&row, feature.Row{Values: plain}) != nil {
			return false
		}
		for neuron, w := range m.Weights {
			nets[neuron] = float64(dot32(w, row) + float32(m.Bias[neuron]))
		}
		layer.Decide(want, exact.Scores, m.Strict)
		layer.Decide(got, nets, m.Strict)
		if !kernel.AllFinite(nets) || !slices.Equal(got, want) {
			return false
		}
	}
	return true
}

// trialRow draws plain inputs from what the model knows of its training rows.
func (p *plan) trialRow(rng *rand.Rand, whole bool) []float64 {
	plain, first := make([]float64, p.Plain), 0
	draw := func(low, high float64) float64 {
		x := low + float64(rng.Float64()*(high-low))
		if whole && high-low >= 1 {
			return math.Round(x)
		}
		return x
	}
	for j := 0; p.Indexed != nil && j < p.Plain; j++ {
		plain[j] = draw(0, 1)
	}
	for _, c := range p.model.Encoder.Columns {
		switch {
		case !c.Numeric():
			plain[first+rng.IntN(c.Width())] = 1
		case c.Range != nil:
			plain[first] = draw(c.Range[0], c.Range[1])
		default:
			plain[first] = draw(c.Fill-1, c.Fill+1)
		}
		first += c.Width()
	}
	for _, r := range p.Ranks { // Few rows are near the ends of such an input's range.
		k := rng.IntN(len(r.Values) - 1)
		plain[r.Input] = draw(r.Values[k], r.Values[k+1])
	}
	return plain
}

// addGaps empties about half the columns of a row. Little but the biases may then be left, and those can tie.
func (p *plan) addGaps(rng *rand.Rand, plain []float64) {
	for _, c := range p.model.Encoder.Columns {
		switch {
		case rng.IntN(2) == 0:
		case c.Numeric():
			plain[0] = math.NaN()
		default:
			clear(plain[:c.Width()])
		}
		plain = plain[c.Width():]
	}
}

func dot32(w []float64, row feature.Row) (sum float32) {
	for k, x := range row.Values {
		sum += float32(float32(w[row.Input(k)]) * float32(x))
	}
	return sum
}
