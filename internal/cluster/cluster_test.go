package cluster

import (
	"bytes"
	"cmp"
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
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/shared"
	"github.com/perceptron/perceptron/pipeline"
)

const header = "id,size,weight,colour,kind\n"

// messyRows are sorted by class. They have gaps, a category that only the last class has, and two spellings of another.
func messyRows(n int) (rows []string) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		class := 3 * i / n
		size, colour := fmt.Sprintf("%.3f", 100*(float64(class)+rng.NormFloat64())), []string{"red", "Red", "blue", "", "green"}[rng.IntN(3+class)]
		if rng.IntN(20) == 0 {
			size = "NA"
		}
		rows = append(rows, fmt.Sprintf("%d,%s,%.2f,%s,%s\n", i, size, 3*rng.Float64()+float64(class%2), colour, []string{"ant", "bee", "cat"}[class]))
	}
	return rows
}

// write makes a file of each text, and returns a pattern for them all.
func write(t *testing.T, texts ...string) string {
	dir := t.TempDir()
	for k, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint("part", k)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if len(texts) == 1 {
		return filepath.Join(dir, "part0")
	}
	return filepath.Join(dir, "part*")
}

func messyFile(t *testing.T) string { return write(t, header+strings.Join(messyRows(300), "")) }

func local(t *testing.T, path string, job *Job) *pipeline.Run {
	t.Helper()
	run, err := pipeline.Train(t.Context(), pipeline.Source{Name: path, Options: job.Read}, job.Job)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func near(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func flat(l perceptron.Layer) []float64 { return append(slices.Concat(l.Weights...), l.Bias...) }

func saved(t *testing.T, m *perceptron.Model) string {
	var b bytes.Buffer
	// A cluster does not measure the spreads.
	m = new(*m)
	m.Training.Mean, m.Training.Spread, m.Training.SpreadInputs = nil, nil, nil
	if err := m.Write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func TestFeaturesMeanWhatTheyDoLocally(t *testing.T) {
	rows := append(messyRows(300), "300,1,1,red,\n")
	join := func(from, to int) string { return strings.Join(rows[from:to], "") }
	german := strings.NewReplacer(",", ";", ".", ",")
	accents := strings.NewReplacer("red", "caf\u00e9", "blue", "cafe\u0301")
	gbk := strings.NewReplacer("red", "\xba\xec", "ant", "\xd2\xcf")
	for name, c := range map[string]struct {
		parts    []string
		whole    string
		encoding string
	}{
		"one file":   {[]string{header + join(0, 301)}, header + join(0, 301), ""},
		"part files": {[]string{header, header + join(0, 2), "", header + join(2, 200), `"id",size,weight,colour,"kind"` + "\n" + join(200, 301)}, header + join(0, 301), ""},
		"no header":  {[]string{join(0, 150), join(150, 301)}, join(0, 301), ""},
		"titles":     {[]string{"sep=;\nA survey\n" + german.Replace(header+join(0, 301))}, "sep=;\nA survey\n" + german.Replace(header+join(0, 301)), ""},
		"accents":    {[]string{accents.Replace(header + join(0, 301))}, accents.Replace(header + join(0, 301)), ""},
		"gbk":        {[]string{gbk.Replace(header + join(0, 301))}, gbk.Replace(header + join(0, 301)), "gbk"},
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, write(t, c.parts...), 3, perceptron.Options{Rule: perceptron.Averaged, Epochs: 1})
			job.Read.Encoding, job.Columns.Labels = c.encoding, []string{"5"}
			got, want := (&toyEngine{pieceSize: 700}).mustTrain(t, job), local(t, write(t, c.whole), job)
			for k := range min(len(got.Model.Encoder.Columns), len(want.Model.Encoder.Columns)) {
				a, b := &got.Model.Encoder.Columns[k], &want.Model.Encoder.Columns[k]
				near(t, "fill", []float64{a.Fill}, []float64{b.Fill})
				a.Fill = b.Fill
			}
			near(t, "centres", got.Model.Training.Scaler.Centre, want.Model.Training.Scaler.Centre)
			near(t, "factors", got.Model.Training.Scaler.Factor, want.Model.Training.Scaler.Factor)
			facts := func(r *pipeline.Run) []any {
				return []any{*r.Model.Encoder, r.Model.Labels, r.Data.LeftOut, r.Data.Filled, r.Data.Blank, r.Score.Rows, r.Score.Labels[0].Actual}
			}
			if !reflect.DeepEqual(facts(got.Run), facts(want)) {
				t.Errorf("got %+v\nwant %+v", facts(got.Run), facts(want))
			}
		})
	}
}

func TestFoldersGiveTheColumnsThatTheyDoLocally(t *testing.T) {
	root, rows := filepath.Join(t.TempDir(), "run=7"), messyRows(300)
	for k, folder := range []string{"day=1/shop=1", "day=2/shop=1", "day=2/shop=north", "day=3/shop=2"} {
		text := header + strings.Join(rows[min(100*k, 300):min(100*k+100, 300)], "")
		if err := errors.Join(os.MkdirAll(filepath.Join(root, folder), 0o700), os.WriteFile(filepath.Join(root, folder, "a.csv"), []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	job := newJob(t, filepath.Join(root, "*/*/*"), 3, perceptron.Options{Rule: perceptron.Batch, Epochs: 2})
	got, want := (&toyEngine{pieceSize: 900, folders: []string{"day", "shop"}}).mustTrain(t, job).Model, local(t, root, job).Model
	if names := got.Encoder.Names(); !slices.Equal(names, want.Encoder.Names()) || !slices.Contains(names, "shop=north") {
		t.Errorf("got the inputs %q, want %q", names, want.Encoder.Names())
	}
	near(t, "weights", flat(got.Layer), flat(want.Layer))
}

func TestBatchEqualsOneMachine(t *testing.T) {
	messy := messyFile(t)
	from := local(t, messy, newJob(t, "", 0, perceptron.Options{Rule: perceptron.Averaged})).Model
	sparse := write(t, strings.Repeat("1 1:0.31 7:1.7\n-1 2:1.3 7:0.9\n1 2:0.11\n-1 1:0.53 40:2.3\n", 30))
	for name, change := range map[string]func(*Job){
		"plain":          func(*Job) {},
		"scaled, argmax": func(j *Job) { j.Options.Scale, j.Options.Multiclass = new(true), perceptron.Argmax },
		"normalised":     func(j *Job) { j.Options.Normalize, j.Options.Transfer = true, perceptron.Hardlims },
		"random start":   func(j *Job) { j.Options.RandomStart, j.Options.Scale, j.Options.NoBias = true, new(true), true },
		"balanced":       func(j *Job) { j.Options.Balanced, j.Columns.Positive = true, "bee" },
		"sample weights": func(j *Job) { j.Columns.Weight = "weight" },
		"products":       func(j *Job) { j.Lift, j.Options.Scale = feature.Polynomial(2), new(true) },
		"fourier":        func(j *Job) { j.Lift, j.Options.Scale = feature.RandomFourier(20), new(true) },
		"ferns": func(j *Job) {
			j.Lift, j.Options.Scale = feature.RandomFerns(20), new(true)
			j.Options.Rate = 1 // Net inputs often tie, and sums of 0.3 would round either way.
		},
		"from a model": func(j *Job) { j.From = from },
		"sparse":       func(j *Job) { j.Data, j.Options.Scale, j.Options.RandomStart = sparse, new(true), true },
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, messy, 4, perceptron.Options{Rule: perceptron.Batch, Rate: 0.3, Epochs: 6})
			change(job)
			got, want := (&toyEngine{pieceSize: 2000}).mustTrain(t, job), local(t, job.Data, job)
			near(t, "weights", flat(got.Model.Layer), flat(want.Model.Layer))
			if got.Epochs != want.Epochs || got.Stop != want.Stop || got.Score.Right != want.Score.Right {
				t.Errorf("got %d epochs, %s, %d right; want %d, %s, %d", got.Epochs, got.Stop, got.Score.Right, want.Epochs, want.Stop, want.Score.Right)
			}
		})
	}
}

func TestTheDefaultRuleAddsTheInputsThatItDoesLocally(t *testing.T) {
	for _, lift := range []feature.Recipe{nil, feature.RandomFerns(100)} {
		job := newJob(t, "../../pipeline/testdata/heavy-tails.csv", 3, perceptron.Options{Rule: perceptron.Averaged, Epochs: 10})
		if job.Lift = lift; lift != nil {
			job.Data = "../../pipeline/testdata/telling-gaps.csv"
		}
		got, want := (&toyEngine{pieceSize: 20_000}).mustTrain(t, job), local(t, job.Data, job)
		if !got.Model.Encoder.Lifted() || !slices.Equal(got.Model.Encoder.Names(), want.Model.Encoder.Names()) {
			t.Errorf("%v: %v, but locally %v", lift, fitting.Describe(got.Model.Encoder), fitting.Describe(want.Model.Encoder))
		}
		if got.Score.Accuracy() < want.Score.Accuracy()-0.03 {
			t.Errorf("%v: accuracy %v, but locally %v", lift, got.Score.Accuracy(), want.Score.Accuracy())
		}
	}
}

func TestMixingEqualsANaiveLoop(t *testing.T) {
	const rows, partitions, rounds = 50, 3, 4
	rng, text := rand.New(rand.NewPCG(3, 4)), ""
	var x [rows][3]float64
	var y [rows]float64
	for i := range x {
		x[i], y[i] = [3]float64{rng.NormFloat64(), rng.NormFloat64(), 1}, float64(2*rng.IntN(2)-1)
		text += fmt.Sprintf("%v,%v,%v\n", x[i][0], x[i][1], y[i])
	}
	var mixed, mean [3]float64
	for round := 1; round <= rounds; round++ {
		var next [3]float64
		for part := range partitions {
			w, own := mixed, 0.0
			for i := range x {
				if dealTo(i, partitions) != part {
					continue
				}
				wrong := y[i]*(w[0]*x[i][0]+w[1]*x[i][1]+w[2]) <= 0
				for j := range w {
					if wrong {
						w[j] += y[i] * x[i][j]
					}
					mean[j] += w[j] / rows * float64(round) / (rounds * (rounds + 1) / 2)
				}
				own++
			}
			for j := range w {
				next[j] += w[j] * own / rows
			}
		}
		mixed = next
	}
	for rule, want := range map[perceptron.Rule][3]float64{perceptron.Margin: mixed, perceptron.Averaged: mean} {
		job := newJob(t, write(t, text), partitions, perceptron.Options{Rule: rule, Epochs: rounds, Scale: new(false), Shuffle: new(false)})
		near(t, string(rule), flat((&toyEngine{pieceSize: 300}).mustTrain(t, job).Model.Layer), want[:])
	}
}

func TestOnePartitionIsTheTextbookRun(t *testing.T) {
	job := newJob(t, "../../examples/points.csv", 1, perceptron.Options{Epochs: 50, Arithmetic: perceptron.Float64})
	if got, want := saved(t, new(toyEngine).mustTrain(t, job).Model), saved(t, local(t, job.Data, job).Model); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestConvergedMeansEveryRowIsRight(t *testing.T) {
	for _, opt := range []perceptron.Options{{Rule: perceptron.Averaged}, {Rule: perceptron.Online}, {Rule: perceptron.Averaged, Penalty: perceptron.L2}} {
		job := newJob(t, "../../examples/points.csv", 100, opt)
		res := new(toyEngine).mustTrain(t, job)
		score, err := pipeline.Evaluate(t.Context(), res.Model, pipeline.Source{Name: job.Data})
		if err != nil || res.Stop != perceptron.Converged || score.Right != 6 || res.Partitions != 6 || res.Epochs != len(res.History)-1 {
			t.Errorf("%+v: %v, %+v, %+v", opt, err, res.Result, score)
		}
	}
}

func TestAPartitionMayHaveNoWeight(t *testing.T) {
	job := newJob(t, write(t, "x,w,label\n1,1,a\n2,0,b\n3,0,a\n4,1,b\n"), 4, perceptron.Options{Rule: perceptron.Averaged})
	job.Columns.Weight = "w"
	if res := new(toyEngine).mustTrain(t, job); res.Stop != perceptron.Converged {
		t.Errorf("stopped by %s", res.Stop)
	}
}

func TestSchedulingChangesNothing(t *testing.T) {
	rows, want := messyRows(300), ""
	data := write(t, header+strings.Join(rows[:100], ""), header+strings.Join(rows[100:], ""))
	for seed := range uint64(4) {
		job := newJob(t, data, 5, perceptron.Options{Rule: perceptron.Averaged, Epochs: 3, Threads: int(seed)})
		got := saved(t, (&toyEngine{pieceSize: 900, rng: rand.New(rand.NewPCG(seed, 0))}).mustTrain(t, job).Model)
		if want = cmp.Or(want, got); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	}
}

func TestDealingIsEven(t *testing.T) {
	const rows, partitions = 4000, 4
	var sorted, turns [partitions]int
	for row := range rows {
		sorted[dealTo(row, partitions)] += 1 - 2*row/rows
		turns[dealTo(row, partitions)] += row % 2
	}
	if slices.Min(sorted[:]) != 500 || slices.Min(turns[:]) < 450 {
		t.Errorf("the partitions get %v of the first half, and %v of the odd rows", sorted, turns)
	}
}

func TestEachPartitionMustReplyOnce(t *testing.T) {
	for want, tamper := range map[string]func([][]byte) [][]byte{
		"3 partitions gave 2 replies":       func(r [][]byte) [][]byte { return r[1:] },
		"3 partitions gave 4 replies":       func(r [][]byte) [][]byte { return append(r, r[2]) },
		"replied in the place of partition": func(r [][]byte) [][]byte { return [][]byte{r[0], r[0], r[2]} },
		"not from the release":              func(r [][]byte) [][]byte { return [][]byte{r[0], r[1], r[2][1:]} },
	} {
		e := &toyEngine{tamper: func(s step, replies [][]byte) [][]byte {
			if s == learnStep {
				return tamper(replies)
			}
			return replies
		}}
		_, err := e.train(t.Context(), newJob(t, messyFile(t), 3, perceptron.Options{}))
		wantError(t, err, want)
	}
}

func TestDataThatChangesUnderTheRunIsNoticed(t *testing.T) {
	for _, c := range []struct {
		after  step
		change func(*toyEngine)
		want   string
	}{
		{surveyStep, func(e *toyEngine) { e.data[2][1].body[0] = '7' }, "the file changed during the run"},
		{packStep, func(e *toyEngine) { e.kept[1] = nil }, "but 300 were read"},
	} {
		e := &toyEngine{pieceSize: 2000}
		e.tamper = func(s step, replies [][]byte) [][]byte {
			if s == c.after {
				c.change(e)
			}
			return replies
		}
		_, err := e.train(t.Context(), newJob(t, messyFile(t), 3, perceptron.Options{}))
		wantError(t, err, c.want)
	}
}

func TestAWorkerFailsOnInputThatIsCutShort(t *testing.T) {
	e := &toyEngine{}
	e.tamper = func(s step, replies [][]byte) [][]byte {
		whole := e.input(len(e.data) - 1).Bytes()
		for _, size := range []int{0, 20, len(whole) / 2, len(whole) - 40, len(whole) - 16, len(whole) - 1} {
			if err := Work(t.Context(), bytes.NewReader(whole[:size]), new(bytes.Buffer)); err == nil {
				t.Errorf("%s: %d of %d bytes passed", s, size, len(whole))
			}
		}
		return replies
	}
	e.mustTrain(t, newJob(t, messyFile(t), 2, perceptron.Options{Epochs: 1}))
}

func TestBadRowsAreToldAsOnOneMachine(t *testing.T) {
	for _, bad := range []string{"9,1.4.2,1,red,ant\n", "9,1,red,ant\n", "9,1,-1,red,ant\n", "9,1,1,r\xffd,ant\n", "9,1,1,\"red,ant\n"} {
		rows := messyRows(300)
		rows[250], rows[290] = bad, strings.ReplaceAll(bad, `"`, "")
		job := newJob(t, write(t, header+strings.Join(rows, "")), 2, perceptron.Options{})
		job.Columns.Weight = "weight"
		_, got := (&toyEngine{pieceSize: 500, rng: rand.New(rand.NewPCG(1, 1))}).train(t.Context(), job)
		_, want := pipeline.Train(t.Context(), pipeline.Source{Name: job.Data}, job.Job)
		if got == nil || got.Error() != want.Error() || !strings.Contains(got.Error(), "part0:252:") {
			t.Errorf("%q: got %v, want %v", bad, got, want)
		}
	}
}

func TestFilesThatDoNotFitAreRefused(t *testing.T) {
	rows := strings.Join(messyRows(30), "")
	for want, parts := range map[string][]string{
		"part1:1: the header is not that of the first file": {header + rows, "id,weight,size,colour,kind\n" + rows},
		"part2:1: the header is not":                        {header + rows, header + rows, rows},
		"part1:32: a quote opens here":                      {header + rows, header + rows + "1,2,3,\"red,ant\n"},
		"part1:2: index 3":                                  {"1 1:1\n", "0 2:1\n1 3:x\n"},
		"there are no rows":                                 {"", ""},
		"no labelled rows":                                  {header, header},
		"two classes or more":                               {"x,y\n1,a\n2,a\n"},
		"not one that Spark can cut into lines":             {"\xff\xfex\x00,\x00y\x00\n"},
	} {
		_, err := new(toyEngine).train(t.Context(), newJob(t, write(t, parts...), 2, perceptron.Options{}))
		wantError(t, err, want)
	}
}

func TestQuotedLineEndsSurviveCutting(t *testing.T) {
	// The second line of each cell would pass for a row.
	job := newJob(t, write(t, "x,note,label\n"+strings.Repeat("1.5,\"a\n7,b,no\n\",yes\n2.5,c,no\n", 8)), 2, perceptron.Options{Rule: perceptron.Batch, Epochs: 3})
	want := local(t, job.Data, job)
	for size := 30; size < 42; size++ {
		got := (&toyEngine{pieceSize: size}).mustTrain(t, job)
		near(t, fmt.Sprint("pieces of ", size), flat(got.Model.Layer), flat(want.Model.Layer))
	}
}

func TestParquetRowsKeepTheirTypes(t *testing.T) {
	e := &toyEngine{pieceSize: 20, columns: []column{{"x", "float"}, {"code", "whole"}, {"town", "text"}, {"label", "float"}}}
	lines := strings.Repeat("1.0E1,9007199254740993,612C0A62,1.0\nNaN,7,,0.0\n,7,FF,0.0\n", 3)
	job := newJob(t, write(t, lines), 2, perceptron.Options{Epochs: 1})
	job.Columns.Categorical = []string{"code"}
	m := e.mustTrain(t, job).Model
	want := []feature.Column{
		{Name: "x", Kind: feature.Number, Position: 1, Fill: 10},
		{Name: "code", Kind: feature.Category, Position: 2, Categories: []string{"7", "9007199254740993"}},
		{Name: "town", Kind: feature.Category, Position: 3, Categories: []string{"0xff", "a,\nb"}},
	}
	if !reflect.DeepEqual(m.Encoder.Columns, want) || !slices.Equal(m.Labels[0].Classes, []string{"0", "1"}) {
		t.Errorf("got %+v and %+v", m.Encoder.Columns, m.Labels)
	}
	job.Data = write(t, lines+"Infinity,7,,1.0\n")
	_, err := e.train(t.Context(), job)
	wantError(t, err, "is not a finite number")
}

// interrupt runs job until that round is saved.
func interrupt(t *testing.T, job Job, round int) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.OnRound = func(r perceptron.Pass, _ int, _ time.Duration) {
		if r.Number == round {
			cancel()
		}
	}
	if _, err := new(toyEngine).train(ctx, &job); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestResumingGivesTheSameBits(t *testing.T) {
	for _, rule := range []perceptron.Rule{perceptron.Averaged, perceptron.Online, perceptron.Batch} {
		job := newJob(t, messyFile(t), 3, perceptron.Options{Rule: rule, Epochs: 5, RandomStart: true})
		want := saved(t, new(toyEngine).mustTrain(t, job).Model)
		for _, round := range []int{1, 3, 5} {
			job.Resume, job.OnRound = false, func(r perceptron.Pass, _ int, _ time.Duration) {
				if r.Number <= round {
					t.Errorf("round %d was run again", r.Number)
				}
			}
			interrupt(t, *job, round)
			job.Resume = true
			if got := saved(t, new(toyEngine).mustTrain(t, job).Model); got != want {
				t.Errorf("%s after round %d: got %s\nwant %s", rule, round, got, want)
			}
		}
	}
}

func TestResumingAnotherRunIsRefused(t *testing.T) {
	job := newJob(t, messyFile(t), 3, perceptron.Options{Rule: perceptron.Averaged, Epochs: 5})
	interrupt(t, *job, 3)
	before, _ := os.ReadFile(job.Checkpoint)
	for _, c := range []struct {
		change func(*Job)
		want   string
	}{
		{func(j *Job) { j.Options.Seed++ }, "the options have changed"},
		{func(j *Job) { j.Partitions++ }, "the options have changed"},
		{func(j *Job) { j.Columns.Ignore = []string{"size"} }, "the options have changed"},
		{func(j *Job) { j.Options.Epochs = 2 }, "past the limit of 2"},
		{func(j *Job) {
			j.Data = write(t, header+strings.Replace(strings.Join(messyRows(300), ""), "ant", "bee", 1))
		}, "the data has changed"},
		{func(j *Job) { j.Checkpoint = write(t, string(before[:len(before)/2])) }, "damaged"},
		{func(j *Job) { j.Checkpoint = write(t, strings.Replace(string(before), `"bias": [`, `"bias": [1, `, 1)) }, "do not fit"},
		{func(j *Job) {
			j.Checkpoint = write(t, strings.Replace(string(before), `"version": 3`, `"version": 4`, 1))
		}, "version 3"},
	} {
		other := *job
		other.Resume = true
		c.change(&other)
		_, err := new(toyEngine).train(t.Context(), &other)
		wantError(t, err, c.want)
	}
	new(toyEngine).mustTrain(t, job)
	if kept, err := os.ReadFile(job.Checkpoint + ".old"); err != nil || !bytes.Equal(kept, before) {
		t.Errorf("a run without --resume lost the checkpoint: %v", err)
	}
}

func TestTheSavedCheckpointsStillResume(t *testing.T) {
	start, err := perceptron.Load("testdata/start-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, change := range map[string]func(*Job){
		"checkpoint-v1.json":       func(j *Job) { j.Data = "../../testdata/goldens/iris.csv" },
		"checkpoint-v1-gaps.json":  func(*Job) {},
		"checkpoint-v1-start.json": func(j *Job) { j.From = start },
		"checkpoint-v3.json":       func(j *Job) { j.Lift, j.Options.HasMargin, j.Columns.Case = pipeline.NoLift, true, feature.MergeCase },
		"checkpoint-v2.json":       func(j *Job) { j.Lift = pipeline.NoLift },
	} {
		sample, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		job := newJob(t, messyFile(t), 2, perceptron.Options{Rule: perceptron.Averaged, Epochs: 4, Seed: 1})
		change(job)
		asBegun := *job
		asBegun.Lift, asBegun.Options.HasMargin = pipeline.NoLift, true
		asBegun.Columns.Case = feature.MergeCase // Red and red were one colour.
		want := new(toyEngine).mustTrain(t, &asBegun)
		job.Checkpoint, job.Resume = write(t, string(sample)), true
		interrupt(t, *job, 3)
		rounds := 0
		job.OnRound = func(perceptron.Pass, int, time.Duration) { rounds++ }
		near(t, name, flat(new(toyEngine).mustTrain(t, job).Model.Layer), flat(want.Model.Layer))
		if rounds != 1 {
			t.Errorf("%s: %d rounds were run, not the one that was left", name, rounds)
		}
	}
}

func TestSortedDataLearnsAsWellAsOnOneMachine(t *testing.T) {
	for _, name := range []string{"spambase", "pendigits"} {
		train, test := shared.Data(t, "splits/"+name+".train.csv"), pipeline.Source{Name: shared.Data(t, "splits/"+name+".test.csv")}
		text, err := os.ReadFile(train)
		if err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(strings.Lines(string(text)))
		class := func(line string) string { return line[strings.LastIndex(line, ","):] }
		slices.SortStableFunc(lines[1:], func(a, b string) int { return strings.Compare(class(a), class(b)) })
		job := newJob(t, write(t, strings.Join(lines, "")), 8, perceptron.Options{Rule: perceptron.Averaged, Seed: 1})
		job.Test = &test
		got, err := pipeline.Evaluate(t.Context(), (&toyEngine{pieceSize: 100_000}).mustTrain(t, job).Model, test)
		if err != nil {
			t.Fatal(err)
		}
		if want := local(t, train, job).Test; got.Accuracy() < want.Accuracy()-0.01 {
			t.Errorf("%s: %.4f, against %.4f on one machine", name, got.Accuracy(), want.Accuracy())
		}
	}
}
