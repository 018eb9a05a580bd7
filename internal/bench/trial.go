package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// trial is a command to time, and what it must do each time, so that a broken run cannot look fast.
type trial struct {
	command command
	// before gives the set-up of one run.
	before func() []step
	// says is a part of its output; silent is for none at all.
	says   string
	silent bool
	// saves and commits say whether the private history and the branch must move, or else stay.
	saves, commits bool
	// reason is a part of what `hook --explain` says, where silence alone would not show that the work was done.
	reason string
	// versus stands in for the empty program.
	versus *trial
}

func (t trial) setUp() []step {
	if t.before == nil {
		return nil
	}
	return t.before()
}

// attempt sets a trial up, runs it in the given way, and checks what it did.
func (w *world) attempt(t trial, run func(command) (sample, error)) (sample, error) {
	if err := doAll(t.setUp()); err != nil {
		return sample{}, err
	}
	history, branch := w.state("*/*/*.git"), w.path(".git")
	revision, commit := tips(history), tips(branch)
	s, err := run(t.command)
	switch saved, committed := tips(history) != revision, tips(branch) != commit; {
	case err != nil:
	case t.silent && s.output != "":
		err = fmt.Errorf("want silence, got %.1000s", s.output)
	case !strings.Contains(s.output, t.says):
		err = fmt.Errorf("want %q in the output, got %.1000q", t.says, s.output)
	case saved != t.saves:
		err = fmt.Errorf("a new revision in the history: got %t, want %t", saved, t.saves)
	case committed != t.commits:
		err = fmt.Errorf("a new commit on the branch: got %t, want %t", committed, t.commits)
	}
	return s, err
}

// explain checks a trial's reason in a run of its own.
func (w *world) explain(t trial) error {
	if t.reason == "" {
		return nil
	}
	t.command.args = append(slices.Clone(t.command.args), "--explain")
	t.says, t.silent = t.reason, false
	_, err := w.attempt(t, command.run)
	return err
}

// peakOf returns the peak memory of a run of its own, or 0 where that cannot be measured.
func (w *world) peakOf(t trial) (bytes int64, err error) {
	_, err = w.attempt(t, func(c command) (s sample, err error) {
		s.output, bytes, err = trace(c)
		return s, err
	})
	if errors.Is(err, errors.ErrUnsupported) {
		return 0, nil
	}
	return bytes, err
}

// tips tells where the branches of the repositories that match a pattern stand. It starts no git,
// which would leave the processor's caches colder for some programs than for others.
func tips(repositories string) string {
	var all []byte
	refs, _ := filepath.Glob(filepath.Join(repositories, "refs", "heads", "*"))
	for _, ref := range refs {
		tip, _ := os.ReadFile(ref)
		all = append(all, tip...)
	}
	return string(all)
}
