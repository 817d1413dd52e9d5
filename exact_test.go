package perceptron

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
)

// typed returns the decimal that someone would type for v.
func typed(v float64) *big.Rat {
	if decimals[v] == nil {
		decimals[v], _ = new(big.Rat).SetString(strconv.FormatFloat(v, 'f', -1, 64))
	}
	return new(big.Rat).Set(decimals[v])
}

var decimals = map[float64]*big.Rat{}

func nearest(values ...*big.Rat) (floats []float64) {
	for _, r := range values {
		f, _ := r.Float64()
		floats = append(floats, f)
	}
	return floats
}

// A handLayer has a row of weights for each neuron, with the bias last.
type handLayer [][]*big.Rat

func handLayerOf(l Layer) (h handLayer) {
	for k, w := range l.Weights {
		h = append(h, nil)
		for _, v := range append(slices.Clip(w), l.Bias[k]) {
			h[k] = append(h[k], typed(v))
		}
	}
	return h
}

func (h handLayer) nets(p []float64) (nets []*big.Rat) {
	for _, w := range h {
		n := new(big.Rat)
		for j, v := range append(slices.Clip(p), 1) {
			n.Add(n, new(big.Rat).Mul(w[j], typed(v)))
		}
		nets = append(nets, n)
	}
	return nets
}

func (e exercise) fires(n *big.Rat) bool { return n.Sign() > 0 || n.Sign() == 0 && !e.opt.Strict }

func (e exercise) class(h handLayer, p []float64) int {
	nets := h.nets(p)
	if len(nets) == 1 {
		return int(Hardlim.Output(e.fires(nets[0])))
	}
	return slices.Index(nets, slices.MaxFunc(nets, (*big.Rat).Cmp))
}

func (h handLayer) floats() (l Layer) {
	for _, w := range h {
		l = layer.Append(l, nearest(w[:len(w)-1]...), nearest(w[len(w)-1])[0])
	}
	return l
}

func (h handLayer) clone() (c handLayer) {
	for _, w := range h {
		c = append(c, slices.Clone(w))
	}
	return c
}

type exercise struct {
	rows    [][]float64
	classes []int
	data    *Dataset
	opt     Options
}

func randomExercise(rng *rand.Rand) exercise {
	decimal := func(unit int) float64 { return float64(rng.IntN(21)-10) / float64(unit) }
	inputs, classes, unit := pick(rng, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 18), pick(rng, 2, 2, 2, 3), pick(rng, 1, 2, 10, 10, 100)
	var e exercise
	for i := range 4 + rng.IntN(5) {
		e.rows, e.classes = append(e.rows, nil), append(e.classes, (i+rng.IntN(1+i/3))%classes)
		for range inputs {
			e.rows[i] = append(e.rows[i], decimal(unit))
		}
	}
	e.data = must(NewDataset(e.rows, e.classes))
	e.opt = Options{
		Rule: pick(rng, Online, Online, Batch, Margin, Dual, Pocket), Transfer: pick(rng, Hardlim, Hardlims),
		Rate: pick(rng, 1, 0.1, 0.1, 0.3, 0.05), Epochs: 8, NoBias: rng.IntN(6) == 0, Scale: new(false), Shuffle: new(false),
		Multiclass: OneVsRest, Strict: rng.IntN(3) == 0, FixedBias: rng.IntN(5) == 0, HasMargin: rng.IntN(2) == 0,
	}
	if e.opt.UsesMargin() {
		e.opt.Margin = pick(rng, 0, 0, 0.1, 0.025)
	}
	if e.opt.Rule != Dual && e.opt.Rule != Pocket {
		e.opt.Multiclass = pick(rng, Argmax, OneVsRest, AllRivals)
	}
	if e.opt.Rule != Dual && rng.IntN(3) > 0 {
		e.opt.Start = new(Layer)
		for range layer.Neurons(e.data.Labels) {
			w, b := make([]float64, inputs), 0.0
			for j := range w {
				w[j] = decimal(10)
			}
			if !e.opt.NoBias {
				b = decimal(pick(rng, 10, 10, 1000))
			}
			*e.opt.Start = layer.Append(*e.opt.Start, w, b)
		}
	}
	for weighted := rng.IntN(5) == 0; weighted && len(e.data.Weights) < len(e.rows); {
		e.data.Weights, e.opt.ClassWeights = append(e.data.Weights, pick(rng, 1, 0.7, 2)), map[string]float64{"1": 1.3}
	}
	if rng.IntN(4) == 0 {
		e.data.X = sparseTwin(e.data.X)
	}
	return e
}

func (e exercise) on(i, k int) bool {
	y, positive := layer.TargetRows(e.data.Labels, e.data.Y, k)
	return y[i] == positive
}

func (e exercise) argmax() bool {
	return layer.Neurons(e.data.Labels) > 1 && e.opt.Multiclass != OneVsRest
}

// weight is what the step of neuron k on row i is multiplied by.
func (e exercise) weight(i, k int) *big.Rat {
	w := typed(rowWeight(e.data, i))
	if e.opt.ClassWeights != nil && e.classes[i] == 1 && (layer.Neurons(e.data.Labels) == 1 || e.argmax() || k == 1) {
		w.Mul(w, typed(1.3))
	}
	return w
}

// errors returns each neuron's e for row i.
func (e exercise) errors(i int, nets []*big.Rat) []float64 {
	errs, f, margin := make([]float64, len(nets)), e.opt.Transfer, typed(e.opt.Margin)
	for k, n := range nets {
		y := Hardlims.Output(e.on(i, k))
		switch {
		case e.argmax() && y > 0:
			rival := slices.Index(nets, slices.MaxFunc(slices.Delete(slices.Clone(nets), k, k+1), (*big.Rat).Cmp))
			if new(big.Rat).Sub(n, nets[rival]).Cmp(margin) <= 0 {
				errs[k] = 1
				if !e.opt.UsesMargin() {
					errs[k] -= f.Output(false)
				}
				errs[rival] = -errs[k]
			}
			for other, theirs := range nets {
				if e.opt.Multiclass == AllRivals && other != k && new(big.Rat).Sub(n, theirs).Cmp(margin) <= 0 {
					errs[other] = -errs[k]
				}
			}
		case e.argmax():
		case !e.opt.UsesMargin():
			errs[k] = f.Output(y > 0) - f.Output(e.fires(n))
		case new(big.Rat).Mul(typed(y), n).Cmp(margin) <= 0:
			errs[k] = y
		}
	}
	return errs
}

// byHand works an exercise in rational numbers, and returns its steps and the weights that it keeps.
func (e exercise) byHand() (steps []Step, kept handLayer) {
	w := handLayerOf(e.opt.start().Layer(layer.Neurons(e.data.Labels), len(e.rows[0])))
	alpha := handLayerOf(new(Options).start().Layer(len(w), len(e.rows)-1))
	pocket, fewest := w.clone(), make([]*big.Rat, len(w))
	fillPocket := func() {
		for k := 0; e.opt.Rule == Pocket && k < len(w); k++ {
			wrong := new(big.Rat)
			for i, p := range e.rows {
				if e.fires(w.nets(p)[k]) != e.on(i, k) {
					wrong.Add(wrong, e.weight(i, k))
				}
			}
			if fewest[k] == nil || wrong.Cmp(fewest[k]) < 0 {
				pocket[k], fewest[k] = slices.Clone(w[k]), wrong
			}
		}
	}
	fillPocket()
	for range e.opt.Epochs {
		next, clean := w.clone(), true
		for i, p := range e.rows {
			nets := w.nets(p)
			step := Step{Net: nearest(nets...)}
			for k, err := range e.errors(i, nets) {
				size := new(big.Rat).Mul(typed(err), typed(e.opt.Rate))
				size.Mul(size, e.weight(i, k))
				for j, v := range append(slices.Clip(p), Hardlim.Output(!e.opt.NoBias && !e.opt.FixedBias)) {
					next[k][j] = new(big.Rat).Add(next[k][j], new(big.Rat).Mul(size, typed(v)))
				}
				alpha[k][i] = new(big.Rat).Add(alpha[k][i], size.Abs(size))
				step.Updated = step.Updated || err != 0
				if e.opt.Rule == Dual {
					step.Alpha = append(step.Alpha, nearest(alpha[k]...))
				}
			}
			if step.Updated && e.opt.Rule != Batch {
				w = next.clone()
				fillPocket()
			}
			step.After, clean = w.floats(), clean && !step.Updated
			steps = append(steps, step)
		}
		if w = next; clean {
			return steps, w
		}
	}
	if e.opt.Rule == Pocket {
		return steps, pocket
	}
	return steps, w
}

func TestDecimalExercisesMatchRationalArithmetic(t *testing.T) {
	astray, onTheEdge := 0, 0
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 9))
		e := randomExercise(rng)
		what := fmt.Sprintf("seed %d, %+v", seed, e.opt)
		steps, kept := e.byHand()
		res := must(Train(t.Context(), e.data, e.opt))
		near(t, what, res.Model.Layer, kept.floats(), 0)

		watched, shown, updates := e.opt, 0, 0
		watched.OnStep = func(s Step) {
			got := Step{Net: s.Net, Updated: s.Updated, After: s.After, Alpha: s.Alpha}
			if !s.Exact || !reflect.DeepEqual(got, steps[shown]) || !slices.Equal(s.Input, e.rows[s.Row]) {
				t.Fatalf("%s: step %d is %+v, want %+v", what, shown+1, s, steps[shown])
			}
			if shown++; s.Updated {
				updates++
			}
		}
		again := must(Train(t.Context(), e.data, watched))
		if shown != len(steps) || res.Updates != updates || res.Arithmetic != Exact || !slices.Equal(res.Ties, again.Ties) {
			t.Fatalf("%s: %d steps of %d; %d updates of %d; %+v", what, shown, len(steps), res.Updates, updates, res)
		}

		var file bytes.Buffer
		must(0, res.Model.Write(&file))
		saved := must(Read(&file))
		rows := e.rows
		for range 15 {
			row := slices.Clone(rows[0])
			row[0], row[len(row)-1] = float64(rng.IntN(41)-20)/10, float64(rng.IntN(41)-20)/20
			rows = append(rows, row)
		}
		var p Prediction
		for _, row := range rows {
			must(0, saved.PredictInto(&p, row))
			if want := nearest(kept.nets(row)...); !slices.Equal(p.Scores, want) || p.Classes[0] != fmt.Sprint(e.class(kept, row)) {
				t.Fatalf("%s: %v gives %v by %v, want %v", what, row, p.Classes, p.Scores, want)
			}
			if slices.Contains(p.Scores, 0) {
				onTheEdge++
			}
		}

		e.opt.Arithmetic = Float64
		if rounded := must(Train(t.Context(), e.data, e.opt)); rounded.Updates != res.Updates {
			astray++
			if len(res.Notices()) == 0 {
				t.Errorf("%s: float64 goes another way, and nothing says that it may", what)
			}
		}
	}
	if astray < 20 || onTheEdge < 100 {
		t.Errorf("the exercises are too easy: float64 fails %d, and %d rows have n = 0", astray, onTheEdge)
	}
}

func andGate() *Dataset {
	return must(NewDataset([][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, []int{0, 0, 0, 1}))
}

func TestHomework(t *testing.T) {
	res := must(Train(t.Context(), andGate(), Options{Rate: 0.1}))
	near(t, "AND at rate 0.1", res.Model.Layer, Layer{Weights: [][]float64{{0.2, 0.1}}, Bias: []float64{-0.3}}, 0)
	if res.Epochs != 5 || res.Ties[0] != (Tie{Step: 5, Pass: 2, Row: 0}) || len(res.Notices()) != 1 {
		t.Errorf("AND at rate 0.1: %d epochs, ties %v, notices %v", res.Epochs, res.Ties, res.Notices())
	}
	if notices := must(Train(t.Context(), andGate(), Options{Rate: 0.5})).Notices(); notices != nil {
		t.Errorf("float64 holds halves, yet: %v", notices)
	}

	start := &Layer{Weights: [][]float64{{0.4, 0.2}}, Bias: []float64{0.8}}
	res = must(Train(t.Context(), andGate(), Options{Transfer: Hardlims, Rate: 0.5, Start: start}))
	near(t, "AND by hardlims", res.Model.Layer, Layer{Weights: [][]float64{{2.4, 1.2}}, Bias: []float64{-3.2}}, 0)

	points := must(NewDataset([][]float64{{3, 3}, {4, 3}, {1, 1}}, []int{1, 1, -1}))
	for _, rule := range []Rule{Margin, Dual} {
		res = must(Train(t.Context(), points, Options{Rule: rule}))
		near(t, string(rule), res.Model.Layer, Layer{Weights: [][]float64{{1, 1}}, Bias: []float64{-3}}, 0)
		if res.Updates != 7 {
			t.Errorf("%s: %d updates", rule, res.Updates)
		}
	}
	if got := fmt.Sprint(res.Alpha, res.Gram); got != "[[2 0 5]] [[18 21 6] [21 25 7] [6 7 2]]" {
		t.Errorf("α and the Gram matrix are %s", got)
	}
}

func TestARunThatCannotBeExactSaysSo(t *testing.T) {
	many := randomData(rand.New(rand.NewPCG(1, 1)), 60_000, 2)
	clear(many.X.Values)
	// One update is within the limit, but not the sum of a hundred.
	growing := must(NewDataset(slices.Repeat([][]float64{{1e7}, {1}}, 100), slices.Repeat([]int{0, 1}, 100)))
	for name, c := range map[string]struct {
		data *Dataset
		opt  Options
	}{
		"a long rate":    {andGate(), Options{Rate: 1.0 / 3}},
		"a random start": {andGate(), Options{RandomStart: true}},
		"many rows":      {many, Options{Epochs: 1}},
		"growing sums":   {growing, Options{Rule: Batch, Epochs: 1}},
	} {
		res := must(Train(t.Context(), c.data, c.opt))
		if res.Arithmetic != Float64 || res.Model.NetDecimals != 0 || !strings.Contains(fmt.Sprint(res.Notices()), "float64") {
			t.Errorf("%s: %s arithmetic, with notices %v", name, res.Arithmetic, res.Notices())
		}
		c.opt.Arithmetic = Exact
		if _, err := Train(t.Context(), c.data, c.opt); !errors.Is(err, message.New("train:cannot_be_exact")) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTenThousandDecimalsAreExactInMemoryAndStreamed(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	d := randomData(rng, 1000, 10)
	for k, v := range d.X.Values {
		d.X.Values[k] = float64(int(v*1000)) / 1000
	}
	d.Weights = nil
	opt := Options{Rate: 0.01, Arithmetic: Exact}
	stream := func(int) iter.Seq2[*Dataset, error] { return func(yield func(*Dataset, error) bool) { yield(d, nil) } }
	near(t, "streamed", must(TrainStream(t.Context(), stream, opt)).Last, must(Train(t.Context(), d, opt)).Last, 0)
}

func TestARunStopsAfterSoManyUpdates(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 10))
		e := randomExercise(rng)
		steps, _ := e.byHand()
		steps = slices.DeleteFunc(steps, func(s Step) bool { return !s.Updated })
		if e.opt.Rule == Batch || len(steps) == 0 {
			continue
		}
		e.opt.MaxUpdates = 1 + rng.IntN(len(steps))
		res := must(Train(t.Context(), e.data, e.opt))
		near(t, fmt.Sprint("seed ", seed), res.Last, steps[e.opt.MaxUpdates-1].After, 0)
		right := rowsRight(res.Model, e.data) == len(e.rows)
		if res.Updates != e.opt.MaxUpdates || right != (res.Stop == Converged) || res.Stop == EpochLimit {
			t.Fatalf("seed %d: %s after %d updates of %d", seed, res.Stop, res.Updates, e.opt.MaxUpdates)
		}
	}
}

func TestThePocketKeepsTheBestOfFiftyUpdatesOnFiveHundredRows(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 11))
		x, classes := randomData(rng, 500, 4).X, make([]int, 500)
		for i := range classes {
			if (x.Values[4*i] > 0) != (rng.IntN(10) == 0) {
				classes[i] = 1
			}
		}
		d, most := must(FromMatrix(x, classes)), 0
		res := must(Train(t.Context(), d, Options{Rule: Pocket, MaxUpdates: 50, Seed: seed, OnStep: func(s Step) {
			if s.Updated {
				most = max(most, rowsRight(&Model{Labels: d.Labels, Layer: s.After}, d))
			}
		}}))
		if right := rowsRight(res.Model, d); right < most || !res.BestOfAll {
			t.Errorf("seed %d: %d rows right, and the run met %d", seed, right, most)
		}
	}
}

func TestNoEpochsKeepTheStart(t *testing.T) {
	for _, rule := range []Rule{Online, Batch, Pocket, Averaged} {
		for bias, stop := range map[float64]Stop{-0.8: Converged, -0.7: EpochLimit} {
			start, steps := Layer{Weights: [][]float64{{0.7, 0.1}}, Bias: []float64{bias}}, 0
			opt := Options{Rule: rule, Start: &start, KeepStart: true, OnStep: func(Step) { steps++ }}
			if rule == Averaged || rule == Pocket { // In float64, 0.7 + 0.1 falls short of 0.8.
				stop = EpochLimit
			}
			res := must(Train(t.Context(), andGate(), opt))
			near(t, string(rule), res.Model.Layer, start, 0)
			if res.Stop != stop || res.Epochs != 0 || res.Updates != 0 || steps != 4 {
				t.Errorf("%s, b = %v: %s after %d epochs, %d updates and %d steps", rule, bias, res.Stop, res.Epochs, res.Updates, steps)
			}
		}
	}
}
