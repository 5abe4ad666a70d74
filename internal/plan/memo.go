package plan

import (
	"errors"
	"slices"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/engine/tuple/box"
	"github.com/lastbean/lastbean/internal/engine/tuple/memo"
	"github.com/lastbean/lastbean/internal/game/number"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/tuple"
)

const memoWords = "a search of every position that can follow"

// memoEngine serves any rules. Its table is filled only as it is read.
func memoEngine() engine {
	const positionBytes = 48
	return engine{
		name: memoWords,
		cost: func(n need) (box.Cost, bool) {
			positions, options := n.reach()
			cost := box.Cost{Steps: 30 * positions * (options + 4), Bytes: positionBytes * positions}
			if !n.game.BuiltIn() {
				// This is only a guess, so nothing is refused for it.
				if !n.closed {
					positions = n.corner.Cells() / 2
				}
				cost.Steps = min(ownSteps(positions, n.corner.Beans()), maxEngineSteps)
			}
			return cost, true
		},
		fill: func(in *inquiry, _ *run.Job, n need) (judge, error) {
			return in.memo(n.nimValues), nil
		},
	}
}

// memo is the question's plain search, for nim-values or for winners.
func (in *inquiry) memo(nimValues bool) *memoised {
	i := 0
	if nimValues {
		i = 1
	}
	if in.memos[i] == nil {
		in.memos[i] = &memoised{game: in.game, whole: in.job, nimValues: nimValues}
		in.memos[i].start(in.game.memos[i].Swap(nil))
	}
	return in.memos[i]
}

// searchFirst gives the plain search a share of the steps of another engine for a need, and returns
// it if those take it through all that can follow the positions, or else nil. No formula shows that
// a user's rules keep to a small part of their box, as Chomp's keep its rows in order.
func (in *inquiry) searchFirst(n need, instead estimate, positions ...tuple.Position) judge {
	if in.game.BuiltIn() || instead.engine == nil || instead.engine.name == memoWords {
		return nil
	}
	// A call of the rules lists all its options before any is counted, so one must be a small part of the share.
	const leastCalls = 16
	allowed := instead.Steps / engineShare
	if l := n.layout(); l == nil || leastCalls*memo.OptionSteps*l.Options > allowed {
		return nil
	}
	m := in.memo(true) // One for winners would leave out positions that the winning moves need.
	trial := m.job.Allow(int64(allowed))
	defer trial.Cancel()
	for _, p := range positions {
		if _, err := m.search.Value(trial, p); err != nil {
			if errors.Is(err, run.ErrMemory) || float64(in.job.Available()) < instead.Bytes {
				m.restart()
			}
			return nil
		}
	}
	return m
}

// ownSteps guesses what a user's rules take on so many positions, of up to so many beans.
func ownSteps(positions, beans float64) float64 { return positions * (200 + 10*beans) }

// reach is about how many positions a search keeps for a need, and how many options each
// has. Of a user's rules, only the positions that are asked for are known.
func (n need) reach() (positions, options float64) {
	builtin, ok := n.game.Tuple.(tuple.Builtin)
	if !ok {
		return n.asked, 0
	}
	positions, options = builtin.Reach(n.corner)
	positions = max(n.fromEachStart(positions, n.corner), min(n.asked, n.corner.Cells())/2)
	if n.closed && len(n.corner) > 0 {
		_, options = builtin.Reach(slices.Repeat(tuple.Position{n.corner[0]/len(n.corner) + 1}, len(n.corner)))
		positions = min(positions, 4*n.asked)
	}
	return positions, options
}

// fromEachStart bounds the positions of a box that follow any of a need's starts, if so many follow one.
func (n need) fromEachStart(positions float64, corner tuple.Position) float64 {
	return max(positions, min(float64(n.starts)*positions, corner.Cells()))
}

// memoised is the plain search. Unlike other solutions it changes, so it belongs to one question.
type memoised struct {
	game      *Game
	nimValues bool
	whole     *run.Job

	search *memo.Search
	job    *run.Job // which holds its memory
	end    func()
}

// start goes on with an earlier search, if that is not nil and there is memory for it.
func (m *memoised) start(earlier *memo.Search) {
	m.job, m.end = m.whole.Scope()
	m.search = earlier
	if earlier == nil || m.job.Reserve(earlier.Bytes()) != nil {
		m.search = memo.NewSearch(m.game.Tuple, m.game.Play, !m.nimValues)
	}
}

// restart forgets all, and gives back its memory.
func (m *memoised) restart() {
	m.end()
	m.start(nil)
}

func (*memoised) Method() Method { return Method{ByExact, memoWords} }

func (m *memoised) covers(n need) bool { return n.corner != nil && (m.nimValues || !n.nimValues) }

func (m *memoised) cell(p tuple.Position) (uint32, error) {
	value, err := m.search.Value(m.job, p)
	if errors.Is(err, run.ErrMemory) { // the next position may need less
		m.restart()
	}
	return value, err
}

func (m *memoised) outcome(_ *run.Job, p number.Position) (rules.Outcome, error) {
	return cellOutcome(m, p)
}

func (m *memoised) nimValue(_ *run.Job, p number.Position) (number.Number, error) {
	return cellValue(m, p)
}
