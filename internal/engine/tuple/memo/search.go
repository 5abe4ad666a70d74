// Package memo solves any game on the whole position by a search that remembers.
//
// It goes depth first on a stack of its own, and keeps each position's value under a key of
// one word (package packed). The positions on the stack are marked, so a move to one of them shows
// a cycle. Smaller options go first, which keeps the stack short.
//
// A search for winners leaves a position at its first option that loses. What it finds is
// forced, whatever the other options do, so a cycle that it does not meet cannot change it.
package memo

import (
	"context"
	"slices"
	"strings"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/tuple"
)

// The limits on one line of play, which stop a game that never ends.
const (
	maxLine    = 2_000_000  // moves
	maxWaiting = 20_000_000 // options of its positions
)

const (
	pollEvery = 4096 // options

	// OptionSteps are the job's steps for an option of a user's rules.
	OptionSteps  = 400
	builtinSteps = 30 // and of a built-in game
)

// A Search finds values one position at a time, and remembers them. A value is
// 0 just where the player to move loses. It is not safe for concurrent use.
type Search struct {
	each    func(context.Context, tuple.Position, func(tuple.Position) bool) error
	builtin tuple.Builtin // nil for a user's rules
	play    rules.Play
	winners bool // one option of value 0 settles a position

	ends      bool  // play is known to end
	unordered bool  // a user's rules take no notice of the order of the heaps
	pure      bool  // other threads may list options
	ahead     lists // what they have listed
	expected  []key // the positions that will be asked for, the first last

	table
	line    []frame
	waiting []key    // the options, of the positions of the line, that had no value when they were met
	values  []uint32 // those of their other options
	stacks  int64    // bytes reserved for those three
	seen    []bool
	current tuple.Position
	scratch tuple.Position
	steps   int64
}

// A frame is a position of the line of play, and where its options start.
type frame struct {
	key             key
	waiting, values int
}

// NewSearch starts a search for nim-values or, more quickly, for winners.
func NewSearch(r tuple.Ruleset, play rules.Play, winners bool) *Search {
	builtin, _ := r.(tuple.Builtin)
	_, pure := r.(tuple.Pure)
	s := &Search{each: r.Each, builtin: builtin, play: play, winners: winners}
	s.ends, s.unordered, s.pure = tuple.Ends(r), tuple.Unordered(r), pure
	if lister, ok := r.(tuple.Lister); ok {
		s.each = lister.EachListed
	}
	return s
}

// Bytes is the memory that the search holds. It reserves more as it grows.
func (s *Search) Bytes() int64 { return s.bytes }

// Value is the value of a position. What it finds before an error is kept.
func (s *Search) Value(job *run.Job, p tuple.Position) (uint32, error) {
	root, err := s.keyOf(job, p)
	if err != nil {
		return 0, err
	}
	if value := s.get(root); value != unknown {
		return value, nil
	}
	if s.pure {
		s.listExpected(job, root)
	}
	for err = s.enter(job, root); err == nil && len(s.line) > 0; {
		err = s.step(job)
	}
	if err != nil {
		for _, f := range s.line {
			s.find(f.key).value = unknown
		}
		s.line, s.waiting, s.values = s.line[:0], s.waiting[:0], s.values[:0]
		s.ahead, s.expected = lists{}, nil
		return 0, err
	}
	return s.get(root), nil
}

func (s *Search) keyOf(job *run.Job, p tuple.Position) (key, error) {
	if s.builtin != nil {
		s.scratch = append(s.scratch[:0], p...)
		p = s.builtin.Canonical(s.scratch)
	} else if s.unordered {
		s.scratch = append(s.scratch[:0], p...)
		slices.Sort(s.scratch)
		p = s.scratch
	}
	return s.key(job, p)
}

// enter puts a position on the line, and sorts its options into those with a value and those without.
func (s *Search) enter(job *run.Job, k key) error {
	if s.builtin == nil && (len(s.line) > maxLine || len(s.waiting)+len(s.values) > maxWaiting) {
		return s.errEndless()
	}
	err := s.put(job, k, onStack)
	if err != nil {
		return err
	}
	f, won := frame{k, len(s.waiting), len(s.values)}, false
	s.line = append(s.line, f)
	meet := func(option tuple.Position) bool {
		if won {
			return true
		}
		var next key
		next, err = s.keyOf(job, option)
		if err != nil {
			return false
		}
		if value := s.get(next); value >= onStack {
			s.waiting = append(s.waiting, next)
		} else {
			s.values, won = append(s.values, value), s.winners && value == 0
		}
		s.steps++
		if s.steps%pollEvery == 0 {
			err = s.poll(job)
		}
		return err == nil && !(won && s.ends) // a user's other options are still checked for faults
	}
	var failed error
	if listed, ok := s.ahead.take(k); ok {
		listed.each(meet)
	} else {
		s.current = s.keys.Position(s.current, k)
		failed = s.each(job, s.current, meet)
	}
	if failed != nil {
		return failed
	}
	slices.Sort(s.waiting[f.waiting:])
	slices.Reverse(s.waiting[f.waiting:])
	return err
}

// poll also accounts for the stacks, which grow by little between polls.
func (s *Search) poll(job *run.Job) error {
	if more := int64(24*cap(s.line)+8*cap(s.waiting)+4*cap(s.values)) - s.stacks; more > 0 {
		if err := s.reserve(job, more); err != nil {
			return err
		}
		s.stacks += more
	}
	job.Report("positions", int64(s.used), 0)
	if s.builtin != nil {
		return job.Spend(pollEvery * builtinSteps)
	}
	return job.Spend(pollEvery * OptionSteps)
}

// step takes up one waiting option of the line's last position, or else settles that position.
func (s *Search) step(job *run.Job) error {
	f := s.line[len(s.line)-1]
	values := s.values[f.values:]
	won := s.winners && len(values) > 0 && values[len(values)-1] == 0
	if last := len(s.waiting) - 1; last >= f.waiting && !won {
		switch value := s.get(s.waiting[last]); value {
		case unknown:
			if s.pure {
				s.listWaiting(job)
			}
			return s.enter(job, s.waiting[last])
		case onStack:
			return s.errCycle(s.waiting[last])
		default:
			s.waiting, s.values = s.waiting[:last], append(s.values, value)
			return nil
		}
	}
	value := uint32(1)
	if !won && (len(values) > 0 || s.play == rules.Normal) {
		value = s.mex(values)
	}
	s.find(f.key).value = value
	s.line, s.waiting, s.values = s.line[:len(s.line)-1], s.waiting[:f.waiting], s.values[:f.values]
	return nil
}

func (s *Search) mex(values []uint32) uint32 {
	s.seen = append(s.seen[:0], make([]bool, len(values)+1)...)
	for _, value := range values {
		if int(value) < len(values) {
			s.seen[value] = true
		}
	}
	return uint32(slices.Index(s.seen, false))
}

// spell writes a line of play, without the middle of a long one.
func (s *Search) spell(line []frame) string {
	var texts []string
	for i, f := range line {
		if i < 8 || i >= len(line)-3 {
			texts = append(texts, s.keys.Position(nil, f.key).String())
		} else if i == 8 {
			texts = append(texts, "…")
		}
	}
	return strings.Join(texts, " → ")
}

func (s *Search) errCycle(k key) error {
	cycle := s.line[slices.IndexFunc(s.line, func(f frame) bool { return f.key == k }):]
	return refusal.Errorf("the rules allow a cycle, so play need never end: %s; "+
		"leave one of these moves out, or add the line draws = True",
		s.spell(append(slices.Clip(cycle), cycle[0])))
}

func (s *Search) errEndless() error {
	return refusal.Errorf("play does not end within the limit, which is %d million moves, "+
		"or %d million options along the way: %s; "+
		"if moves make heaps larger, bound them or add the line draws = True, and if not, start from smaller heaps",
		maxLine/1_000_000, maxWaiting/1_000_000, s.spell(s.line))
}
