package hooks

import (
	"errors"
	"slices"
	"strings"

	"memhook/internal/claude"
	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/history"
	"memhook/internal/lint"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/session"
	"memhook/policy"
)

// guard judges the writes of one tool call. If they may go ahead, it first saves what they remove.
// mayGo lists the files that the same call may delete.
func (c *call) guard(writes []policy.Write, mayGo []string) reply {
	var findings []policy.Finding
	for i, w := range writes {
		if w.After.Role != memory.Index && w.After.Size > disk.MaxFile && w.After.Size > w.Before.Size {
			return reply{denial: quote.Clip(w.After.Path, 300) + " would be over 4 MiB, more than Claude Code loads and memhook can check or save. Not written.\n" +
				"Keep the lesson and a pointer to the data here, and the data outside memory."}
		}
		findings = append(findings, c.judge(w, slices.Delete(slices.Clone(writes), i, i+1), mayGo)...)
	}
	findings, insisted := c.refuseOnce(writes, findings)
	for _, f := range findings {
		c.note(string(f.Level) + ": " + headline(f) + " [" + string(f.Rule) + "]")
	}
	if denials := atLevel(findings, config.Deny); len(denials) > 0 {
		return reply{denial: c.denial(denials)}
	}
	var answer reply
	for _, w := range writes {
		c.state.Claim(w.After.Path, c.Session)
		if !onlyInserts(w.Before.Raw, w.After.Raw) && w.After.Store != nil && !w.After.Escapes {
			c.saveFirst(w.After.Store, w.After.Path)
		}
	}
	if insisted && c.trouble != nil {
		answer.toUser = []string{"a write drops text that could not be saved first: " + oneLine(c.trouble)}
	}
	if len(findings) > 0 {
		answer.toModel = explainFindings("memhook has advice on this write, and does not block it:\n", findings, "", "", true)
	} else {
		c.note("this write introduces nothing that a rule objects to")
	}
	return answer
}

// onlyInserts reports whether after is before with text put in at one place.
func onlyInserts(before, after string) bool {
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	return strings.HasSuffix(after[same:], before[same:])
}

// judge judges one write, in the store as the call's other writes leave it.
func (c *call) judge(w policy.Write, others []policy.Write, mayGo []string) []policy.Finding {
	if store := w.After.Store; store != nil {
		written := map[string]*memory.Doc{}
		for _, path := range mayGo {
			written[path] = nil
		}
		for _, other := range others {
			if _, inStore := store.Name(other.After.Path); inStore {
				written[other.After.Path] = other.After
			}
		}
		w.Set = memory.OpenSet(store).Overlay(written)
	}
	if w.After.Role != memory.Instruction || w.Partial {
		return policy.Judge(&c.workspace().Config, w)
	}
	w.ImportProblems = func(doc *memory.Doc) []claude.ImportProblem { return c.client.ImportProblems(doc.Path, doc.Raw) }
	findings := policy.Judge(&c.workspace().Config, w)
	for _, s := range c.workspace().Stores() {
		if s.Kind == memory.Project && s.Shared && slices.Contains(claude.InstructionFiles(s.Base), w.After.Path) && (w.Before.Text == "" || c.workspace().Loads(s)) {
			findings = append(findings, lint.NotLoaded(c.workspace(), s, w.After)...)
		}
	}
	return findings
}

// refuseOnce drops a lost-entries denial when the same write comes again, and reports that it did.
// Where the attempt cannot be recorded, the rule only warns: it would refuse for ever.
func (c *call) refuseOnce(writes []policy.Write, findings []policy.Finding) (_ []policy.Finding, insisted bool) {
	isLoss := func(f policy.Finding) bool { return f.Rule == config.LostEntries && f.Level == config.Deny }
	others := slices.DeleteFunc(slices.Clone(findings), isLoss)
	if len(others) == len(findings) || policy.Denied(others) {
		return others, false
	}
	var texts []string
	for _, w := range writes {
		texts = append(texts, w.After.Path, w.Before.Raw, w.After.Raw)
	}
	attempt := disk.Fingerprint(texts...)
	err := c.conversation().Update(func(s *session.Conversation) {
		// The same tool call twice is memhook wired twice, not a second attempt.
		first, known := s.Refused[attempt]
		if insisted = known && (first != c.ToolUse || first == ""); !known {
			session.Set(&s.Refused, attempt, c.ToolUse)
		}
	})
	if insisted {
		c.note("this write was refused once already, so it passes")
		return others, true
	}
	for i, f := range findings {
		switch {
		case !isLoss(f):
		case err != nil:
			findings[i].Level, c.trouble = config.Warn, err
		default:
			findings[i].Hint += " If the loss is meant, send the same write again: it will pass, and the old text stays in memhook's history."
		}
	}
	return findings, false
}

// denial words a refusal. The third for one file in a turn tells the model to stop trying.
func (c *call) denial(denials []policy.Finding) string {
	const patience = 3
	count := 0
	if c.Session != "" {
		_ = c.conversation().Update(func(s *session.Conversation) { // without state, the text just stays the same
			if s.DenialTurn != c.Prompt {
				s.DenialTurn, s.Denials = c.Prompt, nil
			}
			file := disk.Fingerprint(denials[0].Path)
			calls := s.Denials[file]
			if len(calls) < patience && (c.ToolUse == "" || !slices.Contains(calls, c.ToolUse)) {
				calls = append(calls, c.ToolUse)
			}
			session.Set(&s.Denials, file, calls)
			count = len(calls)
		})
	}
	outcome := " Not written."
	if c.Tool == "Bash" {
		outcome = " Not written: no part of the command ran."
	}
	if count < patience {
		return explainFindings("", denials, outcome, "", true)
	}
	if denials[0].Rule == config.LostEntries { // sending it again is still the way, if the loss is meant
		return explainFindings("", denials, outcome, "That makes three refusals for this file in this turn. Unless the loss is meant: stop retrying, keep the fact in a topic file, and tell the user.", true)
	}
	const giveUp = "That makes three refusals for this file in this turn. Stop retrying, and do not try another way to write it. " +
		"Keep the fact in a topic file, without what was refused here, and tell the user what could not be saved and why."
	return explainFindings("", denials[:1], outcome, giveUp, false)
}

// saveFirst puts a store into the history unless that has the file at path, or "" for any, as it is now.
// The guard needs neither git nor state, so a failure stops nothing.
func (c *call) saveFirst(store *memory.Store, path string) {
	repo := c.keeper.Repo(store)
	if path != "" && repo.Holds(path) {
		return
	}
	ctx, cancel := c.within(toolDeadline * 3 / 4)
	defer cancel()
	if _, err := repo.Save(ctx, c.occasion(history.BeforeWrite)); err != nil && (c.trouble == nil || !strings.Contains(c.trouble.Error(), err.Error())) {
		c.trouble = errors.Join(c.trouble, err)
	}
}
