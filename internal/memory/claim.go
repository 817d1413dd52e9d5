package memory

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/perceptron/perceptron/internal/message"
)

// Under ulimit, Go ends the process when an allocation does not fit. A total cannot foretell that: the heap keeps the
// address space that it frees, and does not say in what pieces. So each large slice is checked as it is made, against
// the address space that was never used. Nothing can go on without its slice, so a refusal ends the whole command.

const (
	largePiece = 1 << 20  // the size in bytes from which a slice is checked
	headroom   = 16 << 20 // what a check leaves for smaller ones, and for the runtime, which maps 4 MB at a time
)

var (
	capped    atomic.Bool // whether a steered process has a limit on its address space
	claiming  sync.Mutex  // keeps two slices from counting on the same room
	exhausted = make(chan error, 1)
	suggested atomic.Pointer[message.Message]
)

// Exhausted yields an error once a steered process has run out of address space.
// The work that needed it waits for ever, so the receiver must end the process.
func Exhausted() <-chan error { return exhausted }

// Suggest gives the error of [Exhausted] a next step, until it is called with nil.
func Suggest(next *message.Message) { suggested.Store(next) }

// Claim runs allocate, which takes so many bytes in one piece. If there is no room, it never returns: see [Exhausted].
func Claim(bytes int64, allocate func()) {
	if bytes < largePiece || !capped.Load() {
		allocate()
		return
	}
	claiming.Lock()
	defer claiming.Unlock()
	need := bytes + headroom
	if 4*bytes+2*headroom > unusedSpace() {
		runtime.GC() // The slice may then take the place of garbage, and spare the unused space.
	}
	if room := unusedSpace(); need > room {
		exhaust(need, room)
		select {}
	}
	allocate()
}

// Append is append for a list that may grow large.
func Append[T any](list []T, item T) []T {
	if len(list) < cap(list) {
		return append(list, item)
	}
	grown := int64(len(list)) * int64(unsafe.Sizeof(item)) * 5 / 4
	Claim(grown, func() { list = append(list, item) })
	return list
}

func exhaust(need, room int64) {
	next := cmp.Or(suggested.Load(), UseMore)
	select {
	case exhausted <- shortage(message.New("memory:task_next"), need, max(room, 0), next):
	default: // One error is enough.
	}
}
