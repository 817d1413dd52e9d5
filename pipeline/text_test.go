package pipeline

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/shared"
)

// reviews returns texts of so many classes, each with a word of its own among random ones, beside a number.
func reviews(rows, classes int) (table *Table) {
	random := rand.New(rand.NewPCG(1, 1))
	table = &Table{Columns: []Column{{Name: "stars"}, {Name: "review"}, {Name: "label"}}}
	for range rows {
		class, words := random.IntN(classes), []string{"The", "很", "好"}
		for range 5 {
			words = append(words, fmt.Sprint("word", random.IntN(200)))
		}
		words[random.IntN(len(words))] = fmt.Sprint("sign", class)
		c := table.Columns
		c[0].Numbers = append(c[0].Numbers, float64(random.IntN(5)))
		c[1].Texts, c[2].Texts = append(c[1].Texts, strings.Join(words, " ")), append(c[2].Texts, fmt.Sprint("c", class))
	}
	return table
}

func TestTextIsLearntAndPredictedAlikeEverywhere(t *testing.T) {
	for _, classes := range []int{2, 12} {
		rows := reviews(1500, classes)
		job := Job{Columns: Columns{Text: []string{"review"}}, Options: perceptron.Options{Rule: perceptron.Averaged}}
		job.Folds, job.Calibrate = 3, true
		run := mustTrain(t, Source{Table: rows}, job)
		if run.Test.Accuracy() < 0.97 {
			t.Errorf("%d classes: the folds score %v", classes, run.Test.Accuracy())
		}
		for _, w := range explain.New(run.Model.Layer, run.Model.Encoder, nil).Words(run.Model.Labels, 1) {
			if w.Words[0] != "sign"+w.Class[1:] {
				t.Errorf("the strongest word for %s is %q", w.Class, w.Words)
			}
		}

		var file bytes.Buffer
		if err := run.Model.Write(&file); err != nil {
			t.Fatal(err)
		}
		m, err := perceptron.Read(&file)
		if err != nil {
			t.Fatal(err)
		}
		var scores []float64
		err = Classify(t.Context(), run.Model, Source{Table: rows}, Output{Scores: true}, func(p *Predictions) error {
			scores = append(scores, p.Scores...)
			return nil
		})
		var p perceptron.Prediction
		for i := 0; i < 1500 && err == nil; i++ {
			err = m.PredictNamedInto(&p, map[string]any{"stars": rows.Columns[0].Numbers[i], "review": rows.Columns[1].Texts[i]})
			if want := scores[i*len(m.Bias):][:len(m.Bias)]; !slices.Equal(p.Scores, want) {
				t.Fatalf("row %d scores %v by name, and %v in a table", i, p.Scores, want)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestStreamedTextInOrderGivesTheBitsOfMemory(t *testing.T) {
	rows := reviews(1500, 9)
	rows.Columns = rows.Columns[1:]
	job := Job{Options: perceptron.Options{Rule: perceptron.Averaged, Shuffle: new(false)}}
	whole := mustTrain(t, Source{Table: rows}, job).Model
	job.Stream, job.sizes = true, smallParts
	streamed := mustTrain(t, Source{Table: rows}, job).Model
	if !whole.Encoder.HasText() || !slices.Equal(whole.Encoder.Names(), streamed.Encoder.Names()) ||
		!reflect.DeepEqual(whole.Layer, streamed.Layer) {
		t.Error("the models differ")
	}
}

func TestTextIsAccurateOnPublicData(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(shared.Data(t, "text"), "*.train.csv"))
	mean := 0.0
	for _, path := range files {
		test := &Source{Name: strings.TrimSuffix(path, "train.csv") + "test.csv"}
		job := Job{Options: perceptron.Options{Rule: perceptron.Averaged, Seed: 1}, Test: test}
		mean += mustTrain(t, Source{Name: path}, job).Test.Accuracy() / 5
	}
	if len(files) != 5 || mean < 0.89 {
		t.Errorf("the mean test accuracy on %d splits is %.4f, want 0.89 on 5", len(files), mean)
	}
}
