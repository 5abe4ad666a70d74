package plan

import (
	"math"
	"slices"
	"time"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/engine/tuple/numeration"
	"github.com/lastbean/lastbean/internal/game/linear"
	"github.com/lastbean/lastbean/internal/game/number"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/tuple"
)

// A need is what a question asks of a solution.
type need struct {
	game      *Game
	topic     topic
	largest   number.Number // no heap is larger
	nimValues bool          // are wanted, and not only winners; in misère play, the genus

	// steps is what a search may take, where the question can do without a solution.
	steps int64

	// position is the one that is asked about. With allPositions of heaps that are not
	// separate, it is the corner of their box.
	position number.Position
	corner   tuple.Position // the same for an engine, or nil if it is too large
	asked    float64        // about how many positions are wanted; 0 for the one alone
	starts   int            // how many positions of the box are asked about, if only some are
	closed   bool           // those are bounded by their total, and so include what can follow them

	allMoves   bool // every winning move is wanted
	lastResort bool // the exact engine has failed on the position

	heaps int // with anAutomaton or aTheorem, how many a position has; 0 is any number

	numeration numeration.Numeration // with anAutomaton, the only one; the zero value is any
	guess      []linear.Clause       // where the user says that the player to move loses

	census *Census // with aCount
	wanted *goal   // in a game with draws, if it is not just the outcomes

	sides     []number.Position // with anyCompany, the claims are about these and their parts
	oneClaim  bool              // there is one claim, between the two sides
	companies int               // the most beans in a company that is tried

	lastHeap    rules.Heap // with thePattern, the last that a proof may rest on; 0 is any
	certificate bool       // with thePattern, the proof is to be written out

	inOrder    bool                        // nim-values are read once, from the least heap up, so they may be forgotten
	checkpoint string                      // a file for the work, or empty
	grown      func(*run.Job, judge) error // if set, it is shown a solution as that grows
}

// A topic is the kind of positions that a question is about.
type topic uint8

const (
	onePosition  topic = iota
	singleHeaps        // each one up to largest
	thePattern         // of all single heaps
	allPositions       // every position with no heap past largest, or every one in a box
	aCount             // of such positions
	anyCompany         // such positions, beside heaps of every size
	misereValue        // of one position
	anAutomaton        // of the positions of so many heaps
	aTheorem           // about all of those
)

// need is that of a question about a position, or about the box with that corner.
func (g *Game) need(t topic, p number.Position, nimValues bool) need {
	n := need{game: g, topic: t, position: p, largest: p.Largest(), nimValues: nimValues}
	if !g.Separate() && len(p) <= tuple.MaxHeaps {
		n.corner, _ = tuple.Small(p)
	}
	return n
}

// winnersOf says whether the need is only for winners, and on one of these topics.
func (n need) winnersOf(topics ...topic) bool {
	return !n.nimValues && slices.Contains(topics, n.topic)
}

// Patience is how long a question for a period or a quotient goes on, if it has no bound.
const Patience = 30 * time.Second

// The sizes, in beans, at which a misère question changes its route.
const (
	// Up to tinyBeans the exact engine answers before a proof could be begun.
	tinyBeans = 30

	// Up to exactBeans the exact engine is quick, and unlike a strategy it knows
	// every winning move. It is worth a longer wait when all of them are asked for.
	exactBeans    = 200
	allMovesBeans = 300
)

// fullSteps is what a search may take for a question that may have no other answer.
const fullSteps = 30e9

// stepsBeside is what a search may take beside the exact engine, for a question of
// so many beans. While the engine is quick, that is a small share of what it is
// likely to take.
func stepsBeside(beans float64) int64 {
	switch {
	case beans <= tinyBeans:
		return 0
	case beans > exactBeans:
		return fullSteps
	}
	return int64(math.Pow(beans/100, 4) * 5e6)
}
