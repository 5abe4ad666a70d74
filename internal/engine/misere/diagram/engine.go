package diagram

import (
	"cmp"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
)

const (
	// Work is counted in steps, each about one child of one operand.
	pollEvery  = 1 << 14
	helpAfter  = 1 << 17 // smaller jobs end before a second worker could help
	maxWorkers = 4       // every worker walks the whole sequence of solves

	stepCost   = 64 // of one of these steps, in the job's
	optionCost = 20 // of listing an option, likewise
)

func errLongList() error {
	return refusal.Errorf("the outcomes do not repeat within %d heaps of one size, "+
		"which is the limit of the exact misère engine; try fewer or smaller heaps", longestList)
}

// An engine is what the workers on one question share.
type engine struct {
	*plan
	levels   []level
	job      *run.Job
	schedule schedule
	done     atomic.Bool

	nodes         arena
	index, solves table
	latest        atomic.Pointer[cache]
	forgetting    sync.Mutex

	steps   atomic.Int64
	helpers sync.WaitGroup
	helping int // how many the first worker has started
	finish  sync.Once
	root    result
	err     error
}

// A schedule says how a question is worked on.
type schedule struct {
	workers   int
	lent      int                           // of the job's threads, to a head start
	helpAfter int64                         // steps before the other workers start
	alone     *atomic.Bool                  // while it is set, they do not start and no progress is told; may be nil
	progress  func(done, total int64) error // may be nil; an error ends the work
}

func (s schedule) isAlone() bool { return s.alone != nil && s.alone.Load() }

// threads is how many a tablebase may use now.
func (s schedule) threads(job *run.Job) int {
	if s.isAlone() {
		return 1
	}
	return job.Threads() - s.lent
}

// tell reports progress, unless the work is a head start.
func (s schedule) tell(done, total int) error {
	if s.progress == nil || s.isAlone() {
		return nil
	}
	return s.progress(int64(done), int64(total))
}

func allWorkers(job *run.Job) schedule {
	return schedule{workers: min(job.Threads(), maxWorkers), helpAfter: helpAfter}
}

// A worker is one goroutine's part of an engine.
type worker struct {
	*engine
	cache           *cache
	first           bool
	unpolled        int
	heap            int32 // the level that the outermost solve has come to
	nodeEnd, keyEnd cursor
	pages           [32]cursor
	uncounted       struct{ index, solves, shifts, unions int }
	scratch         stack[node]
	columns         stack[column]
	_               [64]byte
}

// newEngine makes an engine and gives its first worker. Its memory stays reserved until job ends.
func newEngine(job *run.Job, p *plan, schedule schedule) (*worker, error) {
	if err := job.Reserve(int64(unsafe.Sizeof(engine{}))); err != nil {
		return nil, err
	}
	e := &engine{plan: p, levels: p.levels, job: job, schedule: schedule}
	c, err := newCache(job, 0)
	e.latest.Store(c)
	w := &worker{engine: e, cache: c, first: true}
	err = cmp.Or(err, e.index.init(job, 1), e.solves.init(job, 2), e.nodes.room(job, &w.nodeEnd, 3*int(full)))
	if err != nil {
		return nil, err
	}
	w.nodeEnd.advance(3 * int(full))
	*e.head(empty) = head{split: -1, mirror: forever}
	*e.head(full) = head{elder: full, mirror: forever}
	*e.head(even) = head{elder: even}
	return w, nil
}

// run finds the P-positions of the plan.
func (w *worker) run() (*Set, error) {
	w.work()
	w.helpers.Wait()
	w.latest.Swap(nil).end()
	if w.err != nil {
		return nil, w.err
	} else if w.exact && w.root.valid < forever-deepest {
		return nil, errLongList()
	}
	return w.export(w.job)
}

// work solves the whole plan. Every worker does; the first to finish ends it.
func (w *worker) work() {
	w.adopt()
	ended, lost := even, result{odd, forever}
	if w.levels[star].heap == 0 {
		lost.set = empty // no heap has a move
	}
	for w.heap = 1; int(w.heap) < len(w.levels) && lost.valid >= 0; w.heap++ {
		// With no move left the player to move has won, so ended starts as won.
		ended = w.intern(w.heap, list{[]node{ended, empty}, 1}, w.budget, forever).set
		lost = w.solve(ended, w.heap, w.budget)
	}
	w.steps.Add(int64(w.unpolled))
	_ = w.job.Spend(int64(w.unpolled) * stepCost) // the work is done, so a stop changes nothing
	w.finish.Do(func() {
		w.root = lost
		w.done.Store(true)
	})
}

// fail ends the work of all the workers, unless it has ended.
func (e *engine) fail(err error) {
	e.finish.Do(func() {
		e.err = err
		e.done.Store(true)
	})
}

// spend counts steps, and says whether the work should go on.
func (w *worker) spend(steps int) bool {
	w.unpolled += steps
	if w.unpolled >= pollEvery {
		w.poll()
	}
	return !w.done.Load()
}

func (w *worker) poll() {
	steps := w.steps.Add(int64(w.unpolled))
	w.adopt()
	if err := w.job.Spend(int64(w.unpolled) * stepCost); err != nil {
		w.fail(err)
	}
	w.unpolled = 0
	if !w.first {
		return
	}
	if w.schedule.isAlone() {
		return
	}
	// Workers repeat some of each other's steps, a different number each time.
	if w.helping+1 < w.schedule.workers && steps > w.schedule.helpAfter && !w.job.Counted() {
		for ; w.helping+1 < min(w.schedule.workers, w.job.Share()-w.schedule.lent); w.helping++ {
			w.helpers.Go((&worker{engine: w.engine}).work)
		}
	}
	if err := w.schedule.tell(int(w.heap-1), len(w.levels)-1); err != nil {
		w.fail(err)
	}
}
