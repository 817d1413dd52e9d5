package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// versionFile names the version in a source archive, which has no history.
const versionFile = "VERSION"

const sdistProject = `[build-system]
requires = []
build-backend = "backend"
backend-path = ["python"]
`

// sdist returns the Python source archive: all of the checkout that a wheel is built from.
func (r *release) sdist() (file, error) {
	files, err := r.collect(func(name string, entry fs.DirEntry) bool {
		base := path.Base(name)
		if entry.IsDir() {
			unneeded := []string{"testdata", "tests", "node_modules", "__pycache__", "dist", "e2e", "bench"}
			return !strings.HasPrefix(base, ".") && !slices.Contains(unneeded, base)
		}
		if name == base { // The top of a checkout is where programs are built and files are tried.
			return slices.Contains(bundled, name) || slices.Contains([]string{".go", ".mod", ".sum"}, path.Ext(name))
		}
		return entry.Type().IsRegular() && !strings.HasSuffix(name, "_test.go")
	})
	if err != nil {
		return file{}, err
	}
	version := pythonVersion(r.version)
	files = append(files,
		file{"PKG-INFO", 0o644, fmt.Appendf(nil, wheelMetadata, version)},
		file{"pyproject.toml", 0o644, []byte(sdistProject)},
		file{versionFile, 0o644, []byte(r.version)},
	)
	var archive bytes.Buffer
	err = packTar(&archive, "perceptron-"+version, files, r.date)
	return file{"perceptron-" + version + ".tar.gz", 0o644, archive.Bytes()}, err
}
