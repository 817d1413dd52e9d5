package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/separate"
)

func written(t *testing.T, f *Figure, format Format) (*bytes.Buffer, string) {
	t.Helper()
	var out bytes.Buffer
	notice, err := f.Write(&out, format)
	if err != nil {
		t.Fatal(err)
	}
	return &out, notice
}

// texts returns the words of a figure, which must be well-formed as SVG.
func texts(t *testing.T, f *Figure) (all []string) {
	t.Helper()
	svg, _ := written(t, f, SVG)
	if strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
		t.Fatal("a place in the figure is not a number")
	}
	for decoder := xml.NewDecoder(svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			all = append(all, string(text))
		}
	}
}

func wantTexts(t *testing.T, f *Figure, want ...string) {
	t.Helper()
	got := texts(t, f)
	for _, text := range want {
		if !slices.Contains(got, text) {
			t.Errorf("%q is not among %q", text, got)
		}
	}
}

func batchRun(t *testing.T) (*perceptron.Result, *Recording) {
	opt := perceptron.Options{Rule: perceptron.Batch, Rate: 0.2}
	recording := Record(&opt)
	return must(perceptron.Train(t.Context(), sixPoints(), opt)), recording
}

func TestStandardFigure(t *testing.T) {
	res, _ := batchRun(t)
	wantTexts(t, must(Training(res, sixPoints(), Options{})),
		"7 x1 − 3.4 x2 − 0.4 = 0", "6 of 6 rows right (100%)", "label = 0", "label = 1", "boundary", "Error over 3 epochs", "Mean absolute error")
	wantTexts(t, must(Training(res, sixPoints(), Options{Language: Simplified})), "决策边界", "误差曲线：训练 3 轮", "6 个样本中分对 6 个（100%）")
	wantTexts(t, must(Training(res, sixPoints(), Options{Language: Traditional})), "決策邊界", "誤差曲線：訓練 3 回合")
}

func TestEquationFarFromTheOriginKeepsItsDigits(t *testing.T) {
	d := must(perceptron.NewDataset([][]float64{{1700000000}, {1700000003}}, []int{0, 1}))
	wantTexts(t, must(Boundary(modelOf(d, [][]float64{{1}}, -1700000001.5), d, Options{})), "x1 − 1700000001.5 = 0")
}

func TestPixelsShowTheRowsAndTheRegions(t *testing.T) {
	res, _ := batchRun(t)
	_, sc := sceneOf(res.Model, sixPoints(), Options{})
	sc.square = false // so that the frame below has the scene's own axes
	f := newFigure(English, sc.panel())
	out, _ := written(t, f, PNG)
	picture := must(png.Decode(out))

	p := &pen{typesetter: &typesetter{fonts: fonts}}
	page := p.arrange(f.rows)
	top := page.size.y - margin - page.cells[0].head
	frame := p.newFrame(box{span{margin, margin + standardSize.x}, span{top - standardSize.y, top}}, sc.axes[0], sc.axes[1])
	for at, want := range map[xy]color.NRGBA{
		{-9, 15}: colourOf(0), {1, -8}: colourOf(1), {-10, -5}: tint(colourOf(0), shading), {6, 0}: tint(colourOf(1), shading), {0, -0.4 / 3.4}: ink,
	} {
		place := frame.place(at.x, at.y)
		if got := color.NRGBAModel.Convert(picture.At(int(place.x*2.5), int((page.size.y-place.y)*2.5))); got != want {
			t.Errorf("the colour at %v is %v, not %v", at, got, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{`<b>&amp;`, `$x^2$ 100%`}
	d := must(perceptron.NewDataset([][]float64{{0, 1}, {1, 0}}, []string{"</text>", "\\(a\x00b"}))
	d = withEncoder(d)
	d.Encoder.Columns[0].Name, d.Encoder.Columns[1].Name = names[0], names[1]
	m := modelOf(d, [][]float64{{1, -1}}, 0)
	f := must(Boundary(m, d, Options{}))
	wantTexts(t, f, append(names, "</text>", `\(a b`)...)
	wantTexts(t, must(Network(m, Options{})), names...)
	if pdf, notice := written(t, f, PDF); !strings.HasPrefix(pdf.String(), "%PDF-") || notice != "" {
		t.Errorf("the PDF starts %.8q, with the notice %q", pdf, notice)
	}
}

func TestMissingFontIsNamed(t *testing.T) {
	none := newGlyphCache(noFonts)
	res, _ := batchRun(t)
	for _, c := range []struct {
		language Language
		format   Format
		advice   bool
	}{{Simplified, PNG, true}, {Traditional, PDF, true}, {Simplified, SVG, false}, {English, PDF, false}} {
		notice := must(must(Training(res, sixPoints(), Options{Language: c.language})).write(io.Discard, c.format, none))
		if strings.Contains(notice, "fonts-noto-cjk") != c.advice || !c.advice && notice != "" {
			t.Errorf("%+v: the notice is %q", c, notice)
		}
	}
}

func TestChineseHasShapesOfItsOwn(t *testing.T) {
	first, second := fonts.glyph(glyphKey{char: '甲'}, true), fonts.glyph(glyphKey{char: '乙'}, true)
	if first.missing {
		t.Skip("no Chinese font is installed")
	}
	if len(second.outline) == 0 || len(first.outline) == len(second.outline) || first.advance != 1 {
		t.Errorf("the outlines have %d and %d parts, and a width of %v", len(first.outline), len(second.outline), first.advance)
	}
}

func TestAnimationHasAFrameForEachUpdate(t *testing.T) {
	res, recording := batchRun(t)
	f := must(recording.Animate(res, sixPoints(), Options{}))
	var equations []string
	for _, frame := range f.earlier {
		equations = append(equations, frame[0].notes[0])
	}
	want := []string{"No boundary: every weight is 0", "5 x1 − 7 x2 − 0.8 = 0", "6 x1 − 5.2 x2 − 0.6 = 0", "7 x1 − 3.4 x2 − 0.4 = 0"}
	out, _ := written(t, f, GIF)
	if frames := len(must(gif.DecodeAll(out)).Image); frames != 5 || !slices.Equal(equations, want) {
		t.Errorf("%d frames show %q", frames, equations)
	}
}

func TestLongRecordingIsThinned(t *testing.T) {
	steps := 0
	opt := perceptron.Options{OnStep: func(perceptron.Step) { steps++ }}
	recording := Record(&opt)
	must(perceptron.Train(t.Context(), xorRows(), opt))
	kept := recording.moments
	if steps != 4000 || len(kept) > maxMoments || kept[9].update != 10 || kept[len(kept)-1].update < 3800 {
		t.Errorf("of %d steps, %d updates are kept, up to number %d", steps, len(kept), kept[len(kept)-1].update)
	}
}

func TestVerdictOfThreeClassesOnALine(t *testing.T) {
	d := must(perceptron.NewDataset([][]float64{{-1}, {0}, {1}}, []string{"a", "b", "c"}))
	var results []*separate.Result
	for neuron := perceptron.AllClasses; neuron < 3; neuron++ {
		results = append(results, must(d.Separate(t.Context(), neuron, separate.Options{})))
	}
	wantTexts(t, must(Verdict(d, results[1:], results[0], Options{})), "All classes together: Linearly separable",
		"a against the rest: Linearly separable", "b against the rest: Not linearly separable", "(0) lies in the convex hulls of two classes")
}

func TestConfusionAndNetworkShowTheirNumbers(t *testing.T) {
	got := texts(t, must(Confusion([]Tally{{Label: "y", Classes: []string{"a", "b"}, Counts: [][]int{{1200, 7}, {0, 93}}}}, English)))
	if want := []string{"Confusion matrix: y", "1,293 of 1,300 rows right (99.5%)", "1,200", "7", "a", "a", "0", "93", "b", "b"}; !slices.Equal(got[:len(want)], want) {
		t.Errorf("the matrix reads %q", got)
	}
	res, _ := batchRun(t)
	wantTexts(t, must(Network(res.Model, Options{})), "7", "−3.4", "b = −0.4", "a = hardlim(W·p + b)")
}

func TestEveryShapeOfDataIsDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	for _, inputs := range []int{1, 2, 3, 4, 30} {
		for _, c := range [][2]int{{2, 1}, {3, 1}, {13, 1}, {2, 2}, {2, 4}} {
			m, d := randomCase(random, inputs, c[0], c[1])
			if c[0] == 3 { // rows that are all the same give the axes no width
				clear(d.X.Values)
			}
			noBias := separate.Options{NoBias: inputs%2 == 0}
			results := make([]*separate.Result, layer.Neurons(d.Labels))
			results[0] = must(d.Separate(t.Context(), 0, noBias))
			var machine *separate.Result
			if c[0] > 2 {
				machine = must(d.Separate(t.Context(), perceptron.AllClasses, noBias))
			}
			wantTexts(t, must(Boundary(m, d, Options{Witness: results[0]})), "Decision boundary")
			wantTexts(t, must(Network(m, Options{})), "Network")
			if got := texts(t, must(Verdict(d, results, machine, Options{}))); !strings.Contains(got[0], "separable") {
				t.Errorf("%d inputs, %v: the title is %q", inputs, c, got[0])
			}
		}
	}
}

func TestMismatchesAreErrors(t *testing.T) {
	res, _ := batchRun(t)
	line := must(perceptron.NewDataset([][]float64{{0}, {1}}, []int{0, 1}))
	for name, draw := range map[string]func() (*Figure, error){
		"no model":     func() (*Figure, error) { return Boundary(nil, line, Options{}) },
		"no data":      func() (*Figure, error) { return Boundary(res.Model, nil, Options{}) },
		"other inputs": func() (*Figure, error) { return Boundary(res.Model, line, Options{}) },
		"short unseen": func() (*Figure, error) { return Boundary(res.Model, sixPoints(), Options{Unseen: []Unseen{{}}}) },
		"no verdict":   func() (*Figure, error) { return Verdict(line, []*separate.Result{nil}, nil, Options{}) },
		"ragged": func() (*Figure, error) {
			return Confusion([]Tally{{Label: "y", Classes: []string{"a"}, Counts: [][]int{{}}}}, English)
		},
	} {
		if _, err := draw(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
