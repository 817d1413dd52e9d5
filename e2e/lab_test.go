package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// answers checks by its tint which class the plot gives a place: 0 is blue, and 1 orange.
func (p *tab) answers(x, y float64, class int) {
	p.Helper()
	if c := p.colourAt(x, y); c[0] == c[2] || (c[0] > c[2]) != (class == 1) {
		p.Errorf("(%v, %v) has the colour %v, want that of class %d", x, y, c, class)
	}
}

func TestLabStepsTheSixPoints(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.byBatch()
		p.shows("#tally", "4 of 6 wrong")
		p.click("#step")
		p.shows("#sums", "n = W·p + b = 0×(-9) + 0×15 + 0 = 0", "a = hardlim(n) = hardlim(0) = 1", "e = t − a = 0 - 1 = -1")
		for range 6 {
			p.click("#step")
		}
		p.shows("#sums", "(0, 0) + 0.2×(25, -35) = (5, -7)", "0 + 0.2×(-4) = -0.8")
		p.click("#back")
		p.shows("#weights", "w = (0, 0), b = 0")
		p.click("#next-update")
		p.click("#epoch")
		p.shows("#weights", "w = (6, -5.2), b = -0.6")
		for range 13 {
			p.click("#step")
		}
		p.shows("#weights", "w = (7, -3.4), b = -0.4")
		p.shows("#arithmetic", "Converged", "3 epochs")
		p.shows("#network", "7-3.4-0.4")
		p.shows("#tally", "All 6 right")
		p.shows("#verdict", "Separable", "≈2.693")
		p.answers(-12, 12, 0)
		p.answers(11, -3, 1)

		p.reach("#scrubber")
		p.press(kb.Home + kb.ArrowRight + kb.ArrowRight)
		p.shows("#step-title", "Epoch 1 · row 2")
		p.choose("#speed", "100")
		p.click("#play")
		p.shows("#position", "Step 27 of 27")

		p.choose("#rule", "online")
		p.enter("#rate", "1")
		p.click("#first")
		p.click("#step")
		p.shows("#sums", "W ← W + α·e·p = (0, 0) + 1×(-1)×(-9, 15) = (9, -15)")
	})
}

func TestLabLiftsXORDrawnByClicking(t *testing.T) {
	inEachBrowser(t, func(p *tab) {
		p.choose("#lesson", "blank")
		p.clickAt(-5, -5)
		p.clickAt(5, 5)
		p.shows("#plot-note", "another class")
		p.click("#classes button:nth-child(2)")
		p.clickAt(-5, 5)
		p.shows("#verdict-title", "Separable")
		p.clickAt(5, -5)
		p.shows("#verdict", "Not separable", "1/2×#1 + 1/2×#2 = (0, 0)", "1/2×#3 + 1/2×#4 = (0, 0)")
		if c := p.colourAt(0, 0); c != [3]int{0xf0, 0xb0, 0} {
			p.Errorf("the witness's star is not at the origin, whose colour is %v", c)
		}
		p.click("#last")
		p.shows("#step-badge", "Epoch limit")

		p.click("#lift-now")
		p.shows("#verdict", "Separable", "p1*p2")
		p.click("#last")
		p.shows("#step-badge", "Converged")
		p.shows("#tally", "All 4 right")
		p.shows(`#views [aria-pressed="true"]`, "3-D")
		box := p.picture()
		p.hold(0, 0, 4, 1)()
		if p.picture() == box {
			p.Error("the box did not turn")
		}

		p.click("#view-flat")
		p.answers(7, 7, 0)
		p.answers(-7, 7, 1)
		p.answers(-7, -7, 0)
	})
}

func TestLabKeepsNamesAsTextAndGivesAModel(t *testing.T) {
	inEachLab(t, func(p *tab) {
		const column, class = `<script>document.title='$(run)'</script>`, `<img src=x onerror=alert(1)>`
		elements := evaluate[int](p, `document.querySelectorAll("script, img").length`)
		own := p.upload("鸢尾花.csv", fmt.Sprintf("品种,花瓣长度,%s,重量,产地\n山鸢尾,1,5,2,甲\n山鸢尾,2,1,3,乙\n%s,6,4,8,甲\n%[2]s,7,2,9,乙\n", column, class))
		p.choose("#label", "品种")
		p.choose("#axis-x", column)
		p.choose("#axis-y", "重量")
		p.choose("#depth", "none")
		p.shows("#classes", "山鸢尾", class)
		p.shows("#network", "<script>", "重量")
		p.click("#last")
		p.shows("#tally", "All 4 right")
		if evaluate[int](p, `document.querySelectorAll("script, img").length`) != elements || evaluate[string](p, `document.title`) != "Perceptron Lab" {
			p.Error("a name became markup")
		}

		p.click("#export")
		p.download("data", "鸢尾花-lab.csv")
		model := p.download("model", "鸢尾花-lab-model.json")
		if got, want := run(p, p.downloads, binary, "predict", "鸢尾花-lab-model.json", own), "prediction\n山鸢尾\n山鸢尾\n"+class+"\n"+class+"\n"; got != want {
			p.Errorf("predict gives %q, want %q", got, want)
		}
		if trace := p.download("csv", "鸢尾花-lab-trace.csv"); !bytes.Contains(trace, []byte("n,a,t,e")) {
			p.Errorf("the trace starts %.200q", trace)
		}
		if figure := p.download("svg", "鸢尾花-lab.svg"); bytes.Contains(figure, []byte("<script")) || !bytes.Contains(figure, []byte("山鸢尾")) {
			p.Error("the figure does not hold the names as text")
		}

		p.click("#copy-command")
		if copied := evaluate[string](p, `getSelection().toString()`); copied != p.text("#command") {
			p.Errorf("the button takes %q", copied)
		}
		saved := filepath.Join(filepath.Dir(own), "鸢尾花-lab-model.json")
		p.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
		run(p, filepath.Dir(own), "sh", "-c", p.text("#command"))
		if again, _ := os.ReadFile(saved); !bytes.Equal(again, model) {
			p.Errorf("%s made another model", p.text("#command"))
		}
	})
}

func TestLabEditsPoints(t *testing.T) {
	inEachLab(t, func(p *tab) {
		release := p.hold(1, -8, -6, 9)
		p.shows("#verdict-title", "Not separable")
		release()
		p.click("#undo")
		p.shows("#verdict-title", "Separable")
		p.click("#redo")
		p.clickAt(-6, 9)
		p.shows("#point", "Row 2")
		p.choose("#point-class", "0")
		p.shows("#verdict-title", "Separable")
		p.enter("#point-x", "20")
		p.shows("#verdict-title", "Not separable")
		p.click("#point-delete")
		p.shows("#data-summary", "5 points in 2 classes")

		p.click("#add-class")
		p.clickAt(12, 5)
		p.shows("#data-summary", "6 points in 3 classes")
		p.shows("#question", "2 against the rest: Separable")
		p.click("#tool-erase")
		p.clickAt(12, 5)
		p.shows("#data-summary", "5 points in 2 classes")
		p.click("#clear")
		p.press("z", ctrl)
		p.shows("#data-summary", "5 points in 2 classes")

		at := p.pixel(0, 11)
		p.mouse(doubleClick, at)
		p.shows("#point", "Row 4")
		if class := evaluate[string](p, `document.querySelector("#point-class").value`); class != "1" {
			p.Errorf("a double click gave class %s", class)
		}
		p.mouse(rightClick, at)
		p.shows("#data-summary", "4 points in 2 classes")
	})
}

func TestLabLineFollowsTheHand(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.click("#tool-line")
		p.hold(-15, -10, -15, 20)()
		p.shows("#tally", "2 of 6 wrong") // The line fires to its left, where no point is.
		p.enter("#start-weights", "[1 0]")
		p.enter("#start-bias", "15")
		p.shows("#tally", "4 of 6 wrong")

		release := p.hold(-15, -10, -6.5, -10)
		p.shows("#tally", "2 of 6 wrong")
		release()
		p.hold(-6.5, -10, 0.5, -10)()
		p.shows("#tally", "All 6 right")
		p.click("#last")
		p.shows("#arithmetic", "Converged", "0 epochs", "w = (1, 0), b = -0.5")

		// Once the plot is fitted, the arrow starts level with its centre. It is 62 pixels long.
		p.click("#zoom-fit")
		length := 62 / (p.pixel(1, 0)[0] - p.pixel(0, 0)[0])
		p.hold(0.5+length, 3.5, -10, 3.5)()
		p.shows("#weights", "w = (-1, 0), b = 0.5")
		p.shows("#tally", "6 of 6 wrong")
	})
}

func TestLabWorksByKeyboard(t *testing.T) {
	inEachBrowser(t, func(p *tab) {
		p.choose("#lesson", "blank")
		p.reach("#plot")
		p.press("\r2" + strings.Repeat(kb.ArrowRight, 4) + "\r")
		p.shows("#verdict-title", "Separable")
		p.press("p" + strings.Repeat(kb.ArrowLeft, 4))
		p.shows("#verdict", "Not separable", "Rows 1 and 2 are the same point")
		p.press(kb.ArrowUp + kb.Escape)
		p.press("u")
		p.shows("#step-badge", "Update")
		p.press(kb.End)
		p.shows("#step-badge", "Converged")
		p.press(kb.ArrowRight, shift)
		p.shows("#step-title", "Before the first step")
		p.shows("#start-weights", ",")
		p.press("n" + kb.Delete)
		p.shows("#data-summary", "1 point in 1 class")

		if unnamed := evaluate[[]string](p, `[...document.querySelectorAll("button, select, input, canvas")]
		.filter(e => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.matches("button") && e.innerText)).map(e => e.id)`); len(unnamed) > 0 {
			p.Errorf("these controls have no name: %v", unnamed)
		}
	})
}

func TestLabLinkHoldsTheSetup(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#lesson", "gates")
		p.clickAt(0.5, -0.5)
		p.enter("#rate", "0.25")
		p.click("#epoch")
		want, link := p.text(".readings"), evaluate[string](p, `location.hash`)
		if p.reload(); p.text(".readings") != want {
			p.Errorf("a reload shows %q, want %q", p.text(".readings"), want)
		}
		other, _ := p.host(p)
		if p.visit(other + link); p.text(".readings") != want {
			p.Errorf("another lab shows %q, want %q", p.text(".readings"), want)
		}

		sample, err := os.ReadFile("testdata/lab-link-v1.txt")
		p.must(err)
		p.visit(p.url + strings.TrimSpace(string(sample)))
		p.shows("#weights", "w = (7, -3.4), b = -0.4")

		p.visit(p.url + link[:len(link)-20])
		p.shows("#failure", "the link is cut short")
		p.shows("#data-summary", "6 points")

		var long strings.Builder
		for i := range 3000 {
			fmt.Fprintf(&long, "%d.25,%d,%d\n", i, i%97, i/1500)
		}
		p.upload("long.csv", long.String())
		p.reload()
		p.shows("#data-summary", "3,000 points")
		p.click("#export")
		p.shows("#link-note", "too large for a link")
	})
}

func TestLabOpensTheGivenFile(t *testing.T) {
	fruit, err := os.ReadFile(example("fruit.csv"))
	path := filepath.Join(t.TempDir(), "fruit.csv")
	if err := errors.Join(err, os.WriteFile(path, fruit, 0o600)); err != nil {
		t.Fatal(err)
	}
	p := openLab(t, func(t testing.TB) (string, func()) { return startLab(t, path, "--label", "a1", "--ignore", "a0") })
	p.shows("#data-summary", "4 points in 2 classes")
	p.choose("#depth", "all")
	p.click("#last")
	p.shows("#tally", "All 4 right")
	p.shows("#network", "weight")
	p.click("#export")
	p.shows("#command", path+" --label a1 --ignore a0 ")
	p.press(kb.Escape)

	p.must(os.WriteFile(path, append(fruit, "-1,-1,1,1,1\n"...), 0o600))
	p.choose("#label", "a0")
	p.shows("#data-summary", "5 points in 2 classes")

	p.stopLab()
	p.click("#step")
	p.shows("#failure", "does not answer")
}

func TestLabSaysWhatWentWrong(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.upload("gbk.csv", "\xb3\xa4,\xc0\xe0\n1,a\n2,b\n")
		p.shows("#failure", "The file cannot be read", "gbk")
		p.shows("#data-summary", "6 points")
		p.enter("#flag-encoding", "gbk")
		p.shows("#label", "类")
		if p.text("#failure") != "" {
			p.Errorf("%q stays", p.text("#failure"))
		}

		dropped := filepath.Join(p.TempDir(), "dropped.csv")
		p.must(os.WriteFile(dropped, []byte("x,y,t\n1,2,a\n1.4.2,3,b\n5,6,a\n7,8,b\n9,1,a\n"), 0o600))
		p.drop(dropped)
		p.shows("#failure", "dropped.csv:3", "1.4.2")

		p.choose("#lesson", "points")
		p.enter("#rate", "0")
		if got := evaluate[string](p, `document.querySelector("#rate").validationMessage`); !strings.Contains(got, "above 0") {
			p.Errorf("a rate of 0 gives %q", got)
		}
		p.enter("#rate", "1e308")
		p.shows("#failure", "overflowed")
	})
}

func TestLabLearnsALongFileAsTrainDoes(t *testing.T) {
	inEachLab(t, func(p *tab) {
		text := "area,length,kind\n"
		for i := range 60 {
			text += fmt.Sprintf("%d,%d,%c\n", 50000+1000*i+9000*(i/30), 300+i*7%40, 'a'+i/30)
		}
		p.upload("sorted.csv", text)
		p.click("#last")
		p.shows("#tally", "All 60 right")

		p.upload("short.csv", "x,y,t\n1,2,0\n3,1,1\n")
		p.click("#step")
		p.shows("#sums", "(0, 0) + 1×(-1)×(1, 2) = (-1, -2)")
	})
}

func TestLabKeepsTheChoicesWhenTheLabelChanges(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.upload("a.csv", "kind,x,y,z,t\na,1,2,3,0\nb,4,1,5,0\nc,2,7,1,1\n")
		p.choose("#axis-x", "z")
		p.choose("#rule", "margin")
		p.choose("#label", "kind")
		p.shows("#data-summary", "3 classes")
		if got := p.chosen("axis-x", "axis-y", "rule"); got != "z,y,Margin" {
			p.Errorf("the choices are now %s", got)
		}
	})
}

func TestLabExplainsAnUpdateOnARightRow(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.upload("a.csv", "x,y,t\n1,2,a\n4,1,b\n2,7,c\n")
		p.choose("#multiclass", "argmax")
		p.click("#step")
		p.shows("#arithmetic", "compet(0, 0, 0) = 1 y = 1", "its lead over the best rival is not above 0")
		p.click("#step")
		p.shows("#step-note", "taken from the best rival")
	})
}

func TestLabBringsTheReadingOptionsIntoView(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.resize(360, 700)
		p.upload("a.csv", "x,y,t\n1,2,a\n3,4o,b\n5,6,a\n7,8,b\n9,1,a\n")
		p.shows("#failure", "4o")
		for _, id := range []string{"failure", "flag-ignore"} {
			if !evaluate[bool](p, script(`(e => (box => e.contains(document.elementFromPoint(box.x + 20, box.y + 10)))(e.getBoundingClientRect()))(document.getElementById(%s))`, id)) {
				p.Errorf("#%s cannot be seen", id)
			}
		}
		p.click(`#flag-ignore [value="y"]`)
		p.shows("#data-summary", "5 points")
	})
}

var english = regexp.MustCompile(`[a-z]+ [a-z]+ [a-z]+|column|rows?\b`)

func TestLabRetellsMessagesInChinese(t *testing.T) {
	inEachLab(t, func(p *tab) {
		check := func(what, selector string) {
			t.Helper()
			var said []string
			for _, language := range []string{"en", "zh-Hans", "zh-Hant"} {
				p.choose("#language", language)
				text := p.text(selector)
				if slices.Contains(said, text) || language != "en" && english.MatchString(text) {
					p.Errorf("%s in %s: %q", what, language, text)
				}
				said = append(said, text)
			}
		}
		rows := func(header, format string) string {
			for i := range 40 {
				header += "\n" + fmt.Sprintf(format, i, i%2)
			}
			return header
		}
		for what, text := range map[string]string{
			"GBK":            "\xb3\xa4,\xc0\xe0\n1,a\n2,b\n",
			"no bytes":       "",
			"no rows":        "x,y,t\n",
			"old Excel":      "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
			"one column":     "t\n1\n2\n",
			"one class":      "x,t\n1,a\n2,a\n",
			"one, and a cue": rows("x,k,t", "%d,%d,a"),
			"a short row":    "x,y,t\n1,2,a\n3,b\n4,5,b\n",
			"two points":     rows("x,t", "%d,%d") + "\n1.4.2,1",
			"a letter":       rows("x,t", "%d,%d") + "\n4o,1",
			"measurements":   rows("k,t", "%[2]d,%[1]d.5"),
			"names":          rows("x,t", "%[1]d,n%[1]d"),
			"many classes":   rows("x,t", "%[1]d,n%[1]d\n1,n%[1]d\n2,n%[1]d\n3,n%[1]d"),
		} {
			p.upload("a.csv", text)
			check(what, "#failure")
		}

		p.upload("a.csv", "成绩表\nid,x,k,d,e,t\n1,1,u,2024-01-05,,a\n2,,v,2024-01-06,,b\n,,,,,\n3,4,,2024-01-07,,b\n4,2,u,2024-01-08,,\n5,3,v,2024-01-09,,a\n")
		check("notices", "#notices")
		p.shows("#notices", "1 個缺漏", `"id"`, "日期", "沒有標籤", "第 2 列")
		p.enter("#rate", "1e308")
		check("overflow", "#failure")

		p.upload("a.csv", "x,the file is empty,t\n1,2,a\n3,$1,b\n5,6,a\n7,8,b\n9,1.4.2,a\n")
		p.shows("#failure", `a.csv:6：欄 "the file is empty"："1.4.2" 不是數字`)
	})
}

// overlapping names two controls or labels that cover one another, if any do.
const overlapping = `(parts => parts.flatMap((a, k) => parts.slice(k + 1).filter(b => {
	const [p, q] = [a, b].map(e => e.getBoundingClientRect());
	return Math.min(p.right, q.right) - Math.max(p.left, q.left) > 1 && Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top) > 1;
}).map(b => (a.id || a.textContent) + " overlaps " + (b.id || b.textContent)))[0] ?? "")(
	[...document.querySelectorAll("h1 > *, h2, button, select, input, #tally, #plot-note, .badge")].filter(e => e.checkVisibility() && !e.closest("#classes")))`

func TestLabFitsEveryScreenInEveryLanguage(t *testing.T) {
	inEachLab(t, func(p *tab) {
		lessons := evaluate[[]string](p, `[...document.querySelectorAll("#lesson optgroup option")].map(o => o.value)`)
		for k, look := range []struct {
			language, verdict string
			width             int
		}{{"zh-Hans", "线性可分", 360}, {"zh-Hant", "線性可分", 900}, {"en", "Separable", 320}} {
			p.resize(look.width, 700)
			p.choose("#language", look.language)
			p.click("#theme")
			p.choose("#lesson", "points")
			p.reload()
			p.shows("#verdict-title", look.verdict)
			if got, want := evaluate[string](p, `getComputedStyle(document.body).colorScheme`), []string{"dark", "light"}[k%2]; got != want {
				p.Errorf("the theme is %s, want %s", got, want)
			}
			for _, lesson := range lessons {
				p.choose("#lesson", lesson)
				p.click("#next-update")
				if overlap := evaluate[string](p, overlapping); overlap != "" {
					p.Errorf("%s in %s, %d pixels wide: %s", lesson, look.language, look.width, overlap)
				}
				if !evaluate[bool](p, `document.documentElement.scrollWidth <= innerWidth && !/undefined|NaN|[{}]/.test(document.body.innerText)`) || p.text("#failure") != "" {
					p.Errorf("%s in %s, %d pixels wide, overflows or lacks a word: %s", lesson, look.language, look.width, p.text("body"))
				}
			}
		}
	})
}
