package exact

import (
	"sort"

	"github.com/lastbean/lastbean/internal/base/run"
)

const (
	// stageRatio is how many times the steps of one stage the next may take, as in a series of diagrams.
	stageRatio = 3.2

	// A series whose last tablebase fits will surely come to its goal. So its strides
	// are long, and the earlier stages add only a sixteenth to the steps of the last.
	lastRatio, sureRatio = 20, 5

	// leeway lets a stride be a little long, which is better than two short ones.
	leeway = 1.5

	// A stage looks ahead to those that take so many times its steps.
	viewRatio = 150

	// A last stage of at most so many steps needs none before it. A diagram's forecast runs high.
	briefSteps, briefDiagram = 2e8, 1e9
)

// A stage is the size that a tablebase should answer next.
type stage struct {
	size     int  // 0 if none fits
	end      int  // the largest size in view that fits
	lastNext bool // the next is the goal, and the two fit side by side
}

// nextStage sizes a tablebase. If the goal is in view, or the largest size that fits the memory,
// the strides are measured back from there. Otherwise it takes the size that was proposed.
func (t tables) nextStage(job *run.Job, proposed int, memory int64) stage {
	fits := func(size int) bool { return job.Err() == nil && t.fits(size, memory) }
	furthest := max(briefSteps, viewRatio*t.steps(proposed))
	s := stage{size: proposed, end: t.largest(t.Size, func(size int) bool { return t.steps(size) <= furthest })}
	switch {
	case t.Done == t.Goal: // It is no series.
		if !fits(proposed) {
			return stage{}
		}
		return s
	case !fits(s.end):
		s.end = t.largest(s.end-1, fits)
		if s.end == t.Done {
			return stage{}
		}
	case s.end < t.Goal:
		return s
	}
	first, ratio := stageRatio, stageRatio
	if s.end == t.Goal {
		first, ratio = lastRatio, sureRatio
	}
	done, last := t.steps(t.Done), t.steps(s.end)
	if last <= max(briefSteps, leeway*first*done) {
		return stage{size: s.end, end: s.end}
	}
	steps := last / first
	s.lastNext = s.end == t.Goal && t.fits(s.end, memory/2)
	for steps > leeway*ratio*done {
		steps, s.lastNext = steps/ratio, false
	}
	s.size = max(t.Done+1, t.largest(s.end, func(size int) bool { return t.steps(size) <= steps }))
	s.lastNext = s.lastNext && s.size < s.end
	return s
}

// fits says whether a tablebase fits in the memory. That takes a while to work out,
// and is not in doubt if there is a byte for each step.
func (t tables) fits(size int, memory int64) bool {
	return t.steps(size) <= float64(memory) || t.fitted(size, memory) != nil
}

// largest is the last size up to most that passes a test which all smaller ones pass, and at least Done.
func (t tables) largest(most int, passes func(size int) bool) int {
	return t.Done + sort.Search(max(0, most-t.Done), func(i int) bool { return !passes(t.Done + 1 + i) })
}
