package hooks

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"memhook/internal/config"
	"memhook/internal/history"
	"memhook/internal/learn"
	"memhook/internal/memory"
	"memhook/internal/quote"
	"memhook/internal/session"
)

// sessionStart saves what others left, and says what needs attention, or else nothing.
func (c *call) sessionStart() (reply, error) {
	event := history.AtStart
	if c.Source == "compact" {
		event = history.AtStop // the conversation goes on, and what it deleted has not vanished
	}
	stores, saveErr := c.saveAll(event)
	briefed := c.beginConversation(stores, event == history.AtStart)
	if c.silenced() {
		c.note("MEMHOOK_STOP is off")
		return reply{}, saveErr
	}
	// What is for the user keeps until there is one to read it.
	attended := !c.client.Headless()
	var answer reply
	if attended {
		answer.toUser = c.vanished(stores)
	}
	lines := slices.Concat(c.failedImports(), c.swallowedEntries(), c.cutIndex())
	_ = c.project().Update(func(project *session.Project) { // without state there is nothing to tell, and saveErr says why
		if attended {
			answer.toUser = append(answer.toUser, c.notices(project, stores)...)
		}
		lines = append(lines, c.staleIndexes(project)...)
		if now := c.host.Now(); now.Sub(time.Unix(0, project.Pruned)) > 24*time.Hour {
			project.Pruned = now.UnixNano()
			c.state.Prune(now)
		}
	})
	if len(lines) > 0 {
		lines[0] = "memhook: " + lines[0]
	}
	if !attended && !briefed {
		lines = append(lines, c.headlessChecklist()...)
	}
	if answer.toModel = strings.Join(lines, "\n"); answer.toModel == "" && answer.toUser == nil {
		c.note("nothing needs attention")
	} else if saveErr != nil {
		answer.toUser = append(answer.toUser, oneLine(saveErr))
	}
	return answer, saveErr
}

// beginConversation records how the stores stand, so that only what changes from here on counts as this
// conversation's doing. It reports whether memhook, wired twice, has just answered this very start.
func (c *call) beginConversation(stores []saved, fresh bool) (briefed bool) {
	const twin = 3 * time.Second
	var indexes []string
	for _, s := range stores {
		if s.Store.Alone {
			indexes = append(indexes, s.Store.Index())
		}
	}
	c.watch(indexes, nil)
	if c.Session == "" {
		return false
	}
	_ = c.conversation().Update(func(conversation *session.Conversation) { // Stop does without
		if now := c.host.Now(); fresh && c.client.Headless() && !c.silenced() {
			briefed, conversation.Briefed = now.Sub(time.UnixMilli(conversation.Briefed)) < twin, now.UnixMilli()
		}
		if !fresh {
			return
		}
		conversation.Seen = c.began.UnixNano()
		for _, index := range c.workspace().Indexes() {
			session.Set(&conversation.Baselines, index, "")
		}
		for _, s := range stores {
			if session.Set(&conversation.Baselines, s.Store.Index(), s.tip); s.tip == "" && len(s.files) > 0 {
				delete(conversation.Baselines, s.Store.Index())
			}
		}
	})
	return briefed
}

func (c *call) vanished(stores []saved) []string {
	const maxNamed = 5
	var messages []string
	for _, s := range stores {
		paths, err := s.TellVanished(context.Background())
		if c.trouble = errors.Join(c.trouble, err); len(paths) == 0 || err != nil {
			continue
		}
		var names, words []string
		for _, path := range paths {
			names = append(names, quote.Text(filepath.Base(path), 60))
			words = append(words, quote.Path(c.workspace().Display(path)))
		}
		if len(paths) > maxNamed {
			words = []string{quote.Path(c.workspace().Display(s.Store.Dir))}
		}
		messages = append(messages, fmt.Sprintf("%s vanished since the last conversation: %s. To undo that: memhook restore %s",
			quote.Count(len(paths), "memory file"), quote.List(names, maxNamed), strings.Join(words, " ")))
	}
	return messages
}

// notices passes on what SessionEnd, whose output is never shown, had to say, and suggests a review when one is due.
func (c *call) notices(project *session.Project, stores []saved) []string {
	var messages []string
	trouble := ""
	if project.Trouble != "" && !project.TroubleTold {
		trouble, project.TroubleTold = project.Trouble, true
	}
	if line := joinParts(project.Committed, trouble); line != "" {
		messages, project.Committed = append(messages, line), ""
	}
	var files []memory.File
	for _, s := range stores {
		if s.Store.Kind != memory.Agent {
			files = append(files, s.files...)
		}
	}
	if reminder := learn.Reminder(project, files, c.host.Now()); reminder != "" {
		messages = append(messages, reminder)
	}
	return messages
}

// headlessChecklist is only for projects that have opted in: a script's run should not start to write memory unasked.
func (c *call) headlessChecklist() []string {
	store := c.workspace().Main()
	optedIn := c.workspace().ProjectConfig != "" || slices.ContainsFunc(c.workspace().Stores(), func(s *memory.Store) bool { return s.Shared && s.Kind != memory.Agent })
	if store == nil || !optedIn || c.workspace().Config.Stop.Mode == config.StopOff {
		return nil
	}
	language := learn.Language(c.workspace(), store, c.project().Read().Language)
	return []string{learn.Checklist{Workspace: c.workspace(), Store: store, Language: language, Today: c.host.Now()}.AtStart()}
}
