package format

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestCellsKeepTheirTextsAndColumns(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	// The texts of one length differ in one byte, which may lie anywhere.
	alike := func() string {
		text := []byte(strings.Repeat("a", rng.IntN(30)))
		if len(text) > 0 {
			text[rng.IntN(len(text))] += byte(rng.IntN(2))
		}
		return string(text)
	}
	many := func() string { return strconv.Itoa(rng.IntN(100_000)) } // more than a slot can number

	const columns, cells = 3, 150_000
	var texts cellTexts
	for name, draw := range map[string]func() string{"alike": alike, "many": many} {
		texts.reset()
		want := make([]string, cells)
		for k := range want {
			want[k] = draw()
			texts.add(k%columns, want[k])
		}
		for k, text := range want {
			if column := texts.listed[texts.places[k]].column; texts.at(k) != text || column != k%columns {
				t.Fatalf("%s: cell %d is %q of column %d, want %q", name, k, texts.at(k), column, text)
			}
		}
		if name == "alike" && len(texts.listed) > cells/20 {
			t.Errorf("%d texts are listed, of under 1,400 different ones", len(texts.listed))
		}
	}
}
