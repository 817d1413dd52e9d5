package memory

import "unsafe"

// A Plain type holds no pointers, so its values are no more than their bytes.
type Plain interface {
	float64 | float32 | int32 | int | uint64 | byte
}

// BytesOf returns the memory of s.
func BytesOf[T Plain](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(T(0))))
}

// Release says that the values of s are needed no more. Where the system allows,
// a large s then takes no memory until it is written again, so that a copy which
// releases what it has read never holds the data twice.
func Release[T Plain](s []T) {
	releasePages(wholePages(BytesOf(s)))
}

// wholePages returns those within b, or none if they are few.
func wholePages(b []byte) []byte {
	const page = 64 << 10 // a multiple of every system's
	if len(b) < 4*page {
		return nil
	}
	b = b[-uintptr(unsafe.Pointer(&b[0]))%page:]
	return b[:len(b)/page*page]
}
