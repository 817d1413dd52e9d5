package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// giveUp only ends a wait that will never be met; no test passes by it.
const giveUp = 2 * time.Minute

// A driver works a headless browser through its keyboard and its mouse.
type driver interface {
	evaluate(expression string) (json.RawMessage, error) // awaits a promise
	navigate(url string) error
	reload() error
	resize(width, height int) error
	keys(keys string, held ...modifier) error // as package kb spells them
	mouse(action mouseAction, at [2]float64) error
	chooseFile(selector, path string) error // answers the system's dialog
}

type modifier int

const (
	ctrl modifier = iota
	shift
)

type mouseAction int

const (
	mouseMove mouseAction = iota
	mouseDown
	mouseUp
	leftClick
	doubleClick
	rightClick
)

// A browser gives a test a driver. To start one costs more than most tests do, so they take turns in one of each kind.
type browser func(t testing.TB) driver

// browserEnds are for when all the tests are over.
var browserEnds []func()

func endBrowsers() {
	for _, end := range slices.Backward(browserEnds) {
		end()
	}
}

// downloads returns the folder in which the browsers save files.
func downloads() string { return filepath.Join(scratch, "downloads") }

// A tab shows a lab of its own. Scripts only look at the page: the actions are in person_test.go.
type tab struct {
	testing.TB
	driver    driver
	host      host
	url       string
	downloads string
	stopLab   func()
}

// startLab returns the address of a lab that ends with the test, or when stop is called.
func startLab(t testing.TB, args ...string) (url string, stop func()) {
	t.Helper()
	cmd := exec.Command(binary, append([]string{"lab", "--no-open", "--addr", "127.0.0.1:0"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	line, _ := bufio.NewReader(out).ReadString('\n')
	if url = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line); url == "" {
		t.Fatalf("the lab printed %q", line)
	}
	return url, stop
}

// A host starts a lab that ends with the test, or when stop is called.
type host func(t testing.TB) (url string, stop func())

func served(t testing.TB) (string, func()) { return startLab(t) }

var hosts = []struct {
	name  string
	start host
}{{"served", served}, {"static", startSite}}

// inEachLab runs a test in Chromium, on the served lab and on the static site.
func inEachLab(t *testing.T, test func(p *tab)) {
	t.Helper()
	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) { test(openLab(t, h.start)) })
	}
}

// inEachBrowser runs a test as inEachLab does, and then in Firefox too.
func inEachBrowser(t *testing.T, test func(p *tab)) {
	t.Helper()
	inEachLab(t, test)
	for _, h := range hosts {
		t.Run("firefox-"+h.name, func(t *testing.T) { test(openIn(t, inFirefox, h.start)) })
	}
}

func openLab(t testing.TB, start host) *tab {
	t.Helper()
	return openIn(t, inChromium, start)
}

func openIn(t testing.TB, open browser, start host) *tab {
	t.Helper()
	p := &tab{TB: t, host: start, downloads: downloads()}
	p.must(errors.Join(os.RemoveAll(p.downloads), os.Mkdir(p.downloads, 0o700)))
	p.url, p.stopLab = start(t)
	p.driver = open(t)
	// A later lab may get the same port, and with it the same storage.
	t.Cleanup(func() { _, _ = p.driver.evaluate(`(localStorage.clear(), sessionStorage.clear())`) })
	p.must(p.driver.resize(1440, 900))
	p.visit(p.url)
	return p
}

func (p *tab) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// script fills in each %s of an expression with a value as JSON.
func script(expression string, values ...any) string {
	var texts []any
	for _, value := range values {
		text, _ := json.Marshal(value)
		texts = append(texts, text)
	}
	return fmt.Sprintf(expression, texts...)
}

func evaluate[T any](p *tab, expression string) (value T) {
	p.Helper()
	text, err := p.driver.evaluate(expression)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

// until waits for a condition, from the next frame on.
func (p *tab) until(condition string) {
	p.Helper()
	evaluate[bool](p, `new Promise(done => { const look = () => (`+condition+`) ? done(true) : requestAnimationFrame(look); requestAnimationFrame(look) })`)
}

func (p *tab) settle() {
	p.Helper()
	p.until(`document.body.dataset.busy === "false"`)
}

// text returns what an element shows, with plain spaces.
func (p *tab) text(selector string) string {
	p.Helper()
	shown := evaluate[string](p, script(`(e => e.checkVisibility() ? e.innerText || e.value || e.textContent : "")(document.querySelector(%s))`, selector))
	return strings.Join(strings.Fields(shown), " ")
}

// chosen returns the text of each list's choice.
func (p *tab) chosen(ids ...string) string {
	p.Helper()
	return evaluate[string](p, script(`%s.map(id => document.getElementById(id).selectedOptions[0].text).join()`, ids))
}

func (p *tab) shows(selector string, wanted ...string) {
	p.Helper()
	for _, want := range wanted {
		if got := p.text(selector); !strings.Contains(got, want) {
			p.Fatalf("%s shows %q, want %q", selector, got, want)
		}
	}
}

// pixel returns where on the screen a place on the plot is.
func (p *tab) pixel(x, y float64) [2]float64 {
	p.Helper()
	return evaluate[[2]float64](p, script(`((plot, x, y) => {
		plot.scrollIntoView({ block: "nearest", behavior: "instant" });
		const box = plot.getBoundingClientRect(), [left, top, width, height, x0, x1, y0, y1] = JSON.parse(plot.dataset.scale);
		return [box.left + left + width * (x - x0) / (x1 - x0), box.top + top + height * (y1 - y) / (y1 - y0)];
	})(document.querySelector("#plot"), %s, %s)`, x, y))
}

// download presses a button of the open dialog, and returns the bytes of the file, which has the given name.
func (p *tab) download(what, name string) []byte {
	p.Helper()
	p.click(`[data-download="` + what + `"]`)
	p.shows("#export-status", name)
	// The browser may hold the name with an empty file until it has all the bytes.
	for start := time.Now(); time.Since(start) < giveUp; p.settle() {
		if saved, _ := os.ReadFile(filepath.Join(p.downloads, name)); len(saved) > 0 {
			return saved
		}
	}
	p.Fatalf("%s was not saved", name)
	return nil
}

// picture returns what is on the canvas.
func (p *tab) picture() string {
	p.Helper()
	return evaluate[string](p, `document.querySelector("#plot").toDataURL()`)
}

// colourAt returns the red, green and blue of the canvas at a place on the plot.
func (p *tab) colourAt(x, y float64) [3]int {
	p.Helper()
	return evaluate[[3]int](p, script(`((plot, [x, y]) => {
		const box = plot.getBoundingClientRect(), pen = new OffscreenCanvas(1, 1).getContext("2d");
		pen.drawImage(plot, Math.round(box.left - x), Math.round(box.top - y));
		return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
	})(document.querySelector("#plot"), %s)`, p.pixel(x, y)))
}
