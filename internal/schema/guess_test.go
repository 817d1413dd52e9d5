package schema

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// invented returns 40 rows, in which each # is a word that seldom comes again.
func invented(row string) string {
	random := rand.New(rand.NewPCG(2, 3))
	return rowsOf(40, func(int) string {
		filled := row
		for strings.Contains(filled, "#") {
			word := fmt.Sprintf("%c%c%c", 'a'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
			filled = strings.Replace(filled, "#", word, 1)
		}
		return filled
	})
}

func TestSentencesAreLearntAndNamesAreNot(t *testing.T) {
	const learnt, leftOut = `c:… x → y[a b]; column "c" is learnt from as free text…--ignore c`, "x → y[a b]…is left out…"
	check(t, []rule{
		{name: "reviews", text: "c,x,y" + invented("The # was #,~,@"), want: learnt},
		{name: "headlines", text: "c,x,y" + invented("Banks Raise R# As Prices Climb,~,@"), want: learnt},
		{name: "Chinese", text: "c,x,y" + invented("送餐很快#味道不错,~,@"), want: learnt},
		{name: "people", text: "c,x,y" + invented(`"B#, Mr. O# van H#",~,@`), want: leftOut},
		{name: "streets", text: "c,x,y" + invented("12 North B# Street,~,@"), want: leftOut},
		{name: "links", text: "c,x,y" + invented("https://example.org/some/long/path/to/#/#,~,@"), want: leftOut},
		{name: "codes", text: "c,x,y" + invented("x1# y2# z3#,~,@"), want: leftOut},
		{name: "firms", text: "公司名称,x,y" + invented("北京#科技有限公司,~,@"), want: leftOut},
		{name: "names in lower case", text: "full_name,x,y" + invented("# de #,~,@"), want: leftOut},
		{name: "answers beside a number", text: "c,x,y" + cycle(30, "left at ten,~,@", "has a degree,~,@", "left at ten,~,@"),
			want: "c=has a degree c=left at ten x → y[a b]"},
	})
}

func TestWordsAmongNumbers(t *testing.T) {
	floors := numbers(60, "#,@", func(i int) any { return 1 + i%15 })
	check(t, []rule{
		{name: "words that recur", text: "c,y" + floors + cycle(6, "G,@", "B,@", "G,@"), want: "c=1 c=10 …c=B c=G → y[a b]"},
		{name: "a slip", text: "c,y" + floors + " / 1O,a", want: `f:62: column "c": "1O" is not a number…`},
		{name: "among measurements", text: "c,y" + cycle(60, "~,@") + cycle(6, "lost,@"), want: `…"lost" is not a number…`},
		{name: "infinities", text: "c,y" + floors + cycle(6, "inf,@"), want: `…"inf" is not a finite number…`},
		{name: "true and false", text: "c,y" + cycle(9, "True,@", "FALSE,@", ",@"), want: "c → y[a b]"},
		{name: "a stray true", text: "c,y" + floors + " / true,a", want: `…"true" is not a number…`},
		{name: "true, false or neither", text: "c,y / true,a / false,b / maybe,a", want: "c=false c=maybe c=true → y[a b]"},
	})
}

func TestOnlyASlipIsMerged(t *testing.T) {
	genes := cycle(30, "BB,@", "Bb,@", "bb,@")
	check(t, []rule{
		{name: "genes", text: "c,y" + genes, want: "c=BB c=Bb c=bb → y[a b]"},
		{name: "a rare gene", text: "c,y" + cycle(40, "BB,@", "Bb,@") + " / bb,a", want: "c=BB c=Bb c=bb → y[a b]"},
		{name: "told to merge", text: "c,y" + genes + " / k,a", spec: Spec{Case: feature.MergeCase}, want: "c=BB c=k → y[a b]…"},
		{name: "a slip", text: "c,y" + cycle(30, "red,@", "blue,@") + " / Red,a", want: `c=blue c=red → …"Red" as "red"`},
		{name: "full stops", text: "c,y" + cycle(30, "red,@", "red.,@", "blue,@"), want: "c=blue c=red → y[a b]…"},
		{name: "genes as classes", text: "x,y" + cycle(30, "~,BB", "~,Bb", "~,bb"), want: "x → y[BB Bb bb]"},
		{name: "one class in two hands", text: "x,y" + cycle(30, "~,yes", "~,YES", "~,no"), want: "x → y[no yes]…"},
	})
}

func TestThePositiveSignIsPositive(t *testing.T) {
	for _, pair := range []string{
		"负 正", "負 正", "负例 正例", "反例 正例", "阴性 阳性", "差评 好评", "無 有",
		"- +", "− +", "– +", "－ ＋", "-ve +ve", "Rh- Rh+", "−1 1", "–1 1", "−1 +1",
		"no yes", "正常 负载",
	} {
		classes := strings.Fields(pair)
		for _, first := range []int{0, 1} {
			text := "x,y" + cycle(4, "~,"+classes[first], "~,"+classes[1-first])
			check(t, []rule{{name: pair, text: text, want: "x → y[" + pair + "]"}})
		}
	}
}

func TestTheLabelUnderOtherNamesIsLeftOut(t *testing.T) {
	twins := "x,c,y" + cycle(30, "~,ham,a", "~,spam,b")
	var truthTable string
	for i := range 32 {
		truthTable += fmt.Sprintf(" / %d,%d,%d,%d", i&1, i>>1&1, i>>2&1, i&1)
	}
	check(t, []rule{
		{name: "names", text: twins, want: `x → y[a b]; column "c" is left out: it is the label under other names…`},
		{name: "numbers", text: "x,c,y" + cycle(30, "~,7,a", "~,3,b", "~,9,c"), want: "x → y[a b c]…other names…"},
		{name: "one row differs", text: twins + " / 1,ham,b", want: "x c=ham c=spam → y[a b]"},
		{name: "asked for", text: twins, spec: Spec{Categorical: []string{"c"}}, want: "x c=ham c=spam → y[a b]"},
		{name: "finer", text: "x,c,y" + cycle(30, "~,p,a", "~,q,b", "~,r,b"), want: "x c=p c=q c=r → y[a b]"},
		{name: "coarser", text: "x,c,y" + cycle(30, "~,p,a", "~,q,b", "~,p,c"), want: "x c=p c=q → y[a b c]"},
		{name: "the only input", text: "c,y" + cycle(30, "ham,a", "spam,b"), want: "c=ham c=spam → y[a b]"},
		{name: "a short exercise", text: "x,c,y" + cycle(8, "~,0,a", "~,1,b"), want: "x c → y[a b]"},
		{name: "a truth table", text: "p,q,r,y" + truthTable, want: "p q r → y[0 1]"},
	})
}

func TestTwinsAreFoundInPartsAsInTheWhole(t *testing.T) {
	rows := cycle(400, "ham,p,u,a") + cycle(400, "spam,q,u,b") + cycle(400, "ham,r,u,a")
	r, p, err := planOf(t, "twin,late,constant,y"+rows, Spec{})
	var all Survey
	parts := 0
	for ; err == nil; parts++ {
		var part *table.Table
		if part, err = r.Read(t.Context(), p.Kinds, 200); err == nil {
			var s Survey
			p.Survey(&s, part)
			all.Merge(&s)
		}
	}
	fit, err := p.Fit(&all)
	if err != nil || parts < 3 || !reflect.DeepEqual(fit.LeftOut, []string{"twin"}) {
		t.Errorf("in %d parts: %s", parts, outline(fit, err))
	}
}

func TestOrangesTypeRows(t *testing.T) {
	tabs := func(text string) string { return strings.ReplaceAll(text, ",", "\t") }
	check(t, []rule{
		{name: "letters", text: tabs("x,c,y / c,d,d / ,,class / 1,p,a / 2,q,b"), want: "x c=p c=q → y[a b]"},
		{name: "the class first", text: tabs("k,x,c / a b,continuous,discrete / class,, / a,1,5 / b,2,7"), want: "x c=5 c=7 → k[a b]"},
		{name: "metas", text: tabs("x,y,who,z / c,d,string,c / unit=cm,c,meta,ignore / 1,a,Al,3 / 2,b,Bo,4"), want: "x → y[a b]"},
		{name: "no roles", text: tabs("x,y / c,d / , / 1,a / 2,b"), want: "x → y[a b]"},
		{name: "data in letters", text: "p,y / c,d / c,c / s,d", want: "p=c p=s → y[c d]"},
	})
}

func TestListsAndTheLabel(t *testing.T) {
	check(t, []rule{
		{name: "a list of labels", text: "labels[p],labels[q],x,by / 0,1,5,u / 1,0,6,v", want: "x by=u by=v → labels[p][0 1] labels[q][0 1]"},
		{name: "last", text: "x,tags[p],tags[q] / 5,0,1 / 6,1,0", want: "x → tags[p][0 1] tags[q][0 1]"},
		{name: "a vector last", text: "kind,v[0],v[1] / a,0,1 / b,1,0", want: "v[0] v[1] → kind[a b]"},
		{name: "ignored", text: "x,v[0],v[1],y / 5,0,1,a / 6,1,0,b", spec: Spec{Ignore: []string{"v"}}, want: "x → y[a b]"},
	})
	info := readerOf(t, "x,annotator / 1,u / 2,v", format.Options{}).Info()
	info.PassedOver = []string{"label"}
	if _, err := NewPlan(info, Spec{}); !matches(fmt.Sprint(err), `f: "label" seems to be the label…`) {
		t.Errorf("a label was passed over, and the error is %v", err)
	}
}
