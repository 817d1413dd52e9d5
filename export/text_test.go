package export

import (
	"fmt"
	"go/format"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

func TestTextExportsToGoWithTheSameBits(t *testing.T) {
	rows := "note,size,colour,label\n"
	for i := range 60 {
		note := []string{"`so` very GOOD */", "太慢了，不好吃", `a \ plain {{day}} 좋아요`}[i%3]
		rows += fmt.Sprintf("%s %d,%s,%s,c%d\n", note, i%7, []string{"1.5", "", "7", "-999"}[i%4], []string{"rød", "grün"}[i%2], i%3)
	}
	job := pipeline.Job{Columns: pipeline.Columns{Text: []string{"note"}}, Calibrate: true}
	job.Options.Rule = perceptron.Averaged
	run, err := pipeline.Train(t.Context(), pipeline.Source{Name: "rows.csv", Reader: strings.NewReader(rows)}, job)
	if err != nil {
		t.Fatal(err)
	}
	for _, to := range []Target{C, ONNX, MATLAB} {
		if err := Write(io.Discard, run.Model, to, "notes"); err == nil || !strings.Contains(err.Error(), "only to Go") {
			t.Errorf("%s: got %v", to, err)
		}
	}
	var source strings.Builder
	if err := Write(&source, run.Model, Go, "notes"); err != nil {
		t.Fatal(err)
	}
	if formatted, err := format.Source([]byte(source.String())); err != nil || string(formatted) != source.String() {
		t.Errorf("the source is not as gofmt has it: %v", err)
	}

	program, want := "package main\nimport (\"fmt\"; \"math\"; \"try/notes\")\nfunc main() {\n", ""
	for _, note := range []string{"Very good days", "不好 3", "", "unheard of", "\u110c\u1169\u11c2\u110b\u1161 so\U0001FAE9good"} {
		var p perceptron.Prediction
		if err := run.Model.PredictNamedInto(&p, map[string]any{"note": note, "size": math.NaN(), "colour": "GRU\u0308N"}); err != nil {
			t.Fatal(err)
		}
		program += fmt.Sprintf("fmt.Println(notes.Scores([]float64{math.NaN()}, []string{%q, `Grün`}))\n", note)
		want += fmt.Sprintln(p.Scores, nil)
		program += fmt.Sprintf("fmt.Println(notes.Scores([]float64{math.NaN()}, []string{%q, `gru\u0308n`}))\n", note)
		want += fmt.Sprintln(p.Scores, nil)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module try\ngo 1.22\n", "main.go": program + "}", "notes/notes.go": source.String()} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := exec.CommandContext(t.Context(), "go", "run", "-C", dir, ".").CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
