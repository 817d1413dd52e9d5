package perceptron

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// textbookEpoch is the perceptron rule as a course writes it. It shows each input p with its target t to a neuron
// with weights w and bias b, and returns the number of errors.
func textbookEpoch(f Transfer, rate float64, w []float64, b *float64, inputs [][]float64, targets []float64) (errors int) {
	for i, p := range inputs {
		// n = W·p + b. The conversions keep a CPU from fusing × and +, which would round in another way.
		n := 0.0
		for j := range p {
			n += float64(w[j] * p[j])
		}
		n += *b

		// e = t - f(n)
		e := targets[i] - f.Output(n >= 0)

		// W += rate·e·pᵀ and b += rate·e
		if e != 0 {
			for j := range p {
				w[j] += float64(rate * e * p[j])
			}
			*b += float64(rate * e)
			errors++
		}
	}
	return errors
}

func TestTheStepIsTheTextbookRuleTracedOrNot(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 7))
		d := randomData(rng, 5+rng.IntN(28), 2+rng.IntN(15)) // Longer rows are not summed from left to right.
		o := Options{Transfer: pick(rng, Hardlim, Hardlims), Rate: pick(rng, 1, 0.3), Epochs: 20, Seed: seed, RandomStart: seed%2 == 0}
		var targets []float64
		for i := range d.Y[0] {
			d.Y[0][i] %= 2
			targets = append(targets, o.Transfer.Output(d.Y[0][i] == 1))
		}
		d = must(FromMatrix(d.X, d.Y[0]))
		inputs := slices.Collect(slices.Chunk(d.X.Values, d.X.Cols))
		for _, o.OnStep = range []func(Step){nil, func(Step) {}} {
			res, want := must(Train(t.Context(), d, o)), o.start().Layer(1, d.X.Cols).Clone()
			for _, pass := range res.History {
				if errors := textbookEpoch(o.Transfer, o.Rate, want.Weights[0], &want.Bias[0], inputs, targets); errors != pass.Errors {
					t.Fatalf("seed %d: %+v, want %d errors", seed, pass, errors)
				}
			}
			near(t, fmt.Sprint("seed ", seed), res.Model.Layer, want, 0)
		}
	}
}
