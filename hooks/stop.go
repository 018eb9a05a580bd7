package hooks

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"memhook/internal/config"
	"memhook/internal/disk"
	"memhook/internal/history"
	"memhook/internal/learn"
	"memhook/internal/memory"
	"memhook/internal/secret"
	"memhook/internal/session"
	"memhook/policy"
)

// stop saves what the turn changed, and prompts the checklist when there is reason.
func (c *call) stop() (reply, error) {
	stores, err := c.saveAll(history.AtStop)
	// Before the commit, after which the turn's own changes would look like git's.
	text, stateErr := c.prompt(stores)
	if c.workspace().Config.Commit.On == config.OnStop {
		err = errors.Join(err, c.commit(stores, err == nil))
	}
	return reply{toModel: text}, cmp.Or(err, stateErr)
}

func (c *call) prompt(stores []saved) (string, error) {
	store := c.workspace().Main()
	if reason := c.neverPrompts(store); reason != "" {
		c.note("checklist: " + reason)
		return "", nil
	}
	if c.Session == "" {
		// Piped in by hand: there is no conversation to keep count of.
		var conversation session.Conversation
		news, blind := c.observe(&conversation)
		return c.checklist(store, &conversation, &session.Project{}, news, blind, nil), nil
	}
	var text string
	var projectErr error
	stateErr := c.conversation().Update(func(conversation *session.Conversation) {
		conversation.Denials = nil
		news, blind := c.observe(conversation)
		faults := c.unsound(conversation, stores)
		conversation.Seen = c.began.UnixNano()
		projectErr = c.project().Update(func(project *session.Project) {
			text = c.checklist(store, conversation, project, news, blind, faults)
		})
	})
	if stateErr = errors.Join(stateErr, projectErr); stateErr != nil {
		// A prompt that is not recorded could come again without end.
		c.note("checklist: it cannot be recorded, so there is none")
		return "", stateErr
	}
	return text, nil
}

// silenced reports whether the user has switched the checklist off for this run.
func (c *call) silenced() bool {
	value := strings.ToLower(c.host.Getenv("MEMHOOK_STOP"))
	return value == "off" || value == "0" || value == "false"
}

// neverPrompts gives the reason why no turn of this conversation gets a checklist, if there is one.
func (c *call) neverPrompts(store *memory.Store) string {
	switch {
	case c.silenced():
		return "MEMHOOK_STOP is off"
	case c.workspace().Config.Stop.Mode == config.StopOff:
		return `stop.mode is "off"`
	case c.Agent != "":
		return "this is a subagent"
	case store == nil:
		return "there is no store, and auto memory is off"
	case c.client.Headless() && !c.workspace().Config.Stop.Headless:
		return "in a headless run it would replace the answer"
	}
	return ""
}

// notNow gives the reason why this Stop gets no checklist, whatever the turn did.
func (c *call) notNow(turn session.Turn) string {
	switch {
	case c.StopActive:
		return "stop_hook_active is set"
	case c.Mode == "plan":
		return "plan mode writes nothing"
	case turn.Prompted:
		return "this turn has had its prompt"
	}
	return ""
}

// observe reads the transcript. blind says that there is none to read.
func (c *call) observe(conversation *session.Conversation) (news learn.News, blind bool) {
	news, err := learn.Observe(c.workspace(), conversation, disk.FromUser(c.Dir, c.client.Home, c.Transcript), c.Prompt)
	if err == nil {
		return news, false
	}
	if conversation.Scripted = true; conversation.Turn.ID != c.Prompt {
		conversation.Turn, news.Turns = session.Turn{ID: c.Prompt}, 1
	}
	return news, true
}

func (c *call) checklist(store *memory.Store, conversation *session.Conversation, project *session.Project, news learn.News, blind bool, faults []policy.Finding) string {
	news.Apply(project)
	if reason := c.notNow(conversation.Turn); reason != "" {
		c.note("checklist: " + reason)
		return ""
	}
	prompt, whyNot := learn.Decide(c.workspace(), store, conversation.Turn, project, c.runningTasks())
	if blind && prompt.Reason == learn.NoReason {
		if whyNot = "with no transcript to read it comes once in a conversation"; !conversation.PromptedBlind {
			prompt.Reason, conversation.PromptedBlind = learn.EveryTurn, true
		}
	}
	if prompt.Reason == learn.NoReason && len(faults) == 0 {
		c.note("checklist: " + whyNot)
		return ""
	}
	c.note("checklist: prompted")
	conversation.Turn.Prompted = true
	learn.Prompted(project)
	return learn.Checklist{Workspace: c.workspace(), Store: store, Language: learn.Language(c.workspace(), store, project.Language), Today: c.host.Now()}.AtStop(prompt, faults)
}

// unsound returns the faults that this conversation has left since it was last told of any.
// While it cannot be told, they keep for a later turn.
func (c *call) unsound(conversation *session.Conversation, stores []saved) []policy.Finding {
	var faults []policy.Finding
	wait := c.notNow(conversation.Turn) != ""
	for _, s := range stores {
		baseline, known := conversation.Baselines[s.Store.Index()]
		if !known && s.was != "" {
			baseline, known = s.was, true
		}
		if !wait && (baseline != s.tip || s.tip == "") && (conversation.Scripted || len(conversation.Unchecked) > 0) {
			if old := c.changedSince(s, baseline, known, conversation); len(old) > 0 {
				faults = append(faults, policy.Unsound(&c.workspace().Config, memory.OpenSet(s.Store), old)...)
			}
		}
		if !wait {
			baseline, known = s.tip, s.tip != "" || len(s.files) == 0
		}
		if known {
			session.Set(&conversation.Baselines, s.Store.Index(), baseline)
		}
	}
	if !wait {
		conversation.Unchecked, conversation.Scripted, conversation.Switched = nil, false, false
	}
	return slices.DeleteFunc(faults, func(f policy.Finding) bool { return c.workspace().Ignored(f.Path) })
}

// changedSince returns the files that this conversation changed, as it found them: nil for a new one.
// Without a history to ask, each file that it wrote counts as new.
func (c *call) changedSince(s saved, baseline string, known bool, conversation *session.Conversation) map[string]*memory.Doc {
	old := map[string]*memory.Doc{}
	if !known || s.tip == "" {
		for _, path := range conversation.Unchecked {
			if _, inStore := s.Store.Name(path); inStore {
				old[path] = nil
			}
		}
		return old
	}
	ctx, cancel := c.within(sessionDeadline)
	defer cancel()
	versions, _ := s.Since(ctx, baseline) // a history that was erased meanwhile tells of no fault
	byGit := func(string) bool { return false }
	if conversation.Switched && len(versions) > 0 {
		byGit = s.AsCommitted(ctx)
	}
	for _, v := range versions {
		byScript := conversation.Scripted && !byGit(v.After.Path) && !c.state.ClaimedByOther(v.After.Path, c.Session, time.Unix(0, conversation.Seen))
		if byScript || slices.Contains(conversation.Unchecked, secret.Mask(v.After.Path)) {
			if old[v.After.Path] = v.Before; v.Old == "" {
				old[v.After.Path] = nil
			}
		}
	}
	return old
}
