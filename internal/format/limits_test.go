package format

import (
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/table"
)

// ones is a line that never ends.
type ones struct{}

func (ones) Read(p []byte) (int, error) { return copy(p, strings.Repeat("1", min(len(p), 1<<16))), nil }

func TestEndlessLineIsRefused(t *testing.T) {
	r, err := NewDelimited("f", ones{}, Options{})
	if got := show(r, err, 0); !strings.Contains(got, "f:1: the row is longer than 64 MB") {
		t.Error(got)
	}
}

func TestTooManyColumnsAreRefused(t *testing.T) {
	r, err := NewDelimited("f", strings.NewReader(strings.Repeat("1,", MaxColumns+5)), Options{})
	if got := show(r, err, 0); !strings.Contains(got, "f:1: more than 1048576 columns") {
		t.Errorf("%.200s", got)
	}
}

func TestWidthIsHeldToMemory(t *testing.T) {
	opt := Options{Options: table.Options{Memory: 4 << 20}}
	runCases(t, NewDelimited, []readCase{{name: "columns", text: strings.Repeat("1,", 20000), opt: opt, want: "error: f: 20001 inputs need 32 MB"}})
	runCases(t, NewLIBSVM, []readCase{
		{name: "index", text: "1 1000000:1", opt: opt, want: "error: f: 1000001 inputs need 7 MB"},
		{name: "index that a model drops", text: "1 1000000:1", opt: Options{Options: table.Options{Memory: opt.Memory}, KnownWidth: 1}, want: "label / '1',1000000:1"},
	})
}

func TestOnlyAGuessedColumnIsCrowded(t *testing.T) {
	var text strings.Builder
	for i := range table.MaxLevels + 10 {
		text.WriteString("k" + strconv.Itoa(i) + ",k" + strconv.Itoa(i) + "\n")
	}
	no := false
	r, err := NewDelimited("f", strings.NewReader(text.String()), Options{Options: table.Options{Header: &no}})
	if err != nil {
		t.Fatal(err)
	}
	all, err := r.Read(t.Context(), []table.Kind{table.Auto, table.Text}, 0)
	if err != nil {
		t.Fatal(err)
	}
	if guessed, told := all.Columns[0], all.Columns[1]; !guessed.Crowded || len(guessed.Levels) != table.MaxLevels || told.Crowded || len(told.Levels) != all.Rows {
		t.Errorf("kept %d and %d levels of %d", len(guessed.Levels), len(told.Levels), all.Rows)
	}
}
