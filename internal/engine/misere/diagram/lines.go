package diagram

import (
	"cmp"
	"slices"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// An Emitter is given the outcomes of some single heaps from first on.
type Emitter func(first rules.Heap, outcomes []rules.Outcome) error

// Lines emits the outcomes of the single heaps 1 to last, in order, as they are
// settled. It goes on from p, and adds to it.
func (p *Progress) Lines(job *run.Job, last rules.Heap, emit Emitter) error {
	if last > MaxLines {
		return refusal.Errorf("%d heaps are too many for the exact misère engine: the limit is %d; "+
			"try a shorter range", last, MaxLines)
	}
	if known := min(p.done(), last); known > 0 {
		if err := emit(1, p.Outcomes[1:known+1:known+1]); err != nil {
			return err
		}
	}
	if len(p.Stages) == 0 {
		if err := p.unsplit(job, last, emit); err != nil {
			return err
		}
	}
	if p.done() >= last {
		return nil
	}
	if err := checkHeap(last); err != nil {
		return err
	}
	return p.inStages(job, int(last), emit)
}

// A settled stage has the outcomes of the single heaps from 0.
type settled struct {
	answer
	diagrams Growth // with what it added
}

// inStages settles the heaps up to last by a series of growing questions.
func (p *Progress) inStages(job *run.Job, last int, emit Emitter) error {
	all := allWorkers(job)
	all.progress = func(_, _ int64) error { return p.advance(job, rules.Heap(last)) }
	stages := &series[settled]{job: job, schedule: all}
	defer stages.close()
	var latest settled
	for size, lastNext := p.firstStage(last), false; ; {
		var err error
		if size == last && p.Save == nil { // Only one stage can be saved, and a stop may come at any step.
			latest, err = stages.finish(p.lastStage(int(p.done()), last, latest.diagrams), p.growth(latest).At(last))
			stages.close()
		} else {
			latest, lastNext, err = p.build(stages, size, last, latest.diagrams, lastNext)
		}
		if err != nil {
			return err
		}
		from := p.done() + 1
		p.Outcomes = append(p.Outcomes, latest.outcomes[min(int(from), len(latest.outcomes)):]...)
		if p.done() >= from {
			p.Stages = append(p.Stages, Stage{int(p.done()), latest.steps})
			if err := cmp.Or(p.advance(job, rules.Heap(last)), emit(from, latest.outcomes[from:])); err != nil {
				return err
			}
		}
		switch {
		case int(p.done()) == last:
			return nil
		case lastNext:
			size, lastNext = last, false
		default:
			size, lastNext = nextStage(p.growth(latest), int(p.done()), last)
		}
	}
}

// growth is the costs that say most about the stage after the latest.
func (p *Progress) growth(latest settled) (g Growth) {
	if !latest.tabled && len(latest.diagrams) > 1 {
		return latest.diagrams
	}
	for _, s := range p.Stages {
		g = append(g, Cost{s.Size, float64(s.Steps) * stepCost})
	}
	return g
}

// firstStage is the size to begin with.
func (p *Progress) firstStage(last int) int {
	done := int(p.done())
	if size := p.unfinished.Size; size > done && size <= last {
		return size
	}
	if len(p.Stages) == 0 {
		return min(done+24, last)
	}
	size, _ := nextStage(p.growth(settled{}), done, last)
	return size
}

// build does a stage of about that size, and gives the last a head start if that comes next.
// It says whether it does: that was planned for a diagram, and a table has its own pace.
func (p *Progress) build(
	stages *series[settled], size, last int, diagrams Growth, planned bool,
) (_ settled, lastNext bool, err error) {
	job, end := stages.job.Scope()
	defer end()
	q := p.question(int(p.done()), last, diagrams)
	if err := q.Resize(job, size); err != nil {
		return settled{}, false, err
	}
	choice := p.Choose.choose(job, q)
	lastNext = choice.LastNext || planned && choice.Begin == nil && q.Size < last
	var next stage[settled]
	if lastNext && p.Save == nil {
		next = p.lastStage(q.Size, last, q.Diagrams)
	}
	this := func(job *run.Job, s schedule) (settled, int64, error) { return q.settle(job, choice, s) }
	result, err := stages.build(this, next)
	return result, lastNext, err
}

// lastStage settles the single heaps from 0 to last, or to less if the chooser says so.
func (p *Progress) lastStage(done, last int, diagrams Growth) stage[settled] {
	q := p.question(done, last, diagrams)
	return func(job *run.Job, s schedule) (settled, int64, error) {
		job, end := job.Scope()
		defer end()
		if err := q.Resize(job, last); err != nil {
			return settled{}, 0, err
		}
		return q.settle(job, p.Choose.choose(job, q), s)
	}
}

// question is that of the next stage, once it is given a size.
func (p *Progress) question(done, last int, diagrams Growth) *Question {
	q := &Question{Done: done, Goal: last, Diagrams: diagrams, series: p.Rules}
	if p.Save != nil && p.unfinished.Size <= last { // The work on a larger stage is worth more than this one's.
		q.kept = p
	}
	return q
}

// Resize makes a stage ask about the single heaps from 0 to size. After an error it is as it was.
func (q *Question) Resize(job *run.Job, size int) error {
	if size == q.Size {
		return nil
	}
	top := rules.Heap(size)
	plan, err := newPlan(job, q.series, whole{Bounds{Largest: top, Beans: size, Heaps: 1}}, top)
	if err != nil {
		return err
	}
	q.Size, q.plan, q.asked = size, plan, nil
	q.read = func(s *Set) []rules.Outcome { return s.lines(top) }
	for h := range top + 1 {
		q.asked = append(q.asked, rules.NewPosition(h))
	}
	return nil
}

func (q *Question) settle(job *run.Job, c Choice, s schedule) (settled, int64, error) {
	job, end := workspace(job)
	defer end()
	a, err := q.answer(job, c, s)
	return settled{a, q.Diagrams}, a.steps, err
}

// lines gives the outcomes of the single heaps 0 to top. They all leave the
// path of the empty position once, and then follow a path of no heaps.
func (s *Set) lines(top rules.Heap) []rules.Outcome {
	bare := make([]rules.Outcome, len(s.states))
	bare[0], bare[1] = rules.N, rules.P
	var rest func(n Node) rules.Outcome
	rest = func(n Node) rules.Outcome {
		if bare[n] == rules.Unknown {
			bare[n] = rest(s.kids[s.states[n].first])
		}
		return bare[n]
	}
	outcomes, n := make([]rules.Outcome, top+1), s.root
	for h := top; h > 0; h-- {
		outcomes[h], n = rest(s.Child(n, h, 1)), s.Child(n, h, 0)
	}
	for h := range s.equal {
		outcomes[h] = s.walk(rules.Position{h})
	}
	outcomes[0] = rules.N
	return outcomes
}

// unsplit settles and emits single heaps for as long as their outcomes follow
// from those of smaller single heaps.
func (p *Progress) unsplit(job *run.Job, last rules.Heap, emit Emitter) error {
	job, end := job.Scope()
	defer end()
	lines, steps := p.Outcomes, 0
	flush := func() error {
		first := p.done() + 1
		p.Outcomes = lines
		if p.done() < first {
			return nil
		}
		return cmp.Or(p.advance(job, last), emit(first, slices.Clip(lines[first:])))
	}
	var outcome rules.Outcome
	var moves int
	try := func(o rules.Option) bool {
		moves++
		if len(o) > 1 {
			outcome = rules.Unknown
		} else if lines[o.Largest()] == rules.P {
			outcome = rules.N
		}
		return outcome != rules.N
	}
	for h := p.done() + 1; h <= last; h++ {
		outcome, moves = rules.P, 0
		if err := p.Rules.Each(job, h, try); err != nil {
			return cmp.Or(flush(), err)
		}
		if moves == 0 {
			outcome = rules.N
		} else if outcome == rules.Unknown {
			break
		}
		lines = append(lines, outcome)
		steps += moves + 8
		if steps > pollEvery {
			// Appending holds up to three copies at once.
			grown := 3 * int64(len(lines)-len(p.Outcomes))
			if err := cmp.Or(flush(), job.Spend(4*int64(steps)), job.Reserve(grown)); err != nil {
				return err
			}
			steps = 0
		}
	}
	return flush()
}
