package main

// broadcast fills V0 to V3 with an argument.
func broadcast(argument string) {
	emit("MOVD %s, R15", argument)
	for v := range 4 {
		emit("VDUP R15, V%d.D2", v)
	}
}

func axpy() {
	const w, result, x, n = "R0", "R1", "R2", "R3"
	function("axpySIMD", 0, 56, "w_base+0(FP), "+w, w+", "+result, "x_base+32(FP), "+x, "w_len+8(FP), "+n)
	broadcast("a+24(FP)")
	overValues(n, func(values int) {
		load(16, values, w)
		load(20, values, x)
		multiply.each(values, 20, 20, 0)
		add.each(values, 16, 16, 20)
		store(16, values, result)
	})
	emit("RET")
}

func scale() {
	const w, result, n = "R0", "R1", "R2"
	function("scaleSIMD", 0, 32, "w_base+0(FP), "+w, w+", "+result, "w_len+8(FP), "+n)
	broadcast("a+24(FP)")
	overValues(n, func(values int) {
		load(16, values, w)
		multiply.each(values, 16, 16, 0)
		store(16, values, result)
	})
	emit("RET")
}

func rescale() {
	const dst, x, centre, factor, n = "R0", "R1", "R2", "R3", "R4"
	function("rescaleSIMD", 0, 96, "dst_base+0(FP), "+dst, "x_base+24(FP), "+x, "centre_base+48(FP), "+centre,
		"factor_base+72(FP), "+factor, "dst_len+8(FP), "+n)
	overValues(n, func(values int) {
		load(16, values, x)
		load(20, values, centre)
		load(24, values, factor)
		subtract.each(values, 16, 16, 20)
		multiply.each(values, 16, 16, 24)
		multiply.each(values, 16, 16, 24)
		store(16, values, dst)
	})
	emit("RET")
}
