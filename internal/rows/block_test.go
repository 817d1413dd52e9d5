package rows

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/perceptron/perceptron/matrix"
)

// numbered returns rows in which every value tells its row.
func numbered(rows, cols int, sparse bool) *Block {
	b := &Block{X: &matrix.Matrix{Rows: rows, Cols: cols}, Y: make([][]int32, 1), First: 7}
	if sparse {
		b.X.Start = []int{0}
	}
	for i := range rows {
		for j := range cols {
			if !sparse {
				b.X.Values = append(b.X.Values, float64(i+j))
			} else if (i+j)%3 > 0 && i%5 > 0 {
				b.X.Values, b.X.Index = append(b.X.Values, float64(i+j)), append(b.X.Index, int32(j))
			}
		}
		if sparse {
			b.X.Start = append(b.X.Start, len(b.X.Values))
		}
		b.Y[0], b.Weights = append(b.Y[0], int32(i)), append(b.Weights, float64(-i))
	}
	return b
}

func wantRows(t *testing.T, got, all *Block, rows []int32) {
	t.Helper()
	if err := got.X.Validate(); err != nil || got.X.Rows != len(rows) || !slices.Equal(got.Y[0], rows) {
		t.Fatalf("got %d rows, want %d: %v", got.X.Rows, len(rows), err)
	}
	for k, i := range rows {
		values, index := got.X.Row(k)
		wantValues, wantIndex := all.X.Row(int(i))
		if !slices.Equal(values, wantValues) || !slices.Equal(index, wantIndex) || got.Weights[k] != all.Weights[i] || got.FileRow(k) != int(i)+7 {
			t.Fatalf("row %d is not row %d", k, i)
		}
	}
}

func TestSelectingAndSplitting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, sparse := range []bool{false, true} {
		for _, share := range []float64{0, 0.1, 0.7, 1} {
			const rows = 30_000 // enough for memory to be released on the way
			all, picked := numbered(rows, 100, sparse), map[bool][]int32{}
			for i := range int32(rows) {
				out := rng.Float64() < share
				picked[out] = append(picked[out], i)
			}
			wantRows(t, Select(all, picked[true]), all, picked[true])
			rest, taken := numbered(rows, 100, sparse).Split(picked[true])
			wantRows(t, rest, all, picked[false])
			wantRows(t, taken, all, picked[true])
			wantRows(t, Join([]*Block{taken, rest}), all, slices.Concat(picked[true], picked[false]))
		}
	}
}

func TestWrittenRowsAreReadBack(t *testing.T) {
	for _, sparse := range []bool{false, true} {
		all := numbered(10, 4, sparse)
		var stored bytes.Buffer
		if err := errors.Join(all.Write(&stored, 5, 6), all.Write(&stored, 1, 3), Select(all, []int{9, 2}).Write(&stored, 0, 2)); err != nil {
			t.Fatal(err)
		}
		for _, size := range []int{3, 64, 80} {
			if err := new(Block).Read(bytes.NewReader(stored.Bytes()[:size])); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("%d bytes gave %v", size, err)
			}
		}
		got := new(Block)
		if err := errors.Join(got.Read(&stored), got.Read(&stored), got.Read(&stored)); err != nil || !errors.Is(got.Read(&stored), io.EOF) {
			t.Fatal(err)
		}
		wantRows(t, got, all, []int32{5, 1, 2, 9, 2})
	}
}

func TestAStoreGivesTheRowsThatWereAskedFor(t *testing.T) {
	for _, sparse := range []bool{false, true} {
		for _, spill := range []bool{false, true} {
			all, store := numbered(3000, 100, sparse), NewStore(numbered(3000, 100, sparse), 1, spill)
			defer store.Close()
			for _, held := range [][]int32{{7, 1500}, Others([]int{3, 2999}, 3000), nil} {
				rest, taken, free, err := store.Split(held)
				if err != nil || (store.Spill != nil) != spill {
					t.Fatal(store.Spill, err)
				}
				wantRows(t, rest, all, Others(held, 3000))
				wantRows(t, taken, all, held)
				clear(rest.X.Values) // A run uses its copy up.
				free()
			}
		}
	}
}
