package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestPython installs the package as a user of a clone would, and runs its tests outside the checkout.
func TestPython(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, filepath.Join(condaEnv(t, "notebook"), "bin", "python"), "-m", "venv", "--system-site-packages", "venv")
	bin := filepath.Join(dir, "venv", "bin")
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	run(t, dir, "pip", "install", "--no-index", filepath.Join(root, "python"))
	if got := run(t, dir, "sh", "-c", "command -v perceptron"); filepath.Dir(strings.TrimSpace(got)) != bin {
		t.Errorf("the command on the PATH is %s", got)
	}
	t.Log(run(t, dir, "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", filepath.Join(root, "python", "tests")))
}

// The package finds its own program, wherever it is put, and whatever else is on the PATH.
func TestPythonFromItsSourceArchiveIntoAFolder(t *testing.T) {
	dir, python := t.TempDir(), filepath.Join(condaEnv(t, "notebook"), "bin", "python")
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	archive := run(t, filepath.Join(root, "python"), python, "-c", "import backend, sys; print(backend.build_sdist(sys.argv[1]))", dir)
	run(t, dir, python, "-m", "pip", "install", "--no-index", "--no-deps", "--target", "here", strings.TrimSpace(archive))
	if err := os.RemoveAll(filepath.Join(dir, "here", "bin")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PYTHONPATH", "here")
	script := "import perceptron; print(perceptron.Perceptron().fit([[0], [1]], ['a', 'b']).predict([[2]]))"
	if got := run(t, dir, python, "-c", script); strings.TrimSpace(got) != "['b']" {
		t.Errorf("got %s", got)
	}
}
