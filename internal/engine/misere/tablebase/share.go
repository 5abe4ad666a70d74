package tablebase

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// stepsForThread is the least work that is worth waking a thread for.
const stepsForThread = 100_000

// A worker is one thread's room to work in.
type worker struct {
	strip   strip
	columns [stripWords * tileColumns]uint32
	rows    [pushBatch + lookAhead]uint32
	reached [reachedWords + 2]uint64
	lists   [][]uint32
	number  int
}

// threads is how many should share work of so many steps.
func (s *Sweep) threads(steps int64) int {
	return int(min(int64(s.most), 1+steps/stepsForThread))
}

// share does the tasks, and stops early with the job or at an error.
func (s *Sweep) share(tasks, threads int, do func(w *worker, task int) error) error {
	var taken atomic.Int64
	errs := make([]error, max(1, min(threads, tasks)))
	for len(s.workers) < len(errs) {
		s.workers = append(s.workers, &worker{number: len(s.workers)})
	}
	work := func(thread int) {
		for errs[thread] == nil {
			task := int(taken.Add(1) - 1)
			if task >= tasks {
				return
			}
			errs[thread] = cmp.Or(do(s.workers[thread], task), s.job.Err())
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < len(errs); thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
	return cmp.Or(errs...)
}
