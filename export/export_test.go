package export

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
)

// The exports run in their real programs in e2e/export_test.go.

// twoClasses returns a model with weights of 1.
func twoClasses(e *feature.Encoder, classes ...string) *perceptron.Model {
	e.FileColumns = len(e.Columns) + 1
	for j := range e.Columns {
		e.Columns[j].Position = j + 1
	}
	return &perceptron.Model{
		Labels: []feature.Label{{Name: classes[0], Classes: classes}}, Encoder: e,
		Layer: perceptron.Layer{Weights: [][]float64{slices.Repeat([]float64{1}, e.Width())}, Bias: []float64{0}},
	}
}

// everything returns a model that needs every part of a template, with name wherever a name goes.
func everything(name string) *perceptron.Model {
	return twoClasses(&feature.Encoder{
		Columns: []feature.Column{{Name: name, Kind: feature.Number}, {Name: name + "2", Kind: feature.Category, Categories: []string{name, "1"}}},
		Lifts: feature.Lifts{
			Gaps:     feature.Gaps{0},
			Ranks:    feature.Ranks{{Values: []float64{0, 1}, Shares: []float64{0, 1}}},
			Products: slices.Repeat([][]int{{0, 1}, {0, 0, 2}}, 8),
			Fourier:  &feature.Fourier{Amplitude: 1, Frequencies: [][]float64{{1, 2, 3}}, Phases: []float64{0}},
		},
	}, name, "other")
}

func withFerns() *perceptron.Model {
	e := fitting.Plain(2, 1, false)
	e.Ferns = &feature.Ferns{
		Added: 2, Tests: []int{1}, Slants: [][]float64{{1, -1}}, Inputs: []int32{2}, Thresholds: []float64{0}, Shares: []float64{0.5},
	}
	return twoClasses(e, "a", "b")
}

func write(t *testing.T, m *perceptron.Model, to Target) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, m, to, "model"); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// What is left of C or MATLAB once these are cut is code.
var (
	cText      = regexp.MustCompile(`(?s:/\*.*?\*/)|"(\\.|[^"\\\n])*"`)
	matlabText = regexp.MustCompile(`%.*|[ ({]'([^'\n]|'')*'`)
)

func TestNamesStayText(t *testing.T) {
	for _, evil := range []string{`"`, `'`, `\`, "*/", "/*/", "??/", "???/", "\n", "\r", "%s", "`", "\u2028", "\ufeff", "苹果"} {
		name := "a" + evil + "planted" + evil
		m := everything(name)

		source := write(t, m, Go)
		if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
			t.Fatalf("%q: the Go file is not gofmt-clean: %v", name, err)
		}
		file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
		kept := false
		ast.Inspect(file, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok && strings.Contains(id.Name, "planted") {
				t.Errorf("%q became Go code", name)
			}
			if literal, ok := n.(*ast.BasicLit); ok {
				text, _ := strconv.Unquote(literal.Value)
				kept = kept || text == name
			}
			return true
		})
		if !kept {
			t.Errorf("%q is not in the Go file", name)
		}
		if header := write(t, m, C); strings.Contains(header, "??") || strings.Contains(cText.ReplaceAllString(header, ""), "planted") {
			t.Errorf("%q became C code", name)
		}
		if strings.Contains(matlabText.ReplaceAllString(write(t, m, MATLAB), ""), "planted") {
			t.Errorf("%q became MATLAB code", name)
		}
		if !strings.Contains(write(t, m, ONNX), name) {
			t.Errorf("%q is not in the ONNX file", name)
		}
	}
}

// A MATLAB file named after a function that it calls would call itself.
func TestMATLABReservesWhatItCalls(t *testing.T) {
	for _, m := range []*perceptron.Model{everything("x"), withFerns(), twoClasses(fitting.Plain(20, 1, true), "a", "b")} {
		source := matlabText.ReplaceAllString(write(t, m, MATLAB), "")
		for _, call := range regexp.MustCompile(`(\w+)\(`).FindAllStringSubmatch(source, -1) {
			name := call[1]
			variable := regexp.MustCompile(`(?m)\b` + name + ` = |^function.*\b` + name + `[,)]`).MatchString(source)
			if !variable && name != "model" && MATLAB.CheckName(name) == nil {
				t.Errorf("%s is called, but not reserved", name)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		model  *perceptron.Model
		to     Target
		reason string
	}{
		{nil, C, "no model"},
		{&perceptron.Model{}, Go, "inputs are missing"},
		{everything("x"), "rust", `no export to "rust"`},
		{everything("a\xffb"), ONNX, "not Unicode"},
		{everything("a\x00b"), C, "NUL"},
		{everything(strings.Repeat("x", maxCString+1)), C, "longer than"},
		{twoClasses(&feature.Encoder{Indexed: &feature.Indexed{Count: maxCRow}, Lifts: feature.Lifts{Products: [][]int{{0, 1}}}}, "a", "b"), C, "on the stack"},
		{twoClasses(fitting.Plain(maxSourceNumbers+1, 1, true), "a", "b"), MATLAB, "source code can take"},
		{everything(strings.Repeat("x", maxPattern/10)), ONNX, "too long"},
		{twoClasses(&feature.Encoder{Columns: []feature.Column{{Kind: feature.Category, Categories: make([]string, maxONNXCategories+1)}}}, "a", "b"), ONNX, "30001 categories"},
	} {
		var out bytes.Buffer
		if err := Write(&out, c.model, c.to, "model"); err == nil || !strings.Contains(err.Error(), c.reason) || out.Len() > 0 {
			t.Errorf("got %v and %d bytes, want only %q", err, out.Len(), c.reason)
		}
	}
}

func TestWriteLeavesTheModelAlone(t *testing.T) {
	m := twoClasses(&feature.Encoder{Indexed: &feature.Indexed{First: 1, Count: 3, Unseen: [][2]int{{2, 2}}}}, "a", "b")
	if source := write(t, m, Go); !strings.Contains(source, "{1, 0, 1}") || m.Weights[0][1] != 1 {
		t.Errorf("an unseen index should weigh 0 in the export alone: %v\n%s", m.Weights, source)
	}
}

func TestNameFor(t *testing.T) {
	for _, c := range []struct {
		to         Target
		path, want string
	}{
		{C, "out/iris.h", "iris"},
		{C, "my-model.v2.h", "my_model_v2"},
		{C, "2x.h", "model_2x"},
		{C, "_.h", "model"},
		{Go, "水果.go", "model"},
		{Go, "type.go", "type_model"},
		{ONNX, strings.Repeat("a", 99), strings.Repeat("a", maxName)},
		{MATLAB, "Net_1.m", "Net_1"},
	} {
		if got := c.to.NameFor(c.path); got != c.want || c.to.CheckName(got) != nil {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
	for _, path := range []string{"my-model.m", "max.m", "end.m", "水果.m", "a\n.m"} {
		if MATLAB.CheckName(MATLAB.NameFor(path)) == nil {
			t.Errorf("MATLAB cannot call %q", path)
		}
	}
}
