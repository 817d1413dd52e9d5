package memory

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAServiceLinksOnlyTheStandardLibraryAndSysOnEverySystem(t *testing.T) {
	const module = "github.com/perceptron/perceptron"
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", module)
		list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=arm64")
		linked, err := list.Output()
		if err != nil || len(linked) == 0 {
			t.Fatal(system, err)
		}
		for path := range strings.FieldsSeq(string(linked)) {
			if path != module && path != "golang.org/x/sys" {
				t.Errorf("on %s the library links %s", system, path)
			}
		}
	}
}
