package diagram

import (
	"cmp"
	"math"
	"slices"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// star is the level of the least heap that has a move, which can only end it.
// Two such heaps are as none, so they weigh nothing and only their parity is kept.
const star = 0

// A level is a heap that has a move.
type level struct {
	weight  depth // no move adds weight
	reserve depth // the part of the budget that only smaller heaps may use
	heap    rules.Heap
	parts   []int32 // option i leaves the levels parts[ends[i]:ends[i+1]]
	ends    []int32
}

func (l *level) option(i int) []int32 { return l.parts[l.ends[i]:l.ends[i+1]] }

// fits says whether the budget holds this many heaps of the level.
func (l *level) fits(count int, budget depth) bool {
	return count == 0 || int64(count)*int64(l.weight) <= int64(budget-l.reserve)
}

// most is the most heaps of the level that the budget holds.
func (l *level) most(budget depth) int { return int(max(0, budget-l.reserve) / l.weight) }

// entry is the depth of one heap of the level. It grows with the level.
func (l *level) entry() depth { return l.reserve + l.weight }

func compareEntry(l level, d depth) int { return cmp.Compare(l.entry(), d) }

func compareHeap(l level, h rules.Heap) int { return cmp.Compare(l.heap, h) }

// A plan is a game cut down to the positions that a question can come to.
type plan struct {
	levels []level
	equal  equalHeaps
	budget depth
	exact  bool // the weights mean nothing, so no list may be cut
}

// lighter is a scale model of the plan: with a smaller budget, and the heaviest level and the reserves in proportion.
func (p *plan) lighter(budget depth) *plan {
	scaled := func(d depth) depth { return depth(int64(d) * int64(budget) / int64(max(1, p.budget))) }
	light, heaviest := &plan{budget: budget}, scaled(p.levels[len(p.levels)-1].weight)
	for _, l := range p.levels {
		if l.weight <= heaviest {
			l.reserve = scaled(l.reserve)
			light.levels = append(light.levels, l)
		}
	}
	return light
}

// A demand is the positions that a question is about.
type demand interface {
	largest() rules.Heap

	// fewHeaps says whether there is a bound on the heaps, beside the beans.
	fewHeaps() bool

	// loads sets load[h] to at least the weight that any of the positions has in
	// heaps of h and more. Entries that a later one exceeds may be left out.
	loads(weight, load []int64)
}

// whole is a demand whose set will be asked about whole positions only, so that
// a heap that equals a sum of smaller ones needs no level.
type whole struct{ demand }

// newPlan reads the heaps up to top, which may be less than the demand's largest.
func newPlan(job *run.Job, r rules.Ruleset, d demand, top rules.Heap) (*plan, error) {
	if err := job.Reserve(16*int64(d.largest()) + 256*int64(top)); err != nil {
		return nil, err
	}
	_, simplify := d.(whole)
	levels, equal, err := readLevels(job, r, top, simplify)
	if err != nil {
		return nil, err
	}
	weight := weigh(levels, d, top)
	for h, sum := range equal {
		for _, part := range sum {
			weight[h] += weight[part]
		}
	}
	load := make([]int64, len(weight)+1)
	d.loads(weight, load)
	for h := len(weight) - 1; h > 0; h-- {
		load[h] = max(load[h], load[h+1])
	}
	p := &plan{levels: levels, equal: equal, budget: deepest, exact: max(load[1], slices.Max(weight)) > int64(deepest)}
	if !p.exact {
		p.budget = depth(load[1])
	}
	for i := 1; i < len(levels); i++ {
		if l := &levels[i]; p.exact {
			l.weight = 1
		} else {
			l.weight, l.reserve = depth(weight[l.heap]), depth(load[1]-load[l.heap])
		}
	}
	return p, nil
}

// readLevels lists the options of each heap, without the parts that have no move.
// If it may simplify, heaps that equal sums of smaller ones are replaced by those.
func readLevels(job *run.Job, r rules.Ruleset, top rules.Heap, simplify bool) ([]level, equalHeaps, error) {
	levels, equal := make([]level, 1, top+1), equalHeaps{}
	levelsOf := make([][]int32, top+1)
	var forms simplifier
	var parts, ends []int32
	total := 0
	for h := rules.Heap(1); h <= top; h++ {
		parts, ends = parts[:0], append(ends[:0], 0)
		err := r.Each(job, h, func(o rules.Option) bool {
			for _, part := range o {
				parts = append(parts, levelsOf[part]...)
			}
			ends = append(ends, int32(len(parts)))
			return true
		})
		err = cmp.Or(err, job.Spend(optionCost*int64(len(ends))), job.Reserve(4*int64(len(parts)+len(ends))))
		if err != nil {
			return nil, nil, err
		}
		// Options seldom get fewer as heaps grow, so this refuses early.
		total += len(ends) - 1
		if total+(len(ends)-1)*int(top-h) > MaxOptions {
			return nil, nil, refusal.Errorf("the heaps up to %d have too many moves for the exact misère engine: "+
				"the limit is %d in all; try smaller heaps", top, MaxOptions)
		}
		if len(ends) == 1 {
			continue
		}
		if levels[star].heap == 0 {
			levels[star].heap, levelsOf[h] = h, []int32{star}
			continue
		}
		l := level{heap: h, parts: parts, ends: ends}
		if simplify {
			if sum, ok := forms.simplify(&l); ok {
				levelsOf[h], equal[h] = sum, nil
				for _, part := range sum {
					equal[h] = append(equal[h], levels[part].heap)
				}
				continue
			}
		}
		levelsOf[h] = []int32{int32(len(levels))}
		levels = append(levels, level{heap: h, parts: slices.Clone(parts), ends: slices.Clone(ends)})
	}
	return levels, equal, nil
}

// weigh gives each heap a weight that no move raises and that never falls as
// heaps grow. Stars, and heaps with no level, weigh 0.
//
// The weight is the beans and a toll, which is the least that a move takes
// for each heap that it adds. Where no move adds a heap, all weigh 1.
func weigh(levels []level, d demand, top rules.Heap) []int64 {
	const none = math.MaxInt64
	slope, toll := int64(1), int64(none)
	for _, l := range levels[1:] {
		for i := 1; i < len(l.ends); i++ {
			taken, added := int64(l.heap), int64(-1)
			for _, part := range l.option(i - 1) {
				if part != star {
					taken, added = taken-int64(levels[part].heap), added+1
				}
			}
			if added > 0 && taken/added < toll {
				toll = max(0, taken/added)
			}
		}
	}
	if !d.fewHeaps() {
		toll = 0
	} else if toll == none {
		slope, toll = 0, 1
	}
	weight, least := make([]int64, d.largest()+1), int64(0)
	for _, l := range levels[1:] {
		least = max(least, slope*int64(l.heap)+toll)
		for i := 1; i < len(l.ends); i++ {
			sum := int64(0)
			for _, part := range l.option(i - 1) {
				sum += weight[levels[part].heap]
			}
			least = max(least, min(sum, int64(deepest)+1))
		}
		weight[l.heap] = least
	}
	for h := top + 1; int(h) < len(weight); h++ {
		weight[h] = max(least, slope*int64(h)+toll)
	}
	return weight
}

// positions is the demand for a list of positions.
type positions []rules.Position

func (ps positions) fewHeaps() bool { return true }

func (ps positions) largest() (largest rules.Heap) {
	for _, p := range ps {
		largest = max(largest, p.Largest())
	}
	return largest
}

func (ps positions) loads(weight, load []int64) {
	for _, p := range ps {
		total := int64(0)
		for _, h := range p {
			total += weight[h]
			load[h] = max(load[h], total)
		}
	}
}

func (b Bounds) fewHeaps() bool { return b.Heaps > 0 }

func (b Bounds) largest() rules.Heap { return max(0, min(b.Largest, rules.Heap(b.Beans))) }

func (b Bounds) loads(weight, load []int64) {
	beans, heaps := min(int64(b.Beans), 1<<32), min(int64(b.Heaps), 1<<32)
	heaviest, excess := slices.Max(weight), int64(0)
	for h, w := range weight {
		excess = max(excess, w-int64(h))
	}
	for h := 1; h < len(weight); h++ {
		load[h] = weight[h] * beans / int64(h)
		if heaps > 0 {
			load[h] = min(load[h], heaps*heaviest, beans+heaps*excess)
		}
	}
}
