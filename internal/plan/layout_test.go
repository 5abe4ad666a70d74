package plan

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/base/testenv"
	"github.com/lastbean/lastbean/internal/engine/normal/grundy"
	"github.com/lastbean/lastbean/internal/game/number"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/game/script"
	"github.com/lastbean/lastbean/internal/game/tuple"
	oracle "github.com/lastbean/lastbean/internal/proof/search"
)

func ownGame(t testing.TB, heaps, moves string) *Game {
	text := fmt.Sprintf("def moves(%s):\n    return %s\n", heaps, moves)
	r, err := script.Load(t.Context(), "my.star", strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(r.Game())
}

const (
	aThird = "[n - k for k in range(1, n // 3 + 1)]"

	maharaja = "[(i, b) for i in range(a)] + [(a, j) for j in range(b)] + " +
		"[(a - k, b - k) for k in range(1, min(a, b) + 1)] + " +
		"[(a - x, b - y) for x, y in [(1, 2), (2, 1)] if x <= a and y <= b]"
)

// valuesTo runs the search for nim-values alone.
func valuesTo(job *run.Job, g *Game, last uint64, change func(*need)) (*grundy.Sequence, error) {
	n := need{game: g, topic: singleHeaps, nimValues: true, largest: number.Of(last)}
	if change != nil {
		change(&n)
	}
	found, err := nimValueSearch().run(job, n, nil)
	if found == nil {
		return nil, err
	}
	return found.(*nimValues).sequence, err
}

func TestSweptHeapsAgreeWithTheirFiles(t *testing.T) {
	const last = 1100
	for _, moves := range []string{
		aThird,
		"[n - 1, n // 2] + [n - k for k in range(n // 7 + 1, n // 5, 2)]",
		"[[k, n - 1 - k] for k in range(0, n // 4, 3)] + [[n // 3, n // 3, n // 5]]",
	} {
		g, job := ownGame(t, "n", moves), testenv.Job(t)
		if g.heapLayout(last) == nil {
			t.Fatalf("%s has no layout", moves)
		}
		swept, err := valuesTo(job, g, last, nil)
		listed := grundy.New(g.Heap)
		if err := errors.Join(err, listed.Extend(job, last)); err != nil {
			t.Fatal(err)
		}
		for h := range rules.Heap(last + 1) {
			if swept.At(h) != listed.At(h) {
				t.Fatalf("%s: heap %d has the value %d, want %d", moves, h, swept.At(h), listed.At(h))
			}
		}
		var got, want []string
		note := func(list *[]string) func(rules.Option) bool {
			return func(o rules.Option) bool {
				*list = append(*list, fmt.Sprint(o))
				return true
			}
		}
		all := func(rules.Option) bool { return true }
		err = errors.Join(optionsWhere(job, g.heapLayout(last), all, note(&got)), g.Heap.Each(job, last, note(&want)))
		slices.Sort(got)
		slices.Sort(want)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: the options are %v, want %v; %v", moves, got, want, err)
		}
	}
}

// Where a move takes at most a third, a multiple of 3 has a third of itself as its value, and any other
// heap has the value of the largest heap that it cannot reach.
func TestASweepOfHeapsStopsAndGoesOn(t *testing.T) {
	const last = 300_000
	g, file := ownGame(t, "n", aThird), filepath.Join(t.TempDir(), "values")
	want := make([]rules.NimValue, last+1)
	for n := 1; n <= last; n++ {
		want[n] = rules.NimValue(n / 3)
		if n%3 != 0 {
			want[n] = want[n-n/3-1]
		}
	}
	saved := func(n *need) { n.checkpoint = file }
	if _, err := valuesTo(testenv.Job(t), g, last/7, saved); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := valuesTo(run.Start(ctx, run.Limits{}), g, last, saved); !run.Stopped(err) {
		t.Fatalf("a stopped sweep gave %v", err)
	}
	values, err := valuesTo(testenv.Job(t), g, last, saved)
	if err != nil {
		t.Fatal(err)
	}
	got := make([]rules.NimValue, last+1)
	values.Read(got, 0)
	if !slices.Equal(got, want) {
		t.Error("the values are not those of the recurrence")
	}
}

func TestAFaultPastTheSweptHeapsIsReported(t *testing.T) {
	g := ownGame(t, "n", "[n - 1, n // 2] if n != 20000 else [n]")
	if values, err := valuesTo(testenv.Job(t), g, 19999, nil); err != nil || values.Len() != 20000 {
		t.Fatal(err)
	}
	if _, err := valuesTo(testenv.Job(t), g, 50000, nil); err == nil || !strings.Contains(err.Error(), "heap 20000") {
		t.Errorf("got %v", err)
	}
}

func TestTheEngineSuitsTheQuestion(t *testing.T) {
	for _, c := range []struct {
		moves     string
		side      uint64
		nimValues bool
		want      string
	}{
		{maharaja, 10, true, "a search"},
		{maharaja, 2000, true, "a sweep"},
		{maharaja, 2000, false, "a sieve"},
		{"[(i, j) for i in range(a) for j in range(b)]", 2000, false, "a sweep for the winner"},
		{"([(a // 2, b)] if a else []) + ([(a, b // 3)] if b else [])", 5000, true, "a search"}, // few positions follow
		{maharaja + " + ([(b, a)] if a > 1500 else [])", 2000, false, "a search"},               // which finds the cycle
	} {
		g := ownGame(t, "a, b", c.moves)
		n := g.need(onePosition, number.Position{number.Of(c.side), number.Of(c.side)}, c.nimValues)
		e, err := g.inquire(testenv.Job(t)).cheapest(n)
		if err != nil || !strings.HasPrefix(e.engine.name, c.want) {
			t.Errorf("%s to %d: got %v and %v, want %s", c.moves, c.side, e.engine, err, c.want)
		}
		if c.side == 10 && len(g.formulas.known) > 0 {
			t.Error("a small question looked for the formula")
		}
	}
}

func TestRulesThatKeepToAPartOfTheirBoxAreSearched(t *testing.T) {
	const chomp = "[[rows[j] if j < i else min(rows[j], k) for j in range(len(rows))] " +
		"for i in range(len(rows)) for k in range(rows[i]) if i + k > 0]"
	bar := slices.Repeat(number.Position{number.Of(7)}, 7)
	ell := append(number.Position{number.Of(7)}, slices.Repeat(number.Position{number.Of(1)}, 6)...)
	wide := number.Position{number.Of(1500), number.Of(1500)}
	for _, c := range []struct {
		heaps, moves string
		positions    []number.Position
		searched     bool
		want         []rules.Outcome
	}{
		{"*rows", chomp, []number.Position{bar}, true, []rules.Outcome{rules.N}},
		{"*rows", chomp, []number.Position{ell, bar, bar}, true, []rules.Outcome{rules.P, rules.N, rules.N}},
		{"a, b", maharaja, []number.Position{wide}, false, []rules.Outcome{rules.N}},
	} {
		var got []rules.Outcome
		g := ownGame(t, c.heaps, c.moves)
		err := g.AnalyseAll(testenv.Job(t), c.positions, Detail{}, func(a Analysis, err error) error {
			got = append(got, a.Outcome)
			if searched := a.Method.Words == memoWords; searched != c.searched {
				t.Errorf("%s is answered by %s", a.Position, a.Method.Words)
			}
			return err
		})
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%v gives %v (%v), want %v", c.positions, got, err, c.want)
		}
	}
}

func TestPositionsAlongALineShareOneMethod(t *testing.T) {
	for _, c := range []struct {
		heaps, moves string
		last         uint64
		position     func(n number.Number) number.Position
	}{
		{
			"n, last", "[(n - k, k) for k in range(1, min(n, 9) + 1) if k != last]", 3000,
			func(n number.Number) number.Position { return number.Position{n, {}} },
		},
		{
			"n, a, b", "[(n - k, b, a - k) for k in [1, 3, 4] if k <= n and k <= a]", 150,
			func(n number.Number) number.Position { return number.Position{n, n, n} },
		},
	} {
		g, job := ownGame(t, c.heaps, c.moves), testenv.Job(t)
		var line []number.Position
		for n := range c.last + 1 {
			line = append(line, c.position(number.Of(n)))
		}
		var got []number.Number
		method, err := g.Values(job, line, ShowNimValue, func(value number.Number) error {
			got = append(got, value)
			return nil
		})
		if err != nil || strings.Contains(method.Words, "and by") {
			t.Fatalf("%s is answered by %s (%v)", c.moves, method.Words, err)
		}
		plain := oracle.TupleValues(g.Tuple, rules.Normal)
		for n, p := range line[:40] {
			small, _ := tuple.Small(p)
			if want := number.Of(uint64(plain(small))); got[n].Cmp(want) != 0 {
				t.Errorf("%s: %s has the nim-value %s, want %s", c.moves, p, got[n], want)
			}
		}
	}
}

func TestABoxPastTheMemoryIsRefusedThoughASearchRanOut(t *testing.T) {
	g, job := ownGame(t, "a, b", maharaja), run.Start(t.Context(), run.Limits{Memory: 1 << 20})
	n := g.need(allPositions, number.Position{number.Of(3000), number.Of(3000)}, true)
	n.asked = n.corner.Cells()
	_, err := find[judge](g.inquire(job), n, computation{})
	if err == nil || !strings.Contains(err.Error(), "too large for the memory") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkWithoutAnAutomaton has the search for one, in a game that has none, beside the engine that follows it.
func BenchmarkWithoutAnAutomaton(b *testing.B) {
	for _, c := range []struct {
		name      string
		side      uint64
		topic     topic
		nimValues bool
	}{
		{"winner", 30_000, onePosition, false},
		{"winner", 200_000, onePosition, false},
		{"nim-value", 2000, onePosition, true},
		{"table", 2000, allPositions, true},
	} {
		for _, part := range []string{"search", "engine"} {
			b.Run(fmt.Sprint(c.name, "/", c.side, "/", part), func(b *testing.B) {
				for b.Loop() {
					g := ownGame(b, "a, b", maharaja)
					n := g.need(c.topic, number.Position{number.Of(c.side), number.Of(c.side)}, c.nimValues)
					if c.topic == allPositions {
						n.asked = n.corner.Cells()
					}
					in := g.inquire(testenv.Job(b))
					cheapest, err := in.cheapest(n)
					n.steps = int64(cheapest.Steps / engineShare)
					if err == nil && part == "search" {
						_, err = compete[judge](in, n, computation{})
					} else if err == nil {
						_, err = in.fill(cheapest.engine, n)
					}
					if err != nil && !errors.Is(err, errUnsolved) {
						b.Fatal(err)
					}
					in.end()
				}
			})
		}
	}
}
