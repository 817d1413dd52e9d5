package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestLabShowsOneMomentAndGoesBackToIt(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.enter("#rate", "0.2")
		p.click("#step")
		p.shows(".chart:has(#network)", "before the update", "0 0 0 x y", "a=1")
		p.shows("#weights", "w = (1.8, -3)")

		p.press(strings.Repeat(kb.ArrowRight, 9))
		p.shows("#position", "Step 10 ")
		p.clickAt(10, 10)
		p.shows("#position", "Step 0 ")
		p.click("#undo")
		p.shows("#position", "Step 10 ")

		p.choose("#speed", "100")
		p.click("#step")
		p.press(" ")
		p.shows("#step-badge", "Converged")

		// A button that the keyboard reached is still pressed.
		p.click("#first")
		p.press(kb.Tab + kb.Tab + kb.Tab + " ")
		p.shows("#position", "Step 1 ")
	})
}

// holdCalls keeps back every call, be it to the server or to a worker, until release is called.
const holdCalls = `(() => {
	const held = new Promise(release => window.release = release), { fetch } = window, { postMessage } = Worker.prototype;
	window.fetch = (...args) => held.then(() => fetch(...args));
	Worker.prototype.postMessage = function (message) { held.then(() => postMessage.call(this, message)) };
	return true;
})()`

func TestLabPointFollowsThePointerWithNoEngine(t *testing.T) {
	inEachLab(t, func(p *tab) {
		orange := p.colourAt(1, -8)
		p.mouse(mouseDown, p.pixel(1, -8))
		evaluate[bool](p, holdCalls)
		for _, y := range []float64{-3, 2, 8} {
			p.must(p.driver.mouse(mouseMove, p.pixel(-8, y)))
			p.until("true") // one frame
			if got := p.colourAt(-8, y); got != orange {
				p.Errorf("under the pointer at (-8, %v) is the colour %v, want %v", y, got, orange)
			}
		}
		evaluate[bool](p, `(release(), true)`)
		p.settle()
		p.shows("#best", "1 of 6, proved")
	})
}

func TestLabShowsThatItWaits(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.clickAt(-9, 15)
		evaluate[bool](p, holdCalls)
		p.must(p.driver.keys("2")) // The page will not settle.
		p.until(`document.querySelector("#verdict-title").textContent === "Deciding…" && document.body.hasAttribute("data-late")`)
		p.shows("#tally", "Working…")
		p.shows("#step-badge", "Working…")
		evaluate[bool](p, `(release(), true)`)
		p.settle()
		p.shows("#verdict-title", "eparable")
		p.shows("#tally", "3 of 6 wrong")
	})
}

func TestLabLiftsAnyXORAndClearsToACleanSheet(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("5 5 0\n10 10 0\n5 10 1\n10 5 1\n")
		p.choose("#lift", "auto")
		p.click("#last")
		p.shows("#step-badge", "Epoch limit")
		p.click("#converge")
		p.shows("#step-badge", "Converged")
		p.shows("#tally", "All 4 right")

		p.click("#clear")
		p.clickAt(6, 6)
		p.click("#classes button:nth-child(2)")
		p.clickAt(9, 9)
		if got := p.chosen("lift", "rule"); got != "None,Online" || evaluate[bool](p, `document.querySelector("#scale").checked`) {
			p.Errorf("the sheet keeps %s, or its scaling", got)
		}

		p.pose("x y t\n1 1 a\n1 5 b\n5 1 c\n5 5 d\n")
		p.choose("#start", "given")
		p.enter("#start-weights", "1 1; 2 2; 3 3; 4 4")
		p.click("#tool-erase")
		p.clickAt(1, 5)
		p.shows("#start-weights", "1, 1; 3, 3; 4, 4")
	})
}

func TestLabAnswersForAPointWithoutLearningIt(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.byBatch()
		p.click("#last")
		p.enter("#ask-values", "[30; -2]")
		p.shows("#answers", "(30, -2)", "class 1", "n = 7×30 + (-3.4)×(-2) + (-0.4) = 216.4, a = hardlim(n) = 1")
		if right := evaluate[float64](p, `JSON.parse(document.querySelector("#plot").dataset.scale)[5]`); right < 30 {
			p.Errorf("the view ends at %v", right)
		}
		p.click("#tool-ask")
		p.clickAt(-5, 0)
		p.shows("#answers li:last-child", "(-5, 0)", "class 0")
		p.shows("#weights", "w = (7, -3.4), b = -0.4")
		p.reload()
		p.shows("#answers", "216.4")
		p.shows("#data-summary", "6 points")

		p.choose("#lesson", "fruit")
		p.click("#last")
		p.shows("#classes", "orange apple banana grapefruit")
		p.shows("#answers", "pineapple (-1, 1, 1)", "class grapefruit")
		p.choose("#lesson", "faces")
		p.click("#last")
		p.shows("#answers", "new face 1 (a woman) (1, 1, 1, 1, -1)", "new face 2 (a man)")
	})
}

func TestLabWorksHomeworkExactly(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose(">> P = [0 0 1 1; 0 1 0 1]\n>> T = [0 0 0")
		p.shows("#problem-failure", "problem:2")
		p.press(kb.Escape)
		p.pose("P = [1 2 3; 0 1 0; 5 5 1; 2 -1 0.5];\nT = [0 1 1; 1 1 0];")
		p.click("#last")
		p.shows("#tally", "All 3 right")
		p.enter("#ask-values", "1 0 5 2")
		p.shows("#answers", "class 0, 1")

		p.pose(">> P = [0 0 1 1; 0 1 0 1]\n>> T = [0 0 0 1]")
		p.enter("#rate", "0.1")
		p.click("#last")
		p.shows("#arithmetic", "w = (0.2, 0.1), b = -0.3", "n = 0")
		p.choose("#numbers", "float64")
		p.shows("#weights", "b ≈ -0.2")

		p.pose("3,3,1\n4,3,1\n1,1,-1\n")
		p.choose("#rule", "dual")
		p.enter("#rate", "1")
		p.click("#next-update")
		p.click("#next-update")
		p.shows("#sums", "= 1×1×6 + 1 = 7", "y·n = (-1)×7 = -7", "α = (1, 0, 1)", "18 21 6 21 25 7 6 7 2")
		p.click("#last")
		p.shows("#arithmetic", "α = (2, 0, 5)", "w = (1, 1), b = -3", "7 updates")
	})
}

func TestLabLearnsARingWithFerns(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#lesson", "ring")
		p.choose("#lift", "ferns:20")
		p.click("#last")
		p.shows("#tally", "All 80 right")
		p.shows("#network", "fern")
	})
}
