package separate

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// A budget counts work, and ends a search when that runs out or the context is done.
type budget struct {
	ctx      context.Context
	left     int64
	reserved int64 // the most bytes that one step has asked for
	scanned  bool  // whether planes have been tried on all rows
}

func unlimited(ctx context.Context) *budget { return &budget{ctx: ctx, left: math.MaxInt64} }

// spend books times·each units of work that is about to be done.
func (b *budget) spend(times, each int) error {
	b.left -= int64(times) * int64(each)
	cause := b.ctx.Err()
	if cause == nil && b.left < 0 {
		cause = ErrWork
	}
	if cause != nil {
		return undecided(cause)
	}
	return nil
}

// pace is called before the i-th row of a pass, and pays for a block of rows at its start.
func (p *problem) pace(i, each int) error {
	if i%paceRows != 0 {
		return nil
	}
	return p.spend(min(paceRows, p.size()-i), each)
}

const paceRows = 1024

// spare reports whether times·each units are a small part of the work left.
func (b *budget) spare(times, each int) bool { return int64(times)*int64(each) < b.left/4 }

// reserved is the sum of [budget.reserved] over the searches that are running.
// A search fills its tables slowly, so the system's count alone would promise the same room to two of them.
var reserved atomic.Int64

// reserve returns an error if there is no room for that many more numbers of 8 bytes.
func (b *budget) reserve(numbers int) error {
	need := 8 * int64(numbers)
	more := max(0, need-b.reserved)
	b.reserved += more
	others := reserved.Add(more) - b.reserved
	if err := memory.Reserve(memory.Bytes(need+others), message.New("proof:task"), nil); err != nil {
		return undecided(err)
	}
	return nil
}

// release ends the reservations of a search.
func (b *budget) release() {
	reserved.Add(-b.reserved)
	b.reserved = 0
}
