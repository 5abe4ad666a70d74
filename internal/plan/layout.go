package plan

import (
	"context"
	"sync"

	"github.com/lastbean/lastbean/internal/engine/tuple/box"
	"github.com/lastbean/lastbean/internal/engine/tuple/chain"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/tuple"
)

// formulaSteps is about what it takes to find a formula and to split it. A question that is
// likely to take less by listing its options does without.
const formulaSteps = 1e7

// chains remembers a game's moves as package chain has them, for each number of heaps.
type chains struct {
	mu    sync.Mutex
	known map[int]*chain.Moves // nil where there is no formula
}

// chained is nil if the moves on so many heaps must be listed.
func (g *Game) chained(heaps int) *chain.Moves {
	c := &g.With(rules.Normal).chains
	c.mu.Lock()
	moves, known := c.known[heaps]
	c.mu.Unlock()
	if !known {
		// A formula is found or given up within a bounded number of steps, so that needs no way to stop.
		if v := tuple.VectorsOf(g.Tuple); v != nil {
			moves = chain.OfVectors(v)
		} else if formula, err := g.formula(context.Background(), heaps); err == nil {
			moves = chain.OfFormula(formula)
		}
		c.mu.Lock()
		if c.known == nil {
			c.known = map[int]*chain.Moves{}
		}
		c.known[heaps] = moves
		c.mu.Unlock()
	}
	return moves
}

// chained is that of the need's game, or nil if it is not worth looking for.
func (n need) chained() *chain.Moves {
	if tuple.VectorsOf(n.game.Tuple) == nil {
		_, tabulated := tabulateCost(n)
		listing, _ := memoEngine().cost(n)
		least := max(formulaSteps, n.corner.Cells()/64) // no engine passes more cells in a step
		if tabulated || len(n.corner) > chain.MaxHeaps || listing.Steps < least {
			return nil
		}
	}
	return n.game.chained(len(n.corner))
}

// layout is that of a need's box, or nil.
func (n need) layout() *chain.Layout { return n.chained().Fit(n.corner) }

// sieveLayout is that for a sieve, or nil.
func (n need) sieveLayout() *chain.Layout {
	if n.grown == nil {
		return n.chained().FitLongRows(n.corner)
	}
	return n.layout()
}

// informed betters the plain search's guess of what a user's rules take, where they have a layout.
// That shows how many options there are, and whether few positions of the box can follow.
func informed(plain engine) engine {
	const positionSteps, optionSteps = 1000, 100
	e := plain
	e.cost = func(n need) (box.Cost, bool) {
		cost, ok := plain.cost(n)
		if n.game.BuiltIn() || n.closed {
			return cost, ok
		}
		if l := n.layout(); l != nil {
			positions := max(n.asked, n.fromEachStart(l.Reach(), l.Corner))
			cost.Steps = min(positions*(positionSteps+optionSteps*l.Options/2), maxEngineSteps)
		}
		return cost, ok
	}
	return e
}
