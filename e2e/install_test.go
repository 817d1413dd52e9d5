package e2e

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/perceptron/perceptron"

// TestInstall follows docs/start.md and docs/go.md outside the checkout, with a git repository of the working tree.
func TestInstall(t *testing.T) {
	dir := t.TempDir()
	repository := filepath.Join(dir, "perceptron.git")
	run(t, dir, "git", "init", "--quiet", "--bare", repository)
	git := []string{"--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"}
	run(t, root, "git", append(git, "add", "--all")...)
	run(t, root, "git", append(git, "commit", "--quiet", "--message", "Snapshot")...)
	run(t, root, "git", append(git, "tag", "v0.9.9")...)

	// A module cache of its own keeps the snapshot out of the user's, which serves as the first proxy.
	goEnv := func(name string) string { return strings.TrimSpace(run(t, root, "go", "env", name)) }
	goCommand := []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
		"GOPRIVATE=" + filepath.Dir(modulePath), "GOBIN=" + dir, "GOMODCACHE=" + filepath.Join(dir, "modules"),
		"GOPROXY=file://" + goEnv("GOMODCACHE") + "/cache/download," + goEnv("GOPROXY"), "GOSUMDB=off",
		"GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0", "go",
	}
	goIn := func(t *testing.T, dir string, args ...string) string {
		return run(t, dir, "env", slices.Concat(goCommand, args)...)
	}

	t.Run("command", func(t *testing.T) {
		goIn(t, dir, "install", modulePath+"/cmd/perceptron@latest")
		checkInstalled(t, filepath.Join(dir, "perceptron"), "v0.9.9")
	})

	t.Run("library", func(t *testing.T) {
		service := t.TempDir()
		putFile(t, service, "main.go", firstProgram(t, "go.md"))
		goIn(t, service, "mod", "init", "service")
		goIn(t, service, "get", modulePath+"@latest")
		goIn(t, service, "build")
		if got := run(t, service, "./service"); got != "yes\n" {
			t.Errorf("got %q, want yes", got)
		}
		for _, module := range linkedModules(t, filepath.Join(service, "service")) {
			if module != modulePath && module != "golang.org/x/sys" {
				t.Errorf("the library links %s", module)
			}
		}
		putFile(t, service, "main.go", firstProgram(t, "deploying.md"))
		goIn(t, service, "build")
	})
}

// firstProgram returns the first block of Go on a page of the manual.
func firstProgram(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	_, program, _ := strings.Cut(string(text), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	return program
}

var wheelTags = map[string]string{
	"linux_amd64":  "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux_arm64":  "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"darwin_amd64": "macosx_12_0_x86_64", "darwin_arm64": "macosx_12_0_arm64",
	"windows_amd64": "win_amd64", "windows_arm64": "win_arm64",
}

// TestRelease builds every archive, or with -short only the one for this machine.
func TestRelease(t *testing.T) {
	dir, here := t.TempDir(), runtime.GOOS+"_"+runtime.GOARCH
	args := []string{"-o", "dist", "v1.2.3"}
	platforms := []string{"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64", "windows_arm64"}
	if testing.Short() {
		args, platforms = append([]string{"-only", runtime.GOOS + "/" + runtime.GOARCH}, args...), []string{here}
	}
	run(t, dir, filepath.Join(root, "tools", "release"), args...)

	read := func(path ...string) string {
		data, err := os.ReadFile(filepath.Join(append([]string{dir}, path...)...))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	var sums string
	for _, platform := range platforms {
		folder := "perceptron_v1.2.3_" + platform
		archive, program := folder+".tar.gz", "perceptron"
		if strings.HasPrefix(platform, "windows") {
			archive, program = folder+".zip", "perceptron.exe"
			unzipTo(t, dir, filepath.Join(dir, "dist", archive))
		} else {
			run(t, dir, "tar", "-xzf", filepath.Join("dist", archive))
		}
		wheel := "perceptron-1.2.3-py3-none-" + wheelTags[platform] + ".whl"
		for _, name := range []string{archive, wheel} {
			sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read("dist", name))), name)
		}
		unzipTo(t, filepath.Join(dir, platform), filepath.Join(dir, "dist", wheel))
		if read(platform, "perceptron", "bin", program) != read(folder, program) {
			t.Errorf("%s does not hold the program of %s", wheel, archive)
		}

		program = filepath.Join(dir, folder, program)
		info, err := buildinfo.ReadFile(program)
		if err != nil {
			t.Fatal(err)
		}
		system, arch, _ := strings.Cut(platform, "_")
		if built := info.String(); !strings.Contains(built, "GOOS="+system) || !strings.Contains(built, "GOARCH="+arch) {
			t.Errorf("%s was built as\n%s", archive, built)
		}
		notices := read(folder, "THIRD-PARTY-NOTICES.txt")
		for _, module := range linkedModules(t, program) {
			if !strings.Contains(notices, "\n"+module+" v") {
				t.Errorf("%s has no notice for %s", archive, module)
			}
		}
		if !strings.Contains(read(folder, "LICENSE"), "Permission") || !strings.Contains(notices, "The Go Authors") {
			t.Errorf("%s lacks a licence", archive)
		}
		if platform == here {
			checkInstalled(t, program, "v1.2.3")
		}
	}
	if !testing.Short() {
		const site = "perceptron_v1.2.3_lab"
		sums += fmt.Sprintf("%x  %s.zip\n", sha256.Sum256([]byte(read("dist", site+".zip"))), site)
		unzipTo(t, dir, filepath.Join(dir, "dist", site+".zip"))
		if !strings.Contains(read(site, "THIRD-PARTY-NOTICES.txt"), "github.com/go-text/typesetting") {
			t.Error("the site lacks its notices")
		}
		files := http.StripPrefix(sitePath, http.FileServer(http.Dir(filepath.Join(dir, site))))
		openLab(t, hostOf(files)).shows("#verdict-title", "Separable")
	}
	if got := read("dist", "SHA256SUMS"); got != sums {
		t.Errorf("SHA256SUMS has\n%swant\n%s", got, sums)
	}
}

// checkInstalled runs a command in an empty folder.
func checkInstalled(t *testing.T, program, version string) {
	t.Helper()
	dir := t.TempDir()
	if got := run(t, dir, program, "--version"); !strings.Contains(got, version) {
		t.Errorf("the version is %q, want %s", got, version)
	}
	if got, want := run(t, dir, program, "demo"), run(t, dir, binary, "demo"); got != want || got == "" {
		t.Errorf("demo printed\n%s\nwant\n%s", got, want)
	}
	putFile(t, dir, "and.csv", "a,b,label\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
	run(t, dir, program, "train", "and.csv", "-o", "model.json")
	if got := run(t, dir, program, "predict", "model.json", "and.csv"); got != "prediction\nno\nno\nno\nyes\n" {
		t.Errorf("predict printed %q", got)
	}
}

func linkedModules(t *testing.T, program string) (paths []string) {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	if err != nil || len(info.Deps) == 0 {
		t.Fatalf("%s names no modules: %v", program, err)
	}
	for _, module := range info.Deps {
		paths = append(paths, module.Path)
	}
	return paths
}

func unzipTo(t *testing.T, dir, path string) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
}
