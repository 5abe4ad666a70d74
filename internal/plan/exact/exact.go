// Package exact is the planner's choice between the two exact methods of misère play.
//
// It is the choice that the planner makes between a search and an engine. A tablebase's
// steps are known beforehand, and a diagram's are not. So diagrams for ever larger parts
// of the question are tried first, with a small share of the tablebase's steps. Their
// growth gives a forecast for the whole, and the method with the fewer steps answers.
//
// In a series it also sets the size of each stage that a tablebase answers (stages.go).
package exact

import (
	"math"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/engine/misere/diagram"
	"github.com/lastbean/lastbean/internal/engine/misere/tablebase"
)

const (
	leastSize  = 24  // below this a diagram is done before a tablebase is laid out
	quickSteps = 2e6 // a tablebase of at most so many steps is not worth a trial
	share      = 16  // a method has this many times the steps of a trial before it
)

// Choose is a [diagram.Chooser].
func Choose(job *run.Job, q *diagram.Question) diagram.Choice {
	if q.Budget(q.Size) < leastSize {
		return diagram.Choice{}
	}
	layout := newTables(q).layout(q.Size)
	if layout == nil {
		return diagram.Choice{}
	}
	if parts, ok := q.SavedTable(); ok {
		resume := func(job *run.Job) (diagram.Table, error) { return layout.Resume(job, q.Asked(), parts) }
		return diagram.Choice{Begin: resume, Steps: layout.Steps()}
	}
	if n := len(q.Diagrams); n > 0 && 2*q.Diagrams[n-1].Size >= q.Size { // Such a stage tells more than a trial.
		if worth(q.Diagrams, q.Size) <= float64(layout.Steps()) {
			return diagram.Choice{}
		}
	}
	// A series looks some way ahead. If that fails, so will a later stage, which can say why.
	ahead := *q
	_ = ahead.Resize(job, min(q.Goal, q.Size+q.Size/2))
	t, memory := newTables(&ahead), min(job.Memory()/8*7, job.Available())
	next := t.nextStage(q.Size, memory)
	drawn := next.size == 0 || t.diagramIsQuicker(job, next)
	q.Diagrams = ahead.Diagrams
	if drawn && next.end == q.Goal && worth(q.Diagrams, q.Goal) <= 5*briefSteps {
		_ = q.Resize(job, q.Goal)
	}
	if drawn || q.Resize(job, next.size) != nil {
		return diagram.Choice{}
	}
	layout = newTables(q).fitted(q.Size, memory)
	if layout == nil {
		return diagram.Choice{}
	}
	begin := func(job *run.Job) (diagram.Table, error) { return layout.Begin(job, q.Asked()) }
	return diagram.Choice{Begin: begin, Steps: layout.Steps(), LastNext: next.lastNext}
}

// tables are the tablebases of a question, and of smaller ones like it.
type tables struct {
	*diagram.Question
	kinds []tablebase.Kind
}

func newTables(q *diagram.Question) tables {
	t := tables{Question: q}
	for _, level := range q.Levels() {
		t.kinds = append(t.kinds, tablebase.Kind(level))
	}
	return t
}

// layout is nil if there is no tablebase for that size.
func (t tables) layout(size int) *tablebase.Layout {
	if t.kinds == nil {
		return nil
	}
	return tablebase.NewLayout(t.kinds, t.Budget(size))
}

// fitted is nil if there is none that fits in the memory.
func (t tables) fitted(size int, memory int64) *tablebase.Layout {
	if l := t.layout(size); l != nil {
		return l.Within(memory)
	}
	return nil
}

// steps are those of the quickest tablebase for a size.
func (t tables) steps(size int) float64 {
	if l := t.layout(size); l != nil {
		return float64(l.Steps())
	}
	return math.Inf(1)
}

// worth is a diagram's forecast in a tablebase's steps. Its own slow down as it outgrows
// the processor's caches: by a third with each tenfold rise past 10^8, in three open games.
func worth(diagrams diagram.Growth, size int) float64 {
	steps := diagrams.At(size)
	return steps * math.Pow(max(1, steps/1e8), 1.0/8)
}

// diagramIsQuicker compares the methods for a stage. It does so as far ahead as
// tablebases are known to fit, since they are wasted if the last stages will be diagrams.
func (t tables) diagramIsQuicker(job *run.Job, s stage) bool {
	table, tableAtEnd := t.steps(s.size), t.steps(s.end)
	if table <= quickSteps {
		return false
	}
	for {
		next, tells := t.NextTrial()
		tells = tells || next >= s.size
		forecast, allowed := worth(t.Diagrams, s.end), table/share/2
		switch {
		case !tells:
			allowed = table / 2
		case forecast < tableAtEnd/64: // No trial would change the choice.
			allowed = 0
		case forecast < tableAtEnd:
			allowed = min(2*table, forecast/100)
		case worth(t.Diagrams[max(0, len(t.Diagrams)-2):], s.end) <= 2*tableAtEnd: // It is close, if growth levels off.
			allowed = min(2*table, tableAtEnd/share)
		}
		affordable := next < s.size && (len(t.Diagrams) == 0 || t.Diagrams.At(next) <= allowed)
		if !affordable {
			return tells && forecast <= tableAtEnd && worth(t.Diagrams, s.size) <= share/2*table
		}
		if !t.Try(job, next, 4*allowed) {
			return false
		}
	}
}
