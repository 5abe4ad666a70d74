package diagram

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
)

const (
	// MaxBits is the most binary digits that [Binary] takes.
	MaxBits = 36
	// LargestHeap is the largest heap that a diagram takes.
	LargestHeap = 100_000
	// MaxLines is the largest heap that [Progress.Lines] takes, in a game whose single
	// heaps need no diagram.
	MaxLines = 1_000_000_000
	// MaxOptions is the most options that the heaps of a diagram have in all.
	MaxOptions = 1 << 27
	// MaxWildBeans is the most beans that a position may have, not counting
	// FreeBeans in each heap, unless the game is easy. It is easy if its heaps up
	// to probeHeap, in any numbers that the position allows, take at most
	// probeSteps.
	MaxWildBeans = 1000
	// FreeBeans is how many beans of each heap do not count towards
	// MaxWildBeans. Small heaps are cheap in any number.
	FreeBeans = 10

	probeHeap  = 48
	probeSteps = 4_000_000
)

// Solve finds the P-positions within the bounds.
func Solve(job *run.Job, r rules.Ruleset, b Bounds) (*Set, error) {
	heaps := b.Beans / max(1, int(b.largest()))
	if b.Heaps > 0 {
		heaps = min(heaps, b.Heaps)
	}
	if err := admit(job, r, b, heaps*max(0, int(b.largest())-FreeBeans)); err != nil {
		return nil, err
	}
	s, _, err := build(job, r, b, b.largest(), reporting(job, nil))
	if err != nil {
		return nil, err
	}
	s.bounds = b
	return s, nil
}

// Outcomes gives the outcomes of the positions from one shared computation.
// They are Unknown where the work was stopped or refused.
func Outcomes(job *run.Job, r rules.Ruleset, asked []rules.Position, choose Chooser) ([]rules.Outcome, error) {
	outcomes := make([]rules.Outcome, len(asked))
	beans, order := make([]int, len(asked)), make([]int, len(asked))
	for i, p := range asked {
		if err := checkHeap(p.Largest()); err != nil {
			return outcomes, err
		}
		order[i], beans[i] = i, largeBeans(p)
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(beans[i], beans[j]) })
	if len(asked) > 0 {
		if err := admit(job, r, whole{positions(asked)}, slices.Max(beans)); err != nil {
			return outcomes, err
		}
	}
	// Small positions go first, in tiers that halve, so that a stop keeps them.
	for len(order) > 0 {
		most := beans[order[len(order)-1]]
		for most > 64 && most/2 >= beans[order[0]] {
			most /= 2
		}
		var tier positions
		for len(tier) < len(order) && beans[order[len(tier)]] <= most {
			tier = append(tier, asked[order[len(tier)]])
		}
		found, err := tier.outcomes(job, r, choose)
		if err != nil {
			return outcomes, err
		}
		for i, outcome := range found {
			outcomes[order[i]] = outcome
		}
		order = order[len(tier):]
	}
	return outcomes, nil
}

func (ps positions) outcomes(job *run.Job, r rules.Ruleset, choose Chooser) ([]rules.Outcome, error) {
	if outcomes, err := ps.unsplit(job, r); outcomes != nil || err != nil {
		return outcomes, err
	}
	job, end := workspace(job)
	defer end()
	q, err := ps.question(job, r)
	if err != nil {
		return nil, err
	}
	choice, part := choose.choose(job, q), job
	if choice.Begin == nil && q.isPriced(job) {
		if err := job.Spend(price(q.Diagrams.At(q.Size))); err != nil {
			return nil, err
		}
		part = job.Prepaid()
		defer part.Cancel()
	}
	a, err := q.answer(part, choice, reporting(job, func(trial *run.Job) { ps.rehearse(trial, r, choose) }))
	return a.outcomes, err
}

// unsplit gives the outcomes if the positions are single heaps that need no diagram, and else nil.
func (ps positions) unsplit(job *run.Job, r rules.Ruleset) ([]rules.Outcome, error) {
	if slices.ContainsFunc(ps, func(p rules.Position) bool { return len(p) > 1 }) {
		return nil, nil
	}
	single := NewProgress(r, nil)
	ignore := func(rules.Heap, []rules.Outcome) error { return nil }
	if err := single.unsplit(job, ps.largest(), ignore); err != nil || single.done() < ps.largest() {
		return nil, err
	}
	outcomes := make([]rules.Outcome, len(ps))
	for i, p := range ps {
		outcomes[i] = single.Outcomes[p.Largest()]
	}
	return outcomes, nil
}

func (ps positions) question(job *run.Job, r rules.Ruleset) (*Question, error) {
	p, err := newPlan(job, r, whole{ps}, ps.largest())
	if err != nil {
		return nil, err
	}
	size := int(p.budget)
	return &Question{Size: size, Done: size, Goal: size, plan: p, asked: ps, read: ps.read}, nil
}

// rehearse solves the positions on a small scale that grows, and reports each
// one's largest heap, for a forecast.
func (ps positions) rehearse(job *run.Job, r rules.Ruleset, choose Chooser) {
	largest := ps.largest()
	for top := rules.Heap(1); top < largest; top += 1 + top/16 {
		scaled := make(positions, len(ps))
		for i, p := range ps {
			heaps := slices.Clone(p)
			for j := range heaps {
				heaps[j] = heaps[j] * top / largest
			}
			scaled[i] = rules.NewPosition(heaps...)
		}
		part, end := workspace(job)
		q, err := scaled.question(part, r)
		if err == nil {
			_, err = q.answer(part, choose.choose(part, q), allWorkers(part))
		}
		end()
		if err != nil || job.Err() != nil {
			return
		}
		job.Report("the largest heap", int64(top), int64(largest))
	}
}

func (ps positions) read(s *Set) []rules.Outcome {
	outcomes := make([]rules.Outcome, len(ps))
	for i, p := range ps {
		outcomes[i] = s.walk(p)
	}
	return outcomes
}

func largeBeans(p rules.Position) (beans int) {
	for _, h := range p {
		beans += max(0, int(h)-FreeBeans)
	}
	return beans
}

func reporting(job *run.Job, rehearsal func(*run.Job)) schedule {
	schedule := allWorkers(job)
	schedule.progress = func(done, total int64) error {
		job.ReportParts("heap sizes", done, total, rehearsal)
		return nil
	}
	return schedule
}

func checkHeap(h rules.Heap) error {
	if h > LargestHeap {
		return refusal.Errorf("a heap of %d is too large for the exact misère engine: the limit is %d", h, LargestHeap)
	}
	return nil
}

// admit refuses a demand that is hopeless. One worker runs the probe, so that
// the verdict is the same every time.
func admit(job *run.Job, r rules.Ruleset, d demand, beans int) error {
	if err := checkHeap(d.largest()); err != nil || beans <= MaxWildBeans {
		return err
	}
	probe := job.Allow(probeSteps * stepCost)
	defer probe.Cancel()
	_, _, err := build(probe, r, d, min(d.largest(), probeHeap), schedule{workers: 1})
	if errors.Is(err, context.Canceled) && job.Err() == nil {
		return refusal.Errorf("too many beans for the exact misère engine: in a game as hard as this the limit is %d, "+
			"not counting %d of each heap, and this needs %d; try fewer or smaller heaps",
			MaxWildBeans, FreeBeans, beans)
	}
	return err
}

// build solves the heaps of a demand up to top, and says how many steps it took.
func build(job *run.Job, r rules.Ruleset, d demand, top rules.Heap, schedule schedule) (*Set, int64, error) {
	job, end := workspace(job)
	defer end()
	p, err := newPlan(job, r, d, top)
	if err != nil {
		return nil, 0, err
	}
	w, err := newEngine(job, p, schedule)
	if err != nil {
		return nil, 0, err
	}
	s, err := w.run()
	return s, w.steps.Load(), err
}

// workspace is a scope whose memory is all garbage once it ends.
func workspace(job *run.Job) (part *run.Job, end func()) {
	part, endPart := job.Scope()
	available := job.Available()
	return part, func() {
		used := available - job.Available()
		endPart()
		job.Dropped(used)
	}
}
