package certificate

import (
	"math"
	"strconv"

	"github.com/perceptron/perceptron/separate"
)

// ProofOf writes out the solver's result in the form that is saved and checked. It vouches for nothing.
func ProofOf(r *separate.Result) Proof {
	proof := Proof{Separable: r.Separable}
	for _, plane := range r.Planes {
		proof.Planes = append(proof.Planes, planeOf(plane))
	}
	for _, s := range r.Witness {
		proof.Witness = append(proof.Witness, Share{Row: s.Row + 1, Rival: s.Rival, Share: s.Share.RatString()})
	}
	if f := r.Fewest; f != nil {
		proof.Fewest = &Fewest{AtLeast: f.AtLeast, AtMost: f.AtMost, Wrong: []int{}, Plane: planeOf(f.Plane), Tree: f.Tree}
		for _, row := range f.Wrong {
			proof.Fewest.Wrong = append(proof.Fewest.Wrong, row+1)
		}
	}
	return proof
}

// MaxDense is the most inputs for which [ProofOf] writes out every weight.
const MaxDense = 1 << 24

func planeOf(p separate.Plane) Plane {
	number := func(j int, rounded float64) string {
		if p.Exact != nil {
			return p.Exact[j].RatString()
		}
		return shortest(rounded)
	}
	plane := Plane{Weights: []string{}, Bias: number(len(p.Weights), p.Bias)}
	for j, w := range p.Weights {
		if len(p.Weights) > MaxDense {
			if j > 0 && w == 0 && (p.Exact == nil || p.Exact[j].Sign() == 0) {
				continue
			}
			plane.Inputs = append(plane.Inputs, j+1)
		}
		plane.Weights = append(plane.Weights, number(j, w))
	}
	return plane
}

func shortest(v float64) string {
	switch size := math.Abs(v); {
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
