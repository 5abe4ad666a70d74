package tablebase

import (
	"math"
	"slices"
)

// A Kind is a size of heap that has a move. Its option i leaves the kinds
// Parts[Ends[i]:Ends[i+1]].
type Kind struct {
	Weight      int
	Parts, Ends []int32
}

func (k Kind) options() int { return len(k.Ends) - 1 }

func (k Kind) option(i int) []int32 { return k.Parts[k.Ends[i]:k.Ends[i+1]] }

const star = 0

// Past these limits there is no layout. They keep its sums within 64 bits.
const (
	maxBudget    = 1 << 11
	maxOptions   = 1 << 18
	maxPositions = 1 << 40 // of one parity
	maxColumns   = 1 << 28 // likewise
	maxRows      = 1<<32 - 1
	maxSmall     = 24
)

// The costs in a job's steps, fitted to the times of four games.
const (
	rowCost    = 50  // of numbering and transposing a row
	farCost    = 100 // more for each row past nearRows, which keeps a large layout's memory down
	pushCost   = 2   // of pushing a row along a move, beside its bits
	columnCost = 80  // of a column for each small kind, mostly in the blocks of few rows
	moveCost   = 400 // of filing a move, beside a step for each unit of the budget

	// The pairs of positions for each step of:
	pushedPairs  = 56 // a move of a large heap
	solvedPairs  = 64 // a move of a small heap
	shiftedPairs = 20 // a shift

	nearRows = 1 << 22
)

// A Layout divides the kinds into small and large, and knows what a sweep will cost.
type Layout struct {
	kinds   []Kind
	weights []int
	budget  int
	small   int32 // the last small kind
	tuning  tuning

	all, rows, columns tally
	steps              int64
	moves              *moves // nil until they are needed
}

// tuning holds the choices that change the speed and never the outcomes. Tests
// change them, so that small inputs take every path.
type tuning struct {
	kernels     kernels
	mostSingle  int64 // the most rows in a block whose rows are solved singly, if they are long
	longGrades  int64 // about half the columns that a long row has in each grade
	targetWords int   // about the most words that one thread pushes to at a time
}

var fastestKernels = availableKernels()[0]

// A tally counts, for each weight, the positions of at most that weight.
type tally []int64

func newTally(weights []int, budget int) tally {
	c := tally(slices.Repeat([]int64{1}, budget+1))
	for _, weight := range weights {
		c.admit(weight)
	}
	return c
}

// admit adds a kind of heap.
func (c tally) admit(weight int) {
	for w := weight; w < len(c); w++ {
		c[w] = min(c[w]+c[w-weight], maxPositions)
	}
}

func (c tally) within(weight int) int64 {
	if weight < 0 {
		return 0
	}
	return c[weight]
}

func (c tally) exactly(weight int) int64 { return c[weight] - c.within(weight-1) }

// NewLayout finds the cheapest layout for the positions that weigh at most the
// budget. Kinds[0] is the star. The others weigh at least 1 and no less than the
// one before, and their moves leave earlier kinds that weigh no more in all. It
// is nil if the positions are far too many, or a move just swaps two kinds of one weight.
func NewLayout(kinds []Kind, budget int) *Layout {
	for len(kinds) > 1 && kinds[len(kinds)-1].Weight > budget {
		kinds = kinds[:len(kinds)-1]
	}
	if budget > maxBudget {
		return nil
	}
	weights, options := []int{0}, 0
	for _, k := range kinds[1:] {
		weights = append(weights, k.Weight)
		options += k.options()
		if options > maxOptions {
			return nil
		}
	}
	whole := Layout{kinds: kinds, weights: weights, budget: budget, all: newTally(weights[1:], budget)}
	whole.tuning = tuning{kernels: fastestKernels, mostSingle: 16, longGrades: 4, targetWords: 1 << 16}
	if whole.all[budget] == maxPositions || swaps(kinds, weights) {
		return nil
	}
	var best *Layout
	for small := range int32(min(len(kinds), maxSmall+1)) {
		l := whole.divided(small)
		if l != nil && (best == nil || l.steps < best.steps) {
			best = l
		} else if best != nil {
			break
		}
	}
	return best
}

// divided is the layout with so many small kinds, or nil if that leaves too many rows or columns.
func (l Layout) divided(small int32) *Layout {
	l.small = small
	l.columns, l.rows = newTally(l.weights[1:small+1], l.budget), newTally(l.weights[small+1:], l.budget)
	if l.columns[l.budget] > maxColumns || l.rows[l.budget] > maxRows {
		return nil
	}
	l.steps, l.moves = l.cost(), nil
	return &l
}

// swaps says whether some move keeps both the weight and the number of heaps.
func swaps(kinds []Kind, weights []int) bool {
	for k := 2; k < len(kinds); k++ {
		asHeavy := func(part int32) bool { return weights[part] == weights[k] }
		if weights[k] == weights[k-1] && slices.ContainsFunc(kinds[k].Parts, asHeavy) {
			return true
		}
	}
	return false
}

// cost is an estimate from counts alone, so it is the same on every machine.
func (l *Layout) cost() int64 {
	rows := l.rows[l.budget]
	steps := rowCost*rows + farCost*max(0, rows-nearRows) + columnCost*int64(l.small)*l.columns[l.budget]
	for k := int32(1); int(k) < len(l.kinds); k++ {
		options, rest := int64(l.kinds[k].options()), l.budget-l.weights[k]
		steps += options * (moveCost + int64(l.budget))
		if k > l.small {
			steps += options * (pushCost*l.rows[rest] + l.all[rest]/pushedPairs)
			continue
		}
		steps += options * l.all[rest] / solvedPairs
		for _, other := range l.weights[:k+1] { // Most shifts are of one heap or two.
			steps += l.all.within(rest-other) / shiftedPairs
		}
	}
	return steps
}

// Steps is about how many of a job's steps a sweep takes.
func (l *Layout) Steps() int64 { return l.steps }

// Within is the quickest layout for the same positions that takes at most so many bytes,
// or nil. More small kinds leave fewer rows, and so up to a point take less memory.
func (l *Layout) Within(bytes int64) *Layout {
	if l.all[l.budget]/64 > bytes { // a sixteenth of the positions' bits
		return nil
	}
	for least := int64(math.MaxInt64); l != nil; l = l.divided(l.small + 1) {
		needed := l.Bytes()
		if needed <= bytes {
			return l
		}
		if needed >= least || int(l.small)+1 == min(len(l.kinds), maxSmall+1) {
			break
		}
		least = needed
	}
	return nil
}

// words is the length of a row whose small heaps may weigh so much.
func (l *Layout) words(room int) int { return int(2*l.columns.within(room)+63) / 64 }

// Bytes is a bound on the memory that a sweep takes.
func (l *Layout) Bytes() int64 {
	m := l.sortedMoves()
	kept, making := l.columnBytes()
	grades := int64(1)
	if int(l.small)+1 < len(l.kinds) {
		grades = min(l.rows[l.budget], int64(l.budget+1)*int64(l.budget/l.weights[l.small+1]+1))
	}
	fixed := 32*int64(l.laneCount()) + grades*numberingBytes(len(l.kinds))
	var peak, scratch int64
	for weight := range l.budget + 1 {
		var held int64
		front := min(weight+m.longest, l.budget)
		for w := weight; w <= front; w++ {
			held += 8 * l.rows.exactly(w) * int64(l.words(l.budget-w))
		}
		for _, w := range l.weights[l.small+1:] {
			held += 4 * l.rows.within(front-w)
		}
		rows, room := l.rows.exactly(weight), l.budget-weight
		peak, scratch = max(peak, held), max(scratch, 8*rows*int64(l.scratchWords(room, false)))
		if l.isLong(room) {
			scratch = max(scratch, 8*min(rows, l.tuning.mostSingle)*int64(l.scratchWords(room, true)))
		}
	}
	return kept + max(making, fixed+peak+scratch+scratch/8)
}
