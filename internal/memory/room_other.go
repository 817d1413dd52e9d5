//go:build !linux

package memory

import "github.com/pbnjay/memory"

// systemRoom counts on all of the machine's memory, as these systems page other programs out.
func systemRoom() Amount {
	limit := goLimit()
	if total := int64(memory.TotalMemory()); total > 0 {
		limit = min(limit, total)
	}
	return Amount{Resident: limit - metric("/memory/classes/heap/objects:bytes"), Mapped: unlimited}
}

func unusedSpace() int64 { return unlimited }

func fitThreads() {}
