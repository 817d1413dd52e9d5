package memory

import "golang.org/x/sys/unix"

// advise needs b to start on a page, as Go's large allocations do. A refusal costs only speed or memory.
func advise(b []byte, advice int) {
	if len(b) > 0 {
		_ = unix.Madvise(b, advice)
	}
}

func adviseHugePages(b []byte) { advise(b, unix.MADV_HUGEPAGE) }
func populate(b []byte)        { advise(b, unix.MADV_POPULATE_WRITE) }
func releasePages(b []byte)    { advise(b, unix.MADV_DONTNEED) }
