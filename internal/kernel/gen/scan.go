package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of kernel.Scan. The kernel's tests fail if the two differ.
const (
	scanW        = 0
	scanCols     = 8
	scanX        = 24
	scanIndex    = 48
	scanStart    = 72
	scanY        = 96
	scanOrder    = 120
	scanCount    = 128
	scanBias     = 144
	scanMargin   = 152
	scanAhead    = 160
	scanPositive = 168
)

// A scanner emits the parts that the dense and sparse scans share.
type scanner struct {
	s, place, w, cols reg.Register
	largest           reg.VecVirtual
	found             op.LabelRef
}

func newScanner(name string) scanner {
	function(name, "func(s *struct{}, from, to int) int")
	sc := scanner{largest: build.XMM(), found: label("found")}
	sc.s = build.Load(build.Param("s"), build.GP64())
	sc.place = build.Load(build.Param("from"), build.GP64())
	sc.w, sc.cols = sc.load(scanW), sc.load(scanCols)
	build.VMOVQ(copyOf(op.U64(math.Float64bits(math.MaxFloat64))), sc.largest)
	return sc
}

func (sc scanner) field(offset int) op.Mem { return op.Mem{Base: sc.s, Disp: offset} }

func (sc scanner) load(offset int) reg.GPVirtual { return copyOf(sc.field(offset)) }

// rowAt returns the row at a place of the order.
func (sc scanner) rowAt(place reg.Register) reg.GPVirtual {
	i := build.GP64()
	build.MOVL(op.Mem{Base: sc.load(scanOrder), Index: place, Scale: 4}, i.As32())
	return i
}

func (sc scanner) row() reg.GPVirtual { return sc.rowAt(sc.place) }

// rowAhead returns the row that is times·Ahead places on, or the present one near the end.
func (sc scanner) rowAhead(times uint8) reg.GPVirtual {
	later := sc.load(scanAhead)
	build.LEAQ(op.Mem{Base: sc.place, Index: later, Scale: times}, later)
	build.CMPQ(later, sc.field(scanCount))
	build.CMOVQGE(sc.place, later)
	return sc.rowAt(later)
}

func (sc scanner) class(i reg.Register) op.Mem {
	return op.Mem{Base: sc.load(scanY), Index: i, Scale: 4}
}

// each emits the loop over the rows, in which dot leaves W·x in sum. Its doubt is nil if that has the bits of Dot.
func (sc scanner) each(dot func(sum reg.VecVirtual) (doubt reg.VecVirtual)) {
	loop(sc.place, op.NewParamAddr("to", 16), 1, func() {
		net, flip, sign := build.XMM(), build.XMM(), build.GP64()
		doubt := dot(net)
		build.VADDSD(sc.field(scanBias), net, net)
		build.MOVL(sc.class(sc.row()), sign.As32())
		build.XORL(sc.field(scanPositive), sign.As32())
		build.NEGQ(sign) // The top bit is now set for every other class.
		build.SHRQ(op.U8(63), sign)
		build.SHLQ(op.U8(63), sign)
		build.VMOVQ(sign, flip)
		build.VXORPD(flip, net, net)
		if doubt != nil {
			build.VSUBSD(doubt, net, net)
		}
		build.VUCOMISD(sc.field(scanMargin), net)
		build.JLS(sc.found) // NaN goes here too.
		build.VUCOMISD(sc.largest, net)
		build.JHI(sc.found)
	})
	build.JMP(sc.found)
}

func (sc scanner) finish() {
	place(sc.found)
	build.Store(sc.place, build.ReturnIndex(0))
	finish()
}

// denseRow returns the address of row i, in i's register.
func (sc scanner) denseRow(i reg.GPVirtual) reg.GPVirtual {
	build.IMULQ(sc.cols, i)
	build.LEAQ(at(sc.load(scanX), i, 0), i)
	return i
}

// fetchEnds fetches the class and both ends of a later dense row, and returns its address.
func (sc scanner) fetchEnds() reg.Register {
	i := sc.rowAhead(1)
	build.PREFETCHT0(sc.class(i))
	x := sc.denseRow(i)
	build.PREFETCHT0(op.Mem{Base: x})
	build.PREFETCHT0(at(x, sc.cols, -1-cacheLine/8))
	build.PREFETCHT0(at(x, sc.cols, -1))
	return x
}

func nextDense() {
	sc := newScanner("nextSIMD")
	long := label("long")
	build.CMPQ(sc.cols, op.U8(lanes))
	build.JG(long)
	sc.each(func(sum reg.VecVirtual) reg.VecVirtual {
		sc.fetchEnds()
		shortDot(sum, sc.w, sc.denseRow(sc.row()), sc.cols)
		return nil
	})
	place(long)
	sc.each(func(sum reg.VecVirtual) reg.VecVirtual {
		later := sc.fetchEnds()
		longDot(sum, sc.w, sc.denseRow(sc.row()), sc.cols, func(j reg.Register) {
			build.PREFETCHT0(at(later, j, cacheLine/8))
			build.PREFETCHT0(at(later, j, 2*cacheLine/8))
		})
		return nil
	})
	sc.finish()
}

// sparseRow returns the addresses of row i's values and columns, and their number.
func (sc scanner) sparseRow(i reg.Register) (x, index, n reg.GPVirtual) {
	start := sc.load(scanStart)
	first, n := copyOf(at(start, i, 0)), copyOf(at(start, i, 1))
	build.SUBQ(first, n)
	x, index = sc.load(scanX), sc.load(scanIndex)
	build.LEAQ(at(x, first, 0), x)
	build.LEAQ(op.Mem{Base: index, Index: first, Scale: 4}, index)
	return x, index, n
}

func nextSparse() {
	sc := newScanner("nextSparseSIMD")
	sc.each(func(sum reg.VecVirtual) reg.VecVirtual {
		i := sc.rowAhead(2)
		build.PREFETCHT0(sc.class(i))
		build.PREFETCHT0(at(sc.load(scanStart), i, 0))
		build.PREFETCHT0(at(sc.load(scanStart), i, 1))
		x, index, size := sc.sparseRow(sc.rowAhead(1))
		build.SHLQ(op.U8(2), size)
		fetch(index, size)
		build.SHLQ(op.U8(1), size)
		fetch(x, size)

		x, index, n := sc.sparseRow(sc.row())
		return sc.roughDot(sum, x, index, n)
	})
	sc.finish()
}

// roughDot sums a sparse row in the order that is quickest, and returns a bound on how far any other order could
// move the net input. Each order errs by under 2⁻²² of the terms' sizes, as a row has fewer than 2³¹ of them.
func (sc scanner) roughDot(sum reg.VecVirtual, x, index, n reg.Register) (doubt reg.VecVirtual) {
	sums, sizes, product, noSign := zeros(), build.YMM(), build.YMM(), build.YMM()
	build.VPCMPEQD(noSign, noSign, noSign)
	build.VPSRLQ(op.U8(1), noSign, noSign)
	build.VMOVSD(sc.field(scanBias), sizes.AsX())
	build.VANDPD(noSign, sizes, sizes)
	add := func() {
		build.VADDPD(product, sums, sums)
		build.VANDPD(noSign, product, product)
		build.VADDPD(product, sizes, sizes)
	}
	k := zero()
	weight := func(offset int) op.Mem { return at(sc.w, indexAt(index, k, offset), 0) }
	loop(k, roundDown(n, 4), 4, func() {
		gather(product, weight)
		build.VMULPD(at(x, k, 0), product, product)
		add()
	})
	loop(k, n, 1, func() {
		build.VMOVSD(at(x, k, 0), product.AsX())
		build.VMULSD(weight(0), product.AsX(), product.AsX())
		add()
	})
	sumOfFour(sum, sums)

	doubt, share := build.XMM(), build.XMM()
	sumOfFour(doubt, sizes)
	build.VADDSD(doubt, doubt, doubt) // It is now infinite if any order could overflow.
	build.VMOVQ(copyOf(op.U64(math.Float64bits(0x1p-21))), share)
	build.VMULSD(share, doubt, doubt)
	return doubt
}

// gather loads four values into dst.
func gather(dst reg.VecVirtual, address func(k int) op.Mem) {
	high := build.XMM()
	for half, r := range []reg.Register{dst.AsX(), high} {
		build.VMOVSD(address(2*half), r)
		build.VMOVHPD(address(2*half+1), r, r)
	}
	build.VINSERTF128(op.U8(1), high, dst, dst)
}
