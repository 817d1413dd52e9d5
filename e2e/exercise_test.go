package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// exerciseKinds gives the flags of a rule, and those of the problems to set for it.
var exerciseKinds = [][2]string{
	{"", ""},
	{"--transfer hardlims --rate 0.5 --strict", "--inputs 6"},
	{"--weights 0.3,-0.1 --bias -0.2 --fixed-bias --rate 0.1", ""},
	{"--rule batch --margin 0 --no-bias", "--inputs 3"},
	{"--rule batch", ""},
	{"--rule dual", "--classes 3"},
	{"--rule margin --multiclass all-rivals", "--classes 4 --inputs 4"},
	{"--multiclass argmax --epochs 2", "--classes 3 --inputs 1"},
}

func TestTrainRepeatsEachKeyAndMarkPassesIt(t *testing.T) {
	const count = 6
	for _, kind := range exerciseKinds {
		dir := t.TempDir()
		command := func(words string) string { return run(t, dir, binary, strings.Fields(words+" "+kind[0])...) }
		command(fmt.Sprint("exercise -o . --count ", count, " ", kind[1]))
		key, _ := os.ReadFile(filepath.Join(dir, "key.md"))
		for k := 1; k <= count; k++ {
			command(fmt.Sprintf("train %02d.m --trace-file steps.md", k))
			steps, _ := os.ReadFile(filepath.Join(dir, "steps.md"))
			if len(steps) == 0 || !strings.Contains(string(key), string(steps)+"Answer") {
				t.Errorf("%q: the key lacks the steps of problem %d:\n%s", kind, k, steps)
			}
			if marks := command(fmt.Sprintf("mark %02d.m key.md --json", k)); !strings.Contains(marks, `"right":true`) {
				t.Errorf("%q, problem %d: %s", kind, k, marks)
			}
		}
	}
}

func TestSheetsAndKeysFitA4(t *testing.T) {
	for language := range latexClasses {
		for _, flags := range []string{
			"--rule margin --multiclass all-rivals --classes 4 --inputs 6 --rate 0.5",
			"--rule dual --classes 3",
			"--rule batch --strict --weights 0.5,-1 --fixed-bias",
			"--inseparable --inputs 4",
		} {
			dir := t.TempDir()
			run(t, dir, binary, strings.Fields("exercise -o . --count 8 --to tex --lang "+language+" "+flags)...)
			typeset(t, dir, "sheet.tex")
			typeset(t, dir, "key.tex")
		}
	}
}
