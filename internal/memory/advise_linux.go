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

// adviseHugePages may take in the memory around b. That is the heap's too, which is mapped in whole huge pages.
func adviseHugePages(b []byte, around bool) {
	const hugePage = 2 << 20
	start := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	end := start + uintptr(len(b))
	if around {
		start, end = start&^(hugePage-1), (end+hugePage-1)&^(hugePage-1)
	}
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
}

func populate(b []byte)     { advise(b, unix.MADV_POPULATE_WRITE) }
func releasePages(b []byte) { advise(b, unix.MADV_DONTNEED) }
