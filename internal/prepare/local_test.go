package prepare

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
	"github.com/perceptron/perceptron/table/file"
)

// namedRows returns a file with a name in each row, as a stream and in memory.
func namedRows(t *testing.T) (streamed, inMemory *Local) {
	var text strings.Builder
	text.WriteString("who,a,colour,label\n")
	for i := range 5000 {
		fmt.Fprintf(&text, "name%d,%d,c%d,%s\n", i, i*i%97, i%4, []string{"p", "q", "p", "q", ""}[i%5])
	}
	f := File{Open: func(bool) (table.Reader, error) {
		return file.Read("a.csv", strings.NewReader(text.String()), table.Options{})
	}}
	spill, err := rows.NewSpill(100, 8000)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { spill.Close() })
	if err := f.Raw(t.Context(), 0)(func(roles Roles, all *table.Table) error {
		inMemory = InMemory(t.Context(), roles, all)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return Spilled(t.Context(), f.Raw(t.Context(), 1500), spill, 150_000), inMemory
}

func TestLongTextsAreNotKept(t *testing.T) {
	src, _ := namedRows(t)
	roles, survey, err := src.Survey()
	if err != nil {
		t.Fatal(err)
	}
	fit, err := roles.Fit(survey)
	if kept := len(survey.Columns[0].Levels); err != nil || kept != 1000 || len(fit.LeftOut) != 1 || len(fit.Encoder.Columns[1].Categories) != 4 {
		t.Errorf("kept %d names; fit %+v, %v", kept, fit, err)
	}
}

func TestASampleIsTheSameWhereverTheRowsAre(t *testing.T) {
	var samples []any
	streamed, inMemory := namedRows(t)
	for _, src := range []*Local{streamed, inMemory} {
		f, err := Fit(src, nil, nil, perceptron.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		x, y, err := liftData{src, f.Rows}.Sample(400)
		if err != nil || x.Rows < 350 || x.Rows > 450 {
			t.Fatalf("%d rows: %v", x.Rows, err)
		}
		samples = append(samples, []any{x, y})
	}
	if !reflect.DeepEqual(samples[0], samples[1]) {
		t.Error("the samples differ")
	}
}
