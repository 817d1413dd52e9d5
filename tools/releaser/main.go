// Releaser builds the release archives, the Python wheels and their checksums. Run it as tools/release.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const versionVariable = "github.com/perceptron/perceptron/internal/cli.version"

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// bundled are the files and folders of the checkout that go in every archive.
var bundled = []string{"LICENSE", "README.md", "README.zh-Hans.md", "CHANGELOG.md", "docs", "examples"}

type release struct {
	root, version string
	date          time.Time // of every file, so that one commit always gives the same bytes
}

func main() {
	root := flag.String("root", ".", "the checkout")
	from := flag.String("from", ".", "the folder that a relative -o starts from")
	out := flag.String("o", "", "the `folder` to write to (default: dist in the checkout)")
	only := flag.String("only", "", "build one `platform`, such as linux/amd64")
	wheel := flag.Bool("wheel", false, "build only the wheel for this machine, as pip asks")
	sdist := flag.Bool("sdist", false, "build only the Python source archive")
	flag.Parse()
	if *out == "" {
		*out = filepath.Join(*root, "dist")
	} else if !filepath.IsAbs(*out) {
		*out = filepath.Join(*from, *out)
	}
	if err := run(*root, *out, *only, *wheel, *sdist, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(root, out, only string, wheelOnly, sdistOnly bool, args []string) error {
	chosen := platforms
	if only != "" {
		if chosen = []string{only}; !slices.Contains(platforms, only) {
			return fmt.Errorf("-only takes one of %s", strings.Join(platforms, ", "))
		}
	}
	r, err := newRelease(root, args)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	if sdistOnly {
		archive, err := r.sdist()
		if err != nil {
			return err
		}
		return save(out, archive.path, archive.data)
	}
	if wheelOnly {
		_, wheel, err := r.build(runtime.GOOS + "/" + runtime.GOARCH)
		if err != nil {
			return err
		}
		return save(out, wheel.path, wheel.data)
	}
	files, err := r.buildAll(chosen)
	if err != nil {
		return err
	}
	if only == "" {
		site, err := r.site()
		if err != nil {
			return fmt.Errorf("the lab's site: %w", err)
		}
		files = append(files, site)
	}
	var sums bytes.Buffer
	for _, f := range files {
		if err := save(out, f.path, f.data); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(f.data), f.path)
	}
	return save(out, "SHA256SUMS", sums.Bytes())
}

func save(folder, name string, data []byte) error {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

// newRelease takes the version from args, a source archive or git. Any other copy is version dev.
func newRelease(root string, args []string) (*release, error) {
	r := &release{root: root, version: "dev", date: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	if described, err := r.command(nil, "git", "describe", "--tags", "--always", "--dirty"); err == nil {
		r.version = described
	}
	if named, err := os.ReadFile(filepath.Join(root, versionFile)); err == nil {
		r.version = string(named)
	}
	committed, _ := r.command(nil, "git", "log", "-1", "--format=%ct")
	if seconds, err := strconv.ParseInt(committed, 10, 64); err == nil {
		r.date = time.Unix(seconds, 0).UTC()
	}
	if len(args) > 1 {
		return nil, errors.New("usage: tools/release [-o FOLDER] [-only OS/ARCH] [VERSION]")
	}
	if len(args) == 1 {
		r.version = args[0]
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(r.version) {
		return nil, fmt.Errorf("the version %q cannot be part of a file's name: give one such as v1.2.0", r.version)
	}
	return r, nil
}

// buildAll returns the archive and the wheel of each platform. Linking and packing take one core, so they run side by side.
func (r *release) buildAll(platforms []string) ([]file, error) {
	files, errs := make([]file, 2*len(platforms)), make([]error, len(platforms))
	running := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for k, platform := range platforms {
		running <- struct{}{}
		all.Go(func() {
			var err error
			if files[2*k], files[2*k+1], err = r.build(platform); err != nil {
				errs[k] = fmt.Errorf("%s: %w", platform, err)
			}
			<-running
		})
	}
	all.Wait()
	return files, cmp.Or(errs...)
}

// build returns one platform's archive and wheel.
func (r *release) build(platform string) (archive, wheel file, err error) {
	system, arch, _ := strings.Cut(platform, "/")
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	program, notices := file{path: "perceptron", mode: 0o755}, file{path: "THIRD-PARTY-NOTICES.txt", mode: 0o644}
	ending, pack := ".tar.gz", packTar
	if system == "windows" {
		program.path, ending, pack = "perceptron.exe", ".zip", packZip
	}
	if program.data, err = r.compile(env); err != nil {
		return archive, wheel, err
	}
	if notices.data, err = r.notices(env, "./cmd/perceptron"); err != nil {
		return archive, wheel, err
	}
	files, err := r.documents()
	if err != nil {
		return archive, wheel, err
	}
	folder := strings.Join([]string{"perceptron", r.version, system, arch}, "_")
	var packed bytes.Buffer
	if err := pack(&packed, folder, append(files, program, notices), r.date); err != nil {
		return archive, wheel, err
	}
	wheel, err = r.wheel(platform, program, notices)
	return file{folder + ending, 0o644, packed.Bytes()}, wheel, err
}

func (r *release) compile(env []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "perceptron-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "perceptron")
	linker := "-s -w -X " + versionVariable + "=" + r.version
	if _, err := r.command(env, "go", "build", "-trimpath", "-ldflags", linker, "-o", path, "./cmd/perceptron"); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (r *release) documents() ([]file, error) {
	return r.collect(func(path string, _ fs.DirEntry) bool {
		top, _, _ := strings.Cut(path, "/")
		return slices.Contains(bundled, top) && filepath.Ext(path) != ".go"
	})
}

// collect returns the files of the checkout that are wanted, and lie in folders that are.
func (r *release) collect(wanted func(path string, entry fs.DirEntry) bool) (files []file, err error) {
	checkout := os.DirFS(r.root)
	err = fs.WalkDir(checkout, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.IsDir() && !wanted(path, entry):
			return fs.SkipDir
		case entry.IsDir() || !wanted(path, entry):
			return nil
		}
		data, err := fs.ReadFile(checkout, path)
		files = append(files, file{path, 0o644, data})
		return err
	})
	return files, err
}

// command returns the output of a program run in the checkout.
func (r *release) command(env []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.root, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
