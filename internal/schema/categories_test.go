package schema

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBandsEncodeAsOneRowAtATimeDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	kinds := map[string][]string{
		"size":   {"1.5", "0", "-2", "7", "3", "4", ""},
		"weight": {"0.25", "8", "0", "12"},
		"colour": {"red", "green", "blue", "grey", "pink", ""},
		"side":   {"left", "right"},
		"remark": {"came late and wet", "came on time", "the box was wet", ""},
	}
	for _, names := range [][]string{{"size", "weight", "side"}, {"colour", "size", "remark", "side", "weight"}} {
		text, named := strings.Join(names, ",")+",label", make([]map[string]any, 5000)
		gaps, blanks := 0, 0
		for i := range named {
			text, named[i] = text+"\n", map[string]any{}
			for _, name := range names {
				cell := kinds[name][rng.IntN(len(kinds[name]))]
				text, named[i][name] = text+cell+",", cell
			}
			text += "ab"[i%2:][:1]
			if named[i]["size"] == "" {
				gaps++
			}
			if named[i]["colour"] == "" {
				blanks++
			}
		}
		var spec Spec
		if slices.Contains(names, "remark") {
			spec.Text = []string{"remark"}
		}
		fit, err := fitOf(t, text, spec)
		if err != nil {
			t.Fatal(err)
		}
		r, p, _ := planOf(t, text, spec)
		all, err := r.Read(t.Context(), p.Kinds, 0)
		if err != nil {
			t.Fatal(err)
		}
		b := p.Bind(fit)
		b.Threads = 3
		x := b.Encode(all)
		if x.Sparse() != (spec.Text != nil) || b.Filled != gaps || b.Blank != blanks {
			t.Errorf("%v: sparse %v, %d gaps and %d blanks, want %d and %d", names, x.Sparse(), b.Filled, b.Blank, gaps, blanks)
		}
		for i, values := range named {
			want, err := fit.Encoder.Row(values)
			if size := slices.IndexFunc(want, math.IsNaN); size >= 0 { // A row keeps its gap until it is scored.
				want[size] = fit.Encoder.Columns[slices.Index(names, "size")].Fill
			}
			if got := x.DenseRow(make([]float64, x.Cols), i); err != nil || !slices.Equal(got, want) {
				t.Fatalf("row %d, %v: got %v, want %v, %v", i, values, got, want, err)
			}
		}
	}
}
