package message

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/perceptron/perceptron/internal/option"
)

var (
	field   = regexp.MustCompile(`\{(?:(\w+)(?::[-+ #.\w]+)?|(\w+)\|[^{}|]*\|[^{}|]*|@([-\w]+)(?:=\$(\w+)|=[^{}$]+)?)\}`)
	flag    = regexp.MustCompile(`(^|\W)--[a-z]`)
	wording = regexp.MustCompile(`\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b`)
)

// entries are those of every area.
var entries = func() map[string]Entry {
	all := map[string]Entry{}
	files, _ := fs.ReadDir(catalogue, "catalogue")
	for _, file := range files {
		area, _, _ := strings.Cut(file.Name(), ".")
		maps.Copy(all, Area(area))
	}
	return all
}()

func TestEveryEntryIsWholeAndStandsOnceInItsArea(t *testing.T) {
	entry := regexp.MustCompile(`(?m)^([a-z]+:\S+)\n(?:\t\S(?:.*\S)?\n){3}`)
	comment := regexp.MustCompile(`(?m)^#.*`)
	seen := map[string]bool{}
	files, _ := fs.Glob(catalogue, "catalogue/*")
	for _, file := range files {
		text, _ := catalogue.ReadFile(file)
		for _, match := range entry.FindAllSubmatch(text, -1) {
			id := string(match[1])
			if seen[id] || !strings.HasPrefix(file, "catalogue/"+areaOf(id)+".") {
				t.Errorf("%s: %s is a repeat, or belongs in another file", file, id)
			}
			seen[id] = true
		}
		rest := comment.ReplaceAll(entry.ReplaceAll(text, nil), nil)
		if stray := strings.TrimSpace(string(rest)); stray != "" {
			t.Errorf("%s has lines that are no entry: %s", file, stray)
		}
	}
	if len(seen) == 0 || len(seen) != len(entries) {
		t.Errorf("the files have %d entries, and %d were read", len(seen), len(entries))
	}
}

// commandAreas speak only to users of the command, and so may name flags.
var commandAreas = []string{"cli", "help", "lesson", "lab", "spark"}

func areaOf(id string) string {
	area, _, _ := strings.Cut(id, ":")
	return area
}

// fields returns the arguments that a text shows and, with an @, the options that it names.
func fields(text string) []string {
	var names []string
	for _, match := range field.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1], "@"+match[3], match[4])
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == "@" })
}

// arguments returns those that a caller must give.
func arguments(id string) []string {
	var names []string
	for _, match := range field.FindAllStringSubmatch(entries[id][0]+entries[id+".hint"][0], -1) {
		if name := match[1] + match[2] + match[4]; name != "" {
			names = append(names, name)
		}
	}
	return names
}

func TestEveryLanguageHasEveryArgument(t *testing.T) {
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	for id, entry := range entries {
		for language, text := range entry {
			bare := field.ReplaceAllString(text, "0")
			switch {
			case text == "":
				t.Errorf("%s lacks language %d", id, language)
			case strings.ContainsAny(bare, "{}"):
				t.Errorf("%s has a malformed field: %s", id, text)
			case !slices.Equal(fields(text), fields(entry[0])):
				t.Errorf("%s has %v in English, but %v in %s", id, fields(entry[0]), fields(text), text)
			case language > 0 && wording.MatchString(bare) && !strings.ContainsFunc(bare, isHan):
				t.Errorf("%s is not translated: %s", id, text)
			case flag.MatchString(bare) && !slices.Contains(commandAreas, areaOf(id)):
				t.Errorf("%s names a flag, not an option: %s", id, text)
			}
		}
		for _, name := range fields(entry[0]) {
			if name, ok := strings.CutPrefix(name, "@"); ok && option.Find(name).Field == "" {
				t.Errorf("%s names the unknown option %s", id, name)
			}
		}
	}
}

// sources returns the text of the product's own files, by path.
func sources(t *testing.T, extensions ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := filepath.WalkDir("../..", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata", "tools", "e2e", "gen"}, d.Name()):
			return fs.SkipDir
		case slices.Contains(extensions, filepath.Ext(path)) && !strings.HasSuffix(path, "_test.go"):
			text, err := os.ReadFile(path)
			texts[path] = string(text)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// An id is written whole, or as a stem that ends in a full stop, to which the code adds a name.
func TestEveryIDIsDefinedAndUsed(t *testing.T) {
	unused, areas := maps.Clone(entries), map[string]bool{}
	for id := range entries {
		areas[areaOf(id)] = true
	}
	quoted := regexp.MustCompile("[\"`]([a-z]+:[a-z][-\\w.]*)(?:[\"`]|\\$\\{|\\{\\{)")
	for path, text := range sources(t, ".go", ".js", ".html", ".py", ".tmpl") {
		for _, match := range quoted.FindAllStringSubmatch(text, -1) {
			name := match[1]
			_, found := entries[name]
			delete(unused, name)
			delete(unused, name+".hint")
			if strings.HasSuffix(name, ".") {
				for id := range entries {
					if strings.HasPrefix(id, name) {
						found = true
						delete(unused, id)
					}
				}
			}
			if !found && (areas[areaOf(name)] || strings.Contains(text, "message.New("+match[0])) {
				t.Errorf("%s: there is no message %s", path, name)
			}
		}
	}
	for id := range unused {
		t.Errorf("nothing uses %s", id)
	}
}

func literal(e ast.Expr) string {
	if lit, ok := e.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ := strconv.Unquote(lit.Value)
		return text
	}
	return ""
}

func eachCall(t *testing.T, visit func(place token.Position, call *ast.CallExpr)) {
	t.Helper()
	files := token.NewFileSet()
	for path, text := range sources(t, ".go") {
		file, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				visit(files.Position(call.Pos()), call)
			}
		}
	}
}

func TestEveryCallGivesEveryArgument(t *testing.T) {
	eachCall(t, func(place token.Position, call *ast.CallExpr) {
		var given []string
		for _, arg := range call.Args {
			given = append(given, literal(arg))
		}
		for k, id := range given {
			for _, name := range arguments(id) {
				joins := name == "first" || name == "second" // Join supplies these.
				if !slices.Contains(given[k:], name) && !joins && !call.Ellipsis.IsValid() {
					t.Errorf("%s: %s lacks the argument %s", place, id, name)
				}
			}
		}
	})
}

// frontEnds may name flags: the command's own, or those of spark-submit.
var frontEnds = regexp.MustCompile(`^\.\./\.\./(cmd|bench|internal/(cli|option|request|report|lesson|lab|cluster))/`)

func TestNoLibraryPackageNamesAFlag(t *testing.T) {
	commandOnly := regexp.MustCompile(`"(cli|help):[a-z]`)
	for path, text := range sources(t, ".go") {
		for line := range strings.Lines(text) {
			if flag.MatchString(line) && !frontEnds.MatchString(filepath.ToSlash(path)) {
				t.Errorf("%s names a flag: %s", path, strings.TrimSpace(line))
			}
		}
		if commandOnly.MatchString(text) && !frontEnds.MatchString(filepath.ToSlash(path)) {
			t.Errorf("%s uses a message of the command", path)
		}
	}
}
