package arrays

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
)

// A stack reads the samples of some variables, one variable after another.
type stack struct {
	source, formatName string
	samplers           []Sampler
	left               []int // of the samples of each
	width              int
}

func (s *Set) open(views ...view) (*stack, error) {
	all := &stack{source: s.Source, formatName: strings.ToUpper(s.Format), width: views[0].width()}
	for _, v := range views {
		sampler, err := v.Open(v.inColumns)
		if err != nil {
			return nil, err
		}
		all.samplers, all.left = append(all.samplers, sampler), append(all.left, v.samples())
	}
	return all, nil
}

// take returns the sampler that has the next samples, and how many of most they are.
func (s *stack) take(most int) (Sampler, int) {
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

type numberCursor struct{ *stack }

func (c numberCursor) Read(values []float64) (err error) {
	defer format.Explain(c.source, c.formatName, &err)
	for len(values) > 0 && err == nil {
		sampler, n := c.take(len(values) / c.width)
		err, values = sampler.(*dense).Read(values[:n*c.width]), values[n*c.width:]
	}
	return err
}

type cellCursor struct{ *stack }

func (c cellCursor) Read(cells []format.Cell) (err error) {
	defer format.Explain(c.source, c.formatName, &err)
	for sample := range slices.Chunk(cells, c.width) {
		sampler, _ := c.take(1)
		if err := sampler.Next(sample); err != nil {
			return err
		}
	}
	return nil
}
