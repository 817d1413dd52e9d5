package main

import "math"

// The registers that last through a scan. F8 is the bias, F9 the margin and F10 the largest float64.
const (
	scan, at, count, order, classes, positive = "R0", "R1", "R2", "R3", "R4", "R5"
	weights, columns, stored, end             = "R6", "R7", "R8", "R23"
)

func startScan(name string, locals int) {
	function(name, locals, 32, "s+0(FP), "+scan, "from+8(FP), "+at, "to+16(FP), "+end,
		"(Scan_Order+8)(R0), "+count, "Scan_Order(R0), "+order, "Scan_Y(R0), "+classes,
		"Scan_W(R0), "+weights, "(Scan_W+8)(R0), "+columns, "Scan_X(R0), "+stored)
	emit("MOVWU Scan_Positive(R0), %s", positive)
	emit("FMOVD Scan_Bias(R0), F8")
	emit("FMOVD Scan_Margin(R0), F9")
	emit("MOVD $%#x, R15", math.Float64bits(math.MaxFloat64))
	emit("FMOVD R15, F10")
}

// rowAhead loads the number of the row that is Ahead<<shift places on, or of the present one near the end.
func rowAhead(row string, shift int) {
	emit("MOVD Scan_Ahead(R0), %s", row)
	emit("ADD %s<<%d, %s, %s", row, shift, at, row)
	emit("CMP %s, %s", count, row)
	emit("CSEL LT, %s, %s, %s", row, at, row)
	emit("MOVWU (%s)(%s<<2), %s", order, row, row)
}

func fetchClass(row string) {
	emit("ADD %s<<2, %s, R15", row, classes)
	emit("PRFM (R15), PLDL1KEEP")
}

// eachRow emits the loop over the rows, in which dot leaves W·x in F0.
func eachRow(dot func(row string)) {
	const row = "R9"
	top, found := label("row"), label("found")
	place(top)
	emit("CMP %s, %s", end, at)
	emit("BGE %s", found)
	emit("MOVWU (%s)(%s<<2), %s", order, at, row)
	dot(row)
	emit("FADDD F8, F0")
	emit("FNEGD F0, F1")
	emit("MOVWU (%s)(%s<<2), R15", classes, row)
	emit("CMP %s, R15", positive)
	emit("FCSELD EQ, F0, F1, F0")
	emit("FCMPD F9, F0")
	emit("BLE %s", found) // NaN goes here too.
	emit("FCMPD F10, F0")
	emit("BGT %s", found)
	emit("ADD $1, %s", at)
	emit("B %s", top)
	place(found)
	emit("MOVD %s, ret+24(FP)", at)
	emit("RET")
}

func nextDense() {
	const rowBytes, later, w, x = "R10", "R11", "R12", "R13"
	startScan("nextSIMD", 0)
	emit("LSL $3, %s, %s", columns, rowBytes)
	eitherDot(columns, func(long bool) {
		eachRow(func(row string) {
			rowAhead(later, 0)
			fetchClass(later)
			emit("MADD %s, %s, %s, %s", rowBytes, stored, later, later)
			fetchEnds(later, columns)
			emit("MADD %s, %s, %s, %s", rowBytes, stored, row, x)
			emit("MOVD %s, %s", weights, w)
			emitDot(long, w, x, columns, func() {
				emit("PRFM %d(%s), PLDL1KEEP", cacheLine, later)
				emit("ADD $%d, %s", 8*lanes, later)
				emit("PRFM (%s), PLDL1KEEP", later)
			})
		})
	})
}

func nextSparse() {
	const starts, indices, lane, laneMask = "R10", "R11", "R12", "R13"
	const x, index, n, j = "R19", "R20", "R21", "R22"
	startScan("nextSparseSIMD", 8*lanes)
	emit("MOVD Scan_Start(R0), %s", starts)
	emit("MOVD Scan_Index(R0), %s", indices)
	emit("MOVD $lanes-%d(SP), %s", 8*lanes, lane)

	// In a short row all values share lane 0, which sums them left to right.
	emit("MOVD $%d, %s", lanes-1, laneMask)
	emit("CMP $%d, %s", lanes, columns)
	emit("CSEL GT, %s, ZR, %s", laneMask, laneMask)
	for v := 24; v < 28; v++ {
		emit("VMOVI $0, V%d.B16", v)
	}

	locate := func(row string) {
		emit("ADD %s<<3, %s, R15", row, starts)
		emit("LDP (R15), (R15, %s)", n)
		emit("SUB R15, %s", n)
		emit("ADD R15<<3, %s, %s", stored, x)
		emit("ADD R15<<2, %s, %s", indices, index)
	}
	eachRow(func(row string) {
		rowAhead(j, 1)
		fetchClass(j)
		emit("ADD %s<<3, %s, R15", j, starts)
		emit("PRFM (R15), PLDL1KEEP")
		rowAhead(j, 0)
		locate(j)
		emit("LSL $2, %s, %s", n, j)
		fetch(index, j)
		emit("LSL $3, %s, %s", n, j)
		fetch(x, j)

		emit("MOVD %s, R15", lane)
		store(24, 8, "R15")
		store(24, 8, "R15")
		locate(row)
		repeat(n, 1, func() {
			emit("MOVWU.P 4(%s), %s", index, j)
			load(16, 1, x)
			emit("FMOVD (%s)(%s<<3), F17", weights, j)
			emit("FMULD F17, F16")
			emit("AND %s, %s", laneMask, j)
			emit("FMOVD (%s)(%s<<3), F17", lane, j)
			emit("FADDD F16, F17")
			emit("FMOVD F17, (%s)(%s<<3)", lane, j)
		})
		emit("MOVD %s, R15", lane)
		load(0, 8, "R15")
		load(4, 8, "R15")
		sumLanes()
	})
}
