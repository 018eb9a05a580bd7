package main

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// minRounds are run however slow a case is.
const minRounds = 5

// timing holds the medians of one program's runs.
type timing struct{ wall, cpu time.Duration }

// result is one case on one input.
type result struct {
	timing
	// base is the wall time of what it is compared with.
	base   time.Duration
	rounds int
	peak   int64
}

func (r result) ratio() float64 { return float64(r.wall) / float64(r.base) }

// measure times a trial beside its baseline. The untimed runs that come first also warm the caches.
func (w *world) measure(t trial, runs int, budget time.Duration) (result, error) {
	if err := w.explain(t); err != nil {
		return result{}, err
	}
	peak, err := w.peakOf(t)
	if err != nil {
		return result{}, err
	}
	base := w.empty(t)
	if t.versus != nil {
		base = *t.versus
	}
	timings, rounds, err := w.interleave([]trial{t, base}, runs, budget)
	if err != nil {
		return result{}, err
	}
	return result{timings[0], timings[1].wall, rounds, peak}, nil
}

// empty is the empty program with the input and environment of t.
func (w *world) empty(t trial) trial {
	t.command.args = []string{w.built("empty")}
	return trial{command: t.command, silent: true}
}

// interleave runs each trial once in a round, in a shuffled order, until runs are done or the budget is spent.
func (w *world) interleave(trials []trial, runs int, budget time.Duration) (timings []timing, rounds int, err error) {
	runtime.GC() // the garbage of the set-up is not to be collected during a run
	walls, cpus := make([][]time.Duration, len(trials)), make([][]time.Duration, len(trials))
	for began := time.Now(); rounds < runs && (rounds < minRounds || time.Since(began) < budget); rounds++ {
		for _, i := range rand.Perm(len(trials)) {
			s, err := w.attempt(trials[i], command.run)
			if err != nil {
				return nil, 0, err
			}
			walls[i], cpus[i] = append(walls[i], s.wall), append(cpus[i], s.cpu)
		}
	}
	for i := range trials {
		timings = append(timings, timing{median(walls[i]), median(cpus[i])})
	}
	return timings, rounds, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[len(times)/2] + times[(len(times)-1)/2]) / 2
}
