package checkpoint

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lastbean/lastbean/internal/base/refusal"
	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/engine/misere/diagram"
	"github.com/lastbean/lastbean/internal/engine/misere/tablebase"
	"github.com/lastbean/lastbean/internal/engine/normal/grundy"
	"github.com/lastbean/lastbean/internal/game/rules"
	"github.com/lastbean/lastbean/internal/plan/exact"
)

// Each sample was stopped in its last stage.
var misereSamples = []struct {
	file, game string
	last       rules.Heap
	tablebase  bool
}{
	{"testdata/officers-misere-v1.checkpoint", "0.6", 70, true},
	{"testdata/bean-misere-v1.checkpoint", "0.7[1]", 48, false},
}

type stepCount struct{ steps int64 }

func (c *stepCount) Spend(steps int64) { c.steps += steps }
func (c *stepCount) Counting() bool    { return true }
func (c *stepCount) Share() int        { return 0 }

const enough = 1e12

// goOn gives the winners that a run emits within an allowance, and its steps.
func goOn(p *diagram.Progress, last rules.Heap, allowance int64) (winners []rules.Outcome, steps int64, err error) {
	var count stepCount
	counted := run.Start(context.Background(), run.Limits{Memory: 1 << 28, Threads: 2}).Metered(&count)
	defer counted.Cancel()
	job := counted.Allow(allowance)
	err = p.Lines(job, last, func(_ rules.Heap, outcomes []rules.Outcome) error {
		winners = append(winners, outcomes...)
		return nil
	})
	return winners, count.steps, err
}

// fresh leaves the bean game to diagrams, so that both kinds of stage are saved.
func fresh(game string) *diagram.Progress {
	if game == "0.7[1]" {
		return diagram.NewProgress(rules.MustParse(game), nil)
	}
	return diagram.NewProgress(rules.MustParse(game), exact.Choose)
}

func restored(game string, data []byte) (*diagram.Progress, error) {
	p := fresh(game)
	p.Save = func() error { return nil }
	return p, Winners(p).Restore(run.Start(context.Background(), run.Limits{Memory: 1 << 26}), bytes.NewReader(data))
}

func written(t *testing.T, p *diagram.Progress) []byte {
	var data bytes.Buffer
	must(t, Winners(p).Write(&data))
	return data.Bytes()
}

func TestMisereVersion1Opens(t *testing.T) {
	for _, c := range misereSamples {
		data, err := os.ReadFile(c.file)
		must(t, err)
		p, err := restored(c.game, data)
		must(t, err)
		if u := p.Unfinished(); u.Size != int(c.last) || u.Tablebase != c.tablebase || !bytes.Equal(written(t, p), data) {
			t.Errorf("%s: its stage is %d, or saving changed it", c.file, u.Size)
		}
		want, _, err := goOn(fresh(c.game), c.last, enough)
		must(t, err)
		got, steps, err := goOn(p, c.last, enough)
		must(t, err)

		p, _ = restored(c.game, data)
		u := p.Unfinished()
		u.Plan[0]++ // so the stage starts afresh
		p.Resume(u)
		afresh, allSteps, err := goOn(p, c.last, enough)
		if err != nil || !slices.Equal(got, want) || !slices.Equal(afresh, want) || steps > allSteps*3/4 {
			t.Errorf("%s: the winners are wrong, or %d of %d steps were left (%v)", c.file, steps, allSteps, err)
		}
	}
}

// Each run is killed at a save, or else stopped, after a third of the steps.
func TestManyShortRunsMakeALongOne(t *testing.T) {
	for game, last := range map[string]rules.Heap{"0.6": 90, "0.7[1]": 52, "sub:1,4,9": 100_000} {
		want, all, err := goOn(fresh(game), last, enough)
		must(t, err)
		data, runs := written(t, fresh(game)), 0
		for err = context.Canceled; errors.Is(err, context.Canceled); runs++ {
			p, unread := restored(game, data)
			must(t, unread)
			saves := 0
			p.Save = func() error {
				if saves++; saves < 20 || saves%20 == 0 {
					data = written(t, p)
				}
				return nil
			}
			var got []rules.Outcome
			got, _, err = goOn(p, last, all/3)
			if !slices.Equal(got, want[:len(got)]) || err == nil && len(got) < len(want) || runs > 12 {
				t.Fatalf("%s: run %d gives %d winners, or wrong ones (%v)", game, runs, len(got), err)
			}
			if runs%2 == 1 {
				data = written(t, p)
			}
		}
		if must(t, err); runs < 3 {
			t.Errorf("%s took only %d runs", game, runs)
		}
	}
}

func TestAShorterRunKeepsTheLargerStage(t *testing.T) {
	c := misereSamples[0]
	data, err := os.ReadFile(c.file)
	must(t, err)
	p, err := restored(c.game, data)
	must(t, err)
	before := p.Unfinished()
	for _, last := range []rules.Heap{10, c.last - 1} {
		if got, _, err := goOn(p, last, enough); err != nil || len(got) != int(last) {
			t.Fatalf("%d winners, %v", len(got), err)
		}
	}
	p, err = restored(c.game, written(t, p))
	if u := p.Unfinished(); err != nil || len(p.Outcomes) != int(c.last) || !slices.EqualFunc(u.Parts, before.Parts, slices.Equal) {
		t.Errorf("%d heaps and the stage %d are left (%v)", len(p.Outcomes), u.Size, err)
	}
}

func TestBadMisereFilesAreRefused(t *testing.T) {
	good, err := os.ReadFile(misereSamples[0].file)
	must(t, err)
	normal, err := os.ReadFile(sample)
	must(t, err)
	refused := func(data []byte, game, reason string) {
		t.Helper()
		if _, err := restored(game, data); !errors.Is(err, refusal.Err) || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.50q: got %v, want a refusal that says %q", data, err, reason)
		}
	}
	refused(good, "0.07", `another game, "0.6"`)
	refused(normal, "0.77", "is for normal play")
	refused(bytes.Replace(good, []byte("point 1"), []byte("point 2"), 1), "0.6", `version "2"`)
	refused(bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")), "0.6", "line ends")
	for i := len(miserePlay) + 2; i < len(good); i += 1 + i/8 {
		flipped := slices.Clone(good)
		flipped[i] ^= 4
		refused(flipped, "0.6", "damaged")
		refused(good[:i], "0.6", "damaged")
	}
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, good, 0o644))
	if _, err := Open(newJob(), path, NimValues(grundy.New(rules.MustParse("0.6")))); err == nil || !strings.Contains(err.Error(), "is for misère play") {
		t.Errorf("in normal play: %v", err)
	}
}

// The checksum is added, so that the fuzzer gets past it, and the run goes on from what was read.
func FuzzRestoreWinners(f *testing.F) {
	for _, c := range misereSamples {
		good, err := os.ReadFile(c.file)
		must(f, err)
		f.Add(good[:len(good)-sha256.Size])
	}
	f.Add([]byte("lastbean misere checkpoint 1\n0.6\n1000000000 0\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		sum := sha256.Sum256(data)
		for _, c := range misereSamples {
			p, err := restored(c.game, slices.Concat(data, sum[:]))
			if err == nil {
				_, _, err = goOn(p, c.last+1, 1e8)
			}
			misfit := errors.Is(err, tablebase.ErrParts) || errors.Is(err, diagram.ErrParts)
			if err != nil && !errors.Is(err, refusal.Err) && !misfit && !run.Stopped(err) {
				t.Errorf("%q: %v", data, err)
			}
		}
	})
}
