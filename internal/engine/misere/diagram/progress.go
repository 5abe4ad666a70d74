package diagram

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/lastbean/lastbean/internal/base/run"
	"github.com/lastbean/lastbean/internal/game/rules"
)

// Progress is how far the single heaps of a game have come. It is all that a
// checkpoint holds, and is not safe for concurrent use.
type Progress struct {
	Rules    rules.Ruleset
	Outcomes []rules.Outcome // of the heaps from 0
	Stages   []Stage         // the last, if there is one, ends with the last of those heaps

	Choose Chooser

	// Save, if it is set, is called often, and only when the progress is fit to be
	// read. Without it, unfinished work is not kept.
	Save func() error

	changes    int64
	unfinished Unfinished
	parts      func() [][]uint64 // of the stage that is under way, or nil
}

// Unfinished is the work so far on a stage.
type Unfinished struct {
	Size      int       // 0 if there is none
	Plan      [4]uint64 // a digest of the levels, without which the parts mean nothing
	Tablebase bool      // or else a diagram
	Parts     [][]uint64
}

// NewProgress knows only the empty heap.
func NewProgress(r rules.Ruleset, choose Chooser) *Progress {
	return &Progress{Rules: r, Choose: choose, Outcomes: []rules.Outcome{rules.N}}
}

func (p *Progress) done() rules.Heap { return rules.Heap(len(p.Outcomes) - 1) }

// Changes grows whenever the work has gone on.
func (p *Progress) Changes() int64 { return p.changes }

// Unfinished gives the work on the stage that is under way, or that was stopped.
// The parts change once the work goes on.
func (p *Progress) Unfinished() Unfinished {
	u := p.unfinished
	if p.parts != nil {
		u.Parts = p.parts()
	}
	return u
}

// Resume takes over the work on a stage.
func (p *Progress) Resume(u Unfinished) { p.unfinished = u }

func (p *Progress) advance(job *run.Job, last rules.Heap) error {
	report := job.Report
	if len(p.Stages) > 0 {
		report = job.ReportStages
	}
	report("heaps", int64(p.done()), int64(last))
	p.changes++
	if p.Save == nil {
		return nil
	}
	return p.Save()
}

// savedFor is the unfinished work on a plan, if there is any. Progress may be nil.
func (p *Progress) savedFor(plan *plan) Unfinished {
	if p == nil || p.unfinished.Size == 0 || p.unfinished.Plan != plan.digest() {
		return Unfinished{}
	}
	return p.unfinished
}

// keep makes a stage the one that is under way, until the function that it returns
// is given the stage's error. Progress may be nil.
func (p *Progress) keep(size int, plan *plan, tablebase bool, parts func() [][]uint64) (end func(*error)) {
	if p == nil {
		return func(*error) {}
	}
	p.unfinished, p.parts = Unfinished{Size: size, Plan: plan.digest(), Tablebase: tablebase}, parts
	return func(err *error) {
		if *err != nil {
			p.unfinished = p.Unfinished()
		} else {
			p.unfinished = Unfinished{}
		}
		p.parts = nil
		p.changes++
	}
}

func (p *plan) digest() (digest [4]uint64) {
	sum := sha256.New()
	for _, l := range p.levels {
		head := []int32{int32(p.budget), int32(l.heap), int32(l.weight), int32(l.reserve), int32(len(l.ends))}
		for _, numbers := range [][]int32{head, l.ends, l.parts} {
			binary.Write(sum, binary.LittleEndian, numbers) // a hash takes all that it is given
		}
	}
	binary.Decode(sum.Sum(nil), binary.LittleEndian, &digest) // the sizes match
	return digest
}
