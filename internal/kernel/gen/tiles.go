package main

import (
	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tileSums hold a sum for each of a tile's 8 neurons.
type tileSums [2]reg.VecVirtual

func (s tileSums) add(other tileSums) tileSums {
	for half := range s {
		build.VADDPD(other[half], s[half], s[half])
	}
	return s
}

// emitTileSums deals a row's inputs, from first on and so many apart, to that many sums in turn.
// The row's size is in bytes.
func emitTileSums(tile, row, size reg.Register, first, apart, count int) []tileSums {
	sums := make([]tileSums, count)
	for k := range sums {
		for half := range sums[k] {
			zeros := build.YMM()
			build.VXORPD(zeros, zeros, zeros)
			sums[k][half] = zeros
		}
	}
	offset, top, done := copyOf(op.U32(8*first)), label("inputs"), label("summed")
	place(top)
	for _, sum := range sums {
		value, product := build.YMM(), build.YMM()
		build.VBROADCASTSD(op.Mem{Base: row, Index: offset, Scale: 1}, value)
		for half := range sum {
			build.VMULPD(at(tile, offset, 4*half), value, product)
			build.VADDPD(product, sum[half], sum[half])
		}
		build.ADDQ(op.U8(8*apart), offset)
		build.CMPQ(offset, size)
		build.JGE(done)
	}
	build.JMP(top)
	place(done)
	return sums
}

func tileDots() {
	function("tileDotsAVX2", "func(dst []float64, stride int, tile, x []float64)")
	dst, stride := base("dst"), build.Load(build.Param("stride"), build.GP64())
	tile, row, end := base("tile"), base("x"), length("x")
	size := length("tile") // A tile has as many weights as a row has bytes.
	build.LEAQ(at(row, end, 0), end)
	store := func(s tileSums) {
		build.VMOVUPD(s[0], op.Mem{Base: dst})
		build.VMOVUPD(s[1], op.Mem{Base: dst, Disp: 32})
	}
	quarter := func(first int) tileSums { // of the lanes, as in sumLanes
		lane := emitTileSums(tile, row, size, first, 4, 4)
		return lane[0].add(lane[1]).add(lane[2].add(lane[3]))
	}

	top, long, next := label("row"), label("long"), label("next")
	place(top)
	build.CMPQ(size, op.U32(8*lanes))
	build.JG(long)
	store(emitTileSums(tile, row, size, 0, 1, 1)[0])
	build.JMP(next)
	place(long)
	store(quarter(0).add(quarter(2)).add(quarter(1).add(quarter(3))))
	place(next)
	build.LEAQ(at(dst, stride, 0), dst)
	build.ADDQ(size, row)
	build.CMPQ(row, end)
	build.JB(top)
	finish()
}
