package diagram

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/base/testenv"
	"github.com/lastbean/lastbean/internal/game/rules"
)

func allGivenBack(t *testing.T, job *run.Job) {
	t.Helper()
	if job.Available() != job.Memory() {
		t.Errorf("%d bytes are still reserved", job.Memory()-job.Available())
	}
}

// sameSets compares two sets on every position of a number of beans, by
// walking them together.
func sameSets(a, b *Set, beans int) bool {
	type state struct {
		x, y Node
		h    rules.Heap
	}
	checked := map[state]int{} // one more than the beans checked from there
	var same func(s state, left int) bool
	same = func(s state, left int) bool {
		if s.h == 0 || checked[s] > left {
			return s.h > 0 || a.Lost(s.x) == b.Lost(s.y)
		}
		checked[s] = left + 1
		for k := 0; k*int(s.h) <= left; k++ {
			if !same(state{a.Child(s.x, s.h, k), b.Child(s.y, s.h, k), s.h - 1}, left-k*int(s.h)) {
				return false
			}
		}
		return true
	}
	return same(state{a.Root(), b.Root(), rules.Heap(beans)}, beans)
}

func TestWorkersAndForgettingChangeNothing(t *testing.T) {
	for code, beans := range map[string]int{"0.7[1]": 54, "0.6": 56} {
		r, b := rules.MustParse(code), Bounds{Largest: rules.Heap(beans), Beans: beans}
		want, steps, err := build(testenv.Job(t), r, b, b.Largest, schedule{workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		for _, workers := range []int{2, maxWorkers} {
			got, _, err := build(testenv.Job(t), r, b, b.Largest, schedule{workers: workers})
			if err != nil || !sameSets(got, want, beans) {
				t.Errorf("%v: %d workers disagree with one (%v)", r, workers, err)
			}
		}
		// Less and less memory ends in a clean stop, and before that in work done twice.
		forgot := false
		for memory := int64(1 << 20); err == nil; memory = memory * 3 / 4 {
			for _, workers := range []int{2, 1} {
				job := run.Start(t.Context(), run.Limits{Memory: memory})
				var got *Set
				var more int64
				got, more, err = build(job, r, b, b.Largest, schedule{workers: workers})
				if err == nil && !sameSets(got, want, beans) || err != nil && !errors.Is(err, run.ErrMemory) {
					t.Fatalf("%v: %d workers go wrong in %d bytes (%v)", r, workers, memory, err)
				}
				forgot = forgot || workers == 1 && more > steps
				allGivenBack(t, job)
			}
		}
		if !forgot {
			t.Errorf("%v: no run finished after forgetting", r)
		}
	}
}

func TestAnyMemoryLimitStopsCleanly(t *testing.T) {
	want, _, err := Binary(testenv.Job(t), bean, 16)
	if err != nil {
		t.Fatal(err)
	}
	random, partial := rand.New(rand.NewPCG(5, 0)), 0
	for memory := int64(1); memory < 1<<20; memory += 1 + random.Int64N(memory/2+1) {
		job := run.Start(t.Context(), run.Limits{Memory: memory, Threads: 1})
		lost, settled, err := Binary(job, bean, 16)
		if (settled < 1<<16) != errors.Is(err, run.ErrMemory) || !slices.Equal(lost[:settled/64], want[:settled/64]) {
			t.Fatalf("%d bytes: %d games settled, %v", memory, settled, err)
		}
		if err != nil && settled > 0 {
			partial++
		}
		allGivenBack(t, job)
	}
	if partial == 0 {
		t.Error("no stopped run kept any games")
	}
}

// cancelAt is a job that is cancelled once its progress says so.
func cancelAt(t *testing.T, reached func(done, total int64) bool) *run.Job {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return run.Start(ctx, run.Limits{Progress: func(_ string, done, total int64) {
		if reached(done, total) {
			cancel()
		}
	}})
}

func TestAStopKeepsWhatWasFinished(t *testing.T) {
	job := cancelAt(t, func(done, _ int64) bool { return done >= 30 })
	var lines []rules.Outcome
	err := singleHeaps(job, bean, 900, collectLines(t, &lines))
	if !errors.Is(err, context.Canceled) || len(lines) < 30 || lines[29] != rules.P {
		t.Errorf("Lines gives %v, %v", lines, err)
	}
	allGivenBack(t, job)

	job = cancelAt(t, func(done, total int64) bool { return total > 800 && done >= 11 })
	got, err := drawn(job, bean, []rules.Position{{900}, {8, 2}, {17}})
	if !errors.Is(err, context.Canceled) || !slices.Equal(got, []rules.Outcome{rules.Unknown, rules.N, rules.P}) {
		t.Errorf("Outcomes gives %v, %v", got, err)
	}
	allGivenBack(t, job)
}

// These sizes are large enough for the last stage to get a head start.
func TestAHeadStartChangesNothing(t *testing.T) {
	var games [2][]uint64
	var lines [2][]rules.Outcome
	for i := range 2 {
		job := run.Start(t.Context(), run.Limits{Threads: 1 + i})
		var err error
		games[i], _, err = Binary(job, bean, 20)
		err = errors.Join(err, singleHeaps(job, rules.MustParse("0.77"), 140, collectLines(t, &lines[i])))
		if err != nil {
			t.Fatal(err)
		}
		allGivenBack(t, job)
	}
	if !slices.Equal(games[0], games[1]) || !slices.Equal(lines[0], lines[1]) {
		t.Error("two threads disagree with one")
	}

	job := run.Start(t.Context(), run.Limits{Threads: 2})
	stageOf := func(bits int) stage[*Set] {
		return func(job *run.Job, s schedule) (*Set, int64, error) {
			return build(job, bean, allHeaps(bits), rules.Heap(bits), s)
		}
	}
	stages := &series[*Set]{job: job, schedule: allWorkers(job), steps: 2 * helpAfter}
	if _, err := stages.build(stageOf(8), stageOf(30)); err != nil || stages.ahead == nil {
		t.Fatalf("there is no head start: %v", err)
	}
	ahead := stages.ahead
	stages.close()
	if !errors.Is(ahead.err, context.Canceled) {
		t.Errorf("the abandoned stage ended with %v", ahead.err)
	}
	allGivenBack(t, job)
}

type stepCount struct{ atomic.Int64 }

func (c *stepCount) Spend(steps int64) { c.Add(steps) }
func (c *stepCount) Counting() bool    { return true }
func (c *stepCount) Share() int        { return 0 }

func TestCountsAreTheSameWithAnyThreads(t *testing.T) {
	var counts [3]stepCount
	for i := range counts {
		job := run.Start(t.Context(), run.Limits{Threads: 1 + i}).Metered(&counts[i])
		_, _, err := Binary(job, bean, 18)
		_, priced := drawn(job, rules.MustParse("0.35"), []rules.Position{{70, 20}})
		err = errors.Join(err, priced, singleHeaps(job, rules.MustParse("0.77"), 150, discard))
		if err != nil {
			t.Fatal(err)
		}
		job.Cancel()
		if got, want := counts[i].Load(), counts[0].Load(); got != want {
			t.Errorf("%d threads count %d steps, and one counts %d", 1+i, got, want)
		}
	}
}

func TestALargeLastStageIsNotCounted(t *testing.T) {
	var count stepCount
	job := run.Start(t.Context(), run.Limits{Threads: 2}).Metered(&count)
	defer job.Cancel()
	stages := &series[bool]{job: job, schedule: allWorkers(job), steps: 2 * helpAfter}
	shared, err := stages.finish(func(job *run.Job, s schedule) (bool, int64, error) {
		return !job.Counted() && s.workers == 2, 0, job.Spend(5)
	}, 1000*discount)
	if !shared || err != nil || count.Load() != 1000 {
		t.Errorf("it may have both workers: %t; it was charged %d (%v)", shared, count.Load(), err)
	}
}

func TestOnlyALargeDiagramThatGrowsIsPriced(t *testing.T) {
	for _, c := range []struct {
		code   string
		asked  rules.Position
		priced bool
	}{
		{"0.35", rules.Position{300}, true},
		{"0.35", rules.Position{30}, false},
		{"0.77", repeat(5000, 60), false},
	} {
		job := testenv.Job(t).Metered(new(stepCount))
		defer job.Cancel()
		q, err := positions{c.asked}.question(job, rules.MustParse(c.code))
		if err != nil || q.isPriced(job) != c.priced {
			t.Errorf("%s, heaps to %d: it should be priced: %t (%v)", c.code, c.asked.Largest(), c.priced, err)
		}
	}
}

func TestErrorsOfRulesAndCallersComeBack(t *testing.T) {
	broken := errors.New("broken")
	for _, sound := range []rules.Ruleset{bean, rules.MustParse("sub:1,2")} {
		r := ownRules{"broken at 9", func(h rules.Heap) ([]rules.Option, error) {
			if h == 9 {
				return nil, broken
			}
			return rules.Options(t.Context(), sound, h)
		}}
		job := testenv.Job(t)
		_, solveErr := Solve(job, r, Bounds{Largest: 9, Beans: 9})
		outcomes, outcomesErr := drawn(job, r, []rules.Position{{9}})
		_, _, binaryErr := Binary(job, r, 9)
		linesErr := singleHeaps(job, r, 9, collectLines(t, new([]rules.Outcome)))
		emitErr := singleHeaps(job, sound, 9, func(rules.Heap, []rules.Outcome) error { return broken })
		for i, err := range []error{solveErr, outcomesErr, binaryErr, linesErr, emitErr} {
			if !errors.Is(err, broken) || outcomes[0] != rules.Unknown {
				t.Errorf("%v, call %d: %v, %v", sound, i, outcomes, err)
			}
		}
		allGivenBack(t, job)
	}
}

func TestHopelessRequestsNameTheirLimit(t *testing.T) {
	job := testenv.Job(t)
	_, crowded := drawn(job, bean, []rules.Position{repeat(40, 1000)})
	_, bounds := Solve(job, rules.MustParse("0.6"), Bounds{Largest: 50, Beans: math.MaxInt})
	_, large := drawn(job, bean, []rules.Position{{LargestHeap + 1}})
	_, options := drawn(job, rules.MustParse("0.[3]"), []rules.Position{{LargestHeap, 5}})
	_, _, bits := Binary(job, bean, 60)
	lines := singleHeaps(job, bean, LargestHeap+1, discard)
	unsplit := singleHeaps(job, rules.MustParse("sub:1"), MaxLines+1, discard)
	for i, err := range []error{crowded, bounds, large, options, bits, lines, unsplit} {
		if !errors.Is(err, refusal.Err) || !strings.Contains(err.Error(), "limit is") {
			t.Errorf("request %d gives %v", i, err)
		}
	}
	allGivenBack(t, job)
}

func TestEasyGamesAreNotRefused(t *testing.T) {
	// Taking 1 or 2 beans, a heap acts as a nim-heap of its size modulo 3.
	got := mustOutcomes(t, rules.MustParse("sub:1,2"), rules.Position{3002, 2003}, rules.Position{3001, 2002})
	if !slices.Equal(got, []rules.Outcome{rules.P, rules.N}) {
		t.Errorf("got %v", got)
	}
	if err := admit(testenv.Job(t), rules.MustParse("0.77"), positions{{5000, 3000}}, 7980); err != nil {
		t.Errorf("Kayles: %v", err)
	}
}

func TestStagesKeepTheirRatio(t *testing.T) {
	for name, cost := range map[string]func(float64) float64{
		"a power":        func(n float64) float64 { return math.Pow(n, 4.5) },
		"an exponential": func(n float64) float64 { return 1e6 * math.Pow(1.08, n) },
		"partitions":     func(n float64) float64 { return 1e5 + math.Exp(1.5*math.Sqrt(n)) },
	} {
		past, total := Growth{{24, cost(24)}}, 0.0
		for size, lastNext := 24, false; size < 300; total += cost(float64(size)) {
			if lastNext {
				size = 300
			} else {
				size, lastNext = nextStage(past, size, 300)
			}
			if before := past[len(past)-1]; before.Size > 100 && cost(float64(size)) > 4*before.Steps {
				t.Errorf("%s: the stride to %d after %v is too long", name, size, past)
			}
			past = past.with(Cost{size, cost(float64(size))})
		}
		if total > 1.6*cost(300) {
			t.Errorf("%s: stages %v cost %.2f times the last", name, past, total/cost(300))
		}
	}
}
