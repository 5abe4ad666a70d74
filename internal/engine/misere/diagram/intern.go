package diagram

// intern gives the oldest node that agrees with a list within the budget, and
// makes one only if there is none. The children are right up to depth valid.
func (w *worker) intern(level int32, l list, budget, valid depth) result {
	if valid < 0 {
		return unfinished
	}
	if lv := &w.levels[level]; l.start == cut {
		valid = min(valid, depth(len(l.kids))*lv.weight+lv.reserve-1)
		l.start = max(0, len(l.kids)-2) // any guess will do, and parity is the commonest
	}
	l = l.shortest()
	if len(l.kids) == 1 {
		return result{l.kids[0], valid}
	}
	// Until its own level makes a difference, a list agrees with its first child.
	near := l.kids[0]
	first := w.differList(level, l, near)
	for first <= budget {
		near, first = w.branch(level, l, near, first)
	}
	if w.done.Load() {
		return unfinished
	}
	return result{near, min(valid, first-1)}
}

// branch takes a list that agrees with near below depth split and not at it.
// It finds or makes the node that also agrees at split, and gives the first
// depth at which the list differs from that.
func (w *worker) branch(level int32, l list, near node, split depth) (node, depth) {
	if w.head(near).mirror == split {
		if first := w.differList(level, l, near^flipped); first > split {
			return near ^ flipped, first
		}
	}
	// A list and its flip share a record, in which the first child that tells
	// them apart is not flipped.
	lv, by, told := &w.levels[level], node(0), false
	hash := ^(uint64(level)<<32 | uint64(split))
	for i, left := 0, split; left >= lv.reserve; i, left = l.next(i), left-lv.weight {
		kid := w.oldest(l.kids[i], left).set
		if w.head(kid).mirror <= left {
			if !told {
				by, told = kid&flipped, true
			}
			kid ^= by
		}
		hash = mix(hash, kid)
	}
	key := tag(hash)
	s := w.index.slots.Load()
	for i := s.home(key); ; i = (i + 1) & s.mask {
		found := s.words[i].Load()
		if found == 0 {
			n := w.newNode(level, l, by, w.oldest(near.flip(by), split-1).set, split)
			if n == empty {
				return empty, forever
			}
			if s.words[i].CompareAndSwap(0, key|uint64(n)) {
				w.page(level).advance(recordWords(len(l.kids)))
				w.index.added(w, &w.uncounted.index)
				return n.flip(by), forever
			}
			found = s.words[i].Load()
		}
		if n := node(found).flip(by); found>>32 == key>>32 && w.head(n).level == level {
			if first := w.differList(level, l, n); first > split {
				return n, first
			}
		}
	}
}

// newNode writes a list, or its flip, on the level's page, where it stays only if
// the page's cursor is then advanced. It gives empty if the work has ended.
func (w *worker) newNode(level int32, l list, by, parent node, split depth) node {
	page := w.page(level)
	if words := recordWords(len(l.kids)); words > page.left {
		words = max(words, min(pageWords, w.nodeEnd.left/16&^int(marks)))
		for !w.done.Load() {
			err := w.nodes.room(w.job, &w.nodeEnd, words)
			if err == nil {
				*page = cursor{w.nodeEnd.next, words}
				w.nodeEnd.advance(words)
				break
			}
			w.forget(err)
		}
	}
	if w.done.Load() {
		return empty
	}
	mirror, mark := w.mirror(level, l)
	n := node(page.next) | mark
	h, elder := w.head(n), n
	if above := w.head(parent); above.split >= split.band() {
		elder = above.elder.flip(parent & flipped)
	}
	*h = head{split, parent, elder, mirror, level, uint16(l.start), uint16(len(l.kids))}
	for k, kids := 0, h.kids(); k < len(kids); k++ {
		kids[k] = l.kids[k].flip(by)
	}
	return n
}

const pageWords = 1 << 10

// page is where the worker puts nodes of a level. The few nodes of the low
// levels are read most, and stay in the cache only if they lie together.
func (w *worker) page(level int32) *cursor { return &w.pages[min(int(level), len(w.pages)-1)] }
