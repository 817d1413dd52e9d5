package main

import (
	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// masks is 16 set values and then 16 clear ones: a window on it selects the tail of a row.
var masks op.Mem

// emitDot leaves w·x in sum. For a long row it runs each once per 16 values.
func emitDot(sum reg.VecVirtual, w, x, n reg.Register, each func(j reg.Register)) {
	long, done := label("long"), label("summed")
	build.CMPQ(n, op.U8(lanes))
	build.JG(long)
	shortDot(sum, w, x, n)
	build.JMP(done)
	place(long)
	longDot(sum, w, x, n, each)
	place(done)
}

func shortDot(sum reg.VecVirtual, w, x, n reg.Register) {
	build.VXORPD(sum, sum, sum)
	j, product := zero(), build.XMM()
	loop(j, n, 1, func() {
		build.VMOVSD(at(x, j, 0), product)
		build.VMULSD(at(w, j, 0), product, product)
		build.VADDSD(product, sum, sum)
	})
}

func longDot(sum reg.VecVirtual, w, x, n reg.Register, each func(j reg.Register)) {
	acc := zeroLanes()
	j := zero()
	loop(j, roundDown(n, lanes), lanes, func() {
		each(j)
		for k, a := range acc {
			product := build.YMM()
			build.VMOVUPD(at(x, j, 4*k), product)
			build.VMULPD(at(w, j, 4*k), product, product)
			build.VADDPD(product, a, a)
		}
	})

	minusLeft, table, done := copyOf(j), build.GP64(), label("tail")
	build.SUBQ(n, minusLeft)
	build.LEAQ(masks, table)
	for k, a := range acc {
		build.CMPQ(minusLeft, op.I8(-4*k))
		build.JGE(done)
		mask, product, weight := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPD(at(table, minusLeft, lanes+4*k), mask)
		build.VMASKMOVPD(at(x, j, 4*k), mask, product)
		build.VMASKMOVPD(at(w, j, 4*k), mask, weight)
		build.VMULPD(weight, product, product)
		build.VADDPD(product, a, a)
	}
	place(done)
	sumLanes(sum, acc)
}

func zeroLanes() (acc [4]reg.VecVirtual) {
	for k := range acc {
		acc[k] = zeros()
	}
	return acc
}

func sumLanes(sum reg.VecVirtual, acc [4]reg.VecVirtual) {
	build.VADDPD(acc[1], acc[0], acc[0])
	build.VADDPD(acc[3], acc[2], acc[2])
	build.VADDPD(acc[2], acc[0], acc[0])
	sumOfFour(sum, acc[0])
}

func sumOfFour(sum, four reg.VecVirtual) {
	high := build.XMM()
	build.VEXTRACTF128(op.U8(1), four, high)
	build.VADDPD(high, four.AsX(), sum)
	build.VUNPCKHPD(sum, sum, high)
	build.VADDSD(high, sum, sum)
}

func dot() {
	function("dotSIMD", "func(w, x []float64) float64")
	sum := build.XMM()
	emitDot(sum, base("w"), base("x"), length("w"), func(reg.Register) {})
	build.VZEROUPPER()
	build.Store(sum, build.ReturnIndex(0))
	build.RET()
}

func dots() {
	function("dotsSIMD", "func(dst, w, x []float64, next *float64)")
	dst, rows, w, x, n := base("dst"), length("dst"), base("w"), base("x"), length("x")
	next := build.Load(build.Param("next"), build.GP64())

	// The fetch of the next row is spread evenly over all the dot products.
	build.MOVL(op.U32(8*lanes-1), reg.EAX)
	build.XORL(reg.EDX, reg.EDX)
	build.DIVL(rows.(reg.GPVirtual).As32())
	stride := copyOf(reg.RAX)
	build.INCQ(stride)
	build.PREFETCHT0(op.Mem{Base: next})
	build.PREFETCHT0(op.Mem{Base: next, Disp: cacheLine})
	build.PREFETCHT0(at(next, n, -1-cacheLine/8))
	build.PREFETCHT0(at(next, n, -1))

	k, sum := zero(), build.XMM()
	loop(k, rows, 1, func() {
		emitDot(sum, w, x, n, func(reg.Register) {
			build.ADDQ(stride, next)
			build.PREFETCHT0(op.Mem{Base: next})
		})
		build.VMOVSD(sum, at(dst, k, 0))
		build.LEAQ(at(w, n, 0), w)
	})
	finish()
}
