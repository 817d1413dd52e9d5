package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// byBatch takes the rule and rate that the first lesson works by hand.
func (p *tab) byBatch() {
	p.Helper()
	p.choose("#rule", "batch")
	p.enter("#rate", "0.2")
}

// sees checks that the top and the bottom of each element are on the screen, and not covered.
func (p *tab) sees(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		if !evaluate[bool](p, script(`(e => (box => [box.top + 2, box.bottom - 2].every(y =>
			e.contains(document.elementFromPoint(box.x + box.width / 2, y))))(e.getBoundingClientRect()))(document.querySelector(%s))`, selector)) {
			p.Errorf("%s is not all in sight", selector)
		}
	}
}

func (p *tab) lacks(selector, unwanted string) {
	p.Helper()
	if got := p.text(selector); strings.Contains(got, unwanted) {
		p.Errorf("%s shows %q, want no %q", selector, got, unwanted)
	}
}

// commandsTable returns the table of steps that train prints, with tabs between its cells.
func commandsTable(t testing.TB, file string, flags ...string) (table string) {
	t.Helper()
	out := run(t, t.TempDir(), binary, append([]string{"train", file, "--trace"}, flags...)...)
	gap := regexp.MustCompile(`  +`)
	for line := range strings.Lines(out) {
		if cells := gap.Split(strings.TrimSpace(line), -1); len(cells) >= 5 {
			table += strings.Join(cells, "\t") + "\n"
		}
	}
	return table
}

func TestLabNeedsNoManualForTheFirstMinute(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.resize(1366, 650)
		p.sees("#advice", "#step", "#steps-view")
		p.shows("#plot-note", "The goal is a line")
		p.lacks("#legend", "margin")
		p.lacks("#proof", "2.693")
		p.click("#step")
		p.answers(-12, 12, 0)
		p.answers(11, -3, 1)
		p.click("#show-proof")
		p.shows("#legend", "widest margin")

		p.visit(p.url)
		p.click("#last")
		p.shows("#legend", "widest margin")
		p.shows("#proof", "Widest margin ≈2.693", "The nearest rows, which alone fix it, are 5, 6", "at most 124 updates")

		p.resize(360, 700)
		p.visit(p.url)
		p.sees("#step")
		if small := evaluate[[]string](p, `[...document.querySelectorAll("button, select, summary, .check, input:not([type=checkbox])")]
			.filter(e => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.id || e.textContent)`); len(small) > 0 {
			p.Errorf("a finger would miss %v", small)
		}
	})
}

func TestLabTableOfStepsIsTheCommands(t *testing.T) {
	inEachBrowser(t, func(p *tab) {
		p.press(kb.ArrowRight + kb.ArrowRight)
		p.shows("#steps-body tr:last-child", "1 2 (1, -8) 128 1 1 0 (9, -15) -1")
		p.press(kb.ArrowLeft)
		p.shows("#steps-body tr:last-child", "1 1 (-9, 15) 0 1 0 -1 (9, -15) -1")
		p.click("#copy-steps")
		p.shows("#steps-status", "Copied 12 lines")
		if got, want := p.clipboard("text/plain"), commandsTable(p, example("points.csv"), "--rule", "online"); got != want {
			p.Errorf("the clipboard has\n%s\nwant\n%s", got, want)
		}
		if page := p.clipboard("text/html"); strings.Count(page, "<tr>") != 13 || !strings.Contains(page, ">(14, -6)</td>") {
			p.Errorf("the clipboard's HTML is %s", page)
		}

		p.byBatch()
		p.click("#last")
		p.sees("#steps-body tr:last-child")
		p.shows("#steps-body tr:last-child", "4 (-114.4, 33.8, -98, -45.4, -37.8, 4)")

		// A spreadsheet would take the weights of two neurons on one input for a formula.
		p.pose("P = [1 2];\nT = [0 1; 0 1];")
		p.click("#copy-steps")
		if got := p.clipboard("text/plain"); !regexp.MustCompile(`\t'-[\d.]+; -`).MatchString(got) {
			p.Errorf("the clipboard has %s", got)
		}
	})
}

func TestLabKeepsTheStepAndItsLineInSight(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.resize(1366, 650)
		p.pose("3 3 1\n4 3 1\n1 1 -1\n")
		p.click("#next-update")
		p.answers(0.6, -0.3, 0) // beyond a line that is close to the origin

		p.upload("mixed.csv", mixedClouds(60))
		p.click("#last")
		p.shows("#steps-note", "scales the inputs")
		p.sees("#steps-body tr:last-child td", "#steps-note")
	})
}

func TestLabOpensALongSum(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("P = [" + strings.Repeat("1 2; ", 39) + "77 2];\nT = [0 1];")
		p.click("#step")
		p.lacks("#sums", "0×77")
		p.click("#sums .fold")
		p.shows("#sums", "0×1 + 0×77 + 0 = 0")
		p.click("#step")
		p.shows("#sums", "(-77)×2")
	})
}

func TestLabLetsTheBetterSideOfADrawnLineFire(t *testing.T) {
	inEachLab(t, func(p *tab) {
		for _, ends := range [][4]float64{{-3, -5, 4.5, 17}, {4.5, 17, -3, -5}} {
			p.click("#tool-line")
			p.hold(ends[0], ends[1], ends[2], ends[3])()
			p.shows("#tally", "All 6 right")
			p.click("#flip")
			p.shows("#tally", "6 of 6 wrong")
		}
	})
}

func TestLabKeepsAnswersInSightAndGivesNoneUnlearnt(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.resize(1366, 650)
		p.enter("#ask-values", "3, 4")
		p.shows("#ask", "Nothing is learnt yet", "(3, 4)")
		p.lacks("#answers", "class")
		p.click("#last")
		p.lacks("#ask", "Nothing is learnt yet")
		for x := range 7 {
			p.enter("#ask-values", fmt.Sprint(x, ", 1"))
			p.sees("#answers li:last-child")
		}
		p.shows("#answers li:last-child", "(6, 1)", "class 1")
	})
}

func TestLabStepsByArrowAfterAClickOrALesson(t *testing.T) {
	inEachBrowser(t, func(p *tab) {
		p.clickAt(10, 0)
		p.press(kb.ArrowRight)
		p.shows("#position", "Step 1 ")
		p.clickAt(-9, 15)
		p.press(kb.ArrowRight)
		p.shows("#position", "Step 2 ")
		p.press(kb.ArrowUp + kb.ArrowRight)
		p.shows("#position", "Step 0 ")

		p.choose("#lesson", "gates")
		lesson := p.chosen("lesson")
		p.press(kb.ArrowRight)
		p.shows("#position", "Step 1 ")
		if got := p.chosen("lesson"); got != lesson {
			p.Errorf("the lesson is now %s", got)
		}
	})
}

// mixedClouds returns points about (-2, 0) and (2, 0) that no line separates.
func mixedClouds(rows int) string {
	text, rng := "x,y,class\n", rand.New(rand.NewPCG(2, 2))
	for i := range rows {
		text += fmt.Sprintf("%.2f,%.2f,%d\n", float64(4*(i%2)-2)+1.5*rng.NormFloat64(), 1.5*rng.NormFloat64(), i%2)
	}
	return text
}

func TestLabShowsTheBestLineAsAPointIsDragged(t *testing.T) {
	inEachLab(t, func(p *tab) {
		release := p.hold(1, -8, -8, 8)
		p.shows("#best", "The fewest errors possible: 1 of 6, proved.", "misses row 2.")
		p.shows("#legend", "best line")
		if c := p.colourAt(-8, 8); c[1] <= c[0] || c[1] <= c[2] {
			p.Errorf("the wrong point has no green cross: its colour is %v", c)
		}
		release()
		p.click("#undo")
		p.lacks("#verdict", "fewest")

		file := p.upload("mixed.csv", mixedClouds(199)+"-7,6,0\n")
		out := run(p, filepath.Dir(file), binary, "check", file, "--fewest-errors", "--json")
		var fewest int
		_, err := fmt.Sscan(regexp.MustCompile(`"at_most": *(\d+)`).FindStringSubmatch(out)[1], &fewest)
		p.must(err)
		p.shows("#best", fmt.Sprint(fewest, " of 200, proved"))
		release = p.hold(-7, 6, 5, 0)
		p.shows("#best", fmt.Sprint(fewest+1, " of 200, proved"))
		release()

		p.choose("#rule", "fewest-errors")
		p.click("#last")
		p.shows("#step-badge", "Proved best")
		p.shows("#tally", fmt.Sprint(fewest+1, " of 200 wrong"))
	})
}
