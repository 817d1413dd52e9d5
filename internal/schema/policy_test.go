package schema

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// readerOf opens a file that has " / " for its line ends.
func readerOf(t *testing.T, text string, opt format.Options) table.Reader {
	t.Helper()
	r, err := format.NewDelimited("f", strings.NewReader(strings.ReplaceAll(text, " / ", "\n")), opt)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func planOf(t *testing.T, text string, spec Spec) (table.Reader, *Plan, error) {
	t.Helper()
	r := readerOf(t, text, format.Options{})
	p, err := NewPlan(r.Info(), spec)
	return r, p, err
}

func fitOf(t *testing.T, text string, spec Spec) (*Fit, error) {
	t.Helper()
	r, p, err := planOf(t, text, spec)
	if err != nil {
		return nil, err
	}
	all, err := r.Read(t.Context(), p.Kinds, 0)
	if err == nil {
		err = p.Ready(all)
	}
	if err != nil {
		return nil, err
	}
	var skipped Unlabelled
	if labelled := p.Labelled(all, &skipped); labelled != nil {
		all.Rows, all.Numbers = len(labelled), rows.SelectInputs(all.Numbers, labelled)
		for j, c := range all.Columns {
			for k := 0; c.Codes != nil && k < len(labelled); k++ {
				c.Codes[k], all.Columns[j].Codes = c.Codes[labelled[k]], c.Codes[:k+1]
			}
		}
	}
	if _, err := p.Skipped(skipped, all.Rows); err != nil {
		return nil, err
	}
	var s Survey
	p.Survey(&s, all)
	return p.Fit(&s)
}

// outline writes a fit as "inputs → label[classes]; notices", or gives the error and its hint.
func outline(f *Fit, err error) string {
	p := message.Printer{Spell: func(o message.Option) string { return strings.TrimSpace("--" + o.Name + " " + o.Value) }}
	if err != nil {
		return p.Print(err) + "; " + p.Hint(err)
	}
	out := strings.Join(f.Encoder.Names(), " ") + " →"
	for _, l := range f.Labels {
		out += fmt.Sprint(" ", l.Name, l.Classes)
	}
	for _, notice := range f.Notices {
		out += "; " + p.Print(notice)
	}
	return out
}

// numberedRows returns n rows, in which # is the row's number and @ is a or b.
func numberedRows(n int, row string) (text string) {
	for i := range n {
		text += " / " + strings.NewReplacer("#", fmt.Sprint(i+1), "@", "ab"[i%2:][:1]).Replace(row)
	}
	return text
}

func TestClassesAndCategories(t *testing.T) {
	const ab = "x → y[a b]"
	check(t, []rule{
		{name: "last column", text: "1,b / 2,a", want: "x1 → x2[a b]"},
		{name: "usual name", text: " CLASS ,x / b,1 / a,2", want: "x → CLASS[a b]"},
		{name: "by name", text: "Y,x / b,1 / a,2", spec: Spec{Labels: []string{" y"}}, want: "x → Y[a b]"},
		{name: "several labels", text: "1,0,1 / 2,1,0", spec: Spec{Labels: []string{"2,3"}}, want: "x1 → x2[0 1] x3[0 1]"},
		{name: "no such column", text: "x,y / 1,a", spec: Spec{Labels: []string{"3"}}, want: `f: --label: there is no column "3"; give a number from 1 to 2, or one of: x, y`},
		{name: "two roles", text: "x,y / 1,a", spec: Spec{Labels: []string{"y"}, Ignore: []string{"2"}}, want: `f: column "y": it is named by both --label and --ignore; name it once`},
		{name: "positive", text: "x,y / 1,a / 2,b / 3,c", spec: Spec{Positive: "B"}, want: "x → y[not b b]"},

		{name: "numbers sort as numbers", text: "1,10 / 2,9 / 3,-1", want: "x1 → x2[-1 9 10]"},
		{name: "equal numbers", text: "1,001 / 2,1.0 / 3,0 / 4,-0", want: `x1 → x2[0 001]; column "x2": read "1.0" as "001", "-0" as "0"`},
		{name: "long codes", text: "1,9007199254740992 / 2,9007199254740993", want: "x1 → x2[9007199254740992 9007199254740993]"},
		{name: "None", text: "x,y / 1,None / 2,Some / 3,NA / 4,", want: `x → y[None Some]; skipped 2 rows with no label (empty, "NA")`},
		{name: "spellings", text: "x,y / 1,Yes / 2, YES / 3,no / 4,no.", want: `x → y[no Yes]; column "y": read "YES" as "Yes", "no." as "no"`},
		{name: "letters", text: "x,y / 1,a / 2,A / 3,b", want: `f: column "y": "a" and "A" may be one class or two; add --case merge if they are one, or --case keep if they are two`},
		{name: "genes", text: "x,y / 1,Aa / 2,aa / 3,Bb", want: `f: column "y": "Aa" and "aa" may be one class or two; …`},
		{name: "case alone", text: "x,y / 1,Big / 2,BIG", want: `f: column "y": "Big" and "BIG" may be one class or two; …`},
		{name: "letters kept", text: "x,y / 1,a / 2,A", spec: Spec{Case: feature.KeepCase}, want: "x → y[A a]"},
		{name: "letters merged", text: "x,y / 1,a / 2,A / 3,b", spec: Spec{Case: feature.MergeCase}, want: ab + `; column "y": read "A" as "a"`},
		{name: "one class", text: "1,a / 2,a", want: `f: column "x2": learning needs two classes or more, and the only label is "a" in 2 rows; …`},
		{name: "measurements", text: "kind,x,y" + numberedRows(30, "@,#,#7"), want: `f: column "y": the label holds measurements, not classes: 30 different numbers in 30 rows; try --label kind…`},
		{name: "few measurements", text: "kind,y" + numberedRows(4, "@,#.5"), want: `f: column "y": the label holds measurements…`},
		{name: "names as the label", text: "x,y" + numberedRows(30, "#,n#"), want: `f: column "y": the label holds names or identifiers…`},
		{name: "vouched for", text: "x,y" + numberedRows(4, "#,#.5"), spec: Spec{Categorical: []string{"y"}}, want: "x → y[1.5 2.5 3.5 4.5]"},

		{name: "categories", text: "c,y / red,a / Blue,b / RED,a / none,b / ?,b", want: `c=Blue c=none c=red → y[a b]; column "c": read "RED" as "red"`},
		{name: "codes", text: "c,y / 10,a / 2,b", spec: Spec{Categorical: []string{"c"}}, want: "c=2 c=10 → y[a b]"},
		{name: "NA kept", text: "x,y / 1,NA / 2,EU / 3, / 4,?", spec: Spec{Categorical: []string{"y"}}, want: "x → y[EU NA]; skipped 2 rows…"},
		{name: "NA positive", text: "x,y / 1,NA / 2,SA / 3,null", spec: Spec{Positive: "NA"}, want: "x → y[SA NA]; skipped 1 row…"},
		{name: "stray first label", text: "400,450,700" + numberedRows(6, "#,#,0 / #,#,1"), want: `f: column "x3": the first row's label, "700", is unlike the rest and never comes again; add --header…`},
		{name: "rare first label", text: "4,4,2" + numberedRows(6, "#,#,0 / #,#,1"), want: "x1 x2 → x3[0 1 2]…"},
		{name: "nothing left", text: "id,Unnamed: 0,y / 1,1,a / 2,2,b", want: `f: there is no input to learn from, only the label; column "id" is left out…`},
	})
}

func TestDatesAreLeftOut(t *testing.T) {
	for want, cells := range map[bool][]string{
		true:  {"2024-01-0#", "2024-01-0#T10:00:00Z", "0#/02/2024", "#.2.24", "2024年1月#日", "#-Feb-24", "Feb # 2024", "Mon 1# Feb 2024", "1#:30", "2024-0#"},
		false: {"1#-39", "A1#", "mar#x", "v#.1"},
	} {
		for _, cell := range cells {
			got := outline(fitOf(t, "when,x,y"+numberedRows(4, cell+",#,@"), Spec{}))
			if strings.Contains(got, "left out: dates") != want {
				t.Errorf("%s: %s", cell, got)
			}
		}
	}
}

func TestColumnsAreBoundByNameOrPosition(t *testing.T) {
	fit, err := fitOf(t, "id,a,y,c / 1,1,no,red / 2,5,yes,blue", Spec{Labels: []string{"y"}})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"C,extra, A / Red,9,2": "[2 0 1]",
		"7,2,no,red":           "[2 0 1]",
		"7,2,red":              "[2 0 1]",
		"2,red":                "[2 0 1]",
		"a,c / ?,green":        "[3 0 0]",
		"a,b / 2,2":            `f: there is no column "c", which the model needs`,
		"1,2,3,4,5":            "f: the file has 5 columns, but the model reads 2 of the 4 in its training file",
	} {
		b, rows, err := bound(t, fit, text, false)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(b.Encode(rows).DenseRow(make([]float64, 3), 0))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestASavedLabelKeepsTheRowsThatTrainingKept(t *testing.T) {
	const text = "x,y / 1,Europe / 2,NA / 3,AS / 4,SA / 5,?"
	for _, c := range []struct {
		spec Spec
		want []int
	}{
		{Spec{}, []int{0, 2, 3}},
		{Spec{Positive: "Europe"}, []int{0, 2, 3}},
		{Spec{Positive: "NA"}, []int{0, 1, 2, 3}},
		{Spec{Categorical: []string{"y"}}, []int{0, 1, 2, 3}},
		{Spec{Categorical: []string{"y"}, Positive: "Europe"}, []int{0, 1, 2, 3}},
	} {
		r, training, err := planOf(t, text, c.spec)
		if err != nil {
			t.Fatal(err)
		}
		all, err := r.Read(t.Context(), training.Kinds, 0)
		if err != nil {
			t.Fatal(err)
		}
		fit, err := fitOf(t, text, c.spec)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := training.Bind(fit).Plan(r.Info(), Spec{})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range []*Plan{training, saved} {
			if got := p.Labelled(all, new(Unlabelled)); !reflect.DeepEqual(got, c.want) {
				t.Errorf("%+v: got rows %v, want %v", c.spec, got, c.want)
			}
		}
	}
}

func TestSurveyOfChunksEqualsThatOfTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	text := "x,constant,c,y / ,,red,a"
	for range 3000 {
		text += fmt.Sprintf(" / %v,0.1,k%d,%c", 1e6+random.NormFloat64(), random.IntN(50), 'a'+random.IntN(3))
	}
	survey := func(limit int) (s Survey) {
		r, p, err := planOf(t, text, Spec{})
		for err == nil {
			var part *table.Table
			if part, err = r.Read(t.Context(), p.Kinds, limit); err == nil {
				p.Survey(&s, part)
			}
		}
		if !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		return s
	}
	whole := survey(0)
	if parts := survey(20); !reflect.DeepEqual(parts, whole) || whole.Rows != 3001 || whole.Columns[1].Mean != 0.1 {
		t.Errorf("the means are %v and %v", parts.Columns[0].Mean, whole.Columns[0].Mean)
	}
}
