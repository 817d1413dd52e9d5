package rows

import (
	"errors"
	"io"
	"math/rand/v2"
	"sync"
)

// A Stream is encoded rows that can be read again and again, a block at a time. Rows in memory are one block.
type Stream struct {
	Rows   int
	Blocks int
	Whole  *Block // the one block, if the rows are in memory

	// Otherwise fill returns the rows of some pages. It may use the memory of its last call with the same buffer, 0 or 1.
	fill  func(pages []int, buffer int) (*Block, error)
	pages int
}

// Stream returns b as a stream.
func (b *Block) Stream() Stream { return Stream{Rows: b.X.Rows, Blocks: 1, Whole: b} }

// Each visits all the rows in blocks of about equal size, each read while the one before is in use.
// With a nil rng the rows are in order. Otherwise every block is an even sample of them all:
// the pages are cut into stretches, and each stretch gives a page to each block, from a random start.
func (s Stream) Each(rng *rand.Rand, visit func(*Block) error) error {
	if s.Whole != nil {
		return visit(s.Whole)
	}
	blocks := min(s.Blocks, s.pages)
	starts := make([]int, (s.pages+blocks-1)/blocks)
	for k := 0; rng != nil && k < len(starts); k++ {
		starts[k] = rng.IntN(blocks)
	}
	block := -1
	return Ahead(func() (*Block, error) {
		block++
		var pages []int
		for k, start := range starts {
			page := block*len(starts) + k
			if rng != nil {
				page = k*blocks + (start+block)%blocks
			}
			if page < s.pages {
				pages = append(pages, page)
			}
		}
		if block == blocks || pages == nil {
			return nil, io.EOF
		}
		return s.fill(pages, block%2)
	}, visit)
}

// Ahead visits what next returns, until that is io.EOF. Each is made while the one before is in use.
func Ahead[T any](next func() (T, error), visit func(T) error) error {
	coming, err := next()
	for err == nil {
		var making sync.WaitGroup
		current := coming
		making.Go(func() { coming, err = next() })
		failure := visit(current)
		if making.Wait(); failure != nil {
			return failure
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
