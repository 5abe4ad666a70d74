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
	quickSteps = 4e6 // a tablebase of at most so many steps is not worth a trial
	share      = 16  // a method has this many times the steps of a trial before it
	clearLead  = 4   // a forecast of so many times fewer steps needs little more proof
	sureLead   = 64  // and no trial would change this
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
	if diagramsLead(q, layout) {
		return diagram.Choice{}
	}
	// A series looks some way ahead. Where a size cannot be planned, the stage
	// keeps the one that it has, and a later stage meets the error.
	ahead := *q
	_ = ahead.Resize(job, min(q.Goal, q.Size+q.Size/2))
	t, memory := newTables(&ahead), min(job.Memory()/8*7, job.Available())
	next := t.nextStage(job, q.Size, memory)
	drawn := next.size == 0 || t.diagramIsQuicker(job, next)
	q.Diagrams = ahead.Diagrams
	if drawn {
		if next.end == q.Goal && q.Diagrams.At(q.Goal) <= briefDiagram {
			_ = q.Resize(job, q.Goal)
		}
		return diagram.Choice{}
	}
	_ = q.Resize(job, next.size)
	if layout = newTables(q).fitted(q.Size, memory); layout == nil {
		return diagram.Choice{}
	}
	begin := func(job *run.Job) (diagram.Table, error) { return layout.Begin(job, q.Asked()) }
	return diagram.Choice{Begin: begin, Steps: layout.Steps(), LastNext: next.lastNext && q.Size == next.size}
}

// diagramsLead says whether the diagrams of a series so far leave no doubt about its next stage.
func diagramsLead(q *diagram.Question, layout *tablebase.Layout) bool {
	if _, tells := q.NextTrial(); !tells {
		return false
	}
	lead := float64(layout.Steps()) / worth(q.Diagrams, q.Size)
	return lead > sureLead || lead >= clearLead && 2*q.Diagrams[len(q.Diagrams)-1].Size >= q.Size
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

// worth is a diagram's forecast in a tablebase's steps. A small one counts for less, since where
// it comes near a tablebase the game has order, and the forecast runs high. A large one counts for
// more: its steps slow down as it outgrows the processor's caches, and in open games its forecast runs low.
func worth(diagrams diagram.Growth, size int) float64 {
	steps := diagrams.At(size)
	return steps * max(0.5, math.Pow(steps/2e9, 0.4))
}

// diagramIsQuicker compares the methods for a stage. While stages are brief it goes by the
// furthest in view, since tablebases are wasted if the last stages will be diagrams.
func (t tables) diagramIsQuicker(job *run.Job, s stage) bool {
	table, tableAtEnd := t.steps(s.size), t.steps(s.end)
	if table <= quickSteps {
		return false
	}
	forTrial, forStage := max(table/share, min(2*table, briefSteps)), max(table, min(8*table, briefSteps))
	for {
		next, tells := t.NextTrial()
		tells = tells || next >= s.size
		forecast, allowed := worth(t.Diagrams, s.end), max(table/4, min(table, briefDiagram))/share/2
		switch {
		case !tells:
			allowed = table / 2
		case forecast < tableAtEnd/sureLead:
			allowed = 0
		case forecast < tableAtEnd/clearLead:
			allowed = min(forTrial, forecast/100)
		case worth(t.Diagrams[max(0, len(t.Diagrams)-2):], s.end) <= 2*tableAtEnd: // It is close, if growth levels off.
			allowed = min(forTrial, max(tableAtEnd/share, min(tableAtEnd, briefSteps)/4))
		}
		affordable := next < s.size && (len(t.Diagrams) == 0 || worth(t.Diagrams, next) <= allowed)
		if !affordable {
			return tells && forecast <= tableAtEnd && worth(t.Diagrams, s.size) <= forStage
		}
		if !t.Try(job, next, 4*allowed) {
			return false
		}
	}
}
