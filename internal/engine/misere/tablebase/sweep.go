package tablebase

import (
	"sync"

	"github.com/lastbean/lastbean/internal/base/run"
)

// A Sweep settles some positions by finishing every block of a layout.
type Sweep struct {
	*Layout
	job     *run.Job
	order   *order // of the rows
	columns *columns
	blocks  map[grade]*block
	next    int // the first of the order's grades that is not finished

	lost    []bool // for each position that was asked about
	most    int    // threads that may work on a block at once
	workers []*worker
	lanes   []lane   // the threads' room for bundles
	unions  []matrix // of the block that is being finished
	shifts  []matrix // likewise, if its rows are solved singly
	scratch []uint64 // holds them
	dropped int64    // bytes that the job has not been told of
}

// A matrix holds rows of bits. Those past a row's last column may be anything.
type matrix struct {
	words []uint64
	width int // of a row, in words
}

func (m *matrix) row(r int) []uint64 { return m.words[r*m.width:][:m.width] }

// from is the matrix as it goes on from a word of a row.
func (m *matrix) from(r, word int) matrix { return matrix{m.words[r*m.width+word:], m.width} }

// A block holds the rows of one grade.
type block struct {
	won     matrix // has no words until it is pushed to, and none once it is finished
	asked   []question
	opening sync.Mutex
}

// A question is a position in a block.
type question struct {
	index int
	large []int32
	bit   int
}

// Begin readies a sweep for some positions within the budget, each a list of
// kinds. Its memory stays reserved until the job ends.
func (l *Layout) Begin(job *run.Job, asked [][]int32) (*Sweep, error) {
	s, err := l.newSweep(job, asked)
	if err != nil {
		return nil, err
	}
	won, err := s.open(grade{})
	if err == nil {
		won.words[0] = 1 // With no move left, the player to move has won.
	}
	return s, err
}

// newSweep opens no block.
func (l *Layout) newSweep(job *run.Job, asked [][]int32) (*Sweep, error) {
	questions, smallParts := make([]question, len(asked)), make([][]int32, len(asked))
	for i, kinds := range asked {
		q := &questions[i]
		for _, k := range kinds {
			switch {
			case k == star:
				q.bit ^= 1
			case k <= l.small:
				smallParts[i] = append(smallParts[i], k)
			default:
				q.large = append(q.large, k)
			}
		}
	}
	columns, found, err := newColumns(job, l, smallParts)
	if err != nil {
		return nil, err
	}
	s := &Sweep{
		Layout: l, job: job, columns: columns, blocks: map[grade]*block{},
		order: newOrder(job, l.weights, l.small+1, int32(len(l.kinds)-1), l.budget),
		lost:  make([]bool, len(asked)), workers: []*worker{{}},
		unions: make([]matrix, len(columns.unions)), shifts: make([]matrix, len(columns.shifts)),
	}
	for _, g := range s.order.grades {
		s.blocks[g] = &block{}
	}
	for i, q := range questions {
		var g grade
		for _, k := range q.large {
			g = g.plus(s.order.one(k))
		}
		q.index, q.bit = i, q.bit+2*found[i]
		s.blocks[g].asked = append(s.blocks[g].asked, q)
	}
	s.lanes, err = run.Table[lane](job, l.laneCount())
	return s, err
}

// laneCount is room for two threads to solve the longest bundles. More fit as rows get shorter.
func (l *Layout) laneCount() int { return 2 * 64 * l.words(l.bundledRoom()) }

// Run finishes the sweep, and says which of the positions are P-positions. Before each block
// it asks how many threads it may use, and after each it calls between with the weight that it has come to.
func (s *Sweep) Run(threads func() int, between func(weight int) error) ([]bool, error) {
	var words int64
	for w := range s.budget + 1 {
		words += s.rows.exactly(w) * int64(1+s.words(s.budget-w))
	}
	for s.next < len(s.order.grades) {
		g := s.order.grades[s.next]
		// A block's share of the steps goes by its words.
		steps := int64(s.order.size(g)*(1+s.words(s.budget-g.weight))) * (s.steps / words)
		if err := s.job.Spend(steps); err != nil {
			return nil, err
		}
		s.most = threads()
		if err := s.finish(g, steps); err != nil {
			return nil, err
		}
		s.next++
		if err := between(g.weight); err != nil {
			return nil, err
		}
	}
	return s.lost, nil
}

// open numbers a block, and gives it its rows if it has none. Threads may call it at once.
func (s *Sweep) open(g grade) (*matrix, error) {
	b := s.blocks[g]
	b.opening.Lock()
	defer b.opening.Unlock()
	won := &b.won
	if _, err := s.order.number(g); err != nil || won.words != nil {
		return won, err
	}
	width := s.words(s.budget - g.weight)
	words, err := run.Table[uint64](s.job, s.order.size(g)*width)
	if err != nil {
		return nil, err
	}
	// A fresh page that is read before it is written faults twice.
	if err := run.InPieces(s.job, words, func(piece []uint64) { clear(piece) }); err != nil {
		return nil, err
	}
	*won = matrix{words, width}
	return won, nil
}

// finish solves a block, answers its questions, and pushes it.
func (s *Sweep) finish(g grade, steps int64) error {
	won, err := s.open(g)
	if err != nil {
		return err
	}
	room, solve := s.budget-g.weight, s.solveInBundles
	singly := s.isLong(room) && int64(s.order.size(g)) <= s.tuning.mostSingle
	if singly {
		solve = s.solveSingly
	}
	if err := s.layOut(g, singly); err != nil {
		return err
	}
	if err := solve(g, won, steps); err != nil {
		return err
	}
	for _, q := range s.blocks[g].asked {
		_, row, err := s.order.place(q.large)
		if err != nil {
			return err
		}
		s.lost[q.index] = s.unions[0].row(int(row))[q.bit/64]>>(q.bit%64)&1 != 0
	}
	targets := s.targets(g)
	err = s.share(len(targets), s.threads(steps), func(w *worker, i int) error { return s.push(w, g, targets[i]) })
	if err != nil {
		return err
	}
	s.drop(won.words)
	won.words = nil
	return nil
}

// layOut makes room for the unions of a block, and if its rows are solved singly for the shifts.
func (s *Sweep) layOut(g grade, singly bool) (err error) {
	rows, room := s.order.size(g), s.budget-g.weight
	if total := rows * s.scratchWords(room, singly); total > len(s.scratch) {
		s.drop(s.scratch)
		s.scratch = nil
		s.scratch, err = run.Table[uint64](s.job, total+total/8)
		if err != nil {
			return err
		}
	}
	rest := s.scratch
	take := func(width int) (m matrix) {
		m, rest = matrix{rest[:rows*width], width}, rest[rows*width:]
		return m
	}
	if singly {
		for i, t := range s.columns.shifts {
			s.shifts[i] = take(s.words(room-t.weight) + slack)
		}
	}
	for i, u := range s.columns.unions {
		if singly && u.isShift() {
			s.unions[i] = s.shifts[u.plain[0]]
		} else {
			s.unions[i] = take(s.words(room - u.weight))
		}
	}
	return nil
}

// scratchWords is what layOut takes for each row.
func (l *Layout) scratchWords(room int, singly bool) (words int) {
	m := l.sortedMoves()
	if singly {
		for _, t := range m.shifts {
			words += l.words(room-t.weight) + slack
		}
	}
	for _, u := range m.unions {
		if !singly || !u.isShift() {
			words += l.words(room - u.weight)
		}
	}
	return words
}

func (s *Sweep) drop(words []uint64) {
	s.job.Release(8 * int64(len(words)))
	s.dropped += 8 * int64(len(words))
	if s.dropped > (s.job.Memory()-s.job.Available())/8+32<<20 {
		s.job.Dropped(s.dropped)
		s.dropped = 0
	}
}
