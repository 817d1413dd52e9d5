package fitting

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/matrix"
)

const (
	quantileCount   = 256
	informationBins = 8
)

// weighInputs returns for each input √(I/mean(I) + 0.1) in 1024ths, where I is its mutual information with the class.
// Whole numbers lack the last bits in which CPUs' logarithms differ. It also returns the inputs' quantiles.
func weighInputs(columns *matrix.Matrix, y []int32) (weights []int, quantiles [][]float64) {
	classRows := make([]float64, slices.Max(y)+1)
	for _, class := range y {
		classRows[class]++
	}
	inputs := columns.Rows
	informations, mean := make([]float64, inputs), math.SmallestNonzeroFloat64
	quantiles = make([][]float64, inputs)
	for j := range inputs {
		if values, rows := columns.Row(j); len(values) > 0 {
			quantiles[j] = quantilesOf(values, len(y))
			informations[j] = information(values, rows, quantiles[j], y, classRows)
			mean += informations[j] / float64(inputs)
		}
	}
	for _, i := range informations {
		weights = append(weights, int(1024*math.Sqrt(i/mean+0.1)))
	}
	return weights, quantiles
}

// byColumn returns the transpose of x, without its zeros.
func byColumn(x *matrix.Matrix) *matrix.Matrix {
	each := func(visit func(i, j int, v float64)) {
		for i := range x.Rows {
			row := rowOf(x, i)
			for k, v := range row.Values {
				if v != 0 {
					visit(i, row.Input(k), v)
				}
			}
		}
	}
	t := &matrix.Matrix{Rows: x.Cols, Cols: x.Rows, Start: make([]int, x.Cols+1)}
	each(func(_, j int, _ float64) { t.Start[j+1]++ })
	for j := range x.Cols {
		t.Start[j+1] += t.Start[j]
	}
	next := slices.Clone(t.Start)
	t.Values, t.Index = make([]float64, next[x.Cols]), make([]int32, next[x.Cols])
	each(func(i, j int, v float64) {
		t.Values[next[j]], t.Index[next[j]] = v, int32(i)
		next[j]++
	})
	return t
}

// quantilesOf returns about the quantiles of a column of so many rows, which is 0 but for these values.
func quantilesOf(values []float64, rows int) []float64 {
	quantiles := make([]float64, quantileCount)
	taken := (len(values)*quantileCount + rows - 1) / rows
	for k := range taken {
		quantiles[k] = values[k*len(values)/taken]
	}
	slices.Sort(quantiles)
	return quantiles
}

// information returns that between the class and the quantile bin of a column, which has the values in those
// rows and 0 in the others. It takes off half of what chance alone would give.
func information(values []float64, rows []int32, quantiles []float64, y []int32, classRows []float64) float64 {
	var cuts [informationBins]float64
	for bin := range cuts {
		cuts[bin] = quantiles[bin*quantileCount/informationBins]
	}
	classes, n := len(classRows), float64(len(y))
	counts := make([]float64, (informationBins+1)*classes)
	binOf := func(v float64) []float64 {
		bin := 0
		for _, cut := range cuts {
			if v > cut {
				bin++
			}
		}
		return counts[bin*classes:]
	}
	zeros := binOf(0)
	copy(zeros, classRows)
	for k, v := range values {
		binOf(v)[y[rows[k]]]++
		zeros[y[rows[k]]]--
	}
	sum, bins := 0.0, 0
	for bin := range slices.Chunk(counts, classes) {
		binRows := 0.0
		for _, count := range bin {
			binRows += count
		}
		for class, count := range bin {
			if count > 0 {
				sum += float64(count * math.Log(count*n/binRows/classRows[class]))
			}
		}
		if binRows > 0 {
			bins++
		}
	}
	return max(0, sum-float64((bins-1)*(classes-1))/4) / n
}
