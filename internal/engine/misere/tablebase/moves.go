package tablebase

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A shift is some small heaps that a move leaves: those of an earlier shift, and
// one more. Shift 0 is none.
type shift struct {
	before, kind int32
	weight       int
	prompt       bool // a move of a small heap that keeps its weight needs it
}

// A move takes one heap, and leaves large heaps, a shift and perhaps a star.
type move struct {
	heap   int32
	large  []int32
	leaves grade // of the large heaps
	shift  int32
	star   uint32 // 1 if it leaves an odd number
	gain   grade  // what undoing the move adds to the row's grade
}

// A union is of some shifts as they are, and some with a star added.
type union struct {
	plain, starred []int32
	weight         int // a row that it is pushed to is at least so much heavier
}

// add takes in a shift, with a star if that is 1.
func (u *union) add(shift int32, star uint32) {
	if star == 1 {
		u.starred = append(u.starred, shift)
	} else {
		u.plain = append(u.plain, shift)
	}
}

// isShift says whether the union is just its first shift.
func (u *union) isShift() bool { return len(u.plain) == 1 && len(u.starred) == 0 }

// A push is all the moves of one large heap that leave the same large heaps. The
// first stands for them, and its star is added to the union of what they leave.
type push struct {
	move
	union int
}

// moves are a game's moves as a layout divides them.
type moves struct {
	shifts      []shift
	smallShifts int      // the first so many are all that small heaps leave
	small       []move   // of small heaps, by kind
	smallOf     [][]move // the same for each kind
	unions      []union  // that are pushed; the first is shift 0
	pushes      [][]push // in groups of one gain; each by heap, and so by the weight that it leaves
	longest     int      // the most weight that a row loses by a move
}

func (l *Layout) sortedMoves() *moves {
	if l.moves != nil {
		return l.moves
	}
	m := &moves{shifts: []shift{{}}, smallShifts: 1}
	numbers := map[[2]int32]int32{}
	var large []move
	var parts []int32
	for k := int32(1); int(k) < len(l.kinds); k++ {
		for i := range l.kinds[k].options() {
			mv := move{heap: k}
			parts = append(parts[:0], l.kinds[k].option(i)...)
			slices.Sort(parts)
			for _, part := range parts {
				switch key := [2]int32{mv.shift, part}; {
				case part == star:
					mv.star ^= 1
				case part > l.small:
					mv.large, mv.leaves = append(mv.large, part), mv.leaves.plus(grade{l.weights[part], 1})
				default:
					if numbers[key] == 0 {
						numbers[key] = int32(len(m.shifts))
						weight := m.shifts[mv.shift].weight + l.weights[part]
						m.shifts = append(m.shifts, shift{before: mv.shift, kind: part, weight: weight})
					}
					mv.shift = numbers[key]
				}
			}
			if k <= l.small {
				m.small, m.smallShifts = append(m.small, mv), len(m.shifts)
				for t := mv.shift; t != 0 && m.shifts[mv.shift].weight == l.weights[k]; t = m.shifts[t].before {
					m.shifts[t].prompt = true
				}
			} else {
				mv.gain = grade{l.weights[k], 1}.minus(mv.leaves)
				large, m.longest = append(large, mv), max(m.longest, mv.gain.weight)
			}
		}
	}
	m.small, m.smallOf = distinct(m.small), make([][]move, l.small+1)
	for _, mv := range m.small {
		m.smallOf[mv.heap] = append(m.smallOf[mv.heap], mv)
	}
	m.groupPushes(distinct(large))
	l.moves = m
	return m
}

// groupPushes fills unions and pushes from the sorted moves of large heaps.
func (m *moves) groupPushes(large []move) {
	m.unions = []union{{plain: []int32{0}}}
	numbers := map[string]int{m.unions[0].key(): 0}
	for len(large) > 0 {
		p, u := push{move: large[0]}, union{weight: large[0].gain.weight}
		for ; len(large) > 0 && compareRows(p.move, large[0]) == 0; large = large[1:] {
			u.add(large[0].shift, large[0].star^p.star)
		}
		// The gains come in order, so a union has the weight of the least.
		number, known := numbers[u.key()]
		if !known {
			number = len(m.unions)
			numbers[u.key()], m.unions = number, append(m.unions, u)
		}
		p.union = number
		if last := len(m.pushes) - 1; last >= 0 && m.pushes[last][0].gain == p.gain {
			m.pushes[last] = append(m.pushes[last], p)
		} else {
			m.pushes = append(m.pushes, []push{p})
		}
	}
}

// key is the same for unions of the same shifts.
func (u *union) key() string {
	key, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(u.plain, []int32{-1}, u.starred))
	return string(key)
}

// compareRows orders moves by what they do to a row.
func compareRows(a, b move) int {
	if order := cmp.Or(a.gain.weight-b.gain.weight, a.gain.heaps-b.gain.heaps, int(a.heap-b.heap)); order != 0 {
		return order
	}
	return slices.Compare(a.large, b.large)
}

// distinct sorts moves, and drops those that leave the same as another.
func distinct(moves []move) []move {
	compare := func(a, b move) int {
		return cmp.Or(compareRows(a, b), int(a.shift-b.shift), int(a.star)-int(b.star))
	}
	slices.SortFunc(moves, compare)
	return slices.CompactFunc(moves, func(a, b move) bool { return compare(a, b) == 0 })
}
