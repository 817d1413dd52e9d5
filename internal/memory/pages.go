package memory

import "unsafe"

// The sizes in bytes from which a slice gains from huge pages. A steered process also puts the rest of a slice's
// first and last huge page on them: one fault then maps what would have taken 512.
const (
	hugePageWorth        = 8 << 20
	steeredHugePageWorth = 128 << 10
)

// Floats is make([]float64, n), on huge pages where the system has them:
// reading shuffled rows then seldom misses the TLB.
func Floats(n int) []float64 { return Make[float64](n) }

// Indices is [Floats] for the columns of a sparse matrix.
func Indices(n int) []int32 { return Make[int32](n) }

// Populate has the system map the memory of s, which is about to be written. It may run beside the writes.
func Populate[T Plain](s []T) { populate(wholePages(BytesOf(s))) }

// Sums is [Make] for values that are added to all over. A fresh page that is read before it is written faults twice.
func Sums[T Plain](n int) []T {
	s := Make[T](n)
	Populate(s)
	return s
}

// Make is [Floats] for any plain type.
func Make[T Plain](n int) (s []T) {
	size := int64(n) * int64(unsafe.Sizeof(T(0)))
	Claim(size, func() { s = make([]T, n) })
	if size >= hugePageWorth {
		Release(s) // The runtime may have cleared it, which maps small pages.
	}
	if owned := steered.Load(); size >= hugePageWorth || owned && size >= steeredHugePageWorth {
		adviseHugePages(BytesOf(s), owned)
	}
	return s
}
