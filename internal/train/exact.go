package train

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/layer"
)

// Exact arithmetic needs no loop of its own. A number stands for the shortest decimal that reads as it, so a
// power of ten makes every number of a run whole, and float64 adds and multiplies whole numbers without
// error up to 2⁵³. Only what the run reports is divided back.

// MostExactValues is the most stored values, and the most weights, of an exact run.
const MostExactValues = 100_000

const (
	wholeLimit = 1 << 52 // whole numbers below it are exact, and so are their differences
	mostPlaces = 22      // of a power of ten that float64 holds
)

// units say how many decimal places the numbers of a run were moved by. The zero value moves none.
type units struct {
	input, weight int // a net input and a bias are moved by the sum of the two
	sample        int // of the sample weights

	largest []float64 // the size of each input, in these units; nil unless the run is exact
	step    float64   // the most that one update adds to the reach
	binary  bool      // whether float64 holds every number as it was given, as it does 0.5 but not 0.1
}

// decimals gathers how many decimal places some numbers have.
type decimals struct {
	places   int  // above mostPlaces if some number has too many digits
	repeated bool // whether some number has no end in binary
}

// add takes in numbers that may be off by a relative error of slack.
func (d *decimals) add(slack float64, values ...float64) {
	for _, v := range values {
		for d.places <= mostPlaces && math.Abs(unmoved(moved(v, d.places), d.places)-v) > slack*math.Abs(v) {
			d.places++
		}
		shifted := math.Ldexp(v, d.places)
		d.repeated = d.repeated || shifted != math.Round(shifted)
	}
}

func moved(v float64, places int) float64 { return math.Round(v * math.Pow10(places)) }

// unmoved returns the float64 nearest to a whole number with its point moved left, and never -0.
func unmoved(v float64, places int) float64 { return v/math.Pow10(places) + 0 }

func convert(f func(float64, int) float64, values []float64, places int) []float64 {
	converted := slices.Clone(values)
	for k, v := range values {
		converted[k] = f(v, places)
	}
	return converted
}

func (u *units) convert(f func(float64, int) float64, l Layer) Layer {
	if u.largest == nil {
		return l
	}
	c := Layer{Bias: convert(f, l.Bias, u.input+u.weight)}
	for _, w := range l.Weights {
		c.Weights = append(c.Weights, convert(f, w, u.weight))
	}
	return c
}

// reach returns a bound on every sum on the way to a net input of l.
func (u *units) reach(l Layer) (most float64) {
	for k, w := range l.Weights {
		sum := math.Abs(l.Bias[k])
		for j, size := range u.largest {
			sum += float64(math.Abs(w[j]) * max(size, 1))
		}
		most = max(most, sum)
	}
	return most
}

// recoverable reports whether net inputs within that reach, summed in float64 from weights and inputs
// in the data's own units, are still nearer to their true values than to any other whole number.
func (u *units) recoverable(reach float64) bool { return reach*float64(len(u.largest)+8) < wholeLimit }

// netPlaces returns the decimal places to round the net inputs of l to: all that those of the training rows have,
// and 12 digits for the sake of other rows, whose sums may be longer or larger.
func (u *units) netPlaces(l Layer) int {
	places := u.input + u.weight
	for reach := u.reach(l); reach < 1e11 && places < mostPlaces; reach *= 10 {
		places++
	}
	return places
}

// Exact returns the same job on whole numbers, or nil if they would have too many digits. It must have no
// scaling, normalising or penalty. Inputs from plain on are made by a lift, which may have rounded them.
func (j Job) Exact(plain int) (*Job, error) {
	var input, sample, class, rate, weight, net decimals
	largest, heaviest := make([]float64, len(j.Start.Weights[0])), 1.0
	if err := j.Each(0, func(b *Block) error {
		sample.add(0, b.Weights...)
		for i := 0; i < b.X.Rows && 2*input.places <= mostPlaces; i++ { // A net input has twice the places.
			p, index := b.X.Row(i)
			for k, v := range p {
				at, slack := column(index, k), 0.0
				if at >= plain {
					slack = 0x1p-49
				}
				input.add(slack, v)
				largest[at] = max(largest[at], math.Abs(v))
			}
			heaviest = max(heaviest, b.weight(i))
		}
		return nil
	}); err != nil {
		return nil, err
	}
	rate.add(0, j.Rate)
	net.add(0, j.Margin)
	net.add(0, j.Start.Bias...)
	heaviestClass := 0.0
	for k, target := range j.Targets {
		weight.add(0, j.Start.Weights[k]...)
		class.add(0, target.ClassWeights...)
		heaviestClass = max(heaviestClass, slices.Max(target.ClassWeights))
	}

	// A weight takes the places of rate·e·p, and a net input those of W·p.
	step := rate.places + sample.places + class.places
	u := units{input: input.places, sample: sample.places, largest: convert(moved, largest, input.places)}
	u.weight = max(weight.places, step+u.input, net.places-u.input)
	u.binary = !cmp.Or(input.repeated, sample.repeated, class.repeated, rate.repeated, weight.repeated, net.repeated)
	j.Start, j.Margin = u.convert(moved, j.Start), moved(j.Margin, u.input+u.weight)
	j.BiasShare = moved(j.BiasShare, 2*u.input)
	u.step = moved(2*j.Rate*heaviest*heaviestClass, u.weight-u.input) * (layer.Dot(u.largest, u.largest, nil) + j.BiasShare)
	if u.input+u.weight > mostPlaces || !u.recoverable(u.reach(j.Start)+u.step+j.Margin) {
		return nil, nil
	}
	j.Rate = moved(j.Rate, u.weight-u.input-sample.places-class.places)
	j.Targets = slices.Clone(j.Targets)
	for k, target := range j.Targets {
		j.Targets[k].ClassWeights = convert(moved, target.ClassWeights, class.places)
	}
	j.units = u
	j.moveRows()
	return &j, nil
}

// moveRows has the job read its rows in its units.
func (j *Job) moveRows() {
	inUnits := func(b *Block) *Block {
		x := *b.X
		x.Values = convert(moved, x.Values, j.units.input)
		return &Block{X: &x, Y: b.Y, Weights: convert(moved, b.Weights, j.units.sample)}
	}
	each := j.Each
	j.Each = func(pass int, visit func(*Block) error) error {
		return each(pass, func(b *Block) error { return visit(inUnits(b)) })
	}
	if j.Whole != nil {
		j.Whole = inUnits(j.Whole)
		j.Each = func(_ int, visit func(*Block) error) error { return visit(j.Whole) }
	}
}
