//go:build !linux

package memory

// systemRoom counts on all of the machine's memory, as these systems page other programs out.
func systemRoom() Amount {
	limit := goLimit()
	if total := int64(Installed()); total > 0 {
		limit = min(limit, total)
	}
	return Amount{Resident: limit - metric("/memory/classes/heap/objects:bytes"), Mapped: unlimited}
}

func unusedSpace() int64 { return unlimited }

func fitThreads() {}
