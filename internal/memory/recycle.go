package memory

import "sync"

// recycled holds the memory of numbers that were used once, such as one part of a file.
// To take it again costs neither a collection nor a page fault.
var recycled sync.Pool

// Recycle says that nothing refers to s any more, so that [Reused] may hand it out.
func Recycle(s []float64) {
	if cap(s) > 0 {
		recycled.Put(&s)
	}
}

// Reused is [Full] for a caller that writes every value before it reads it.
func Reused(n int) []float64 {
	if n > 0 {
		if s, _ := recycled.Get().(*[]float64); s != nil && n <= cap(*s) && cap(*s) <= 2*n {
			return (*s)[:n]
		}
	}
	return Full[float64](n)
}
