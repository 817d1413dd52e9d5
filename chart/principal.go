package chart

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

// principal returns each row's place along the direction in which the rows
// spread most, leaving aside what the known places already show. Dense columns
// are standardised first, so that their units do not choose the direction.
//
// It is power iteration on ZZᵀ, so the result is linear in the rows: what lies
// between rows lies between their places.
func principal(x *matrix.Matrix, known ...[]float64) []float64 {
	z := standardised(x)
	basis := [][]float64{slices.Repeat([]float64{1}, x.Rows)}
	normalise(basis[0])
	for _, places := range known {
		places = slices.Clone(places)
		normalise(places)
		if reject(places, basis); normalise(places) > 1e-9 {
			basis = append(basis, places)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	places, direction := make([]float64, x.Rows), make([]float64, x.Cols)
	for i := range places {
		places[i] = random.NormFloat64()
	}
	reject(places, basis)
	for range 40 {
		clear(direction)
		for i, place := range places {
			if values, index := z.Row(i); z.Sparse() {
				kernel.SparseAxpy(direction, place, values, index)
			} else {
				kernel.Axpy(direction, place, values)
			}
		}
		normalise(direction)
		for i := range places {
			values, index := z.Row(i)
			places[i] = layer.Dot(direction, values, index)
		}
		reject(places, basis)
	}
	for i, place := range places {
		if math.Abs(place) < 1e-9 { // rounding noise, which an axis would stretch into a pattern
			places[i] = 0
		}
	}
	return places
}

// standardised returns a dense x with columns of mean 0 and variance 1, and a sparse one as it is.
func standardised(x *matrix.Matrix) *matrix.Matrix {
	if x.Sparse() {
		return x
	}
	z := &matrix.Matrix{Rows: x.Rows, Cols: x.Cols, Values: make([]float64, len(x.Values))}
	column := make([]float64, x.Rows)
	for j := range x.Cols {
		mean := 0.0
		for i := range column {
			column[i] = x.Values[i*x.Cols+j] - x.Values[j] // a constant column becomes exactly zero
			mean += column[i] / float64(x.Rows)
		}
		for i := range column {
			column[i] -= mean
		}
		normalise(column)
		for i, v := range column {
			z.Values[i*x.Cols+j] = v * math.Sqrt(float64(x.Rows))
		}
	}
	return z
}

// norm is the length of v, without overflow.
func norm(v []float64) float64 { return floats.Norm(v, 2) }

// normalise scales v to length 1, unless it is zero, and returns the length that it had.
func normalise(v []float64) float64 {
	length := norm(v)
	for i := 0; i < len(v) && length > 0; i++ {
		v[i] /= length
	}
	return length
}

// reject takes from v its part along each vector of an orthonormal basis.
func reject(v []float64, basis [][]float64) {
	for _, unit := range basis {
		kernel.Axpy(v, -kernel.Dot(v, unit), unit)
	}
}
