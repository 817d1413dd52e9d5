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

// each emits the loop over the rows, in which dot leaves W·x in sum.
func (sc scanner) each(dot func(sum reg.VecVirtual)) {
	loop(sc.place, op.NewParamAddr("to", 16), 1, func() {
		net, flip, sign := build.XMM(), build.XMM(), build.GP64()
		dot(net)
		build.VADDSD(sc.field(scanBias), net, net)
		build.MOVL(sc.class(sc.row()), sign.As32())
		build.XORL(sc.field(scanPositive), sign.As32())
		build.NEGQ(sign) // The top bit is now set for every other class.
		build.SHRQ(op.U8(63), sign)
		build.SHLQ(op.U8(63), sign)
		build.VMOVQ(sign, flip)
		build.VXORPD(flip, net, net)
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
	sc.each(func(sum reg.VecVirtual) {
		sc.fetchEnds()
		shortDot(sum, sc.w, sc.denseRow(sc.row()), sc.cols)
	})
	place(long)
	sc.each(func(sum reg.VecVirtual) {
		later := sc.fetchEnds()
		longDot(sum, sc.w, sc.denseRow(sc.row()), sc.cols, func(j reg.Register) {
			build.PREFETCHT0(at(later, j, cacheLine/8))
			build.PREFETCHT0(at(later, j, 2*cacheLine/8))
		})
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
	lane := build.AllocLocal(8 * lanes)

	// In a short row all values share lane 0, which sums them left to right.
	laneMask := zero()
	build.CMPQ(sc.cols, op.U8(lanes))
	build.CMOVQGT(copyOf(op.U32(lanes-1)), laneMask)

	sc.each(func(sum reg.VecVirtual) {
		i := sc.rowAhead(2)
		build.PREFETCHT0(sc.class(i))
		build.PREFETCHT0(at(sc.load(scanStart), i, 0))
		build.PREFETCHT0(at(sc.load(scanStart), i, 1))
		x, index, size := sc.sparseRow(sc.rowAhead(1))
		build.SHLQ(op.U8(2), size)
		fetch(index, size)
		build.SHLQ(op.U8(1), size)
		fetch(x, size)

		acc := zeroLanes()
		for k, a := range acc {
			build.VMOVUPD(a, lane.Offset(32*k))
		}
		x, index, n := sc.sparseRow(sc.row())
		k, j, product := zero(), build.GP64(), build.XMM()
		loop(k, n, 1, func() {
			build.MOVL(op.Mem{Base: index, Index: k, Scale: 4}, j.As32())
			build.VMOVSD(at(x, k, 0), product)
			build.VMULSD(at(sc.w, j, 0), product, product)
			build.ANDQ(laneMask, j)
			build.VADDSD(lane.Idx(j, 8), product, product)
			build.VMOVSD(product, lane.Idx(j, 8))
		})
		for k, a := range acc {
			build.VMOVUPD(lane.Offset(32*k), a)
		}
		sumLanes(sum, acc)
	})
	sc.finish()
}
