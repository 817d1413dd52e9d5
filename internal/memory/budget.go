// Package memory is the one budget for large allocations: it knows how much the process may still take, so that
// work which does not fit is refused before the system ends the process. It also tells the system how large slices
// will be used, and keeps in temporary files what need not be in memory.
package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/message"
)

// An Amount is a number of bytes, in the two ways that systems count them.
type Amount struct {
	Resident int64 // written to, which is what a machine or a container runs out of
	Mapped   int64 // allocated, written to or not, which is what ulimit counts
}

// Bytes returns an amount that is both allocated and written.
func Bytes(n int64) Amount { return Amount{n, n} }

const unlimited = math.MaxInt64 / 4

// small is the memory that is taken without asking, and so is kept out of what is spare.
const small = 16 << 20

// Spare returns what the process may still take.
func Spare() Amount {
	room := systemRoom()
	return Amount{max(room.Resident-small, small), max(room.Mapped-small, small)}
}

// goLimit returns GOMEMLIMIT.
func goLimit() int64 { return min(debug.SetMemoryLimit(-1), unlimited) }

// Reserve returns an error if there is no room for a task, with that next step.
func Reserve(need Amount, task, next *message.Message) error {
	if max(need.Resident, need.Mapped) <= small {
		return nil
	}
	// Unless the room is needed, a collection is worth its time only where it lowers a high peak.
	peak := metric("/memory/classes/heap/objects:bytes") + max(need.Resident, need.Mapped)
	if peak <= 4*small && check(need, task, next) == nil {
		return nil
	}
	if steered.Load() {
		debug.FreeOSMemory()
	}
	return check(need, task, next)
}

// Meter returns a [Reserve] for a task that takes its memory in many steps, which may each be small.
func Meter(task, next *message.Message) func(bytes int64) error {
	var unchecked atomic.Int64
	return func(bytes int64) error {
		if unchecked.Add(bytes) <= small/2 {
			return nil
		}
		unchecked.Store(0)
		need := Bytes(bytes + small + 1)
		if check(need, task, next) == nil {
			return nil
		}
		return Reserve(need, task, next)
	}
}

func check(need Amount, task, next *message.Message) error {
	spare := Spare()
	wanted, left := need.Resident, spare.Resident
	if wanted <= left {
		wanted, left = need.Mapped, spare.Mapped
	}
	if wanted <= left {
		return nil
	}
	return message.New("memory:short", "task", task, "need", 1+wanted>>20, "spare", left>>20, "hint", next)
}

// UseMore is the next step when a task has no way to do with less.
var UseMore = message.New("memory:use_more")

var steered atomic.Bool

var savedFiles = Meter(message.New("memory:task_open"), UseMore)

// ReserveSaved returns an error if a steered process has no room for so many more bytes of a saved file.
func ReserveSaved(bytes int64) error {
	if !steered.Load() {
		return nil
	}
	return savedFiles(bytes)
}

// Steer lets the budget pace the garbage collector, run it before a large allocation, and refuse a saved file.
// Only a program that owns its process may call it.
func Steer() {
	if steered.Swap(true) || os.Getenv("GOGC") != "" {
		return
	}
	fitThreads()
	if room := systemRoom().Mapped; room < unlimited/2 { // Garbage must not fill what ulimit allows.
		inUse := metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
		debug.SetMemoryLimit(min(goLimit(), inUse+max(room, 2*small)))
	}
	// The first collection waits for 16 MB. A small run then has none, and a large one takes the room for
	// its rows before any memory is freed: room that overlaps freed memory is cleared whole, which is slow.
	debug.SetGCPercent(400)
	slack.Store(10 << 20)
	pace()
}

// slack is the garbage that may gather between collections.
var slack atomic.Int64

// Serve lets more garbage gather, in a steered process that answers many small requests.
func Serve() { slack.Store(32 << 20) }

// pace lets garbage grow to a fixed amount plus the size of what a collection must trace. By default
// a heap may double, though rows hold no pointers and cost nothing. It adjusts after each collection.
func pace() {
	runtime.AddCleanup(new([16]*int), func(struct{}) {
		live, traced := metric("/gc/heap/live:bytes"), metric("/gc/scan/heap:bytes")
		mostPercent := slack.Load() / (5 << 20) * 100 // The runtime lets even an empty heap reach that share of 4 MB.
		debug.SetGCPercent(int(min(1+100*(slack.Load()+traced)/(1+live), mostPercent)))
		pace()
	}, struct{}{})
}

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
