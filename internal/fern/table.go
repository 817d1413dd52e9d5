package fern

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
)

// A Table holds the weights of ferns' inputs as float32, those of all the neurons side by side.
type Table struct {
	kernel.Cells
	ferns int
	width int // inputs of all the ferns
}

// NewTable returns a table of zeros for that many neurons.
func NewTable(f *feature.Ferns, neurons int) *Table {
	t := &Table{ferns: len(f.Tests), width: f.Width()}
	t.First, t.Stride = Firsts(f), kernel.CellStride(neurons)
	for len(t.First)%8 != 0 {
		t.First = append(t.First, int32(t.width)) // The codes that make up a row pick a weight of 0.
	}
	t.Weights = memory.Sums[float32]((t.width + 256) * t.Stride)
	return t
}

// Set fills the table with the last weights of each neuron, which are those of the ferns.
func (t *Table) Set(weights [][]float64) {
	stride := t.Stride
	t.each(weights, func(own []float32, w []float64) {
		for j, v := range w {
			own[j*stride] = float32(v)
		}
	})
}

// Firsts returns the first input of each fern, among those of all the ferns.
func Firsts(f *feature.Ferns) []int32 {
	firsts, next := make([]int32, len(f.Tests)), int32(0)
	for fern, tests := range f.Tests {
		firsts[fern], next = next, next+1<<tests
	}
	return firsts
}

// CopyTo sets the last weights of each neuron to those of the table.
func (t *Table) CopyTo(weights [][]float64) {
	stride := t.Stride
	t.each(weights, func(own []float32, w []float64) {
		for j := range w {
			w[j] = float64(own[j*stride])
		}
	})
}

// each pairs stretches of each neuron's weights with their start in the table, a cacheful at a time.
func (t *Table) each(weights [][]float64, visit func(own []float32, w []float64)) {
	const stretch = 128
	for from := 0; from < t.width; from += stretch {
		for k, w := range weights {
			w = w[len(w)-t.width:]
			visit(t.Weights[from*t.Stride+k:], w[from:min(from+stretch, t.width)])
		}
	}
}

// Add adds a step to one neuron's weight of each input that the codes pick.
func (t *Table) Add(neuron int, step float32, codes []byte) {
	kernel.AddToCells(t.Weights[neuron:], t.Stride, t.First[:t.ferns], codes, step)
}

// Round moves the ferns' weights of each neuron to the nearest multiples of its [unit].
// A net input then has the same bits in whatever order it is summed, even in float32.
func Round(f *feature.Ferns, weights [][]float64) {
	for _, w := range weights {
		w = w[len(w)-f.Width():]
		u := unit(f, w, 23) // The spare bit allows for weights that round up.
		perUnit := 1 / u
		for j, v := range w {
			w[j] = math.RoundToEven(v*perUnit)*u + 0
		}
	}
}

// Exact reports whether a [Table] gives the very net inputs of these weights: those of the
// ferns are rounded, and all others are 0.
func Exact(f *feature.Ferns, weights [][]float64) bool {
	for _, w := range weights {
		others := len(w) - f.Width()
		u := unit(f, w[others:], 24)
		if u < 0x1p-126 || u > 0x1p100 || slices.ContainsFunc(w[:others], func(v float64) bool { return v != 0 }) {
			return false
		}
		perUnit := 1 / u
		for _, v := range w[others:] {
			if units := v * perUnit; units != math.RoundToEven(units) {
				return false
			}
		}
	}
	return true
}

// unit returns the least power of two of which no sum of a weight from each fern has more than that many bits.
func unit(f *feature.Ferns, w []float64, bits int) float64 {
	most := 0.0
	for _, tests := range f.Tests {
		largest := 0.0
		for _, v := range w[:1<<tests] {
			if math.Abs(v) > largest {
				largest = math.Abs(v)
			}
		}
		most, w = most+largest, w[1<<tests:]
	}
	_, exponent := math.Frexp(most)
	return math.Ldexp(1, max(exponent-bits, -1000))
}
