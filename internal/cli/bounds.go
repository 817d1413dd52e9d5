package cli

import (
	"sync"
	"time"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// noteBounds makes a long search for the fewest errors tell what it has proved, until stop is called.
// Of findings that come in quick succession it tells only the last.
func (c *call) noteBounds(src *pipeline.Source) (stop func()) {
	if !c.SeeksFewest() {
		return func() {}
	}
	var mu sync.Mutex
	var untold *message.Message
	tell := func() {
		mu.Lock()
		defer mu.Unlock()
		if untold != nil {
			c.note(untold)
			untold = nil
		}
	}
	others := src.Progress
	src.Progress = func(p pipeline.Progress) {
		mu.Lock()
		defer mu.Unlock()
		if p.Proved != nil {
			if untold == nil {
				time.AfterFunc(patience, tell)
			}
			untold = p.Proved
		} else if others != nil {
			others(p)
		}
	}
	return func() {
		mu.Lock()
		defer mu.Unlock()
		untold = nil
	}
}
