package pipeline

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
)

// smallParts make a file of a few hundred rows take many tables, pages and blocks.
var smallParts = sizes{table: 1500, texts: usualSizes.texts, page: 100, block: 8000, kept: usualSizes.kept}

func textSource(name, text string) Source { return Source{Name: name, Reader: strings.NewReader(text)} }

func mustTrain(t *testing.T, src Source, job Job) *Run {
	t.Helper()
	run, err := Train(t.Context(), src, job)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// untidyRows has gaps, names, rows with no label, and a text column of that many categories, if any.
func untidyRows(rows, categories int) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	b.WriteString("who,a,b,colour,weight,label\n")
	for i := range rows {
		class := rng.IntN(3)
		cells := []string{fmt.Sprint("name", i), fmt.Sprint(rng.NormFloat64() + float64(class)), fmt.Sprint(1000 + rng.Float64()),
			fmt.Sprint(rng.IntN(5)), fmt.Sprint(rng.IntN(3)), string(rune('p' + class))}
		if categories > 0 {
			cells[3] = fmt.Sprint("c", (class+rng.IntN(categories))%categories)
		}
		for _, j := range []int{1, 2, 3, 5} {
			if rng.IntN(15) == 0 || j == 5 && i/100 == 2 {
				cells[j] = ""
			}
		}
		b.WriteString(strings.Join(cells, ",") + "\n")
	}
	return b.String()
}

func sparseRows(rows int) string {
	rng := rand.New(rand.NewPCG(3, 4))
	var b strings.Builder
	for i := range rows {
		class := rng.IntN(3)
		fmt.Fprint(&b, class)
		for j := 1; j < 20+i/20 && i%17 != 16; j += 1 + rng.IntN(9) {
			fmt.Fprintf(&b, " %d:%.3f", j, rng.NormFloat64()+float64(j%3*class))
		}
		b.WriteString("\n")
	}
	return b.String()
}

func TestAStreamInOrderGivesTheBitsOfMemory(t *testing.T) {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write([]byte(untidyRows(700, 9)))
	_ = z.Close()
	files := map[string]string{"numbers.csv": untidyRows(700, 0), "dense.csv": untidyRows(700, 2), "onehot.csv.gz": packed.String(), "sparse.svm": sparseRows(500)}
	for name, text := range files {
		start := mustTrain(t, textSource(name, text), Job{Lift: feature.RandomFourier(7), Options: perceptron.Options{Epochs: 1}}).Model
		jobs := map[string]Job{
			"online":   {},
			"batch":    {Options: perceptron.Options{Rule: perceptron.Batch, Balanced: true}},
			"averaged": {Options: perceptron.Options{Rule: perceptron.Averaged}},
			"penalty":  {Options: perceptron.Options{Rule: perceptron.Margin, Penalty: perceptron.L1}, Columns: feature.Spec{Positive: start.Labels[0].Classes[1]}},
			"poly":     {Lift: feature.Polynomial(2)},
			"init":     {From: start},
		}
		if name != "sparse.svm" {
			jobs["weights"] = Job{Columns: feature.Spec{Weight: "weight"}, Lift: feature.Polynomial(2)}
		}
		for kind, job := range jobs {
			t.Run(name+"/"+kind, func(t *testing.T) {
				job.Options.Epochs, job.Options.Scale, job.Options.Shuffle = 2, new(false), new(false)
				job.sizes = smallParts
				var runs [2]*Run
				var notices [2][]string
				for k := range runs {
					src := textSource(name, text)
					src.Notify = func(notice *message.Message) { notices[k] = append(notices[k], notice.String()) }
					job.Stream, job.Test = k == 1, new(textSource(name, text))
					runs[k] = mustTrain(t, src, job)
				}
				whole, streamed := runs[0], runs[1]
				if !reflect.DeepEqual(whole.Result, streamed.Result) {
					t.Errorf("the stream gave\n%+v\nand memory\n%+v", streamed.Model, whole.Model)
				}
				if !reflect.DeepEqual(whole.Score, streamed.Score) || !reflect.DeepEqual(whole.Test, streamed.Test) {
					t.Errorf("the scores differ: %v, %v", whole.Score, streamed.Score)
				}
				if !slices.Equal(notices[0], notices[1]) || !slices.Equal(whole.Data.LeftOut, streamed.Data.LeftOut) || streamed.Data.X != nil {
					t.Errorf("the stream told %q and left out %v; memory %q and %v", notices[1], streamed.Data.LeftOut, notices[0], whole.Data.LeftOut)
				}
			})
		}
	}
}

func TestAStreamOfOneBlockIsTheRunInMemory(t *testing.T) {
	for _, rule := range []perceptron.Rule{perceptron.Averaged, perceptron.Pocket} {
		job := Job{Lift: feature.RandomFourier(9), Options: perceptron.Options{Rule: rule, Epochs: 3}}
		whole := mustTrain(t, textSource("a.csv", untidyRows(600, 4)), job)
		job.Stream = true
		if streamed := mustTrain(t, textSource("a.csv", untidyRows(600, 4)), job); !reflect.DeepEqual(whole.Result, streamed.Result) {
			t.Errorf("%s: the runs differ", rule)
		}
	}
}

func sortedClouds(rows int) string {
	rng := rand.New(rand.NewPCG(5, 6))
	var b strings.Builder
	for i := range rows {
		class := 4 * i / rows
		fmt.Fprintf(&b, "%.3f,%.3f,%d\n", rng.NormFloat64()+float64(class%2*3), rng.NormFloat64()+float64(class/2*3), class)
	}
	return b.String()
}

func TestAStreamSortedByClassTrainsWellOnAnyThreads(t *testing.T) {
	text := sortedClouds(8000)
	for _, lift := range []feature.Recipe{nil, feature.RandomFourier(30)} {
		job := Job{Lift: lift, Options: perceptron.Options{Rule: perceptron.Averaged, Epochs: 1, Threads: 1}, sizes: smallParts}
		whole := mustTrain(t, textSource("a.csv", text), job)
		job.Stream = true
		one := mustTrain(t, textSource("a.csv", text), job)
		if got, want := one.Score.Accuracy(), whole.Score.Accuracy(); math.Abs(got-want) > 0.015 || one.History[0].Errors < whole.History[0].Errors*9/10 {
			t.Errorf("%v: accuracy %v after %+v, against %v after %+v in memory", lift, got, one.History, want, whole.History)
		}
		src := textSource("a.csv", text)
		src.Options.Threads, job.Options.Threads = 5, 5
		if !reflect.DeepEqual(mustTrain(t, src, job).Result, one.Result) {
			t.Errorf("%v: the threads changed the result", lift)
		}
	}
}

func TestAStreamNamesTheRowThatALiftOverflows(t *testing.T) {
	text := "a,label\n" + strings.Repeat("1,p\n2,\n3,q\n", 300) + "1e200,q\n"
	_, err := Train(t.Context(), textSource("a.csv", text), Job{Stream: true, Lift: feature.Polynomial(2), sizes: smallParts})
	if err == nil || !strings.Contains(err.Error(), "row 901:") {
		t.Errorf("got %v", err)
	}
}

func TestAStreamNoticesAFileThatChanges(t *testing.T) {
	for _, later := range []string{"a,label\n1,p\n2,q\n3,p\n", "a,label\nx,p\ny,q\n", "a,b,label\n1,1,p\n2,2,q\n"} {
		path := filepath.Join(t.TempDir(), "a.csv")
		write := func(text string) {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		write("a,label\n1,p\n2,q\n")
		_, err := Train(t.Context(), Source{Name: path, Progress: func(p Progress) {
			if p.Task == nil {
				write(later)
			}
		}}, Job{Stream: true})
		if err == nil || !strings.Contains(err.Error(), "changed while") {
			t.Errorf("%q: got %v", later, err)
		}
	}
}

func TestAnInterruptedStreamLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	for _, task := range []*Message{copying, reading, encoding, checking, training, scoring} {
		ctx, cancel := context.WithCancel(t.Context())
		src := textSource("a.csv", untidyRows(20_000, 3))
		src.Progress = func(p Progress) {
			if p.Task == task {
				cancel()
			}
		}
		_, err := Train(ctx, src, Job{Stream: true, Options: perceptron.Options{Epochs: 1}, sizes: smallParts})
		if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("%s: got %v, and left %v", task, err, left)
		}
		cancel()
	}

	t.Setenv("TMPDIR", filepath.Join(folder, "absent"))
	t.Setenv("TMP", filepath.Join(folder, "absent"))
	if _, err := Train(t.Context(), textSource("a.csv", "1,a\n2,b\n"), Job{Stream: true}); !strings.Contains((message.Printer{}).Hint(err), "TMPDIR") {
		t.Errorf("with no temporary folder, got %v", err)
	}
}
