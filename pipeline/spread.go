package pipeline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/matrix"
)

// The inputs are measured on every row of small data. Of large data, a sample of about this size is enough.
const (
	measuredRows   = 2000
	measuredValues = 200_000
)

// mostMeasured is how many inputs of sparse rows are measured. One that comes only after so many others is rare.
const mostMeasured = 1 << 18

// mostSpreads is how many inputs of a wide model keep their spread. The weaker ones would only swell its file.
const mostSpreads = 4096

// A spreadMeter finds the mean and the spread of each input, by which a model is explained. It takes one row from each
// stretch of stride rows, so the result is the same however the rows are cut into blocks.
type spreadMeter struct {
	total, stride int
	passed, taken int
	sums          []inputSums
	places        []int32 // an open hash table of the inputs of sparse rows: each one's place in sums, plus 1
}

// inputSums are of an input's distances from an origin, which keeps their squares precise.
type inputSums struct {
	input                int32
	origin, sum, squares float64
}

func (s *inputSums) add(v float64) {
	d := v - s.origin
	s.sum, s.squares = s.sum+d, s.squares+float64(d*d)
}

// next returns the row to take. Its place in the stretch is scattered, lest it keep step with a pattern in the file.
func (s *spreadMeter) next() int {
	return s.taken*s.stride + int(uint64(s.taken)*0x9E3779B97F4A7C15>>33)%s.stride
}

func (s *spreadMeter) add(x *matrix.Matrix) {
	if s.stride == 0 {
		rows := measuredRows
		if !x.Sparse() {
			rows = max(rows, measuredValues/x.Cols)
		} else {
			rows *= 5 // Most of its inputs are rare.
			most := min(x.Cols, mostMeasured)
			s.places, s.sums = make([]int32, 2*most), make([]inputSums, 0, min(most, len(x.Values)))
		}
		s.stride = max(1, s.total/rows)
	}
	for ; s.next() < s.passed+x.Rows; s.taken++ {
		if values, index := x.Row(s.next() - s.passed); x.Sparse() {
			s.addSparse(values, index)
		} else {
			s.addDense(values)
		}
	}
	s.passed += x.Rows
}

func (s *spreadMeter) addDense(values []float64) {
	if s.taken == 0 {
		s.sums = make([]inputSums, len(values))
		for j, v := range values {
			s.sums[j] = inputSums{input: int32(j), origin: v}
		}
	}
	sums := s.sums[:len(values)]
	for j, v := range values {
		sums[j].add(v)
	}
}

func (s *spreadMeter) addSparse(values []float64, index []int32) {
	for k, j := range index {
		place := s.place(j)
		if *place == 0 {
			if len(s.sums) == mostMeasured {
				continue
			}
			s.sums = append(s.sums, inputSums{input: j})
			*place = int32(len(s.sums))
		}
		s.sums[*place-1].add(values[k])
	}
}

// place returns the entry of places that an input has, or would get.
func (s *spreadMeter) place(input int32) *int32 {
	const golden = 0x9E3779B9
	at := int(uint64(uint32(input)*golden) * uint64(len(s.places)) >> 32)
	for s.places[at] != 0 && s.sums[s.places[at]-1].input != input {
		if at++; at == len(s.places) {
			at = 0
		}
	}
	return &s.places[at]
}

// inputs returns those that were measured, and the place of each of the sums among them.
// They are in order, so that their weights are read in order too.
func (s *spreadMeter) inputs(width int) (inputs, places []int32) {
	met, set := make([]int32, len(s.sums)), bitset.New(width)
	for k := range s.sums {
		met[k] = s.sums[k].input
	}
	set.Add(met)
	return set.List(), set.Ranks(met)
}

// record writes the means and the spreads to m, unless one is too large for a float64.
func (s *spreadMeter) record(m, from *perceptron.Model) {
	t := &m.Training
	if from != nil && t.Spread == nil {
		return
	}
	width, n, parts := m.Encoder.Width(), float64(s.taken), explain.New(m.Layer, m.Encoder, nil)
	var mean []float64
	if m.Encoder.Indexed == nil { // Only the inputs of columns need one.
		mean = memory.Floats(width)
	}
	inputs, places := s.inputs(width)
	spread := make([]float64, len(inputs))
	for k, sums := range s.sums {
		if !(sums.squares <= math.MaxFloat64) {
			return
		}
		apart := sums.sum / n
		spread[places[k]] = math.Sqrt(max(0, sums.squares/n-float64(apart*apart)))
		if mean != nil && parts.Part(int(sums.input)) >= 0 {
			mean[sums.input] = sums.origin + apart
		}
	}
	if from != nil {
		mean = t.Mean
		inputs, spread = withEarlier(t, max(t.Settings.StartTotal, from.Training.Rows), inputs, spread)
	}
	if width <= mostSpreads {
		t.Mean, t.Spread = mean, memory.Floats(width)
		for k, j := range inputs {
			t.Spread[j] = spread[k]
		}
		return
	}
	t.Mean, t.Spread, t.SpreadInputs = mean, spread, inputs
	kept := map[int32]float64{}
	for _, e := range m.Effects(mostSpreads) {
		kept[int32(e.Input)] = e.Spread
	}
	for k, j := range inputs { // A number's rank and gap inputs go with it.
		if base := int32(parts.Base(int(j))); base != j {
			if _, strong := kept[base]; strong {
				kept[j] = spread[k]
			}
		}
	}
	t.SpreadInputs, t.Spread = listSpreads(kept)
}

// withEarlier returns the spreads that a model took over from its earlier rows, since the new ones may be few.
// An input that had none, such as a new word, is taken to have varied in the new rows alone.
func withEarlier(t *perceptron.Training, earlierRows int, inputs []int32, spread []float64) ([]int32, []float64) {
	all, share := map[int32]float64{}, float64(t.Rows)/float64(earlierRows+t.Rows)
	for k, j := range inputs {
		all[j] = spread[k] * math.Sqrt(share)
	}
	for k, earlier := range t.Spread {
		j := int32(k)
		if t.SpreadInputs != nil {
			j = t.SpreadInputs[k]
		}
		all[j] = cmp.Or(earlier, all[j])
	}
	return listSpreads(all)
}

// listSpreads returns some inputs in order, and their spreads.
func listSpreads(byInput map[int32]float64) (inputs []int32, spread []float64) {
	inputs = slices.Sorted(maps.Keys(byInput))
	for _, j := range inputs {
		spread = append(spread, byInput[j])
	}
	return inputs, spread
}
