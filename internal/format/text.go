package format

import (
	"context"
	"io"
	"sync"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/table"
)

// A syntax is what a format adds to a [textReader].
type syntax interface {
	// settle sets the plan, before any row is read.
	settle(kinds []table.Kind) error
	// next returns about want bytes of whole rows, perhaps in buf. At the end of the file the block is empty.
	next(buf []byte, want int) (block, error)
	// cost is about how much memory the rows of b will take.
	cost(b block) int
	// parse adds the rows of b. Several threads call it at once.
	parse(b block, rows *batch) error
}

// A textReader reads every format whose cells are text. A format embeds it, and is its syntax:
// it adds parse, and replaces those of the other three methods that do not suit it.
type textReader struct {
	builder
	syntax  syntax
	stream  *stream
	careful bool      // whether to shun the fast path
	scratch []scratch // for each thread
}

// start makes t a reader of r, which is nil if the syntax has rows of its own.
func (t *textReader) start(s syntax, info table.Info, r io.Reader, opt Options) {
	t.syntax, t.info, t.opt, t.stream = s, info, opt, newStream(info.Source, r, opt)
}

func (t *textReader) settle(kinds []table.Kind) (err error) {
	t.plan, err = newPlan(t.info, t.opt, kinds, func(int) table.Kind { return table.Text })
	return err
}

func (t *textReader) next(buf []byte, want int) (block, error) {
	return t.stream.next(buf, want, dialect.WholeLines)
}

func (t *textReader) cost(b block) int { return b.lines * t.plan.rowSize() }

// Read has threads take blocks in turn, parse them side by side and add them in order,
// so the table does not depend on their number.
func (t *textReader) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	if t.plan == nil {
		if err := t.syntax.settle(kinds); err != nil {
			return nil, err
		}
	}
	t.begin()
	if t.scratch == nil {
		t.scratch = make([]scratch, min(kernel.Threads(max(t.opt.Threads, 0)), maxThreads))
	}
	for {
		run := blockRun{textReader: t, limit: limit, start: t.stream.offset, turn: make(chan error, 1)}
		run.turn <- nil
		var wg sync.WaitGroup
		if !t.stream.ended {
			for k := range len(t.scratch) - 1 {
				wg.Go(func() { run.work(ctx, &t.scratch[k+1]) })
			}
		}
		run.work(ctx, &t.scratch[0])
		wg.Wait()
		if err := <-run.turn; err != nil {
			return nil, err
		}
		if run.ended {
			t.scratch = nil
		}
		if t.lines.size > 0 || run.ended {
			return t.finish()
		}
	}
}

// maxThreads is about as many as one thread that reads can keep busy.
const maxThreads = 12

// A blockRun is the state that the threads of one Read share.
type blockRun struct {
	*textReader
	limit int
	start int64

	mu            sync.Mutex
	turn          chan error // gets the first error so far once the last block taken is added
	spent         int
	ended, failed bool
}

// scratch is the memory that one thread keeps from table to table.
type scratch struct {
	data []byte
	rows batch
}

func (r *blockRun) work(ctx context.Context, own *scratch) {
	b, rows := block{data: own.data}, new(own.rows) // A copy shares no cache line with another thread's.
	rows.plan = r.plan
	defer func() { own.data, own.rows = b.data, *rows }()
	for {
		r.mu.Lock()
		if r.ended || r.failed || r.limit > 0 && r.spent >= r.limit {
			r.mu.Unlock()
			return
		}
		var growth float64
		err := ctx.Err()
		if err == nil {
			b, growth, err = r.take(b.data)
		}
		mine, next := r.turn, make(chan error, 1)
		r.turn = next
		r.mu.Unlock()

		rows.reset()
		rows.makeRoom(b)
		if err == nil {
			err = checkUTF8(r.info.Source, b.text(), b.line)
		}
		if err == nil {
			err = r.syntax.parse(b, rows)
		}
		if earlier := <-mine; earlier != nil {
			err = earlier
		}
		if err == nil {
			err = r.add(rows, growth)
		}
		next <- err
		if err != nil {
			r.mu.Lock()
			r.failed = true
			r.mu.Unlock()
		}
	}
}

// take reads the next block into buf, and works out how many such blocks the table will hold.
func (r *blockRun) take(buf []byte) (b block, growth float64, err error) {
	want := blockSize
	if r.limit > 0 {
		want = min(want, r.limit/4+1)
	}
	b, err = r.syntax.next(buf, want)
	if r.ended = len(b.data)+len(b.records) == 0; r.ended || err != nil {
		return b, 0, err
	}
	growth = float64(r.stream.size-r.start) / float64(max(len(b.data), want/8)) // A long row may follow a few short ones.
	if r.limit > 0 {
		cost := max(r.syntax.cost(b), len(b.data)/4)
		r.spent += cost
		if chunk := float64(r.limit)/float64(cost) + 1; r.stream.size == 0 || chunk < growth {
			growth = chunk
		}
	}
	return b, growth, nil
}
