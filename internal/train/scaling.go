package train

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// A Scaling lets a run learn on z = (p - centre)·factor without making z. A weight
// v on z is w = v·factor on p, so the step v += z is w += (p - centre)·factor²,
// and the net input is W·p + (b - W·centre). Only updates cost more, the data is
// never copied, and the weights that were tested are the weights that are saved.
//
// The nil scaling changes nothing.
type Scaling struct {
	feature.Scaler
	centres []float64 // those that are not 0
	centred []int32   // their inputs

	lower [][]fitting.Term // for each input, the others that are added to it in z; nil if there are none
}

// NewScaling returns the scaling of the inputs that e makes; nil for the nil scaler.
func NewScaling(scaler *feature.Scaler, e *feature.Encoder) *Scaling {
	if scaler == nil {
		return nil
	}
	s := &Scaling{Scaler: *scaler}
	for j, c := range s.Centre {
		if c != 0 {
			s.centres, s.centred = append(s.centres, c), append(s.centred, int32(j))
		}
	}
	if len(e.Products) > 0 && s.centred != nil {
		s.lower = make([][]fitting.Term, len(s.Centre))
		copy(s.lower[e.PlainWidth():], fitting.Expand(e, s.Centre))
	}
	return s
}

// moved returns input j of the row p less its centre, and with its lower terms.
func (s *Scaling) moved(p []float64, j int) float64 {
	v := p[j] - s.Centre[j]
	for _, term := range s.lower[j] {
		v += float64(term.Times * (p[term.Input] - s.Centre[term.Input]))
	}
	return v
}

func (s *Scaling) uncentred() bool { return s == nil || s.centred == nil }

// offset returns w·centre.
func (s *Scaling) offset(w []float64) float64 {
	if s.uncentred() {
		return 0
	}
	return layer.Dot(w, s.centres, s.centred)
}

// factors are those of the inputs; nil if all are 1.
type factors []float64

func (s *Scaling) factors() factors {
	if s == nil {
		return nil
	}
	return s.Factor
}

func (f factors) of(j int) float64 {
	if j < len(f) {
		return f[j]
	}
	return 1
}

// direction returns (p - centre)·factor², in the memory of dst if that is large enough.
func (s *Scaling) direction(dst, p []float64, index []int32) []float64 {
	dst = slices.Grow(dst[:0], len(p))[:len(p)]
	switch {
	case s.lower != nil:
		clear(dst)
		for j, factor := range s.Factor {
			step := float64(s.moved(p, j) * factor * factor)
			dst[j] += step
			for _, term := range s.lower[j] {
				dst[term.Input] += float64(term.Times * step)
			}
		}
	case len(p) == len(s.Factor):
		kernel.Rescale(dst, p, s.Centre, s.Factor)
	case s.centred == nil:
		for k, j := range index {
			dst[k] = p[k] * s.Factor[j] * s.Factor[j]
		}
	default:
		for k, j := range index {
			dst[k] = (p[k] - s.Centre[j]) * s.Factor[j] * s.Factor[j]
		}
	}
	return dst
}

// SquaredLength returns ‖z‖².
func (s *Scaling) SquaredLength(p []float64, index []int32) float64 {
	sum := 0.0
	for k, z := range p {
		if j := column(index, k); s != nil && s.lower != nil {
			z = s.moved(p, j) * s.Factor[j]
		} else if s != nil {
			z = (z - s.Centre[j]) * s.Factor[j]
		}
		sum += float64(z * z)
	}
	return sum
}

// column returns the input that the kth stored value of a row belongs to.
func column(index []int32, k int) int {
	if index == nil {
		return k
	}
	return int(index[k])
}
