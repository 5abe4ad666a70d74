package tablebase

import "slices"

// pushBatch is how many rows are looked up at a time for a move that does not leave just one large heap.
const pushBatch = 1024

// A target is some rows of a block, and the pushes of one gain that lead there.
type target struct {
	pushes     []push
	first, end int
}

// targets divides the work of pushing a block. No two have a row in common, and each
// is small enough to stay in a core's cache. The first of each block, which may have to open it, come first.
func (s *Sweep) targets(g grade) []target {
	var firsts, others []target
	for _, pushes := range s.columns.pushes {
		above := g.plus(pushes[0].gain)
		rows := s.order.size(above)
		if rows == 0 || pushes[0].leaves.weight > s.heaviestLeft(g, pushes) {
			continue
		}
		parts := 1 + rows*s.words(s.budget-above.weight)/s.tuning.targetWords
		stride := (rows + parts - 1) / parts
		firsts = append(firsts, target{pushes, 0, stride})
		for first := stride; first < rows; first += stride {
			others = append(others, target{pushes, first, min(rows, first+stride)})
		}
	}
	return append(firsts, others...)
}

// heaviestLeft bounds the weight of the large heaps that pushes of one gain can have left
// in a row of a grade. They leave one number of heaps, and the row's others weigh something too.
func (s *Sweep) heaviestLeft(g grade, pushes []push) int {
	others := g.heaps - pushes[0].leaves.heaps
	if others < 0 {
		return -1
	}
	return g.weight - others*s.weights[s.order.first]
}

// push follows moves backwards from the block that has been solved.
func (s *Sweep) push(w *worker, g grade, t target) error {
	above := g.plus(t.pushes[0].gain)
	won, err := s.open(above)
	if err != nil {
		return err
	}
	holders, heaviest := s.order.numberings[above.heaps][above.weight].holders, s.heaviestLeft(g, t.pushes)
	var heap int32
	var to []uint32 // the target's rows that hold that heap
	var skipped int // how many rows before them do
	for i := range t.pushes {
		p := &t.pushes[i]
		if p.leaves.weight > heaviest {
			break
		}
		if s.order.size(g.minus(p.leaves)) == 0 {
			continue
		}
		if p.heap != heap {
			heap, to = p.heap, holders[p.heap-s.order.first]
			to = to[:countBelow(to, t.end)]
			skipped = countBelow(to, t.first)
			to = to[skipped:]
		}
		if len(to) == 0 {
			continue
		}
		if err := s.listHolders(w, g, p); err != nil {
			return err
		}
		for done := 0; done < len(to); {
			from := w.rowsWith(skipped+done, len(to)-done)
			s.tuning.kernels.orRows(won, to[done:][:len(from)], &s.unions[p.union], from, p.star == 1)
			done += len(from)
		}
	}
	return nil
}

// countBelow is how many of some ascending rows come before a row.
func countBelow(rows []uint32, row int) int {
	switch {
	case len(rows) == 0 || int(rows[0]) >= row:
		return 0
	case int(rows[len(rows)-1]) < row:
		return len(rows)
	}
	count, _ := slices.BinarySearch(rows, uint32(row))
	return count
}

// listHolders gives a worker the lists that add a push's large heaps, one by one, to come to a grade.
func (s *Sweep) listHolders(w *worker, g grade, p *push) error {
	w.lists = w.lists[:0]
	rest := g.minus(p.leaves)
	for _, k := range p.large {
		rest = rest.plus(s.order.one(k))
		n, err := s.order.number(rest)
		if err != nil {
			return err
		}
		w.lists = append(w.lists, n.holders[k-s.order.first])
	}
	return nil
}

// rowsWith gives some of so many rows from first on, taken through each of the lists of holders.
func (w *worker) rowsWith(first, count int) []uint32 {
	if len(w.lists) == 1 {
		return w.lists[0][first:][:count]
	}
	rows := w.rows[:min(count, pushBatch)]
	if len(w.lists) == 0 {
		for i := range rows {
			rows[i] = uint32(first + i)
		}
		return rows
	}
	lookUp(rows, w.lists[1], w.lists[0][first:][:len(rows)])
	for _, list := range w.lists[2:] {
		lookUp(rows, list, rows)
	}
	return rows
}
