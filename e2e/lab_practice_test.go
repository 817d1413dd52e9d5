package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// work types the answers to a step, with Enter after each.
func (p *tab) work(answers ...string) {
	p.Helper()
	p.press(strings.Join(answers, kb.Enter) + kb.Enter)
}

func TestLabProblemIsTypedPractisedAndCopiedByKeyboardAlone(t *testing.T) {
	const problem = "x y t\n2 1 0\n-1 3 1\n"
	file := filepath.Join(t.TempDir(), "problem.txt")
	if err := os.WriteFile(file, []byte(problem), 0o600); err != nil {
		t.Fatal(err)
	}
	inEachBrowser(t, func(p *tab) {
		for k, words := range []struct{ language, slip, over string }{
			{"en", "the sign is flipped", "The run is over."},
			{"zh-Hans", "“新的权值 w”不对。可能的原因", "训练到此结束。"},
		} {
			p.visit(p.url)
			p.reach("#language")
			p.press(kb.Home + strings.Repeat(kb.ArrowDown, k))
			p.reach("#problem")
			p.press(kb.Enter)
			p.press(problem)
			p.reach("#problem-open")
			p.press(kb.Enter)
			p.reach("#practise")
			p.press(kb.Enter)
			p.shows("#practice-given", "p = (2, 1)", "t = 0", "w = (0, 0)")
			p.lacks("#arithmetic", "n")

			unmoved := p.picture()
			p.work("0", "1", "-1", "2, 1", "1")
			p.shows("#practice-remark", words.slip)
			if p.picture() != unmoved {
				p.Error("a wrong answer moved the line")
			}
			p.work("(-2, -1)", "-1")
			p.shows("#practice-given", "p = (-1, 3)", "w = (-2, -1)", "b = -1")
			p.work("-2", "0", "1", "[-3 2]", "0")
			p.work("-4", "0", "0", "", "")
			p.work("9", "1", "0", "", "")
			p.shows("#practice-remark", words.over)
			p.shows("#weights", "w = (-3, 2), b = 0")

			p.reach("#copy-steps")
			p.press(kb.Enter)
			if got, want := p.clipboard("text/plain"), commandsTable(p, file, "--rule", "online", "--lang", words.language); got != want {
				p.Errorf("the clipboard has\n%s\nwant\n%s", got, want)
			}
		}
	})
}

func TestLabLinkOpensIntoPractice(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#rule", "averaged")
		p.click("#practise")
		p.shows("#practice-remark", "not one to work by hand")
		p.click("#practice-fresh")
		p.shows("#data-summary", "4 points in 2 classes")
		given, link := p.text("#practice-given"), evaluate[string](p, `location.hash`)

		other, _ := p.host(p)
		p.visit(other + link)
		p.shows("#practice", "Epoch 1 · row 1", given)
		p.press(kb.ArrowRight + kb.End + " ue")
		p.shows("#position", "Step 0 ")
		p.click("#practice-check")
		p.shows("#practice-remark", "“Net input n” needs 1 number")
		p.click("#practice-reveal")
		p.click("#practice-check")
		p.shows("#practice", "Epoch 1 · row 2", "Step 1 is right.")
		p.click("#copy-steps")
		p.shows("#steps-status", "Copied 1 line,")
		p.click("#practice-stop")
		p.click("#last")
		p.shows("#step-badge", "Converged")
	})
}
