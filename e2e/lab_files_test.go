package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// survey has a column of measurements, which is refused as a label, and two of classes.
func survey(rows int) string {
	text := "kind,x,y,\"z, deep\",size,group\n"
	for i := range rows {
		text += fmt.Sprintf("%c,%d,%d,%d,%.2f,%c\n", 'a'+i%2, i*7%11+20*(i%2), i*5%13, i*3%7, float64(i*i%97)+float64(i)/101, 'p'+i%3)
	}
	return text
}

func TestLabKeepsTheChoicesThroughRefusalsAndUndo(t *testing.T) {
	inEachLab(t, func(p *tab) {
		path := p.upload("a.csv", survey(40))
		p.choose("#axis-x", "y")
		p.choose("#axis-y", "x")
		p.choose("#depth", "z, deep")
		p.choose("#rule", "margin")
		p.enter("#rate", "0.25")
		check := func(label, summary string) {
			p.Helper()
			p.shows("#rate", "0.25")
			p.shows("#data-summary", summary)
			if got := p.chosen("axis-x", "axis-y", "depth", "rule", "label"); got != "y,x,z, deep,Margin,"+label || p.text("#label") == "" {
				p.Fatalf("the choices are now %s", got)
			}
		}
		p.choose("#label", "size")
		p.shows("#failure", "size")
		p.choose("#label", "kind")
		check("kind", "40 points in 2 classes")
		p.click("#undo")
		check("group", "40 points in 3 classes")

		p.must(os.WriteFile(path, []byte(survey(50)), 0o600))
		p.choose("#label", "kind")
		p.shows("#failure", "a.csv has been changed", "Choose it again")
		p.open(path)
		check("kind", "50 points in 2 classes")

		p.click("#reading summary")
		p.click(`#flag-ignore [value="z, deep"]`)
		p.click(`#flag-ignore [value="size"]`)
		if got := p.text("#depth"); got != "None All the other columns group" {
			p.Errorf("the other columns are %q", got)
		}
	})
}

func TestLabGivesAModelThatFitsTheFileAfterAnEdit(t *testing.T) {
	inEachLab(t, func(p *tab) {
		text := "vote,age,result\n"
		for i := range 30 {
			text += fmt.Sprintf("%s,%d,%s\n", []string{"yes", "no", "yes", ""}[i%4], 20+i*7%31, []string{"+ve", "-ve"}[i%2])
		}
		path := p.upload("votes.csv", text)
		if got := p.chosen("axis-x", "axis-y"); got != "vote,age" {
			p.Errorf("the axes are %s", got)
		}
		p.click("#last")
		p.answers(1, 52, 1)
		p.answers(0, 52, 0)
		p.click("#classes button:nth-child(2)")
		p.clickAt(1, 18)
		p.shows("#tally", "All 31 right")
		p.click("#export")
		p.shows("#command", "train votes-lab.csv")
		p.download("model", "votes-lab-model.json")
		if got := run(p, p.downloads, binary, "eval", "votes-lab-model.json", path); !strings.Contains(got, "30 of 30") {
			p.Errorf("eval gives %s", got)
		}
	})
}

func TestLabOpensOnTheBulkOfThePoints(t *testing.T) {
	const right = `JSON.parse(document.querySelector("#plot").dataset.scale)[5]`
	inEachLab(t, func(p *tab) {
		p.upload("far.csv", twoClouds(100)+"99999,1,1\n")
		p.shows("#plot-note", "far points")
		first := evaluate[float64](p, right)
		p.click("#zoom-fit")
		if whole := evaluate[float64](p, right); first > 20 || whole < 99999 {
			p.Errorf("the view ends at %v, and then at %v", first, whole)
		}
	})
}

func TestLabNamesItsOwnFieldsInChinese(t *testing.T) {
	inEachLab(t, func(p *tab) {
		p.choose("#language", "zh-Hans")
		check := func(selector string, wanted ...string) {
			p.Helper()
			p.shows(selector, wanted...)
			if text := p.text(selector); strings.Contains(text, "--") || english.MatchString(text) {
				p.Errorf("%s shows %q", selector, text)
			}
		}
		p.upload("a.xlsx", "PK\x03\x04 and no more")
		check("#failure", "a.xlsx")
		// 长,类,备注 in GBK, with the last column empty.
		p.upload("gbk.csv", "\xb3\xa4,\xc0\xe0,\xb1\xb8\xd7\xa2\n1,a,\n2,b,\n3,b,\n")
		check("#failure", "“编码”")
		p.enter("#flag-encoding", "ANSI")
		check("#failure", "ANSI", "“编码”", "gbk")
		p.enter("#flag-encoding", "gbk")
		if p.text("#failure") != "" {
			check("#failure", "备注", "“标签列”")
			p.choose("#label", "类")
		}
		check("#notices", "备注")
		p.shows("#data-summary", "3")
	})
}
