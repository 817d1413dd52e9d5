package memory

import "unsafe"

// hugePageWorth is the size in bytes from which a slice gains from huge pages.
const hugePageWorth = 8 << 20

// Floats is make([]float64, n), on huge pages where the system has them:
// reading shuffled rows then seldom misses the TLB.
func Floats(n int) []float64 { return Make[float64](n) }

// Indices is [Floats] for the columns of a sparse matrix.
func Indices(n int) []int32 { return Make[int32](n) }

// Populate has the system map the memory of s, which is about to be written. It may run beside the writes.
func Populate[T Plain](s []T) { populate(wholePages(BytesOf(s))) }

// Full is [Make] for a slice that is to be written from end to end. A steered process puts even a middling one on
// huge pages, with what lies around it: one fault then maps what would have taken 512.
func Full[T Plain](n int) []T {
	const middling = 128 << 10 // bytes
	s := Make[T](n)
	if b := BytesOf(s); len(b) >= middling && steered.Load() {
		adviseHugePagesAround(b)
	}
	return s
}

// Sums is [Full] for values that are added to all over. A fresh page that is read before it is written faults twice.
func Sums[T Plain](n int) []T {
	s := Full[T](n)
	Populate(s)
	return s
}

// Make is [Floats] for any plain type.
func Make[T Plain](n int) (s []T) {
	size := int64(n) * int64(unsafe.Sizeof(T(0)))
	Claim(size, func() { s = make([]T, n) })
	if size >= hugePageWorth {
		Release(s) // The runtime may have cleared it, which maps small pages.
		adviseHugePages(BytesOf(s))
	}
	return s
}
