package kernel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns the number asked for, or the number of cores for 0.
func Threads(asked int) int { return cmp.Or(asked, runtime.GOMAXPROCS(0)) }

// Beside starts a job on another thread, or runs it at once if only one may be used. Wait returns when it is done.
func Beside(threads int, job func()) (wait func()) {
	var wg sync.WaitGroup
	if Threads(threads) > 1 {
		wg.Go(job)
	} else {
		job()
	}
	return wg.Wait
}

// Parallel runs job(0) to job(n-1) on at most that many threads, and returns the
// error of the lowest job that failed, so the result never depends on timing.
func Parallel(threads, n int, job func(k int) error) error {
	if threads = min(Threads(threads), n); threads <= 1 {
		for k := range n {
			if err := job(k); err != nil {
				return err
			}
		}
		return nil
	}
	errs := make([]error, n)
	var next atomic.Int64
	work := func() {
		for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
			errs[k] = job(k)
		}
	}
	var wg sync.WaitGroup
	for range threads - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
	return cmp.Or(errs...)
}
