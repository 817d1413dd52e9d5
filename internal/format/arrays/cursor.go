package arrays

import (
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// A stack reads the samples of some variables, one variable after another.
type stack struct {
	source, formatName string
	samplers           []sampler
	left               []int // of the samples of each
	width              int
}

func (s *Set) open(views ...view) (*stack, error) {
	all := &stack{source: s.Source, formatName: strings.ToUpper(s.Format), width: views[0].width()}
	for _, v := range views {
		samples, err := v.open(v.inColumns)
		if err != nil {
			return nil, err
		}
		all.samplers, all.left = append(all.samplers, samples), append(all.left, v.samples())
	}
	return all, nil
}

// take returns the sampler that has the next samples, and how many of most they are.
func (s *stack) take(most int) (sampler, int) {
	for s.left[0] == 0 {
		s.samplers, s.left = s.samplers[1:], s.left[1:]
	}
	n := min(most, s.left[0])
	s.left[0] -= n
	return s.samplers[0], n
}

func (*stack) Close() error { return nil }

func (s *stack) stored() (n int) {
	for _, sampler := range s.samplers {
		n += sampler.(*sparse).size
	}
	return n
}

func (s *stack) pairs() (index []int32, values []float64, err error) {
	defer format.Explain(s.source, s.formatName, &err)
	sampler, _ := s.take(1)
	return sampler.(*sparse).pairs()
}

func (s *stack) Read(values []float64) (err error) {
	defer format.Explain(s.source, s.formatName, &err)
	for len(values) > 0 && err == nil {
		sampler, n := s.take(len(values) / s.width)
		err, values = sampler.Read(values[:n*s.width]), values[n*s.width:]
	}
	return err
}

// field returns the samples as that many columns of a kind.
func (s *stack) field(kind table.Kind) format.Field {
	return format.Field{Width: s.width, Kind: kind, Unsampled: true, Numbers: func(bool) format.Cursor[float64] { return s }}
}
