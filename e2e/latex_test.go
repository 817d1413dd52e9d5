package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// latexClasses gives the plain document class of each language.
var latexClasses = map[string]string{"en": "article", "zh-Hans": "ctexart", "zh-Hant": "ctexart"}

var latexFault = regexp.MustCompile(`(?m)^(Overfull|Missing character).*\n.*`)

// typeset compiles a whole document in dir. It fails if anything runs past a margin, or a character is missing.
func typeset(t *testing.T, dir, file string) {
	t.Helper()
	run(t, dir, "xelatex", "-no-pdf", "-interaction=nonstopmode", "-halt-on-error", file)
	log, err := os.ReadFile(filepath.Join(dir, strings.TrimSuffix(file, ".tex")+".log"))
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range latexFault.FindAll(log, 10) {
		t.Errorf("%s: %s", file, fault)
	}
}

// typesetParts is typeset for files that are to be input, on A4 with no package.
func typesetParts(t *testing.T, dir, language string, files ...string) {
	t.Helper()
	document := `\documentclass[a4paper]{` + latexClasses[language] + "}\n\\begin{document}\n"
	for _, file := range files {
		document += `\input{` + file + "}\n"
	}
	if err := os.WriteFile(filepath.Join(dir, "whole.tex"), []byte(document+`\end{document}`), 0o600); err != nil {
		t.Fatal(err)
	}
	typeset(t, dir, "whole.tex")
}

// randomProblem writes rows of random decimals, and returns the path.
func randomProblem(t *testing.T, rows, inputs, classes int) string {
	random, text := rand.New(rand.NewPCG(1, uint64(inputs))), ""
	for i := range rows {
		for range inputs {
			text += fmt.Sprint(float64(random.IntN(2001)-1000)/100, ",")
		}
		text += fmt.Sprintln(i % classes)
	}
	path := filepath.Join(t.TempDir(), "random.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTracesFitA4(t *testing.T) {
	problem := func(rows, inputs, classes int, flags string) []string {
		path := randomProblem(t, rows, inputs, classes)
		return append([]string{path, "--epochs", "2", "--samples", "rows"}, strings.Fields(flags)...)
	}
	runs := [][]string{
		{example("and.csv")},
		{example("outlier.csv"), "--rule", "batch", "--normalize", "--epochs", "9"},
		problem(60, 2, 2, "--rule online --rate 1e-9 --arithmetic float64"),
		problem(30, 3, 2, "--rule dual"),
		problem(9, 6, 3, "--rule margin --multiclass all-rivals"),
		problem(8, 4, 4, "--rule online --normalize"),
		problem(10, 40, 5, "--rule margin --trace-updates"),
		problem(300, 2, 3, "--rule batch"),
	}
	lessons := regexp.MustCompile(`\$ perceptron train (.*)`).FindAllStringSubmatch(run(t, root, binary, "demo", "all"), -1)
	if len(lessons) < 8 {
		t.Fatalf("the lessons show %d runs", len(lessons))
	}
	for _, command := range lessons {
		if !strings.Contains(command[1], "max-margin") && !strings.Contains(command[1], "fewest-errors") {
			runs = append(runs, strings.Fields(strings.ReplaceAll(command[1], `"`, "")))
		}
	}
	for language := range latexClasses {
		t.Run(language, func(t *testing.T) {
			dir := t.TempDir()
			var files []string
			for k, words := range runs {
				files = append(files, fmt.Sprint(k, ".tex"))
				command := []string{"train", "--lang", language, "--trace-file", filepath.Join(dir, files[k])}
				run(t, root, binary, append(command, words...)...)
			}
			typesetParts(t, dir, language, files...)
		})
	}
}
