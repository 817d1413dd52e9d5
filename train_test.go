package perceptron

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var xorRows = [][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}

func TestBadDataIsAnErrorAndNeverAPanic(t *testing.T) {
	for want, c := range map[string]struct {
		rows   [][]float64
		labels []float64
	}{
		"no rows":          {nil, nil},
		"no inputs":        {[][]float64{{}, {}}, []float64{0, 1}},
		"row 2":            {[][]float64{{1, 2}, {1}}, []float64{0, 1}},
		"2 rows but 3":     {[][]float64{{1}, {2}}, []float64{0, 1, 1}},
		"two classes":      {[][]float64{{1}, {2}}, []float64{1, 1}},
		"row 2 is NaN":     {[][]float64{{1}, {2}}, []float64{1, math.NaN()}},
		`input "x2" is Na`: {[][]float64{{1, 1}, {2, math.NaN()}}, []float64{0, 1}},
		`input "x1" is -I`: {[][]float64{{1, 1}, {math.Inf(-1), 1}}, []float64{0, 1}},
	} {
		for _, rule := range []Rule{Online, Batch, Margin, Pocket, Averaged} {
			d, err := NewDataset(c.rows, c.labels)
			if err == nil {
				_, err = Train(t.Context(), d, Options{Rule: rule})
			}
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: got %v, want %q", rule, err, want)
			}
		}
	}
	if _, err := Train(t.Context(), nil, Options{}); err == nil {
		t.Error("no dataset was accepted")
	}
}

func TestOverflowIsAnError(t *testing.T) {
	d := must(NewDataset([][]float64{{1e200}, {2e200}}, []int{0, 1}))
	for _, rule := range []Rule{Online, Batch, Margin} {
		if _, err := Train(t.Context(), d, Options{Rule: rule}); !errors.Is(err, ErrOverflow) {
			t.Errorf("%s: got %v", rule, err)
		}
	}
	if res := must(Train(t.Context(), d, Options{Rule: Averaged})); res.Stop != Converged {
		t.Errorf("scaled, it stops with %s", res.Stop)
	}
}

func TestTheContextEndsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	passes := 0
	_, err := Train(ctx, must(NewDataset(xorRows, []int{0, 1, 1, 0})), Options{Epochs: math.MaxInt, OnEpoch: func(Pass, Layer) {
		if passes++; passes == 3 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || passes != 3 {
		t.Errorf("got %v after %d passes", err, passes)
	}
}

func TestTrainLeavesItsArgumentsAlone(t *testing.T) {
	for _, rule := range []Rule{Online, Batch, Pocket, Averaged} {
		d, start := must(NewDataset(xorRows, []int{0, 1, 1, 0})), Layer{Weights: [][]float64{{1, 2}}, Bias: []float64{3}}
		must(Train(t.Context(), d, Options{Rule: rule, Start: &start}))
		near(t, "start", start, Layer{Weights: [][]float64{{1, 2}}, Bias: []float64{3}}, 0)
		if !slices.Equal(d.X.Values, slices.Concat(xorRows...)) || !slices.Equal(d.Y[0], []int32{0, 1, 1, 0}) {
			t.Errorf("%s changed the data", rule)
		}
	}
}
