package separate_test

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/separate"
)

// load reads a CSV file whose last columns are labels, and returns the inputs and each row's labels.
func load(t testing.TB, path string, labelColumns int) (*matrix.Matrix, [][]string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := strconv.ParseFloat(records[0][0], 64); err != nil {
		records = records[1:]
	}
	x := &matrix.Matrix{Rows: len(records), Cols: len(records[0]) - labelColumns}
	var labels [][]string
	for _, record := range records {
		for _, cell := range record[:x.Cols] {
			v, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				t.Fatal(err)
			}
			x.Values = append(x.Values, v)
		}
		labels = append(labels, record[x.Cols:])
	}
	return x, labels
}

func is(labels [][]string, column int, value string) []bool {
	positive := make([]bool, len(labels))
	for i := range labels {
		positive[i] = labels[i][column] == value
	}
	return positive
}

func dense(rows ...[]float64) *matrix.Matrix {
	x, _ := matrix.FromRows(rows)
	return x
}

func sparse(x *matrix.Matrix) *matrix.Matrix {
	s := &matrix.Matrix{Rows: x.Rows, Cols: x.Cols, Start: []int{0}}
	for i := range x.Rows {
		values, _ := x.Row(i)
		for j, v := range values {
			if v != 0 {
				s.Values, s.Index = append(s.Values, v), append(s.Index, int32(j))
			}
		}
		s.Start = append(s.Start, len(s.Values))
	}
	return s
}

// cloud returns normal rows, labelled by a plane and then flipped with the given chance.
func cloud(rows, cols int, flip float64) (*matrix.Matrix, []bool) {
	random := rand.New(rand.NewPCG(uint64(rows), uint64(cols)))
	x := &matrix.Matrix{Rows: rows, Cols: cols, Values: make([]float64, rows*cols)}
	positive := make([]bool, rows)
	for i := range rows {
		score := 0.3
		for j := range cols {
			x.Values[i*cols+j] = random.NormFloat64()
			score += x.Values[i*cols+j] * float64(j%5-2)
		}
		positive[i] = score > 0 != (random.Float64() < flip)
	}
	return x, positive
}

// neuron solves a problem and has the independent checker confirm the proof.
func neuron(t testing.TB, x *matrix.Matrix, positive []bool, opt separate.Options) *separate.Result {
	t.Helper()
	result, err := separate.Neuron(t.Context(), x, positive, opt)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Witness) > x.Cols+2 {
		t.Errorf("the witness has %d rows for %d inputs", len(result.Witness), x.Cols)
	}
	confirm(t, result, x, asClasses(positive), 2, opt)
	return result
}

// argmax is neuron for several classes.
func argmax(t testing.TB, x *matrix.Matrix, class []int, classes int, opt separate.Options) *separate.Result {
	t.Helper()
	result, err := separate.Argmax(t.Context(), x, class, classes, opt)
	if err != nil {
		t.Fatal(err)
	}
	confirm(t, result, x, class, classes, opt)
	return result
}

func confirm(t testing.TB, result *separate.Result, x *matrix.Matrix, class []int, classes int, opt separate.Options) {
	t.Helper()
	if err := certificate.ProofOf(result).Check(t.Context(), x, class, classes, !opt.NoBias); err != nil {
		t.Fatalf("%v\n%.2000s", err, fmt.Sprint(result.Fewest, x, class, opt, certificate.ProofOf(result)))
	}
	if result.Separable {
		return
	}
	total, want := new(big.Rat), big.NewRat(1, 1)
	for _, s := range result.Witness {
		total.Add(total, s.Share)
	}
	if result.Point != nil {
		want.SetInt64(2)
	}
	if total.Cmp(want) != 0 || slices.ContainsFunc(result.Witness, func(s separate.Share) bool { return s.Class != class[s.Row] }) {
		t.Fatalf("the witness %v has a wrong class, or does not sum to %v", result.Witness, want)
	}
}

// planesOf returns the exact weights and bias of a neuron, as text.
func planesOf(result *separate.Result) string {
	plane := certificate.ProofOf(result).Planes[0]
	return "[{[" + strings.Join(plane.Weights, " ") + "] " + plane.Bias + "}]"
}

func asClasses(positive []bool) []int {
	class := make([]int, len(positive))
	for i := range class {
		if positive[i] {
			class[i] = 1
		}
	}
	return class
}
