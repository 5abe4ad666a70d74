package tablebase

import (
	"math/bits"

	"github.com/lastbean/lastbean/internal/base/run"
)

// columns are the positions of small heaps. Column c has the bits 2c and 2c+1 of
// a row, for an even and an odd number of stars.
type columns struct {
	*moves

	// For bundles, and so only for the columns that weigh at most bundledRoom:
	bundledRoom int
	plus        [][]uint32 // plus[k][c] is column c with a heap of kind k added
	options     []uint32   // as the kernel solve takes them

	// For single rows:
	gradeEnds [][]uint     // for each weight, the bit at which each of its grades ends
	masks     []mask       // for each kind
	losing    []smallMoves // the moves that lose weight
	keeping   []smallMoves // and those that keep it
	prompt    []int        // the shifts that those need
}

// smallMoves are some moves of one small kind, given by the shifts that they leave.
type smallMoves struct {
	kind int32
	union
}

// sortSmallMoves fills losing, keeping and prompt.
func (c *columns) sortSmallMoves(weights []int) {
	for _, m := range c.small {
		list := &c.losing
		if c.shifts[m.shift].weight == weights[m.heap] {
			list = &c.keeping
		}
		if len(*list) == 0 || (*list)[len(*list)-1].kind != m.heap {
			*list = append(*list, smallMoves{kind: m.heap})
		}
		(*list)[len(*list)-1].add(m.shift, m.star)
	}
	for i, t := range c.shifts {
		if t.prompt {
			c.prompt = append(c.prompt, i)
		}
	}
}

// A mask picks the bits of a row whose columns hold some kind.
type mask struct {
	words  []uint64
	before []uint32 // how many bits it has before each word, and in all
}

// bundledRoom is the most room that a block whose rows are bundled can have.
func (l *Layout) bundledRoom() int {
	room := l.budget
	for room > 0 && l.isLong(room) && l.rows.exactly(l.budget-room) <= l.tuning.mostSingle {
		room--
	}
	return room
}

// isLong says whether the grades of a row's columns are large enough to take a word at a time.
func (l *Layout) isLong(room int) bool {
	return l.small > 0 && l.columns[room] > l.tuning.longGrades*int64(512+room*room/l.weights[1])
}

// optionCount is the length of the options for bundles.
func (l *Layout) optionCount(room int) int64 {
	count := l.columns[room]
	for _, m := range l.sortedMoves().small {
		count += l.columns.within(room - l.weights[m.heap])
	}
	return count
}

// columnBytes bounds the memory that the columns keep, and what they take beside that to make.
func (l *Layout) columnBytes() (kept, making int64) {
	room, grades := l.bundledRoom(), int64(1)
	if l.small > 0 {
		grades = min(l.columns[l.budget], int64(l.budget+1)*int64(l.budget/l.weights[1]+1))
	}
	kept, making = 4*l.optionCount(room)+16*grades, grades*numberingBytes(int(l.small))
	for _, weight := range l.weights[1 : l.small+1] {
		kept += 4*l.columns.within(room-weight) + 12*int64(l.words(l.budget)+1)
		making += 4 * l.columns[l.budget-weight]
	}
	return kept, making
}

// newColumns also gives the column of each position of small heaps that it is asked about.
func newColumns(job *run.Job, l *Layout, asked [][]int32) (*columns, []int, error) {
	kept, making := l.columnBytes()
	if err := job.Reserve(kept); err != nil {
		return nil, nil, err
	}
	part, end := job.Scope()
	defer job.Dropped(making)
	defer end()
	c := &columns{moves: l.sortedMoves(), bundledRoom: l.bundledRoom(), gradeEnds: make([][]uint, l.budget+1)}
	c.sortSmallMoves(l.weights)
	c.plus, c.masks = make([][]uint32, l.small+1), make([]mask, l.small+1)
	for k := int32(1); k <= l.small; k++ {
		c.plus[k] = make([]uint32, 0, l.columns.within(c.bundledRoom-l.weights[k]))
		c.masks[k].words = make([]uint64, l.words(l.budget))
	}
	o, starts, next := newOrder(part, l.weights, 1, l.small, l.budget), map[grade]int{}, 0
	for _, g := range o.grades {
		n, err := o.number(g)
		if err != nil {
			return nil, nil, err
		}
		c.add(n, uint32(next), g.weight <= c.bundledRoom)
		starts[g], next = next, next+o.size(g)
		c.gradeEnds[g.weight] = append(c.gradeEnds[g.weight], 2*uint(next))
	}
	for k := range c.masks {
		c.masks[k].count()
	}
	found := make([]int, len(asked))
	for i, kinds := range asked {
		g, number, err := o.place(kinds)
		if err != nil {
			return nil, nil, err
		}
		found[i] = starts[g] + int(number)
	}
	c.options = make([]uint32, 0, l.optionCount(c.bundledRoom))
	return c, found, c.listOptions(job, int(l.columns[c.bundledRoom]))
}

// add takes in a grade whose columns begin at start.
func (c *columns) add(n *numbering, start uint32, bundled bool) {
	for i, holders := range n.holders {
		words := c.masks[1+i].words
		for _, column := range holders {
			words[(start+column)/32] |= 3 << ((start + column) % 32 * 2)
		}
		if bundled {
			for _, column := range holders {
				c.plus[1+i] = append(c.plus[1+i], start+column)
			}
		}
	}
}

func (m *mask) count() {
	m.before = make([]uint32, len(m.words)+1)
	for i, word := range m.words {
		m.before[i+1] = m.before[i] + uint32(bits.OnesCount64(word))
	}
}

// listOptions fills the options of the first so many columns.
func (c *columns) listOptions(job *run.Job, count int) error {
	held := make([]uint32, len(c.plus)) // how many of the columns so far hold each kind
	for column := range uint32(count) {
		if column%4096 == 0 && job.Err() != nil {
			return job.Err()
		}
		start := len(c.options)
		c.options = append(c.options, 0)
		for k, plus := range c.plus {
			rest := held[k] // the column without a heap of that kind
			if int(rest) == len(plus) || plus[rest] != column {
				continue
			}
			held[k]++
			for _, m := range c.smallOf[k] {
				option := rest
				for t := m.shift; t != 0; t = c.shifts[t].before {
					option = c.plus[c.shifts[t].kind][option]
				}
				c.options = append(c.options, 2*option|m.star)
			}
		}
		c.options[start] = uint32(len(c.options) - start - 1)
	}
	return nil
}
