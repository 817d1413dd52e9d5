package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestLabTakesAProblemByKeyboardAlone(t *testing.T) {
	inEachBrowser(t, func(p *tab) {
		p.reach("#problem")
		p.press(kb.Enter + "长 宽 类\n0 0 否\n0 1 否\n1 0 否\n1 1 是x" + kb.Backspace)
		p.shows("#problem-text", "长 宽 类 0 0 否 0 1 否 1 0 否 1 1 是")
		p.press(kb.Enter, ctrl)
		p.shows("#data-summary", "4 points in 2 classes")
		p.shows("#classes", "否 是")

		p.press(kb.Enter)
		p.paste("P = [1 2 3; 4 5 7];\nT = [0 0 1];")
		p.reach("#problem-open")
		p.press(kb.Enter)
		p.shows("#data-summary", "3 points in 2 classes")

		p.press(kb.Enter + "junk" + kb.Escape)
		p.shows("#data-summary", "3 points in 2 classes")
		if p.text("#problem-dialog") != "" {
			p.Error("Esc leaves the dialog open")
		}
	})
}

func TestLabTakesKeysAndPastesInEveryField(t *testing.T) {
	const fields = `[...document.querySelectorAll("input:not([type]), textarea")].filter(e => e.checkVisibility()).map(e => "#" + e.id)`
	inEachBrowser(t, func(p *tab) {
		p.upload("a.csv", "x,y,t\n1,2,a\n3,1,b\n4,4,b\n")
		p.choose("#rule", "margin")
		p.choose("#start", "given")
		p.click("#shuffle")
		p.click("#reading summary")
		p.clickAt(3, 1)
		all := evaluate[[]string](p, fields)
		if len(all) < 20 {
			p.Fatalf("only %q are shown", all)
		}
		for _, field := range all {
			old := evaluate[string](p, script(`document.querySelector(%s).value`, field))
			p.click(field)
			p.press("a", ctrl)
			p.press("e u?" + kb.Home)
			p.paste("长")
			p.shows(field, "长e u?")
			p.press("a", ctrl)
			p.press(kb.Backspace + old)
		}
		p.shows("#position", "Step 0 ")
		p.click("#export")
		p.download("svg", "a-lab.svg")
	})
}

// Each control must do its work, and one that is added to the page fails the test until it is added here.
// The test above has the text fields among the reading options.
func TestLabSetsEveryControlByKeys(t *testing.T) {
	const (
		down, up, tick = kb.ArrowDown, kb.ArrowUp, " "

		watch = `(window.used = new Set(), window.nameOf = e => e.name || e.closest("[id]").id,
			addEventListener("input", event => used.add(nameOf(event.target)), true), true)`
		unused = `[...document.querySelectorAll("input, select, textarea")]
			.filter(e => !e.matches("#file, #reading-flags input:not([type])")).map(nameOf).filter(name => !used.has(name))`
	)
	inEachBrowser(t, func(p *tab) {
		evaluate[bool](p, watch)
		commandHas := func(flags ...string) {
			p.Helper()
			p.keyIn("#export", kb.Enter)
			p.shows("#command", flags...)
			p.press(kb.Escape)
		}
		p.keyIn("#lesson", down)
		p.shows("#verdict-title", "Not separable")
		p.keyIn("#language", down)
		p.shows("#verdict-title", "线性不可分")
		p.press(up)

		p.keyIn("#problem", kb.Enter+"1 3 5\n2 1 7\n1 0 1")
		p.keyIn("#problem-samples", down+down)
		p.keyIn("#problem-open", kb.Enter)
		p.keyIn("#practise", kb.Enter)
		p.shows("#practice-given", "p = (1, 2)")
		p.work("0", "1", "0", "0 0", "0")
		p.shows("#practice", "Step 1 is right.")
		p.keyIn("#rule", down+down)
		p.reach(`[name="n"]`)
		p.work("0", "0", "1 2", "1")
		p.shows("#practice", "Step 1 is right.")
		p.keyIn("#practice-stop", kb.Enter)

		p.upload("a.csv", "x,y,z,v,k,t\n1,2,0,1,0,a\n3,1,5,2,1,b\n4,3,2,2,0,c\n9,-7,1,1,1,a\n")
		p.keyIn("#plot", "n")
		p.keyIn("#point-x", "1/2"+kb.Enter)
		p.keyIn("#point-y", "6"+kb.Enter)
		p.keyIn("#point-class", down)
		p.keyIn("#speed", strings.Repeat(down, 3))
		p.keyIn("#scrubber", kb.ArrowRight)
		p.keyIn("#neuron", down)
		p.shows("#weights", "a: w = (-0.5, -6, 0, -1, 0)")
		p.keyIn("#show-proof", tick)
		p.shows("#proof", "Widest margin")
		p.keyIn("#question", down)
		p.shows("#weights", "b: w")
		p.keyIn("#ask-values", "1 0 0 0 0"+kb.Enter)
		p.shows("#answers", "(1, 0, 0, 0, 0)", "class b")

		p.keyIn("#label", up)
		p.keyIn("#second-label", "v")
		p.shows("#data-summary", "4 classes")
		p.press(kb.Home)
		p.keyIn("#reading summary", kb.Enter)
		p.keyIn(`#flag-ignore [value="t"]`, tick)
		p.keyIn(`#flag-numeric [value="x"]`, tick)
		p.keyIn(`#flag-categorical [value="v"]`, tick)
		p.keyIn("#flag-missing", "-7"+kb.Enter)
		commandHas("--missing -7", "--label k", "--ignore t", "--numeric x", "--categorical v")

		p.keyIn("#axis-x", down+down)
		p.keyIn("#axis-y", down)
		p.keyIn("#depth", up)
		p.keyIn("#add-class", kb.Enter)
		p.keyIn("#declared", tick)
		p.keyIn("#rule", kb.Home+down+down)
		p.keyIn("#transfer", down)
		p.keyIn("#rate", "1/4"+kb.Enter)
		p.keyIn("#start", kb.End)
		p.keyIn("#epochs", "7"+kb.Enter)
		p.keyIn("#start-weights", "1 2; 3 4; 5 6"+kb.Enter)
		p.keyIn("#start-bias", "7 8 9"+kb.Enter)
		p.keyIn("#numbers", down)
		p.keyIn("#margin", "2"+kb.Enter)
		p.keyIn("#multiclass", kb.End)
		for _, box := range []string{"#shuffle", "#scale", "#normalize", "#fixed-bias", "#strict"} {
			p.keyIn(box, tick)
		}
		p.keyIn("#seed", "5"+kb.Enter)
		commandHas("--ignore x", `--classes "0,1,2"`, "--rule margin", "hardlims", "--rate 0.25", "--epochs 7", "1,2;3,4;5,6", "7,8,9",
			"float64", "--margin 2", "all-rivals", "--shuffle", "--scale", "--normalize", "--fixed-bias", "--strict", "--seed 5")
		p.keyIn("#lift", down+down)
		p.keyIn("#no-bias", tick)
		commandHas("--lift poly:2", "--no-bias")

		if left := evaluate[[]string](p, unused); len(left) > 0 {
			p.Errorf("no key has set %v", left)
		}
	})
}
