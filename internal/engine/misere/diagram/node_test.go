package diagram

import (
	"math/rand/v2"
	"testing"

	"github.com/lastbean/lastbean/internal/base/testenv"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// plainOldest is oldest, by one parent at a time.
func (e *engine) plainOldest(n node, budget depth) result {
	valid := forever
	for h := e.head(n); h.split > budget; h = e.head(n) {
		n, valid = h.parent.flip(n&flipped), h.split-1
	}
	if mirror := e.head(n).mirror; mirror > budget && n&flipped != 0 {
		return result{n ^ flipped, min(valid, mirror-1)}
	}
	return result{n, valid}
}

func TestBandsChangeNoWalkOfTheTrie(t *testing.T) {
	for code, top := range map[string]rules.Heap{"0.54": 130, "0.35": 70, "0.6": 55} {
		job := testenv.Job(t)
		p, err := newPlan(job, rules.MustParse(code), whole{positions{{top}}}, top)
		if err != nil {
			t.Fatal(err)
		}
		w, err := newEngine(job, p, schedule{workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		w.work()
		var nodes []node
		for _, slot := range plainWords(w.index.slots.Load().words) {
			if slot != 0 {
				nodes = append(nodes, node(slot), node(slot).flip(flipped))
			}
		}
		random := rand.New(rand.NewPCG(9, 0))
		for range 2000 {
			a, budget := nodes[random.IntN(len(nodes))], depth(random.IntN(int(p.budget)+1))
			want := w.plainOldest(a, budget)
			if got := w.oldest(a, budget); got != want {
				t.Fatalf("%s: the oldest for %d within %d is %v, want %v", code, a, budget, got, want)
			}
			// The second is often a relative, so that the paths meet at every depth.
			b := nodes[random.IntN(len(nodes))]
			for tries := 0; tries < 100 && w.plainOldest(b, budget).set != want.set; tries++ {
				b = nodes[random.IntN(len(nodes))]
			}
			first := depth(0)
			for first <= p.budget && w.plainOldest(a, first).set == w.plainOldest(b, first).set {
				first++
			}
			if got := min(w.differ(a, b), p.budget+1); got != first {
				t.Fatalf("%s: %d and %d first differ at %d, want %d", code, a, b, got, first)
			}
		}
	}
}
