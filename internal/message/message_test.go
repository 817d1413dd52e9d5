package message

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func define(t *testing.T, id, english, chinese string) {
	addEntries(Area("test"), id+"\n\t"+english+"\n\t"+chinese+"\n\t"+chinese)
	t.Cleanup(func() { delete(Area("test"), id) })
}

func TestPrint(t *testing.T) {
	define(t, "test:rows", "{n} {n|row|rows} of {name:q}, near {mean:.2f}", "{name:q} 有 {n} 行，约 {mean:.2f}")
	define(t, "test:rows.hint", "try {@label=$name} or {@rule=margin}", "试试 {@label=$name} 或 {@rule=margin}")
	flags := Printer{Simplified, func(o Option) string { return "--" + o.Name + " " + o.Value }}
	one := New("test:rows", "n", 1, "name", "{n}", "mean", 0.5)
	missing := &fs.PathError{Op: "open", Path: "a.csv", Err: fs.ErrNotExist}
	for _, c := range [][2]string{
		{one.Error(), `1 row of "{n}", near 0.50`},
		{New("test:rows", "n", 2, "name", "a", "mean", 1.0).Error(), `2 rows of "a", near 1.00`},
		{At("a.csv", one).Hint(), `try Job.Columns.Labels = "{n}" or Options.Rule = "margin"`},
		{flags.Print(At("a.csv", one)), `a.csv："{n}" 有 1 行，约 0.50`},
		{flags.Hint(one), "试试 --label {n} 或 --rule margin"},
		{WithHint(one, Or([]int{1, 2, 3})).Hint(), "1, 2 or 3"},
		{flags.Print(missing), "a.csv：文件或文件夹不存在"},
		{And([]string{"a"}).String() + List([]int{}).String(), "a"},
		{List(strings.Split("abcdefghijklmn", "")).String(), "a, b, c, d, e, f, g, h, i, j, k, l and 2 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	if !errors.Is(At("a.csv", one), New("test:rows")) || !errors.Is(At("x", missing), fs.ErrNotExist) {
		t.Error("a message hides its cause")
	}
}
