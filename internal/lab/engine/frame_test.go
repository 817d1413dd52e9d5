package engine

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/lesson"
)

func TestTheSixPoints(t *testing.T) {
	c := newClient(t)
	s := c.lesson("points")
	if f := c.frame(s, 0); f.Kind != "start" || f.NextUpdate != 7 || !slices.Equal(f.After.Wrong, []int{0, 2, 3, 4}) {
		t.Errorf("the start is %+v", f)
	}
	if f := c.frame(s, 3); f.Shown.Row != 2 || !near(f.Shown.Error, -1) || !near(f.Sum.Weights[0], 21, -19) || !near(f.After.Weights[0], 0, 0) {
		t.Errorf("step 3 shows %+v, with the sum %v", f.Shown, f.Sum)
	}
	if f := c.frame(s, 7); f.Kind != "batch" || !near(f.Sum.Weights[0], 25, -35) || !near(f.After.Weights[0], 5, -7) {
		t.Errorf("step 7 is %+v", f)
	}
	f := c.frame(s, -1)
	if !near(f.After.Weights[0], 7, -3.4) || !near(f.After.Bias, -0.4) || len(f.After.Wrong) > 0 ||
		f.Course.Epochs != 3 || !slices.Equal(f.Course.Errors, []int{4, 1, 1, 0}) || !slices.Equal(f.Course.Ends, []int{7, 14, 21, 27}) {
		t.Errorf("the end is %+v", f)
	}

	lines := strings.Split(c.download(s, "csv"), "\n")
	if len(lines) != 26 || !strings.HasSuffix(lines[6], ",5,-7,-0.8") || !strings.Contains(c.download(s, "tex"), "3.4") {
		t.Errorf("the trace is %q", lines)
	}
}

// Each frame must start where the one before ended, and its net inputs must come from those weights.
func TestFramesFollowOneAnother(t *testing.T) {
	c := newClient(t)
	for _, rule := range []perceptron.Rule{perceptron.Online, perceptron.Batch, perceptron.Margin, perceptron.Pocket, perceptron.Averaged} {
		s := noise(7, 2, 3)
		s.Settings = Settings{"rule": rule, "epochs": 2, "random": true, "seed": 5, "lift": "poly:2"}
		last := c.frame(s, 0)
		for step := 1; step <= last.Course.Steps; step++ {
			f, nets := c.frame(s, step), make([]float64, 3)
			if !reflect.DeepEqual(f.Before.Layer, last.After.Layer) {
				t.Fatalf("%s: step %d starts from %v, not %v", rule, step, f.Before.Layer, last.After.Layer)
			}
			if f.Shown != nil {
				if (&layer.Scorer{Layer: f.Before.Layer}).Row(nets, f.Shown.Input, nil); !near(nets, f.Shown.Net...) {
					t.Errorf("%s: step %d has net inputs %v, but its weights give %v", rule, step, f.Shown.Net, nets)
				}
			}
			last = f
		}
		model, err := perceptron.Read(strings.NewReader(c.download(s, "model")))
		if err != nil || !reflect.DeepEqual(model.Layer, last.After.Layer) {
			t.Errorf("%s: the last frame is not the model: %v", rule, err)
		}
	}
}

func TestVerdicts(t *testing.T) {
	c := newClient(t)
	p := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: c.lesson("points"), View: plane}).Proofs[0]
	if !*p.Separable || !slices.Equal(p.Support, []int{4, 5}) || !near([]float64{4 * p.Margin * p.Margin}, 29) {
		t.Errorf("the six points: %+v", p)
	}

	xor := c.lesson("xor")
	p = ask[verdictAnswer](c, "verdict", verdictRequest{Setup: xor, View: plane}).Proofs[0]
	if *p.Separable || len(p.Witness) != 4 || p.Witness[0].Share != "1/2" || !near(p.Point, 0.5, 0.5) {
		t.Errorf("XOR: %+v", p)
	}
	xor.Settings["rule"] = perceptron.MaxMargin
	if f := c.frame(xor, -1); f.Course.Stop != "inseparable" || f.Step != 0 {
		t.Errorf("XOR has a margin: %+v", f)
	}
	c.refuses("download", runRequest{Setup: text(xor), What: "model"}, "not linearly separable")

	xor.Settings["lift"] = "auto"
	v := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: xor, View: plane})
	g := v.Proofs[0].Band.Grid
	corners := []float32{g.Nets[0], g.Nets[g.Cells], g.Nets[len(g.Nets)-1-g.Cells], g.Nets[len(g.Nets)-1]}
	if !slices.Equal(v.Shape.Inputs, []string{"p1", "p2", "p1*p2"}) || !slices.Equal(corners, []float32{-1, 1, 1, -1}) {
		t.Errorf("lifted XOR has inputs %v, and scores %v at its corners", v.Shape.Inputs, corners)
	}
	if f := c.frame(xor, -1); !near(f.After.Heights, 0, 0, 0, 1) {
		t.Errorf("lifted XOR has heights %v", f.After.Heights)
	}
}

// The middle one of three classes on a line cannot be split from the rest, yet argmax gets it right.
func TestTheVerdictAsksWhatTheRuleNeeds(t *testing.T) {
	c := newClient(t)
	s, line := c.open("three.csv", "x,class\n1,low\n2,mid\n3,top\n", nil), view{Axes: [2]int{0, -1}}
	if proofs := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: s, View: line}).Proofs; len(proofs) != 3 || !*proofs[0].Separable || *proofs[1].Separable {
		t.Errorf("each against the rest: %+v", proofs)
	}
	s.Settings["multiclass"] = perceptron.Argmax
	if proofs := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: s, View: line}).Proofs; len(proofs) != 1 || !*proofs[0].Separable {
		t.Errorf("argmax: %+v", proofs)
	}
}

func TestALineByHandIsJudged(t *testing.T) {
	c := newClient(t)
	hand := weights{Layer: perceptron.Layer{Weights: [][]float64{{1, 0}}, Bias: []float64{4}}}
	if got := ask[look](c, "look", verdictRequest{Setup: c.lesson("points"), View: plane, Held: &hand}); !slices.Equal(got.Wrong, []int{3, 4}) {
		t.Errorf("x ≥ -4 gets rows %v wrong", got.Wrong)
	}
	if got := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: c.lesson("points"), View: plane, Held: &hand}); !slices.Equal(got.Look.Wrong, []int{3, 4}) {
		t.Errorf("beside a verdict, it gets rows %v wrong", got.Look.Wrong)
	}
}

// The plane that the page draws past three inputs must leave each point on its true side.
func TestHeightsCompleteTheNetInput(t *testing.T) {
	c := newClient(t)
	s := c.lesson("faces")
	f, net := ask[frame](c, "frame", runRequest{Setup: text(s), View: view{Axes: [2]int{3, 1}}, Step: -1}), make([]float64, 1)
	for i, cells := range s.Data.Rows {
		var row []float64
		for _, c := range cells {
			row = append(row, float64(c))
		}
		w := f.After.Weights[0]
		if (&layer.Scorer{Layer: f.After.Layer}).Row(net, row, nil); !near(net, w[3]*row[3]+w[1]*row[1]+f.After.Heights[i]+f.After.Bias[0]) {
			t.Errorf("row %d has the height %v", i+1, f.After.Heights[i])
		}
	}
}

func TestEveryLessonDownloadsAsAFigure(t *testing.T) {
	c := newClient(t)
	for _, l := range lesson.All() {
		if svg := c.download(c.lesson(l.Name), "svg"); !strings.Contains(svg, "<svg") {
			t.Errorf("%s: %.80s", l.Name, svg)
		}
	}
	for format, start := range map[string]string{"png": "\x89PNG", "pdf": "%PDF", "gif": "GIF8"} {
		if got := c.download(c.lesson("points"), format); !strings.HasPrefix(got, start) {
			t.Errorf("%s: %.8q", format, got)
		}
	}
}

// With its axes swapped, a file's figure is that of the file with its columns swapped, but for the equation.
func TestAFigureHasTheAxesOfThePage(t *testing.T) {
	c := newClient(t)
	figure := func(file, lift string, axes [2]int) string {
		s := c.open("a.csv", file, nil)
		s.Settings["lift"], s.Settings["epochs"] = lift, 5
		svg := ask[download](c, "download", runRequest{Setup: text(s), View: view{Axes: axes}, What: "svg"}).Bytes
		return regexp.MustCompile(`<text[^>]*>[^<]* = 0</text>`).ReplaceAllString(string(svg), "")
	}
	const file, swapped = "u,v,t\n1,20,a\n2,50,a\n6,10,b\n7,40,b\n", "v,u,t\n20,1,a\n50,2,a\n10,6,b\n40,7,b\n"
	if got := figure(file, "", [2]int{1, 0}); got != figure(swapped, "", [2]int{0, 1}) || got == figure(file, "", [2]int{0, 1}) {
		t.Errorf("the figure is %s", got)
	}
}

// AND at rate 0.1 meets n = 0, which float64 misses.
func TestEveryNumberOfAnExactRunIsThatOfTheHand(t *testing.T) {
	c := newClient(t)
	s := c.open("and.csv", "a,b,t\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", nil)
	s.Settings["rate"] = 0.1
	f := c.frame(s, -1)
	if !f.Course.Exact || len(f.Course.Notices) != 1 || string(text(f.After.Layer)) != `{"weights":[[0.2,0.1]],"bias":[-0.3]}` {
		t.Errorf("%+v", f)
	}
	s.Settings["arithmetic"] = perceptron.Float64
	if rounded := c.frame(s, -1).Course; rounded.Exact || rounded.Epochs == f.Course.Epochs {
		t.Errorf("%+v", rounded)
	}

	s = c.open("tie.csv", "a,b,t\n0.1,0.7,1\n0.2,0.1,0\n0.1,0.2,0\n", nil)
	hand, v := weights{Layer: perceptron.Layer{Weights: [][]float64{{1, 1}}, Bias: []float64{-0.8}}}, plane
	s.Settings["start"], v.Asked = &hand, [][]cell{{0.7, 0.1}}
	for _, got := range []look{ask[look](c, "look", verdictRequest{Setup: s, View: v, Held: &hand}), ask[frame](c, "frame", runRequest{Setup: text(s), View: v, Step: 0}).After} {
		if len(got.Wrong) > 0 || got.Answers[0].Net[0] != 0 || got.Answers[0].Values[0] != "1" {
			t.Errorf("on the line: %+v", got)
		}
	}
	s.Settings = Settings{"rule": perceptron.Batch}
	if sum := c.frame(s, 3).Sum.Weights[0]; !slices.Equal(sum, []float64{-0.3, -0.3}) {
		t.Errorf("the batch sum is %v", sum)
	}
}

func TestTheDualRuleShowsItsAlpha(t *testing.T) {
	c := newClient(t)
	s := c.open("a.csv", "a,b,t\n3,3,1\n4,3,1\n1,1,-1\n", nil)
	s.Settings["rule"] = perceptron.Dual
	if got := string(text(c.frame(s, 3).Dual)); got != `{"before":[[1,0,0]],"after":[[1,0,1]],"products":[6,7,2],"gram":[[18,21,6],[21,25,7],[6,7,2]]}` {
		t.Errorf("step 3 has %s", got)
	}
	if f := c.frame(s, -1); !near(f.Dual.After[0], 2, 0, 5) || f.Course.Updates != 7 {
		t.Errorf("the end has %+v", f.Dual)
	}
}

func TestTheCurveCountsRows(t *testing.T) {
	c := newClient(t)
	s := c.open("a.csv", "x,y,t\n1,2,a\n4,1,b\n2,7,c\n", nil)
	if got := c.frame(s, -1).Course.Errors; got[0] != 3 || got[len(got)-1] != 0 {
		t.Errorf("the three rows make the errors %v", got)
	}
}

func TestEachClassKeepsItsStartWeights(t *testing.T) {
	c := newClient(t)
	s := c.open("a.csv", "x,k,t\n1,u,a\n4,v,b\n2,w,c\n5,w,d\n", nil)
	shape := c.frame(s, 0).Shape
	start := perceptron.Layer{Weights: [][]float64{{1, 1, 1, 1}, {2, 2, 2, 2}, {3, 4, 5, 6}, {7, 8, 9, 10}}, Bias: []float64{1, 2, 3, 4}}
	s.Settings["start"] = &weights{start, shape.Neurons, shape.Inputs}
	s.Data.Rows, s.Data.Y = slices.Delete(s.Data.Rows, 1, 2), slices.Delete(s.Data.Y, 1, 2)
	want := perceptron.Layer{Weights: [][]float64{{1, 1, 1}, {3, 4, 6}, {7, 8, 10}}, Bias: []float64{1, 3, 4}}
	if got := c.frame(s, 0).After.Layer; !reflect.DeepEqual(got, want) {
		t.Errorf("without class b and category v the start is %v, want %v", got, want)
	}
}

func TestAPointThatIsAskedAboutIsNotLearnt(t *testing.T) {
	c := newClient(t)
	s, v := c.lesson("points"), plane
	v.Asked = [][]cell{{1, 1}, {0, 2}}
	f := ask[frame](c, "frame", runRequest{Setup: text(s), View: v, Step: -1})
	got := f.After.Answers
	if !near(f.After.Weights[0], 7, -3.4) || !near(got[0].Net, 3.2) || got[0].Values[0] != "1" || !near(got[1].Output, 0) || got[1].Values[0] != "0" {
		t.Errorf("%v gives %+v", f.After.Layer, got)
	}
}

func TestEachFactorExplainsItsStep(t *testing.T) {
	c := newClient(t)
	s := c.open("a.csv", "x,y,t\n1,2,a\n4,1,b\n2,7,c\n0,0,a\n", nil)
	for _, settings := range []Settings{
		{"strict": true}, {"fixedBias": true}, {"multiclass": "all-rivals", "transfer": "hardlims"},
		{"rule": "batch", "margin": 0}, {"rule": "batch", "margin": 2, "multiclass": "all-rivals"},
	} {
		settings["epochs"], s.Settings = 3, settings
		for at := 1; at <= c.frame(s, 0).Course.Steps; at++ {
			f := c.frame(s, at)
			for k, before := range f.Before.Weights {
				want, bias := slices.Clone(before), f.Before.Bias[k]
				switch {
				case f.Kind == "batch":
					want, bias = []float64{want[0] + f.Sum.Weights[k][0], want[1] + f.Sum.Weights[k][1]}, bias+f.Sum.Bias[k]
				case f.Sum == nil:
					e, p := f.Shown.Factor[k], f.Shown.Input
					want, bias = []float64{want[0] + e*p[0], want[1] + e*p[1]}, bias+e
				}
				if settings["fixedBias"] == true {
					bias = 0
				}
				if !near(f.After.Weights[k], want...) || f.After.Bias[k] != bias {
					t.Fatalf("%v: step %d gives neuron %d %v, want %v and %v", settings, at, k, f.After.Layer, want, bias)
				}
			}
		}
	}
}

func TestADeclaredClassNeedsNoPoints(t *testing.T) {
	c := newClient(t)
	for file, classes := range map[string][]string{"1,2,1\n3,1,0\n": {"0,1,2"}, "1,2,1\n3,1,1\n": nil} {
		s := c.open("a.csv", "x,y,t\n"+file, Flags{"classes": classes})
		for _, multiclass := range []string{"ovr", "argmax"} {
			s.Settings["multiclass"] = multiclass
			got := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: s, View: plane})
			if len(got.Shape.Fires) != len(s.Data.Classes) || slices.ContainsFunc(got.Shape.Fires, func(f []bool) bool { return f == nil }) ||
				slices.ContainsFunc(got.Proofs, func(p proof) bool { return !*p.Separable }) {
				t.Errorf("%q under %s: %s", file, multiclass, text(got))
			}
			if f := c.frame(s, -1); f.Course.Stop != perceptron.Converged {
				t.Errorf("%q under %s stops at %s", file, multiclass, f.Course.Stop)
			}
		}
	}
}
