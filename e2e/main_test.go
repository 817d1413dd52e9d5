// Package e2e checks the built command against real programs: a browser,
// onnxruntime, compilers, Octave and Spark. A missing program is a failure.
package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var (
	root    string // the checkout
	binary  string // the command, built from it
	scratch string // a folder that lasts as long as the tests
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "perceptron-e2e")
	if err == nil {
		root, err = filepath.Abs("..")
	}
	if err == nil {
		binary, scratch = filepath.Join(dir, "perceptron"), dir
		build := exec.Command("go", "build", "-o", binary, "./cmd/perceptron")
		build.Dir, build.Stderr = root, os.Stderr
		err = build.Run()
	}
	status := 1
	if err == nil {
		status = m.Run()
		endBrowsers()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// run returns the standard output of a program that must succeed in dir.
func run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

// condaEnv returns the folder of one of the environments in tools/conda-env.
func condaEnv(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSpace(run(t, root, filepath.Join(root, "tools", "conda-env"), name))
}

// example returns the path of a bundled data file.
func example(name string) string { return filepath.Join(root, "examples", name) }
