package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/table"
)

func mustRead(t *testing.T, name, text string) (prepare.Roles, *table.Table) {
	t.Helper()
	roles, all, err := textSource(name, text).readAll(t.Context(), Job{})
	if err != nil {
		t.Fatal(err)
	}
	return roles, all
}

// byFiles trains on a file of the rows that are not held, and tests on a file of the others.
func byFiles(t *testing.T, s *table.Table, text string, held []int32, job Job) *Run {
	lines := strings.SplitAfter(text, "\n")
	parts := map[bool]string{false: lines[0], true: lines[0]}
	for i, line := range s.Lines {
		parts[slices.Contains(held, int32(i))] += lines[line-1]
	}
	job.Holdout, job.Folds, job.Test = 0, 0, new(textSource("a.csv", parts[true]))
	return mustTrain(t, textSource("a.csv", parts[false]), job)
}

func TestHeldOutRowsShapeNothing(t *testing.T) {
	text := untidyRows(500, 60)
	job := Job{Holdout: 0.3, Lift: feature.RandomFourier(5), Options: perceptron.Options{Rule: perceptron.Averaged, Epochs: 3, Seed: 7}}
	roles, s := mustRead(t, "a.csv", text)
	parts, _ := job.setAside(roles, s)
	held := parts[0]
	got, want := mustTrain(t, textSource("a.csv", text), job), byFiles(t, s, text, held, job)
	if !reflect.DeepEqual(got.Result, want.Result) || !reflect.DeepEqual(got.Test, want.Test) {
		t.Errorf("the holdout gave\n%+v\nand two files\n%+v", got.Model, want.Model)
	}
	for class, rows := range got.Test.Labels[0].Actual {
		if all := rows + got.Score.Labels[0].Actual[class]; math.Abs(float64(rows)-0.3*float64(all)) > 1 {
			t.Errorf("%d of %d rows of class %d are held out", rows, all, class)
		}
	}
}

func TestEachFoldIsScoredByTheOthers(t *testing.T) {
	for _, categories := range []int{0, 60} {
		text := untidyRows(500, categories)
		job := Job{Folds: 3, Options: perceptron.Options{Rule: perceptron.Averaged, Epochs: 3, Seed: 7}}
		got := mustTrain(t, textSource("a.csv", text), job)
		roles, s := mustRead(t, "a.csv", text)
		held, _ := job.setAside(roles, s)
		for fold, score := range got.Folds {
			if want := byFiles(t, s, text, held[fold], job).Test; !reflect.DeepEqual(score, want) {
				t.Errorf("fold %d scores %+v, and two files %+v", fold, score, want)
			}
		}
		job.Folds = 0
		if len(got.Folds) != 3 || got.Test.Rows != s.Rows || !reflect.DeepEqual(got.Result, mustTrain(t, textSource("a.csv", text), job).Result) {
			t.Error("the folds do not cover the rows, or the model is not that of them all")
		}
	}
}

func TestFoldsScoreAlikeFromMemoryAndFromDisk(t *testing.T) {
	for name, text := range map[string]string{"a.csv": untidyRows(12_000, 60), "a.svm": sparseRows(9000)} {
		job := Job{Folds: 3, Options: perceptron.Options{Epochs: 3, Scale: new(true)}}
		want := mustTrain(t, textSource(name, text), job)
		job.sizes = usualSizes
		job.sizes.kept = 1000
		if got := mustTrain(t, textSource(name, text), job); !reflect.DeepEqual(got.Folds, want.Folds) || !reflect.DeepEqual(got.Result, want.Result) {
			t.Errorf("%s: rows from disk score %+v, and those in memory %+v", name, got.Test, want.Test)
		}
	}
}

func TestScoresMergeByClassName(t *testing.T) {
	m := mustTrain(t, textSource("a.csv", "a,label\n1,p\n5,q\n"), Job{}).Model
	score := func(rows string) *Score {
		s, err := Evaluate(t.Context(), m, textSource("a.csv", "a,label\n"+rows))
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	const first, second = "1,p\n5,r\n", "5,s\n1,r\n5,q\n5,p\n"
	merged := new(Score)
	merged.Merge(score(first))
	merged.Merge(score(second))
	want := score(first + second)
	want.Labels[0].Ranking = nil // Rankings do not merge.
	if !reflect.DeepEqual(merged, want) {
		t.Errorf("got %+v, want %+v", merged, want)
	}
}

func TestRowsKeepTheirNumbers(t *testing.T) {
	d, err := Load(t.Context(), textSource("a.csv", "a,label\n1,\n2,p\n3,\n4,q\n"), Job{})
	if err != nil || d.RowNumber(0) != 2 || d.RowNumber(1) != 4 || !slices.Equal(d.X.Values, []float64{2, 4}) {
		t.Errorf("got %+v, %v", d, err)
	}
}

// Encoding and scoring go by stretches of rows, which only a large file has several of.
func TestLargeMixedRowsAreEncodedWhole(t *testing.T) {
	const rows, numbers = 140_000, 15
	var text strings.Builder
	for i := range rows {
		fmt.Fprintf(&text, "%sc%d,%d\n", strings.Repeat(fmt.Sprint(i%7+1, ","), numbers), i%2, i%2)
	}
	src := textSource("a.csv", text.String())
	src.Options.Header = new(false)
	run := mustTrain(t, src, Job{
		Columns: feature.Spec{Categorical: []string{"16"}}, Options: perceptron.Options{Rule: perceptron.Averaged, Epochs: 2},
	})
	for i := range rows {
		want := append(slices.Repeat([]float64{float64(i%7 + 1)}, numbers), float64(1-i%2), float64(i%2))
		if got, _ := run.Data.X.Row(i); !slices.Equal(got, want) {
			t.Fatalf("row %d is %v", i, got)
		}
	}
	if run.Score.Right != rows {
		t.Errorf("%d rows are right", run.Score.Right)
	}
}

func TestWhatDoesNotFitIsRefusedAndStreams(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(30 << 20))
	text := strings.Repeat(strings.Repeat("1,", 100)+"0\n"+strings.Repeat("2,", 100)+"1\n", 15_000)
	job := Job{Columns: feature.Spec{Labels: []string{"101"}}, Options: perceptron.Options{Epochs: 1}}
	if _, err := Train(t.Context(), textSource("a.csv", text), job); !strings.Contains((message.Printer{}).Hint(err), "Job.Stream") {
		t.Errorf("got %v", err)
	}
	job.Stream = true
	if run := mustTrain(t, textSource("a.csv", text), job); run.Score.Rows != 30_000 {
		t.Errorf("streamed %d rows", run.Score.Rows)
	}
}

func TestASampleIsSpreadOverTheRowsWithWeight(t *testing.T) {
	d, err := Load(t.Context(), textSource("a.csv", untidyRows(100, 0)), Job{Columns: feature.Spec{Weight: "weight"}})
	if err != nil {
		t.Fatal(err)
	}
	weighty := d.weighty()
	half := []int{weighty[0], weighty[len(weighty)/2]}
	if len(weighty) == d.X.Rows || !slices.Equal(d.sample(1000), weighty) || !slices.Equal(d.sample(2), half) {
		t.Errorf("of %v, got %v and %v", weighty, d.sample(1000), d.sample(2))
	}
}

func TestTheLatestValuesAreHeldOut(t *testing.T) {
	day := func(layout string) func(int) string {
		return func(k int) string { return time.Date(2023, 11, 20+9*k, 0, 0, 0, 0, time.UTC).Format(layout) }
	}
	for name, spelt := range map[string]func(k int) string{
		"ISO": day(time.DateOnly), "day first": day("2/1/2006"), "month first": day("1/2/06"), "named": day("2 Jan 2006"),
		"Chinese": day("2006年1月2日"),
		"hours":   func(k int) string { return time.Date(2024, 1, 1, 5+k, 0, 0, 0, time.UTC).Format("2006-01-02 3:04 PM") },
		"numbers": func(k int) string { return fmt.Sprint(2.5 * float64(k-4)) },
		"weeks":   func(k int) string { return fmt.Sprint([]string{"week ", "Week "}[k%2], k+5) },
	} {
		rng := rand.New(rand.NewPCG(1, 2))
		text := "a,label,when\n"
		for _, i := range rng.Perm(100) { // The input a is the place of the row's value.
			text += fmt.Sprintf("%d.5,%d,%s\n", i/10, i%2, spelt(i/10))
		}
		run := mustTrain(t, textSource("a.csv", text), Job{Holdout: 0.3, Columns: Columns{SplitBy: "when"}})
		if x := run.Data.X; x.Cols != 1 || x.Rows != 70 || slices.Max(x.Values) != 6.5 {
			t.Errorf("%s: it learnt from %d rows of %d inputs, up to %v", name, x.Rows, x.Cols, slices.Max(x.Values))
		}
	}
}

// The inputs tell the customer, whose label is random. So only a split that parts customers can do well.
func TestGroupsAreKeptFromFoldsAndCalibration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	text := "customer,town,a,label\n"
	for customer := range 150 {
		for label, k := rng.IntN(2), 0; k < 8; k++ {
			text += fmt.Sprintf("c%d,t%d,%.3f,%d\n", customer, customer, rng.NormFloat64(), label)
		}
	}
	job := Job{Folds: 5, Calibrate: true, Options: perceptron.Options{Rule: perceptron.Averaged}}
	job.Columns = Columns{Categorical: []string{"town"}, Ignore: []string{"customer"}}
	if got := mustTrain(t, textSource("a.csv", text), job).Test.Accuracy(); got < 0.95 {
		t.Errorf("random folds score %v", got)
	}
	job.Columns.SplitBy = "customer"
	run := mustTrain(t, textSource("a.csv", text), job)
	if s := run.Test; s.Rows != 1200 || s.Accuracy() > 0.65 || s.Labels[0].LogLoss() > 0.8 {
		t.Errorf("%d rows in groups score %v, with a log loss of %v", s.Rows, s.Accuracy(), s.Labels[0].LogLoss())
	}
	sure, err := Evaluate(t.Context(), run.Model, textSource("a.csv", text))
	if err != nil || sure.Labels[0].LogLoss() < 0.4 {
		t.Errorf("the calibration trusts the town: %+v, %v", sure, err)
	}
}
