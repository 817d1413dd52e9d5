package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// advise needs b to start on a page, as Go's large allocations do. A refusal costs only speed or memory.
func advise(b []byte, advice int) {
	if len(b) > 0 {
		_ = unix.Madvise(b, advice)
	}
}

func adviseHugePages(b []byte) { advise(b, unix.MADV_HUGEPAGE) }
func populate(b []byte)        { advise(b, unix.MADV_POPULATE_WRITE) }
func releasePages(b []byte)    { advise(b, unix.MADV_DONTNEED) }

// adviseHugePagesAround takes in all of b's first and last huge page. They are the heap's, which maps whole ones.
func adviseHugePagesAround(b []byte) {
	const hugePage = 2 << 20
	at := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	start, end := at&^(hugePage-1), (at+uintptr(len(b))+hugePage-1)&^(hugePage-1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
}
