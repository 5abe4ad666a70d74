package tablebase

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/base/testenv"
)

// randomKinds have up to six options of up to four parts, and weights that may repeat.
func randomKinds(random *rand.Rand, budget int) []Kind {
	kinds := []Kind{{}}
	for weight := 1 + random.IntN(4); weight <= budget; weight += random.IntN(4) {
		k := Kind{Weight: weight, Ends: []int32{0}}
		for range 1 + random.IntN(6) {
			left := weight
			for range random.IntN(5) {
				if part := random.IntN(len(kinds)); kinds[part].Weight <= min(left, weight-1) {
					k.Parts, left = append(k.Parts, int32(part)), left-kinds[part].Weight
				}
			}
			k.Ends = append(k.Ends, int32(len(k.Parts)))
		}
		kinds = append(kinds, k)
	}
	return kinds
}

// everyPosition lists the positions within the budget that have at most two stars.
func everyPosition(kinds []Kind, budget int) (all [][]int32) {
	var add func(p []int32, top int32, left int)
	add = func(p []int32, top int32, left int) {
		all = append(all, slices.Clone(p), append(slices.Clone(p), star), append(slices.Clone(p), star, star))
		for k := int32(1); k <= top && kinds[k].Weight <= left; k++ {
			add(append(p, k), k, left-kinds[k].Weight)
		}
	}
	add(nil, int32(len(kinds)-1), budget)
	return all
}

// plainly searches, and knows nothing of stars but their one move.
func plainly(kinds []Kind, asked [][]int32) (lost []bool) {
	known := map[string]bool{}
	var loses func(p []int32) bool
	loses = func(p []int32) bool {
		slices.Sort(p)
		key := string(p)
		if lost, ok := known[key]; ok {
			return lost
		}
		lost := len(p) > 0
		for i, k := range p {
			if k == star {
				lost = lost && !loses(slices.Concat(p[:i], p[i+1:]))
			}
			for o := 0; lost && o < kinds[k].options(); o++ {
				lost = !loses(slices.Concat(p[:i], p[i+1:], kinds[k].option(o)))
			}
		}
		known[key] = lost
		return lost
	}
	for _, p := range asked {
		lost = append(lost, loses(slices.Clone(p)))
	}
	return lost
}

func sweep(job *run.Job, l *Layout, asked [][]int32) ([]bool, error) {
	s, err := l.Begin(job, asked)
	if err != nil {
		return nil, err
	}
	return s.Run(job.Threads, func(int) error { return nil })
}

// everyTuning has each set of kernels solve every row in a bundle, and every row singly.
// The first pushes to a few rows at a time, and the second to whole blocks.
func everyTuning() (all []tuning) {
	for _, k := range availableKernels() {
		all = append(all, tuning{kernels: k, targetWords: 5})
		all = append(all, tuning{kernels: k, mostSingle: maxRows >> 16, targetWords: 1 << 30})
	}
	return all
}

func TestEveryDivisionAgreesWithTheSearch(t *testing.T) {
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 0))
		budget := 10 + random.IntN(14)
		kinds := randomKinds(random, budget)
		for NewLayout(kinds, budget).all[budget] > 1500 {
			budget--
		}
		asked := everyPosition(kinds, budget)
		want, whole := plainly(kinds, asked), NewLayout(kinds, budget)
		for small := range int32(len(whole.kinds)) {
			for _, tuning := range everyTuning() {
				l := whole.divided(small)
				l.tuning = tuning
				job := run.Start(t.Context(), run.Limits{Memory: l.Bytes()})
				if got, err := sweep(job, l, asked); err != nil || !slices.Equal(got, want) {
					t.Fatalf("seed %d, %d small kinds, %#v: the outcomes are wrong (%v)", seed, small, tuning, err)
				}
			}
		}
	}
}

// officers takes a bean and leaves at most two heaps. Its kind k is the heap k+2.
func officers(last int) (l *Layout, singles [][]int32) {
	kinds := []Kind{{}}
	for h := 3; h <= last; h++ {
		k := Kind{Weight: h + 1, Ends: []int32{0}}
		for a := 0; 2*a < h; a++ {
			for _, part := range []int{a, h - 1 - a} {
				if part >= 2 {
					k.Parts = append(k.Parts, int32(part-2))
				}
			}
			k.Ends = append(k.Ends, int32(len(k.Parts)))
		}
		kinds, singles = append(kinds, k), append(singles, []int32{int32(h - 2)})
	}
	return NewLayout(kinds, last+1), singles
}

// The size is enough for full bundles, and for rows of many words.
func TestEveryTuningAgreesOnALargeLayout(t *testing.T) {
	l, asked := officers(74)
	want, err := sweep(testenv.Job(t), l, asked)
	if err != nil {
		t.Fatal(err)
	}
	for _, tuning := range everyTuning() {
		other := l.divided(l.small + 2)
		other.tuning = tuning
		if got, err := sweep(testenv.Job(t), other, asked); err != nil || !slices.Equal(got, want) {
			t.Errorf("%#v: the outcomes are %v (%v), want %v", tuning, got, err, want)
		}
	}
}

// The size is enough for threads to share blocks.
func TestThreadsAndStopsChangeNothing(t *testing.T) {
	l, asked := officers(90)
	l.tuning.targetWords = 100
	want, err := sweep(run.Start(t.Context(), run.Limits{Threads: 1, Memory: l.Bytes()}), l, asked)
	if err != nil || !slices.Equal(want[:20], plainly(l.kinds, asked[:20])) {
		t.Fatalf("one thread gives %v, %v", want, err)
	}
	var parts [][]uint64
	for stops := 0; ; stops++ {
		// Each run stops at some point in a block, or between two.
		job := run.Start(t.Context(), run.Limits{Threads: 3}).Allow(l.Steps() / 5)
		s, err := l.divided(l.small+1).Begin(job, asked)
		if parts != nil {
			s, err = l.Resume(job, asked, parts)
		}
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Run(job.Threads, func(int) error { return nil })
		if job.Cancel(); err == nil {
			if !slices.Equal(got, want) || stops < 3 {
				t.Errorf("after %d stops the outcomes are %v, want %v", stops, got, want)
			}
			return
		}
		parts = s.Parts()
	}
}

// Running out of memory stops a sweep in the middle of a block.
func TestMoreMemoryGoesOnFromLess(t *testing.T) {
	l, asked := officers(56)
	want, err := sweep(testenv.Job(t), l, asked)
	if err != nil {
		t.Fatal(err)
	}
	var parts [][]uint64
	for memory, stops := int64(1000), 0; ; memory += memory / 16 {
		job := run.Start(t.Context(), run.Limits{Memory: memory})
		s, err := l.Begin(job, asked)
		if parts != nil {
			s, err = l.Resume(run.Start(t.Context(), run.Limits{Memory: memory}), asked, parts)
		}
		var got []bool
		if err == nil {
			got, err = s.Run(job.Threads, func(int) error { return nil })
			parts, stops = s.Parts(), stops+1
		}
		if !errors.Is(err, run.ErrMemory) {
			if !slices.Equal(got, want) || stops < 4 {
				t.Errorf("after %d stops the outcomes are %v (%v), want %v", stops, got, err, want)
			}
			return
		}
	}
}

func TestSomeQuestionsHaveNoLayout(t *testing.T) {
	swap := []Kind{{}, {Weight: 2, Ends: []int32{0, 0}}, {Weight: 2, Parts: []int32{1}, Ends: []int32{0, 1}}}
	if huge, _ := officers(400); huge != nil || NewLayout(swap, 9) != nil || NewLayout(swap[:2], maxBudget+1) != nil {
		t.Error("there is a layout")
	}
}

func BenchmarkOfficers(b *testing.B) {
	for _, last := range []int{100, 120} {
		l, asked := officers(last)
		b.Run(fmt.Sprint(last), func(b *testing.B) {
			for range b.N {
				if _, err := sweep(testenv.Job(b), l, asked); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
