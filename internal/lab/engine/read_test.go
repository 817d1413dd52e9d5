package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAFailedReadingStillNamesTheColumns(t *testing.T) {
	c := newClient(t)
	pets := "kind,size,weight\n"
	for i := range 30 {
		pets += fmt.Sprintf("%s,%d,%d.5\n", []string{"cat", "dog"}[i%2], i*7%11, i)
	}
	got := c.read("pets.csv", pets, nil)
	if got.Failure == nil || !strings.Contains(got.Failure.Hint["en"], "kind") || !slices.Equal(got.Names, []string{"kind", "size", "weight"}) {
		t.Fatalf("%+v", got)
	}
	got = c.read("pets.csv", pets, Flags{"label": {"kind"}})
	if got.Failure != nil || got.Data.Labels[0] != (label{"kind", 0}) || got.Data.Classes[1].Name != "dog" {
		t.Errorf("%+v", got)
	}
}

func TestReadingFlags(t *testing.T) {
	c := newClient(t)
	got := c.read("a.csv", "\xb3\xa4,\xc0\xe0\n1,a\n2,b\n", Flags{"encoding": {"gbk"}})
	if got.Failure != nil || !slices.Equal(got.Names, []string{"长", "类"}) {
		t.Errorf("%+v", got)
	}
	const numbered = "1,2\n3,4\n5,6\n"
	if got := c.read("a.csv", numbered, Flags{"header": {"True"}}); got.Failure != nil || len(got.Data.Rows) != 2 {
		t.Errorf("%+v", got)
	}
	if got := c.read("a.csv", numbered, Flags{"header": {"yes"}}); got.Failure.Error["en"] != `“Header row” cannot be "yes"` {
		t.Errorf("%+v", got.Failure)
	}
	got = c.read("a.csv", "a,\"b,c\",d,e,t\n1,2,3,4,x\n4,3,2,1,y\n", Flags{"ignore": {"1,3", "b,c"}})
	if !slices.Equal(got.Flags["ignore"], []string{"a", "d", "b,c"}) || !slices.Equal(got.Data.Columns, []string{"e"}) {
		t.Errorf("%+v", got)
	}
}

func TestPointsKeepTheFilesOwnColumns(t *testing.T) {
	const file = "size,colour,class\n1,red,a\n,blue,b\n2,,a\n3,red,b\n"
	c := newClient(t)
	s := c.open("a.csv", file, nil)
	if got := string(text(s.Data.Rows)); got != "[[1,1],[null,0],[2,null],[3,1]]" {
		t.Errorf("the rows are %s", got)
	}
	if got := c.download(s, "data"); got != file {
		t.Errorf("the download is %q", got)
	}
	v := view{Axes: [2]int{0, 1}, Window: [4]float64{0, 4, -1, 2}, Asked: s.Data.Rows}
	f := ask[frame](c, "frame", runRequest{Setup: text(s), View: v, Step: -1})
	if !slices.Equal(f.Shape.Columns, []int{0, -1}) || !near(f.After.Answers[1].Input, 2, 1, 0) || !near(f.After.Answers[2].Input, 2, 0, 0) {
		t.Errorf("%+v, %+v", f.Shape, f.After.Answers)
	}
	// The last corner of the grid is the size 4, in red.
	w, g := f.After.Weights[0], f.After.Grid
	if got := float64(g.Nets[len(g.Nets)-1]); got != 4*w[0]+w[2]+f.After.Bias[0] {
		t.Errorf("the grid ends in %v, with the weights %v", got, f.After.Layer)
	}
}

func TestALongFileIsSampled(t *testing.T) {
	var long strings.Builder
	long.WriteString("x,class\n")
	for i := range 8 * maxRows {
		fmt.Fprintf(&long, "%d.5,%c\n", i*i, 'a'+i%2)
	}
	d := newClient(t).open("long.csv", long.String()+"1e10,rare\n", nil).Data
	if len(d.Rows) != maxRows || d.Of != 8*maxRows+1 || d.Y[maxRows-1] != 2 || !slices.IsSortedFunc(d.Rows, slices.Compare) {
		t.Errorf("%d of %d rows, the last of class %d", len(d.Rows), d.Of, d.Y[len(d.Y)-1])
	}
}

func TestTheDataDownloadRunsNoFormula(t *testing.T) {
	c := newClient(t)
	s := c.open(`../"odd".csv`, "=1+1,长,@class\n-1,2,=A1\n3,4,<b>\n", nil)
	got := ask[download](c, "download", runRequest{Setup: text(s), What: "data"})
	if want := "\uFEFF'=1+1,长,'@class\n-1,2,'=A1\n3,4,<b>\n"; string(got.Bytes) != want || got.Name != "odd-lab.csv" {
		t.Errorf("%s holds %q, want %q", got.Name, got.Bytes, want)
	}
}

func TestALongFileOpensOnTheColumnsThatTell(t *testing.T) {
	numbers, votes := "noise,a,flag,more,b,class\n", "noise,a,b,more,class\n"
	for i := range 120 {
		a, b := i*37%101, i*53%89
		numbers += fmt.Sprintf("%d,%d,%d,%d,%d,%t\n", i*7%13, a, i%2, i*5%17, b, a+b > 95)
		votes += fmt.Sprintf("%c,%c,%c,%c,%t\n", "yn"[i%2], "yn"[a%2], "yn"[b%2], "yn"[i/2%2], a%2+b%2 == 2)
	}
	for file, want := range map[string][]int{numbers: {1, 4}, votes: {1, 2}} {
		if got := newClient(t).read("a.csv", file, nil).Axes; !slices.Equal(got, want) {
			t.Errorf("%.20s opens on %v, want %v", file, got, want)
		}
	}
}
