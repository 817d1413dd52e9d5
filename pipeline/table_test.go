package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

func TestATableIsItsFile(t *testing.T) {
	const rows = 300
	rng := rand.New(rand.NewPCG(1, 1))
	dense, sparse := &matrix.Matrix{Rows: rows, Cols: 2}, &matrix.Matrix{Rows: rows, Cols: 9, Start: []int{0}}
	colour, label := Column{Name: "colour"}, Column{Name: "label"}
	csv, svm := "a,b,colour,label\n", ""
	for i := range rows {
		a, b, class := rng.NormFloat64(), rng.NormFloat64(), rng.IntN(3)
		svm += fmt.Sprintf("%d %d:%v 9:%v\n", class, i%8+1, a, b)
		sparse.Values, sparse.Index = append(sparse.Values, a, b), append(sparse.Index, int32(i%8), 8)
		sparse.Start = append(sparse.Start, 2*i+2)
		if i%11 == 0 {
			b = math.NaN()
		}
		dense.Values, label.Numbers = append(dense.Values, a, b), append(label.Numbers, float64(class))
		colour.Texts = append(colour.Texts, []string{"red", " red", "blue", ""}[rng.IntN(4)])
		csv += fmt.Sprintf("%v,%v,%s,%d\n", a, b, colour.Texts[i], class)
	}
	before := fmt.Sprint(dense, sparse)
	for _, c := range []struct {
		name, text string
		table      *Table
	}{
		{"a.csv", csv, &Table{Matrix: dense, Names: []string{"a", "b"}, Columns: []Column{colour, label}}},
		{"a.svm", svm, &Table{Matrix: sparse, Columns: []Column{label}}},
	} {
		for _, job := range []Job{{Folds: 3}, {Holdout: 0.2}, {Stream: true, sizes: smallParts}} {
			job.Options = perceptron.Options{Epochs: 2}
			got, want := mustTrain(t, Source{Table: c.table}, job), mustTrain(t, textSource(c.name, c.text), job)
			if !reflect.DeepEqual(got.Model.Layer, want.Model.Layer) || !reflect.DeepEqual(got.Test, want.Test) {
				t.Errorf("%s, %+v: the table gave %v, and the file %v", c.name, job, got.Model.Layer, want.Model.Layer)
			}
			var classes [2][]int
			for k, src := range []Source{{Table: c.table}, textSource(c.name, c.text)} {
				if err := Classify(t.Context(), want.Model, src, Output{}, func(p *Predictions) error {
					classes[k] = append(classes[k], p.Classes...)
					return nil
				}); err != nil {
					t.Fatal(err)
				}
			}
			if len(classes[0]) != rows || !slices.Equal(classes[0], classes[1]) {
				t.Errorf("%s: the predictions differ", c.name)
			}
		}
	}
	if fmt.Sprint(dense, sparse) != before {
		t.Error("a table was modified")
	}
}

func TestABadTableIsRefused(t *testing.T) {
	label := Column{Name: "label", Texts: []string{"a", "b"}}
	for want, table := range map[string]*Table{
		`column "x": "+Inf" is not a finite number (row 2)`: {Columns: []Column{{Name: "x", Numbers: []float64{1, math.Inf(1)}}, label}},
		`"label" must hold either 1 numbers`:                {Columns: []Column{{Name: "x", Numbers: []float64{1}}, label}},
		"1 names for a matrix of 2":                         {Matrix: &matrix.Matrix{Cols: 2}, Names: []string{"a"}},
		"no rows":                                           {Columns: []Column{{Name: "x"}, {Name: "label"}}},
	} {
		if _, err := Train(t.Context(), Source{Table: table}, Job{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyADisposableTableIsReadWithoutACopy(t *testing.T) {
	for _, disposable := range []bool{false, true} {
		for _, x := range []*matrix.Matrix{
			{Rows: 2, Cols: 2, Values: []float64{1, 2, 3, 4}},
			{Rows: 2, Cols: 2, Values: []float64{1, 4}, Index: []int32{0, 1}, Start: []int{0, 1, 2}},
		} {
			given := &Table{Matrix: x, Columns: []Column{{Name: "label", Texts: []string{"a", "b"}}}, Disposable: disposable}
			r, err := given.open("table", nil, 1)
			if err != nil {
				t.Fatal(err)
			}
			read, err := r.Read(t.Context(), make([]table.Kind, len(r.Info().Names)), 0)
			if err != nil {
				t.Fatal(err)
			}
			if shared := &cmp.Or(read.Sparse, read.Numbers).Values[0] == &x.Values[0]; shared != disposable {
				t.Errorf("disposable %v, sparse %v: shared %v", disposable, x.Sparse(), shared)
			}
		}
	}
}
