package diagram

import (
	"math"
	"sort"
	"sync/atomic"

	"github.com/lastbean/lastbean/internal/base/run"
)

// stageRatio is how many times the steps of one stage the next may take. While
// the times grow by at most 4, a run stopped at any time T has finished a
// stage that no run of T/4 gets past; time grows a little faster than steps.
// The earlier stages add 1/(stageRatio−1) to the cost of the last.
const stageRatio = 3.2

// widestStride is the most that a stage's size is multiplied by, since small stages say little of large ones.
const widestStride = 2.5

// A Stage is a question that was finished on the way to a larger one.
type Stage struct {
	Size  int
	Steps int64 // the engine's
}

// nextStage gives the size of the stage after one that has come so far, and says if the last comes after that.
func nextStage(past Growth, done, last int) (size int, lastNext bool) {
	const leeway = 0.15 // A slightly long stride is better than two short ones.
	now, stride := past.At(done), math.Log(stageRatio)
	farthest := min(last, max(done+1, int(widestStride*float64(done))))
	way := math.Log(past.At(last)/now)/stride - 1 // in strides, to the stage before the last
	if way < leeway {
		return farthest, false
	}
	if way < 3 { // From further off, the forecast is too rough to aim by.
		stride *= way / math.Ceil(way-leeway+1e-9)
	}
	steps := now * math.Exp(stride)
	size = done + 1 + sort.Search(farthest-done-1, func(i int) bool { return past.At(done+1+i) >= steps })
	return size, way < 1+leeway && size < farthest && float64(last) <= widestStride*float64(size)
}

// A series builds the stages of one question. One worker begins the last stage
// while the others are still on the stage before, because workers with tables of
// their own lose nothing to each other's cache misses, and a tablebase begins with
// work that threads cannot share.
type series[T any] struct {
	job      *run.Job
	schedule schedule
	steps    int64 // of the latest stage
	ahead    *headStart[T]
}

// A stage is the work on one size. It says how many of the engine's steps it took.
type stage[T any] func(job *run.Job, s schedule) (result T, steps int64, err error)

// A headStart is a last stage that is under way.
type headStart[T any] struct {
	alone atomic.Bool
	done  chan struct{}
	part  *run.Job
	end   func()

	result T
	err    error
}

// roomForTwo is how many bytes must be free, for each step of a stage, before
// the two stages after it may run at once. They take about a quarter of that.
const roomForTwo = 200

// build does a stage. If last is not nil, it is the only stage after this, and finish must be called next.
func (s *series[T]) build(this, last stage[T]) (result T, err error) {
	schedule := s.schedule
	if last != nil && schedule.workers > 1 && s.steps > helpAfter && s.job.Available() > roomForTwo*s.steps {
		s.begin(last)
		schedule.workers, schedule.lent = schedule.workers-1, 1
	}
	result, s.steps, err = this(s.job, schedule)
	return result, err
}

// finish does the last stage. A large one may have had a head start, so with
// or without one it is charged the price of its forecast, and may have every worker.
func (s *series[T]) finish(last stage[T], forecast float64) (result T, err error) {
	if s.ahead == nil && s.steps <= helpAfter {
		return s.build(last, nil)
	}
	h := s.ahead
	if h != nil {
		h.alone.Store(false)
	}
	if err := s.job.Spend(price(forecast)); err != nil {
		return result, err
	}
	if h != nil {
		<-h.done
		return h.result, h.err
	}
	part := s.job.Prepaid()
	defer part.Cancel()
	result, _, err = last(part, s.schedule)
	return result, err
}

func (s *series[T]) begin(last stage[T]) {
	h, schedule := &headStart[T]{done: make(chan struct{})}, s.schedule
	h.alone.Store(true)
	scope, end := s.job.Scope()
	h.part, h.end = scope.Prepaid(), end
	s.ahead, schedule.alone = h, &h.alone
	go func() {
		defer close(h.done)
		h.result, _, h.err = last(h.part, schedule)
	}()
}

// close stops a last stage that is still running.
func (s *series[T]) close() {
	if h := s.ahead; h != nil {
		h.part.Cancel()
		<-h.done
		h.end()
		s.ahead = nil
	}
}
