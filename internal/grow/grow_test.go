package grow

import (
	"slices"
	"strconv"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/text"
)

func TestGrowthStopsAtTheLimits(t *testing.T) {
	var first text.Counter
	first.Add([]string{"good soup"}, []int{1}, 1)
	e := &feature.Encoder{FileColumns: 2, Columns: []feature.Column{
		{Name: "shop", Kind: feature.Category, Position: 1, Categories: []string{"a"}, Closed: true},
		{Name: "note", Kind: feature.Text, Position: 2, Vocabulary: first.Vocabulary(100)},
	}}
	const classes, most = 1 << 20, 128 // 2²⁷ weights
	in, roomy := New(e, classes), true
	for k := range most {
		word := "word" + strconv.Itoa(k)
		roomy = in.AddRow(feature.Row{Cells: []feature.Cell{{Text: word}, {Text: word + " soup"}}})
	}
	grown, _ := in.Settled()
	if err := grown.Validate(); err != nil || roomy || grown.Width() != most || grown.Columns[0].Closed || !e.Columns[0].Closed {
		t.Errorf("%d inputs, roomy %v, closed %v: %v", grown.Width(), roomy, grown.Columns[0].Closed, err)
	}
	if New(fitting.Plain(3, 1, true), classes).AddIndex(most) {
		t.Error("an index past the limit found room")
	}
}

func TestLateIndicesTakeTheirOwnPlaces(t *testing.T) {
	in := New(&feature.Encoder{Indexed: &feature.Indexed{First: 1, Count: 6, Unseen: [][2]int{{2, 4}}}}, 2)
	for _, index := range []int{9, 3, 0, 5} {
		in.AddIndex(index - 1)
	}
	e, places := in.Settled()
	got, unseen := e.Indexed, [][2]int{{2, 2}, {4, 4}, {7, 8}}
	if got.First != 0 || got.Count != 10 || !slices.Equal(got.Unseen, unseen) || !slices.Equal(places, []int32{1, 2, 3, 4, 5, 6, 9, 3, 0}) {
		t.Errorf("got %+v, %v", got, places)
	}
}
