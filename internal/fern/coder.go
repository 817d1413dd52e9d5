// Package fern holds the fast ways through rows whose inputs are those of ferns. Such a row is a byte for
// each fern, its code, which picks the one input of that fern that is 1.
package fern

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/matrix"
)

// batch is how many rows are coded at once: one for each bit of a word.
const batch = 64

// A Coder turns rows into codes. It works out a test for a whole batch as one word, the test's mask.
//
// Each value is placed among the sorted thresholds of its input, and so passes all the tests before that place.
// The masks of eight ferns are a square of bits, whose transpose is eight codes for each row.
type Coder struct {
	Size int // bytes in a row: the number of ferns, made up to a multiple of 8

	ferns  *feature.Ferns
	inputs []tested
	places map[int32]int // of each input among the tested ones
	masks  []int32       // for bit t of fern f, at 8f+t: the place of its mask. Mask 0 has no rows.
	tests  int
}

// tested is an input with its thresholds, rising and then made up with infinities to one short of a power of two.
type tested struct {
	input      int
	thresholds []float64
	from, to   int // the places of their masks
}

// NewCoder returns the coder for f.
func NewCoder(f *feature.Ferns) *Coder {
	c := &Coder{Size: (len(f.Tests) + 7) &^ 7, ferns: f, places: map[int32]int{}, tests: len(f.Inputs)}
	for test, input := range f.Inputs {
		if _, known := c.places[input]; !known {
			c.places[input], c.inputs = len(c.inputs), append(c.inputs, tested{input: int(input)})
		}
		in := &c.inputs[c.places[input]]
		in.thresholds = append(in.thresholds, f.Thresholds[test])
	}
	next := 1
	for k := range c.inputs {
		in, n := &c.inputs[k], len(c.inputs[k].thresholds)
		slices.Sort(in.thresholds)
		in.thresholds = append(in.thresholds, slices.Repeat([]float64{math.Inf(1)}, 1<<bits.Len(uint(n))-1-n)...)
		in.from, in.to, next = next, next+n, next+n
	}
	c.masks = make([]int32, 8*c.Size)
	test := 0
	for fern, tests := range f.Tests {
		for bit := range tests {
			in := &c.inputs[c.places[f.Inputs[test]]]
			place, _ := slices.BinarySearch(in.thresholds, f.Thresholds[test])
			c.masks[8*fern+bit], test = int32(in.from+place), test+1
		}
	}
	return c
}

// Code writes the codes of all the rows of x to dst, on that many threads. The only error is that of ctx.
func (c *Coder) Code(ctx context.Context, dst []byte, x *matrix.Matrix, threads int) error {
	const rowsAJob = 32 * batch
	return kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		from := job * rowsAJob
		c.Each(x.Range(from, min(from+rowsAJob, x.Rows)), func(i int, codes []byte) {
			copy(dst[(from+i)*c.Size:], codes)
		})
		return ctx.Err()
	})
}

// Each visits the codes of each row of x, which are valid during the visit.
func (c *Coder) Each(x *matrix.Matrix, visit func(row int, codes []byte)) {
	values, masks, codes := make([][batch]float64, len(c.inputs)), make([]uint64, 1+c.tests), make([]byte, batch*c.Size)
	for from := 0; from < x.Rows; from += batch {
		rows := min(batch, x.Rows-from)
		c.gather(values, x, from, rows)
		for k := range c.inputs {
			c.inputs[k].test(masks, &values[k])
		}
		var square [batch]uint64
		for fern := 0; fern < c.Size; fern += 8 {
			for bit, place := range (*[batch]int32)(c.masks[8*fern:]) {
				square[bit] = masks[place]
			}
			transpose(&square)
			for i, eight := range &square {
				binary.LittleEndian.PutUint64(codes[i*c.Size+fern:], eight)
			}
		}
		for i := range rows {
			visit(from+i, codes[i*c.Size:][:c.Size])
		}
	}
}

// gather copies the tested inputs of some rows.
func (c *Coder) gather(values [][batch]float64, x *matrix.Matrix, from, rows int) {
	if x.Sparse() && c.ferns.Slants == nil {
		clear(values)
		for i := range rows {
			row, index := x.Row(from + i)
			for k, j := range index {
				if place, tested := c.places[j]; tested {
					values[place][i] = row[k]
				}
			}
		}
		return
	}
	row := make([]float64, x.Cols+len(c.ferns.Slants))
	for i := range rows {
		x.DenseRow(row, from+i)
		c.ferns.SetSlants(row)
		for k := range c.inputs {
			values[k][i] = row[c.inputs[k].input]
		}
	}
}

// test sets the masks of the input's tests, given its values.
func (in *tested) test(masks []uint64, values *[batch]float64) {
	// All the binary searches take each step together, with no branch to guess.
	var passed [batch]int
	for half := (len(in.thresholds) + 1) / 2; half > 0; half /= 2 {
		for i, v := range values {
			above := 0
			if v > in.thresholds[passed[i]+half-1] {
				above = 1
			}
			passed[i] += half & -above
		}
	}
	own := masks[in.from:in.to]
	clear(own)
	for i, n := range passed {
		if n > 0 {
			own[n-1] |= 1 << i
		}
	}
	rows := uint64(0)
	for k := len(own) - 1; k >= 0; k-- {
		rows |= own[k]
		own[k] = rows
	}
}

// transpose exchanges bit j of word i with bit i of word j, by swapping ever smaller blocks across the diagonal.
func transpose(a *[batch]uint64) {
	const m32, m16, m8 = 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF, 0x00FF00FF00FF00FF
	const m4, m2, m1 = 0x0F0F0F0F0F0F0F0F, 0x3333333333333333, 0x5555555555555555
	for k := range 16 {
		p, r := swap(a[k], a[k+32], 32, m32)
		q, s := swap(a[k+16], a[k+48], 32, m32)
		a[k], a[k+16] = swap(p, q, 16, m16)
		a[k+32], a[k+48] = swap(r, s, 16, m16)
	}
	for from := 0; from < batch; from += 16 {
		b := (*[16]uint64)(a[from:])
		for k := range 4 {
			p, r := swap(b[k], b[k+8], 8, m8)
			q, s := swap(b[k+4], b[k+12], 8, m8)
			b[k], b[k+4] = swap(p, q, 4, m4)
			b[k+8], b[k+12] = swap(r, s, 4, m4)
		}
	}
	for from := 0; from < batch; from += 4 {
		b := (*[4]uint64)(a[from:])
		p, r := swap(b[0], b[2], 2, m2)
		q, s := swap(b[1], b[3], 2, m2)
		b[0], b[1] = swap(p, q, 1, m1)
		b[2], b[3] = swap(r, s, 1, m1)
	}
}

// swap exchanges the bits of b that are in the mask with those that are so far above them in a.
func swap(a, b uint64, shift int, mask uint64) (uint64, uint64) {
	t := (a>>shift ^ b) & mask
	return a ^ t<<shift, b ^ t
}
