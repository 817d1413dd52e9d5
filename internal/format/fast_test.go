package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/table"
)

type opener func(string, io.Reader, Options) (table.Reader, error)

func (t *textReader) shunFastPath(careful bool) { t.careful = careful }

// digest reads all of text and writes down everything that a caller could see, but for where the tables end.
func digest(open opener, text string, opt Options, careful bool, limit int) string {
	r, err := open("f", strings.NewReader(text), opt)
	if err != nil {
		return err.Error()
	}
	r.(interface{ shunFastPath(bool) }).shunFastPath(careful)
	var out strings.Builder
	rounded, width := make([]int, len(r.Info().Names)+1), 0
	for {
		t, err := r.Read(context.Background(), make([]table.Kind, len(r.Info().Names)), limit)
		if errors.Is(err, io.EOF) {
			return fmt.Sprint(r.Info(), r.Notices(), rounded, width, out.String())
		} else if err != nil {
			return err.Error()
		}
		if err := t.Numbers.Validate(); err != nil {
			panic(err)
		}
		if t.Sparse != nil {
			if err := t.Sparse.Validate(); err != nil {
				panic(err)
			}
			width = max(width, t.Sparse.Cols)
		}
		for i, row := range showRows(t) {
			fmt.Fprintln(&out, t.Lines[i], row)
		}
		rounded[0] += t.SparseRounded
		for j, c := range t.Columns {
			rounded[j+1] += c.Rounded
		}
	}
}

// checkPaths holds the fast path, threads and chunks equal to one careful pass, and returns what that gave.
func checkPaths(t *testing.T, open opener, text string, opt Options, limit int) string {
	t.Helper()
	opt.Threads = 1
	want := digest(open, text, opt, true, 0)
	opt.Threads, opt.Size = 3, int64(len(text))
	for _, limit := range []int{0, limit} {
		if got := digest(open, text, opt, false, limit); got != want {
			t.Fatalf("%.2000q with limit %d:\n got %.2000s\nwant %.2000s", text, limit, got, want)
		}
	}
	return want
}

func randomNumber(r *rand.Rand) string {
	value := r.NormFloat64() * math.Pow(10, float64(r.IntN(9)-4))
	switch r.IntN(8) {
	case 0:
		return strconv.Itoa(r.IntN(2000) - 1000)
	case 1:
		return strconv.FormatFloat(value, 'g', -1, 64)
	case 2:
		return strconv.FormatFloat(value*math.Pow(10, float64(r.IntN(600)-320)), "eE"[r.IntN(2)], r.IntN(22), 64)
	case 3:
		return strconv.FormatUint(r.Uint64()>>r.IntN(20), 10)
	case 4:
		return pickOne(r, "-0", ".5", "5.", "+3", "1e22", "1e23", "9007199254740993", "0.00000000000000000000000125", "1.0000000000000001", "007")
	}
	return strconv.FormatFloat(value, 'f', r.IntN(24), 64)
}

func pickOne(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

func TestFastDelimitedEqualsCareful(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		d, end, width := pickOne(r, ",", ";", "\t", " ", ", "), pickOne(r, "\n", "\r\n", "\r"), 1+r.IntN(5)
		var text strings.Builder
		for range 40 {
			for range width {
				cell := randomNumber(r)
				if d == ";" {
					cell = strings.Replace(cell, ".", ",", 1)
				}
				text.WriteString(pickOne(r, cell, cell, cell, cell, cell, `"`+cell+`"`, " "+cell+" ", "NA", `""`) + d)
			}
			text.WriteString(pickOne(r, "a", "b", "甲", `"c`+d+`d"`, "\"e\nf\"", `"g""h"`) + pickOne(r, "", "", "", d) + end)
			text.WriteString(pickOne(r, "", "", "", "", "", "", end, "# note"+end, strings.Repeat(d, width)+end))
		}
		opt := Options{Options: table.Options{Delimiter: d[:1]}, KnownWidth: r.IntN(2) * width}
		if got := checkPaths(t, NewDelimited, text.String(), opt, 1+r.IntN(2000)); strings.HasPrefix(got, "f:") {
			t.Fatalf("%q: %s", text.String(), got)
		}
	}
}

func TestFastLIBSVMEqualsCareful(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		var text strings.Builder
		for range 40 {
			text.WriteString(pickOne(r, "+1", "-1", "2", "cat"))
			for k, j := r.IntN(1<<r.IntN(8)), 0; k > 0; k-- {
				j += 1 + r.IntN(1<<r.IntN(18))
				fmt.Fprint(&text, pickOne(r, " ", " ", " ", " ", "  ", "\t"), j, ":", randomNumber(r))
			}
			text.WriteString(pickOne(r, "\n", "\n", " \n", "\r\n", " 0:1\n", " # note\n", "\n\n"))
		}
		if got := checkPaths(t, NewLIBSVM, text.String(), Options{}, 1+r.IntN(2000)); strings.HasPrefix(got, "f:") {
			t.Fatalf("%q: %s", text.String(), got)
		}
	}
}

func TestFastARFFAndJSONEqualCareful(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 100 {
		weka, records := strings.ReplaceAll(arffHead, " / ", "\n"), ""
		for range 40 {
			number, space := randomNumber(r), pickOne(r, "", "", " ")
			weka += pickOne(r, number, number, "?", "'"+number+"'") + "," + space + pickOne(r, "1", `'it\'s, ok'`, `"1"`) +
				"," + pickOne(r, "no", "'yes'", "YES", "?") + pickOne(r, "\n", "\n", "\r\n", ",\n", " % c\n")
			records += `{"a":` + space + pickOne(r, number, number, "null", `"`+number+`"`) + pickOne(r, `,"b":2`, `, "b" : 3`, "") +
				"," + space + `"y":` + pickOne(r, `"no"`, `"\"a"`, "true") + pickOne(r, "}\n", "}\n", " }\r\n", `,"b":4}`+"\n")
		}
		for text, open := range map[string]opener{weka: NewARFF, records: NewJSON} {
			if got := checkPaths(t, open, text, Options{}, 1+r.IntN(2000)); strings.HasPrefix(got, "f:") {
				t.Fatalf("%q: %s", text, got)
			}
		}
	}
}

func FuzzDelimited(f *testing.F) {
	for _, text := range savedForms {
		f.Add(strings.ReplaceAll(text, " / ", "\n"), uint8(0))
	}
	f.Add(",0,1\n0,\"1,234.5\",\"a\nb\"\n1,1.0000000000000001,c\n", uint8(9))
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		opt := Options{Options: table.Options{Delimiter: []string{"", "", " ", "\t"}[mode>>2&3]}, KnownWidth: int(mode & 3)}
		if opt.KnownWidth > 0 {
			opt.KnownNames, opt.KnownValues = []string{"x", "y"}, []string{"a"}
		}
		checkPaths(t, NewDelimited, text, opt, 1+int(mode))
	})
}

func FuzzLIBSVM(f *testing.F) {
	f.Add("+1 1:0.5 3:-2e1 \r\n-1 qid:1 2:1.0000000000000001 0:1 # note\n3:1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if checkUTF8("", text, 1) != nil {
			digest(NewLIBSVM, text, Options{}, false, 40) // Which fault comes first depends on the blocks.
			return
		}
		checkPaths(t, NewLIBSVM, text, Options{}, 40)
	})
}

func FuzzARFF(f *testing.F) {
	f.Add(strings.ReplaceAll(arffHead+"1.5,1,yes / {0 2, 2 yes} / ?,'it\\'s, ok',no", " / ", "\n"))
	f.Fuzz(func(t *testing.T, text string) { checkPaths(t, NewARFF, text, Options{}, 40) })
}

func benchmarkRead(b *testing.B, open opener, row func(r *rand.Rand, text []byte) []byte, rows int) {
	r := rand.New(rand.NewPCG(1, 1))
	var data []byte
	for range rows {
		data = row(r, data)
	}
	text := string(data)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		reader, err := open("f", strings.NewReader(text), Options{Options: table.Options{Size: int64(len(text))}})
		if err != nil {
			b.Fatal(err)
		}
		if _, err := reader.Read(b.Context(), make([]table.Kind, len(reader.Info().Names)), 0); err != nil {
			b.Fatal(err)
		}
	}
}

func denseRow(width, digits int) func(*rand.Rand, []byte) []byte {
	return func(r *rand.Rand, text []byte) []byte {
		for range width {
			text = append(strconv.AppendFloat(text, r.NormFloat64(), 'f', digits, 64), ',')
		}
		return append(text, pickOne(r, "no\n", "yes\n")...)
	}
}

func BenchmarkSmallCSV(b *testing.B) { benchmarkRead(b, NewDelimited, denseRow(4, 1), 100) }
func BenchmarkCSV(b *testing.B)      { benchmarkRead(b, NewDelimited, denseRow(100, 5), 50000) }
func BenchmarkLongCSV(b *testing.B)  { benchmarkRead(b, NewDelimited, denseRow(100, -1), 20000) }

func BenchmarkLIBSVM(b *testing.B) {
	benchmarkRead(b, NewLIBSVM, func(r *rand.Rand, text []byte) []byte {
		text = append(text, pickOne(r, "-1", "+1")...)
		for j := 1 + r.IntN(1500); j < 47000; j += 1 + r.IntN(1500) {
			text = fmt.Appendf(text, " %d:%.4f", j, r.Float64())
		}
		return append(text, '\n')
	}, 50000)
}
