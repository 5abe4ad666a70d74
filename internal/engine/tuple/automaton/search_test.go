package automaton

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/base/testenv"
	"github.com/lastbean/lastbean/internal/engine/tuple/automaton/gametest"
	"github.com/lastbean/lastbean/internal/engine/tuple/dfa"
	"github.com/lastbean/lastbean/internal/engine/tuple/numeration"
	"github.com/lastbean/lastbean/internal/game/linear"
	"github.com/lastbean/lastbean/internal/proof/autoproof"
)

const (
	wythoff = "A<a; B<b; A=a-t, B=b-t, t>0"
	hard    = "A<a; B<b; A=a-t, B=b-t, t>1" // the guesses grow with the table
)

func has(set *dfa.DFA, tuple ...int64) bool {
	var numbers []*big.Int
	for _, n := range tuple {
		numbers = append(numbers, big.NewInt(n))
	}
	return set.Contains(numbers)
}

// agreesWithPlay compares a set with a plain search, on the tuples below a side.
func agreesWithPlay(t testing.TB, q Question, set *dfa.DFA, side int64) {
	t.Helper()
	player := gametest.Player{Moves: q.Moves}
	for tuple := range gametest.Box(len(set.Tracks()), side) {
		position := tuple[:q.Moves.Heaps]
		want, err := q.Moves.IsPosition(position)
		if want && q.Values {
			want = player.Value(position) == tuple[q.Moves.Heaps]
		} else if want {
			want = player.Loses(position, q.Misere)
		}
		if err != nil || has(set, tuple...) != want {
			t.Fatalf("at %v a plain search says %v, %v", tuple, want, err)
		}
	}
}

func TestKindsOfGame(t *testing.T) {
	chomp := gametest.Moves(2, "A<a, A>=b, A>0; A<b, B=A, A>0; B<b")
	chomp.Positions = gametest.Clauses(2, 0, "b<=a, a>0")
	threes := gametest.Moves(2, "A<a; B<b")
	threes.Options[0].Conditions = append(threes.Options[0].Conditions,
		linear.Condition{Relation: linear.Multiple, Term: linear.Term{Weights: []int64{1, 0, -1}, Constant: -1}, Modulus: 3})
	for name, q := range map[string]Question{
		"positions":        {Moves: chomp},
		"positions misère": {Moves: chomp, Misere: true},
		"multiples":        {Moves: threes},
		"bits":             fromFile(t, "def moves(n):\n  return [n - k for k in range(1, n + 1) if k & n == k]", 1),
		"beans slide":      {Moves: gametest.Moves(3, "A<a; B<b, A+B=a+b; C<c, B+C=b+c")},
		"heaps merge":      {Moves: gametest.Moves(2, "A=a-1; B=b-1; a>0, b>0, A=a+b, B=0")},
		"a heap divides":   {Moves: gametest.Moves(2, "A=a-1, A>0; b=0, A+B=a, A>0, B>0")},
		"a heap doubles":   {Moves: gametest.Moves(2, "A=a-1, B=2b; B<b")},
		"bounded values":   {Moves: gametest.Moves(2, "A=a-1; B=b-2; A=a-1, B=b-1"), Values: true},
		"values of Nim":    {Moves: gametest.Moves(2, "A<a; B<b"), Values: true},
		"values in base 3": {Moves: gametest.Splits("A<a, a<=A+2; A<a, 3A<=a, a<=3A+2"), Values: true},
		"halves":           {Moves: gametest.Splits("A=a-1; A=a-2; A=B, A+B=a, a>0"), Values: true},
		"Lasker's Nim":     {Moves: gametest.Splits("A<a; A+B=a, A>0, B>0"), Values: true},
		"three parts":      {Moves: gametest.Splits("A=a-1; a=2; A=1, A+B+C=a, B=C, B>0"), Values: true},
		"no moves":         {Moves: linear.Moves{Heaps: 2}},
		"no moves misère":  {Moves: linear.Moves{Heaps: 1}, Misere: true},
		"by slope":         {Moves: gametest.Moves(2, "A<a; B<b; A<a, B<b, a-A<b-B+5, b-B<a-A+5")},
		"by name":          {Moves: gametest.Moves(2, "A<a; B<b"), Numeration: numeration.Tribonacci},
	} {
		t.Run(name, func(t *testing.T) {
			r := proved(t, q)
			agreesWithPlay(t, q, r.Set, []int64{100, 10, 7}[len(r.Set.Tracks())-1])
			if !q.Numeration.IsZero() && r.Set.Numeration() != q.Numeration {
				t.Errorf("the numeration is %v", r.Set.Numeration())
			}
		})
	}
}

func TestRandomGames(t *testing.T) {
	random, solved := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		var clauses []string
		for range 2 + random.IntN(2) {
			x, y := random.IntN(3), random.IntN(3)
			clauses = append(clauses, fmt.Sprintf("A=a-%dt, B=b-%dt, %s", x, max(y, 1-x), []string{"t=1", "t>0"}[random.IntN(2)]))
		}
		q := Question{Moves: gametest.Moves(2, strings.Join(clauses, ";")), Misere: random.IntN(2) == 0, Steps: 1e7}
		if r, err := Search(testenv.Job(t), q); err != nil {
			t.Fatal(clauses, err)
		} else if r.Status == Proved {
			solved++
			t.Run(strings.Join(clauses, ";"), func(t *testing.T) { agreesWithPlay(t, q, proved(t, q).Set, 16) })
		}
	}
	if solved < 25 {
		t.Errorf("only %d were solved", solved)
	}
}

// Each small table of this game is Nim's.
func TestAMoveAtMillions(t *testing.T) {
	r := proved(t, Question{Moves: gametest.Moves(2, "A<a; B<b; a=3000000, b=3000000, A=0, B=0")})
	if has(r.Set, 3000000, 3000000) || !has(r.Set, 2999999, 2999999) || !has(r.Set, 3000000, 3000001) {
		t.Error("the move at three million was missed")
	}
}

func TestObstacles(t *testing.T) {
	faulty := gametest.Moves(2, "A<a; B<b")
	faulty.Faults = gametest.Clauses(2, 0, "a=b+5000000")
	leaky := gametest.Moves(2, "A<a; B<b")
	leaky.Positions = gametest.Clauses(2, 0, "b<=a")
	for _, test := range []struct {
		Question
		want string
	}{
		{Question{Moves: gametest.Moves(1, "A<a; a=3000000, A=a+1")}, "play may not end"},
		{Question{Moves: gametest.Moves(2, "A<a; B<b; a=3000000, b=7, A=a")}, "play may not end"},
		{Question{Moves: gametest.Moves(1, "A=a-1; A=a+1")}, "play may not end"},
		{Question{Moves: gametest.Moves(1, "A=a+1")}, "play may not end"},
		{Question{Moves: gametest.Splits("A<a; a=3000000, A=a, B=1"), Values: true}, "a move from 3000000 leaves a heap"},
		{Question{Moves: faulty}, "the rules fail at 5000000 0"},
		{Question{Moves: leaky}, "a move from 1 1 leaves what is no position"},
	} {
		test.Steps = 1e8
		r, err := Search(testenv.Job(t), test.Question)
		if err != nil || r.Status == Proved || !strings.Contains(r.Obstacle, test.want) {
			t.Errorf("got %+v, %v; want %q", r, err, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	nim, halves := gametest.Moves(1, "A<a"), gametest.Splits("A=B, A+B=a, a>0")
	for want, q := range map[string]Question{
		"1 to 12 heaps":    {Moves: linear.Moves{Heaps: 13}},
		"20001 cases":      {Moves: linear.Moves{Heaps: 1, Options: slices.Repeat(nim.Options, 20001)}},
		"65 unknowns":      {Moves: linear.Moves{Heaps: 1, Options: []linear.Clause{{Unknowns: 65, Result: []linear.Term{{}}}}}},
		"9 parts":          {Moves: gametest.Splits("A+B+C+D+E+F+G+H+I<a"), Values: true},
		"not misère":       {Moves: nim, Misere: true, Values: true},
		"only the nim-val": {Moves: halves},
		"needs the bits":   {Moves: halves, Values: true, Numeration: numeration.Pell},
		"more than 65536":  {Moves: gametest.Moves(1, "70000A<a")},
	} {
		if _, err := Search(testenv.Job(t), q); !errors.Is(err, refusal.Err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnAutomatonWithTooManyEdgesIsGivenUp(t *testing.T) {
	hexadecimal, _ := numeration.New(16)
	r, err := Search(testenv.Job(t), Question{Moves: linear.Moves{Heaps: 6}, Numeration: hexadecimal})
	if err != nil || r.Status != None || !r.Tried[0].TooLarge {
		t.Errorf("got %+v, %v", r, err)
	}
}

type tally struct{ steps int64 }

func (m *tally) Spend(steps int64) { m.steps += steps }
func (m *tally) Counting() bool    { return true }
func (m *tally) Share() int        { return 0 }

func TestAFruitlessSearchEndsBySteps(t *testing.T) {
	var tallies [2]tally
	for i := range tallies {
		job := run.Start(t.Context(), run.Limits{Threads: i + 1, Memory: 1 << 30})
		r, err := Search(job.Metered(&tallies[i]), Question{Moves: gametest.Moves(2, hard), Steps: 5e7})
		if err != nil || r.Status != None || len(r.Tried) < 2 || r.Tried[0].Below.Int64() < 256 {
			t.Fatalf("got %+v, %v", r, err)
		}
		if job.Available() != 1<<30 {
			t.Errorf("%d bytes are still held", 1<<30-job.Available())
		}
	}
	if tallies[0] != tallies[1] || tallies[0].steps < 5e7 || tallies[0].steps > 6e7 {
		t.Errorf("the steps were %v", tallies)
	}
}

func TestTheJobStopsASearch(t *testing.T) {
	q := Question{Moves: gametest.Moves(2, hard)}
	if _, err := Search(run.Start(t.Context(), run.Limits{Memory: 1 << 20}), q); !errors.Is(err, run.ErrMemory) {
		t.Errorf("with little memory: %v", err)
	}
	// A stop at any point must not pass for a proof, although it makes every set empty.
	for steps := int64(1); steps < 2e7; steps += steps/2 + 1e4 {
		if r, err := Search(testenv.Job(t).Allow(steps), q); !errors.Is(err, context.Canceled) || r.Status != None {
			t.Errorf("with %d steps: %+v, %v", steps, r, err)
		}
	}
}

// TestRunningOutOfStepsChangesNoAnswer stops the search's own stages at many points, from which they resume.
func TestRunningOutOfStepsChangesNoAnswer(t *testing.T) {
	q := Question{Moves: gametest.Moves(4, circular(4, 3)), Misere: true}
	want := proved(t, q).Set
	for q.Steps = 1000; q.Steps < 1e7; q.Steps += q.Steps / 4 {
		if r, err := Search(testenv.Job(t), q); err != nil || r.Status == Proved && !r.Set.Equal(want) {
			t.Fatalf("with %d steps: %+v, %v", q.Steps, r, err)
		}
	}
}

func TestAGuessIsTriedFirst(t *testing.T) {
	q := Question{Moves: gametest.Moves(4, circular(4, 2)), Guess: gametest.Clauses(4, 0, "a=c, b=d")}
	right := proved(t, q)
	if right.Tried[0].Below.Sign() != 0 {
		t.Errorf("a table was made: %+v", right.Tried)
	}
	for _, wrong := range []string{"a=c", "a=c, b=d, a<3000000", "a=70000b"} {
		q.Guess = gametest.Clauses(4, 0, wrong)
		if !proved(t, q).Set.Equal(right.Set) {
			t.Errorf("the guess %s changed the answer", wrong)
		}
	}
}

func TestBinaryIsPreferred(t *testing.T) {
	if n := proved(t, Question{Moves: gametest.Moves(2, "A<a; B<b")}).Set.Numeration(); n != numeration.Binary {
		t.Errorf("Nim was solved in %v", n)
	}
}

func TestOrder(t *testing.T) {
	got := proved(t, Question{Moves: gametest.Moves(2, "A=a-1; B=b-1; a>0, b>0, A=a+b, B=0")}).Order
	if len(got) != 2 || got[0].Count != autoproof.Beans || len(got[0].Heaps) != 2 {
		t.Errorf("the order is %v", got)
	}
}

func TestObserve(t *testing.T) {
	golden := map[[2]int64]bool{}
	for n := range int64(200) {
		a := int64(float64(n) * 1.618033988749895)
		golden[[2]int64{a, a + n}], golden[[2]int64{a + n, a}] = true, true
	}
	observe := func(loses func(p []int64) bool) Result {
		table, err := Tabulate(testenv.Job(t), 2, 200, func(p []int64) (bool, error) { return loses(p), nil })
		r, err2 := Observe(testenv.Job(t), table, numeration.Numeration{})
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
		return r
	}
	r := observe(func(p []int64) bool { return golden[[2]int64(p)] })
	if r.Status != Observed || !r.Set.Equal(proved(t, Question{Moves: gametest.Moves(2, wythoff)}).Set) {
		t.Errorf("Wythoff's pairs gave %+v", r)
	}
	for name, loses := range map[string]func(p []int64) bool{
		"squares":                 func(p []int64) bool { return p[0]*p[0] == p[1] },
		"a flaw in the last cell": func(p []int64) bool { return p[0] == p[1] && p[0] != 199 },
	} {
		if r := observe(loses); r.Status != None || len(r.Tried) == 0 {
			t.Errorf("%s gave %+v", name, r)
		}
	}
}
