package diagram

import "slices"

// A node is a set of positions: the address of a record, and two marks. The
// record also stands for its flip, which is the set with a star added to each
// position.
type node uint32

const (
	flipped  node = 1 // the set is the record's flip
	lopsided node = 2 // the set is not its own flip
	marks         = flipped | lopsided

	// At the bottom, all that is left of a position is the parity of its stars.
	empty node = 0
	full  node = 8
	even       = 16 | lopsided
	odd        = even | flipped
)

// flip is n if by is 0, and its flip if by is flipped.
func (n node) flip(by node) node { return n ^ n>>1&by }

// A depth is the least budget that holds a position.
type depth int32

const (
	deepest depth = 1 << 28 // the largest budget
	forever depth = 1 << 30 // above every budget, even after weights are taken off
	begun   depth = -1      // the validity of work that another worker is doing
	stopped depth = -forever

	longestList = 1<<16 - 1
	bandDepths  = 16
)

// band is the least depth in its band. In a game with much order a node has an
// ancestor at most depths, so paths in the trie are walked a band at a time.
func (d depth) band() depth { return d &^ (bandDepths - 1) }

// A list gives a set's children: for 0, 1, 2, … heaps of its level. Those from
// start on repeat for ever.
type list struct {
	kids  []node
	start int
}

// next is the index that follows i.
func (l list) next(i int) int {
	i++
	if i == len(l.kids) {
		return l.start
	}
	return i
}

// shortest is the same list with the least cycle and then the least start.
func (l list) shortest() list {
	cycle, period := l.kids[l.start:], 1
	for len(cycle)%period != 0 || !slices.Equal(cycle[period:], cycle[:len(cycle)-period]) {
		period++
	}
	for l.start > 0 && l.kids[l.start-1] == l.kids[l.start-1+period] {
		l.start--
	}
	return list{l.kids[:l.start+period], l.start}
}

// listAt gives the children of *n at a level, and what they must be flipped by.
// A node from further down does not depend on that level, so it is its own only child.
func (e *engine) listAt(n []node, level int32) (l list, by node) {
	if h := e.head(n[0]); h.level == level {
		return list{h.kids(), int(h.start)}, n[0] & flipped
	}
	return list{n[:1], 0}, 0
}

// oldest is the first node made that agrees with n within the budget. A record
// counts as older than its flip.
func (e *engine) oldest(n node, budget depth) result {
	valid, h := forever, e.head(n)
	for h.split > budget {
		if h.split.band() > budget {
			n = h.elder.flip(n & flipped)
			h = e.head(n)
		}
		n, valid = h.parent.flip(n&flipped), h.split-1
		h = e.head(n)
	}
	if h.mirror > budget && n&flipped != 0 {
		return result{n ^ flipped, min(valid, h.mirror-1)}
	}
	return result{n, valid}
}

// differ is the first depth at which two nodes differ: the least split on the
// path between them.
func (e *engine) differ(a, b node) depth {
	first := forever
	if a == b {
		return first
	}
	x, y, by := e.head(a), e.head(b), a^b
	for x != y {
		if x.split < y.split {
			x, y = y, x
		}
		if (x.elder^y.elder)&^marks != 0 { // The paths do not meet in this band.
			x, by = e.head(x.elder), by^x.elder
		}
		first, by = min(first, x.split), by^x.parent
		x = e.head(x.parent)
	}
	if by&flipped != 0 {
		return min(first, x.mirror)
	}
	return first
}

// differList is the first depth at which a list differs from a node. By Fine
// and Wilf's theorem, lists that differ do so within the sum of their widths.
func (e *engine) differList(level int32, a list, n node) depth {
	b, by := e.listAt([]node{n}, level)
	lv, first := &e.levels[level], e.differ(a.kids[0], b.kids[0].flip(by))
	i, j, spent := 0, 0, depth(0)
	for range len(a.kids) + len(b.kids) - 1 {
		spent += lv.weight
		if spent+lv.reserve >= first {
			break
		}
		i, j = a.next(i), b.next(j)
		if x, y := a.kids[i], b.kids[j].flip(by); x != y {
			first = min(first, spent+max(lv.reserve, min(first-spent, e.differ(x, y))))
		}
	}
	return first
}

// mirror is the first depth at which a list differs from its flip, and the mark
// that says whether it ever does.
func (e *engine) mirror(level int32, l list) (first depth, mark node) {
	lv, least := &e.levels[level], int64(e.head(l.kids[0]).mirror)
	for k, kid := range l.kids {
		mark |= kid & lopsided
		if k > 0 {
			least = min(least, int64(k)*int64(lv.weight)+int64(max(lv.reserve, e.head(kid).mirror)))
		}
	}
	return depth(least), mark
}

// cut is the start of a list that the budget ended before it closed.
const cut = -1
