package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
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
	p.shows("#weights", "w = (7, -3.4), b = -0.4")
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
		if strings.HasSuffix(r.URL.Path, ".bin") {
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

// smoke works the lab in a frame, and posts what it then shows.
const smoke = `<!doctype html><meta charset="utf-8"><iframe src="` + sitePath + `" width="1400" height="900"></iframe>
<script type="module">
const frame = document.querySelector("iframe"), seen = [];
const at = selector => frame.contentDocument.querySelector(selector);
const settle = async () => { do await new Promise(done => setTimeout(done, 100)); while (at("body")?.dataset.busy !== "false") };
const note = async (...selectors) => { await settle(); seen.push(...selectors.map(selector => at(selector).textContent)) };
try {
	await settle();
	at("#last").click();
	await note("#weights", "#verdict-title");
	const files = new DataTransfer();
	files.items.add(new File(["x,y,t\n5,5,a\n10,10,a\n5,10,b\n10,5,b\n"], "xor.csv"));
	at("#file").files = files.files;
	at("#file").dispatchEvent(new Event("change"));
	await note("#verdict-title");
	at("#lift-now").click();
	await note("#tally");
	at("#export").click();
	await settle();
	at("[data-download=svg]").click();
	await note("#export-status", "#failure-cause");
} catch (error) {
	seen.push(error);
}
fetch("seen", { method: "POST", body: seen.join("|") });
</script>`

// offline keeps Firefox from any address but the test's: what it cannot switch off goes to a proxy that refuses it.
const offline = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.failover_direct", false); user_pref("network.proxy.allow_bypass", false);
user_pref("network.trr.mode", 5); user_pref("network.dns.disablePrefetch", true);
user_pref("network.captive-portal-service.enabled", false); user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false); user_pref("dom.push.connection.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false); user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false); user_pref("extensions.update.enabled", false);
user_pref("browser.region.network.url", ""); user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("intl.accept_languages", "en");
user_pref("browser.download.folderList", 2); user_pref("browser.download.dir", %[2]q);
`

func TestSiteRunsInFirefox(t *testing.T) {
	files, seen := siteFiles(t), make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Host != "":
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/smoke":
			_, _ = io.WriteString(w, smoke)
		case r.URL.Path == "/seen":
			text, _ := io.ReadAll(r.Body)
			seen <- string(text)
		case strings.HasPrefix(r.URL.Path, sitePath):
			files.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	profile, err := os.MkdirTemp(scratch, "firefox")
	if err == nil {
		preferences := fmt.Sprintf(offline, server.URL[strings.LastIndex(server.URL, ":")+1:], profile)
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	firefox := exec.CommandContext(ctx, "firefox-esr", "--headless", "--no-remote", "--profile", profile, server.URL+"/smoke")
	firefox.Env = append(os.Environ(), "HOME="+profile)
	if err == nil {
		err = firefox.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	select {
	case got := <-seen:
		const want = "w = (7, -3.4), b = -0.4|Separable|Not separable|All 4 right|Downloaded xor-lab.svg. |"
		if got = strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("Firefox shows %q, want %q", got, want)
		}
	case <-time.After(2 * giveUp):
		t.Error("Firefox never finished")
	}
	stop()
	_ = firefox.Wait()
}
