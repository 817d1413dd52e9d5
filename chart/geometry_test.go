package chart

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/separate"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

func sixPoints() *perceptron.Dataset {
	return must(perceptron.NewDataset([][]float64{{-9, 15}, {1, -8}, {-12, 4}, {-4, 5}, {0, 11}, {5, 9}}, []int{0, 1, 0, 0, 0, 1}))
}

func xorRows() *perceptron.Dataset {
	return must(perceptron.NewDataset([][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, []int{0, 1, 1, 0}))
}

func modelOf(d *perceptron.Dataset, weights [][]float64, bias ...float64) *perceptron.Model {
	return &perceptron.Model{Labels: d.Labels, Encoder: withEncoder(d).Encoder, Layer: perceptron.Layer{Weights: weights, Bias: bias}}
}

// randomCase has rows whose classes have nothing to do with the model.
func randomCase(random *rand.Rand, inputs, classes, labels int) (*perceptron.Model, *perceptron.Dataset) {
	draw := func(n int) []float64 {
		values := make([]float64, n)
		for j := range values {
			values[j] = random.NormFloat64()
		}
		return values
	}
	rows, columns := make([][]float64, 40), make([][]int, labels)
	for i := range rows {
		rows[i] = draw(inputs)
		for k := range columns {
			columns[k] = append(columns[k], i>>k%classes)
		}
	}
	d := must(perceptron.NewDataset(rows, columns...))
	weights := make([][]float64, layer.Neurons(d.Labels))
	for k := range weights {
		weights[k] = draw(inputs)
	}
	return modelOf(d, weights, draw(layer.Neurons(d.Labels))...), d
}

func sceneOf(m *perceptron.Model, d *perceptron.Dataset, opt Options) (*sample, *scene) {
	s := must(sampleFor(m, d, opt))
	return s, s.outcome(m)
}

func flatOf(sc *scene) *flatView { return sc.flatView(sc.axes[0], sc.axes[1]) }

// along returns the corners of the lines of that name, in the data's units.
func along(v *flatView, name string) (corners []xy) {
	for _, t := range v.trails {
		for _, corner := range slices.Concat(t.lines...) {
			if t.name == name {
				corners = append(corners, xy{v.x.at(corner.x), v.y.at(corner.y)})
			}
		}
	}
	return corners
}

func inside(p xy, convex polygon) bool {
	area := 0.0
	for i, a := range convex {
		b := convex[(i+1)%len(convex)]
		if area += a.cross(b); b.sub(a).cross(p.sub(a)) < 0 {
			return false
		}
	}
	return area > 1e-12
}

// shadedAs returns the class whose region is painted under a place, or -1.
func shadedAs(v *flatView, at vec) int {
	return slices.IndexFunc(v.patches, func(p patch) bool {
		return slices.ContainsFunc(p.shapes, func(shape polygon) bool { return inside(v.share(at), shape) })
	})
}

func predicted(s *sample, m *perceptron.Model, row int) int {
	own, _, _ := m.ClassifyRows(s.x.Range(row, row+1), 1, false)
	return slices.IndexFunc(s.codes, func(code []int) bool { return slices.Equal(code, own) })
}

func TestBoundaryFollowsItsEquationAcrossTheFrame(t *testing.T) {
	for _, c := range []struct{ wx, wy, b float64 }{{7, -3.4, -0.4}, {1, 0, -1}, {0, -2, 6}} {
		d := sixPoints()
		_, sc := sceneOf(modelOf(d, [][]float64{{c.wx, c.wy}}, c.b), d, Options{})
		v := flatOf(sc)
		ends := along(v, "boundary")
		if len(ends) != 2 || ends[0] == ends[1] {
			t.Fatalf("%v: the line is %v", c, ends)
		}
		for _, p := range ends {
			onFrame := near(p.x, v.x.low) || near(p.x, v.x.high) || near(p.y, v.y.low) || near(p.y, v.y.high)
			if !near(c.wx*p.x+c.wy*p.y+c.b, 0) || !onFrame {
				t.Errorf("%v: the line ends at %v", c, p)
			}
		}
	}
}

func TestAbsentBoundaryIsExplained(t *testing.T) {
	d := sixPoints()
	for why, m := range map[string]*perceptron.Model{
		"every weight is 0":   modelOf(d, [][]float64{{0, 0}}, 0),
		"No boundary in view": modelOf(d, [][]float64{{1, 0}}, 1000),
	} {
		_, sc := sceneOf(m, d, Options{})
		v := flatOf(sc)
		if line := along(v, "boundary"); line != nil || shadedAs(v, vec{}) != 1 {
			t.Errorf("%s: the line is %v and the shade is that of class %d", why, line, shadedAs(v, vec{}))
		}
		if notes := strings.Join(sc.panel().notes, "\n"); !strings.Contains(notes, why) || strings.Count(notes, "No boundary") != 1 {
			t.Errorf("the notes are %q", notes)
		}
	}
}

// Both in the plane and in a projection, the shade under a row is the model's answer.
func TestEveryRowLiesInTheRegionOfItsPrediction(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ inputs, classes, labels int }{{2, 2, 1}, {2, 3, 1}, {2, 6, 1}, {2, 2, 2}, {2, 2, 3}, {7, 2, 1}, {7, 3, 1}, {7, 2, 2}} {
		for range 10 {
			m, d := randomCase(random, c.inputs, c.classes, c.labels)
			s, sc := sceneOf(m, d, Options{})
			v := flatOf(sc)
			for i, dot := range sc.dots {
				want := predicted(s, m, i)
				if got := shadedAs(v, dot.at); got != want || (dot.marks&wrong != 0) != (want != dot.class) {
					t.Fatalf("%+v: a row of class %d, predicted as %d, lies in region %d with marks %b", c, dot.class, want, got, dot.marks)
				}
			}
		}
	}
}

func TestProjectionOfManyNeuronsPutsWrongRowsOnTheLeft(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for _, c := range [][2]int{{5, 1}, {2, 3}} {
		m, d := randomCase(random, 7, c[0], c[1])
		s, sc := sceneOf(m, d, Options{})
		for i, dot := range sc.dots {
			if (dot.at[0] < 0) != (predicted(s, m, i) != dot.class) {
				t.Errorf("%v: row %d is at %v", c, s.rows[i], dot.at)
			}
		}
	}
}

func TestLiftedBoundaryIsTheCircle(t *testing.T) {
	d := must(perceptron.NewDataset([][]float64{{0, 0}, {2, 2}, {-2, -2}}, []int{0, 1, 1}))
	d.Encoder = fitting.Plain(2, 1, false)
	if err := fitting.Lift(d.Encoder, feature.Polynomial(2), nil, 0); err != nil {
		t.Fatal(err)
	}
	d.X, _ = d.Encoder.Lift(t.Context(), nil, d.X, 1)
	_, sc := sceneOf(modelOf(d, [][]float64{{0, 0, 1, 0, 1}}, -1), d, Options{})
	v := flatOf(sc)
	line, length := along(v, "boundary"), 0.0
	for i, p := range line {
		if length += p.sub(line[max(0, i-1)]).length(); math.Abs(p.length()-1) > 0.002 {
			t.Fatalf("%v is not on the unit circle", p)
		}
	}
	if math.Abs(length-2*math.Pi) > 0.01 {
		t.Errorf("the line is %v long", length)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		p := xy{v.x.at(random.Float64()), v.y.at(random.Float64())}
		if got, want := shadedAs(v, vec{p.x, p.y}), min(1, int(p.length())); got != want && math.Abs(p.length()-1) > 0.002 {
			t.Fatalf("%v is shaded as class %d", p, got)
		}
	}
}

func TestOneAddedInputGetsAnAxis(t *testing.T) {
	d := xorRows()
	d.Encoder = fitting.Plain(2, 1, false)
	d.Encoder.Products = [][]int{{0, 1}}
	d.X, _ = d.Encoder.Lift(t.Context(), nil, d.X, 1)
	m := modelOf(d, [][]float64{{1, 1, -3}}, -1)
	s, sc := sceneOf(m, d, Options{})
	space := s.unfolded(m)
	if len(s.panels(m, sc)) != 2 || space.axes[2].name != "x1*x2" {
		t.Fatalf("the axes are %v", space.axes)
	}
	for _, dot := range space.dots {
		if dot.at[2] != dot.at[0]*dot.at[1] || dot.marks != 0 {
			t.Errorf("a row is drawn as %+v", dot)
		}
	}
}

func TestPanesLieInTheirPlanes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	checked := 0
	for range 20 {
		m, d := randomCase(random, 3, 2, 2)
		_, sc := sceneOf(m, d, Options{})
		facets, _ := sc.facets()
		for k, facet := range facets {
			for _, corner := range facet {
				net := m.Bias[k]
				for j, share := range corner.at {
					net += m.Weights[k][j] * sc.axes[j].at(share)
				}
				if checked++; !near(net, 0) {
					t.Fatalf("a corner of pane %d has the net input %v", k, net)
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d corners were drawn", checked)
	}
}

func TestMarginBandTouchesTheSupportRows(t *testing.T) {
	d := sixPoints()
	m := must(perceptron.Train(t.Context(), d, perceptron.Options{Rule: perceptron.MaxMargin})).Model
	s, sc := sceneOf(m, d, Options{})
	for i, dot := range sc.dots {
		if row := s.rows[i]; (dot.marks == support) != (row == 4 || row == 5) {
			t.Errorf("row %d has the marks %b", row, dot.marks)
		}
	}
	// The nearest rows are (0, 11) and (5, 9), so the band's edges pass through them at right angles to (5, -2).
	ends := along(flatOf(sc), "margin")
	var levels []float64
	for _, p := range ends {
		levels = append(levels, 5*p.x-2*p.y)
	}
	if slices.Sort(levels); !slices.EqualFunc(levels, []float64{-22, -22, 7, 7}, near) {
		t.Errorf("the band's edges end at %v", ends)
	}
}

func TestWitnessOfXOR(t *testing.T) {
	d := withEncoder(xorRows())
	sc := must(verdictScene(d, must(d.Separate(t.Context(), 0, separate.Options{})), Options{}))
	if *sc.witness != (vec{0.5, 0.5}) || !slices.Equal(sc.hulls[0], []vec{{0, 0}, {1, 1}}) || !slices.Equal(sc.hulls[1], []vec{{0, 1}, {1, 0}}) {
		t.Errorf("the witness is %v, in the hulls %v", sc.witness, sc.hulls)
	}
}

func TestWitnessLiesInBothHulls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for _, inputs := range []int{2, 2, 2, 5, 5} {
		_, d := randomCase(random, inputs, 2, 1)
		sc := must(verdictScene(withEncoder(d), must(d.Separate(t.Context(), 0, separate.Options{})), Options{}))
		for class, corners := range sc.hulls {
			var shape polygon
			for _, c := range corners {
				shape = append(shape, xy{c[0], c[1]}.times(1+1e-9))
			}
			if !inside(xy{sc.witness[0], sc.witness[1]}, shape) {
				t.Errorf("%d inputs: %v is outside the hull of class %d", inputs, *sc.witness, class)
			}
		}
	}
}

func TestScaledRunIsDrawnInTheDataUnits(t *testing.T) {
	d := must(perceptron.NewDataset([][]float64{{1000}, {3000}}, []string{"a", "b"}))
	m := must(perceptron.Train(t.Context(), d, perceptron.Options{Rule: perceptron.Averaged})).Model
	_, sc := sceneOf(m, d, Options{})
	ends := along(sc.flatView(sc.axes[0], axis{span: span{0, 1}}), "boundary")
	if x := sc.axes[0]; x.low > 1000 || x.high < 3000 || len(ends) != 2 || !near(ends[0].x, ends[1].x) || !(1000 < ends[0].x && ends[0].x <= 3000) {
		t.Errorf("the axis is %v and the boundary %v", x, ends)
	}
}

func TestSampleKeepsRareAndExtremeRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	rows, classes := make([][]float64, 200_000), make([]int, 200_000)
	for i := range rows {
		rows[i] = []float64{random.Float64(), random.Float64()}
	}
	rows[777], classes[5], classes[150_000] = []float64{0.5, 90}, 1, 1
	d := must(perceptron.NewDataset(rows, classes))
	s, sc := sceneOf(modelOf(d, [][]float64{{1, 1}}, -100), d, Options{})
	for _, row := range []int{5, 777, 150_000} {
		if !slices.Contains(s.rows, row) {
			t.Errorf("row %d is not shown", row)
		}
	}
	if notes := strings.Join(sc.notes, "\n"); len(s.rows) > 1.1*maxDots || !strings.Contains(notes, "199,998 of 200,000 rows right (99.9%); a sample of") {
		t.Errorf("%d rows are shown, under %q", len(s.rows), notes)
	}
}

func TestTicksAreDistinctAndWithinTheAxis(t *testing.T) {
	for _, reach := range []span{{-12, 5}, {0, 1e-7}, {1.7e9, 1.7e9 + 3}, {-1e150, 1e150}, {5, 5}, {0, 0}, {0.1, 0.1000001}} {
		a := axis{span: reach.padded(0.07)}
		values, labels := a.ticks(8)
		if len(values) < 2 || len(slices.Compact(slices.Clone(labels))) != len(labels) || a.share(values[0]) < -1e-6 || a.share(values[len(values)-1]) > 1+1e-6 {
			t.Errorf("%v has the ticks %q", reach, labels)
		}
	}
}

func TestBarsAreChosenOnTheScaleOfLearning(t *testing.T) {
	m := &perceptron.Model{Encoder: fitting.Plain(4, 1, false)}
	m.Weights, m.Bias = [][]float64{{500, -2, 1, 0.1}}, []float64{0}
	m.Training.Scaler = &feature.Scaler{Factor: []float64{1000, 1, 1, 0.01}}
	if got := heaviest(m, 2); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("the inputs are %v", got)
	}
}

func TestHullOfManyPointsHoldsThemAll(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, draw := range []func() float64{random.NormFloat64, func() float64 { return float64(random.IntN(5)) }} {
		points := make([]xy, 5000)
		for i := range points {
			points[i] = xy{draw(), draw()}
		}
		var growing growingHull
		for _, p := range points {
			growing.add(p)
		}
		corners := growing.settle()
		for k, from := range corners {
			edge := corners[(k+1)%len(corners)].sub(from)
			if slices.ContainsFunc(points, func(p xy) bool { return edge.cross(p.sub(from)) < 0 }) {
				t.Fatalf("a point lies beyond the edge from %v", from)
			}
		}
	}
}
