// Command gen writes the AVX2 kernels. Run it with go generate ./internal/kernel.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes     = 16
	cacheLine = 64
)

func main() {
	build.ConstraintExpr("!purego")
	masks = build.GLOBL("masks", build.RODATA|build.NOPTR)
	for j := range 2 * lanes {
		build.DATA(8*j, op.I64(j/lanes-1))
	}
	dot()
	dots()
	axpy()
	scale()
	rescale()
	truncate()
	ranges()
	cosines()
	prefetch()
	nextDense()
	nextSparse()
	sumCells(8)
	sumCells(16)
	decimals()
	pairs()
	tileDots()
	sparseTileDots()
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func base(param string) reg.Register { return build.Load(build.Param(param).Base(), build.GP64()) }

func length(param string) reg.Register { return build.Load(build.Param(param).Len(), build.GP64()) }

// at addresses the float64 slice[j+offset].
func at(slice, j reg.Register, offset int) op.Mem {
	return op.Mem{Base: slice, Index: j, Scale: 8, Disp: 8 * offset}
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORQ(r, r)
	return r
}

func zeros() reg.VecVirtual {
	v := build.YMM()
	build.VXORPD(v, v, v)
	return v
}

func copyOf(from op.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

var labels int

func label(name string) op.LabelRef {
	labels++
	return op.LabelRef(fmt.Sprint(name, labels))
}

func place(l op.LabelRef) { build.Label(string(l)) }

// loop emits: for ; j < end; j += step { body }.
func loop(j reg.Register, end op.Op, step int, body func()) {
	top, done := label("loop"), label("done")
	build.CMPQ(j, end)
	build.JGE(done)
	place(top)
	body()
	build.ADDQ(op.U32(step), j)
	build.CMPQ(j, end)
	build.JL(top)
	place(done)
}

// roundDown returns n less its remainder by a power of two.
func roundDown(n reg.Register, multiple int) reg.Register {
	r := copyOf(n)
	build.ANDQ(op.I8(-multiple), r)
	return r
}

// fetch emits a prefetch of every cache line that holds one of the size bytes at p.
func fetch(p, size reg.Register) {
	offset := zero()
	loop(offset, size, cacheLine, func() { build.PREFETCHT0(op.Mem{Base: p, Index: offset, Scale: 1}) })
	build.PREFETCHT0(op.Mem{Base: p, Index: size, Scale: 1, Disp: -1})
}

func prefetch() {
	function("prefetch", "func(p *struct{}, size int)")
	fetch(build.Load(build.Param("p"), build.GP64()), build.Load(build.Param("size"), build.GP64()))
	build.RET()
}

// indexAt returns index[k+offset].
func indexAt(index, k reg.Register, offset int) reg.GPVirtual {
	j := build.GP64()
	build.MOVL(op.Mem{Base: index, Index: k, Scale: 4, Disp: 4 * offset}, j.As32())
	return j
}
