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
		all := numbered(3000, 100, sparse)
		store, err := NewStore(all)
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		for _, picked := range [][]int32{Others([]int{7, 1500}, all.X.Rows), {3, 2999}} {
			got, err := store.Select(picked)
			if err != nil {
				t.Fatal(err)
			}
			wantRows(t, got, all, picked)
		}
	}
}

func TestEveryBlockSamplesTheWholeFile(t *testing.T) {
	const rows = 5003
	all := numbered(rows, 1, false)
	spill, err := NewSpill(100, 8000)
	if err == nil {
		defer spill.Close()
		err = spill.Add(all)
	}
	var orders [3][]int32
	for pass, rng := range []*rand.Rand{nil, rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(1, 2))} {
		err = errors.Join(err, spill.Stream().Each(rng, func(b *Block) error {
			wantRows(t, b, all, b.Y[0])
			orders[pass] = append(orders[pass], b.Y[0]...)
			late := len(slices.DeleteFunc(slices.Clone(b.Y[0]), func(i int32) bool { return i < rows/2 }))
			if share := 100 * late / b.X.Rows; b.X.Rows > rows/10 || rng != nil && (share < 40 || share > 60) {
				t.Errorf("a block of %d rows has %d%% from the second half", b.X.Rows, share)
			}
			return nil
		}))
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(orders[pass])), all.Y[0]) {
			t.Errorf("pass %d does not show each row once: %v", pass, err)
		}
	}
	if !slices.IsSorted(orders[0]) || slices.Equal(orders[1], orders[2]) {
		t.Error("the rows are not in order when they should be, or two shuffled passes have one order")
	}
}
