package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"
)

const maxCached = 32 // runs; together they hold at most about maxRecorded numbers

// A cache keeps the latest runs, so that a step costs no training.
type cache struct {
	mu     sync.Mutex
	newest []cached // first
}

type cached struct {
	key [sha256.Size]byte
	run *recording
}

// run returns the recording of a set-up, which the caller must not change. Only a new one is decoded.
func (c *cache) run(ctx context.Context, text json.RawMessage) (run *recording, err error) {
	key := sha256.Sum256(text)
	if run = c.find(key); run == nil {
		s := new(setup)
		if json.Unmarshal(text, s) != nil {
			return nil, errUnreadable
		}
		run, err = s.record(ctx)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		c.keep(cached{key, run})
	}
	return run, err
}

func (c *cache) find(key [sha256.Size]byte) *recording {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.newest {
		if entry.key == key {
			return entry.run
		}
	}
	return nil
}

func (c *cache) keep(entry cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := entry.run.size()
	others := slices.DeleteFunc(c.newest, func(old cached) bool {
		if old.key == entry.key {
			return true
		}
		size += old.run.size()
		return size > maxRecorded
	})
	c.newest = append([]cached{entry}, others[:min(len(others), maxCached-1)]...)
}
