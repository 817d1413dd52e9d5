package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

var steered atomic.Bool

// Steer lets the budget pace the garbage collector, run it before a large allocation, and refuse a saved file.
// Only a program that owns its process may call it, and that program must heed [Exhausted].
func Steer() {
	if steered.Swap(true) {
		return
	}
	fitThreads()
	if unusedSpace() < unlimited {
		heedCap(max(systemRoom().Mapped, 2*small))
	}
	if os.Getenv("GOGC") != "" {
		return
	}
	// The first collection waits for 16 MB. A small run then has none, and a large one takes the room for
	// its rows before any memory is freed: room that overlaps freed memory is cleared whole, which is slow.
	debug.SetGCPercent(400)
	slack.Store(10 << 20)
	afterEachCollection(pace)
}

// heedCap keeps the heap within the room that ulimit leaves.
func heedCap(room int64) {
	capped.Store(true)
	inUse := metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
	debug.SetMemoryLimit(min(goLimit(), inUse+room)) // Garbage must not fill the room.
	afterEachCollection(func() {
		// Many small allocations, which nothing checks, must not fill it either.
		if left := room - metric("/gc/heap/live:bytes"); left < small {
			exhaust(small, left)
		}
	})
}

// slack is the garbage that may gather between collections.
var slack atomic.Int64

// Serve lets more garbage gather, in a steered process that answers many small requests.
func Serve() { slack.Store(32 << 20) }

// pace lets garbage grow to a fixed amount plus the size of what a collection must trace. By default
// a heap may double, though rows hold no pointers and cost nothing.
func pace() {
	live, traced := metric("/gc/heap/live:bytes"), metric("/gc/scan/heap:bytes")
	mostPercent := slack.Load() / (5 << 20) * 100 // The runtime lets even an empty heap reach that share of 4 MB.
	debug.SetGCPercent(int(min(1+100*(slack.Load()+traced)/(1+live), mostPercent)))
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new([16]*int), func(struct{}) {
		do()
		afterEachCollection(do)
	}, struct{}{})
}
