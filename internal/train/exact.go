package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
)

// Exact arithmetic needs no loop of its own. A number stands for the shortest decimal that reads as it, so a
// power of ten makes every number of a run whole, and float64 adds and multiplies whole numbers without
// error up to 2⁵³. Only what the run reports is divided back.

// Arithmetic says whether a run is to be exact. An exact one must have no scaling, normalising or penalty.
type Arithmetic uint8

// The demands on a run's arithmetic.
const (
	Float Arithmetic = iota
	ExactIfAble
	ExactOrFail
)

const (
	mostExactValues = 100_000 // stored values, and also weights

	wholeLimit = 1 << 52 // whole numbers below it are exact, and so are their differences
	mostPlaces = 22      // of a power of ten that float64 holds
)

// units say how many decimal places the numbers of a run were moved by. The zero value moves none.
type units struct {
	input, weight int // a net input and a bias are moved by the sum of the two

	largest []float64 // the size of each input, in these units; nil unless the run is exact
	step    float64   // the most that one update adds to the reach
	binary  bool      // whether float64 holds every number as it was given, as it does 0.5 but not 0.1
}

func (u *units) exact() bool { return u.largest != nil }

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
	if !u.exact() {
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

// runExactly runs the job on whole numbers if they can hold it, and else as it is.
func (j Job) runExactly(ctx context.Context, start Layer) (out *Outcome, err error) {
	whole, inexact := j, message.New("train:exact_too_long")
	if max(j.Values, j.Encoder.Width()*len(j.Targets)) > mostExactValues {
		inexact = message.New("train:exact_too_large", "limit", mostExactValues)
	} else if err := whole.moveToWholeNumbers(start); err != nil {
		return nil, err
	}
	refusal := message.New("train:cannot_be_exact", "cause", inexact)
	if !whole.units.exact() && j.Arithmetic == ExactOrFail {
		return nil, refusal
	}
	if out, err = whole.learn(ctx, whole.units.convert(moved, start)); err != nil || out.Exact {
		return out, err
	}
	out.Inexact = inexact
	switch {
	case j.Arithmetic == ExactOrFail:
		return nil, refusal
	case whole.units.exact(): // The sums outgrew the whole numbers, so the model must be scored as it is.
		out.AllRight, err = j.AllRight(ctx, out.Kept)
	}
	return out, err
}

// rowSizes are what exact arithmetic must know of the rows.
type rowSizes struct {
	input, sample decimals
	largest       []float64 // of each input
	heaviest      float64   // sample weight, and at least 1
}

func (j *Job) measureRows() (rowSizes, error) {
	const liftSlack = 0x1p-49 // A lift may have rounded the inputs that it made.
	s, plain := rowSizes{largest: make([]float64, j.Encoder.Width()), heaviest: 1}, j.Encoder.PlainWidth()
	err := j.Each(0, func(b *Block) error {
		s.sample.add(0, b.Weights...)
		for i := 0; i < b.X.Rows && 2*s.input.places <= mostPlaces; i++ { // A net input has twice the places.
			p, index := b.X.Row(i)
			for k, v := range p {
				at, slack := column(index, k), 0.0
				if at >= plain {
					slack = liftSlack
				}
				s.input.add(slack, v)
				s.largest[at] = max(s.largest[at], math.Abs(v))
			}
			s.heaviest = max(s.heaviest, weightOf(b, i))
		}
		return nil
	})
	return s, err
}

// moveToWholeNumbers gives the job units in which all its numbers are whole, unless they would have too many digits.
func (j *Job) moveToWholeNumbers(start Layer) error {
	rows, err := j.measureRows()
	if err != nil {
		return err
	}
	var class, rate, weight, net decimals
	rate.add(0, j.Rate)
	net.add(0, j.Margin)
	net.add(0, start.Bias...)
	heaviestClass := 0.0
	for k, target := range j.Targets {
		weight.add(0, start.Weights[k]...)
		class.add(0, target.ClassWeights...)
		heaviestClass = max(heaviestClass, slices.Max(target.ClassWeights))
	}

	// A weight takes the places of rate·e·p, and a net input those of W·p.
	input, sample := rows.input, rows.sample
	step := rate.places + sample.places + class.places
	u := units{input: input.places, largest: convert(moved, rows.largest, input.places)}
	u.weight = max(weight.places, step+u.input, net.places-u.input)
	u.binary = !cmp.Or(input.repeated, sample.repeated, class.repeated, rate.repeated, weight.repeated, net.repeated)
	margin, biasShare := moved(j.Margin, u.input+u.weight), moved(j.BiasShare, 2*u.input)
	largestSize := moved(2*j.Rate*rows.heaviest*heaviestClass, u.weight-u.input)
	u.step = largestSize * (kernel.Dot(u.largest, u.largest) + biasShare)
	if u.input+u.weight > mostPlaces || !u.recoverable(u.reach(u.convert(moved, start))+u.step+margin) {
		return nil
	}

	j.units, j.Margin, j.BiasShare = u, margin, biasShare
	j.Rate = moved(j.Rate, u.weight-u.input-sample.places-class.places)
	j.Targets = slices.Clone(j.Targets)
	for k, target := range j.Targets {
		j.Targets[k].ClassWeights = convert(moved, target.ClassWeights, class.places)
	}
	return j.changeRows(func(b *Block) (*Block, error) {
		x := *b.X
		x.Values = convert(moved, x.Values, input.places)
		return &Block{X: &x, Y: b.Y, Weights: convert(moved, b.Weights, sample.places)}, nil
	})
}
