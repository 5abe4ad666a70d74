package plan

import (
	"errors"
	"slices"
	"sync"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/number"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/tuple"
)

// nimValueSteps is the most that is spent on a nim-value that can be done without. Those of a
// batch have ten times that.
const nimValueSteps = 2e8

// chooseValued marks the cases whose nim-values are to be found, though their heaps are not separate.
func (b *batch) chooseValued() {
	if b.game.Play == rules.Misere || b.game.Separate() || b.game.Draws() || b.detail.NimValues == IfFree {
		return
	}
	cases := slices.DeleteFunc(b.allCases(), func(c *positionCase) bool { return !c.open() })
	all := b.detail.NimValues == Always
	if !all && len(cases) > 1 {
		box := b.boxOf(cases, true)
		all = box.corner != nil && b.worthValuing(box)
	}
	for _, c := range cases {
		c.valued = all || b.worthValuing(b.need(c, true))
	}
}

func (b *batch) worthValuing(n need) bool {
	if b.job.Err() != nil {
		return false
	}
	if s, known := recall[valuer](b.inquiry, n); known && s.Method().Kind != ByExact {
		return true
	}
	all := b.estimates(n)
	return len(all) > 0 && all[0].Steps <= nimValueSteps && all[0].Bytes <= float64(b.job.Memory()/2)
}

// boxOf is the need for the least box that holds some cases. It has no corner if there is none.
func (b *batch) boxOf(cases []*positionCase, nimValues bool) need {
	corner := slices.Clone(cases[0].position)
	for _, c := range cases {
		if len(c.position) != len(corner) {
			return need{game: b.game, topic: allPositions, nimValues: nimValues}
		}
		for i, h := range c.position {
			corner[i] = number.Max(corner[i], h)
		}
	}
	n := b.game.need(allPositions, corner, nimValues)
	n.starts = len(cases)
	return n
}

// A sharing is the way to the tables of many positions.
type sharing struct {
	estimate // of the box, or with no engine the sum of those for each
	cases    []*positionCase
	box      *need         // that holds them all, if it takes less work than a box for each
	tooLarge *positionCase // the first for which no engine will do
}

// sharing looks at the open cases that are valued, or at those that are not.
func (b *batch) sharing(valued bool) sharing {
	cases := slices.DeleteFunc(b.allCases(), func(c *positionCase) bool {
		if !c.open() || c.valued != valued {
			return true
		}
		_, known := recall[judge](b.inquiry, b.need(c, valued))
		return known
	})
	s := b.sharingOf(cases, valued)
	if s.tooLarge != nil {
		tooLarge := s.tooLarge
		s = b.sharingOf(s.cases, valued)
		s.tooLarge = tooLarge
	}
	return s
}

// sharingOf leaves out the cases that are too large. It adds up the work of a box
// for each only until that passes the work of one for all.
func (b *batch) sharingOf(cases []*positionCase, valued bool) (s sharing) {
	if len(cases) == 0 {
		return s
	}
	box, together := b.boxOf(cases, valued), estimate{}
	if box.corner != nil {
		together, _ = b.cheapest(box)
	}
	for _, c := range slices.Backward(cases) { // The last are most often the largest.
		if b.job.Err() != nil {
			break
		}
		cheapest, err := b.cheapest(b.need(c, valued))
		if err != nil {
			s.tooLarge = c
			continue
		}
		s.Steps, s.cases = s.Steps+cheapest.Steps, append(s.cases, c)
		if together.engine != nil && together.Steps < s.Steps {
			return sharing{estimate: together, cases: cases, box: &box}
		}
	}
	return s
}

// shareTables fills one table for many positions, where that pays.
func (b *batch) shareTables() {
	if values := b.sharing(true); values.Steps <= 10*nimValueSteps || b.detail.NimValues == Always {
		_ = b.share(values) // each position will report a failure for itself
	} else {
		for i := range b.cases {
			b.cases[i].valued = false
		}
	}
	_ = b.share(b.sharing(false))
}

func (b *batch) share(s sharing) (err error) {
	if s.box == nil {
		return nil
	}
	var corners []tuple.Position
	for _, c := range s.cases {
		corners = append(corners, b.need(c, false).corner)
	}
	found := b.searchFirst(*s.box, s.estimate, corners...)
	if found == nil {
		s.box.grown = b.grown
		found, err = find[judge](b.inquiry, *s.box, computation{})
	}
	// Unlike a table, the plain search is not among the known solutions, so each case would choose anew.
	if searched, ok := found.(*memoised); ok {
		for _, c := range s.cases {
			c.judge = searched
		}
	}
	return err
}

// addNimValue completes the analysis that a judge gave, in normal play.
func (b *batch) addNimValue(a *Analysis, c *positionCase, s judge) error {
	if a.Outcome == rules.P {
		a.NimValue = new(number.Number)
	}
	n := b.need(c, true)
	own, free := s.(valuer)
	free = free && own.covers(n)
	if !c.valued && !free {
		return nil
	}
	values := sync.OnceValues(func() (valuer, error) {
		if free {
			return own, nil
		}
		return find[valuer](b.inquiry, n, computation{})
	})
	a.ValueOf = func(p number.Position) (number.Number, error) {
		v, err := values()
		if err != nil {
			return number.Number{}, err
		}
		return v.nimValue(b.job, p)
	}
	a.movesTo = func(target number.Number) MoveLister {
		return func(yield func(number.Move) bool) (bool, error) {
			v, err := values()
			if errors.Is(err, refusal.Err) {
				return false, nil // a theorem said that the position is lost, and no more is known
			} else if err != nil {
				return false, err
			}
			return b.game.movesTo(b.job, v, c.position, target, yield)
		}
	}
	if a.NimValue != nil {
		return nil
	}
	value, err := a.ValueOf(c.position)
	if err != nil {
		return err
	}
	a.NimValue = &value
	if v, _ := values(); v.Method() != a.Method {
		a.ValuedBy = v.Method()
		a.Method.Words += ", and the nim-value by " + v.Method().Words
	}
	return nil
}

// An aimer is a valuer of positions that may have too many options to try.
type aimer interface {
	// aim gives a few positions, of which one is an option that has this nim-value, which is less than that of p.
	aim(p number.Position, value number.Number) []number.Position
}

// maxTried is how many options of a position are tried, if an aimer values them.
const maxTried = 50_000

// movesTo yields the moves that leave a nim-value, as a MoveLister does.
func (g *Game) movesTo(
	job *run.Job, v valuer, p number.Position, target number.Number, yield func(number.Move) bool,
) (bool, error) {
	if s, ok := v.(*automatonSolution); ok {
		return s.movesTo(job, p, target)(yield)
	}
	theorem, aims := v.(aimer)
	found, tried := false, 0
	hits := func(m number.Move) (bool, error) {
		value, err := v.nimValue(job, m.Leaves)
		return err == nil && value.Cmp(target) == 0, err
	}
	all, err := g.movesWhere(job, p, func(m number.Move) (bool, error) {
		tried++
		if aims && tried > maxTried {
			return false, errUnsolved
		}
		hit, err := hits(m)
		found = found || hit
		return hit, err
	})(yield)
	if !errors.Is(err, errUnsolved) {
		return all, err
	}
	own, err := v.nimValue(job, p)
	if err != nil || found || target.Cmp(own) > 0 {
		return false, err
	}
	for _, option := range theorem.aim(p, target) {
		m := number.Move{Leaves: option}
		if legal, _ := g.Legal(job, p, m); !legal {
			continue
		}
		hit, err := hits(m)
		if hit {
			yield(m)
		}
		if hit || err != nil {
			return false, err
		}
	}
	return false, nil
}
