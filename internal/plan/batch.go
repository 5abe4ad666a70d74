package plan

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/number"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// AnalyseAll works on many positions together, and emits the analysis of each, in order. A
// position that is refused or stopped does not end the others; an error from emit does.
func (g *Game) AnalyseAll(
	job *run.Job, positions []number.Position, detail Detail, emit func(Analysis, error) error,
) error {
	b := g.newBatch(job, positions, detail)
	defer b.end()
	b.prepare()
	for i := range b.cases {
		if err := emit(b.analyse(&b.cases[i])); err != nil {
			return err
		}
	}
	return nil
}

// A batch is positions on their way to an analysis.
type batch struct {
	*inquiry
	detail Detail
	cases  []positionCase
	grown  func(*run.Job, judge) error // as in a need
}

// A positionCase is open until it has a judge or an error.
type positionCase struct {
	position number.Position
	valued   bool // its nim-value is to be found, though its heaps are not separate
	judge    judge
	err      error
}

func (c *positionCase) open() bool { return c.judge == nil && c.err == nil }

// A nearJudge can share its work among positions that differ little.
type nearJudge interface {
	solution
	near(job *run.Job, positions []number.Position) []judge
}

// newBatch checks the positions. It must be ended.
func (g *Game) newBatch(job *run.Job, positions []number.Position, detail Detail) *batch {
	b := &batch{inquiry: g.inquire(job), detail: detail, cases: make([]positionCase, len(positions))}
	for i, p := range positions {
		if start, err := g.Start(p); err != nil {
			b.cases[i] = positionCase{position: p, err: err}
		} else {
			b.cases[i] = positionCase{position: start}
		}
	}
	b.chooseValued()
	if s, ok := firstOf[nearJudge](b.known); ok && detail.near {
		for i, near := range s.near(job, positions) {
			b.cases[i].judge = near
		}
	}
	return b
}

func (b *batch) need(c *positionCase, nimValues bool) need {
	n := b.game.need(onePosition, c.position, nimValues)
	n.allMoves = b.detail.AllMoves
	return n
}

// prepare does the work that the positions share.
func (b *batch) prepare() {
	switch {
	case b.game.Draws():
		b.workBack()
	case b.game.separateNormal():
		b.largestFirst()
	case b.game.separateMisere():
		b.settleExactly()
	case len(b.cases) > 1:
		b.shareTables()
	}
}

// openCases closes the cases that known solutions cover, and returns the others.
func (b *batch) openCases() []*positionCase { return b.stillOpen(b.allCases()) }

func (b *batch) allCases() (all []*positionCase) {
	for i := range b.cases {
		all = append(all, &b.cases[i])
	}
	return all
}

func (b *batch) stillOpen(cases []*positionCase) []*positionCase {
	return slices.DeleteFunc(cases, func(c *positionCase) bool {
		if c.open() {
			c.judge, _ = recall[judge](b.inquiry, b.need(c, false))
		}
		if c.open() && b.game.Play == rules.Misere {
			c.judge = b.game.settled.get(b.job, c.position, b.detail.Moves)
		}
		return !c.open()
	})
}

// largestFirst starts with the largest heap, since the nim-values that reach it serve for all.
func (b *batch) largestFirst() {
	open := b.openCases()
	slices.SortStableFunc(open, func(x, y *positionCase) int { return y.position.Largest().Cmp(x.position.Largest()) })
	for _, c := range open {
		n := b.need(c, false)
		c.judge, c.err = find[judge](b.inquiry, n, computation{})
		if errors.Is(c.err, errUnsolved) && len(c.position.Sorted()) == 1 && b.detail.NimValues != Always &&
			!b.game.BuiltIn() {
			n.topic = singleHeaps // whose winners may have an automaton, though their nim-values have none
			c.judge, c.err = find[judge](b.inquiry, n, computation{})
		}
		c.err = b.game.refuseUnsolved(c.err, c.position.Largest())
	}
}

// judge finds a solution of a case, if preparing gave it none.
func (b *batch) judge(c *positionCase, nimValues bool) (judge, error) {
	exact, isExact := c.judge.(*exactCase)
	switch {
	case isExact && exact.err != nil:
		return b.lastResort(c, exact)
	case c.judge != nil:
		return c.judge, nil
	case c.err != nil && !run.Stopped(c.err):
		return nil, c.err
	}
	n := b.need(c, nimValues)
	if s, ok := recall[judge](b.inquiry, n); ok { // perhaps from what was found before a stop
		return s, nil
	}
	if err := cmp.Or(c.err, b.job.Err()); err != nil {
		return nil, err
	}
	return findAnew[judge](b.inquiry, n, computation{})
}

func (b *batch) analyse(c *positionCase) (Analysis, error) {
	valued := c.valued
	if valued {
		_, known := recall[judge](b.inquiry, b.need(c, false))
		valued = !known // a theorem about winners says more than a table of nim-values
	}
	s, err := b.judge(c, valued)
	if err != nil {
		return Analysis{Position: c.position}, err
	}
	a, err := b.game.analyse(b.job, s, c.position, b.detail)
	if err == nil && b.game.Play == rules.Normal && !b.game.Draws() && a.NimValue == nil {
		err = b.addNimValue(&a, c, s)
	}
	return a, err
}
