package exact

import (
	"errors"
	"slices"
	"testing"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/engine/misere/diagram"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// An emptyTable stands in for a tablebase, so that a long series is only planned.
type emptyTable struct{ asked int }

func (e emptyTable) Run(func() int, func(int) error) ([]bool, error) {
	return make([]bool, e.asked), nil
}
func (emptyTable) Parts() [][]uint64 { return nil }

// plannedTables gives the steps of each stage of a series, as far as tablebases answer them.
func plannedTables(t *testing.T, code string, goal rules.Heap, memory int64) (steps []float64, reached int) {
	t.Helper()
	job, end := run.Start(t.Context(), run.Limits{Memory: memory, Threads: 1}).Scope()
	defer end()
	progress := diagram.NewProgress(rules.MustParse(code), func(part *run.Job, q *diagram.Question) diagram.Choice {
		choice := Choose(part, q)
		if choice.Begin == nil {
			if len(steps) > 0 {
				job.Cancel()
			}
			return choice
		}
		steps, reached = append(steps, float64(choice.Steps)), q.Size
		choice.Begin = func(*run.Job) (diagram.Table, error) { return emptyTable{q.Size + 1}, nil }
		return choice
	})
	err := progress.Lines(job, goal, func(rules.Heap, []rules.Outcome) error { return nil })
	if !errors.Is(err, job.Err()) {
		t.Fatal(err)
	}
	return steps, reached
}

func sum(steps []float64) (total float64) {
	for _, s := range steps {
		total += s
	}
	return total
}

func TestEarlierStagesAddLittleToAGoalInReach(t *testing.T) {
	for code, goal := range map[string]rules.Heap{"0.07": 260, "0.6": 200, "4!.0": 247} {
		steps, reached := plannedTables(t, code, goal, 1<<30)
		if reached != int(goal) || sum(steps) > 1.1*slices.Max(steps) {
			t.Errorf("%s: stages of %.3g steps reach heap %d", code, steps, reached)
		}
	}
}

func TestStridesAreShortToAGoalOutOfReach(t *testing.T) {
	steps, reached := plannedTables(t, "0.6", 1000, 200<<20)
	if reached < 185 || sum(steps) > 1.7*slices.Max(steps) {
		t.Errorf("stages of %.3g steps reach heap %d", steps, reached)
	}
	for i := 1; i < len(steps); i++ {
		if steps[i] > max(briefSteps, 2*stageRatio*steps[i-1]) {
			t.Errorf("stride %d of %.3g is too long", i, steps)
		}
	}
}
