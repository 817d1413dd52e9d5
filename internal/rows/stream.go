package rows

import (
	"cmp"
	"math/rand/v2"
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
	pagesOf := func(block int) (pages []int) {
		for k, start := range starts {
			page := block*len(starts) + k
			if rng != nil {
				page = k*blocks + (start+block)%blocks
			}
			if page < s.pages {
				pages = append(pages, page)
			}
		}
		return pages
	}

	// The channel has no buffer, so once a block is taken, the one before is free.
	full, quit := make(chan *Block), make(chan struct{})
	var readErr, err error
	go func() {
		defer close(full)
		for block := 0; block < blocks && pagesOf(block) != nil; block++ {
			var b *Block
			if b, readErr = s.fill(pagesOf(block), block%2); readErr != nil {
				return
			}
			select {
			case full <- b:
			case <-quit:
				return
			}
		}
	}()
	for b := range full {
		if err != nil {
			continue
		}
		if err = visit(b); err != nil {
			close(quit)
		}
	}
	return cmp.Or(err, readErr)
}
