package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

var printer = message.Printer{Spell: func(o message.Option) string { return strings.TrimSpace("--" + o.Name + " " + o.Value) }}

// show reads all of r and writes it as "names / row / row", with text in quotes, or gives the error and its hint.
func show(r table.Reader, err error, limit int, kinds ...table.Kind) string {
	var rows []string
	if err == nil {
		rows = append(rows, strings.Join(r.Info().Names, ","))
		kinds = append(kinds, make([]table.Kind, max(0, len(r.Info().Names)-len(kinds)))...)[:len(r.Info().Names)]
	}
	for err == nil {
		var t *table.Table
		if t, err = r.Read(context.Background(), kinds, limit); err == nil {
			rows = append(rows, showRows(t)...)
		}
	}
	if !errors.Is(err, io.EOF) {
		return "error: " + printer.Print(err) + "; " + printer.Hint(err)
	}
	return strings.Join(rows, " / ")
}

func showRows(t *table.Table) []string {
	rows := make([]string, t.Rows)
	for i := range rows {
		var cells []string
		for _, c := range t.Columns {
			switch c.Kind {
			case table.Number:
				cells = append(cells, fmt.Sprint(t.Numbers.Values[i*t.Numbers.Cols+c.At]))
			case table.Text:
				cells = append(cells, "'"+c.Levels[c.Codes[i]]+"'")
			}
		}
		if t.Sparse != nil {
			values, index := t.Sparse.Row(i)
			for k, j := range index {
				cells = append(cells, fmt.Sprint(j, ":", values[k]))
			}
		}
		rows[i] = strings.Join(cells, ",")
	}
	return rows
}

// A readCase is a file, with " / " for its line ends, and what show gives. An error need only contain the parts of want between "…".
type readCase struct {
	name, text, want string
	opt              Options
}

func runCases(t *testing.T, open opener, cases []readCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, limit := range []int{0, 1} {
				r, err := open("f", strings.NewReader(strings.ReplaceAll(c.text, " / ", "\n")), c.opt)
				got := show(r, err, limit)
				ok := got == c.want
				if strings.HasPrefix(c.want, "error") {
					ok = true
					for part := range strings.SplitSeq(c.want, "…") {
						ok = ok && strings.Contains(got, part)
					}
				}
				if !ok {
					t.Fatalf("limit %d:\n got %s\nwant %s", limit, got, c.want)
				}
			}
		})
	}
}

const clean = "x,y,kind / 1.5,2,'a' / 3,4,'b'"

var savedForms = map[string]string{
	"plain":                  "x,y,kind / 1.5,2,a / 3,4,b / ",
	"CRLF":                   "x,y,kind\r\n1.5,2,a\r\n3,4,b\r\n",
	"CR":                     "x,y,kind\r1.5,2,a\r3,4,b\r",
	"CR CR LF":               "x,y,kind\r\r\n1.5,2,a\r\r\n3,4,b\r\r\n",
	"DOS end":                "x,y,kind\r\n1.5,2,a\r\n3,4,b\r\n\x1a",
	"byte-order mark":        "\ufeffx,y,kind / 1.5,2,a / 3,4,b",
	"semicolons":             "x;y;kind / 1,5;2;a / 3;4;b",
	"tabs":                   "x\ty\tkind / 1.5\t2\ta / 3\t4\tb",
	"uneven tabs":            "x\ty\tkind / 1.5\t\t2\ta / 3\t4\tb",
	"spaces":                 "  x   y kind / 1.5   2    a  /   3   4    b",
	"spaces and comma":       "x y kind / 1,5 2 a / 3,0 4 b",
	"bars":                   "x|y|kind / 1.5|2|a / 3|4|b",
	"full width":             "x，y，kind / １．５，2，a / 3，4，b",
	"quotes":                 `"x","y","kind" / "1.5","2","a" / "3","4","b"`,
	"quoted commas":          `x,y,kind / "1,5",2,a / 3,4,b`,
	"padded":                 "x , y , kind / 1.5 , 2 , \"a\"  / \u00a03,\t4,b\x00",
	"sep line":               "sep=; / x;y;kind / 1.5;2;a / 3;4;b",
	"title":                  "My data /  / x,y,kind / 1.5,2,a / 3,4,b",
	"padded title":           "My data,, / ,, / x,y,kind / 1.5,2,a / 3,4,b",
	"details":                "Rows:,2 / By:,me / x,y,kind / 1.5,2,a / 3,4,b",
	"group names":            "size,size,what / x,y,kind / 1.5,2,a / 3,4,b",
	"units":                  "x,y,kind / cm,kg, / 1.5,2,a / 3,4,b",
	"comments":               "# one, \"two / x,y,kind / 1.5,2,a / #9,9,c / 3,4,b / # end",
	"NumPy header":           "# x,y,kind / 1.5,2,a / 3,4,b",
	"NumPy spaces":           "# x y kind / 1.5 2 a / 3 4 b",
	"code fence":             "```csv / x,y,kind / 1.5,2,a / 3,4,b / ```",
	"empty rows":             " / x,y,kind /  / 1.5,2,a / ,, /    / 3,4,b / ,, / ,,",
	"empty columns":          ",x,y,kind,, / ,1.5,2,a,, / ,3,4,b,,",
	"closing commas":         "x,y,kind / 1.5,2,a, / 3,4,b,",
	"dashes":                 "x,y,kind / ---,---,--- / 1.5,2,a / 3,4,b",
	"totals":                 "x,y,kind / 1.5,2,a / 3,4,b / Total,6,",
	"joined files":           "x,y,kind / 1.5,2,a / x,y,kind / 3,4,b",
	"joined with marks":      "\"x\",y,kind / 1.5,2,a / \ufeff\"x\",y,kind / 3,4,b",
	"margin notes":           "x,y,kind,,Notes, / 1.5,2,a,,check, / 3,4,b,,, / ,,,,,2",
	"tuples":                 "x y kind / (1.5, 2) a / (3, 4) b",
	"tuples in a book":       "x,y,kind / p1 = (3/2,2)ᵀ, t1 = a / p2 = (3,4)ᵀ, t2 = b",
	"arrows":                 "x y -> kind / 1.5 2 -> a / 3, 4 → b",
	"a bar before the class": "x y | kind / 1.5 2 | a / 3 4 | b",
	"tuples and arrows":      "x y kind / [1,5; 2] -> a / [3; 4] -> b",
	"dressed numbers":        `x,y,kind / 150%,$2.00,a / 300 %,+4e0,="b"`,
}

func TestSavedForms(t *testing.T) {
	var cases []readCase
	for name, text := range savedForms {
		cases = append(cases, readCase{name: name, text: text, want: clean})
	}
	runCases(t, NewDelimited, cases)
}

func TestHeaders(t *testing.T) {
	yes, no := true, false
	colour := Options{KnownNames: []string{"colour", "y"}, KnownValues: []string{"red", "dark blue", "a", "b"}, KnownWidth: 1}
	number := Options{KnownNames: []string{"x", "y"}, KnownValues: []string{"a", "b"}, KnownWidth: 1}
	runCases(t, NewDelimited, []readCase{
		{name: "numbers", text: "1,0 / 2,1", want: "x1,x2 / 1,0 / 2,1"},
		{name: "text in the data", text: "A11,6,A34 / A12,48,A32", want: "x1,x2,x3 / 'A11',6,'A34' / 'A12',48,'A32'"},
		{name: "two rows of text", text: "red,a / blue,b", want: "x1,x2 / 'red','a' / 'blue','b'"},
		{name: "text that recurs", text: "red,a / blue,b / red,b", want: "x1,x2 / 'red','a' / 'blue','b' / 'red','b'"},
		{name: "text that does not", text: "c,y / red,a / red,b", want: "c,y / 'red','a' / 'red','b'"},
		{name: "gap first", text: "?,a / 1,a / ,b / NaN,b", want: "x1,x2 / NaN,'a' / 1,'a' / NaN,'b' / NaN,'b'"},
		{name: "mostly gaps first", text: ",,,a / 1,2,3,a / 4,5,6,b", want: "x1,x2,x3,x4 / NaN,NaN,NaN,'a' / 1,2,3,'a' / 4,5,6,'b'"},
		{name: "typo first", text: "1.4.2,a / 1,a / 2,b", want: `error: f:1: column "x1": "1.4.2" is not a number`},
		{name: "pandas", text: "0,1,2 / 1.5,2,a / 3,4,b", want: "0,1,2 / 1.5,2,'a' / 3,4,'b'"},
		{name: "pandas with index", text: ",0,1 / 0,5,1 / 1,6,0", want: ",0,1 / 0,5,1 / 1,6,0"},
		{name: "pandas with a label", text: "0,1,y / 5,6,1 / 7,8,0", want: "0,1,y / 5,6,1 / 7,8,0"},
		{name: "data that counts", text: "0,1,2 / 1,1,1 / 2,0,2", want: "x1,x2,x3 / 0,1,2 / 1,1,1 / 2,0,2"},
		{name: "years", text: "2001,2002,2003,y / 5,6,1,a / 7,8,0,a", want: "2001,2002,2003,y / 5,6,1,'a' / 7,8,0,'a'"},
		{name: "only years", text: "2019,2020,2021 / 5,1,0 / 2019,2020,2021 / 2,9,1", want: "2019,2020,2021 / 5,1,0 / 2,9,1"},
		{name: "known years", text: "2019,2020 / 5,1", want: "2019,2020 / 5,1", opt: Options{KnownNames: []string{"2019", "2020"}}},
		{name: "years as data", text: "2019,2020,a / 2001,2005,b / 1999,2003,b", want: "x1,x2,x3 / 2019,2020,'a' / 2001,2005,'b' / 1999,2003,'b'"},
		{name: "joined text", text: "c,w,k / r,n,n / g,y,y / c,w,k / g,n,y / r,n,n", want: "c,w,k / 'r','n','n' / 'g','y','y' / 'g','n','y' / 'r','n','n'"},
		{name: "a first row that recurs", text: "r,a / g,b / p,b / r,a / o,c / g,b", want: "x1,x2 / 'r','a' / 'g','b' / 'p','b' / 'r','a' / 'o','c' / 'g','b'"},
		{name: "fractions name no rows", text: "a,y / 1.5,2,0 / 3.5,4,1", want: "a,y, / 1.5,2,0 / 3.5,4,1"},
		{name: "R's copies of a row", text: "x,y / 1,5,a / 1.1,5,a / 2,6,b", want: ",x,y / 1,5,'a' / 1.1,5,'a' / 2,6,'b'"},
		{name: "R", text: `"x" "y" / "1" 5 "a" / "2" 6 "b"`, want: ",x,y / 1,5,'a' / 2,6,'b'"},
		{name: "class with no name", text: "p,q,r / a,1,2,3 / a,4,5,6 / b,7,8,9", want: "x1,p,q,r / 'a',1,2,3 / 'a',4,5,6 / 'b',7,8,9"},
		{name: "hash as a name", text: "#,x,y / 1,5,a / 2,6,b", want: "#,x,y / 1,5,'a' / 2,6,'b'"},
		{name: "hash in the data", text: "c,y / #f00,1 / #0f0,2", want: "c,y / '#f00',1 / '#0f0',2"},
		{name: "repeated names", text: "a,a,a_2 / 1,2,3", want: "a,a_3,a_2 / 1,2,3"},
		{name: "title and no header", text: "|1x3 Cross validator / 1, a, b / 2, c, d", want: "x1,x2,x3 / 1,'a','b' / 2,'c','d'"},
		{name: "only a header", text: "x,y", want: "x,y"},
		{name: "one row", text: "1,2", want: "x1,x2 / 1,2"},
		{name: "told yes", text: "1,2 / 3,4", want: "1,2 / 3,4", opt: Options{Options: table.Options{Header: &yes}}},
		{name: "told no", text: "c,y / r,a / r,b", want: "x1,x2 / 'c','y' / 'r','a' / 'r','b'", opt: Options{Options: table.Options{Header: &no}}},
		{name: "known name", text: "Colour / green", want: "Colour / 'green'", opt: colour},
		{name: "unknown value", text: "green", want: "x1 / 'green'", opt: colour},
		{name: "known value with a space", text: "dark blue / dark red", want: "x1 / 'dark blue' / 'dark red'", opt: colour},
		{name: "gaps in one column", text: `x / 1 /  / 2 / "" /  / `, want: "x / 1 / NaN / 2 / NaN", opt: number},
		{name: "decimal commas in one column", text: "x / 1,5 / 2,5", want: "x / 1.5 / 2.5", opt: number},
		{name: "row of delimiters", text: "x,y / 1,a / , /  / 2,b / , / ,", want: "x,y / 1,'a' / NaN,'' / 2,'b'", opt: number},
		{name: "padded title and no header", text: "Report, / , / 1,2 / 3,4", want: "x1,x2 / 1,2 / 3,4", opt: Options{KnownWidth: 2}},
		{name: "gap at the end of one row", text: "1,", want: "x1,x2 / 1,NaN", opt: Options{KnownWidth: 2}},
	})
}

func TestCells(t *testing.T) {
	runCases(t, NewDelimited, []readCase{
		{name: "line break", text: "t,y / \"a / b, \"\"c\"\"\",1 / 5\" tall,2", want: "t,y / 'a\nb, \"c\"',1 / '5\" tall',2"},
		{name: "thousands", text: `x,y / "1,234.5",(2) / "12,34,567",−3`, want: "x,y / 1234.5,-2 / 1.234567e+06,-3"},
		{name: "thousands points", text: "x;y / 1.234;1,5 / 2\u00a0345;2", want: "x,y / 1234,1.5 / 2345,2"},
		{name: "the mark of a quantity", text: "x;y / €189.000;54,5 m2 / €95.500;71 m2", want: "x,y / 189000,'54,5 m2' / 95500,'71 m2'"},
		{name: "a quantity in doubt", text: "x;y / 1,250 kg;a / 2,500 kg;b", want: `error: f: column "x": the comma in "2,500"…--decimal`},
		{name: "one name for a tuple", text: "p\tkind / (1, 2)\ta / (3, 4)\tb / (5, 6\ta", want: "p[0],p[1],kind / 1,2,'a' / 3,4,'b' / 5,6,'a'"},
		{name: "a model of arrows", text: "0 0 -> a / 0 1 -> b", want: "x1,x2,x3,x4 / 0,0,'->','a' / 0,1,'->','b'", opt: Options{KnownWidth: 3, KnownValues: []string{"->"}}},
		{name: "a model settles a quantity", text: "x;y / 1,250 kg;a / 2,500 kg;b", want: "x,y / '1,250 kg','a' / '2,500 kg','b'", opt: Options{KnownWidth: 1, KnownNames: []string{"x"}}},
		{name: "bars and commas", text: "x | y / 1,5 | a / 2,5 | b", want: "x,y / 1.5,'a' / 2.5,'b'"},
		{name: "a class on a line", text: "w1: (0,0), (0,1) / w2: (1,0), (1,1)", want: "error: f:1: the line has several tuples"},
		{name: "debits", text: "x;y / (1,234);1.5 / (2,345);2", want: "x,y / -1234,1.5 / -2345,2"},
		{name: "ambiguous comma", text: "x;y / 1,234;a / 2,345;b", want: `error: f:2: column "x"…--decimal`},
		{name: "told the mark", text: "x;y / 1,234;a", want: "x,y / 1.234,'a'", opt: Options{Options: table.Options{Decimal: ","}}},
		{name: "two marks", text: "x;y / 1.5;a / 2.5;a / 3,5;b", want: `error: f:4: column "x"…--decimal`},
		{name: "typo", text: "x,y / 1,a / 1.4.2,b", want: `error: f:3: column "x": "1.4.2" is not a number; correct the cell, or leave the column out with --ignore x`},
		{name: "infinity", text: "x,y / 1,a / Inf,b / -inf,b", want: `error: f:3: column "x": "Inf" is not a finite number`},
		{name: "overflow", text: "x,y / 1,a / 1e999,b", want: "error: f:3:…finite"},
		{name: "mixed", text: "x,y / 2,a / 3,a / 5more,b", want: `error: f:4:…--categorical x`},
		{name: "a scale", text: "x,y / " + strings.Repeat("2,a / 3,a / 5more,b / ", 5), want: "x,y" + strings.Repeat(" / '2','a' / '3','a' / '5more','b'", 5)},
		{name: "single quotes", text: "x,y / '1.5',a / unknown,b", want: "x,y / 1.5,'a' / NaN,'b'"},
		{name: "comma in two roles", text: `x,y,z / "1,5",23,4, / 6,7,8,`, want: "x,y,z / 1.5,23,4 / 6,7,8"},
		{name: "ledger", text: "x,y / 1.50-,a / 2,b", want: "x,y / -1.5,'a' / 2,'b'"},
		{name: "summed label", text: "n,x,y / a,1,1 / b,2,1 / c,3,0 / Total,6,2", want: "n,x,y / 'a',1,1 / 'b',2,1 / 'c',3,0"},
		{name: "Total as a category", text: "n,x,y / Part,1,1 / Part,2,1 / Total,6,0", want: "n,x,y / 'Part',1,1 / 'Part',2,1 / 'Total',6,0"},
		{name: "Total as a name", text: "n,x / a,1 / b,2 / c,3 / Total,4", want: "n,x / 'a',1 / 'b',2 / 'c',3 / 'Total',4", opt: Options{EveryRow: true}},
		{name: "Total that adds up", text: "n,x / a,1 / b,2 / c,3 / Total,6", want: "n,x / 'a',1 / 'b',2 / 'c',3", opt: Options{EveryRow: true}},
		{name: "MATLAB rows", text: "-9 15 0; / 1 -8 1 ; / 5 9 1", want: "x1,x2,x3 / -9,15,0 / 1,-8,1 / 5,9,1"},
		{name: "MATLAB rows with commas", text: "-9, 15, 0; / 1, -8, 1; / 5, 9, 1", want: "x1,x2,x3 / -9,15,0 / 1,-8,1 / 5,9,1"},
		{name: "closing semicolons", text: "1,5;2,5; / 3,5;4,5;", want: "x1,x2 / 1.5,2.5 / 3.5,4.5"},
		{name: "late comma", text: "x;y / " + strings.Repeat("1;a / ", headSize/3) + "1,5;b", want: `error: …only if the decimal mark is ","…add --decimal ,`},
		{name: "a number among words", text: "x,y / a,1 / b,1 / 0,2", want: "x,y / 'a',1 / 'b',1 / '0',2"},
		{name: "short row", text: "x,y,z / 1,2,3 / 1,2 / 4,5,6", want: "error: f:3: the row has 2 cells, but the table has 3 columns"},
		{name: "short first row", text: "1,2 / 1,2,3 / 4,5,6", want: "error: f:1: the row has 2 cells"},
		{name: "long row", text: "x,y / 1,2 / 1,2,3 / 4,5", want: "error: f:3: the row has 3 cells"},
		{name: "open quote", text: "x,y / 1,a / 2,\"b / 3,b", want: "error: f:3: a quote opens"},
		{name: "stray quote", text: "x,y / 1,\"a / 2,\"b\" / 3,a", want: "error: f:2: a quote opens"},
		{name: "GBK", text: "x,y / 1,\xbc\xd7", want: "error: f:2:…--encoding gbk"},
		{name: "empty", text: " / ", want: "error: f: the file is empty"},
	})
}

type heldSheet [][]string

func (s *heldSheet) Next() (cells []string, _ error) {
	if len(*s) == 0 {
		return nil, io.EOF
	}
	cells, *s = (*s)[0], (*s)[1:]
	return cells, nil
}

func TestTextsStartWithAnythingOnSheetsAndInPieces(t *testing.T) {
	const want = `t,y / '# One','a' / '"so good','b' / '% off','a' / 'pie 12"','b'`
	sheet := heldSheet{{"# a note"}, {"t", "y"}, {"# One", "a"}, {`"so good`, "b"}, {"% off", "a"}, {`pie 12"`, "b"}}
	r, err := NewSheet("f", sheet.Next, Options{})
	if got := show(r, err, 0); got != want {
		t.Errorf("a sheet gives %s", got)
	}
	head := strings.NewReader("t,y\ncold tea,a\nwarm,b\nfine soup,a\n")
	lines := strings.NewReader("# One,a\n\"so good,b\n% off,a\npie 12\",b\n")
	r, err = NewDelimitedPiece("f", head, lines, false, Options{})
	if got := show(r, err, 0); got != want {
		t.Errorf("a piece gives %s", got)
	}
}
