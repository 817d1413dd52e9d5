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

func (s tileSums) store(dst reg.Register) {
	for half := range s {
		build.VMOVUPD(s[half], op.Mem{Base: dst, Disp: 32 * half})
	}
}

// sumQuarters adds the sums of every fourth lane, as sumLanes does.
func sumQuarters(quarter func(first int) tileSums) tileSums {
	return quarter(0).add(quarter(2)).add(quarter(1).add(quarter(3)))
}

// emitTileSums deals a row's inputs, from first on and so many apart, to that many sums in turn.
// The row's size is in bytes.
func emitTileSums(tile, row, size reg.Register, first, apart, count int) []tileSums {
	sums := make([]tileSums, count)
	for k := range sums {
		for half := range sums[k] {
			sums[k][half] = zeros()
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
	quarter := func(first int) tileSums {
		lane := emitTileSums(tile, row, size, first, 4, 4)
		return lane[0].add(lane[1]).add(lane[2].add(lane[3]))
	}

	top, long, next := label("row"), label("long"), label("next")
	place(top)
	build.CMPQ(size, op.U32(8*lanes))
	build.JG(long)
	emitTileSums(tile, row, size, 0, 1, 1)[0].store(dst)
	build.JMP(next)
	place(long)
	sumQuarters(quarter).store(dst)
	place(next)
	build.LEAQ(at(dst, stride, 0), dst)
	build.ADDQ(size, row)
	build.CMPQ(row, end)
	build.JB(top)
	finish()
}

// sparseTileDots keeps its lanes in memory, as a row's values come to them in any order.
func sparseTileDots() {
	function("sparseTileDotsAVX2", "func(dst *[8]float64, tile [][8]float64, x []float64, places []int32)")
	build.Attributes(0) // Its frame needs a check of the stack.
	tile, x, places := base("tile"), base("x"), base("places")
	sums, cleared := build.GP64(), zeros()
	build.LEAQ(build.AllocLocal(cacheLine*(lanes+1)).Offset(cacheLine), sums)
	build.ANDQ(op.I8(-cacheLine), sums) // Each lane is then one line.
	lane := func(k, half int) op.Mem { return op.Mem{Base: sums, Disp: cacheLine*k + 32*half} }
	for k := range 2 * lanes {
		build.VMOVUPD(cleared, lane(0, k))
	}

	k := zero()
	loop(k, length("places"), 1, func() {
		input, value, product := indexAt(places, k, 0), build.YMM(), build.YMM()
		own := copyOf(input)
		build.ANDQ(op.U8(lanes-1), own)
		build.SUBQ(own, input)
		build.SHLQ(op.U8(3), own)
		build.VBROADCASTSD(at(x, k, 0), value)
		for half := range 2 {
			build.VMULPD(op.Mem{Base: tile, Index: input, Scale: cacheLine / lanes, Disp: 32 * half}, value, product)
			build.VADDPD(at(sums, own, 4*half), product, product)
			build.VMOVUPD(product, at(sums, own, 4*half))
		}
	})

	stored := func(k int) tileSums {
		s := tileSums{build.YMM(), build.YMM()}
		for half := range s {
			build.VMOVUPD(lane(k, half), s[half])
		}
		return s
	}
	quarter := func(k int) tileSums { return stored(k).add(stored(k + 4)).add(stored(k + 8).add(stored(k + 12))) }
	sumQuarters(quarter).store(load("dst"))
	finish()
}
