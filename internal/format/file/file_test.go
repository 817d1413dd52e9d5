package file

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

var printer = message.Printer{Spell: func(o message.Option) string { return strings.TrimSpace("--" + o.Name + " " + o.Value) }}

// show reads all of r and writes it as "names / row / row", with text in quotes, then any notices; or else gives the error and its hint.
func show(r table.Reader, err error, limit int) string {
	var rows []string
	if err == nil {
		defer r.Close()
		rows = append(rows, strings.Join(r.Info().Names, ","))
	}
	for err == nil {
		var t *table.Table
		t, err = r.Read(context.Background(), make([]table.Kind, len(r.Info().Names)), limit)
		for i := 0; err == nil && i < t.Rows; i++ {
			rows = append(rows, showRow(t, i))
		}
	}
	if !errors.Is(err, io.EOF) {
		return "error: " + printer.Print(err) + "; " + printer.Hint(err)
	}
	told := strings.Join(rows, " / ")
	for _, notice := range r.Notices() {
		told += "; " + printer.Print(notice)
	}
	return told
}

func showRow(t *table.Table, i int) string {
	var cells []string
	for _, c := range t.Columns {
		if c.Kind == table.Number {
			cells = append(cells, fmt.Sprint(t.Numbers.Values[i*t.Numbers.Cols+c.At]))
		} else {
			cells = append(cells, "'"+c.Levels[c.Codes[i]]+"'")
		}
	}
	if t.Sparse != nil {
		values, index := t.Sparse.Row(i)
		for k, j := range index {
			cells = append(cells, fmt.Sprint(j, ":", values[k]))
		}
	}
	return strings.Join(cells, ",")
}

// check compares got with want, in which "…" stands for any text.
func check(t *testing.T, got, want string) {
	t.Helper()
	parts := strings.Split(want, "…")
	rest, ok := strings.CutPrefix(got, parts[0])
	for _, part := range parts[1:] {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		ok = ok && found
	}
	if !ok || rest != "" && !strings.HasSuffix(want, "…") {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func zipped(files ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for k := 0; k < len(files); k += 2 {
		f, _ := w.Create(files[k])
		_, _ = io.WriteString(f, files[k+1])
	}
	_ = w.Close()
	return out.Bytes()
}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavedFiles(t *testing.T) {
	const (
		xy      = " / 1.5,0,'0' / 0,-2,'1' / 3,4,'1'; "
		named   = " / 1.5,0,'no' / 0,-2,'甲乙丙' / 3,4,'no'; …"
		frame   = "x,n,kind / 1.5,1,'a' / NaN,2,'甲' / 0.30000000000000004,-3,''"
		convert = "; load it…save('data.mat', 'X', 'y', '-v7')"
	)
	for _, c := range []struct {
		name, want string
		opt        format.Options
	}{
		{name: "rows.mat", want: "x1,x2,y" + xy + "read inputs from X (3×2) and targets from y (3×1), with samples in rows"},
		{name: "columns.mat", want: "x1,x2,T" + xy + "read inputs from P (2×3) and targets from T (1×3), with samples in columns"},
		{name: "scipy.mat", want: "x1,x2,y" + xy + "…y (1×3), with samples in rows"},
		{name: "scipy-sparse.mat", want: "y / '0',1:1.5 / '1',2:-2 / '1',1:3,2:4; …"},
		{name: "scipy-text.mat", want: "x1,x2,y" + named},
		{name: "cells.mat", want: "x1,x2,species" + named},
		{name: "struct.mat", opt: format.Options{Options: table.Options{Inputs: "data.fea"}}, want: "data.gnd1,data.gnd2 / '0','1',1:1.5 / '1','0',2:-2 / '1','0',1:3,2:4; …"},
		{name: "struct.mat", want: "error: …cannot tell…data.fea (2×3 sparse), data.gnd (2×3 sparse); …--inputs and --targets…"},
		{name: "alone.mat", want: "x1,x2,x3 / 1.5,0,0 / 0,-2,1 / 3,4,1; …"},
		{name: "alone.mat", opt: format.Options{Options: table.Options{Inputs: "a"}}, want: "x1,x2,x3 / 1.5,0,0 / 0,-2,1 / 3,4,1; …"},
		{name: "alone.mat", opt: format.Options{Options: table.Options{Inputs: "z"}}, want: "error: …z (1×3 complex) is not a matrix of real numbers…"},
		{name: "alone.mat", opt: format.Options{KnownWidth: 5}, want: "error: …the model's 5 inputs…"},
		{name: "rows.mat", opt: format.Options{Options: table.Options{Targets: "Q"}}, want: `error: …--targets: there is no variable "Q"; the file has X (3×2), y (3×1)…`},
		{name: "types.mat", opt: format.Options{Options: table.Options{Inputs: "int8", Targets: "uint8"}}, want: "x1,uint8 / -1,'255' / 0,'0' / 100,'100'; …"},
		{name: "types.mat", opt: format.Options{Options: table.Options{Inputs: "int16", Targets: "uint16"}}, want: "x1,uint16 / -1,'65535' / 0,'0' / 100,'100'; …"},
		{name: "types.mat", opt: format.Options{Options: table.Options{Inputs: "int32", Targets: "uint32"}}, want: "x1,uint32 / -1,'4294967295' / 0,'0' / 100,'100'; …"},
		{name: "types.mat", opt: format.Options{Options: table.Options{Inputs: "uint64", Targets: "int64"}}, want: "x1,int64 / 1.8446744073709552e+19,'-1' / 0,'0' / 100,'100'; …"},
		{name: "types.mat", opt: format.Options{Options: table.Options{Inputs: "float32", Targets: "bool"}}, want: "x1,bool / -1,'1' / 0,'0' / 100,'1'; …"},
		{name: "octave-text.mat", want: "x1,x2,y" + xy + "…in rows"},
		{name: "octave-types.txt", want: "x1,x2,y / 1,0,'0' / 0,-2,'1' / 3,4,'1'; …"},
		{name: "octave-types.txt", opt: format.Options{Options: table.Options{Targets: "names"}}, want: "x1,x2,names / 1,0,'no' / 0,-2,'a b' / 3,4,'no'; …"},
		{name: "octave-types.txt", opt: format.Options{Options: table.Options{Targets: "c"}}, want: "x1,x2,c / 1,0,'ab' / 0,-2,'cd' / 3,4,'ab'; …"},
		{name: "arrays.npz", want: "x1,x2,y" + xy + "…in rows"},
		{name: "images.npz", opt: format.Options{Options: table.Options{OneHot: true}}, want: "x1,x2,x3,x4,y_train / -6,-5,-4,-3,'0' / -2,-1,0,1,'1' / 2,3,4,5,'2'; …one-hot…"},
		{name: "octave-hdf5.mat", want: "error: …-v7.3 saves it" + convert},
		{name: "level4.mat", opt: format.Options{Options: table.Options{Format: "mat"}}, want: "error: …not a level-5 MAT file" + convert},

		{name: "pyarrow.parquet", want: frame},
		{name: "polars.parquet", want: frame},
		{name: "pandas.parquet", want: "x,n,kind,__index_level_0__ / 1.5,1,'a',7 / NaN,2,'甲',3 / 0.30000000000000004,-3,'',5"},
		{name: "spark.parquet", want: "moment / '2024-02-29 12:30:00'"},
		{name: "types.parquet", want: "half,single,unsigned,money,digits,truth,day,moment,list[0],list[1],nothing,long / " +
			`-1.5,0.25,4e+09,-12.34,1.5,1,'2024-02-29','2024-02-29 12:30:00',1,2,NaN,4.611686018427388e+18`},

		{name: "pandas.xlsx", want: ",x,n,kind / 0,1.5,1,'a' / 1,NaN,2,'甲' / 2,0.3,-3,''"},
		{name: "openpyxl.xlsx", want: "x,day,tall,kind / 1.23456789,'2024-02-29',1,'a' / 2.5,'2024-02-29',0,'a' / NaN,'',0,'b'; " +
			`read sheet "数据"; --sheet chooses among "About", "数据", "Formulas"; passed over 1 row above the table, which starts on line 3`},
		{name: "openpyxl.xlsx", opt: format.Options{Options: table.Options{Sheet: "2"}}, want: "x,day,tall,kind / …"},
		{name: "openpyxl.xlsx", opt: format.Options{Options: table.Options{Sheet: "formulas"}}, want: `error: …cell "A2" has a formula, but its result was not saved…`},
		{name: "openpyxl.xlsx", opt: format.Options{Options: table.Options{Sheet: "0"}}, want: `error: …there is no sheet "0"…"About"…`},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := Open(filepath.Join("testdata", c.name), c.opt)
			check(t, show(r, err, 0), c.want)
			r, err = Read("standard input", bytes.NewReader(gzipped(sample(t, c.name))), c.opt)
			check(t, show(r, err, 1), c.want)
		})
	}
}

func TestDamagedFilesAreRefusedOrRead(t *testing.T) {
	for _, name := range []string{"rows.mat", "columns.mat", "images.npz", "pyarrow.parquet", "polars.parquet", "pandas.xlsx"} {
		data := sample(t, name)
		for n := 130; n < len(data)-8; n += 1 + len(data)/100 {
			r, err := Read(name, bytes.NewReader(data[:n]), format.Options{})
			check(t, show(r, err, 0), "error: "+name+": …")

			changed := bytes.Clone(data)
			changed[n] ^= 0x15
			r, err = Read(name, bytes.NewReader(changed), format.Options{Options: table.Options{Memory: 1 << 20}})
			if got := show(r, err, 0); strings.HasPrefix(got, "error") {
				check(t, got, "error: "+name+"…")
			}
		}
	}
}

func TestFormatsAndEncodings(t *testing.T) {
	const csv, read = "\"身高\",y\n1,甲\n2,乙\n", "身高,y / 1,'甲' / 2,'乙'"
	encoded := func(e encoding.Encoding) string {
		text, _ := e.NewEncoder().String(csv)
		return text
	}
	packed := string(gzipped([]byte(csv)))
	for _, c := range []struct {
		name, text, want string
		opt              format.Options
	}{
		{name: "bom.csv", text: "\ufeff" + csv, want: read},
		{name: "le.txt", text: encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), want: read},
		{name: "be.txt", text: encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), want: read},
		{name: "gbk.csv", text: encoded(simplifiedchinese.GBK), opt: format.Options{Options: table.Options{Encoding: "GBK"}}, want: read},
		{name: "big5.csv", text: encoded(traditionalchinese.Big5), opt: format.Options{Options: table.Options{Encoding: "big5"}}, want: read},
		{name: "gbk.csv", text: encoded(simplifiedchinese.GBK), want: "error: gbk.csv:1: the text is not UTF-8; …--encoding gbk…"},
		{name: "gbk.csv", text: encoded(simplifiedchinese.GBK), opt: format.Options{Options: table.Options{Encoding: "utf-8"}}, want: "error: gbk.csv:1: the text is not UTF-8…"},
		{name: "a.csv", text: csv, opt: format.Options{Options: table.Options{Encoding: "klingon"}}, want: `error: --encoding: there is no encoding "klingon"…`},
		{name: "a.csv", text: csv, opt: format.Options{Options: table.Options{Format: "doc"}}, want: `error: --format: there is no format "doc"…`},

		{name: "a.csv.gz", text: packed, want: read},
		{name: "cut.gz", text: packed[:len(packed)-6], want: "error: cut.gz: the packed file is damaged or cut short…"},
		{name: "a.bz2", text: "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xe4\x54\x0e\xa9\x00\x00\x01\x58\x00\x00\x10\x40\x00\x38\x10\x20\x00\x21\x80\x0c\x02\xc7\x36\xe2\xee\x48\xa7\x0a\x12\x1c\x8a\x81\xd5\x20", want: "label / '1',2:3"},
		{name: "a.zip", text: string(zipped("a.csv", csv, "__MACOSX/._a.csv", "")), want: read},
		{name: "b.zip", text: string(zipped("a.csv", csv, "b.csv", csv)), want: `error: b.zip: the file is a zip archive of "a.csv", "b.csv"…`},
		{name: "renamed.xlsx", text: csv, want: read},
		{name: "ascii.mat", text: "   1.0000000e+00   2.0000000e+00\n", want: "x1,x2 / 1,2"},
		{name: "old.xls", text: "\xd0\xcf\x11\xe0\xa1\xb1", want: "error: …save it as .xlsx…"},
		{name: "page.csv", text: "\n<!DOCTYPE html>\n", want: "error: …web page…"},
		{name: "model.json", text: "{\n  \"format\": 1, \"bias\": [0]}", want: "error: …JSON…"},

		{name: "heart", text: "# about\n-1\n+1 2:0.5 \n", want: "label / '-1' / '+1',2:0.5; passed over 1 comment line"},
		{name: "wide.txt", text: "1" + strings.Repeat(" ", headSize-10) + "1:1 2:1.000000\n", want: "label / '1',1:1,2:1"},
		{name: "labels.svm.gz", text: string(gzipped([]byte("1\n"))), want: "label / '1'"},
		{name: "told", text: "1\n", opt: format.Options{Options: table.Options{Format: "libsvm"}}, want: "label / '1'"},
		{name: "times.csv", text: "1 12:30\n2 13:30\n", want: "x1,x2 / 1,'12:30' / 2,'13:30'"},
		{name: "times", text: "1,12:30\n2,13:30\n", want: "x1,x2 / 1,'12:30' / 2,'13:30'"},
		{name: "weka", text: "% about\r\n\r\n@RELATION r\n@attribute x real\n@data\n1\n", want: "x / 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := Read(c.name, strings.NewReader(c.text), c.opt)
			check(t, show(r, err, 0), c.want)
		})
	}
}

func TestProgressReachesTheEnd(t *testing.T) {
	text := []byte(strings.Repeat("1,2,a\n", 100_000))
	for name, data := range map[string][]byte{"csv": text, "gz": gzipped(text), "mat": sample(t, "rows.mat"), "parquet": sample(t, "polars.parquet")} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		var done, total int64
		r, err := Open(path, format.Options{Progress: func(d, t int64) { done, total = d, t }})
		if show(r, err, 0); done != total || total != int64(len(data)) {
			t.Errorf("%s: ended at %d of %d, and has %d bytes", name, done, total, len(data))
		}
	}
}

func TestMemoryLimitNamesStream(t *testing.T) {
	for _, data := range [][]byte{[]byte("1,2,a\n3,4,b\n"), []byte("1 1:1\n2 2:1\n"), sample(t, "rows.mat"), sample(t, "polars.parquet"), sample(t, "pandas.xlsx")} {
		r, err := Read("f", bytes.NewReader(data), format.Options{Options: table.Options{Memory: 20}})
		check(t, show(r, err, 0), "error: f: the rows need…--stream…")
	}
}

func TestGzipBombIsRefused(t *testing.T) {
	member := gzipped(bytes.Repeat([]byte("\n"), 1<<20))
	r, err := Read("f", bytes.NewReader(bytes.Repeat(member, 1000)), format.Options{Options: table.Options{Format: "mat"}})
	check(t, show(r, err, 0), "error: f: the file unpacks to more than 400 times its size…")
}

// fuzz changes saved files of one format. Each must give well-formed tables, or an error with a next step.
func fuzz(f *testing.F, extension string, pattern string) {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	for _, path := range paths {
		f.Add(stored(sample(f, filepath.Base(path))), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, limit uint8) {
		r, err := Read("f", bytes.NewReader(withChecksums(data)), format.Options{Options: table.Options{Format: extension, Memory: 1 << 24}})
		if err == nil {
			defer r.Close()
		}
		for rows := 0; err == nil && rows < 10_000; {
			var part *table.Table
			part, err = r.Read(t.Context(), make([]table.Kind, len(r.Info().Names)), int(limit))
			if err != nil {
				break
			}
			if part.Numbers.Validate() != nil {
				t.Fatalf("the table is malformed: %+v", part)
			}
			showRow(part, part.Rows-1)
			rows += part.Rows
		}
		if err != nil && !errors.Is(err, io.EOF) && printer.Hint(err) == "" {
			t.Fatalf("the error gives no next step: %v", err)
		}
	})
}

// stored writes a zip archive as the names and contents of its parts, which a fuzzer can change.
func stored(data []byte) []byte {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return data
	}
	var parts []byte
	for _, f := range archive.File {
		content, _ := fs.ReadFile(archive, f.Name)
		parts = slices.Concat(parts, []byte(partMark+f.Name+partMark), content)
	}
	return parts
}

const partMark = "\x00part\x00"

// withChecksums undoes [stored].
func withChecksums(data []byte) []byte {
	parts, ok := strings.CutPrefix(string(data), partMark)
	if !ok {
		return data
	}
	files := strings.Split(parts, partMark)
	return zipped(files[:len(files)&^1]...)
}

func FuzzXLSX(f *testing.F)    { fuzz(f, "xlsx", "*.xlsx") }
func FuzzParquet(f *testing.F) { fuzz(f, "parquet", "*.parquet") }
