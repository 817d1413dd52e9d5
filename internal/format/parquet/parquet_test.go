package parquet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

func TestWideFileReadsTheSameInParts(t *testing.T) {
	const group = 20_000
	const rows, columns = 2*group + 700, 32
	want := func(i, j int) float64 {
		if (i+j)%97 == 0 {
			return math.NaN()
		}
		return float64((i*31+j*17)%1001 - 500)
	}
	schema := parquet.Group{}
	for j := range columns {
		types := []parquet.Type{parquet.DoubleType, parquet.FloatType, parquet.Int32Type, parquet.Int64Type}
		schema[fmt.Sprintf("c%02d", j)] = parquet.Optional(parquet.Leaf(types[j%4]))
	}
	var file bytes.Buffer
	w := parquet.NewWriter(&file, parquet.NewSchema("t", schema), parquet.MaxRowsPerRowGroup(group+100), parquet.PageBufferSize(4096))
	for i := range rows {
		row := make(parquet.Row, columns)
		for j := range row {
			if v := want(i, j); math.IsNaN(v) {
				row[j] = parquet.NullValue().Level(0, 0, j)
			} else {
				row[j] = parquet.ValueOf([]any{v, float32(v), int32(v), int64(v)}[j%4]).Level(0, 1, j)
			}
		}
		if _, err := w.WriteRows([]parquet.Row{row}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}

	for _, limit := range []int{0, 10_000, 1_000_000} {
		r, err := New("f", io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())), format.Options{Options: table.Options{Memory: min(int64(limit)*100, 4<<20)}})
		read := 0
		for err == nil {
			var part *table.Table
			if part, err = r.Read(t.Context(), make([]table.Kind, columns), limit); err != nil {
				break
			}
			for k, got := range part.Numbers.Values {
				if v := want(read+k/columns, k%columns); cmp.Compare(got, v) != 0 {
					t.Fatalf("limit %d: row %d, column %d is %v, want %v", limit, read+k/columns, k%columns, got, v)
				}
			}
			read += part.Rows
		}
		if !errors.Is(err, io.EOF) || read != rows || r.Close() != nil {
			t.Fatalf("limit %d: read %d rows: %v", limit, read, err)
		}
	}
}
