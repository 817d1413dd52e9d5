package e2e

import (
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
