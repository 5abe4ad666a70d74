package tablebase

// pushBatch is how many rows are looked up at a time for a move that does not leave just one large heap.
const pushBatch = 1024

// push follows moves of one gain backwards from the block that has been solved.
func (s *Sweep) push(w *worker, g grade, moves []push) error {
	above := g.plus(moves[0].gain)
	// The moves leave one number of large heaps, and the row's others weigh at least so much.
	others := g.heaps - moves[0].leaves.heaps
	most := g.weight - others*s.weights[s.order.first]
	if s.order.size(above) == 0 || others < 0 || moves[0].leaves.weight > most {
		return nil
	}
	won, err := s.open(above)
	if err != nil {
		return err
	}
	source, target := s.order.numberings[g.heaps][g.weight], s.order.numberings[above.heaps][above.weight]
	for i := range moves {
		m := &moves[i]
		if m.leaves.weight > most {
			break
		}
		rest := g.minus(m.leaves)
		if s.order.size(rest) == 0 {
			continue
		}
		to, lost := target.holders[m.heap-s.order.first], &s.unions[m.union]
		if len(m.large) == 1 {
			s.tuning.kernels.orRows(won, to, lost, source.holders[m.large[0]-s.order.first], m.star == 1)
			continue
		}
		w.lists = w.lists[:0]
		for _, k := range m.large {
			rest = rest.plus(s.order.one(k))
			n, err := s.order.number(rest)
			if err != nil {
				return err
			}
			w.lists = append(w.lists, n.holders[k-s.order.first])
		}
		for first := 0; first < len(to); first += pushBatch {
			from := w.rowsWith(first, min(pushBatch, len(to)-first))
			s.tuning.kernels.orRows(won, to[first:][:len(from)], lost, from, m.star == 1)
		}
	}
	return nil
}

// rowsWith gives so many rows from first on, taken through each of the lists of holders, which are not just one.
func (w *worker) rowsWith(first, count int) []uint32 {
	rows := w.rows[:count]
	if len(w.lists) == 0 {
		for i := range rows {
			rows[i] = uint32(first + i)
		}
		return rows
	}
	lookUp(rows, w.lists[1], w.lists[0][first:][:count])
	for _, list := range w.lists[2:] {
		lookUp(rows, list, rows)
	}
	return rows
}
