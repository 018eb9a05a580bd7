// Package learn gets lessons written down: it gathers evidence from the transcript, decides when the checklist
// is worth its interruption, words it, scaffolds the layouts, and writes the brief for the periodic review.
package learn

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/learn/cue"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/secret"
	"memhook/internal/session"
	"memhook/internal/shell"
)

const (
	maxQuote = 160
	// maxKept bounds each list in the state.
	maxKept = 100
)

// News is what the transcript told that concerns the whole project.
type News struct {
	Turns int
	// Rewarded is set when a prompt was followed by a write.
	Rewarded bool
	Language config.Language
}

// Observe reads the transcript from where the last Stop left off, and adds the evidence to c.
func Observe(w *memory.Workspace, c *session.Conversation, transcript string) (News, error) {
	o := observer{workspace: w, c: c}
	offset, err := claude.ReadTranscript(transcript, c.Offset, o.see)
	if err != nil {
		return News{}, err
	}
	o.flush()
	c.Offset = offset
	return o.news, nil
}

type observer struct {
	workspace *memory.Workspace
	c         *session.Conversation
	news      News
	pending   []claude.Step
}

func (o *observer) see(step claude.Step) {
	switch step.Kind {
	case claude.Prompt:
		o.flush()
		if step.ID != o.c.Turn.ID {
			// A turn that was interrupted had no Stop, so its evidence goes on into the next.
			if o.news.Turns++; o.news.Turns == 1 {
				o.c.Turn = session.Turn{}
			}
			o.c.Turn.ID = step.ID
		}
		o.hear(step.Text)
	case claude.Aside:
		o.hear(step.Text)
	case claude.Call:
		if o.pending = append(o.pending, step); len(o.pending) > maxKept {
			o.flush()
		}
	case claude.Outcome:
		if step.Task != "" {
			o.c.Turn.Tasks = keep(o.c.Turn.Tasks, step.Task)
		}
		if i := slices.IndexFunc(o.pending, func(call claude.Step) bool { return call.ID == step.ID }); i >= 0 {
			o.settle(o.pending[i], &step)
			o.pending = slices.Delete(o.pending, i, i+1)
		}
	}
}

// flush settles the calls whose results the transcript does not have yet.
func (o *observer) flush() {
	for _, call := range o.pending {
		o.settle(call, nil)
	}
	o.pending = nil
}

func (o *observer) hear(text string) {
	if japanese, known := cue.Japanese(text); known {
		if o.news.Language = config.English; japanese {
			o.news.Language = config.Japanese
		}
	}
	if cue.Find(text).Kind == cue.None {
		return
	}
	// Masked first: a quote can start in the middle of a private key.
	if found := cue.Find(secret.Mask(text)); int(found.Kind) > o.c.Turn.Cue {
		o.c.Turn.Cue, o.c.Turn.Quote = int(found.Kind), quote.Clip(found.Quote, maxQuote)
	}
}

func (o *observer) settle(call claude.Step, outcome *claude.Step) {
	work := &o.c.Turn.Work
	work.Tools++
	if outcome != nil && outcome.Refused {
		return
	}
	dir := cmp.Or(call.Dir, o.workspace.Project.Start)
	switch failed := outcome != nil && outcome.Failed; call.Tool {
	case "Write", "Edit", "NotebookEdit":
		if !failed && !o.wrote(disk.Abs(dir, call.Text)) {
			work.Changed = true
		}
	case "Agent", "Task":
		o.c.Scripted = true
	case "Bash":
		env := shell.Env{Dir: dir, Getenv: o.workspace.Project.Getenv}
		effect := shell.Predict(call.Text, env)
		// The folder of a cd may be gone by now, and then nothing after it would seem to run.
		if effect.ReadOnly && shell.Predict(afterCd(call.Text), env).ReadOnly {
			return // a grep that finds nothing has not failed
		}
		o.c.Scripted = true
		if outcome != nil {
			o.ran(call.Text, failed)
		}
		for _, path := range effect.Touched[:min(len(effect.Touched), maxKept)] {
			if !failed {
				o.wrote(path)
			}
		}
	}
}

// wrote records a write to path if that is memory.
func (o *observer) wrote(path string) bool {
	if !memory.IsMarkdown(path) {
		return false
	}
	place := o.workspace.Locate(path)
	if place.Role == memory.Other {
		return false
	}
	turn, path := &o.c.Turn, secret.Mask(place.Path)
	turn.Written, o.c.Unchecked = keep(turn.Written, path), keep(o.c.Unchecked, path)
	turn.Work, o.c.Failed = session.Work{}, nil
	o.news.Rewarded = o.news.Rewarded || turn.Prompted
	return true
}

func (o *observer) ran(command string, failed bool) {
	const maxFailed = 10
	command = quote.Clip(command, maxQuote)
	i := slices.IndexFunc(o.c.Failed, func(earlier string) bool {
		return job(earlier) == job(command) || strings.Contains(command, earlier)
	})
	switch {
	case failed && i < 0:
		o.c.Failed = append(o.c.Failed[max(0, len(o.c.Failed)-maxFailed+1):], command)
	case !failed && i >= 0:
		o.c.Turn.Work.Mended = o.c.Failed[i]
		o.c.Failed = slices.Delete(o.c.Failed, i, i+1)
	}
}

// job names what a command sets out to do, so that a retry with other options or variables is known for one:
// its program, without a version, and its first operand.
func job(command string) string {
	command, _, _ = strings.Cut(afterCd(command), "|")
	words := slices.DeleteFunc(strings.Fields(command), func(word string) bool {
		return word[0] == '-' || strings.ContainsAny(word, "=>") || word == "sudo" || word == "env"
	})
	if len(words) == 0 {
		return command
	}
	words[0] = strings.TrimRight(filepath.Base(words[0]), "0123456789.")
	if len(words) > 2 && words[1] == "run" {
		return strings.Join(words[:3], " ")
	}
	return strings.Join(words[:min(len(words), 2)], " ")
}

func afterCd(command string) string {
	for strings.HasPrefix(command, "cd ") && strings.Contains(command, "&&") {
		_, command, _ = strings.Cut(command, "&&")
		command = strings.TrimSpace(command)
	}
	return command
}

func keep(list []string, item string) []string {
	if len(list) == maxKept || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
