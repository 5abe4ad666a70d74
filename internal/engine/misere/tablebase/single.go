package tablebase

// slack is how many words past its end a single row's shift needs, since whole words are extracted.
const slack = 3

// A single is a long row that is solved on its own. Since adding a heap keeps the
// order, a shift is the bits of the row that are in a kind's mask, and the way back
// is to deposit bits in that mask. Moves that lose weight are taken for all the
// columns of a weight at once, and the few that keep it for one grade at a time.
type single struct {
	*Sweep
	room    int // the weight that the row leaves for small heaps
	won     []uint64
	rows    [][]uint64 // of the shifts
	changed []span     // what was last changed in each
	reached []uint64
}

// A span is some words of a row.
type span struct{ from, to int }

// spanOf covers the bits from first to below end.
func spanOf(first, end uint) span { return span{int(first / 64), int((end + 63) / 64)} }

// reachedWords is how many words of a row take their small moves at a time.
const reachedWords = 256

// solveSingly fills the shifts and the unions of a block.
func (s *Sweep) solveSingly(g grade, won *matrix, steps int64) error {
	return s.share(s.order.size(g), s.threads(steps), func(w *worker, r int) error {
		row := single{Sweep: s, room: s.budget - g.weight, won: won.row(r), reached: w.reached[:]}
		row.changed, row.rows = make([]span, len(s.shifts)), make([][]uint64, len(s.shifts))
		for i := range s.shifts {
			row.rows[i] = s.shifts[i].row(r)
		}
		if err := row.solve(); err != nil {
			return err
		}
		for i := range s.unions {
			if u := &s.columns.unions[i]; !u.isShift() {
				row.unite(s.unions[i].row(r), u, 0)
			}
		}
		return nil
	})
}

func (s *single) solve() error {
	small := s.columns.smallShifts
	for _, row := range s.rows[:small] {
		clear(row)
	}
	for weight := 0; weight <= s.room; weight++ {
		s.solveWeight(weight)
		if err := s.job.Err(); err != nil {
			return err
		}
	}
	for i := small; i < len(s.rows); i++ {
		if t := &s.columns.shifts[i]; t.weight <= s.room {
			s.extract(i, span{0, len(s.rows[t.before])})
		}
	}
	return nil
}

// solveWeight finds the P-positions among the columns of one weight, and extends the small heaps' shifts.
func (s *single) solveWeight(weight int) {
	c, ends := s.columns, s.columns.gradeEnds[weight]
	if len(ends) == 0 {
		return
	}
	first := 2 * uint(s.Layout.columns.within(weight-1))
	all := spanOf(first, ends[len(ends)-1])
	s.takeMoves(c.losing, weight, all)
	for _, end := range ends {
		words := spanOf(first, end)
		s.takeMoves(c.keeping, weight, words)
		s.settle(words, end)
		for _, i := range c.prompt {
			if t := &c.shifts[i]; t.weight <= weight {
				s.extract(i, s.changed[t.before])
			}
		}
		first = end
	}
	s.changed[0] = all
	for i := 1; i < c.smallShifts; i++ {
		switch t := &c.shifts[i]; {
		case t.weight > weight:
		case t.prompt:
			s.follow(i, s.changed[t.before])
		default:
			s.extract(i, s.changed[t.before])
		}
	}
}

// takeMoves marks the positions, in some words of one weight, that these moves win.
// Columns that are not yet settled have no bits in the shifts, so every mark is true.
func (s *single) takeMoves(all []smallMoves, weight int, words span) {
	for i := range all {
		moves := &all[i]
		if s.weights[moves.kind] > weight {
			return
		}
		mask := &s.columns.masks[moves.kind]
		for from := words.from; from < words.to; from += reachedWords {
			to := min(words.to, from+reachedWords)
			first, end := mask.before[from], mask.before[to]
			reached := s.reached[:end/64-first/64+1]
			s.unite(reached, &moves.union, first/64)
			s.tuning.kernels.deposit(s.won[from:to], mask.words[from:to], s.reached, int(first%64))
		}
	}
}

// unite writes the words of a union from first on.
func (s *single) unite(words []uint64, u *union, first uint32) {
	clear(words)
	for _, shift := range u.starred {
		for j, word := range s.rows[shift][first:][:len(words)] {
			words[j] |= flip(word)
		}
	}
	for _, shift := range u.plain {
		for j, word := range s.rows[shift][first:][:len(words)] {
			words[j] |= word
		}
	}
}

// settle writes the P-positions of some words, in which the bits below end are known.
func (s *single) settle(words span, end uint) {
	lost := s.rows[0][words.from:words.to]
	for i, won := range s.won[words.from:words.to] {
		// An odd number of stars has a move to an even number.
		lost[i] = ^won & (evenBits | won&evenBits<<1)
	}
	lost[len(lost)-1] &= ^uint64(0) >> (-end % 64)
	s.changed[0] = words
}

// extract brings a shift up to date with some words of the one before it.
func (s *single) extract(shift int, words span) {
	t := &s.columns.shifts[shift]
	words, mask := s.follow(shift, words), &s.columns.masks[t.kind]
	source := s.rows[t.before][words.from:words.to]
	s.tuning.kernels.extract(s.rows[shift], int(mask.before[words.from]), source, mask.words[words.from:words.to])
}

// follow notes what changes in a shift with some words of the one before it, and gives those that hold columns.
func (s *single) follow(shift int, words span) span {
	t := &s.columns.shifts[shift]
	words.to = min(words.to, len(s.rows[t.before])-slack)
	before := s.columns.masks[t.kind].before
	s.changed[shift] = spanOf(uint(before[words.from]), uint(before[words.to]))
	return words
}
