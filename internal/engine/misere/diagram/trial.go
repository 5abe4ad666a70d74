package diagram

import "github.com/lastbean/lastbean/internal/base/run"

const (
	firstTrial = 16  // its size
	tellsSteps = 1e6 // a trial of fewer of the job's steps says little about the growth

	// A price rests on a forecast of at most so many times the steps of the largest trial.
	furthestForecast = 300

	// A forecast is so many times its price. Forecasts of games with much order run high,
	// and no answer can be given until each search has taken the steps of the price.
	discount = 8
)

// NextTrial is the size to try after those of Diagrams. They tell if there are enough to forecast from.
func (q *Question) NextTrial() (size int, tells bool) {
	n := len(q.Diagrams)
	if n == 0 {
		return firstTrial, false
	}
	largest := q.Diagrams[n-1]
	return max(firstTrial, largest.Size+largest.Size/4), n >= 3 && largest.Steps >= tellsSteps
}

// Try builds a diagram for a smaller size, and says if it did so within some of the
// job's steps. It has one worker, so that the steps are the same every time.
func (q *Question) Try(job *run.Job, size int, allowed float64) bool {
	job, end := workspace(job)
	defer end()
	steps := wholeSteps(allowed)
	trial := job.Allow(steps)
	defer trial.Cancel()
	w, err := newEngine(trial, q.plan.lighter(depth(q.Budget(size))), schedule{workers: 1})
	if err == nil {
		_, err = w.run()
	}
	if err == nil {
		steps = w.steps.Load() * stepCost
	}
	q.Diagrams = q.Diagrams.with(Cost{size, float64(steps)})
	return err == nil
}

// isPriced says whether the question's diagram is to be charged the price of its forecast, and makes
// the trials for that. Workers repeat some of each other's steps, a different number each time.
// So while the job's steps are counted, only such a diagram can have them all.
func (q *Question) isPriced(job *run.Job) bool {
	for !q.plan.exact && job.Counted() {
		next, tells := q.NextTrial()
		forecast := q.Diagrams.At(q.Size)
		switch {
		case next >= q.Size || forecast <= 2*helpAfter*stepCost || tells && q.Diagrams.isFlat():
			return false
		case tells && forecast <= furthestForecast*q.Diagrams[len(q.Diagrams)-1].Steps:
			return true
		case !q.Try(job, next, forecast):
			return false
		}
	}
	return false
}

// price is what a diagram with that forecast is charged.
func price(forecast float64) int64 { return wholeSteps(forecast / discount) }

// wholeSteps bounds a forecast, so that sums of such cannot overflow.
func wholeSteps(forecast float64) int64 { return int64(min(forecast, 1e17)) }
