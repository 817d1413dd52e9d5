package perceptron

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"
)

// fruitModel reads a weight from 100 to 200, and a colour.
func fruitModel() *Model {
	m := must(Load("testdata/saved/model-v1.json"))
	m.Encoder.Columns[0].Range = []float64{100, 200}
	return m
}

func TestAPredictionNamesItsStrangeColumns(t *testing.T) {
	m := fruitModel()
	colour := m.Encoder.Columns[1].Categories[0]
	var p Prediction
	for _, c := range []struct {
		weight, colour any
		want           string
	}{
		{15000, "mauve", "[weight] [colour]"},
		{150, colour, "[] []"},
		{nil, nil, "[] []"},
		{99.5, "N/A", "[weight] []"},
	} {
		must(0, m.PredictNamedInto(&p, map[string]any{"weight": c.weight, "colour": c.colour}))
		if got := fmt.Sprint(p.OutOfRange, p.Unseen); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
	must(0, m.PredictSparseInto(&p, []int32{1, 0}, []float64{1, 900}))
	if !slices.Equal(p.OutOfRange, []string{"weight"}) || len(p.Reasons) != 0 {
		t.Errorf("a sparse row: %+v", p)
	}
	ordinary := map[string]any{"weight": 150.0, "colour": colour}
	if n := testing.AllocsPerRun(50, func() { must(0, m.PredictNamedInto(&p, ordinary)) }); n > 0 && !raceDetector {
		t.Errorf("%v allocations", n)
	}
}

func TestAPredictionGivesReasonsOnRequest(t *testing.T) {
	m, p := fruitModel(), Prediction{Explain: true}
	row := map[string]any{"weight": 5000, "colour": nil}
	must(0, m.PredictNamedInto(&p, row))
	named := slices.Clone(p.Reasons)
	must(0, m.PredictInto(&p, must(m.Encoder.Row(row))))
	if len(named) != 3 || named[0].Input != "weight=5000" || named[0].Effect <= 0 || !slices.Equal(named, p.Reasons) {
		t.Errorf("by name %v, by place %v", named, p.Reasons)
	}
}

func TestNamedValuesMayBePointersAndDatabaseTypes(t *testing.T) {
	e := fruitModel().Encoder
	colour := e.Columns[1].Categories[1]
	for _, c := range [][4]any{
		{new(125.5), &colour, 125.5, colour},
		{new(new(int32(7))), []byte(colour), 7, colour},
		{(*float64)(nil), (*string)(nil), nil, nil},
		{sql.NullFloat64{Float64: 3, Valid: true}, &sql.NullString{String: colour, Valid: true}, 3, colour},
		{sql.NullInt64{}, (*sql.NullString)(nil), nil, nil},
	} {
		got := must(e.Row(map[string]any{"weight": c[0], "colour": c[1]}))
		if want := must(e.Row(map[string]any{"weight": c[2], "colour": c[3]})); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%T and %T give %v, not %v", c[0], c[1], got, want)
		}
	}
}
