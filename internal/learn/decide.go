package learn

import (
	"fmt"
	"slices"

	"memhook/internal/config"
	"memhook/internal/learn/cue"
	"memhook/internal/memory"
	"memhook/internal/session"
)

const (
	firstWait = 5
	maxWait   = 40
	manyTools = 10
)

// Reason is why the checklist comes.
type Reason int

// The reasons.
const (
	NoReason Reason = iota
	Corrected
	Preferred
	AskedToRemember
	Mended
	ChangedFiles
	UsedTools
	EveryTurn // also when there is no transcript to tell
)

// Prompt is a checklist that is due.
type Prompt struct {
	Reason Reason
	Quote  string
	// Done lists the roles of the memory files that the turn has written already.
	Done []memory.Role
}

// Apply brings the project's count of turns up to date.
func (n News) Apply(p *session.Project) {
	if n.Rewarded {
		p.Fruitless, p.Wait = 0, firstWait+1
	}
	p.Wait = max(0, p.Wait-n.Turns)
	if n.Language != "" {
		p.Language = string(n.Language)
	}
}

// Prompted starts the wait after a prompt. It counts the prompt as fruitless until a write shows otherwise.
func Prompted(p *session.Project) {
	if firstWait<<p.Fruitless < maxWait {
		p.Fruitless++
	}
	p.Wait = firstWait<<p.Fruitless + 1 // each turn takes one off as it begins
}

// Decide says whether a turn calls for the checklist, or else why not. running lists the background tasks still at work.
func Decide(w *memory.Workspace, store *memory.Store, turn session.Turn, p *session.Project, running []string) (Prompt, string) {
	prompt := Prompt{Quote: turn.Quote}
	for _, path := range turn.Written {
		prompt.Done = append(prompt.Done, w.Locate(path).Role)
	}
	because := func(r Reason) (Prompt, string) {
		prompt.Reason = r
		return prompt, ""
	}
	switch kind, wrote := cue.Kind(turn.Cue), len(turn.Written) > 0; {
	case kind == cue.Correction && len(prompt.untouched(store)) > 0:
		return because(Corrected)
	case kind == cue.Preference && !wrote:
		return because(Preferred)
	case kind == cue.Remember && !wrote:
		return because(AskedToRemember)
	}
	prompt.Quote = turn.Work.Mended
	routine := routineReason(turn.Work)
	switch always := w.Config.Stop.Mode == config.StopAlways; {
	case always && prompt.complete(store):
		return Prompt{}, "this turn has written its memory"
	case always && routine == NoReason:
		return because(EveryTurn)
	case always:
	case routine == NoReason:
		return Prompt{}, "since memory was last written, this turn had no correction, mended command, changed file or ten tool calls"
	case p.Wait > 0:
		return Prompt{}, fmt.Sprintf("routine work brings the next prompt in %d user turns", p.Wait)
	case slices.ContainsFunc(running, func(task string) bool { return slices.Contains(turn.Tasks, task) }):
		return Prompt{}, "this turn waits for a background task"
	}
	return because(routine)
}

func routineReason(work session.Work) Reason {
	switch {
	case work.Mended != "":
		return Mended
	case work.Changed:
		return ChangedFiles
	case work.Tools >= manyTools:
		return UsedTools
	}
	return NoReason
}

// untouched lists the kinds of place that may still hold a claim that was corrected.
func (p Prompt) untouched(store *memory.Store) []memory.Role {
	places := []memory.Role{memory.Topic, memory.Index}
	if store.Layered() || store.Alone {
		places = []memory.Role{memory.Index}
	}
	if store.SkillsDir != "" {
		places = append(places, memory.Skill)
	}
	if store.NotesDir != "" {
		places = append(places, memory.Note)
	}
	return slices.DeleteFunc(places, func(role memory.Role) bool { return slices.Contains(p.Done, role) })
}

// complete wants more than a note, since the known failure is that only notes grow.
func (p Prompt) complete(store *memory.Store) bool {
	lasting := slices.ContainsFunc(p.Done, func(r memory.Role) bool { return r == memory.Index || r == memory.Topic || r == memory.Skill })
	return lasting && (store.NotesDir == "" || slices.Contains(p.Done, memory.Note))
}
