package plan

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/lastbean/lastbean/internal/base/run"
)

// A competitor's turns double from the first to the longest.
const (
	firstTurn   = 1e5
	longestTurn = 5e7
)

// A competitor is one way to answer a question.
type competitor struct {
	run       func(*run.Job) (won bool, err error)
	allowance int64
	wait      int64 // it starts once the competitors before it have ended, or taken this many steps

	// The competition's lock guards the rest, until the competition is over.
	competition *competition
	place       int // in the list
	state       state
	job         *run.Job
	steps       int64 // since the competition began, the wait included
	turnEnd     int64
	shares      bool // it can use every thread, so none that has taken more steps runs beside it

	won       bool
	err       error
	exhausted bool // its allowance ran out
	crowded   bool // it ran out of memory while another held some
}

type state uint8

const (
	waiting state = iota // for the competitors before it
	ready                // for a thread
	running
	ended
)

// A competition is won by the competitor that answers in the fewest steps. The job's threads go
// to the competitors that have taken the fewest so far, a turn at a time. One that
// answers must wait until each other has ended or has taken more steps than it did.
type competition struct {
	mu          sync.Mutex
	changed     sync.Cond
	competitors []*competitor
	threads     int
}

// winnerAmong returns the winner, or nil. The last competitor runs on the caller's goroutine,
// so it may call back. If the job stops, the best that had answered is the winner.
func winnerAmong(job *run.Job, competitors []*competitor) *competitor {
	c := &competition{competitors: competitors, threads: job.Threads()}
	c.changed.L = &c.mu
	for i, r := range competitors {
		r.competition, r.place, r.job = c, i, job.Metered(r)
		defer r.job.Cancel()
		if r.wait == 0 {
			r.state = ready
		}
	}
	var others sync.WaitGroup
	for i, r := range competitors {
		if i < len(competitors)-1 {
			others.Go(r.compete)
		} else {
			r.compete()
		}
	}
	others.Wait()

	var winner *competitor
	for _, r := range competitors {
		if r.won && (winner == nil || r.ahead(winner)) {
			winner = r
		}
	}
	for _, r := range competitors {
		if winner == nil && r.crowded {
			r.attempt(job)
			if r.won {
				winner = r
			}
		}
	}
	return winner
}

// ahead says whether r comes before another competitor, by their steps.
func (r *competitor) ahead(other *competitor) bool {
	return r.steps < other.steps || r.steps == other.steps && r.place < other.place
}

func (r *competitor) needsThreadBefore(other *competitor) bool {
	return (r.state == ready || r.state == running) && r.ahead(other)
}

func (r *competitor) compete() {
	c := r.competition
	c.mu.Lock()
	r.start()
	r.awaitTurn()
	beaten := r.beaten()
	c.mu.Unlock()

	if beaten {
		r.err = context.Canceled
	} else {
		r.attempt(r.job)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	r.state = ended
	active := func(o *competitor) bool { return o.state == ready || o.state == running }
	r.crowded = errors.Is(r.err, run.ErrMemory) && slices.ContainsFunc(c.competitors, active)
	for _, other := range c.competitors {
		if other.beaten() {
			other.job.Cancel()
		}
	}
	c.changed.Broadcast()
}

// attempt runs the competitor within its allowance. Others read the result only once it has ended.
func (r *competitor) attempt(job *run.Job) {
	part := job
	if r.allowance < unlimited {
		part = job.Allow(r.allowance)
		defer part.Cancel()
	}
	r.won, r.err = r.run(part)
	r.exhausted = errors.Is(r.err, context.Canceled) && part.Err() != nil && job.Err() == nil
}

// start serves the competitor's wait.
func (r *competitor) start() {
	before := r.competition.competitors[:r.place]
	for slices.ContainsFunc(before, func(o *competitor) bool { return o.state != ended && o.steps < r.wait }) {
		r.competition.changed.Wait()
	}
	for _, o := range before {
		r.steps = max(r.steps, min(o.steps, r.wait))
	}
	r.state = ready
	r.competition.changed.Broadcast()
}

func (r *competitor) beaten() bool {
	return slices.ContainsFunc(r.competition.competitors, func(o *competitor) bool {
		return o.state == ended && o.won && o.ahead(r)
	})
}

// awaitTurn returns when a thread is free and no competitor with fewer steps wants it.
func (r *competitor) awaitTurn() {
	for !r.beaten() {
		before := 0
		for _, o := range r.competition.competitors {
			switch {
			case o.shares && o.needsThreadBefore(r):
				before += r.competition.threads
			case o.state == running || o.needsThreadBefore(r):
				before++
			}
		}
		if before < r.competition.threads {
			break
		}
		r.competition.changed.Wait()
	}
	r.state, r.turnEnd = running, r.steps+min(max(r.steps, firstTurn), longestTurn)
}

// Spend makes a competitor a [run.Meter].
func (r *competitor) Spend(steps int64) {
	r.competition.mu.Lock()
	defer r.competition.mu.Unlock()
	r.steps += steps
	if r.steps >= r.turnEnd && r.contested() {
		r.state = ready
		r.competition.changed.Broadcast()
		r.awaitTurn()
	}
	if r.beaten() {
		r.job.Cancel()
	}
}

// Counting is false once the competitor has outlasted all the others.
func (r *competitor) Counting() bool {
	r.competition.mu.Lock()
	defer r.competition.mu.Unlock()
	return r.contested()
}

// Share leaves a thread to each competitor that has taken fewer steps.
func (r *competitor) Share() (taken int) {
	r.competition.mu.Lock()
	defer r.competition.mu.Unlock()
	r.shares = true
	for _, o := range r.competition.competitors {
		if o.needsThreadBefore(r) {
			taken++
		}
	}
	return taken
}

func (r *competitor) contested() bool {
	return slices.ContainsFunc(r.competition.competitors, func(o *competitor) bool {
		return o != r && (o.state != ended || o.won || r.ahead(o))
	})
}
