// Package run is the one lifecycle of long work. A [Job] is a context that
// also carries a memory account, a number of threads and a place to report
// progress. An engine polls Err, or Spend if the planner counts its steps, calls
// Reserve before each large allocation, and returns the error of either together
// with whatever it had finished.
package run

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

// ErrMemory says that the work needed more memory than its limit.
var ErrMemory = errors.New("the memory limit was reached")

// ErrUndecided says that a position of a game with draws depends on what lies past the horizon.
var ErrUndecided = errors.New("undecided")

// Stopped says whether err ended work early without anything being wrong: a
// deadline, a cancellation, the memory limit or the horizon.
func Stopped(err error) bool {
	return errors.Is(err, ErrMemory) || errors.Is(err, ErrUndecided) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Limits bound a job. The zero value means the defaults.
type Limits struct {
	Memory  int64 // bytes; 0 means DefaultMemory
	Threads int   // 0 means every core
	Horizon int64 // the largest heap that is looked at where there are draws; 0 leaves it to the search

	// Progress is never called concurrently. A total of 0 is unknown.
	Progress func(task string, done, total int64)
}

// A Job is one question's share of the machine. It is safe for concurrent use.
type Job struct {
	context.Context
	*account
	parent  *Job
	cancel  func()       // nil unless it is a part of a job
	meter   Meter        // nil if nobody counts its steps
	bounded bool         // it has a limit of its own, on time or steps
	held    atomic.Int64 // reserved through this job and its scopes
}

// account is what a job shares with its scopes.
type account struct {
	limits     Limits
	used       atomic.Int64
	reporting  chan struct{} // a lock; a mutex would stall the false clock of testing/synctest
	forecaster *forecaster   // nil if nobody listens
}

// Start begins a job. There is nothing to close.
func Start(ctx context.Context, limits Limits) *Job {
	if limits.Memory <= 0 {
		limits.Memory = DefaultMemory()
	}
	limits.Memory = min(limits.Memory, MostMemory())
	if limits.Threads <= 0 {
		limits.Threads = runtime.GOMAXPROCS(0)
	}
	shared := &account{limits: limits, reporting: make(chan struct{}, 1), forecaster: newForecaster(ctx)}
	return &Job{Context: ctx, account: shared}
}

// Scope begins a part of the job. Calling end cancels the part and gives back
// all the memory that it still holds.
func (j *Job) Scope() (part *Job, end func()) {
	return j.scope(context.WithCancel(j.Context))
}

// Within is Scope with a time limit of its own. When the part stops with
// [context.DeadlineExceeded] and j.Err is nil, only the part's time is up.
func (j *Job) Within(limit time.Duration) (part *Job, end func()) {
	part, end = j.scope(context.WithTimeout(j.Context, limit))
	part.bounded = true
	return part, end
}

func (j *Job) scope(ctx context.Context, cancel func()) (*Job, func()) {
	part := &Job{Context: ctx, account: j.account, parent: j, cancel: cancel, meter: j.meter, bounded: j.bounded}
	return part, func() {
		cancel()
		part.Release(part.held.Load())
	}
}

// Cancel asks the work in a part to stop. Unlike a scope's end, it may be
// called while that work still holds memory.
func (j *Job) Cancel() { j.cancel() }

// Reserve counts bytes against the memory limit, or returns [ErrMemory] and
// counts nothing.
func (j *Job) Reserve(bytes int64) error {
	if bytes < 0 || bytes > j.limits.Memory { // negative after an overflow
		return ErrMemory
	}
	if j.used.Add(bytes) > j.limits.Memory {
		j.used.Add(-bytes)
		return ErrMemory
	}
	j.hold(bytes)
	return nil
}

// Release gives back bytes that Reserve counted.
func (j *Job) Release(bytes int64) {
	j.used.Add(-bytes)
	j.hold(-bytes)
}

func (j *Job) hold(bytes int64) {
	for ; j != nil; j = j.parent {
		j.held.Add(bytes)
	}
}

// Memory is the job's whole memory limit, in bytes.
func (j *Job) Memory() int64 { return j.limits.Memory }

// Available is how many more bytes Reserve would grant.
func (j *Job) Available() int64 { return j.limits.Memory - j.used.Load() }

// Horizon is that of the job's limits.
func (j *Job) Horizon() int64 { return j.limits.Horizon }

// Threads is how many goroutines may compute at once.
func (j *Job) Threads() int { return j.limits.Threads }

// Report says how far a task has come. A total of 0 is unknown. The time and memory
// that it takes to come so far should grow smoothly, since a forecast is made of them.
func (j *Job) Report(task string, done, total int64) { j.reportGrowth(task, done, total, false) }

// ReportStages is Report for a task that answers ever larger questions, whose growth may itself be growing.
func (j *Job) ReportStages(task string, done, total int64) { j.reportGrowth(task, done, total, true) }

func (j *Job) reportGrowth(task string, done, total int64, mayRise bool) {
	forecast := ""
	j.report(task, done, total, func(f *forecaster) {
		if total == 0 {
			return
		}
		g := f.observe(task, done, total)
		if g != nil && j.openEnded() && time.Since(g.started) >= forecastAfter {
			g.mayRise = mayRise
			forecast = g.forecast(j.Memory(), 1)
		}
	})
	j.say(forecast)
}

// ReportParts is Report for parts so unequal that they say nothing of the time to
// come. For a forecast it may call rehearsal, if that is not nil, which should
// answer ever larger questions like this one until its job stops, and report their sizes.
func (j *Job) ReportParts(task string, done, total int64, rehearsal func(*Job)) {
	wanted, due := rehearsal != nil && j.openEnded(), false
	j.report(task, done, total, func(f *forecaster) {
		due = wanted && !f.rehearsed && time.Since(f.started) >= rehearseAfter
		f.rehearsed = f.rehearsed || due
	})
	if due {
		j.rehearse(rehearsal)
	}
}

func (j *Job) report(task string, done, total int64, follow func(*forecaster)) {
	if j.limits.Progress == nil && j.forecaster == nil {
		return
	}
	j.reporting <- struct{}{}
	defer func() { <-j.reporting }()
	if j.limits.Progress != nil {
		j.limits.Progress(task, done, total)
	}
	if f := j.forecaster; f != nil {
		f.peak = max(f.peak, j.used.Load())
		follow(f)
	}
}
