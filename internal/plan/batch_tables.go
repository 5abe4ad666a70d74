package plan

import (
	"cmp"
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

// worthValuing says whether to find the nim-value of a position whose heaps are not separate.
func (b *batch) worthValuing(p number.Position) bool {
	switch {
	case b.game.Play == rules.Misere || b.game.Separate() || b.game.Draws() || b.detail.NimValues == IfFree:
		return false
	case b.detail.NimValues == Always:
		return true
	case b.job.Err() != nil:
		return false
	}
	n := b.game.need(onePosition, p, true)
	if s, known := recall[valuer](b.inquiry, n); known && s.Method().Kind != ByExact {
		return true
	}
	all := b.estimates(n)
	return len(all) > 0 && all[0].Steps <= nimValueSteps && all[0].Bytes <= float64(b.job.Memory()/2)
}

// A sharing is the way to the tables of many positions.
type sharing struct {
	estimate // of the box, or with no engine the sum of those for each
	cases    []*positionCase
	corners  []tuple.Position // of those cases
	box      *need            // that holds them all, if it takes less work than a box for each
	tooLarge *positionCase    // the first for which no engine will do
}

// sharing looks at the open cases that are valued, or at those that are not.
func (b *batch) sharing(valued bool) (s sharing) {
	var corner tuple.Position
	alike := true
	for i := 0; i < len(b.cases) && b.job.Err() == nil; i++ {
		c := &b.cases[i]
		if !c.open() || c.valued != valued {
			continue
		}
		n := b.need(c, valued)
		if _, known := recall[judge](b.inquiry, n); known {
			continue
		}
		cheapest, err := b.cheapest(n)
		if err != nil {
			s.tooLarge = cmp.Or(s.tooLarge, c)
			continue
		}
		if corner == nil {
			corner = slices.Clone(n.corner)
		}
		s.Steps += cheapest.Steps
		s.cases, s.corners = append(s.cases, c), append(s.corners, n.corner)
		alike = alike && len(corner) == len(n.corner)
		for i := 0; i < len(corner) && alike; i++ {
			corner[i] = max(corner[i], n.corner[i])
		}
	}
	if alike && corner != nil {
		all := b.game.need(allPositions, corner.Numbers(), valued)
		if cheapest, err := b.cheapest(all); err == nil && cheapest.Steps < s.Steps {
			s.estimate, s.box = cheapest, &all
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

func (b *batch) share(s sharing) error {
	if s.box == nil {
		return nil
	}
	if searched := b.searchFirst(*s.box, s.estimate, s.corners...); searched != nil {
		for _, c := range s.cases {
			c.judge = searched
		}
		return nil
	}
	s.box.grown = b.grown
	_, err := find[judge](b.inquiry, *s.box, computation{})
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
