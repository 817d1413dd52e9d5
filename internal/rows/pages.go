package rows

import (
	"cmp"
	"math/rand/v2"
)

// The sizes, in bytes, of what a stream works in. Tests make them small.
var (
	PageSize = 32 << 10 // read at once
	Size     = 16 << 20 // shuffled together
)

// Pages are rows that can be read in any order, a page at a time.
type Pages struct {
	Count  int // of pages
	Blocks int // how many they are read into

	// Fill returns the rows of some pages. It may use the memory of its last call with the same buffer, 0 or 1.
	Fill func(pages []int, buffer int) (*Block, error)
}

// Each visits all the rows in blocks of about equal size, each read while the one before is in use.
// With a nil rng the rows are in order. Otherwise every block is an even sample of them all:
// the pages are cut into stretches, and each stretch gives a page to each block, from a random start.
func (p Pages) Each(rng *rand.Rand, visit func(*Block) error) error {
	blocks := min(p.Blocks, p.Count)
	starts := make([]int, (p.Count+blocks-1)/blocks)
	for k := 0; rng != nil && k < len(starts); k++ {
		starts[k] = rng.IntN(blocks)
	}
	pagesOf := func(block int) (pages []int) {
		for k, start := range starts {
			page := block*len(starts) + k
			if rng != nil {
				page = k*blocks + (start+block)%blocks
			}
			if page < p.Count {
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
			if b, readErr = p.Fill(pagesOf(block), block%2); readErr != nil {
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
