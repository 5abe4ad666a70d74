package plan

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/lastbean/lastbean/internal/base/lru"
	"github.com/lastbean/lastbean/internal/base/run"
)

// A solution is something known about a game. It never changes, and is safe for concurrent use.
type solution interface {
	Method() Method
	covers(need) bool
}

// A search tries to produce a solution.
type search struct {
	name   string
	sought string // what it looks for, in words, if it can end in a theorem

	// serves says whether it can ever have anything to offer for a game.
	serves func(*Game) bool

	// allowance is how many steps it may take for a need: 0 if it has nothing to
	// offer, or unlimited.
	allowance func(n need, known []solution) int64

	// wait is how many steps it leaves to the searches before it, if they take so many.
	wait int64

	// run returns what it found, even with an error, or else nil. The error is
	// errUnsolved if no number of steps would do.
	run func(job *run.Job, n need, known []solution) (solution, error)

	// attempt tells apart the needs that do not fail together. If it is nil, a
	// search that failed for one need fails for all that are not yet covered.
	attempt func(need) string

	// variant, if it is set, tells apart the needs whose solutions are kept side by side.
	variant func(need) string

	// improves says whether a solution is worth remembering in place of the old one,
	// which may be nil. If it is nil itself, every solution is.
	improves func(found, old solution) bool
}

// unlimited is the allowance of a search that only the caller's limits can stop.
const unlimited = math.MaxInt64

// errUnsolved says that a method has no answer within its steps.
var errUnsolved = errors.New("no solution was found")

// maxFailureBytes bounds the failures that a planner remembers.
const maxFailureBytes = 1 << 20

// A planner holds the solutions of one game in one convention. Searches run with
// no lock held, so a long question never holds up a short one.
type planner struct {
	theorems []solution
	searches []search
	engines  []engine

	mu     sync.Mutex
	kept   map[string]solution // by the name of the search or engine, and after a slash any variant
	failed *lru.Cache[*int64]  // for each attempt, the most steps that did not suffice
}

func newPlanner(theorems []solution, searches []search, engines []engine) *planner {
	return &planner{
		theorems: theorems, searches: searches, engines: engines,
		kept: map[string]solution{}, failed: lru.New[*int64](maxFailureBytes),
	}
}

// keep remembers a solution. The test of whether it improves on the old one may be nil.
func (p *planner) keep(name string, found solution, improves func(found, old solution) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if improves == nil || improves(found, p.kept[name]) {
		p.kept[name] = found
	}
}

// tooFew is the most steps with which an attempt is known to fail, after taking
// note of a failure with so many.
func (p *planner) tooFew(attempt string, steps int64) int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if most, ok := p.failed.Get(attempt); ok {
		*most = max(*most, steps)
		return *most
	}
	if steps > 0 {
		p.failed.Add(attempt, &steps, len(attempt)+100)
	}
	return steps
}

// An inquiry is one question's use of a planner. It also holds what is too large
// for the planner to remember, and the errors that belong to this question alone.
type inquiry struct {
	*planner
	game   *Game
	job    *run.Job
	known  []solution // theorems first, and then what searches and engines found, in their order
	found  map[string]solution
	errors map[string]error // by attempt

	dropTable func()       // gives back the memory of the latest table, if there is one
	memos     [2]*memoised // as in a Game
}

// inquire begins a question. One that may use an engine must be ended.
func (g *Game) inquire(job *run.Job) *inquiry {
	p := g.planner()
	p.mu.Lock()
	defer p.mu.Unlock()
	in := &inquiry{planner: p, game: g, job: job, found: maps.Clone(p.kept), errors: map[string]error{}}
	in.list()
	return in
}

func (in *inquiry) list() {
	in.known = slices.Clip(in.theorems)
	keys := slices.Sorted(maps.Keys(in.found))
	add := func(name string) {
		for _, key := range keys {
			if before, _, _ := strings.Cut(key, "/"); before == name {
				in.known = append(in.known, in.found[key])
			}
		}
	}
	for _, s := range in.searches {
		add(s.name)
	}
	for _, e := range in.engines {
		add(e.name)
	}
}

// firstOf is the first of the solutions that has the type S, whatever it covers.
func firstOf[S solution](known []solution) (S, bool) {
	for _, candidate := range known {
		if s, ok := candidate.(S); ok {
			return s, true
		}
	}
	var none S
	return none, false
}

// recall is the first known solution that has the ability S and covers the need.
func recall[S solution](in *inquiry, n need) (S, bool) {
	for _, candidate := range in.known {
		if s, ok := candidate.(S); ok && s.covers(n) {
			return s, true
		}
	}
	var none S
	return none, false
}

// ask is for a question that a solution may give up on, with errUnsolved. It puts it to each
// known solution that has the ability S and covers the need, and then to what a search finds.
func ask[S solution](in *inquiry, n need, put func(S) error) error {
	for _, candidate := range in.known {
		if s, ok := candidate.(S); ok && s.covers(n) {
			if err := put(s); !errors.Is(err, errUnsolved) {
				return err
			}
		}
	}
	s, err := findAnew[S](in, n, computation{})
	if err != nil {
		return err
	}
	return put(s)
}

// A computation answers a question by itself, with no solution to keep.
type computation struct {
	run  func(*run.Job) error // nil if the question has none
	wait int64                // as in a search
}

// find returns a solution that has the ability S and covers the need; or none and
// no error, if the plain computation answered first. The error is that of the job,
// or else of the computation, or else of a method, or else errUnsolved.
func find[S solution](in *inquiry, n need, plain computation) (S, error) {
	if s, ok := recall[S](in, n); ok {
		return s, nil
	}
	return findAnew[S](in, n, plain)
}

// findAnew is find for a question that wants the work itself, as to save it.
func findAnew[S solution](in *inquiry, n need, plain computation) (S, error) {
	cheapest, refused := in.cheapest(n)
	if n.topic == onePosition {
		if s, ok := in.searchFirst(n, cheapest, n.corner).(S); ok {
			return s, nil
		}
	}
	switch {
	case refused != nil:
		n.steps = fullSteps
	case cheapest.engine != nil:
		n.steps = min(int64(cheapest.Steps/engineShare), fullSteps)
	}
	s, err := compete[S](in, n, plain)
	// A search that lacked memory leaves the box to an engine that fits, or to the refusal that says what would.
	if !errors.Is(err, errUnsolved) && !(n.tabled() && errors.Is(err, run.ErrMemory)) {
		return s, err
	}
	if cheapest.engine == nil {
		return s, cmp.Or(refused, err)
	}
	table, err := in.fill(cheapest.engine, n)
	if err != nil {
		return s, err
	}
	return table.(S), nil
}
