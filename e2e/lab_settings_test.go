package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (p *tab) isHidden(selector string) {
	p.Helper()
	if got := p.text(selector); got != "" {
		p.Fatalf("%s shows %q", selector, got)
	}
}

func TestLabKeepsTheSettingsForATypedProblem(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("(0.5, 1.5) 1\n(1, -2) -1\n(3, 1/2) 1\n")
		if got := p.chosen("rule", "transfer"); got != "Online,hardlims" {
			p.Errorf("targets of ±1 open under %s", got)
		}
		p.enter("#rate", "1/2")
		p.choose("#start", "given")
		p.enter("#start-weights", "[-1; -1/4]")
		p.enter("#start-bias", "-2")
		p.pose("1 2 1\n3 1 -1\n")
		p.click("#problem")
		p.click("#problem-points")
		p.click("#problem-open")
		p.click("#step")
		p.shows("#sums", "(-1, -0.25) + 0.5×2×(1, 2) = (0, 1.75)", "-2 + 0.5×2 = -1")

		p.pose("P = [1 3; 2 1]; T = [1 -1];\nW = [-2 0]; b = 1;\na = hardlims(W*P + b);")
		p.click("#step")
		p.shows("#sums", "(-2, 0) + 0.5×2×(1, 2) = (-1, 2)")

		p.pose("1 2 1\n3 4o 0\n5 6 1\n7 8 0\n9 1 1\n")
		p.shows("#problem-failure", "4o", "a line of its own")
		p.lacks("#problem-failure", "Leave out")
		p.press(kb.Escape)
		p.pose(" ")
		p.shows("#problem-failure", "a line of its own")
	})
}

func TestLabTellsEveryBooksRule(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("1 2 1\n3 1 0\n")
		p.click("#strict")
		p.click("#fixed-bias")
		p.click("#step")
		p.shows("#arithmetic", "hardlim(0) = 0", "(0, 0) + 1×1×(1, 2) = (1, 2)", "n = 0, so the neuron does not fire", "w = (1, 2), b = 0")
		p.lacks("#sums", "b ←")
		p.click("#strict")
		p.click("#fixed-bias")

		p.choose("#rule", "batch")
		p.enter("#margin", "0")
		p.click("#step")
		p.click("#step")
		p.shows("#arithmetic", "Σy·p = (1, 2) + (-1)×(3, 1) = (-2, 1)", "y·n = 0 is not above 0")
		p.click("#export")
		p.shows("#command", "--rule batch", "--margin 0")
		p.press(kb.Escape)

		p.choose("#rule", "online")
		p.click("#add-class")
		p.click("#declared")
		p.choose("#multiclass", "all-rivals")
		p.click("#step")
		p.choose("#neuron", "2")
		p.shows("#arithmetic", "(0, 0) + 1×(-1)×(1, 2) = (-1, -2)", "every rival")
		p.click("#export")
		p.shows("#command", "--classes", "0,1,2", "--multiclass all-rivals")
	})
}

func TestLabNumbersRowsAsTheirFileDoes(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.upload("late.csv", "x,y,class\n9,9,\n8,7,\n0,0,a\n1,1,a\n0,1,b\n1,0,b\n")
		p.shows("#verdict", "1/2×#3 + 1/2×#4", "1/2×#5 + 1/2×#6")
		p.click("#step")
		p.shows("#step-title", "row 3")

		// A sample has every class, and so the last row.
		long := "x,class\n"
		for i := range 8000 {
			long += fmt.Sprintf("-%d.5,a\n", i*37%8000)
		}
		p.upload("long.csv", long+"9,b\n")
		p.click("#last")
		p.shows("#verdict", "sample", "8001")
	})
}

func TestLabModelKeepsTheMissingValue(t *testing.T) {
	inEachLab(t, func(p *tab) {
		text := "x,y,class\n"
		for i := range 120 {
			x := fmt.Sprint(i*7%13 + 20*(i%2))
			if i%9 == 0 {
				x = "-999"
			}
			text += fmt.Sprintf("%s,%d,%c\n", x, i*5%11+12*(i%2), 'a'+i%2)
		}
		path := p.upload("coded.csv", text)
		p.click("#reading summary")
		p.enter("#flag-missing", "-999")
		p.reload()
		p.click("#last")
		p.shows("#tally", "All 120 right")
		p.click("#export")
		p.download("model", "coded-lab-model.json")
		if got := run(p, p.downloads, binary, "eval", "coded-lab-model.json", path); !strings.Contains(got, "120 of 120") {
			p.Errorf("eval gives %s", got)
		}
	})
}

func TestLabNamesTheTextColumnOfReviews(t *testing.T) {
	inEachLab(t, func(p *tab) {
		text := "review,verdict\n"
		for i := range 30 {
			text += fmt.Sprintf("The film number %d was %s and I would say so to friend %c again,%s\n",
				i, []string{"a joy to watch", "far too long"}[i%2], 'a'+i%26, []string{"good", "bad"}[i%2])
		}
		p.upload("reviews.csv", text)
		p.shows("#failure", `column "review" is free text`, "Leave out")
		p.lacks("#failure", "perceptron")
	})
}

func TestLabSpeaksOfTheLessonsTruly(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#lesson", "inseparable")
		p.click("#last")
		p.shows("#run-notices", "step 26")
		p.reach("#scrubber")
		p.press(kb.Home + strings.Repeat(kb.ArrowRight, 26))
		p.shows("#sums", "hardlim(0)")

		p.choose("#lesson", "gates")
		p.click("#no-bias")
		p.click("#last")
		p.shows("#arithmetic", "Converged", "Rows 2, 3 lie on the line")
		p.shows("#verdict", "they lie on the line")
		if p.text("#lift-now") != "" {
			p.click("#lift-now")
			p.shows("#verdict-title", "Separable")
		}

		// With no bias, no product moves a point off the origin.
		p.pose("0 0 0\n1 1 1\n2 0 1\n")
		p.shows("#verdict-title", "Not separable")
		p.isHidden("#lift-now")
	})
}

func TestLabPointsThreeClustersToArgmax(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("0 0 a\n1 1 a\n5 0 b\n6 1 b\n10 0 c\n11 1 c\n")
		p.shows("#verdict", "argmax")
		p.isHidden("#lift-now")
		p.click("#argmax-now")
		p.shows("#verdict-title", "Separable")
	})
}

func TestLabLiftLeavesARunToCheckByHand(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.pose("5 5 0\n10 10 0\n5 10 1\n10 5 1\n")
		p.click("#lift-now")
		p.shows("#position", "Step 0 ")
		p.click("#step")
		p.shows("#sums", "(0, 0, 0) + 1×(-1)×(5, 5, 25) = (-5, -5, -25)")
		p.click("#last")
		p.click("#converge")
		p.shows("#arithmetic", "Converged", "inputs are now scaled")
	})
}

func TestLabLinkHoldsTheViewAndNoOtherData(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#lesson", "fruit")
		p.click("#last")
		p.choose("#neuron", "1")
		unturned := p.picture()
		p.reach("#plot")
		p.press(strings.Repeat(kb.ArrowUp, 3))
		p.reach("#step")
		neuron, link := p.chosen("neuron"), evaluate[string](p, `location.href`)
		if p.visit(link); p.chosen("neuron") != neuron || p.picture() == unturned || evaluate[string](p, `location.href`) != link {
			p.Errorf("%.150s opens on neuron %s, or unturned", link, p.chosen("neuron"))
		}

		p.upload("first.csv", twoClouds(1500))
		first := evaluate[string](p, `location.href`)
		p.upload("second.csv", twoClouds(1600))
		p.goTo(first)
		p.shows("#failure", "too large for a link")
	})
}

func TestSiteOffersOnlyWhatWorksThere(t *testing.T) {
	p := openLab(t, startSite)
	p.pose("长 宽 类\n0 0 否\n1 1 是\n")
	p.click("#export")
	p.isHidden(`[data-download="pdf"]`)
	p.isHidden(`[data-download="gif"]`)
	p.shows("#figure-note", "PNG and SVG")
	p.press(kb.Escape)

	for _, text := range []string{strings.Repeat("1,", 1200) + "a\n" + strings.Repeat("2,", 1200) + "b\n", "x,t\n", "\x00\x01\x02\x03"} {
		p.upload("a.csv", text)
		p.shows("#failure", "cannot be read")
		p.lacks("#failure", "perceptron")
	}
}
