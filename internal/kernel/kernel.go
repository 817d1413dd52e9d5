// Package kernel holds the inner loops. Each has a Go twin, and generated assembly
// that gives the same bits: AVX2 on amd64, and NEON on arm64.
//
// The order of summation is part of the contract, since one last bit at n = 0
// changes a whole run. A row of up to 16 values is summed left to right, as by
// hand. In a longer row value j goes to lane j mod 16, and the lanes are then
// summed as in sumLanes. No product is fused with an addition.
package kernel

//go:generate go run -C gen . -out ../kernel_amd64.s
//go:generate go run -C gen ./neon ../kernel_arm64.s

import (
	"math"
	"unsafe"
)

const lanes = 16

// Dot returns Σ w[j]·x[j]. The slices have one length.
func Dot(w, x []float64) float64 {
	x = x[:len(w)]
	if useSIMD {
		return dotSIMD(w, x)
	}
	return dotGo(w, x)
}

// Dots sets dst[k] to the [Dot] of x and row k of w, and meanwhile fetches the row at next into the cache.
func Dots(dst, w, x []float64, next *float64) {
	w = w[:len(dst)*len(x)]
	if useSIMD && len(dst) > 0 {
		dotsSIMD(dst, w, x, next)
		return
	}
	dotsGo(dst, w, x)
}

// SparseDot returns Σ w[index[k]]·x[k], with the bits that [Dot] gives for the whole row.
func SparseDot(w, x []float64, index []int32) float64 {
	x = x[:len(index)]
	if len(w) <= lanes {
		sum := 0.0
		for k, j := range index {
			sum += float64(w[j] * x[k])
		}
		return sum
	}
	var lane [lanes]float64
	for k, j := range index {
		lane[j&(lanes-1)] += float64(w[j] * x[k])
	}
	return sumLanes(&lane)
}

// Axpy does w[j] += a·x[j]. The slices have one length.
func Axpy(w []float64, a float64, x []float64) {
	x = x[:len(w)]
	if useSIMD {
		axpySIMD(w, a, x)
		return
	}
	axpyGo(w, a, x)
}

// SparseAxpy does w[index[k]] += a·x[k].
func SparseAxpy(w []float64, a float64, x []float64, index []int32) {
	x = x[:len(index)]
	for k, j := range index {
		w[j] += float64(a * x[k])
	}
}

// Scale does w[j] *= a.
func Scale(w []float64, a float64) {
	if useSIMD {
		scaleSIMD(w, a)
		return
	}
	scaleGo(w, a)
}

// Rescale sets dst[j] = (x[j] - centre[j])·factor[j]·factor[j]. The slices have one length.
func Rescale(dst, x, centre, factor []float64) {
	x, centre, factor = x[:len(dst)], centre[:len(dst)], factor[:len(dst)]
	if useSIMD {
		rescaleSIMD(dst, x, centre, factor)
		return
	}
	rescaleGo(dst, x, centre, factor)
}

// Prefetch starts to fetch s into the cache.
func Prefetch[T any](s []T) {
	if useSIMD && len(s) > 0 {
		prefetch(unsafe.Pointer(&s[0]), len(s)*int(unsafe.Sizeof(s[0])))
	}
}

// A Scan is one neuron on its way through the rows of a matrix.
// The caller vouches that Order names only rows of X and Y, and Index only columns of W.
type Scan struct {
	W        []float64
	X        []float64 // the stored values, row after row
	Index    []int32   // their columns, if the matrix is sparse
	Start    []int     // where each sparse row starts
	Y        []int32   // each row's class
	Order    []int32   // the rows to visit
	Bias     float64
	Margin   float64
	Ahead    int   // how many rows before its turn a row is fetched into the cache
	Positive int32 // the class whose y is +1; for the others it is -1
}

// Next returns the first place in s.Order[from:to] whose row fails Margin < y·(W·x + Bias) < +Inf, or else to.
// Among sparse rows it may stop sooner, at one that passes by under 2⁻¹⁹ of the sizes of its terms, or could overflow.
// It fetches rows ahead, beyond to as well.
func (s *Scan) Next(from, to int) int {
	_ = s.Order[from:to:len(s.Order)]
	switch {
	case !useSIMD:
		return nextGo(s, from, to)
	case s.Start != nil:
		return nextSparseSIMD(s, from, to)
	}
	return nextSIMD(s, from, to)
}

func nextGo(s *Scan, from, to int) int {
	for at := from; at < to; at++ {
		i := int(s.Order[at])
		net := s.Bias
		if s.Start != nil {
			net += SparseDot(s.W, s.X[s.Start[i]:s.Start[i+1]], s.Index[s.Start[i]:s.Start[i+1]])
		} else {
			net += dotGo(s.W, s.X[i*len(s.W):][:len(s.W)])
		}
		if s.Y[i] != s.Positive {
			net = -net
		}
		if !(s.Margin < net && net <= math.MaxFloat64) {
			return at
		}
	}
	return to
}

func dotGo(w, x []float64) float64 {
	if len(w) <= lanes {
		sum := 0.0
		for j := range w {
			sum += float64(w[j] * x[j])
		}
		return sum
	}
	var lane [lanes]float64
	for j := range w {
		lane[j%lanes] += float64(w[j] * x[j])
	}
	return sumLanes(&lane)
}

func sumLanes(l *[lanes]float64) float64 {
	s0 := (l[0] + l[4]) + (l[8] + l[12])
	s1 := (l[1] + l[5]) + (l[9] + l[13])
	s2 := (l[2] + l[6]) + (l[10] + l[14])
	s3 := (l[3] + l[7]) + (l[11] + l[15])
	return (s0 + s2) + (s1 + s3)
}

func dotsGo(dst, w, x []float64) {
	for k := range dst {
		dst[k] = dotGo(w[k*len(x):][:len(x)], x)
	}
}

func axpyGo(w []float64, a float64, x []float64) {
	for j := range w {
		w[j] += float64(a * x[j])
	}
}

func scaleGo(w []float64, a float64) {
	for j := range w {
		w[j] *= a
	}
}

func rescaleGo(dst, x, centre, factor []float64) {
	for j := range dst {
		dst[j] = (x[j] - centre[j]) * factor[j] * factor[j]
	}
}
