// Package memory is the one budget for large allocations: it knows how much the process may still take, so that
// work which does not fit is refused before the system ends the process. It also tells the system how large slices
// will be used, and keeps in temporary files what need not be in memory.
package memory

import (
	"math"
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

// Installed returns the machine's memory, or 0, where the system is not Linux. Package pipeline sets it,
// so that a program that only predicts links no library to find that out.
var Installed = func() uint64 { return 0 }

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
	return shortage(task, wanted, left, next)
}

func shortage(task *message.Message, need, spare int64, next *message.Message) error {
	return message.New("memory:short", "task", task, "need", 1+need>>20, "spare", spare>>20, "hint", next)
}

// UseMore is the next step when a task has no way to do with less.
var UseMore = message.New("memory:use_more")

var savedFiles = Meter(message.New("memory:task_open"), UseMore)

// ReserveSaved returns an error if a steered process has no room for so many more bytes of a saved file.
func ReserveSaved(bytes int64) error {
	if !steered.Load() {
		return nil
	}
	return savedFiles(bytes)
}

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
