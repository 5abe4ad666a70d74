package run

import (
	"context"
	"sync/atomic"
)

// A Meter counts the steps of a part of a job. A step is about a nanosecond of
// one core, but it is counted and never timed: the same work takes the same steps
// on every machine.
type Meter interface {
	// Spend counts steps. It may wait for the part's turn, or cancel the part.
	Spend(steps int64)

	// Counting says whether the steps can still decide anything.
	Counting() bool

	// Share is told that the part can use every thread. It says how many others need first.
	Share() (taken int)
}

// Metered begins a part of the job whose steps go to a meter. Unlike a scope, it
// leaves the memory that it holds with the job when it is cancelled.
func (j *Job) Metered(m Meter) *Job {
	part, _ := j.scope(context.WithCancel(j.Context))
	part.meter = m
	return part
}

// Allow begins a metered part that is cancelled once it passes so many steps. So
// if it has stopped and the job has not, its steps ran out. Cancel it when it is done.
func (j *Job) Allow(steps int64) *Job {
	a := &allowance{outer: j.meter}
	a.left.Store(steps)
	a.part = j.Metered(a)
	a.part.bounded = true
	return a.part
}

type allowance struct {
	part  *Job
	outer Meter // nil if there is none
	left  atomic.Int64
}

func (a *allowance) Counting() bool { return true }

func (a *allowance) Share() int { return taken(a.outer) }

func (a *allowance) Spend(steps int64) {
	left := a.left.Add(-steps)
	if left < 0 {
		a.part.Cancel()
	}
	if spent := min(steps, steps+left); a.outer != nil && spent > 0 {
		a.outer.Spend(spent)
	}
}

// Prepaid begins a part whose steps are not counted, since the job is charged a forecast
// of them instead. So they may depend on its threads. Cancel it when it is done.
func (j *Job) Prepaid() *Job { return j.Metered(prepaid{j.meter}) }

type prepaid struct {
	outer Meter // nil if there is none
}

func (prepaid) Spend(int64)    {}
func (prepaid) Counting() bool { return false }
func (p prepaid) Share() int   { return taken(p.outer) }

// Share says that the work can use every thread, and gives how many it may have now.
func (j *Job) Share() int { return max(1, j.Threads()-taken(j.meter)) }

// taken is Share for a meter that may be nil.
func taken(m Meter) int {
	if m == nil {
		return 0
	}
	return m.Share()
}

// Spend counts work that was done or is about to be, and returns Err.
func (j *Job) Spend(steps int64) error {
	if j.meter != nil {
		j.meter.Spend(steps)
	}
	return j.Err()
}

// Counted says whether the job's steps may decide something. While they may, they
// must come out the same with any number of threads.
func (j *Job) Counted() bool { return j.meter != nil && j.meter.Counting() }
