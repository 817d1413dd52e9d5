package file

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

const and = "x1,x2,T / 0,0,'0' / 0,1,'0' / 1,0,'0' / 1,1,'1'; read inputs from P (2×4) and targets from T (1×4), with samples in columns"

var listings = map[string]string{
	"plain":        "P = [0 0 1 1; 0 1 0 1];\nT = [0 0 0 1];",
	"one line":     "clc; clear all, P=[0,0,1,1;0,1,0,1], T=[0,0,0,1]",
	"prompts":      ">> P = [0 0 1 1; 0 1 0 1]\n\nP =\n\n  0 0 1 1\n  0 1 0 1\n\n>> T = [0 0 0 1];\n>> net = newp(P, T);\n",
	"printed":      ">> P\n\nP =\n\n  0 0 1 1\n  0 1 0 1\n\n>> T\nT =\n  0 0 0 1\n>>",
	"comments":     "% P = [9]; it's \xb8\xd0\r\n%{\r\nT = [9];\r\n%}\r\nP = [0 0 1 1 % first\r\n% none\r\n 0 1 0 1];\r\nT = [0 0 0 1]; # 'd",
	"continued":    "P = ...\n[0 0 ... two more\n 1 1; ...\n 0 1 0 1];\nT = [0 0 0 1]",
	"transposed":   "P = [0 0; 0 1; 1 0; 1 1]';\nT = [0; 0; 0; 1].';",
	"blocks":       "P = [[0;0] [0;1], [1 0]' [1;1]];\nT = {0 0 false true};",
	"other code":   "function f\ndisp('P = [1]; 50%'); W = [0 0]; b = 0; p = [1; 2];\nP = [0 0 1 1; 0 1 0 1]; T = [0 0 0 1];\nif P == 1, a = W'*P'; end",
	"typography":   "P＝［0，0，1，1；…\n0，1，0，1］；\nT=[−0;0;0;1]’",
	"spelt freely": "P = [+0 0. 1e0 1.0; .0 1 0e-3 +1];\nT = [0, 0, 0, 1,];",
	"computed":     "p1 = [0;0]; p4 = ones(2,1); P = [p1 [0 1]' 1-[0;1] p4];\nT = [zeros(1,2) 0:1];",
	"outputs":      "P = [0 0 1 1; 0 1 0 1]; T = [0 0 0 1]; x = P; y = zeros(1,4);\nfor i = 1:4, y(i) = f(x); end",
	"set twice":    "P = []; T = zeros(1, 4);\nP = [0 0 1 1; 0 1 0 1]; T = [0 0 0 1];",
}

func TestListings(t *testing.T) {
	for name, text := range listings {
		for _, file := range []string{"a.m", "pasted.txt"} {
			t.Run(name, func(t *testing.T) {
				r, err := Read(file, strings.NewReader(text), format.Options{})
				check(t, show(r, err, 0), and)
			})
		}
	}
	r, err := Read("pasted", strings.NewReader("import numpy as np\nX = np.array([[3, 3],\n [4, 3], [1, 1]])\ny = np.array([1, 1,\n -1])"), format.Options{})
	check(t, show(r, err, 0), "x1,x2,y / 3,3,'1' / 4,3,'1' / 1,1,'-1'; …")

	const p = "P = [0 0 1 1; 0 1 0 1];\n"
	for text, want := range map[string]string{
		listings["plain"] + "\nT(4) = f(1);\nP = [P; ones(1,4)];\n[P, ps] = f(P);\nT *= 2": and +
			`; line 4 changes P…"P = [P; ones(1,4)]"; line 5 changes P…; line 3 changes T…"T(4) = f(1)"; line 6 changes T…`,
		listings["plain"] + "\nplotpv(P, T); T = 2*T-1; P = P';":      "x1,x2,T / 0,0,'-1' / 0,1,'-1' / 1,0,'-1' / 1,1,'1'; …in rows",
		listings["plain"] + "\nT(find(T == 0)) = -1; T *= 1+1":        "x1,x2,T / 0,0,'-2' / 0,1,'-2' / 1,0,'-2' / 1,1,'2'; …in columns",
		listings["plain"] + "\nP = [P [2; 2]]; T = [T 1]":             "x1,x2,T / 0,0,'0' / … / 1,1,'1' / 2,2,'1'; …in columns",
		listings["plain"] + "\nw = learn(P, T); T = [0 1 1 0]":        and + "; line 3 changes T…",
		listings["plain"] + "\nfor i = 1:4, e = T(i); end\nT = 1 - T": and + "; line 4 changes T…",

		p + "T = rand(1,4); W = [1 2 3 4];":                    `error: a.m:2: T is not written out in numbers: "T = rand(1,4)"…`,
		p + "T = [0 0 1 - 1];":                                 "error: a.m: P and T differ…",
		p + "T = zeros(1,4);\nT(4) = 1;":                       `error: a.m:3: T is not written out in numbers: "T(4) = 1"…`,
		p + "k = 0; for i = 1:3, k = k+1; end\nT = [0 0 0 k];": "error: a.m:3: T is not written out…",
		p + "T = zeros(1e5);":                                  "error: a.m:2: T: the code works out more than…",
		p + "T = [0 0 1];":                                     "error: a.m: P and T differ in their number of samples…",
		p + "t1 = [0 0 1];":                                    "error: a.m: cannot tell…",
		p + "d = {'no', 'no', 'it''s', \"a;b\"};":              "x1,x2,d / 0,0,'no' / 0,1,'no' / 1,0,'it's' / 1,1,'a;b'; …",
		"p1 = [0; 1]; P = [p1 p2];\nT = [0 1];":                "error: a.m:1: P is not written out…",
		"P = [0 0 1\n1; 0 1 0 1];\nT = [0 0 0 1]":              "error: a.m:1: P: row 2 has 1 value, but the rows above it have 3…",
		"P = [0 0 1 1; 0 1 0 1\nT = [0 0 0 1]":                 "error: a.m:1: P is not written out…",
		"P =\n 1.0e+03 *\n 1.0 2.0\nT =\n 0 1":                 "error: a.m:1: P is not written out…",
		"P =\n Columns 1 through 2\n 1 2\nT =\n 0 1":           "error: a.m:1: P is not written out…",
		"X = [0.1 -0.7; 0.3 NaN; 1 2]; y = [1 -1 1];":          "x1,x2,y / 0.1,-0.7,'1' / 0.3,NaN,'-1' / 1,2,'1'; …in rows",
		"data = [1 2 0; 3 4 1; 5 6 1]; rate = 0.1":             "x1,x2,x3 / 1,2,0 / 3,4,1 / 5,6,1; …in rows",
		"A = [0.5 2 3 4.5; 0 1 1 0]":                           "x1,x2 / 0.5,0 / 2,1 / 3,1 / 4.5,0; …in columns",
		"A = [0 0 1 1; 0 1 0 1; 0 1 1 0]":                      "error: …could be a row or a column…--samples columns…",
		"plot(1)":                                              "error: a.m: the file sets no matrix…",
	} {
		r, err := Read("a.m", strings.NewReader(text), format.Options{})
		check(t, show(r, err, 0), want)
	}
}

// Whatever its layout, a matrix reads back as the nearest float64 of each decimal.
func TestTypedNumbersAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		text, want := "[", "x1,x2"
		for range 3 {
			a, b := float64(random.IntN(2001)-1000)/10, float64(random.Int64N(1e15))/1e9
			text += fmt.Sprint(a, []string{" ", ",", " , ", " ...\n"}[random.IntN(4)], b, []string{";", "\n", ";\n"}[random.IntN(3)])
			want += fmt.Sprint(" / ", a, ",", b)
		}
		r, err := Open("", format.Options{Options: table.Options{Inputs: text + "]"}})
		check(t, show(r, err, 0), want+"; …")
	}
}

func TestInputsAndTargetsApart(t *testing.T) {
	data, _ := filepath.Abs("testdata")
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"X.csv": "1.5,0\n0,-2\n3,4\n", "P.txt": "1.5 0 3\n0 -2 4\n", "named.csv": "a,colour\n1.5,red\n0,blue\n3,red\n",
		"y.csv": "0\n1\n1\n", "T.txt": "0 1 1\n", "words.txt": "no,yes,yes\n", "series.csv": ",kind\n0,a\n1,b\n2,b\n",
		"short.csv": "0\n1\n", "long.csv": "0\n1\n1\n0\n", "hot.csv": "cat,dog\n1,0\n0,1\n0,1\n", "neg.csv": "7,8\n",
		"images.gz": string(gzipped([]byte("\x00\x00\x08\x03\x00\x00\x00\x03\x00\x00\x00\x01\x00\x00\x00\x02\x01\x02\x03\x04\x05\xff"))),
		"labels":    "\x00\x00\x08\x01\x00\x00\x00\x03\x07\x02\x07",
		"cut":       "\x00\x00\x08\x01\x00\x00\x00\x03\x07\x02",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const rows = " / 1.5,0,'0' / 0,-2,'1' / 3,4,'1'; "
	for _, c := range []struct {
		inputs, targets, want string
		opt                   format.Options
	}{
		{inputs: "[1.5 0 3; 0 -2 4]", targets: "[0 1 1]", want: "x1,x2,targets" + rows + "…in columns"},
		{inputs: "[1.5 0; 0 -2; 3 4]", targets: "0 1 1", want: "x1,x2,targets" + rows + "…in rows"},
		{inputs: "[[1.5, 0], [0, -2], [3, 4]]", targets: "y = [0, 1, 1];", want: "x1,x2,y" + rows + "…in rows"},
		{inputs: "[1 2; 3 4]", targets: "[0 1]", want: "x1,x2,targets / 1,3,'0' / 2,4,'1'; …use --samples rows"},
		{inputs: "[1 2; 3 4]", targets: "[0 1]", opt: format.Options{Options: table.Options{Samples: table.InRows}}, want: "x1,x2,targets / 1,2,'0' / 3,4,'1'; …"},
		{inputs: "[1 2 3]", targets: "[0 1]", want: "error: …inputs (1×3) and targets (1×2) differ…"},
		{inputs: "[1 2; 3]", targets: "[0 1]", want: "error: …row 2 has 1 value…"},
		{inputs: "[1 2", targets: "[0 1]", want: "error: …not written out…"},
		{inputs: "[1; 2]", opt: format.Options{KnownWidth: 2}, want: "x1,x2 / 1,2; …"},
		{inputs: "[1 2]", opt: format.Options{KnownWidth: 2}, want: "x1,x2 / 1,2; …"},
		{inputs: "[1 2; 3 4]", opt: format.Options{KnownWidth: 2}, want: "error: …--samples columns…"},
		{inputs: "[1 2 3 4]", opt: format.Options{KnownWidth: 2}, want: "error: …the model's 2 inputs…"},

		{inputs: "X.csv", targets: "y.csv", want: "x1,x2,label" + rows + "…in rows"},
		{inputs: "X.csv", targets: "T.txt", want: "x1,x2,label" + rows + "…in rows"},
		{inputs: "P.txt", targets: "T.txt", want: "x1,x2,label" + rows + "…in columns"},
		{inputs: "P.txt", targets: "[0;1;1]", want: "x1,x2,targets" + rows + "…in columns"},
		{inputs: "X.csv", targets: "words.txt", want: "x1,x2,label / 1.5,0,'no' / 0,-2,'yes' / 3,4,'yes'; …"},
		{inputs: "named.csv", targets: "series.csv", want: "a,colour,kind / 1.5,'red','a' / 0,'blue','b' / 3,'red','b'; …"},
		{inputs: "X.csv", targets: "hot.csv", want: "x1,x2,cat,dog / 1.5,0,'1','0' / …"},
		{inputs: "X.csv", targets: "hot.csv", opt: format.Options{Options: table.Options{OneHot: true}}, want: "x1,x2,label / 1.5,0,'cat' / 0,-2,'dog' / …"},
		{inputs: "named.csv", targets: "short.csv", want: "error: …differ in their number of samples…"},
		{inputs: "X.csv", targets: "long.csv", want: "error: …X.csv (3×2) and long (4×1) differ…"},
		{inputs: "X.csv", targets: "none.csv", want: "error: none.csv: no such file…"},
		{inputs: "X.csv,neg.csv", want: "x1,x2,class / 1.5,0,'X' / 0,-2,'X' / 3,4,'X' / 7,8,'neg'; …"},

		{inputs: "images.gz", targets: "labels", want: "x1,x2,label / 1,2,'7' / 3,4,'2' / 5,255,'7'; …"},
		{inputs: "images.gz", targets: "cut", want: "error: cut: the IDX file is damaged…"},
		{inputs: "images.gz", want: "error: …no targets for images (3×1×2)…"},
		{inputs: data + "/inputs.npy", targets: data + "/targets.npy", want: "x1,x2,label / 1.5,0,'no' / 0,-2,'甲乙丙' / 3,4,'no'; …"},
		{inputs: data + "/inputs.npy", targets: data + "/objects.npy", want: "error: …astype(str)…"},
		{inputs: data + "/rows.mat", targets: "y.csv", want: "x1,x2,label" + rows + "…"},
	} {
		c.opt.Inputs, c.opt.Targets = c.inputs, c.targets
		for _, limit := range []int{0, 1} {
			r, err := Open("", c.opt)
			check(t, show(r, err, limit), c.want)
		}
	}
}

func TestSamplesInColumns(t *testing.T) {
	const xor, ask = "0 0 1 1\n0 1 0 1\n0 1 1 0\n", "error: f: the file has…--samples columns or --samples rows"
	columns := format.Options{Options: table.Options{Samples: table.InColumns}}
	for _, c := range []struct {
		text, want string
		opt        format.Options
	}{
		{text: xor, want: ask},
		{text: "0.5,0.1,2,7\nno,yes,no,yes\n", want: ask},
		{text: "x,0.5,0.1,2,7\nz,1,5,2,3\ny,1,-1,1,-1\n", want: ask},
		{text: "1,2,3,0\n4,5,6,1\n", want: "x1,x2,x3,x4 / 1,2,3,0 / 4,5,6,1"},
		{text: "0,1,0,a\n1,1,0,b\n", want: "x1,x2,x3,x4 / 0,1,0,'a' / 1,1,0,'b'"},
		{text: "a,b,c,y\n0,1,0,1\n1,1,0,0\n", want: "a,b,c,y / 0,1,0,1 / 1,1,0,0"},
		{text: xor, opt: format.Options{Options: table.Options{Samples: table.InRows}}, want: "x1,x2,x3,x4 / 0,0,1,1 / 0,1,0,1 / 0,1,1,0"},
		{text: "% XOR\n" + xor, opt: columns, want: "x1,x2,x3 / 0,0,0 / 0,1,1 / 1,0,1 / 1,1,0"},
		{text: "x;0,5;1;2\ny;a;b;a\n", opt: columns, want: "x,y / 0.5,'a' / 1,'b' / 2,'a'"},
		{text: "1,2,1.4.2,4\n0,1,0,1\n", opt: columns, want: `error: f: column "x1": "1.4.2" is not a number (column 3 of the file)…`},
		{text: "1,2,3\n4,5,6\n0,1\n", opt: columns, want: "error: f:3: the row has 2 cells…"},
		{text: xor, opt: format.Options{Options: table.Options{Samples: "down"}}, want: "error: --samples cannot be…"},
	} {
		r, err := Read("f", strings.NewReader(c.text), c.opt)
		check(t, show(r, err, 0), c.want)
	}
}

func FuzzListing(f *testing.F) {
	for _, text := range listings {
		f.Add([]byte(text), uint8(0))
	}
	fuzz(f, "m", "*.m")
}

func FuzzOctave(f *testing.F) { fuzz(f, "mat", "octave-t*") }
func FuzzNumPy(f *testing.F)  { fuzz(f, "", "*.np?") }
