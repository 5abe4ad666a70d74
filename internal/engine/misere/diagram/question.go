package diagram

import (
	"slices"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// A Question asks who wins some whole positions. It needs no set, so a table of
// every position within its budget may answer it in place of a diagram.
type Question struct {
	Size int // its budget, or in a series of stages its largest heap

	// A stage may be given any size above Done and up to Goal. In any other question both are Size.
	Done, Goal int

	// Diagrams are the costs of smaller questions of its kind. Try adds to them.
	Diagrams Growth

	plan   *plan
	asked  positions
	read   func(*Set) []rules.Outcome // of the asked positions
	series rules.Ruleset              // whose single heaps a stage asks about; nil in any other question
	kept   *Progress                  // holds the work while it is unfinished; may be nil
	saved  Unfinished
}

// A Chooser says how a question is to be answered. A nil one always chooses a diagram.
type Chooser func(job *run.Job, q *Question) Choice

// A Choice is a diagram, unless Begin is set.
type Choice struct {
	Begin    func(job *run.Job) (Table, error)
	Steps    int64 // the job's, for that table
	LastNext bool  // the stage after that table should go to the goal
}

// A Table is the work on a question by another method than a diagram.
type Table interface {
	// Run says which of the asked positions are P-positions. It often calls between
	// with how much of the budget is done, and asks how many threads it may use.
	Run(threads func() int, between func(weight int) error) (lost []bool, err error)

	// Parts is the work so far.
	Parts() [][]uint64
}

// A Level is a size of heap that has a move. Its option i leaves the levels Parts[Ends[i]:Ends[i+1]].
type Level struct {
	Weight      int
	Parts, Ends []int32
}

// Levels begin with the star. They are nil if no heap has a move, or if no weights bound the positions.
func (q *Question) Levels() []Level {
	if q.plan.exact || q.plan.levels[star].heap == 0 {
		return nil
	}
	levels := make([]Level, len(q.plan.levels))
	for i, l := range q.plan.levels {
		levels[i] = Level{int(l.weight), l.parts, l.ends}
	}
	return levels
}

// Budget is the weight that bounds the question, if it is scaled down to a size.
func (q *Question) Budget(size int) int {
	if levels := q.plan.levels; q.series != nil && size < q.Size {
		above, _ := slices.BinarySearchFunc(levels, rules.Heap(size+1), compareHeap)
		return int(levels[max(above-1, star)].weight)
	}
	return int(int64(q.plan.budget) * int64(size) / int64(max(1, q.Size)))
}

// Asked gives the levels of each position's heaps.
func (q *Question) Asked() [][]int32 {
	asked := make([][]int32, len(q.asked))
	for i, position := range q.asked {
		for _, h := range q.plan.equal.rewrite(position) {
			if level, ok := slices.BinarySearchFunc(q.plan.levels, h, compareHeap); ok {
				asked[i] = append(asked[i], int32(level))
			}
		}
	}
	return asked
}

// SavedTable is the parts of a table that an earlier run left unfinished, if it did.
func (q *Question) SavedTable() (parts [][]uint64, ok bool) { return q.saved.Parts, q.saved.Tablebase }

// An answer is the outcomes of a question's positions, and what they cost.
type answer struct {
	outcomes []rules.Outcome
	steps    int64 // the engine's, or what a table was worth in them
	tabled   bool
}

// choose may be called on a nil Chooser. A diagram that was saved goes on.
func (c Chooser) choose(job *run.Job, q *Question) Choice {
	q.saved = q.kept.savedFor(q.plan)
	if c == nil || q.saved.Size > 0 && !q.saved.Tablebase {
		return Choice{}
	}
	return c(job, q)
}

func (q *Question) answer(job *run.Job, c Choice, s schedule) (answer, error) {
	if c.Begin == nil {
		return q.draw(job, s)
	}
	return q.tabulate(job, c, s)
}

// draw answers by a diagram.
func (q *Question) draw(job *run.Job, s schedule) (_ answer, err error) {
	w, err := newEngine(job, q.plan, s)
	if err == nil && q.saved.Parts != nil && !q.saved.Tablebase {
		err = w.resume(q.saved.Parts)
	}
	if err != nil {
		return answer{}, err
	}
	defer q.kept.keep(q.Size, q.plan, false, w.parts)(&err)
	set, err := w.run()
	if err != nil {
		return answer{}, err
	}
	q.Diagrams = q.Diagrams.with(Cost{q.Size, float64(w.steps.Load() * stepCost)})
	return answer{outcomes: q.read(set), steps: w.steps.Load()}, nil
}

// tabulate answers by a table.
func (q *Question) tabulate(job *run.Job, c Choice, s schedule) (_ answer, err error) {
	table, err := c.Begin(job)
	if err != nil {
		return answer{}, err
	}
	defer q.kept.keep(q.Size, q.plan, true, table.Parts)(&err)
	lost, err := table.Run(
		func() int { return s.threads(job) },
		func(weight int) error { return s.tell(weight, int(q.plan.budget)) })
	a := answer{steps: c.Steps / stepCost, tabled: true}
	for _, lost := range lost {
		a.outcomes = append(a.outcomes, rules.OutcomeOf(lost))
	}
	return a, err
}
