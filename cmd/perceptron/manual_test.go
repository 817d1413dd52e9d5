//go:build unix

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var updateManual = flag.Bool("update-manual", false, "rewrite the output of the manual's examples")

const (
	projectRoot = "../.."
	ellipsis    = "…\n" // stands for any lines of output
)

var (
	codeBlock  = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	codeSpan   = regexp.MustCompile("`[^`\n]*`")
	prompt     = regexp.MustCompile(`(?m)^\$ `)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	linkTarget = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	pageInCode = regexp.MustCompile(`\bdocs/[\w.-]+\.md(#[\w-]+)?`)
	timing     = regexp.MustCompile(`[0-9.]+ ?(µs|ms|s\b|毫秒|微秒|秒)`)
)

// TestManualExamples runs the console blocks of each page in order, in a folder of its own that has examples/.
// A line that starts with "$ " goes to the shell, and the lines below it are its output and notices.
// A block that opens as "```matlab file=and.m" is saved under that name.
func TestManualExamples(t *testing.T) {
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(projectRoot, "examples"))))
			text := readText(t, page)
			updated := codeBlock.ReplaceAllStringFunc(text, func(block string) string {
				parts := codeBlock.FindStringSubmatch(block)
				kind, body := parts[1], parts[2]
				if _, name, found := strings.Cut(kind, " file="); found {
					must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
					must(t, os.WriteFile(filepath.Join(dir, name), []byte(body), 0o666))
				}
				if kind != "console" {
					return block
				}
				return "```console\n" + runConsole(t, dir, body) + "```"
			})
			if *updateManual && updated != text && !t.Failed() {
				must(t, os.WriteFile(page, []byte(updated), 0o666))
			}
		})
	}
}

// runConsole runs the commands of a block, and returns the block with their real output.
func runConsole(t *testing.T, dir, block string) string {
	t.Helper()
	examples := prompt.Split(block, -1)
	if examples[0] != "" {
		t.Errorf("a console block must start with a command:\n%s", block)
	}
	for k := 1; k < len(examples); k++ {
		command, shown, _ := strings.Cut(examples[k], "\n")
		shell := exec.CommandContext(t.Context(), "sh", "-c", command)
		shell.Dir = dir
		shell.Env = append(os.Environ(), "LC_ALL=C", "HOME="+dir)
		output, err := shell.CombinedOutput()
		if showsError := strings.HasPrefix(shown, "perceptron:"); (err != nil) != showsError {
			t.Errorf("$ %s\nended with error %v:\n%s", command, err, output)
		}
		got := abridge(string(output), shown)
		if timing.ReplaceAllString(got, "") == timing.ReplaceAllString(shown, "") {
			continue
		}
		if !*updateManual {
			t.Errorf("$ %s\nprints\n%s\nbut the page has\n%s\nRewrite it with -update-manual.", command, got, shown)
		}
		examples[k] = command + "\n" + got
	}
	return strings.Join(examples, "$ ")
}

// abridge leaves out of output what the ellipses of shown stand for.
func abridge(output, shown string) string {
	parts := strings.Split(shown, ellipsis)
	if len(parts) == 1 {
		return output
	}
	rest := slices.Collect(strings.Lines(output))
	for k, part := range parts {
		lines := slices.Collect(strings.Lines(part))
		count := min(len(lines), len(rest))
		start := 0
		if k == len(parts)-1 {
			start = len(rest) - count
		} else if k > 0 {
			start = likeliestStart(rest, lines[:count])
		}
		parts[k], rest = strings.Join(rest[start:start+count], ""), rest[start+count:]
	}
	return strings.Join(parts, ellipsis)
}

// likeliestStart finds the run of lines in all that begin most as the sought lines do.
func likeliestStart(all, sought []string) (best int) {
	most := -1
	for start := range len(all) - len(sought) + 1 {
		shared := 0
		for k, line := range sought {
			other := all[start+k]
			for i := 0; i < min(len(line), len(other)) && line[i] == other[i]; i++ {
				shared++
			}
		}
		if shared > most {
			best, most = start, shared
		}
	}
	return best
}

func TestAbridge(t *testing.T) {
	const output = "Read 4\nRule online\nStop 3\nNext none\n"
	for shown, want := range map[string]string{
		"":                           output,
		"Read 4\n":                   output,
		"Read 5\n…\n":                "Read 4\n…\n",
		"…\nStop 9\n…\n":             "…\nStop 3\n…\n",
		"…\nRule batch\n…\nStop 3\n": "…\nRule online\n…\nNext none\n",
	} {
		if got := abridge(output, shown); got != want {
			t.Errorf("%q gives %q, want %q", shown, got, want)
		}
	}
}

// TestManualLinks follows every link of the manual within the project.
func TestManualLinks(t *testing.T) {
	for _, page := range manualPages(t) {
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(readText(t, page), ""), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			switch target := link[1]; {
			case strings.HasPrefix(target, "#"):
				checkLink(t, page, page+target)
			case !strings.Contains(target, "://"):
				checkLink(t, page, filepath.Join(filepath.Dir(page), target))
			}
		}
	}
}

// TestPagesNamedInCode checks the pages that comments, messages and scripts send a reader to.
func TestPagesNamedInCode(t *testing.T) {
	kinds := []string{".go", ".py", ".js", ".txt", ".toml", ""}
	must(t, filepath.WalkDir(projectRoot, func(path string, entry os.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".venv", "node_modules", "dist"}, entry.Name()):
			return filepath.SkipDir
		case entry.Type().IsRegular() && slices.Contains(kinds, filepath.Ext(path)):
			for _, target := range pageInCode.FindAllString(readText(t, path), -1) {
				checkLink(t, path, filepath.Join(projectRoot, target))
			}
		}
		return nil
	}))
}

func checkLink(t *testing.T, source, target string) {
	t.Helper()
	path, anchor, hasAnchor := strings.Cut(target, "#")
	if _, err := os.Stat(path); err != nil {
		t.Errorf("%s: %v", source, err)
	} else if hasAnchor && !slices.Contains(anchors(readText(t, path)), anchor) {
		t.Errorf("%s: %s has no heading #%s", source, path, anchor)
	}
}

// anchors spells a page's headings as GitHub does in an address.
func anchors(page string) (all []string) {
	spell := func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}
	for _, title := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		all = append(all, strings.Map(spell, title[1]))
	}
	return all
}

func manualPages(t *testing.T) []string {
	t.Helper()
	top, _ := filepath.Glob(filepath.Join(projectRoot, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(projectRoot, "docs", "*.md"))
	if len(top) == 0 || len(docs) == 0 {
		t.Fatal("the manual is missing")
	}
	return append(top, docs...)
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
