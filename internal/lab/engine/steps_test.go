package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// overlapping returns points in two clouds that no line separates.
func overlapping(rows int) string {
	text, rng := "x,y,t\n", rand.New(rand.NewPCG(3, 4))
	for i := range rows {
		text += fmt.Sprintf("%.2f,%.2f,%d\n", rng.NormFloat64()+float64(i%2*2), rng.NormFloat64(), i%2)
	}
	return text
}

func TestThePartsOfTheTableMakeUpTheTrace(t *testing.T) {
	c := newClient(t)
	// The weights first repeat after the table's first part, and the run goes on for parts more.
	xors := "x,y,t\n" + strings.Repeat("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", 160)
	for _, data := range []string{overlapping(70), xors, "x,y,t\n1,2,a\n4,1,b\n2,7,c\n"} {
		for _, rule := range []string{"online", "batch", "margin", "dual", "pocket", "averaged"} {
			s := c.open("a.csv", data, nil)
			s.Settings = Settings{"rule": rule, "epochs": 12}
			if rule == "dual" && data == xors {
				continue // Its trace would be cut.
			}
			var want, got []string
			for line := range strings.Lines(c.download(s, "md")) {
				if strings.HasPrefix(line, "| epoch") || want != nil && strings.HasPrefix(line, "| ") {
					want = append(want, strings.Trim(line, "| \n"))
				}
			}
			var part tablePart
			for at, last := 0, c.frame(s, -1).Step; at <= last; at = part.To + 1 {
				if part = ask[tablePart](c, "steps", runRequest{Setup: text(s), Step: at, Language: "en"}); part.From != at {
					t.Fatalf("%s: step %d gave the part from %d", rule, at, part.From)
				}
				for _, line := range part.Lines {
					got = append(got, strings.Join(line.Cells, " | "))
				}
			}
			if strings.Join(part.Headings, " | ") != want[0] || !slices.Equal(got, want[2:]) {
				t.Errorf("%s: %d lines under %q differ from the trace's %d", rule, len(got), part.Headings, len(want)-2)
			}
			if end := ask[tablePart](c, "steps", runRequest{Setup: text(s), Step: -1, Language: "en"}); end.From != part.From {
				t.Errorf("%s: the end has the part from %d, want %d", rule, end.From, part.From)
			}
		}
	}
}

func TestTheBestLineIsProvedAndMissesJustItsWrongRows(t *testing.T) {
	c := newClient(t)
	for _, s := range []setup{c.lesson("inseparable"), c.open("a.csv", overlapping(200), nil)} {
		got := ask[verdictAnswer](c, "verdict", verdictRequest{Setup: s, View: plane, Thorough: true}).Proofs[0].Best
		var wrong []int
		for i, p := range s.Data.Rows {
			w := got.Line.Weights[0]
			if fires := w[0]*float64(p[0])+w[1]*float64(p[1])+got.Line.Bias[0] > 0; fires != (s.Data.Y[i] == 1) {
				wrong = append(wrong, i)
			}
		}
		if !slices.Equal(got.Wrong, wrong) || got.AtLeast != len(wrong) || len(wrong) == 0 {
			t.Errorf("at least %d and rows %v, but the line misses %v", got.AtLeast, got.Wrong, wrong)
		}
	}
	c.refuses("verdict", verdictRequest{Setup: c.lesson("xor"), View: view{Axes: plane.Axes, Neuron: 1}, Thorough: true}, "neuron")
}
