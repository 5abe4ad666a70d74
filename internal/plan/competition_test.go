package plan

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lastbean/lastbean/internal/base/run"
)

// A runner takes so many strides of a million steps, and each takes its own time.
type runner struct {
	strides, allowed, wait int
	pace                   time.Duration
	fails, shares          bool
}

const stride = 1e6

// winnerOf works out a competition on paper.
func winnerOf(runners []runner) int {
	winner, ends := -1, make([]int, len(runners))
	for i, r := range runners {
		start := min(r.wait, slices.Max(ends[:i+1]))
		ends[i] = start + min(r.strides, r.allowed)
		if !r.fails && r.strides <= r.allowed && (winner < 0 || ends[i] < ends[winner]) {
			winner = i
		}
	}
	return winner
}

func TestTheFewestStepsWinAtAnyPace(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 0))
	for range 300 {
		runners := make([]runner, 1+random.IntN(4))
		for i := range runners {
			runners[i] = runner{
				strides: random.IntN(40), allowed: 1 + random.IntN(60), wait: random.IntN(2) * random.IntN(20),
				pace: time.Duration(1 + random.IntN(1000)), fails: random.IntN(4) == 0, shares: random.IntN(3) == 0,
			}
		}
		threads := 1 + random.IntN(3)
		synctest.Test(t, func(t *testing.T) {
			var competitors []*competitor
			var busy atomic.Int32
			for _, r := range runners {
				competitors = append(competitors, &competitor{allowance: int64(r.allowed) * stride, wait: int64(r.wait) * stride, run: func(job *run.Job) (bool, error) {
					for range r.strides {
						if r.shares {
							job.Share()
						}
						if int(busy.Add(1)) > threads {
							t.Errorf("more than %d competitors run at once", threads)
						}
						time.Sleep(r.pace)
						busy.Add(-1)
						if err := job.Spend(stride); err != nil {
							return false, err
						}
					}
					return !r.fails, nil
				}})
			}
			got := slices.Index(competitors, winnerAmong(run.Start(t.Context(), run.Limits{Threads: threads}), competitors))
			if want := winnerOf(runners); got != want {
				t.Errorf("%+v on %d threads: %d wins, want %d", runners, threads, got, want)
			}
		})
	}
}

func TestPrepaidWorkGetsTheThreadsOnceTheOthersHavePassedIt(t *testing.T) {
	const price = 4 * longestTurn
	synctest.Test(t, func(t *testing.T) {
		var searched atomic.Int64
		search := &competitor{allowance: unlimited, run: func(job *run.Job) (bool, error) {
			for {
				time.Sleep(time.Millisecond)
				searched.Add(stride)
				if err := job.Spend(stride); err != nil {
					return false, err
				}
			}
		}}
		engine := &competitor{allowance: unlimited, run: func(job *run.Job) (bool, error) {
			err, part := job.Spend(price), job.Prepaid()
			defer part.Cancel()
			before := part.Share()
			time.Sleep(time.Minute)
			if after := part.Share(); before != 1 || after != 2 || part.Counted() {
				t.Errorf("it may have %d threads and then %d, want 1 and 2", before, after)
			}
			return true, err
		}}
		winner := winnerAmong(run.Start(t.Context(), run.Limits{Threads: 2}), []*competitor{search, engine})
		if got := searched.Load(); winner != engine || got <= price || got > price+2*longestTurn {
			t.Errorf("the engine won: %t; the search took %d steps", winner == engine, got)
		}
	})
}

func TestARacerThatWasCrowdedOutRunsAgainAlone(t *testing.T) {
	hold := func(bytes, steps int64, wins bool) *competitor {
		return &competitor{allowance: unlimited, run: func(whole *run.Job) (bool, error) {
			job, end := whole.Scope()
			defer end()
			err := errors.Join(job.Reserve(bytes), job.Spend(steps))
			return wins && err == nil, err
		}}
	}
	competitors := []*competitor{hold(600, 1e9, false), hold(600, 0, true)}
	if winner := winnerAmong(run.Start(t.Context(), run.Limits{Memory: 1000, Threads: 1}), competitors); winner != competitors[1] {
		t.Errorf("it did not win, and has the error %v", competitors[1].err)
	}
}
