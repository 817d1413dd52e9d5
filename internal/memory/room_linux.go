package memory

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// arena is the step in which Go's heap takes address space.
const arena = 64 << 20

func systemRoom() Amount {
	root := os.DirFS("/")
	status, meminfo := read(root, "proc/self/status"), read(root, "proc/meminfo")
	resident := min(cgroupRoom(root), goLimit()-entry(status, "RssAnon")<<10)
	if available := entry(meminfo, "MemAvailable"); available > 0 {
		resident = min(resident, (available+entry(meminfo, "SwapFree"))<<10)
	}
	// The heap never gives address space back, but uses it again where it fits: see [Claim].
	freed := metric("/memory/classes/heap/free:bytes") + metric("/memory/classes/heap/released:bytes")
	return Amount{Resident: resident, Mapped: unusedSpace() + freed}
}

// unusedSpace returns the address space that ulimit allows and the process has never taken.
func unusedSpace() int64 {
	all, data := rlimit(unix.RLIMIT_AS), rlimit(unix.RLIMIT_DATA)
	if min(all, data) == unlimited {
		return unlimited
	}
	status := read(os.DirFS("/"), "proc/self/status")
	all -= entry(status, "VmSize")<<10 + arena
	data -= entry(status, "VmData") << 10

	// Beside the threads that compute, a few wait for the system or serve the runtime.
	threadsToCome := max(1, int64(runtime.GOMAXPROCS(0))+7-entry(status, "Threads"))
	return min(all, data) - threadsToCome*threadStack()
}

// threadStack returns the address space that a new thread takes. It is next to none unless the C library makes it.
func threadStack() int64 {
	if runtime.NumCgoCall() == 0 {
		return 0
	}
	if size := rlimit(unix.RLIMIT_STACK); size < unlimited {
		return size
	}
	return 2 << 20
}

// fitThreads lowers the number of threads, if their stacks would take much of the address space that ulimit allows.
func fitThreads() {
	most := max(2, min(rlimit(unix.RLIMIT_AS), rlimit(unix.RLIMIT_DATA))/16/max(threadStack(), 1))
	if int64(runtime.GOMAXPROCS(0)) > most {
		runtime.GOMAXPROCS(int(most))
	}
}

func rlimit(resource int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return unlimited
	}
	return int64(min(limit.Cur, unlimited))
}
