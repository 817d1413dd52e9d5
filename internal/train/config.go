package train

import (
	"slices"

	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/rows"
)

// A Block is rows with their classes and weights.
type Block = rows.Block

// A Layer is the weights of some neurons.
type Layer = layer.Layer

// A Config is all that a step depends on.
type Config struct {
	Rule Rule
	Kind Kind

	Rate      float64
	BiasShare float64  // the bias step as a multiple of the usual one: the square of the bias input
	Normalize bool     // divide the weight step by √(1+‖p‖²)
	Scaling   *Scaling // nil: none

	Margin       float64
	MarginSpread float64 // by how many margins, on average, a row's own is larger; see margin.go

	Alpha, L1Ratio float64 // the penalty; none if Alpha is 0

	Earlier int // for averaged weights, the rows before this run, whose mean is the start

	// Arrived is, for each input, the number of rows before the first that could have it; nil if all are 0.
	Arrived []int
}

// MovesOthers reports whether a step on a sparse row changes the weights of inputs that it does not store,
// as a penalty does, and centring may.
func (c *Config) MovesOthers(index []int32) bool {
	if c.Alpha > 0 || c.Scaling.uncentred() {
		return c.Alpha > 0
	}
	return c.Scaling.lower != nil || slices.ContainsFunc(c.Scaling.centred, func(j int32) bool {
		_, stored := slices.BinarySearch(index, j)
		return !stored
	})
}

// A Kind says when the weights take their steps, and which weights a run keeps.
type Kind uint8

// The kinds of weights.
const (
	Plain    Kind = iota // take each step at once, and keep the last weights
	Batched              // sum the steps of a pass, and take them at its end
	Averaged             // keep the mean of the weights after every row
	Pocket               // keep the weights with the fewest errors
	Dual                 // also sum each row's steps, as α
)

// A Target tells a neuron which rows to fire on: those whose label has this class.
type Target struct {
	Label        int
	Class        int32
	ClassWeights []float64 // scale the step, by the row's class
	Arrived      int       // the number of rows before the neuron's class came
	Strict       bool      // whether it fires only when n > 0
}

// A truth is what one row asks of some neurons: the t of the textbook.
type truth struct {
	targets []Target
	block   *Block
	row     int
}

// of turns t to the row p.
func (t *truth) of(p row) *truth {
	t.block, t.row = p.block, p.at
	return t
}

// class returns the row's class in the label that neuron k serves.
func (t *truth) class(k int) int32 { return t.block.Y[t.targets[k].Label][t.row] }

// on reports whether neuron k should fire.
func (t *truth) on(k int) bool { return t.class(k) == t.targets[k].Class }

// fires reports whether neuron k does fire, at the net input n.
func (t *truth) fires(k int, n float64) bool { return layer.Fires(n, t.targets[k].Strict) }

// own returns the neuron of the row's class, where the neurons are all the classes of one label.
func (t *truth) own() int { return int(t.block.Y[0][t.row]) }

func (t *truth) classWeight(k int) float64 { return t.targets[k].ClassWeights[t.class(k)] }

func weightOf(b *Block, i int) float64 {
	if b.Weights == nil {
		return 1
	}
	return b.Weights[i]
}

// An OverflowError is a row of a block whose net input or length is not a finite number.
type OverflowError struct{ Row int }

func (*OverflowError) Error() string { return "overflow" }
