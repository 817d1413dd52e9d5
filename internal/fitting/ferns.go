package fitting

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

const (
	leastTests, maxTests = 3, 8
	shortRow             = 1024 // the most inputs and slants of ferns that have slants; see [feature.Ferns]

	fernSample = 20_000  // rows that the tests are drawn from
	fernValues = 4 << 20 // or fewer rows, if they would hold more values than this
	fernRows   = 512     // of those, for one fern
)

// randomFerns draws ferns. A fern follows one training row as a tree would. Each test lies between two rows of
// different classes that the tests so far have left with that row, on an input that is drawn by how much it says
// of the class. For byClass, see [FernsByClass].
func randomFerns(e *feature.Encoder, r feature.RandomFerns, rows Rows, seed uint64, byClass bool) (*feature.Ferns, error) {
	if r < 1 || r > MaxAdded {
		return nil, tooManyAdded(r, MaxAdded)
	}
	x, labels, err := rows.Sample(min(fernSample, max(fernValues/(1+len(e.Columns)), 4*fernRows)))
	if err == nil {
		x, err = e.Lift(context.Background(), nil, x, 1)
	}
	if err != nil {
		return nil, err
	}
	f := new(feature.Ferns)
	if x.Cols+mostSlants <= shortRow {
		f.Slants = slantsOf(e, x)
	}
	if room := shortRow - x.Cols - len(f.Slants); byClass && room > 0 && len(labels) == 1 {
		slants := categorySlants(e, x, labels[0])
		f.Slants = append(f.Slants, slants[:min(len(slants), room)]...)
	}
	if f.Slants != nil {
		x = withSlants(x, f)
	}
	var drawers []*testDrawer
	rng := rand.New(rand.NewPCG(seed, 0xFE))
	for _, y := range labels {
		drawers = append(drawers, newTestDrawer(x, y, rng))
	}
	for fern := range int(r) {
		drawers[fern%len(drawers)].addFern(f, leastTests+rng.IntN(maxTests-leastTests+1))
	}
	return f, nil
}

// A testDrawer draws tests that tell the classes of one label apart.
type testDrawer struct {
	x     *matrix.Matrix
	y     []int32
	rng   *rand.Rand
	order []int // the rows, shuffled

	columns *matrix.Matrix // the transpose of x, without its zeros
	dense   [][]float64    // those of its rows that have been wanted whole

	weights   []int       // of each input
	quantiles [][]float64 // of each input that is not always 0

	together []int // scratch: the rows that the fern in hand has not split
	differ   []int // scratch: the inputs in which two rows differ
}

func newTestDrawer(x *matrix.Matrix, y []int32, rng *rand.Rand) *testDrawer {
	d := &testDrawer{x: x, y: y, rng: rng, order: rng.Perm(x.Rows)}
	d.columns, d.dense = byColumn(x), make([][]float64, x.Cols)
	d.weights, d.quantiles = weighInputs(d.columns, y)
	return d
}

func (d *testDrawer) addFern(f *feature.Ferns, tests int) {
	n, from := min(fernRows, d.x.Rows), d.rng.IntN(d.x.Rows)
	d.together = append(d.together[:0], d.order[from:min(from+n, d.x.Rows)]...)
	d.together = append(d.together, d.order[:n-len(d.together)]...)
	rows, followed := d.together, d.together[0]
	for range tests {
		input, threshold, found := d.drawTest(rows)
		if !found {
			input, threshold, _ = d.drawTest(d.order) // If all the rows are alike, this is a test that none passes.
		}
		rows = d.keep(rows, input, threshold, d.x.At(followed, input) > threshold)
		f.Inputs, f.Thresholds = append(f.Inputs, int32(input)), append(f.Thresholds, threshold)
		f.Shares = append(f.Shares, shareAbove(d.quantiles[input], threshold))
	}
	f.Tests, f.Added = append(f.Tests, tests), f.Added+1<<tests
}

// keep returns those of the rows on which a test has that outcome.
func (d *testDrawer) keep(rows []int, input int, threshold float64, outcome bool) []int {
	if d.x.Cols > shortRow {
		return slices.DeleteFunc(rows, func(i int) bool { return d.x.At(i, input) > threshold != outcome })
	}
	if d.dense[input] == nil {
		d.dense[input] = d.columns.DenseRow(make([]float64, d.x.Rows), input)
	}
	column, kept := d.dense[input], 0
	for _, i := range rows {
		rows[kept] = i
		step := 0
		if column[i] > threshold == outcome {
			step = 1
		}
		kept += step
	}
	return rows[:kept]
}

// drawTest returns a test that splits two of the rows that differ in class, if it finds two.
func (d *testDrawer) drawTest(rows []int) (input int, threshold float64, found bool) {
	const tries = 16
	for range tries {
		a := rows[d.rng.IntN(len(rows))]
		other := func(i int) bool { return d.y[i] != d.y[a] }
		later := rows[d.rng.IntN(len(rows)):]
		at := slices.IndexFunc(later, other)
		if at < 0 {
			later, at = rows, slices.IndexFunc(rows, other)
		}
		if at < 0 {
			break
		}
		b := later[at]
		if input, found = d.drawInput(a, b); found {
			u, v := d.x.At(a, input), d.x.At(b, input)
			return input, between(min(u, v), max(u, v), d.rng.Float64()), true
		}
	}
	return 0, math.MaxFloat32, false
}

// drawInput draws, by weight, one of the inputs in which two rows differ.
func (d *testDrawer) drawInput(a, b int) (input int, found bool) {
	d.differ = d.differ[:0]
	rowA, rowB := rowOf(d.x, a), rowOf(d.x, b)
	next := func(row *feature.Row, k int) int {
		if k == len(row.Values) {
			return math.MaxInt
		}
		return row.Input(k)
	}
	for ka, kb := 0, 0; ka < len(rowA.Values) || kb < len(rowB.Values); {
		ja, jb := next(&rowA, ka), next(&rowB, kb)
		j, u, v := min(ja, jb), 0.0, 0.0
		if ja == j {
			u, ka = rowA.Values[ka], ka+1
		}
		if jb == j {
			v, kb = rowB.Values[kb], kb+1
		}
		if u != v {
			d.differ = append(d.differ, j)
		}
	}
	total := 0
	for _, j := range d.differ {
		total += d.weights[j]
	}
	left := d.rng.IntN(max(total, 1))
	for _, j := range d.differ {
		left -= d.weights[j]
		if left < 0 {
			return j, true
		}
	}
	return 0, false
}

// between returns the threshold that lies a share of the way from low to high, and splits the two.
// It is a float32 if one is near enough, which halves it in a file.
func between(low, high, share float64) float64 {
	exact := float64(low*(1-share)) + float64(high*share)
	for _, t := range []float64{float64(float32(exact)), exact} {
		if low <= t && t < high && math.Abs(t-exact) <= (high-low)/64 {
			return t
		}
	}
	return low
}

func shareAbove(quantiles []float64, threshold float64) float64 {
	below := sort.Search(len(quantiles), func(k int) bool { return quantiles[k] > threshold })
	return float64(len(quantiles)-below) / quantileCount
}

func rowOf(x *matrix.Matrix, i int) (r feature.Row) {
	r.Values, r.Index = x.Row(i)
	return r
}
