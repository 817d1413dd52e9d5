package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// naiveDot spells out the order of summation in the package comment.
func naiveDot(w, x []float64) float64 {
	var lane [16]float64
	for j := range w {
		if len(w) <= 16 {
			lane[0] += float64(w[j] * x[j])
		} else {
			lane[j%16] += float64(w[j] * x[j])
		}
	}
	quarter := func(k int) float64 { return (lane[k] + lane[k+4]) + (lane[k+8] + lane[k+12]) }
	return (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

// guarded returns random values, some of them zero, with NaN on either side.
func guarded(rng *rand.Rand, n int) (values, whole []float64) {
	whole = slices.Repeat([]float64{math.NaN()}, n+8)
	values = whole[3 : 3+n : 3+n]
	for j := range values {
		values[j] = math.Ldexp(rng.NormFloat64(), rng.IntN(20)) * float64(rng.IntN(3))
	}
	return values, whole
}

func sparse(row []float64) (x []float64, index []int32) {
	for j, v := range row {
		if v != 0 {
			x, index = append(x, v), append(index, int32(j))
		}
	}
	return x, index
}

func same(t *testing.T, name string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }) {
		t.Fatalf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func TestDotsMatchTheNaiveLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 130 {
		rows := 1 + rng.IntN(5)
		w, _ := guarded(rng, rows*n)
		x, whole := guarded(rng, n)
		values, index := sparse(x)
		fast, twin := make([]float64, rows), make([]float64, rows)
		Dots(fast, w, x, &whole[0])
		dotsGo(twin, w, x)
		for k := range rows {
			row := w[k*n:][:n]
			got := []float64{Dot(row, x), dotGo(row, x), SparseDot(row, values, index), fast[k], twin[k]}
			if n > lanes {
				byColumn := make([]float64, rows)
				NewColumns(slices.Collect(slices.Chunk(w, n))).Dots(byColumn, values, index)
				got = append(got, byColumn[k])
			}
			same(t, "Dot, its twin, SparseDot, Dots, its twin, Columns", got, slices.Repeat([]float64{naiveDot(row, x)}, len(got)))
		}
	}
}

func TestUpdatesMatchTheNaiveLoop(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for n := range 70 {
		_, start := guarded(rng, n)
		x, _ := guarded(rng, n)
		centre, _ := guarded(rng, n)
		factor, _ := guarded(rng, n)
		a := rng.NormFloat64()
		check := func(name string, kernel func(w []float64), naive func(w float64, j int) float64) {
			got, want := slices.Clone(start), slices.Clone(start)
			kernel(got[3 : 3+n])
			for j := range n {
				want[3+j] = naive(want[3+j], j)
			}
			same(t, name, got, want)
		}
		added := func(w float64, j int) float64 { return w + float64(a*x[j]) }
		check("Axpy", func(w []float64) { Axpy(w, a, x) }, added)
		check("Axpy's twin", func(w []float64) { axpyGo(w, a, x) }, added)
		values, index := sparse(x)
		check("SparseAxpy", func(w []float64) { SparseAxpy(w, a, values, index) }, func(w float64, j int) float64 {
			if x[j] == 0 {
				return w
			}
			return added(w, j)
		})
		scaled := func(w float64, _ int) float64 { return w * a }
		check("Scale", func(w []float64) { Scale(w, a) }, scaled)
		check("Scale's twin", func(w []float64) { scaleGo(w, a) }, scaled)
		rescaled := func(_ float64, j int) float64 { return (x[j] - centre[j]) * factor[j] * factor[j] }
		check("Rescale", func(w []float64) { Rescale(w, x, centre, factor) }, rescaled)
		check("Rescale's twin", func(w []float64) { rescaleGo(w, x, centre, factor) }, rescaled)
	}
}

func TestScanStopsWhereTheNaiveLoopDoes(t *testing.T) {
	const rows = 60
	rng := rand.New(rand.NewPCG(3, 3))
	for n := 1; n < 70; n++ {
		bias := math.Ldexp(rng.NormFloat64(), 70*(n%2)) // A large one swallows most of the sum.
		dense := Scan{Bias: bias, Ahead: rng.IntN(2 * rows), Positive: int32(rng.IntN(3))}
		dense.W, _ = guarded(rng, n)
		dense.X, _ = guarded(rng, rows*n)
		dense.X[5*n], dense.X[7*n-1] = math.Inf(1), math.NaN()
		agreement, sizes := make([]float64, rows), make([]float64, rows)
		var thin Scan
		thin.Start = []int{0}
		for i, row := range slices.Collect(slices.Chunk(dense.X, n)) {
			dense.Y = append(dense.Y, int32(rng.IntN(3)))
			agreement[i] = naiveDot(dense.W, row) + dense.Bias
			if dense.Y[i] != dense.Positive {
				agreement[i] *= -1
			}
			sizes[i] = math.Abs(bias)
			for j, v := range row {
				sizes[i] += math.Abs(dense.W[j] * v)
			}
			x, index := sparse(row)
			thin.X, thin.Index = append(thin.X, x...), append(thin.Index, index...)
			thin.Start = append(thin.Start, len(thin.X))
		}
		for _, i := range rng.Perm(rows) {
			dense.Order = append(dense.Order, int32(i))
		}
		// A margin on a row's own value, or one bit below it, shows any difference in rounding.
		for _, margin := range []float64{0, agreement[0], math.Nextafter(agreement[1], math.Inf(-1))} {
			dense.Margin = margin
			stored := dense
			stored.X, stored.Index, stored.Start = thin.X, thin.Index, thin.Start
			for from := range rows + 1 {
				want, to := from, min(rows, from+rng.IntN(rows))
				for want < to && agreement[dense.Order[want]] > margin && !math.IsInf(agreement[dense.Order[want]], 0) {
					want++
				}
				got := []int{dense.Next(from, to), nextGo(&dense, from, to), stored.Next(from, to), nextGo(&stored, from, to)}
				if at := got[2]; at < want && agreement[dense.Order[at]]-margin < 0x1p-19*sizes[dense.Order[at]] {
					got[2] = want // It may stop at a sparse row that only just passes.
				}
				if slices.Min(got) != want || slices.Max(got) != want {
					t.Fatalf("%d columns, from %d: dense, twin, sparse, twin stop at %v, want %d", n, from, got, want)
				}
			}
		}
	}
}

// BenchmarkRow gives each kernel 16 rows a turn. The end-to-end tests count its instructions on arm64.
func BenchmarkRow(b *testing.B) {
	const rows = 16
	for _, n := range []int{10, 100, 784} {
		w, x, nets := make([]float64, n), make([]float64, rows*n), make([]float64, rows)
		dense := Scan{W: w, X: x, Y: make([]int32, rows), Order: make([]int32, rows), Bias: 1}
		thin := dense
		thin.W, thin.Index, thin.Start = make([]float64, 1000), make([]int32, n), []int{0, n}
		eachRow := func(kernel func()) func() {
			return func() {
				for range rows {
					kernel()
				}
			}
		}
		for name, turn := range map[string]func(){
			"Next":       func() { dense.Next(0, rows) },
			"NextSparse": func() { thin.Next(0, rows) },
			"Dots":       func() { Dots(nets, x, w, &w[0]) },
			"Axpy":       eachRow(func() { Axpy(w, 1, x) }),
			"Scale":      eachRow(func() { Scale(w, 1) }),
			"Rescale":    eachRow(func() { Rescale(w, x, x, x) }),
		} {
			b.Run(name+"-"+strconv.Itoa(n), func(b *testing.B) {
				for b.Loop() {
					turn()
				}
			})
		}
	}
}

func TestColumnsFollowWeightsThatFillUp(t *testing.T) {
	const neurons, inputs = 9, 40
	rng := rand.New(rand.NewPCG(3, 3))
	w := slices.Collect(slices.Chunk(make([]float64, neurons*inputs), inputs))
	columns, got, want := NewColumns(w), make([]float64, neurons), make([]float64, neurons)
	for range 200 {
		var values []float64
		var index []int32
		for j := rng.Int32N(12); j < inputs; j += 1 + rng.Int32N(12) {
			values, index = append(values, rng.NormFloat64()), append(index, j)
		}
		for k := range want {
			want[k] = SparseDot(w[k], values, index)
		}
		for _, c := range []*Columns{columns, NewColumns(w)} {
			c.Dots(got, values, index)
			same(t, "Columns", got, want)
		}
		k := rng.IntN(neurons)
		SparseAxpy(w[k], 1, values, index)
		columns.Copy(k, w[k], index)
	}
}
