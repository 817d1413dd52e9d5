// Site builds the lab as a static site. Run it as tools/site.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/perceptron/perceptron/internal/lab"
)

const (
	lightEngine = "engine-light.bin"
	fullEngine  = "engine-full.bin"
)

func main() {
	from := flag.String("from", ".", "the folder that a relative FOLDER starts from")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: tools/site FOLDER")
		os.Exit(2)
	}
	folder := flag.Arg(0)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(*from, folder)
	}
	if err := run(folder); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func run(folder string) error {
	present, _ := os.ReadDir(folder)
	if _, err := os.Stat(filepath.Join(folder, lightEngine)); err != nil && len(present) > 0 {
		return fmt.Errorf("%s holds other files than a lab's: name a new or empty folder", folder)
	}
	files, err := build()
	if err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// build returns the site's files, by path.
func build() (map[string][]byte, error) {
	light, err := compile("light")
	if err != nil {
		return nil, err
	}
	full, err := compile("")
	if err != nil {
		return nil, err
	}
	files, err := lab.Page(context.Background(), lab.Host{Light: versioned(lightEngine, light), Full: versioned(fullEngine, full)})
	if err != nil {
		return nil, err
	}
	files[lightEngine], files[fullEngine] = light, full
	files["worker.js"], err = worker()
	return files, err
}

// versioned returns an address that no browser has cached with other bytes.
func versioned(name string, data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%s?%x", name, sum[:4])
}

// compile returns the engine with those build tags, gzipped.
func compile(tags string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "perceptron-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w", "-tags", tags, "-o", path, "./internal/lab/wasm")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	engine, err := os.ReadFile(path)
	return lab.Pack(engine), err
}

// worker returns the glue of the Go that built the engines, and then the lab's own.
func worker() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	own, err := os.ReadFile("internal/lab/wasm/worker.js")
	return append(glue, own...), err
}
