package format

import (
	"context"
	"errors"
	"io"

	"github.com/perceptron/perceptron/table"
)

// sampleCells is about how many cells of a sheet or a typed file settle its layout and kinds.
const sampleCells = 1 << 18

// readRows returns the next table, of the rows that step adds one by one until it returns io.EOF.
// Total is the number of rows in the file, or 0 if that is not known.
func (b *builder) readRows(ctx context.Context, step func(*batch) error, total, limit int) (*table.Table, error) {
	b.begin()
	rows := &batch{plan: b.plan}
	size := blockSize
	if limit > 0 {
		size = min(size, limit/4)
	}
	perBatch := 1 + size/b.plan.rowSize()
	for ended := false; !ended && (limit == 0 || b.size() < limit); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows.reset()
		for len(rows.lines) < perBatch && 12*len(rows.stored) <= size && !ended {
			err := step(rows)
			if ended = errors.Is(err, io.EOF); err != nil && !ended {
				return nil, err
			}
		}
		growth := float64(total-b.before) / float64(max(len(rows.lines), 1))
		if limit > 0 {
			growth = min(growth, float64(limit)/float64(len(rows.lines)*b.plan.rowSize()+12*len(rows.stored)+1)+1)
		}
		if err := b.add(rows, growth); err != nil {
			return nil, err
		}
		reportRows(b.opt, b.before+b.lines.size, total)
	}
	return b.finish()
}

// reportRows tells of progress through a file that is not read from start to end.
func reportRows(opt Options, done, total int) {
	if opt.Progress != nil && total > 0 {
		opt.Progress(int64(float64(opt.Size)*(float64(done)/float64(total))), opt.Size)
	}
}
