package perceptron

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/matrix"
)

// rowWeight is the sample weight of row i.
func rowWeight(d *Dataset, i int) float64 {
	if d.Weights == nil {
		return 1
	}
	return d.Weights[i]
}

// naive is every rule as one plain loop over a scaled, dense copy of the data.
// It runs the given number of passes and returns what the rule keeps, and the last weights.
func naive(d *Dataset, o Options, passes int) (kept, last Layer) {
	o = o.WithDefaults(d.X.Rows)
	rows, cols, neurons := d.X.Rows, d.X.Cols, layer.Neurons(d.Labels)
	z, centre, spread := naiveScale(d.X, o)
	grid := func() (g [][]float64) {
		for range neurons {
			g = append(g, make([]float64, cols+1)) // The bias is last.
		}
		return g
	}
	w, sum, q, pocket := grid(), grid(), grid(), grid()
	fewest := slices.Repeat([]float64{math.Inf(1)}, neurons)
	rivals := len(d.Labels[0].Classes) > 2 && o.Multiclass == Argmax
	l1 := map[Penalty]float64{L1: 1, ElasticNet: o.L1Ratio}[o.Penalty]

	nets := func(i int) (n []float64) {
		for k := range w {
			n = append(n, kernel.Dot(w[k][:cols], z[i])+w[k][cols])
		}
		return n
	}
	on := func(i, k int) bool { y, positive := layer.TargetRows(d.Labels, d.Y, k); return y[i] == positive }
	weight := func(i, k int) float64 {
		label := min(k, len(d.Y)-1)
		class := d.Y[label][i]
		if !o.Balanced || len(d.Labels[0].Classes) > 2 && !rivals && !on(i, k) {
			return 1
		}
		count := len(slices.DeleteFunc(slices.Clone(d.Y[label]), func(c int32) bool { return c != class }))
		return float64(rows) / float64(len(d.Labels[label].Classes)*count)
	}
	fillPockets := func(due []float64) {
		if o.Rule != Pocket {
			return
		}
		errors := make([]float64, neurons)
		for i := range rows {
			n := nets(i)
			for k := range w {
				if rivals && !on(i, slices.Index(n, slices.Max(n))) || !rivals && (n[k] >= 0) != on(i, k) {
					errors[k] += float64(rowWeight(d, i) * weight(i, k))
				}
			}
		}
		for k := range w {
			if errors[k] < fewest[k] && (due == nil || due[k] != 0) {
				fewest[k], pocket[k] = errors[k], slices.Clone(w[k])
			}
		}
	}

	u, run, record := 0.0, make([]int, neurons), slices.Repeat([]int{-1}, neurons)
	looks, shown := make([]int, neurons), 0
	for pass := 1; pass <= passes; pass++ {
		order, pending := train.Permutation(nil, rows, o.Seed, uint64(pass)), grid()
		if !*o.Shuffle {
			slices.Sort(order)
		}
		for _, row := range order {
			i := int(row)
			n, e := nets(i), make([]float64, neurons)
			quantile := (float64(bits.Reverse8(^uint8(shown/16))) + 0.5) / 256
			margin := o.Margin * (1 - o.MarginSpread*math.Log(quantile))
			shown++
			for k := range w {
				y := Hardlims.Output(on(i, k))
				switch {
				case rivals && y > 0:
					others := slices.Clone(n)
					others[k] = math.Inf(-1)
					if rival := slices.Index(others, slices.Max(others)); n[k]-n[rival] <= margin {
						if e[k] = 1; !o.UsesMargin() && o.Transfer == Hardlims {
							e[k] = 2
						}
						e[rival] = -e[k]
					}
				case rivals:
				case !o.UsesMargin():
					e[k] = o.Transfer.Output(y > 0) - o.Transfer.Output(n[k] >= 0)
				case y*n[k] <= margin:
					e[k] = y
				}
			}
			// Beyond its budget the pocket looks only when an update ends a record run of right rows.
			look := make([]float64, neurons)
			for k := range w {
				if e[k] == 0 && !(rivals && slices.Max(e) > 0) {
					run[k]++
					continue
				}
				if looks[k] < train.PocketBudget(rows, len(d.X.Values), neurons, 0) || run[k] > record[k] {
					look[k] = 1
				}
				run[k], record[k], looks[k] = 0, max(record[k], run[k]), looks[k]+1
			}
			if slices.Max(look) > 0 {
				fillPockets(look)
			}
			u += l1 * o.Rate * o.Alpha
			for k := range w {
				length, biasShare, to, rate := 1.0, 1.0, w[k], o.Rate
				if o.Normalize {
					squares := 0.0
					for _, v := range z[i] {
						squares += float64(v * v)
					}
					length, biasShare = math.Sqrt(1+squares), math.Sqrt2/2
				}
				if o.Rule == Batch {
					to, rate = pending[k], 1
				}
				step := e[k] * rowWeight(d, i) * rate * weight(i, k)
				if !o.NoBias {
					to[cols] += float64(step * biasShare)
					cancelBias(o, w[k])
				}
				for j := range cols {
					w[k][j] *= max(0, 1-(1-l1)*o.Rate*o.Alpha)
					to[j] += float64(step / length * z[i][j])
					before := w[k][j]
					if before > 0 {
						w[k][j] = max(0, before-(u+q[k][j]))
					} else if before < 0 {
						w[k][j] = min(0, before+(u-q[k][j]))
					}
					q[k][j] += w[k][j] - before
				}
				for j := range w[k] {
					sum[k][j] += w[k][j] / float64(rows*passes)
				}
			}
		}
		for k := range w {
			for j := range w[k] {
				w[k][j] += float64(o.Rate * pending[k][j])
			}
			cancelBias(o, w[k])
		}
		fillPockets(nil)
	}

	unscale := func(g [][]float64) (l Layer) {
		for _, v := range g {
			own, b := make([]float64, cols), v[cols]
			for j := range own {
				own[j] = v[j] / spread[j]
				b -= own[j] * centre[j]
			}
			l = layer.Append(l, own, b)
		}
		return l
	}
	switch o.Rule {
	case Averaged:
		return unscale(sum), unscale(w)
	case Pocket:
		return unscale(pocket), unscale(w)
	}
	return unscale(w), unscale(w)
}

func naiveScale(x *matrix.Matrix, o Options) (z [][]float64, centre, spread []float64) {
	for i := range x.Rows {
		z = append(z, x.DenseRow(make([]float64, x.Cols), i))
	}
	centre, spread = make([]float64, x.Cols), make([]float64, x.Cols)
	for j := range x.Cols {
		for i := 0; *o.Scale && !o.NoBias && !x.Sparse() && i < x.Rows; i++ {
			centre[j] += z[i][j] / float64(x.Rows)
		}
		for _, row := range z {
			if x.Sparse() {
				spread[j] = max(spread[j], math.Abs(row[j]))
			} else {
				spread[j] = math.Hypot(spread[j], (row[j]-centre[j])/math.Sqrt(float64(x.Rows)))
			}
		}
		if !*o.Scale || spread[j] == 0 {
			spread[j] = 1
		}
		for _, row := range z {
			row[j] = (row[j] - centre[j]) / spread[j]
		}
	}
	return z, centre, spread
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// randomData has two classes, four classes or two labels, which follow the inputs but for noise.
func randomData(rng *rand.Rand, rows, cols int) *Dataset {
	x := make([][]float64, rows)
	labels := [][]int{make([]int, rows), make([]int, rows)}
	noise := pick(rng, 0, 0.2)
	for i := range x {
		for j := range cols {
			x[i] = append(x[i], (rng.NormFloat64()+0.3)*float64(1+j%3))
			if j > 1 && rng.IntN(3) > 0 {
				x[i][j] = 0
			}
		}
		for k := range labels {
			if i < 4 {
				x[i][k] = math.Copysign(x[i][k], float64(i>>k&1)-0.5)
			}
			if (x[i][k] > 0) != (i >= 4 && rng.Float64() < noise) {
				labels[k][i] = 1
			}
		}
	}
	switch rng.IntN(3) {
	case 0:
		labels = labels[:1]
	case 1:
		for i := range rows {
			labels[0][i] += 2 * labels[1][i]
		}
		labels = labels[:1]
	}
	d := must(NewDataset(x, labels...))
	for i, weighted := 0, rng.IntN(3) == 0; weighted && i < rows; i++ {
		d.Weights = append(d.Weights, rng.Float64()+0.1)
	}
	return d
}

func randomOptions(rng *rand.Rand) Options {
	o := Options{
		Rule: pick(rng, Online, Batch, Margin, Pocket, Averaged), Transfer: pick(rng, Hardlim, Hardlims),
		Multiclass: pick(rng, Argmax, OneVsRest), Rate: pick(rng, 1, 0.3), Epochs: 1 + rng.IntN(6), Seed: rng.Uint64(),
		Scale: new(pick(rng, true, false)), Shuffle: new(pick(rng, true, false)),
		Normalize: rng.IntN(4) == 0, NoBias: rng.IntN(4) == 0, Balanced: rng.IntN(4) == 0,
	}
	if o.UsesMargin() {
		o.Margin = pick(rng, 0, 0.77)
	}
	if o.Rule != Batch && rng.IntN(2) == 0 {
		o.Penalty, o.Alpha = pick(rng, L1, L2, ElasticNet), pick(rng, 0.0013, 0.071)
	}
	return o
}

func TestEveryRuleMatchesTheNaiveLoop(t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		d, o := randomData(rng, 5+rng.IntN(35), 2+rng.IntN(40)), randomOptions(rng)
		if rng.IntN(2) == 0 {
			d.X = sparseTwin(d.X)
		}
		res := must(Train(t.Context(), d, o))
		o = res.Model.Training.Settings
		kept, last := naive(d, o, len(res.History))
		what, tolerance := fmt.Sprintf("seed %d, %+v", seed, o), 1e-9
		if !*o.Scale && o.Penalty == "" && o.Rule != Averaged {
			tolerance = 0
		}
		near(t, what+": last", res.Last, last, tolerance)
		right := rowsRight(res.Model, d) == d.X.Rows
		if right != (res.Stop == Converged) {
			t.Fatalf("%s: stop is %s, and all rows right is %v", what, res.Stop, right)
		}
		if clean := len(res.History) > res.Epochs; clean && o.Rule == Pocket {
			kept = last
		} else if clean && o.Rule == Averaged {
			for part := 0.0; rowsRight(&Model{Labels: d.Labels, Layer: kept}, d) < d.X.Rows; part++ {
				kept = train.Between(kept, last, 1/(16-part))
			}
		}
		if finished := o.MarginSpread > 0 && rowsRight(&Model{Labels: d.Labels, Layer: kept}, d) < d.X.Rows; finished && right {
			continue
		}
		near(t, what, res.Model.Layer, kept, tolerance)
	}
}

func TestThePocketMatchesTheNaiveLoopOnLargerData(t *testing.T) {
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 6))
		rows, cols := 2001+rng.IntN(400), 2+rng.IntN(8) // too many rows for any budget
		if seed < 2 {
			rows, cols = 2000, 150 // enough for some of the updates
		}
		d, o := randomData(rng, rows, cols), randomOptions(rng)
		o.Rule, o.Margin, o.Epochs, o.Balanced = Pocket, 0, 2, false
		res := must(Train(t.Context(), d, o))
		if res.BestOfAll && res.Stop != Converged && res.Updates > 1000 {
			t.Errorf("seed %d claims to have scored all of %d updates", seed, res.Updates)
		}
		if kept, _ := naive(d, o, len(res.History)); len(res.History) == res.Epochs {
			near(t, fmt.Sprintf("seed %d, %+v", seed, o), res.Model.Layer, kept, 1e-9)
		}
	}
}

func TestThreadsHooksAndStorageChangeNoBit(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 1))
		cols := pick(rng, 9, 70)
		d, o := randomData(rng, threadWorth/cols+1, cols), randomOptions(rng)
		o.Epochs, o.Threads = 2, 1
		if seed%4 == 0 {
			d.X = sparseTwin(d.X)
		}
		want := must(Train(t.Context(), d, o))
		same := func(what string, got *Result) {
			near(t, fmt.Sprintf("seed %d, %s", seed, what), got.Model.Layer, want.Model.Layer, 0)
			if !slices.Equal(got.History, want.History) {
				t.Fatalf("seed %d, %s: history %v, want %v", seed, what, got.History, want.History)
			}
		}
		o.Threads = 3
		same("threads", must(Train(t.Context(), d, o)))
		if !d.X.Sparse() && !*o.Scale && o.Penalty == "" {
			d.X = sparseTwin(d.X)
			same("sparse", must(Train(t.Context(), d, o)))
		}
		o.OnStep = func(Step) {}
		same("watched", must(Train(t.Context(), d, o)))
	}
}

func TestAStreamInOrderMatchesTheWhole(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 2))
		d, o := randomData(rng, 60, 2+rng.IntN(20)), randomOptions(rng)
		d.Weights, o.Shuffle = nil, new(false)
		blocks := func(int) iter.Seq2[*Dataset, error] {
			return func(yield func(*Dataset, error) bool) {
				for from := 0; from < 60; from += 20 {
					x := &matrix.Matrix{Rows: 20, Cols: d.X.Cols, Values: d.X.Values[from*d.X.Cols:][:20*d.X.Cols]}
					block := &Dataset{X: x, Labels: d.Labels}
					for _, y := range d.Y {
						block.Y = append(block.Y, y[from:][:20])
					}
					if !yield(block, nil) {
						return
					}
				}
			}
		}
		got, want := must(TrainStream(t.Context(), blocks, o)), must(Train(t.Context(), d, o))
		near(t, fmt.Sprint("seed ", seed), got.Last, want.Last, 1e-9)
		if o.Rule != Pocket {
			near(t, fmt.Sprint("seed ", seed), got.Model.Layer, want.Model.Layer, 1e-9)
		}
	}
}

func TestManyRivalsOnSparseRowsMatchTheNaiveLoop(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 5))
		x, classes := randomData(rng, 40, 33+rng.IntN(20)).X, make([]int, 40)
		for i := range classes {
			classes[i] = i % 11
		}
		d, o := must(FromMatrix(sparseTwin(x), classes)), randomOptions(rng)
		o.Multiclass = Argmax
		res := must(Train(t.Context(), d, o))
		_, last := naive(d, res.Model.Training.Settings, len(res.History))
		near(t, fmt.Sprintf("seed %d, %+v", seed, o), res.Last, last, 1e-9)
	}
}

// cancelBias makes 0 of normalised bias steps that cancel by hand. The bias is the last of w.
func cancelBias(o Options, w []float64) {
	if o.Normalize && o.Rule != Averaged && math.Abs(w[len(w)-1]) < 1e-13*o.Rate {
		w[len(w)-1] = 0
	}
}
