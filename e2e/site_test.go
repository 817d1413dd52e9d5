package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const sitePath = "/a course/~week 1/"

var siteFolder = sync.OnceValues(func() (string, error) {
	folder := filepath.Join(scratch, "site")
	if out, err := exec.Command(filepath.Join(root, "tools", "site"), folder).CombinedOutput(); err != nil {
		return "", fmt.Errorf("tools/site: %w\n%s", err, out)
	}
	return folder, nil
})

// siteFiles is a plain file server, which compresses nothing. Any request but for one of its files fails the test.
func siteFiles(t testing.TB) http.Handler {
	t.Helper()
	folder, err := siteFolder()
	if err != nil {
		t.Fatal(err)
	}
	files := http.StripPrefix(sitePath, http.FileServer(http.Dir(folder)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || !strings.HasPrefix(r.URL.Path, sitePath) {
			t.Errorf("the site asked for %s %s", r.Method, r.URL)
		}
		files.ServeHTTP(w, r)
	})
}

func hostOf(handler http.Handler) host {
	return func(t testing.TB) (string, func()) {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return server.URL + sitePath, server.Close
	}
}

func startSite(t testing.TB) (string, func()) { return hostOf(siteFiles(t))(t) }

func TestSiteStartsWithinFourMegabytesAndLoadsTheRestLater(t *testing.T) {
	const downloaded = `performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)`
	p := openLab(t, startSite)
	p.click("#last")
	p.shows("#weights", "w = (14, -6), b = 0")
	p.shows("#verdict-title", "Separable")
	p.upload("a.csv", "x,y,t\n1,2,0\n3,1,1\n")
	first := evaluate[int](p, downloaded)
	if t.Logf("the first lesson takes %d bytes", first); first > 4_000_000 || first < 1_000_000 {
		t.Errorf("the first lesson takes %d bytes; keep large libraries behind the build tag light", first)
	}

	for name, summary := range map[string]string{"rows.mat": "3 points in 2", "pyarrow.parquet": "2 points in 2", "pandas.xlsx": "2 points in 2"} {
		p.open(filepath.Join(root, "internal", "format", "file", "testdata", name))
		p.shows("#data-summary", summary)
	}
	// Once it is loaded, the site needs no server.
	p.stopLab()
	p.choose("#lesson", "xor")
	p.click("#lift-now")
	p.click("#last")
	p.shows("#tally", "All 4 right")
	p.choose("#language", "zh-Hans")
	p.click("#export")
	p.download("pdf", "xor-lab.pdf")
	p.shows("#export-status", "图中用英文")
	if figure := p.download("png", "xor-lab.png"); !strings.HasPrefix(string(figure), "\x89PNG") {
		t.Errorf("the figure starts %.8q", figure)
	}
}

func TestSiteSaysWhenItsEngineIsMissing(t *testing.T) {
	files := siteFiles(t)
	p := openLab(t, hostOf(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, sitePath+"engine-") {
			http.NotFound(w, r)
			return
		}
		files.ServeHTTP(w, r)
	})))
	p.shows("#failure", "engine could not be loaded")
}

func TestSiteOverwritesNoOtherPage(t *testing.T) {
	page := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(page, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(filepath.Join(root, "tools", "site"), filepath.Dir(page)).CombinedOutput()
	if kept, _ := os.ReadFile(page); err == nil || string(kept) != "mine" || !strings.Contains(string(out), "new or empty folder") {
		t.Errorf("%v: %s", err, out)
	}
}
