package matlab

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// A writer makes the files that the programs at hand cannot: big-endian ones, and ones too large to keep.
type writer struct {
	order    binary.ByteOrder
	compress bool
}

func (w writer) element(typ uint32, values any) []byte {
	data, _ := binary.Append(nil, w.order, values)
	out, _ := binary.Append(nil, w.order, []uint32{typ, uint32(len(data))})
	if out = append(out, data...); typ != miCompressed {
		out = append(out, make([]byte, -len(data)&7)...)
	}
	return out
}

func (w writer) variable(name string, class uint32, rows, cols int, parts ...[]byte) []byte {
	head := [][]byte{w.element(miUint32, []uint32{class, 0}), w.element(miInt32, []int32{int32(rows), int32(cols)}), w.element(miInt8, []byte(name))}
	data := w.element(miMatrix, slices.Concat(append(head, parts...)...))
	if !w.compress {
		return data
	}
	var packed bytes.Buffer
	z, _ := zlib.NewWriterLevel(&packed, zlib.NoCompression)
	_, _ = z.Write(data)
	_ = z.Close()
	return w.element(miCompressed, packed.Bytes())
}

func (w writer) matrix(name string, sparse bool, rows, cols int, at func(i, j int) float64) []byte {
	var values []float64
	index, starts := []int32{}, []int32{0}
	for j := range cols {
		for i := range rows {
			if v := at(i, j); v != 0 || !sparse {
				values, index = append(values, v), append(index, int32(i))
			}
		}
		starts = append(starts, int32(len(values)))
	}
	if sparse {
		return w.variable(name, mxSparse, rows, cols, w.element(miInt32, index), w.element(miInt32, starts), w.element(miDouble, values))
	}
	return w.variable(name, mxDouble, rows, cols, w.element(miDouble, values))
}

func (w writer) file(variables ...[]byte) []byte {
	header, _ := binary.Append(make([]byte, headerSize-4), w.order, []uint16{0x100, 'M'<<8 | 'I'})
	return append(header, slices.Concat(variables...)...)
}

func open(data []byte, opt format.Options) (table.Reader, error) {
	s, err := List("f", io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err != nil {
		return nil, err
	}
	return s.Reader(opt)
}

func TestEveryLayoutGivesTheSameRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for form := range 18 {
		w := writer{[]binary.ByteOrder{binary.LittleEndian, binary.BigEndian}[form>>2&1], form&8 != 0}
		sparse, inColumns := form&1 != 0, form&2 != 0
		samples, width := 30+r.IntN(300), 1+r.IntN(20)
		if form >= 16 { // more than one block, or band
			samples, width = 25_000, 100
		}
		x := func(i, j int) float64 { return float64((i*31 + j*17) % 23) }
		inputs := w.matrix("X", sparse, samples, width, x)
		if inColumns {
			inputs = w.matrix("X", sparse, width, samples, func(i, j int) float64 { return x(j, i) })
		}
		reader, err := open(w.file(inputs, w.matrix("y", false, samples, 1, func(i, _ int) float64 { return float64(i % 3) })), format.Options{})
		done, row := 0, make([]float64, width+1)
		for err == nil {
			var part *table.Table
			part, err = reader.Read(t.Context(), make([]table.Kind, len(reader.Info().Names)), samples*width)
			for i := 0; err == nil && i < part.Rows; i, done = i+1, done+1 {
				if sparse {
					part.Sparse.DenseRow(row, i)
				} else {
					part.Numbers.DenseRow(row[1:], i)
				}
				label := part.Columns[len(part.Columns)-1]
				for j := range width {
					if row[j+1] != x(done, j) || label.Levels[label.Codes[i]] != "012"[done%3:][:1] {
						t.Fatalf("form %d: row %d is %v", form, done, row)
					}
				}
			}
		}
		if !errors.Is(err, io.EOF) || done != samples || reader.Close() != nil {
			t.Fatalf("form %d: read %d of %d rows: %v", form, done, samples, err)
		}
	}
}

func TestChoiceOfVariables(t *testing.T) {
	type v struct {
		name       string
		rows, cols int
	}
	w := writer{order: binary.LittleEndian}
	for _, c := range []struct {
		variables []v
		opt       format.Options
		want      string
	}{
		{variables: []v{{"P", 2, 4}, {"T", 1, 4}, {"W", 1, 2}}, want: "P (2×4) and targets from T (1×4), with samples in columns"},
		{variables: []v{{"P", 4, 2}, {"T", 4, 1}}, want: "in rows"},
		{variables: []v{{"P", 4, 4}, {"T", 4, 1}}, want: "in rows"},
		{variables: []v{{"X", 4, 4}, {"y", 1, 4}}, want: "in columns"},
		{variables: []v{{"p", 2, 8}, {"t", 2, 8}}, want: "in columns"},
		{variables: []v{{"P", 3, 2}, {"T", 1, 2}}, want: "in columns"},
		{variables: []v{{"X", 4, 1}, {"y", 1, 4}}, want: "in rows"},
		{variables: []v{{"Xval", 5, 2}, {"yval", 5, 1}, {"X", 9, 2}, {"y", 9, 1}}, want: "X (9×2) and targets from y"},
		{variables: []v{{"Xval", 5, 2}, {"yval", 5, 1}, {"X", 9, 2}, {"y", 9, 1}}, opt: format.Options{Options: table.Options{Inputs: "Xval"}}, want: "targets from yval"},
		{variables: []v{{"b", 1, 9}, {"a", 3, 9}, {"rate", 1, 1}}, want: "a (3×9) and targets from b"},
		{variables: []v{{"a", 9, 3}, {"b", 9, 1}, {"c", 9, 1}}, want: "cannot tell"},
		{variables: []v{{"P", 2, 4}, {"T", 1, 5}, {"W", 1, 2}}, want: "P and T differ in their number of samples"},
		{variables: []v{{"q", 2, 7}}, opt: format.Options{KnownWidth: 2}, want: "q (2×7), with samples in columns"},
		{variables: []v{{"q", 7, 2}}, opt: format.Options{KnownWidth: 7}, want: "in columns"},
		{variables: []v{{"P", 2, 2}}, opt: format.Options{KnownWidth: 2}, want: "in columns"},
		{variables: []v{{"q", 7, 3}}, opt: format.Options{KnownWidth: 2}, want: "in rows"},
		{variables: []v{{"q", 2, 7}, {"r", 2, 5}}, opt: format.Options{KnownWidth: 2}, want: "cannot tell"},
	} {
		var variables [][]byte
		for _, v := range c.variables {
			variables = append(variables, w.matrix(v.name, false, v.rows, v.cols, func(_, _ int) float64 { return 1 }))
		}
		var got string
		if r, err := open(w.file(variables...), c.opt); err != nil {
			got = err.Error()
		} else {
			got = r.Notices()[0].String()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.variables, got, c.want)
		}
	}
}

func TestFalseSizesAreRefused(t *testing.T) {
	w := writer{order: binary.LittleEndian}
	none, one := w.element(miInt32, []int32{}), w.element(miDouble, []float64{1})
	for want, x := range map[string][]byte{
		"damaged":        w.variable("X", mxDouble, 2e9, 2, one),
		"past the limit": w.variable("X", mxSparse, 2e9, 2, none, w.element(miInt32, []int32{0, 0, 0}), none),
	} {
		if _, err := open(w.file(x, w.variable("y", mxDouble, 2e9, 1, one)), format.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// inflated returns a little-endian file with nothing compressed, whose insides a fuzzer can change.
func inflated(data []byte) []byte {
	out := slices.Clone(data[:headerSize])
	for rest := data[headerSize:]; len(rest) > 8 && rest[0] == miCompressed; {
		size := binary.LittleEndian.Uint32(rest[4:])
		z, _ := zlib.NewReader(bytes.NewReader(rest[8:][:size]))
		variable, _ := io.ReadAll(z)
		out, rest = append(out, variable...), rest[8+size:]
	}
	return out
}

func FuzzMAT(f *testing.F) {
	paths, _ := filepath.Glob("../../../internal/format/file/testdata/*.mat")
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil && bytes.HasPrefix(data, []byte("MATLAB 5.0")) {
			f.Add(data, uint8(0))
			f.Add(inflated(data), uint8(2))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, mode uint8) {
		r, err := open(data, format.Options{Options: table.Options{Inputs: []string{"", "X", "A", "data.fea"}[mode>>2&3], Memory: 1 << 22}, KnownWidth: int(mode & 3)})
		if err == nil {
			defer r.Close()
		}
		for err == nil {
			var part *table.Table
			if part, err = r.Read(t.Context(), make([]table.Kind, len(r.Info().Names)), 0); err != nil {
				break
			}
			if part.Numbers.Validate() != nil || part.Sparse != nil && part.Sparse.Validate() != nil {
				t.Fatalf("the table is malformed: %+v", part)
			}
		}
		if told := new(table.Error); !errors.Is(err, io.EOF) && !errors.As(err, &told) {
			t.Fatalf("the error gives no next step: %v", err)
		}
	})
}
