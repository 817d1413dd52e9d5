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

func populate(b []byte)     { advise(b, unix.MADV_POPULATE_WRITE) }
func releasePages(b []byte) { advise(b, unix.MADV_DONTNEED) }

// adviseHugePages asks for every huge page that b touches. What else lies on the first and the last gains too.
func adviseHugePages(b []byte) {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	first, end := start&^(hugePage-1), (start+uintptr(len(b))+hugePage-1)&^(hugePage-1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, first, end-first, unix.MADV_HUGEPAGE)
}
