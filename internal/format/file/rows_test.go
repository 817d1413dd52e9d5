package file

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

func TestQuotes(t *testing.T) {
	late := strings.Repeat("plain,1,no\n", 30_000)
	for _, c := range []struct{ text, quote, want string }{
		{text: "t\tn\n\"big\t9\nplain\t2\npipe 12\"\t1\n", want: `t,n / '"big',9 / 'plain',2 / 'pipe 12"',1`},
		{text: "no\t1\tsix\nyes\t9\t\"win\nno\t2\t\"a\" b\nno\t3\t\"end\n", want: `x1,x2,x3 / 'no',1,'six' / 'yes',9,'"win' / 'no',2,'"a" b' / 'no',3,'"end'`},
		{text: "t\tn\n\"two\nlines\"\t1\n\"a\tb\"\t2\nc\t3\n", want: "t,n / 'two\nlines',1 / 'a\tb',2 / 'c',3"},
		{text: "n\tw\ty\n1\t71.9 kg\t1\n2\t60.5 kg\t0\n", want: "n,w,y / 1,'71.9 kg',1 / 2,'60.5 kg',0"},
		{text: "t,n\na,1\n\"big,9\nb,2\n12\",1\n", want: `t,n / 'a',1 / '"big',9 / 'b',2 / '12"',1`},
		{text: "y,t\na,x\nb,x\na,x\nb,\"big\na,12\"\nb,z\n", want: `y,t / 'a','x' / 'b','x' / 'a','x' / 'b','"big' / 'a','12"' / 'b','z'`},
		{text: "t,y\n\"so good,pos\ncold,neg\n\"a, b\",neg\nwarm,pos\n", want: `t,y / '"so good','pos' / 'cold','neg' / 'a, b','neg' / 'warm','pos'`},
		{text: "q,a\nwho,me\n\"big,nine\nhow,so\nfoot 12\",one\nwhy,not\n", want: `q,a / 'who','me' / '"big','nine' / 'how','so' / 'foot 12"','one' / 'why','not'`},
		{text: "q,a\nwho,me\nbig,\"nine\nhow,so\nfoot,12\"\nwhy,not\n", want: `q,a / 'who','me' / 'big','"nine' / 'how','so' / 'foot','12"' / 'why','not'`},
		{text: "q,a\nwho,\"me, too\"\nbig,\"nine\nhow,so\"\nwhy,not\nis,it\nno,way\n", want: "q,a / 'who','me, too' / 'big','nine\nhow,so' / 'why','not' / …"},
		{text: "q,a\nwho,me\n\"Sir, hi\nbye\",so\nwhy,not\nis,it\n", want: "error: f:3: the quotes on this line and the next…--quote double…"},
		{text: "t,y\n\"Dear Sir, hi\nbye\",pos\ncold,neg\nwarm,pos\n", want: "t,y / 'Dear Sir, hi\nbye','pos' / 'cold','neg' / 'warm','pos'"},
		{text: "n,t\n1,\"a\nb\"\n2,c\n3,\"in\n1984, yes\"\n", want: "n,t / 1,'a\nb' / 2,'c' / 3,'in\n1984, yes'"},
		{text: "t,u,n\n# a,\"b,\nc\",1\nd,e,2\n", want: "t,u,n / '# a','b,\nc',1 / 'd','e',2"},
		{text: "t,n\na,1\n\"big,9\nb,2\n12\",1\n", quote: "none", want: `t,n / 'a',1 / '"big',9 / 'b',2 / '12"',1`},
		{text: "t,n\na,1\n\"big,9\n12\",1\n", quote: "double", want: "t,n / 'a',1 / 'big,9\n12',1"},
		{text: "t,n\na,1\n\"well, then\nbye\",1\n", want: "t,n / 'a',1 / 'well, then\nbye',1"},
		{text: "t,n\na,1\n\"big, red,9\nb,2\n", want: "error: f:3: a quote opens…--quote none"},
		{text: "t,n\n" + `"12\" pipe",1` + "\n" + `"3\", bent",2` + "\n" + `"\"a\\b\"",3`, want: `t,n / '12" pipe',1 / '3", bent',2 / '"a\b"',3`},
		{text: "t,n\n" + `"3\", bent",2` + "\nb,1\nc,1\n", want: `t,n / '3", bent',2 / 'b',1 / 'c',1`},
		{text: "t,n\n" + `"C:\dir\",1` + "\n" + `"a""b",2`, want: `t,n / 'C:\dir\',1 / 'a"b',2`},
		{text: "t,n,y\n" + late + `"12\" pipe",1,no`, want: "error: f:30002: …--quote backslash…"},
		{text: "0.1,'-1'\n0.9, '1'\n", want: "x1,x2 / 0.1,-1 / 0.9,1"},
		{text: "t,n\n'a, b',1\n'it\\'s',2\n'tis,3\n", want: "t,n / 'a, b',1 / 'it's',2 / ''tis',3"},
		{text: "t,n,u\n'90s,1,kids'\na,2,b\n", want: "t,n,u / ''90s',1,'kids'' / 'a',2,'b'"},
		{text: "a", quote: "curly", want: "error: --quote cannot be…"},
	} {
		for _, limit := range []int{0, 1 << 12} {
			r, err := Read("f", strings.NewReader(c.text), format.Options{Options: table.Options{Quote: c.quote}})
			check(t, show(r, err, limit), c.want)
		}
	}
}

func TestKindsOfText(t *testing.T) {
	predicting := format.Options{EveryRow: true, KnownWidth: 2, KnownNames: []string{"x", "n"}}
	gaps := format.Options{Options: table.Options{Missing: []string{"-999", "Not asked"}}}
	const records = "a,b,y / 1.5,NaN,'no' / 2,3,'é\"'"
	for _, c := range []struct {
		text, want string
		opt        format.Options
	}{
		{text: "x,n\n1,2\n####,3\n#SPILL!,4\n5,#¡VALOR!\n", want: "x,n / 1,2 / NaN,3 / NaN,4 / 5,NaN"},
		{text: "#######\n### about,this\nx,n\n1,2\n#####\n#1,3\n4,5\n", want: "x,n / 1,2 / 4,5; passed over…"},
		{text: "x,n\n1,2\n#oops,3\n4,5\n", want: `error: f:3: column "x": "#oops" is not a number…`},
		{text: "x,n\na,2\n# of b,3\n% c,4\n# a note, here\nd,5\n", opt: predicting, want: "x,n / 'a',2 / '# of b',3 / '% c',4 / 'd',5; passed over 1 comment line"},
		{text: "x,n\n-,-\n1,-\n", opt: predicting, want: "x,n / NaN,NaN / 1,NaN"},
		{text: "x,n\n-,-\n1,2\n", opt: predicting, want: "x,n / 1,2; passed over line 2…"},
		{text: "x,n\n'a',1\n", opt: format.Options{KnownNames: []string{"x"}, KnownValues: []string{"'a'"}}, want: "x,n / ''a'',1"},
		{text: "x,c\n-999,a\n-999.0,not asked\nNot Asked,-999\n2,a\n", opt: gaps, want: "x,c / NaN,'a' / NaN,'' / NaN,'' / 2,'a'"},

		{text: "3\n2\n2\n0.1,0.9,R\n0.2,0.8,R\n0.9,0.1,M\n", want: "x1,x2,x3 / 0.1,0.9,'R' / 0.2,0.8,'R' / 0.9,0.1,'M'; passed over 3 rows…"},
		{text: "2 2\n1 2 0.5\n3 4 1\n", want: "x1,x2,x3 / 1,2,0.5 / 3,4,1; passed over 1 row…"},
		{text: "2,3,no,yes\n1,2,3,0\n4,5,6,1\n", want: "x1,x2,x3,x4 / 1,2,3,0 / 4,5,6,1; passed over 1 row…"},
		{text: "7\n1,2,0\n3,4,1\n", want: "error: f:1: the row has 1 cell…"},
		{text: "2 4 2\n0 1:1\n1 0:1\n", want: "label / '0',1:1 / '1',0:1; passed over 1 row…"},
		{text: "@relation r\n@attribute c {p,q}\n@attribute a integer [0,9]\n@inputs a\n@outputs c\n@data\np\t1 % a, b\n", want: "c,a / 'p',1"},

		{text: "1 | a:0.97 b:0.86\n", want: "error: f: …Vowpal Wabbit…"},
		{text: "-1 2.0 'tag |words the cat\n", want: "error: f: …Vowpal Wabbit…"},
		{text: "1 | 2 | a\n3 | 4 | b\n", want: "x1,x2,x3 / 1,2,'a' / 3,4,'b'"},
		{text: "__label__a x = [1], \"so\n\nlast __label__b\n", want: `text,label / 'x = [1], "so','a' / 'last','b'`},
		{text: "__label__a __label__b both\n__label__b,__label__c two\none __label__a\n", want: "text,label[a],label[b],label[c] / 'both',1,1,0 / 'two',0,1,1 / 'one',1,0,0"},
		{text: strings.Repeat("__label__a one\n", 30_000) + "__label__a __label__z late", want: "text,label[a],label[z] / 'one',1,0 / …/ 'late',1,1"},
		{text: "t,y\n# One,a\n% off,b\nplain,a\n```go x,b\n", want: "t,y / '# One','a' / '% off','b' / 'plain','a' / '```go x','b'"},
		{text: "# One,a\n# Two,b\nplain,a\nmore,b\n", want: "x1,x2 / '# One','a' / '# Two','b' / 'plain','a' / 'more','b'"},
		{text: "# made, today\nt,y\n# One,a\nplain,a\nmore,b\n", want: "t,y / '# One','a' / 'plain','a' / 'more','b'"},
		{text: "# t,y\n# One,a\nplain,a\nmore,b\nyet,b\n", want: "t,y / '# One','a' / 'plain','a' / 'more','b' / 'yet','b'"},
		{text: "v,y\n3 2 3,0\n6 5 7,1\n1 1 5,0\n", want: "v,y / '3 2 3',0 / '6 5 7',1 / '1 1 5',0"},
		{text: "3 2 3 4,0\n6 5 7,1\n1 1 5 2,0\n", want: "x1,x2 / '3 2 3 4',0 / '6 5 7',1 / '1 1 5 2',0"},

		{text: `{"a": 1.5, "y": "no"}` + "\n\n" + `{"a":"2","b":3,"y":"\u00e9\""}`, want: records},
		{text: "[\n {\n  \"a\": 1.5, \"b\": NaN,\n  \"y\": \"no\"\n },\n {\"y\": \"é\\\"\", \"b\": 3e0, \"a\": 2}\n]\n", want: records},
		{text: `[{"a":1.5,"b":null,"n":{"c":["}"]},"y":"no"},{"a":2,"b":3,"y":"é\""}]`, want: records + `; passed over column "n"…`},
		{text: "```json\n// two\n" + `{"a": 1.5, "y": "no",}` + "\n" + `{"a":2,"b":3,"y":"é\""}` + "\n```", want: records},
		{text: `{"a": true}` + "\n" + `{"a": false` + "\n" + `{"a": true}`, want: "error: f:2: this is not a well-formed JSON record…"},
		{text: `[{"a": 1}, {"a": 2`, want: "error: f:1: this is not a well-formed JSON record…"},
		{text: `{"a": {"0": 1, "1": 2}}`, want: `error: f: …orient="records"…`},
		{text: strings.Repeat(`{"a": 1}`+"\n", 40_000) + `{"a": 2, "b": 3}`, want: `a / 1 / …/ 2; passed over keys…"b"…`},
		{text: "[[1, 2, 0],\n [3, 4, 1],\n [5, 6, 1]]\n", want: "x1,x2,x3 / 1,2,0 / 3,4,1 / 5,6,1; …"},
	} {
		for _, limit := range []int{0, 64} {
			r, err := Read("f", strings.NewReader(c.text), c.opt)
			check(t, show(r, err, limit), c.want)
		}
	}
}

func TestSeveralFilesAreOneTable(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"days/_SUCCESS": "", "days/.a.crc": "x", "days/_temporary/a.csv": "x",
		"days/day=1/at=a%2Fb/0.csv":                      "",
		"days/day=1/at=a%2Fb/1.csv":                      "x,y\n1,no\n2,yes\n",
		"days/day=2/at=__HIVE_DEFAULT_PARTITION__/0.csv": "x,y\n",
		"days/day=2/at=__HIVE_DEFAULT_PARTITION__/1.gz":  string(gzipped([]byte("y,x\nno,2.5\n"))),
		"bare/0.csv": "1,a\n2,b\n", "bare/1.csv": "?,c\n",
		"svm/0": "1 1:2\n", "svm/1": "0 3:4\n1 2:1\n",
		"odd/0.csv": "x,y\n1,a\n", "odd/1.csv": "x,z\n1,a\n", "typo.csv": "x,y\n1,a\nl,b\n",
		"delta/_delta_log/0.json": "", "delta/a.csv": "1,2\n", "none/_SUCCESS": "",
		"more.jsonl": `{"y": "b", "x": 2}`,
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for paths, want := range map[string]string{
		"days":                  "day,at,x,y / 1,'a/b',1,'no' / 1,'a/b',2,'yes' / 2,'',2.5,'no'; read 4 files as one table",
		"bare/*.csv":            "x1,x2 / 1,'a' / 2,'b' / NaN,'c'; read 2 files as one table",
		"bare/0.csv bare/1.csv": "x1,x2 / 1,'a' / 2,'b' / NaN,'c'; read 2 files as one table",
		"svm":                   "label / '1',1:2 / '0',3:4 / '1',2:1; …",
		"odd":                   `error: odd…1.csv: the file has the columns "x", "z", but…`,
		"odd/0.csv typo.csv":    `error: typo.csv:3: column "x": "l" is not a number…`,
		"odd/0.csv bare/0.csv":  "error: bare/0.csv: the file has the columns…",
		"odd/0.csv more.jsonl":  "x,y / 1,'a' / 2,'b'; read 2 files as one table",
		"delta":                 "error: …Delta Lake…",
		"none":                  "error: none: there is no data file here…",
		"*.tsv":                 "error: *.tsv: no such file…",
	} {
		for _, limit := range []int{0, 1} {
			names := strings.Fields(paths)
			r, err := Open(names[0], format.Options{Options: table.Options{More: names[1:], Strict: true}})
			check(t, show(r, err, limit), want)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`[{"a":1.5,"b":null,"n":{"c":["}"]},"y":"\u00e9"},`+"\n"+`{"a":2,"b":3}]`), uint8(9))
	fuzz(f, "json", "*.json")
}
