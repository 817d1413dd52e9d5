package file

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// textModel is how predict reads for a model of the columns text and label.
var textModel = format.Options{
	EveryRow: true, KnownText: true, KnownWidth: 1, KnownNames: []string{"text", "label"}, KnownValues: []string{"good", "bad"},
}

func TestProseOrTable(t *testing.T) {
	evaluating, firstWord := textModel, textModel
	evaluating.EveryRow, firstWord.KnownFirstWord = false, true
	const labelled = "good so very warm\nbad cold\n\ngood a fine, fine soup\nbad # not \"again\n"
	const cut = `label,text / 'good','so very warm' / 'bad','cold' / 'good','a fine, fine soup' / 'bad','# not "again'; …first word…`
	for _, c := range []struct {
		name, text, want string
		opt              format.Options
	}{
		{text: labelled, want: cut},
		{text: labelled, opt: evaluating, want: cut},
		{text: "1 汤很好喝，下次再来\n0 太凉了 不好\n1 服务员非常热情周到\n0 菜太咸，饭太硬，不来了\n", want: "label,text / '1','汤很好喝，下次再来' / '0','太凉了 不好' / …"},
		{text: "1 汤很好喝,下次再来\n0 菜太咸了,饭也硬,不来了\n1 服务员非常热情\n0 凉\n", want: "label,text / '1','汤很好喝,下次再来' / …"},
		{text: strings.Repeat("What is it\nHow so\n", 20) + "Name one\nDefine it all\nWhy not\n", want: "text / 'What is it' / …"},
		{text: "we ate well\nthe tea was cold\nso nice\n", want: "text / 'we ate well' / 'the tea was cold' / 'so nice'"},
		{text: "a b\nc d\n", opt: format.Options{Options: table.Options{Format: "text"}}, want: "text / 'a b' / 'c d'"},

		{text: "red big no\nblue small yes\nred small no\n", want: "x1,x2,x3 / 'red','big','no' / …"},
		{text: "青绿 蜷缩的根蒂形状 是\n乌黑 硬挺 否\n青绿 稍微有一点点蜷缩的样子 否\n", want: "x1,x2,x3 / …"},
		{text: "red big no\nblue small yes\nred no\nblue big no\n", want: "error: f:3: the row has 2 cells…"},
		{text: "A study of some iris flowers\nby the class of last year\n1 2 a\n3 4 b\n5 6 a\n", want: "x1,x2,x3 / 1,2,'a' / …"},
		{text: "t,y\nso very good,a\ncold, and late,b\nwarm tea,a\nall of it bad,b\n", want: "error: f:3: the row has 3 cells…"},

		{text: "cold soup\n# 1 for bread\n\n% off\n\"what\nx = [1 2]\n12\"\n", opt: textModel, want: `text / 'cold soup' / '# 1 for bread' / '' / '% off' / '"what' / 'x = [1 2]' / '12"'`},
		{text: "x = [1 2]\nand\rmore\n", opt: textModel, want: "text / 'x = [1 2]' / 'and\rmore'"},
		{text: "\"a b\x00\nc\"\n", opt: textModel, want: `text / '"a b' / 'c"'`},
		{text: "old\rMac\r", opt: textModel, want: "text / 'old' / 'Mac'"},
		{text: "good, but cold\n", opt: textModel, want: "text / 'good, but cold'"},
		{text: strings.Repeat("warm, at last\n", 6), opt: textModel, want: "text / 'warm, at last' / …"},
		{text: "good soup\nbad tea\n", opt: textModel, want: "text / 'good soup' / 'bad tea'"},
		{text: "good soup\nbad tea\n", opt: firstWord, want: "label,text / 'good','soup' / 'bad','tea'; …"},
		{text: "good soup\nweak tea\n", opt: firstWord, want: "text / 'good soup' / 'weak tea'"},
		{text: "text\n\"a, b\nc\"\n# d\n", opt: textModel, want: "text / 'a, b\nc' / '# d'"},
		{text: "text\n\"a b\n# d\n", opt: textModel, want: `text / '"a b' / '# d'`},
		{text: "text,label\n# a,\nb,\n", opt: textModel, want: "text,label / '# a',NaN / 'b',NaN"},
		{text: "lovely\ngood soup\nbad tea\n", opt: textModel, want: "text / 'lovely' / 'good soup' / 'bad tea'"},
		{name: ".csv", text: "review\ngood soup\nbad tea\n", opt: textModel, want: "review / 'good soup' / 'bad tea'"},
		{name: ".csv", text: "\"good, hot soup\"\nbad tea\n", opt: textModel, want: "x1 / 'good, hot soup' / 'bad tea'"},
	} {
		for _, limit := range []int{0, 1} {
			r, err := Read("f"+c.name, strings.NewReader(c.text), c.opt)
			check(t, show(r, err, limit), c.want)
		}
	}
}

func TestCorporaAreLabelledByTargetsFilesOrFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	shard := strings.Repeat("1 so very warm\n0 cold\n", 5)
	for name, text := range map[string]string{
		"texts.txt": "# so very warm\n\n\"cold\nnot at all bad\n", "labels.txt": "1\n0\n0\n1\n",
		"two/bad.txt": "the tea was cold\n\nthe end\n", "two/good.txt.gz": string(gzipped([]byte("# so very warm\nfine\n"))),
		"French": "Dupont\nMartin\n", "Irish": "Kelly\n",
		"posts/bad/1.txt": "It was cold.\r\n\r\nVery, very cold, they said.\r\n", "posts/bad/2.txt": "", "posts/good/1": "\"So warm",
		"short/a/1.txt": "good soup", "short/b/1.txt": "bad tea",
		"shards/a/0.txt": shard, "shards/b/0.txt": shard,
		"years/1/a.txt": "red no\nblue yes\nred no\n", "years/2/a.txt": "blue no\n",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	const byFile = "label,text / 'bad','the tea was cold' / 'bad','the end' / 'good','# so very warm' / 'good','fine'; …the file's name…"
	for _, c := range []struct{ path, inputs, targets, want string }{
		{inputs: "texts.txt", targets: "labels.txt", want: `text,label / '# so very warm','1' / '','0' / '"cold','0' / 'not at all bad','1'; …`},
		{inputs: "two/bad.txt,two/good.txt.gz", want: byFile},
		{inputs: "French,Irish", want: "label,text / 'French','Dupont' / 'French','Martin' / 'Irish','Kelly'; …"},
		{path: "two", want: byFile},
		{path: "posts", want: "label,file,text / 'bad',…,'It was cold.\n\nVery, very cold, they said.' / 'good',…,'\"So warm'; …folder's name…"},
		{path: "short", want: "label,file,text / 'a',…,'good soup' / 'b',…,'bad tea'; …"},
		{path: "shards", want: "label,text / '1','so very warm' / '0','cold' / …read 2 files as one table…"},
		{path: "years", want: "x1,x2 / 'red','no' / 'blue','yes' / 'red','no' / 'blue','no'; …"},
	} {
		for _, limit := range []int{0, 1} {
			r, err := Open(c.path, format.Options{Options: table.Options{Inputs: c.inputs, Targets: c.targets}})
			check(t, show(r, err, limit), c.want)
		}
	}
}

// Texts that start and end awkwardly, written with no regard for quotes, are a row each however the file is cut.
func TestNoLineIsLost(t *testing.T) {
	r := rand.New(rand.NewPCG(23, 23))
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	for range 60 {
		delimiter, rows := pick(",", ";", "\t", "|", " ", ""), 40+r.IntN(200)
		opt, text, want := format.Options{}, "text"+delimiter+"label\n", "text,label"
		switch delimiter {
		case " ":
			text, want = "", "label,text"
		case "":
			opt, text, want = textModel, "", "text"
		}
		for range rows {
			cell := pick("", "", "", "", "# ", "% ", "#", "// ", "```", `"`) + "the" + strings.Repeat(" soup", 1+r.IntN(6))
			if cell[0] != '"' {
				cell += pick("", "", "", ` of 12"`, " #")
			}
			switch label := pick("yes", "no"); delimiter {
			case "":
				text, want = text+cell+"\n", want+" / '"+cell+"'"
			case " ":
				text, want = text+label+" "+cell+"\n", want+fmt.Sprintf(" / '%s','%s'", label, cell)
			default:
				text, want = text+cell+delimiter+label+"\n", want+fmt.Sprintf(" / '%s','%s'", cell, label)
			}
		}
		opt.Threads = 1 + r.IntN(3)
		for _, limit := range []int{0, 1 + r.IntN(2000)} {
			reader, err := Read("f", strings.NewReader(text), opt)
			got, _, _ := strings.Cut(show(reader, err, limit), "; read each line")
			check(t, got, want)
		}
	}
}
