package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// rowsOf returns n rows, each made by row from its number, from 0. In a row, @ is a or b, and ~ a measurement.
func rowsOf(n int, row func(i int) string) (text string) {
	for i := range n {
		text += " / " + strings.NewReplacer("@", "ab"[i%2:][:1], "~", fmt.Sprint(i*37%101, ".5")).Replace(row(i))
	}
	return text
}

// cycle returns n rows that take turns among the given ones.
func cycle(n int, rows ...string) string {
	return rowsOf(n, func(i int) string { return rows[i%len(rows)] })
}

// numbers returns n rows, in which # is a function of the row's number.
func numbers(n int, row string, value func(i int) any) string {
	return rowsOf(n, func(i int) string { return strings.ReplaceAll(row, "#", fmt.Sprint(value(i))) })
}

type rule struct {
	name, text, want string
	spec             Spec
}

// check compares the outline of each fit with what is wanted, in which … stands for any text.
func check(t *testing.T, rules []rule) {
	t.Helper()
	for _, c := range rules {
		if got := outline(fitOf(t, c.text, c.spec)); !matches(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func matches(got, want string) bool {
	start, rest, open := strings.Cut(want, "…")
	got, ok := strings.CutPrefix(got, start)
	for k := 0; ok && open && k <= len(got); k++ {
		if matches(got[k:], rest) {
			return true
		}
	}
	return ok && !open && got == ""
}

func TestValuesDecideWhatAColumnIs(t *testing.T) {
	const ab, both = "x → y[a b]", "n x → y[a b]"
	const counter, identifier = ab + `; column "…" is left out: row numbers; to use it, add --numeric …`, ab + "…identifiers…"
	from := func(start, step int) func(int) any { return func(i int) any { return start + step*i } }
	check(t, []rule{
		{name: "a counter", text: "n,x,y" + numbers(12, "#,~,@", from(1, 1)), want: counter},
		{name: "falling, inside", text: "x,n,y" + numbers(12, "~,#.0,@", from(1012, -1)), want: counter},
		{name: "rows deleted", text: "n,x,y" + numbers(60, "#,~,@", func(i int) any { return i + i/3 }), want: counter},
		{name: "shuffled", text: "n,x,y" + numbers(30, "#,~,@", func(i int) any { return i * 7 % 30 }), want: counter},
		{name: "a ranking", text: "x,n,y" + numbers(30, "~,#,@", func(i int) any { return i * 7 % 30 }), want: "x n → y[a b]"},
		{name: "a short exercise", text: "n,x,y" + numbers(11, "#,~,@", from(1, 1)), want: both},
		{name: "doses", text: "n,x,y" + numbers(60, "#,~,@", from(10, 10)), want: both},
		{name: "asked for", text: "n,x,y" + numbers(12, "#,~,@", from(1, 1)), spec: Spec{Numeric: []string{"n"}}, want: both},
		{name: "the only input", text: "x,y" + numbers(30, "#,@", from(1, 1)), want: ab},
		{name: "the only input beside an index", text: ",x,y" + numbers(30, "#,#,@", from(1, 1)), want: counter},
		{name: "nothing but an id", text: "id,y / 1,a / 2,b", want: "id → y[a b]"},
		{name: "no heading", text: ",x,y / 0,5,a / 1,6,b", want: counter},
		{name: "pandas twice", text: "Unnamed: 0.1,Unnamed: 0,x,y / 0,0,5,a / 1,1,6,b", want: counter},
		{name: "reset index", text: ",level_0,index,x,y" + numbers(4, "#,#,#,#,@", from(1, 1)), want: counter},
		{name: "id last", text: "x,y,ID / 5,a,1 / 6,b,2", want: identifier},
		{name: "id inside", text: "x,CustomerId,y" + numbers(30, "~,#,@", from(15600, 17)), want: identifier},
		{name: "id with a letter", text: "id,x,y" + numbers(30, "#,~,@", from(7, 9)) + " / 7b,1,a", want: identifier},
		{name: "telephones", text: "t,x,y" + numbers(4, "#,~,@", from(13800138000, 1234567)), want: identifier},
		{name: "check letters", text: "x,card,y / 1,11010119900307123X,a" + numbers(4, "~,11010119900307124#,@", from(1, 1)), want: identifier},
		{name: "text ids", text: "code,x,y" + numbers(10, "k#,~,@", from(1, 1)), want: identifier},
		{name: "names", text: "姓名,x,y / 甲,1,a / 乙,2,b / 丙,3,a", want: identifier},
		{name: "an index that measures", text: "Index,x,y" + cycle(30, "~,~,@"), want: "Index x → y[a b]"},
		{name: "a diameter", text: "ID,ID_mm,y" + numbers(30, "~,#,@", func(i int) any { return i * i % 17 }), want: "ID ID_mm → y[a b]"},
		{name: "an account", text: "account_number,x,y" + numbers(30, "#,~,@", from(510000, 713)), want: identifier},
		{name: "an element", text: "atomic_number,y" + numbers(30, "#,@", from(2, 3)) + " / 1,a", want: "atomic_number → y[a b]"},
		{name: "error codes", text: "error_code,y" + cycle(30, "200,@", "404,@"), want: "error_code=200 error_code=404 → y[a b]"},
		{name: "not ids", text: "grid,acid,y" + numbers(30, "#,#,@", from(5, 7)), want: "grid acid → y[a b]"},
		{name: "shops", text: "shop_id,y" + cycle(30, "S1,@", "S2,@", "S3,@"), want: "shop_id=S1 shop_id=S2 shop_id=S3 → y[a b]"},
		{name: "numbered shops", text: "shopId,y" + cycle(30, "7,@", "12,@", "3,@"), want: "shopId=3 shopId=7 shopId=12 → y[a b]"},

		{name: "day numbers", text: "when,x,y" + numbers(4, "#,~,@", from(20240101, 1)), want: ab + "…dates…"},
		{name: "a spreadsheet's days", text: "order date,x,y" + numbers(4, "#,~,@", from(45000, 3)), want: ab + "…dates…"},
		{name: "a balance", text: "due_date_balance,y" + numbers(4, "#,@", from(45000, 3)), want: "due_date_balance → y[a b]"},
		{name: "shifts", text: "s,y" + cycle(30, "06:00,@", "14:00,@", "22:00,@"), want: "s=06:00 s=14:00 s=22:00 → y[a b]"},
		{name: "many dates that recur", text: "d,x,y" + numbers(200, "2024-01-#,~,@", func(i int) any { return 10 + i%20 }), want: ab + "…dates…"},
		{name: "dates as days", text: "x,y / 2024-02-28,a / 2024-03-01,b", spec: Spec{Numeric: []string{"x"}}, want: ab},
		{name: "day or month", text: "x,y / 01/02/2024,a / 03/04/2024,b", spec: Spec{Numeric: []string{"x"}}, want: "…the day or the month…"},

		{name: "common and rare", text: "c,y" + numbers(200, "c#,@", func(i int) any { return max(i*(i%3), i%2) }), want: "c=c0 c=c1 → y[a b]…the 2 values that recur…"},
		{name: "free text", text: "note,x,y" + numbers(4, "Day Number #,~,@", from(1, 1)), want: ab + "…free text…"},
		{name: "only free text", text: "id,y,note" + numbers(4, "#,@,it was day # again", from(1, 1)), want: "note:it note:was … → y[a b]; column \"id\" is left out…"},
		{name: "only phrases that recur", text: "note,y" + cycle(30, "a fine day,@", "a dull day,@"), want: "note:a note:fine … → y[a b]"},
		{name: "only names", text: "who,y" + numbers(30, "Ann#,@", from(1, 1)), want: "who:ann1 … → y[a b]"},
		{name: "only dates", text: "x,y" + numbers(20, "2024-01-#,@", from(10, 1)), want: ab},
		{name: "as given, with text", text: "note,x,y" + numbers(4, "day # again,~,@", from(1, 1)), spec: Spec{AsGiven: true}, want: "note:day … x → y[a b]"},
		{name: "empty", text: "e,x,y / ,1,a / NA,2,b", want: ab + `; column "e" is left out: empty`},
		{name: "postcodes", text: "z,y" + cycle(30, "02139,@", "10001,@", "2139,@"), want: "z=02139 z=2139 z=10001 → y[a b]"},
		{name: "versions", text: "v,y / 3.1,a / 3.10,b / 4,a / 4.0,b", spec: Spec{Categorical: []string{"v"}}, want: "v=3.1 v=3.10 v=4 → y[a b]…"},

		{name: "a unit", text: "x,y" + cycle(30, "~ kg,@", "~KG,@", "?,@"), want: ab},
		{name: "a unit on few values", text: "x,y" + cycle(30, "1 year,@", "2 years,@", "5 years,@"), want: ab},
		{name: "two units", text: "x,y" + cycle(30, "~ kg,@") + " / 150 lb,a", want: `f:32: column "x": "150 lb" is not in "kg"…`},
		{name: "a unit left off", text: "x,y" + cycle(30, "~k,@") + " / 700,a", want: `f:32: column "x": "700" is not in "k"…`},
		{name: "ordinals", text: "c,y" + cycle(30, "1st,@", "2nd,@", "3rd,@"), want: "c=1st c=2nd c=3rd → y[a b]"},
		{name: "a per cent sign left off", text: "x,y / 50%,a / 0,a / 54%,b / 92,b", want: `f:5: column "x": …"92"…`},
		{name: "a stray per cent sign", text: "x,y / 50,a / 54,b / 92%,b", want: `f:4: column "x": …"92%"…`},

		{name: "as given", text: "id,c,e,y" + numbers(12, "#,NA,,NA", from(1, 1)) + " / 13,na,,1 / 14,k,,1.0", spec: Spec{AsGiven: true},
			want: "id c=k e → y[1 1.0 NA]"},
	})
}

func TestQuantitiesAndDatesKeepTheirValues(t *testing.T) {
	for text, want := range map[string]string{
		"x,y / 71.5 kg,a / 68kg,b / ,a":               "[71.5 68 69.75]",
		"x;y / 71,5 kg;a / 1.068 kg;b":                "[71.5 1068]",
		`x,y / "1,200 m2",a / 85 m2,b`:                "[1200 85]",
		"x,y / 58元,a / -3元,b":                         "[58 -3]",
		"x,y / 1970-01-02,a / 1970-02-01T06:00:00Z,b": "[1 31.25]",
		"x,y / 13/01/1970,a / 01/02/1970 6:00 PM,b":   "[12 31.75]",
		"x,y / 19700131,a / 19700201,b":               "[30 31]",
	} {
		spec := Spec{Numeric: []string{"x"}}
		fit, err := fitOf(t, text, spec)
		if err != nil {
			t.Fatal(text, err)
		}
		b, rows, err := bound(t, fit, text, false)
		if err != nil {
			t.Fatal(text, err)
		}
		if got := fmt.Sprint(b.Encode(rows).Values); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestALabelIsGuessedOnlyWhereThatIsSafe(t *testing.T) {
	const tryKind = "…try --label kind…"
	modulo := func(start, n int) func(int) any { return func(i int) any { return start + i%n } }
	check(t, []rule{
		{name: "a guess", text: "kind,x,region" + cycle(12, "@,~,N", "@,~,S", "@,~,W"), want: `…→ region[N S W]; the label, "region", is a guess` + tryKind},
		{name: "a port of embarking", text: "Survived,x,Embarked" + cycle(30, "0,~,S", "1,~,C", "1,~,Q"), want: "…is a guess…--label Survived"},
		{name: "an answer last", text: "sex,x,Survived" + cycle(30, "@,~,0", "@,~,1", "@,~,1"), want: "sex=a sex=b x → Survived[0 1]"},
		{name: "no other", text: "x,region" + cycle(12, "~,N", "~,S"), want: "x → region[N S]"},
		{name: "Chinese", text: "标签,x,性别" + cycle(30, "@,~,1", "@,~,0", "@,~,0"), want: "x 性别 → 标签[a b]"},
		{name: "Chinese classes", text: "類別,x,性別" + cycle(30, "甲,~,1", "乙,~,0", "丙,~,0"), want: "x 性別 → 類別[丙 乙 甲]"},
		{name: "years", text: "kind,x,when" + numbers(30, "@,~,#", modulo(2007, 3)), want: "…years or dates: 2007, 2008, 2009" + tryKind},
		{name: "years asked for", text: "kind,when" + numbers(30, "@,#", modulo(2007, 3)), spec: Spec{Labels: []string{"when"}}, want: "…→ when[2007 2008 2009]"},
		{name: "dates", text: "kind,x,when" + numbers(30, "@,~,2024-01-#", modulo(10, 3)), want: "…years or dates" + tryKind},
		{name: "whole weights", text: "kind,x,kg" + numbers(200, "@,~,#", modulo(50, 30)), want: "…measurements" + tryKind + "add --label kg"},
		{name: "counts", text: "kind,visits" + numbers(200, "@,#", func(i int) any { return max(0, i-186) }), want: "…measurements" + tryKind},
		{name: "numbered classes", text: "x,letter" + numbers(200, "~,#", modulo(1, 26)), want: "x → letter[1 2 3…26]"},
		{name: "a row for each digit", text: "x,digit" + numbers(10, "~,#", modulo(0, 10)), want: "x → digit[0 1…9]"},
		{name: "gaps", text: "kind,x,sex" + cycle(30, "@,~,m", "@,~,f") + " / a,1,NA", want: `…none in 1 of 31 rows ("NA")` + tryKind},
		{name: "gaps, and no other label", text: "x,sex" + cycle(30, "~,m", "~,f") + " / 1,NA", want: `x → sex[f m]; skipped 1 row with no label ("NA")`},
		{name: "two headings", text: "target,x,label" + cycle(30, "@,~,@"), want: `f: either "label" or "target" could be the label…`},
		{name: "a heading over measurements", text: "label,target" + cycle(30, "@,~"), want: "target → label[a b]"},
		{name: "a travelling class", text: "Class,x,Passed" + cycle(30, "@,~,@"), want: `f: either "Class" or "Passed"…`},
		{name: "a class and an answer", text: "class,x,late" + cycle(30, "1,~,no", "2,~,yes", "3,~,no"), want: `f: either "class" or "late"…`},
		{name: "a class first", text: "class,x,habitat" + cycle(30, "@,~,u", "@,~,g", "@,~,m"), want: "…→ class[a b]"},
		{name: "NA as common as a class", text: "x,y" + cycle(30, "~,Europe", "~,NA", "~,Asia"), want: `…"NA", in 10 rows, may be a class…`},
		{name: "NA among codes", text: "x,y" + cycle(30, "~,EU", "~,AS") + " / 1,NA", want: `…"NA", in 1 row, may be a class…`},
		{name: "a full stop", text: "x,y" + cycle(9, "~,DT", "~,NN", "~,."), spec: Spec{Categorical: []string{"y"}}, want: "x → y[. DT NN]"},
		{name: "NA among numbers", text: "x,y" + cycle(30, "~,0", "~,NA", "~,1"), want: `x → y[0 1]; skipped 10 rows with no label ("NA")`},
	})
}

// bound reads a file for the model of a fit.
func bound(t *testing.T, fit *Fit, text string, labelled bool) (*Binding, *table.Table, error) {
	t.Helper()
	r := readerOf(t, text, format.Options{KnownNames: []string{"x", "a", "c"}, KnownWidth: len(fit.Encoder.Columns)})
	b, err := Bind(fit.Encoder, fit.Labels, r.Info(), labelled, Refuse)
	if err != nil {
		return nil, nil, err
	}
	rows, err := r.Read(t.Context(), b.Kinds, 0)
	if err != nil {
		return nil, nil, err
	}
	return b, rows, b.Ready(rows)
}

func TestAModelKnowsItsTrainingFile(t *testing.T) {
	heights := "x,y" + numbers(50, "#,@", func(i int) any { return 150 + i*7%40 })
	grams := "x,y" + numbers(50, "#,@", func(i int) any { return 300 + 200*i })
	percentages, answers := "x,y"+cycle(50, "~,@")+" / 0,a", "c,y"+cycle(30, "yes,@", "no,@", "no,@")
	for _, c := range []struct{ name, trained, text, fault, notice string }{
		{name: "the same", trained: heights, text: heights},
		{name: "a little outside", trained: heights, text: "x,y / 195,a / 200,b / 140,a", notice: `…most values are outside…"x" (140 to 200 here, 150 to 189…`},
		{name: "one of many outside", trained: heights, text: "x,y / 195,a / 170,b / 160,a"},
		{name: "millimetres", trained: heights, text: "x,y / 1550,a / 1850,b / 1700,a", fault: `f: column "x" is unlike…factor of ten…`},
		{name: "drift and a slip", trained: heights, text: "x,y / 200,a / 210,b / 20500,a / 205,a" + cycle(20, "200,@"), notice: `…most values are outside…`},
		{name: "zeros", trained: grams, text: "x,y / 0,a / 0,b / 0,a"},
		{name: "metres", trained: heights, text: "x,y / 1.76,a / 1.8,b / 170,a", fault: `f: column "x" is unlike…2 of 3 values, such as 1.76,…150 to 189`},
		{name: "kilograms", trained: grams, text: "x,y / 4.2,a / 3.1,b", fault: `f: column "x" is unlike…`},
		{name: "fractions", trained: percentages, text: "x,y" + numbers(30, "0.#,@", func(i int) any { return 10 + 3*i }), notice: `…crowd into one end…"x"…`},
		{name: "a strange row", trained: heights, text: "x,y / 1760,a / 170,b / 171,a", notice: `…far outside…1760 in "x"]`},
		{name: "a short exercise", trained: "x,y / 0,a / 1,b", text: "x,y / 50,a / 60,b / 70,a"},
		{name: "other categories", trained: answers, text: "c,y" + cycle(3, "Y,@", "N,@"), fault: `f: column "c" is unlike…"Y"…no, yes`},
		{name: "other spellings", trained: answers, text: "c,y" + cycle(3, "YES,@", "No,@", ",@")},
		{name: "other classes", trained: answers, text: "c,y" + cycle(3, "no,True"), fault: `f: column "y" is unlike…"True"…`},
		{name: "ever new categories", trained: "c,y" + numbers(200, "c#,@", func(i int) any { return i * (i % 3) }), text: "c,y" + cycle(9, "new,@")},
		{name: "another unit", trained: "x,y" + cycle(30, "~ kg,@"), text: "x,y / 70,a / 150 lb,b", fault: `f:3: column "x": "150 lb" is not in "kg"…`},
	} {
		fit, err := fitOf(t, c.trained, Spec{})
		if err != nil {
			t.Fatal(c.name, err)
		}
		b, rows, err := bound(t, fit, c.text, true)
		if err == nil {
			err = b.Compare(rows)
			forced := b.Fresh(fit.Encoder)
			forced.leniency = Warn
			if forced.Compare(rows) != nil || err != nil && forced.Notices() == nil {
				t.Errorf("%s: force should leave a notice", c.name)
			}
		}
		switch {
		case err != nil && !matches(err.Error(), c.fault), err == nil && c.fault != "":
			t.Errorf("%s: got %v, want %s", c.name, err, c.fault)
		case err == nil && (c.notice != "" || b.Notices() != nil) && !matches(fmt.Sprint(b.Notices()), c.notice):
			t.Errorf("%s: got %v, want %s", c.name, b.Notices(), c.notice)
		}
	}
}
