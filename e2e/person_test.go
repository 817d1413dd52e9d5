package e2e

// What a person can do to the page: press keys, paste, and use the mouse. No script sets a value, moves the focus or
// sends an event. Each action waits until the page has settled.

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func (p *tab) act(err error) {
	p.Helper()
	p.must(err)
	p.settle()
}

// visit loads a page afresh.
func (p *tab) visit(url string) {
	p.Helper()
	p.must(p.driver.navigate("about:blank"))
	p.goTo(url)
}

// goTo enters an address in the tab as it is.
func (p *tab) goTo(url string) {
	p.Helper()
	p.act(p.driver.navigate(url))
}

func (p *tab) reload() {
	p.Helper()
	p.act(p.driver.reload())
}

func (p *tab) resize(width, height int) {
	p.Helper()
	p.act(p.driver.resize(width, height))
}

// press types text, or the keys of package kb.
func (p *tab) press(keys string, held ...modifier) {
	p.Helper()
	p.act(p.driver.keys(keys, held...))
}

// paste presses Ctrl V, with text on the clipboard as if from another program.
func (p *tab) paste(text string) {
	p.Helper()
	evaluate[bool](p, script(`navigator.clipboard.writeText(%s).then(() => true)`, text))
	p.press("v", ctrl)
}

// clipboard returns what another program would paste, as text/plain or text/html.
func (p *tab) clipboard(kind string) string {
	p.Helper()
	return evaluate[string](p, script(`navigator.clipboard.read().then(([item]) => item.getType(%s)).then(blob => blob.text())`, kind))
}

// reach presses Tab until an element has the focus.
func (p *tab) reach(selector string) {
	p.Helper()
	const whichWay = `((wanted, now) => wanted === now ? "here" :
		now.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING ? "back" : "on")(document.querySelector(%s), document.activeElement)`
	for range 200 {
		switch evaluate[string](p, script(whichWay, selector)) {
		case "here":
			p.settle()
			return
		case "back":
			p.must(p.driver.keys(kb.Tab, shift))
		default:
			p.must(p.driver.keys(kb.Tab))
		}
	}
	p.Fatalf("Tab never reaches %s", selector)
}

// keyIn goes to a control by Tab, which selects any text in it, and presses keys there.
func (p *tab) keyIn(selector, keys string) {
	p.Helper()
	p.reach(selector)
	p.press(keys)
}

// click scrolls to an element and clicks its middle. It fails if that is hidden or covered.
func (p *tab) click(selector string) {
	p.Helper()
	at := evaluate[*[2]float64](p, script(`(e => {
		const middle = () => (box => [box.x + box.width / 2, box.y + box.height / 2])(e.getBoundingClientRect());
		const inSight = () => e.contains(document.elementFromPoint(...middle()));
		if (!inSight()) e.scrollIntoView({ block: "center", behavior: "instant" });
		return inSight() ? middle() : null;
	})(document.querySelector(%s))`, selector))
	if at == nil {
		p.Fatalf("%s is hidden or covered", selector)
		return
	}
	p.mouse(leftClick, *at)
}

// enter types over a field's text, and presses Enter.
func (p *tab) enter(selector, text string) {
	p.Helper()
	p.click(selector)
	p.press("a", ctrl)
	p.press(kb.Backspace + text + kb.Enter)
}

// choose picks the option of a list that has the given value or text. Firefox opens a list in a window of its own,
// which its driver cannot reach, so there the arrow keys go through the closed list.
func (p *tab) choose(selector, option string) {
	p.Helper()
	const distance = `((list, wanted) => {
		const options = [...list.options].filter(o => !o.hidden), k = options.findIndex(o => o.value === wanted || o.text === wanted);
		if (k < 0) throw new Error("no such option");
		return [k, k - options.indexOf(list.selectedOptions[0])];
	})(document.querySelector(%s), %s)`
	place := func() [2]int { return evaluate[[2]int](p, script(distance, selector, option)) }
	if _, closed := p.driver.(*firefox); !closed {
		down := strings.Repeat(kb.ArrowDown, place()[0])
		p.click(selector)
		p.press(kb.Home + down + kb.Enter)
		return
	}
	p.reach(selector)
	for range 50 {
		switch away := place()[1]; {
		case away > 0:
			p.press(kb.ArrowDown)
		case away < 0:
			p.press(kb.ArrowUp)
		default:
			return
		}
	}
	p.Fatalf("the arrow keys never reach %s in %s", option, selector)
}

// pose types a problem, and opens it.
func (p *tab) pose(problem string) {
	p.Helper()
	p.click("#problem")
	p.press("a", ctrl)
	p.press(problem)
	p.click("#problem-open")
}

// mouse acts at a place on the screen.
func (p *tab) mouse(action mouseAction, at [2]float64) {
	p.Helper()
	p.act(p.driver.mouse(action, at))
}

// clickAt clicks a place on the plot.
func (p *tab) clickAt(x, y float64) {
	p.Helper()
	p.mouse(leftClick, p.pixel(x, y))
}

// hold drags from one place on the plot to another, and returns a function that lets go.
func (p *tab) hold(x0, y0, x1, y1 float64) (release func()) {
	p.Helper()
	from, to := p.pixel(x0, y0), p.pixel(x1, y1)
	p.mouse(mouseDown, from)
	p.mouse(mouseMove, [2]float64{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2})
	p.mouse(mouseMove, to)
	return func() { p.mouse(mouseUp, to) }
}

// upload opens a file with the given text, and returns its path.
func (p *tab) upload(name, text string) string {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	p.must(os.WriteFile(path, []byte(text), 0o600))
	p.open(path)
	return path
}

func (p *tab) open(path string) {
	p.Helper()
	evaluate[bool](p, `(window.chosen = false, addEventListener("change", () => window.chosen = true, { once: true }), true)`)
	p.must(p.driver.chooseFile("#file", path))
	p.until(`window.chosen`)
	p.settle()
}
