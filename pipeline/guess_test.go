package pipeline

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
)

func averaged(job Job) Job {
	job.Options.Rule, job.sizes = perceptron.Averaged, smallParts
	return job
}

func TestColumnsOfUsersFiles(t *testing.T) {
	for _, c := range []struct {
		name          string
		rows          int
		classes, left string
		accuracy      float64
	}{
		{"type-rows.tab", 30, "[no yes]", "[]", 1},
		{"type-rows-mixed.tab", 30, "[no yes]", "[]", 0.9},
		{"genotypes.csv", 300, "[ill well]", "[]", 1},
		{"berth.csv", 200, "[0 1]", "[]", 1},
		{"text-beside-category.csv", 60, "[bad good]", "[]", 1},
		{"label-twin.jsonl", 40, "[100 101]", "[label_name]", 1},
	} {
		for _, job := range []Job{{}, {Stream: true}} {
			run := mustTrain(t, Source{Name: "../testdata/cases/" + c.name}, averaged(job))
			classes, left := fmt.Sprint(run.Model.Labels[0].Classes), fmt.Sprint(run.Data.LeftOut)
			if run.Score.Rows != c.rows || classes != c.classes || left != c.left || run.Score.Accuracy() < c.accuracy {
				t.Errorf("%s: %d rows of %s without %s score %v", c.name, run.Score.Rows, classes, left, run.Score.Accuracy())
			}
		}
	}
}

func TestTheLabelIsJudgedBeforeRowsAreHeldOut(t *testing.T) {
	src := Source{Name: "../testdata/cases/label-first.csv"}
	_, want := Train(t.Context(), src, Job{})
	for _, job := range []Job{{Holdout: 0.3}, {Folds: 4}, {Holdout: 0.3, Runs: 2}} {
		if _, err := Train(t.Context(), src, averaged(job)); want == nil || fmt.Sprint(err) != want.Error() {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestATablesTextsAreJudgedAsAFilesCells(t *testing.T) {
	file, _ := os.ReadFile("../testdata/cases/blank-numbers.csv")
	columns := []Column{{Name: "flag"}, {Name: "amount"}, {Name: "k"}, {Name: "label"}}
	text := "flag,amount,k,label\n"
	for i, line := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
		line = []string{"True,", "False,", "False,"}[i%3] + strings.TrimSuffix(line, "\r")
		text += line + "\n"
		for j, cell := range strings.Split(line, ",") {
			columns[j].Texts = append(columns[j].Texts, cell)
		}
	}
	want := mustTrain(t, textSource("a.csv", text), averaged(Job{}))
	bits := slices.Clone(columns)
	bits[0] = Column{Name: "flag", Numbers: slices.Repeat([]float64{1, 0, 0}, 334)[:1000]}
	for _, table := range []*Table{{Columns: columns}, {Columns: bits}} {
		got := mustTrain(t, Source{Table: table}, averaged(Job{}))
		score, err := Evaluate(t.Context(), want.Model, Source{Table: table})
		if err != nil || !reflect.DeepEqual(got.Model.Layer, want.Model.Layer) || score.Accuracy() < 0.98 {
			t.Errorf("got %v and %v, want %v", got.Model.Layer, err, want.Model.Layer)
		}
	}
}

func TestBesideTextOnlyNoiseIsDamped(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	text := "signal,noise,kind,shop,note,label\n"
	for i := range 600 {
		class := i % 2
		text += fmt.Sprintf("%.3f,%.3f,k%d,s%d,the order number %d came late,%d\n",
			float64(class)+rng.NormFloat64(), rng.NormFloat64(), class+rng.IntN(2), rng.IntN(3), i, class)
	}
	c := mustTrain(t, textSource("a.csv", text), averaged(Job{})).Model.Encoder.Columns
	if c[0].Damping != 0 || c[1].Damping == 0 || c[2].Damping != 0 || c[3].Damping == 0 || c[4].Vocabulary == nil {
		t.Errorf("the dampings are %v, %v, %v and %v", c[0].Damping, c[1].Damping, c[2].Damping, c[3].Damping)
	}
}
