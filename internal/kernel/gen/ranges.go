package main

import (
	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// arithmetic is the instructions for a whole vector, or those for its first value.
type arithmetic struct {
	register                                       func(reg.VecVirtual) op.Op
	move, add, subtract, multiply, smaller, larger func(...op.Op)
}

var (
	packed = arithmetic{
		func(r reg.VecVirtual) op.Op { return r },
		build.VMOVUPD, build.VADDPD, build.VSUBPD, build.VMULPD, build.VMINPD, build.VMAXPD,
	}
	scalar = arithmetic{
		func(r reg.VecVirtual) op.Op { return r.AsX() },
		build.VMOVSD, build.VADDSD, build.VSUBSD, build.VMULSD, build.VMINSD, build.VMAXSD,
	}
)

// eachCell emits step for every column j of the rows of n values in the parameter x, which holds at least one.
func eachCell(n reg.Register, step func(a arithmetic, cell op.Mem, j reg.Register)) {
	x, end, fours := base("x"), build.GP64(), roundDown(n, 4)
	build.LEAQ(at(x, length("x"), 0), end)
	row := label("row")
	place(row)
	j := zero()
	loop(j, fours, 4, func() {
		build.PREFETCHT0(at(x, j, 512))
		step(packed, at(x, j, 0), j)
	})
	loop(j, n, 1, func() { step(scalar, at(x, j, 0), j) })
	build.LEAQ(at(x, n, 0), x)
	build.CMPQ(x, end)
	build.JCS(row)
}

func ranges() {
	const ordered = 7 // the comparison that fails only for NaN
	function("rangesAVX2", "func(low, high, count, origin, sum, x []float64, share, one float64)")
	low, high, count, origin, sum := base("low"), base("high"), base("count"), base("origin"), base("sum")
	shares, ones := build.YMM(), build.YMM()
	build.VBROADCASTSD(build.Load(build.Param("share"), build.XMM()), shares)
	build.VBROADCASTSD(build.Load(build.Param("one"), build.XMM()), ones)
	eachCell(length("low"), func(a arithmetic, cell op.Mem, j reg.Register) {
		v, isNumber, term := a.register(build.YMM()), a.register(build.YMM()), a.register(build.YMM())
		update := func(column reg.Register, with func(...op.Op), value op.Op) {
			with(at(column, j, 0), value, term) // Given a NaN, the smaller and the larger are the value in memory.
			a.move(term, at(column, j, 0))
		}
		a.move(cell, v)
		update(low, a.smaller, v)
		update(high, a.larger, v)
		build.VCMPPD(op.U8(ordered), v, v, isNumber)
		build.VANDPD(isNumber, a.register(ones), term)
		update(count, a.add, term)
		a.multiply(a.register(shares), v, term)
		a.subtract(at(origin, j, 0), term, term)
		build.VANDPD(isNumber, term, term)
		update(sum, a.add, term)
	})
	finish()
}
